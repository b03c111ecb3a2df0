//! What a pass would do. It is the same `decide` and the same questions, with every write kept in memory.

use std::sync::Arc;

use super::effects::{Effects, Halt, run};
use super::facts::{Answer, Facts, Goal, Obstacle, Question, Wait};
use super::forecast::{Forecast, will_change};
use super::pass::Pass;
use super::situation::{Situation, Stall};
use super::{Reconciler, report};
use crate::api::Kind;
use crate::bridge::Session;
use crate::cluster::Freshness;
use crate::object::{Key, Object};
use crate::record::{Record, RecordError};
use crate::status::{PendingPlan, SYNCED};

pub struct Preview {
    pub prospect: Prospect,
    pub message: String,
    pub plan: Option<PendingPlan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    NoChange,
    /// The plan says which.
    Change,
    /// A lookup, which is read once what it depends on has been applied.
    Read,
    /// It needs something that may yet come, such as another object's resource.
    Waiting,
    /// It is paused, or an operation runs.
    Skipped,
    Unsupported,
    Error,
}

impl Preview {
    pub fn of(prospect: Prospect, message: impl ToString) -> Self {
        Self { prospect, message: message.to_string(), plan: None }
    }
}

impl Reconciler {
    /// The object need not be in the cluster. With what others would see of it afterwards, if that can be told.
    pub(super) async fn preview(&self, key: &Key, object: Object) -> (Preview, Option<Forecast>) {
        let Some(kind) = self.kind(key) else {
            return (Preview::of(Prospect::Unsupported, "its kind is not served"), None);
        };
        let previewed = async {
            let pass = Pass::load(self, kind, key, object.clone(), Freshness::Cached).await?;
            let mut rehearsal = Rehearsal(Pass { is_preview: true, ..pass }, None);
            let preview = rehearsal.run().await?;
            let forecast = rehearsal.0.forecast(object, &preview).await;
            Ok((preview, forecast))
        };
        let previewed = previewed.await;
        // Claims stay reserved, so that two objects which name one resource are found out.
        self.cluster.forget_secret(&crate::record::record_name(&self.options.namespace, key));
        previewed.unwrap_or_else(|halt| {
            let why = match halt {
                Halt::Failed(why) => why,
                Halt::TooLarge => RecordError::TooLarge.to_string(),
                Halt::Stale | Halt::Early => "it changed meanwhile".to_owned(),
            };
            (Preview::of(Prospect::Error, why), None)
        })
    }
}

impl Reconciler {
    /// The calls that this object would make, or why its ProviderConfig cannot be used.
    pub async fn session(&self, kind: &Arc<Kind>, key: &Key, object: Object) -> Result<Session, String> {
        let unreadable = |_| "its ProviderConfig cannot be read".to_owned();
        let mut pass = Pass::load(self, kind, key, object, Freshness::Cached).await.map_err(unreadable)?;
        pass.answer(Question::Configuration).await.map_err(unreadable)?;
        use Obstacle::{Crashed, Failed, Invalid, Waiting};
        if let Some(Err(Invalid(why) | Waiting(_, why) | Failed(why) | Crashed(why))) =
            pass.facts.learned.configuration
        {
            return Err(why);
        }
        pass.session().map_err(unreadable)
    }
}

/// A pass that reads, and writes nothing. With what its last status or operation amounts to.
struct Rehearsal<'a>(Pass<'a>, Option<Preview>);

impl Effects for Rehearsal<'_> {
    fn facts(&mut self) -> &mut Facts {
        &mut self.0.facts
    }

    async fn learn(&mut self, question: Question) -> Result<(), Halt> {
        self.0.answer(question).await
    }

    async fn publish(&mut self) -> Result<Answer<()>, Halt> {
        self.0.write_connection_secret(false).await
    }

    async fn save(&mut self, record: Record) -> Result<(), Halt> {
        self.0.world.cluster.foresee_needs(record.key(), &record.exchanged().needs);
        self.0.facts.record = record;
        Ok(())
    }

    async fn release(&mut self, _: bool) -> Result<(), Halt> {
        self.1 =
            Some(Preview::of(Prospect::NoChange, "The object goes, and nothing is deleted in the cloud."));
        Ok(())
    }

    async fn start(&mut self, record: Record, _: Goal) -> Result<bool, Halt> {
        let plan = record.proposal().clone().map(|proposal| proposal.plan);
        self.1 = Some(Preview { prospect: Prospect::Change, message: String::new(), plan });
        Ok(true)
    }

    async fn report(&mut self, situation: &Situation) -> Result<(), Halt> {
        let facts = &mut self.0.facts;
        facts.status = report::status(facts, situation);
        self.1 = Some(Preview::after(facts, situation));
        Ok(())
    }
}

impl Rehearsal<'_> {
    async fn run(&mut self) -> Result<Preview, Halt> {
        let facts = &mut self.0.facts;
        if facts.record.running().is_some() {
            return Ok(Preview::of(Prospect::Skipped, "an operation is running"));
        }
        (facts.record, facts.learned.crd_deleting) = (facts.record.clone().without_delays(), Some(Ok(false)));
        if self.is_read_later().await? {
            return Ok(Preview::of(Prospect::Read, "It is read once what it depends on has been applied."));
        }
        let facts = &self.0.facts;
        // A completion that the status does not show yet takes a pass of its own.
        if facts.unreported().is_some() {
            run(self).await?;
            self.1 = None;
        }
        run(self).await?;
        Ok(self.1.take().unwrap_or(Preview::of(Prospect::NoChange, "")))
    }

    async fn is_read_later(&mut self) -> Result<bool, Halt> {
        if !self.0.facts.kind.is_lookup || self.0.facts.object.is_deleting() {
            return Ok(false);
        }
        self.learn(Question::Inputs).await?;
        let facts = &self.0.facts;
        let mut sources = facts.learned.sources_of_spec.iter().flat_map(|it| &it.read);
        let awaits_a_change = sources.any(|(.., standing)| will_change(standing));
        Ok(facts.known_inputs().is_some_and(|inputs| awaits_a_change || !inputs.desired.config.is_known()))
    }
}

impl Preview {
    fn after(facts: &Facts, situation: &Situation) -> Self {
        let prospect = match situation {
            Situation::Available | Situation::Differs => Prospect::NoChange,
            Situation::Stalled(Stall::ReplacementRequired, _) | Situation::Waiting(Wait::Approval, _) => {
                Prospect::Change
            }
            Situation::Stalled(Stall::InvalidSpec, _) if facts.kind.arguments(&facts.object.0).is_err() => {
                Prospect::Unsupported
            }
            Situation::Waiting(Wait::Reference | Wait::Finalizers | Wait::Dependents | Wait::Slot, _) => {
                Prospect::Waiting
            }
            Situation::Paused | Situation::Running(_) | Situation::Pending(_) => Prospect::Skipped,
            Situation::Stalled(..)
            | Situation::Waiting(..)
            | Situation::Missing(_)
            | Situation::Error(_)
            | Situation::Crashed(_)
            | Situation::Overdue
            | Situation::Failed => Prospect::Error,
        };
        let message = match prospect {
            // The message tells how to approve a plan id that is gone with this process.
            Prospect::Change => "It would wait for approval.".to_owned(),
            _ => facts.status.condition(SYNCED).map(|synced| synced.message.clone()).unwrap_or_default(),
        };
        Preview { prospect, message, plan: facts.status.plan.clone() }
    }
}
