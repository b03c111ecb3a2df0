//! The loop of a pass: `decide` names an action, and it is carried out.

use serde_json::json;

use super::decide::{Action, decide};
use super::facts::{Answer, Facts, Goal, Question};
use super::situation::{Requeue, Situation};
use crate::cluster::ApiError;
use crate::object::FINALIZER;
use crate::record::{Record, RecordError};

/// Far more than any pass takes. It keeps a bug from spinning.
const MAX_STEPS: usize = 1000;

/// Why a pass ended early.
#[derive(Debug)]
pub enum Halt {
    /// Its facts are out of date, or may be.
    Stale,
    /// What it depends on may be about to change. It is woken once that is known.
    Early,
    Failed(String),
    /// The record cannot be stored with the state that the provider has returned.
    TooLarge,
}

/// What an action does: in the cluster, in the preview of `plan`, or in a test. Each method brings the facts up to date.
pub trait Effects {
    fn facts(&mut self) -> &mut Facts;
    async fn learn(&mut self, question: Question) -> Result<(), Halt>;
    async fn publish(&mut self) -> Result<Answer<()>, Halt>;
    async fn save(&mut self, record: Record) -> Result<(), Halt>;
    async fn report(&mut self, situation: &Situation) -> Result<(), Halt>;
    async fn release(&mut self, keep_record: bool) -> Result<(), Halt>;
    /// Returns whether the operation has started.
    async fn start(&mut self, record: Record, goal: Goal) -> Result<bool, Halt>;

    /// By default, in memory alone.
    async fn annotate(&mut self, annotations: Vec<(&'static str, String)>) -> Result<(), Halt> {
        let object = &mut self.facts().object;
        let finalizers = json!([object.other_finalizers(), vec![FINALIZER]].concat());
        let metadata = &mut object.0["metadata"];
        metadata["finalizers"] = finalizers;
        annotations.into_iter().for_each(|(name, value)| metadata["annotations"][name] = json!(value));
        Ok(())
    }

    async fn generate_passwords(&mut self) -> Result<Answer<()>, Halt> {
        Ok(Ok(()))
    }

    async fn cancel(&mut self) -> Result<(), String> {
        Ok(())
    }

    /// The pass ends with no new status.
    async fn end(&mut self) {}
}

pub async fn run(effects: &mut impl Effects) -> Result<Requeue, Halt> {
    for _ in 0..MAX_STEPS {
        match step(effects).await {
            Ok(None) => {}
            Ok(Some(requeue)) => return Ok(requeue),
            // Trying again cannot help, so it is for `decide` to say what does.
            Err(Halt::TooLarge) if !effects.facts().learned.oversized => {
                effects.facts().learned.oversized = true
            }
            Err(Halt::TooLarge) => return Err(Halt::Failed(RecordError::TooLarge.to_string())),
            Err(halt) => return Err(halt),
        }
    }
    Err(Halt::Failed("the pass did not come to an end; please report this as a bug".to_owned()))
}

/// Carries out one action. Returns a requeue if that ends the pass.
async fn step(effects: &mut impl Effects) -> Result<Option<Requeue>, Halt> {
    match decide(effects.facts()) {
        Action::Learn(question) => effects.learn(question).await?,
        Action::Publish => effects.facts().learned.published = Some(effects.publish().await?),
        Action::GeneratePasswords => {
            effects.facts().learned.generated = Some(effects.generate_passwords().await?);
        }
        Action::Annotate(annotations) => effects.annotate(annotations).await?,
        Action::Save(record) => effects.save(*record).await?,
        Action::SaveAndRefresh(record) => {
            effects.save(*record).await?;
            effects.facts().forget_observations();
        }
        Action::Start(record, goal) => match effects.start(*record, goal).await? {
            true => return Ok(Some(Requeue::Poll)),
            false => effects.facts().learned.saturated = true,
        },
        Action::Cancel => effects.facts().learned.cancel = Some(effects.cancel().await),
        Action::Release { keep_record } => {
            return effects.release(keep_record).await.map(|()| Some(Requeue::Never));
        }
        Action::Report(situation, requeue) => {
            return effects.report(&situation).await.map(|()| Some(requeue));
        }
        Action::End(requeue) => {
            effects.end().await;
            return Ok(Some(requeue));
        }
    }
    Ok(None)
}

/// `decide` asks for facts in order, so this is never reached.
pub fn unasked(what: &str) -> Halt {
    Halt::Failed(format!("{what} is needed before it was asked for; please report this as a bug"))
}

impl From<ApiError> for Halt {
    fn from(error: ApiError) -> Self {
        match error {
            ApiError::Conflict(_) => Self::Stale,
            other => Self::Failed(other.to_string()),
        }
    }
}
