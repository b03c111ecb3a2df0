//! One pass over one object. Only this file knows the order in which deciding, observing and acting take turns.

use std::sync::Arc;

use tracing::debug;

use super::Reconciler;
use super::decide::{Action, decide};
use super::facts::{Duty, Facts, Outcome};
use super::verdict::{Again, Situation};
use crate::api::{Kind, SecretName};
use crate::bridge::Session;
use crate::cluster::{ApiError, Freshness};
use crate::object::{Key, Object};
use crate::record::{Record, record_name};

/// Far more than any story takes. It keeps a mistake from spinning.
pub const MAX_STEPS: usize = 100;

pub struct Pass<'a> {
    pub world: &'a Reconciler,
    pub facts: Facts,
    /// A pass on cached facts never writes: where it would, it starts over on fresh ones.
    pub freshness: Freshness,
    /// The `resourceVersion` of the record's Secret, which every write of it must match.
    pub record_version: Option<String>,
}

/// Why a pass ended early.
#[derive(Debug)]
pub enum Halt {
    /// What it went by is out of date, or may be.
    Stale,
    Failed(String),
}

impl From<ApiError> for Halt {
    fn from(error: ApiError) -> Self {
        match error {
            ApiError::Conflict(_) => Self::Stale,
            other => Self::Failed(other.to_string()),
        }
    }
}

impl<'a> Pass<'a> {
    pub async fn begin(
        world: &'a Reconciler,
        kind: &Arc<Kind>,
        key: &Key,
        freshness: Freshness,
        duty: Duty,
    ) -> Result<Self, Halt> {
        let object = world.cluster.object(&kind.names, key, freshness).await?.unwrap_or_default();
        // One that has left `--watch-selector` is another controller's, except for what is running here.
        // The object may say so before the watch does.
        let has_left = !object.is_gone() && !world.options.shard.holds(&object);
        let duty = if world.is_in_charge(key) && !has_left { duty } else { Duty::Deliver };
        Self::over(world, kind, key, object, freshness, duty).await
    }

    pub async fn over(
        world: &'a Reconciler,
        kind: &Arc<Kind>,
        key: &Key,
        object: Object,
        freshness: Freshness,
        duty: Duty,
    ) -> Result<Self, Halt> {
        let Reconciler { cluster, options, surroundings, .. } = world;
        let (now, nonce) = (surroundings.now(), surroundings.random());
        let mut facts =
            Facts { duty, ..Facts::new(kind.clone(), options.clone(), key.clone(), object, now, nonce) };
        let name = record_name(&options.namespace, key);
        let stored = cluster.secret(&name, freshness).await?;
        match stored.as_deref().map(Record::from_secret) {
            Some(Ok(record)) => facts.record = record.for_provider(&kind.provider_version),
            Some(Err(error)) => {
                facts.unreadable = Some(format!("The record in the Secret {name} cannot be read: {error}."))
            }
            None => {}
        }
        if let Some(intent) = &facts.record.intent {
            tracing::Span::current().record("operation", &intent.operation.id.0);
        }
        let record_version = stored.and_then(|secret| secret.metadata.resource_version.clone());
        Ok(Self { world, facts, freshness, record_version })
    }

    pub async fn run(&mut self) -> Result<Again, Halt> {
        for _ in 0..MAX_STEPS {
            self.facts.now = self.world.surroundings.now();
            let again = match decide(&self.facts) {
                Action::Learn(question) => self.learn(question).await.map(|()| None),
                Action::Publish => self.publish().await.map(|()| None),
                Action::Mark(annotations) => self.mark(annotations).await.map(|()| None),
                Action::Save(record) => self.save(*record).await.map(|()| None),
                Action::Revise(record) => self.revise(*record).await.map(|()| None),
                Action::Start(record, goal) => self.start(*record, goal).await,
                Action::Release { keep_record } => {
                    self.release(keep_record).await.map(|()| Some(Again::Never))
                }
                Action::Rest(verdict) => self.report(&verdict.situation).await.map(|()| Some(verdict.again)),
                Action::Leave(again) => {
                    self.acknowledge().await;
                    Ok(Some(again))
                }
            }?;
            if let Some(again) = again {
                self.drop_unused_dependencies();
                if self.has_nothing_to_record() {
                    self.world.operations.discharge(&self.facts.key);
                }
                return Ok(again);
            }
        }
        Err(endless())
    }

    /// A write that keeps failing, such as that of the record, must show where the user looks.
    pub async fn report_failure(&mut self, why: String) -> Halt {
        let why = self.facts.scrubber().scrub(&why);
        if !self.facts.object.is_gone() && self.facts.unreported().is_none() {
            let situation = match self.facts.record.intent {
                Some(_) => Situation::Running(Some(why.clone())),
                None => Situation::Erring(why.clone()),
            };
            if let Err(halt) = self.report(&situation).await {
                debug!(?halt, "cannot report the failure");
            }
        }
        Halt::Failed(why)
    }

    fn has_nothing_to_record(&self) -> bool {
        let Facts { record, outcome, object, oversized, .. } = &self.facts;
        // It never can be recorded, so a shutdown must not wait for that.
        if *oversized {
            return true;
        }
        let open = record.awaited().is_some()
            && matches!(outcome, Some(Outcome::Running | Outcome::Answered { .. } | Outcome::Unknown(_)))
            || record.intent.is_some() && matches!(outcome, Some(Outcome::Lost(_)));
        !open && (object.is_gone() || self.facts.unreported().is_none())
    }

    fn drop_unused_dependencies(&self) {
        let Facts { object, key, inputs, configuration, .. } = &self.facts;
        let saw_all =
            matches!((inputs, configuration), (Some(Ok(_)), Some(Ok(_)))) && self.facts.published.is_some();
        match object.is_gone() {
            true => self.world.let_go(key),
            false => self.world.cluster.end_pass(key, saw_all),
        }
    }

    pub fn require_fresh(&self) -> Result<(), Halt> {
        if self.freshness == Freshness::Fresh { Ok(()) } else { Err(Halt::Stale) }
    }

    pub fn record_name(&self) -> SecretName {
        record_name(&self.world.options.namespace, &self.facts.key)
    }

    pub fn session(&self) -> Result<Session, Halt> {
        let configuration = self.facts.known_configuration().ok_or_else(|| unasked("the ProviderConfig"))?;
        Ok(Session::new(self.world.instances.clone(), self.facts.kind.clone(), configuration.clone()))
    }
}

/// For a pass that has used up [`MAX_STEPS`].
pub fn endless() -> Halt {
    Halt::Failed("the pass did not come to an end; please report this as a bug".to_owned())
}

/// `decide` asks for facts in order, so this is never reached.
pub fn unasked(what: &str) -> Halt {
    Halt::Failed(format!("{what} is needed before it was asked for; please report this as a bug"))
}
