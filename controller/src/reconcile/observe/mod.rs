//! Learns the facts that `decide` asks for. Nothing here changes the cluster or the cloud.

mod configuration;
#[cfg(test)]
mod differential;
mod inputs;
mod outcome;
mod plan;
mod references;
mod resource;

use std::sync::Arc;

pub use self::configuration::KnownConfiguration;
pub use self::references::{as_target, offer};
use super::decide::Question;
use super::facts::{Duty, Facts, Obstacle};
use super::{Halt, Pass, Reconciler};
use crate::api::{InputError, Kind, SecretName};
use crate::bridge::CallError;
use crate::cluster::{Address, ApiError, Freshness};
use crate::object::{Key, Object};
use crate::record::{Record, secret_name};

impl<'a> Pass<'a> {
    pub(super) async fn begin(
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

    pub(super) async fn over(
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
        let name = secret_name(&options.namespace, key);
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

    pub(super) async fn learn(&mut self, question: Question) -> Result<(), Halt> {
        match question {
            Question::Outcome => self.facts.outcome = Some(self.outcome().await?),
            Question::CrdDeleting => self.facts.crd_deleting = Some(self.crd_deleting().await),
            Question::Inputs => self.facts.inputs = Some(self.inputs().await),
            Question::Configuration => self.facts.configuration = Some(self.configuration().await),
            Question::Read(belief) => {
                let read = self.read(&self.session()?, belief).await;
                self.facts
                    .reads
                    .insert(belief, read.map_err(|error| self.failed("cannot read the resource", error)));
            }
            Question::Lookup(id) => {
                let found = self.look_up(&self.session()?, &id).await;
                let found = found.map_err(|error| {
                    self.failed(
                        &format!(
                            "cannot look for a resource with the ID {:?}, which the external name gives",
                            id.0
                        ),
                        error,
                    )
                });
                self.facts.lookups.insert(id, found);
            }
            Question::Plan(goal) => {
                let plan = self.plan(goal).await?;
                self.facts.plans.insert(goal, plan);
            }
            Question::Claim(claim) => {
                let holder = self.world.cluster.reserve(&claim, &self.facts.key);
                self.facts.claims.insert(claim, holder);
            }
        }
        Ok(())
    }

    pub(super) fn record_name(&self) -> SecretName {
        secret_name(&self.world.options.namespace, &self.facts.key)
    }

    async fn crd_deleting(&self) -> Result<bool, Obstacle> {
        let names = &self.facts.kind.names;
        self.is_going(&Address::crd(&format!("{}.{}", names.plural, names.group))).await
    }

    async fn is_going(&self, address: &Address) -> Result<bool, Obstacle> {
        let found = self.world.cluster.get(address).await?;
        Ok(found.is_none_or(|found| !found["metadata"]["deletionTimestamp"].is_null()))
    }

    fn failed(&self, step: &str, error: CallError) -> Obstacle {
        Obstacle::Failed(match error {
            CallError::Problems(problems) => format!("{step}: {}", self.facts.describe(&problems)),
            CallError::Failed(why) => format!("{step}: {why}"),
        })
    }
}

impl From<ApiError> for Obstacle {
    fn from(error: ApiError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<InputError> for Obstacle {
    fn from(error: InputError) -> Self {
        match error {
            InputError::Waiting(what) => Self::Waiting(super::facts::Wait::Secret, what),
            InputError::Invalid(why) => Self::Invalid(why.to_string()),
        }
    }
}
