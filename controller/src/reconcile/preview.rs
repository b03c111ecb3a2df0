//! What a pass would do. It is the same `decide` and the same questions, with every write kept in memory.

use serde_json::json;

use super::decide::{Action, Question, decide};
use super::facts::{Duty, Wait};
use super::pass::{Halt, MAX_STEPS, Pass};
use super::verdict::{Situation, Stall};
use super::{Reconciler, report};
use crate::cluster::Freshness;
use crate::object::{FINALIZER, Key, Object};
use crate::record::PlanView;
use crate::status::SYNCED;

pub struct Preview {
    pub prospect: Prospect,
    pub message: String,
    pub plan: Option<PlanView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    NoChange,
    /// The plan says which.
    Change,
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
    /// The object need not be in the cluster.
    pub async fn preview(&self, key: &Key, object: Object) -> Preview {
        let Some(kind) = self.kind(key) else {
            return Preview::of(Prospect::Unsupported, "its kind is not served");
        };
        let previewed = match Pass::over(self, kind, key, object, Freshness::Cached, Duty::Reconcile).await {
            Ok(mut pass) => pass.rehearse().await,
            Err(halt) => Err(halt),
        };
        // Claims stay reserved, so that two objects which name one resource are found out.
        self.cluster.forget_secret(&crate::record::secret_name(&self.options.namespace, key));
        previewed.unwrap_or_else(|halt| match halt {
            Halt::Failed(why) => Preview::of(Prospect::Error, why),
            Halt::Stale => Preview::of(Prospect::Error, "it changed meanwhile"),
        })
    }
}

impl Pass<'_> {
    async fn rehearse(&mut self) -> Result<Preview, Halt> {
        if self.facts.record.intent.is_some() {
            return Ok(Preview::of(Prospect::Skipped, "an operation is running"));
        }
        // The wait before a retry is no news about the resource.
        (self.facts.record.overdue, self.facts.record.streak) = (None, None);
        self.facts.record.last.iter_mut().for_each(|last| last.operation.circumstances = Default::default());
        for _ in 0..MAX_STEPS {
            let facts = &mut self.facts;
            match decide(facts) {
                Action::Learn(Question::CrdDeleting) => facts.crd_deleting = Some(Ok(false)),
                Action::Learn(question) => self.learn(question).await?,
                Action::Publish => self.facts.published = Some(self.check_connection().await),
                Action::Mark(annotations) => {
                    let finalizers = json!(facts.object.finalizers().chain([FINALIZER]).collect::<Vec<_>>());
                    let metadata = &mut facts.object.0["metadata"];
                    metadata["finalizers"] = finalizers;
                    annotations
                        .into_iter()
                        .for_each(|(name, value)| metadata["annotations"][name] = json!(value));
                }
                Action::Save(record) => facts.record = *record,
                Action::Revise(record) => {
                    facts.record = *record;
                    facts.forget_observations();
                }
                Action::Start(record, _) => {
                    let plan = record.plan.map(|plan| plan.view);
                    return Ok(Preview { prospect: Prospect::Change, message: String::new(), plan });
                }
                Action::Release { .. } | Action::Leave(_) => return Ok(Preview::of(Prospect::NoChange, "")),
                Action::Rest(verdict) if facts.unreported().is_some() => {
                    facts.status = report::status(facts, &verdict.situation)
                }
                Action::Rest(verdict) => return Ok(self.preview_of(&verdict.situation)),
            }
        }
        Err(Halt::Stale)
    }

    fn preview_of(&self, situation: &Situation) -> Preview {
        let status = report::status(&self.facts, situation);
        let prospect = match situation {
            Situation::Available | Situation::Differs => Prospect::NoChange,
            Situation::Stalled(Stall::ReplacementRequired, _) | Situation::Waiting(Wait::Approval, _) => {
                Prospect::Change
            }
            Situation::Stalled(Stall::InvalidSpec, _)
                if self.facts.kind.arguments(&self.facts.object.0).is_err() =>
            {
                Prospect::Unsupported
            }
            Situation::Waiting(Wait::Reference | Wait::Finalizers | Wait::Slot, _) => Prospect::Waiting,
            Situation::Paused | Situation::Running(_) | Situation::Unconfirmed(_) => Prospect::Skipped,
            Situation::Stalled(..)
            | Situation::Waiting(..)
            | Situation::Missing(_)
            | Situation::Erring(_)
            | Situation::Failed => Prospect::Error,
        };
        let message = match prospect {
            // The message tells how to approve a plan id that is gone with this process.
            Prospect::Change => "It would wait for approval.".to_owned(),
            _ => status.condition(SYNCED).map(|synced| synced.message.clone()).unwrap_or_default(),
        };
        Preview { prospect, message, plan: status.plan }
    }
}
