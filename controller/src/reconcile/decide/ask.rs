//! Each fact as a step: the answer, or the action that learns it, or the report of why there is none.

use std::time::Duration;

use jiff::Timestamp;
use trestle_proto::Problem;

use super::{Action, Step, blocked, invalid, report};
use crate::api::Rights;
use crate::bridge::Configuration;
use crate::object::PAUSED;
use crate::reconcile::facts::{Answer, Edits, Facts, Goal, Inputs, Observed, Outcome, Plan, Question};
use crate::reconcile::situation::{Requeue, Situation};
use crate::record::{Ending, Place};

pub fn need<T>(answer: Option<&Answer<T>>, question: impl FnOnce() -> Question) -> Step<&T> {
    answer.ok_or_else(|| Action::Learn(question()))?.as_ref().or_else(blocked)
}

/// For a fact that is useful, but that an invalid spec or a missing Secret may withhold.
pub fn optional<T>(step: Step<T>) -> Step<Option<T>> {
    match step {
        Err(Action::Report(Situation::Stalled(..) | Situation::Waiting(..), _)) => Ok(None),
        step => step.map(Some),
    }
}

impl Facts {
    pub(super) fn rights(&self) -> Step<Rights> {
        if !self.object.is_marked(PAUSED)
            && let rights @ Rights { observe: true, .. } =
                self.kind.rights(&self.object.0).or_else(invalid)?
        {
            return Ok(rights);
        }
        // A broken watch may miss both the pause and its end.
        report(Situation::Paused, Requeue::Poll)
    }

    pub(super) fn outcome(&self) -> Step<&Outcome> {
        self.learned.outcome.as_ref().ok_or(Action::Learn(Question::Outcome))
    }

    pub(super) fn inputs(&self) -> Step<&Inputs> {
        need(self.learned.inputs.as_ref(), || Question::Inputs)
    }

    pub(super) fn configuration(&self) -> Step<&Configuration> {
        Ok(need(self.learned.configuration.as_ref(), || Question::Configuration)?)
    }

    pub(super) fn place(&self) -> Step<&Place> {
        Ok(&self.configuration()?.place)
    }

    pub(super) fn read(&self, edits: &Edits) -> Step<Option<&Observed>> {
        self.configuration()?;
        Ok(need(self.learned.reads.get(edits), || Question::Read(edits.clone()))?.as_ref())
    }

    pub(super) fn problems(&self, goal: &Goal) -> Step<&[Problem]> {
        Ok(need(self.learned.validations.get(goal), || Question::Validate(goal.clone()))?)
    }

    pub(super) fn validate(&self, goal: &Goal) -> Step {
        match self.problems(goal)? {
            [] => Ok(()),
            problems => self.unusable_spec(self.describe(problems)),
        }
    }

    /// The fault may be a value that `initProvider` could not get, and then that is what to report.
    pub(super) fn unusable_spec<T>(&self, why: impl ToString) -> Step<T> {
        self.known_inputs()
            .and_then(|inputs| inputs.unavailable.as_ref())
            .map_or_else(|| invalid(why), blocked)
    }

    pub(super) fn plan(&self, goal: &Goal) -> Step<&Plan> {
        need(self.learned.plans.get(goal), || Question::Plan(goal.clone()))
    }

    pub(super) fn plan_create(&self) -> Step<&Plan> {
        self.inputs()?.unavailable.as_ref().map_or(Ok(()), blocked)?;
        self.validate(&Goal::Create)?;
        self.plan(&Goal::Create)
    }

    /// What is left of `span` since `start`. A clock that has stepped back must not stretch a wait.
    pub(super) fn remaining(&self, start: Timestamp, span: Duration) -> Option<Duration> {
        let elapsed = Duration::try_from(self.now.duration_since(start)).ok()?;
        span.checked_sub(elapsed).filter(|left| !left.is_zero())
    }

    /// What is left of `span` since the last operation, if that ended so.
    pub(super) fn remaining_after(&self, ending: Ending, span: Duration) -> Option<Duration> {
        self.remaining(self.record.last().filter(|last| last.ending == ending)?.finished_at, span)
    }
}
