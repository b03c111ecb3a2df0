//! Learns the facts that `decide` asks for. Nothing here changes the cluster or the cloud.
//!
//! Two answers are made to stay true: the bridge refuses an operation that it has called unknown, and a claim that
//! is free is reserved until the pass ends.

mod configuration;
#[cfg(test)]
mod differential;
mod inputs;
mod outcome;
mod plan;
mod references;
mod resource;

pub use self::configuration::KnownConfiguration;
use super::decide::Question;
use super::facts::{Obstacle, Wait};
use super::{Halt, Pass};
use crate::api::InputError;
use crate::bridge::CallError;
use crate::cluster::{Address, ApiError};

impl Pass<'_> {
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
            InputError::Waiting(what) => Self::Waiting(Wait::Secret, what),
            InputError::Invalid(why) => Self::Invalid(why.to_string()),
        }
    }
}
