//! Answers the questions that `decide` asks. Nothing here changes the cluster or the cloud.
//!
//! Two answers are made to stay true: the bridge refuses an operation that it has called unknown, and a claim may be
//! reserved until the pass ends.

mod configuration;
#[cfg(test)]
mod differential;
mod discovery;
mod inputs;
mod lookup;
mod outcome;
mod references;
mod resource;
mod sources;

pub use self::configuration::KnownConfiguration;
pub use self::discovery::Discovery;
use super::effects::{Halt, unasked};
use super::facts::{Answer, Goal, Obstacle, Plan, Question, Wait};
use super::pass::Pass;
use super::prepare::request::Request;
use crate::api::{InputError, SpecError};
use crate::bridge::CallError;
use crate::cluster::{Address, ApiError};
use crate::object::Key;
use crate::record::Holder;

impl Pass<'_> {
    pub(super) async fn answer(&mut self, question: Question) -> Result<(), Halt> {
        match question {
            Question::Outcome => self.facts.learned.outcome = Some(self.outcome().await?),
            Question::CrdDeleting => {
                let crd = Address::crd(&self.facts.kind.names.crd());
                let is_deleting = self.world.cluster.is_being_deleted(&crd).await;
                self.facts.learned.crd_deleting = Some(is_deleting.map_err(Obstacle::from));
            }
            Question::Dependents => self.facts.learned.dependents = Some(self.dependents().await),
            Question::Inputs => {
                let mut followed = None;
                self.facts.learned.inputs = Some(self.inputs(&mut followed).await);
                self.facts.learned.sources_of_spec = followed;
            }
            Question::Configuration => {
                let mut followed = None;
                self.facts.learned.configuration = Some(self.configuration(&mut followed).await);
                self.facts.learned.sources_of_config = followed;
                self.discover().await;
            }
            Question::Read(edits) => {
                let read = self.read(&self.session()?, &edits).await;
                let step = if self.facts.kind.is_lookup {
                    "cannot read the data source"
                } else {
                    "cannot read the resource"
                };
                let read = read.map_err(|error| self.failed(step, error));
                self.facts.learned.reads.insert(edits, read);
            }
            Question::Lookup(id) => {
                let step = format!(
                    "cannot look for a resource with the ID {:?}, which the external name gives",
                    id.0
                );
                let found =
                    self.look_up(&self.session()?, &id).await.map_err(|error| self.failed(&step, error));
                self.facts.learned.lookups.insert(id, found);
            }
            Question::Search(terms) => {
                let finder = self.facts.kind.finder.as_ref().ok_or_else(|| unasked("lookup_by"))?;
                let read = self
                    .session()?
                    .read_data(&finder.data_source, &finder.schema, &finder.config(&terms))
                    .await;
                let found = match read {
                    Ok(state) => Ok(finder.interpret(&terms, Ok(state))),
                    Err(error @ CallError::Problems(_)) => {
                        Ok(finder.interpret(&terms, Err(error.to_string())))
                    }
                    Err(error) => Err(self.failed("cannot search for the resource", error)),
                };
                self.facts.learned.searches.insert(terms, found);
            }
            Question::Validate(goal) => {
                let config =
                    Request::to_validate(&self.facts, &goal).ok_or_else(|| unasked("a read or an input"))?;
                let problems = match self.session()?.validate(&config).await {
                    Ok(()) => Ok(Vec::new()),
                    Err(CallError::Problems(problems)) => Ok(problems),
                    Err(error) => Err(self.failed("cannot validate the spec", error)),
                };
                self.facts.learned.validations.insert(goal, problems);
            }
            Question::Plan(goal) => {
                let plan = self.plan(&goal).await?;
                self.facts.learned.plans.insert(goal, plan);
            }
            Question::Holders { claim, reserve } => {
                let config =
                    self.facts.known_configuration().and_then(|it| it.place.config.as_ref()).map(Key::from);
                let asker = Holder { key: self.facts.key.clone(), config, claim: None, record: None };
                let holders = self.world.cluster.holders(&claim, asker, reserve);
                self.facts.learned.holders.insert((claim, reserve), holders);
            }
            Question::Compare(other, id) => {
                let comparison = self.compare(&self.session()?, &other, &id).await;
                self.facts.learned.comparisons.insert((other, id), comparison);
            }
        }
        Ok(())
    }

    async fn plan(&self, goal: &Goal) -> Result<Answer<Plan>, Halt> {
        let request = Request::to_plan(&self.facts, goal).ok_or_else(|| unasked("a read or an input"))?;
        Ok(match self.session()?.plan(&request.prior, &request.config, &request.ignored).await {
            Ok(planned) => Ok(request.answered(&self.facts, planned)),
            // Unlike a failed call, this must not hold up a delete.
            Err(CallError::Problems(problems)) if matches!(goal, Goal::Edit(_)) => {
                Err(Obstacle::Invalid(self.facts.describe(&problems)))
            }
            Err(error) => Err(self.failed("cannot plan", error)),
        })
    }

    fn failed(&self, step: &str, error: CallError) -> Obstacle {
        match error {
            CallError::Problems(problems) => {
                Obstacle::Failed(format!("{step}: {}", self.facts.describe(&problems)))
            }
            CallError::Failed(why) => Obstacle::Failed(format!("{step}: {why}")),
            CallError::Crashed(why) => Obstacle::Crashed(format!("{step}: {why}")),
        }
    }
}

impl From<ApiError> for Obstacle {
    fn from(error: ApiError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<SpecError> for Obstacle {
    fn from(error: SpecError) -> Self {
        Self::Invalid(error.to_string())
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
