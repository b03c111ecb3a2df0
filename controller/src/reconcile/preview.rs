//! What a pass would do. It is the same `decide` and the same questions, with every write kept in memory.

use serde_json::json;

use super::decide::{Action, Question, decide};
use super::facts::{Duty, Wait};
use super::pass::{Halt, MAX_STEPS, Pass, endless};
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
        self.cluster.forget_secret(&crate::record::record_name(&self.options.namespace, key));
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
        Err(endless())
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use jiff::Timestamp;
    use serde_json::Value as Json;

    use super::*;
    use crate::bridge::FakeBridge;
    use crate::cluster::{Address, ApiError, ApiServer, Cluster, Request};
    use crate::object::PAUSED;
    use crate::queue::Queue;
    use crate::reconcile::Surroundings;
    use crate::reconcile::scene::{Scene, catalog};

    struct Nowhere;

    #[tonic::async_trait]
    impl ApiServer for Nowhere {
        async fn send(&self, _: &Address, _: Request) -> Result<Json, ApiError> {
            Err(ApiError::Failed("there is no API server".to_owned()))
        }
    }

    impl Surroundings for Nowhere {
        fn now(&self) -> Timestamp {
            Timestamp::UNIX_EPOCH
        }

        fn random(&self) -> u128 {
            0
        }
    }

    #[tokio::test]
    async fn a_preview_that_never_ends_is_called_a_bug_and_not_a_change() {
        // No controller writes this record: it has a completion that no status will ever show.
        let mut scene = Scene::new("").ready();
        scene.annotate(PAUSED, "true").delete();
        (scene.record.established, scene.object["status"]) = (false, Json::Null);

        let (nowhere, queue) = (Arc::new(Nowhere), Arc::new(Queue::default()));
        let cluster = Arc::new(Cluster::new(nowhere.clone(), queue.clone(), "home".to_owned()));
        let bridge = Arc::new(FakeBridge::default());
        let world =
            &Reconciler::new(catalog("").into(), scene.options.clone(), cluster, queue, bridge, nowhere);
        let mut pass =
            Pass { world, facts: scene.facts(), freshness: Freshness::Cached, record_version: None };
        let halt = pass.rehearse().await.err();
        assert!(
            matches!(&halt, Some(Halt::Failed(why)) if why.contains("did not come to an end")),
            "{halt:?}"
        );
    }
}
