//! One pass over one object in the cluster: loading the object and its record, and tidying up afterwards.
//! `observe` and `act` hold its effects.

use std::sync::Arc;

use tracing::debug;

use super::Reconciler;
use super::decide::empty_plan;
use super::effects::{Effects, Halt, run, unasked};
use super::facts::{Facts, Learned, Mode, Outcome};
use super::situation::{Requeue, Situation};
use crate::api::{Kind, SecretName};
use crate::bridge::{Configuration, Session};
use crate::cluster::{Dependency, Freshness, Purpose};
use crate::object::{Key, Object};
use crate::record::{Record, record_name};
use crate::status::{SYNCED, Truth};

pub struct Pass<'a> {
    pub world: &'a Reconciler,
    pub facts: Facts,
    /// A pass on cached facts never writes: where it would, it starts over on fresh ones.
    pub freshness: Freshness,
    /// The `resourceVersion` of the record's Secret, which every write of it must match.
    pub record_version: Option<String>,
    /// The API server has stored only a part of the status, so it is written again soon.
    pub status_was_pruned: bool,
    /// It is for `plan`, where a value may be unknown.
    pub is_preview: bool,
}

impl<'a> Pass<'a> {
    pub async fn load(
        world: &'a Reconciler,
        kind: &Arc<Kind>,
        key: &Key,
        object: Object,
        freshness: Freshness,
    ) -> Result<Self, Halt> {
        let Reconciler { cluster, options, surroundings, .. } = world;
        let (now, nonce) = (surroundings.now(), surroundings.random());
        let mut facts = Facts::new(kind.clone(), options.clone(), key.clone(), object, now, nonce);
        let name = record_name(&options.namespace, key);
        let stored = cluster.record(&name, freshness).await?;
        match stored.as_deref().map(Record::from_secret).transpose() {
            Ok(record) => facts.record = record.unwrap_or(facts.record).for_provider(&kind.provider_version),
            Err(error) => {
                facts.unreadable = Some(format!("The record in the Secret {name} cannot be read: {error}."))
            }
        }
        facts.kind = kind.for_object(&facts.object.0, &facts.record.exchanged().from_secrets);
        if let Some(intent) = facts.record.running() {
            tracing::Span::current().record("operation", &intent.operation.id.0);
        }
        let record_version = stored.and_then(|secret| secret.metadata.resource_version.clone());
        Ok(Self { world, facts, freshness, record_version, status_was_pruned: false, is_preview: false })
    }

    pub async fn run(&mut self, mode: Mode) -> Result<Requeue, Halt> {
        self.facts.mode = mode;
        let (version, last) = self.world.empty_plans.lock().remove(&self.facts.key).unzip();
        self.facts.empty_plan = last.filter(|_| {
            self.freshness == Freshness::Cached && version.as_ref() == Some(&self.record_version)
        });
        let had_no_record = self.record_version.is_none();
        let requeue = match run(self).await {
            Err(Halt::Failed(why)) => return Err(self.report_failure(why).await),
            Err(Halt::Stale) if had_no_record => {
                self.remove_record_if_object_is_gone().await?;
                return Err(Halt::Stale);
            }
            ended => ended?,
        };
        let Facts { object, key, learned, .. } = &self.facts;
        let saw_all_dependencies = matches!(
            learned,
            Learned { inputs: Some(Ok(_)), configuration: Some(Ok(_)), published: Some(_), .. }
        );
        match object.is_gone() {
            true => self.world.let_go(key),
            false => {
                self.world.cluster.end_pass(key, |dependency| match dependency {
                    Dependency::Source(_, Purpose::Resource) => learned.sources_of_spec.is_some(),
                    Dependency::Source(_, Purpose::Credentials) => learned.sources_of_config.is_some(),
                    _ => saw_all_dependencies,
                });
                let is_synced =
                    self.facts.status.condition(SYNCED).is_some_and(|it| it.status == Truth::True);
                self.world.cluster.set_resting(key, is_synced);
                if let Some(plan) = empty_plan(&self.facts) {
                    self.world.empty_plans.lock().insert(key.clone(), (self.record_version.clone(), plan));
                }
            }
        }
        // A result that is too large never can be recorded, so a shutdown must not wait for it.
        if learned.oversized || self.has_nothing_to_record() {
            self.world.operations.discharge(key);
        }
        let would_rest = matches!(requeue, Requeue::Poll | Requeue::WithinPoll | Requeue::Never);
        Ok(if self.status_was_pruned && would_rest { Requeue::Backoff } else { requeue })
    }

    /// The API server ignores a finalizer that is added while it handles a delete, so an object can be gone by the time
    /// that its first record is written. No later pass would see that record. One with an operation is kept.
    async fn remove_record_if_object_is_gone(&self) -> Result<(), Halt> {
        let (cluster, Facts { kind, key, record, .. }) = (&self.world.cluster, &self.facts);
        if self.record_version.is_some()
            && record.awaited().is_none()
            && cluster.object(&kind.names, key, Freshness::Fresh).await?.is_none()
        {
            cluster.delete_record(&self.record_name(), self.record_version.clone()).await?;
        }
        Ok(())
    }

    /// A write that keeps failing, such as that of the record, must show where the user looks.
    async fn report_failure(&mut self, why: String) -> Halt {
        let why = self.facts.scrubber().scrub(&why);
        if !self.facts.object.is_gone() && self.facts.unreported().is_none() {
            let situation = match self.facts.record.running() {
                Some(_) => Situation::Running(Some(why.clone())),
                None => Situation::Error(why.clone()),
            };
            if let Err(halt) = self.report(&situation).await {
                debug!(?halt, "cannot report the failure");
            }
        }
        Halt::Failed(why)
    }

    fn has_nothing_to_record(&self) -> bool {
        let Facts { record, learned, object, .. } = &self.facts;
        let open = match learned.outcome {
            Some(Outcome::Running | Outcome::Answered { .. } | Outcome::Unknown(_)) => {
                record.awaited().is_some()
            }
            Some(Outcome::Lost(_) | Outcome::Crashed(_)) => record.running().is_some(),
            _ => false,
        };
        !open && (object.is_gone() || self.facts.unreported().is_none())
    }

    pub fn require_fresh(&self) -> Result<(), Halt> {
        if self.freshness == Freshness::Fresh { Ok(()) } else { Err(Halt::Stale) }
    }

    pub fn record_name(&self) -> SecretName {
        record_name(&self.world.options.namespace, &self.facts.key)
    }

    pub fn session(&self) -> Result<Session, Halt> {
        let configuration = self.facts.known_configuration().ok_or_else(|| unasked("the ProviderConfig"))?;
        Ok(self.session_with(configuration.clone()))
    }

    pub fn session_with(&self, configuration: Arc<Configuration>) -> Session {
        Session::new(
            self.world.instances.clone(),
            self.facts.kind.clone(),
            configuration,
            self.facts.key.clone(),
        )
    }
}
