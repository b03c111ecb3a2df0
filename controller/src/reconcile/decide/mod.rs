//! The core: from facts to one action. It does no I/O and reads no clock.
//!
//! Each step reads like the story of a pass. Where it needs a fact that the pass does not have yet, `?` leaves with
//! the action that learns it, and the story is told again from the top. Steps write what they conclude into a draft
//! of the record, which is stored before the pass rests.

mod approval;
mod converge;
mod deletion;
mod locate;
mod name;
mod outcome;
mod start;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::time::Duration;

use jiff::Timestamp;

use super::facts::{Belief, Duty, Facts, Goal, Inputs, Learned, Observed, Obstacle, Outcome, Plan};
use super::verdict::{Again, Situation, Stall, Verdict};
use crate::api::Rights;
use crate::bridge::Configuration;
use crate::digest::Digest;
use crate::object::PAUSED;
use crate::record::{Ending, Holder, Record, TerraformId};
use crate::status::{SYNCED, Truth};

pub enum Action {
    Learn(Question),
    /// Write the connection Secret.
    Publish,
    /// Add the finalizer, and set these annotations.
    Mark(Vec<(&'static str, String)>),
    /// Store the record. What the pass has learned still holds.
    Save(Box<Record>),
    /// Store the record, and look at the resource afresh.
    Revise(Box<Record>),
    /// Store the record with its intent, report it, and apply this goal's plan.
    Start(Box<Record>, Goal),
    /// Remove the finalizer.
    Release {
        keep_record: bool,
    },
    /// End the pass, and report.
    Rest(Verdict),
    /// End the pass, and leave the status as it is.
    Leave(Again),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Outcome,
    CrdDeleting,
    Inputs,
    Configuration,
    Read(Belief),
    Lookup(TerraformId),
    Plan(Goal),
    Claim(Digest),
}

/// Goes on with a `T`, or leaves with an action.
type Step<T = ()> = Result<T, Action>;
/// A step that always leaves.
type End = Step<Infallible>;

pub fn decide(facts: &Facts) -> Action {
    let mut draft = facts.record.clone();
    let Err(action) = story(facts, &mut draft);
    let action = report_first(facts, action);
    let action = match action {
        Action::Rest(_) | Action::Leave(_) if draft != facts.record => Action::Save(Box::new(draft)),
        action => action,
    };
    // The finalizer comes before the record, so that no record outlives its object unnoticed.
    let needs_finalizer = match &action {
        Action::Save(_) | Action::Revise(_) | Action::Start(..) => true,
        Action::Rest(_) => facts.record.established && facts.record.uid == facts.object.uid(),
        _ => false,
    };
    let object = &facts.object;
    if needs_finalizer && !(object.has_finalizer() || object.is_deleting() || object.is_gone()) {
        return Action::Mark(Vec::new());
    }
    action
}

fn story(facts: &Facts, draft: &mut Record) -> End {
    if let Some(why) = &facts.unreadable {
        return match facts.duty {
            Duty::Deliver => Err(Action::Leave(Again::Never)),
            _ => stall(Stall::RecordLost, why.clone()),
        };
    }
    outcome::settle(facts, draft)?;
    if facts.object.is_gone() {
        return Err(Action::Leave(Again::Never));
    }
    name::write_name(facts, draft)?;
    if facts.unreported().is_some() && draft.failure().is_some() {
        return rest(Situation::Failed, Again::Now);
    }
    if facts.duty == Duty::Deliver {
        return Err(Action::Leave(Again::Never));
    }
    if let Some(Outcome::NeverStarted(Some(why))) = &facts.outcome {
        return blocked(Obstacle::Failed(format!("the operation could not start: {why}")));
    }

    let rights = facts.rights()?;
    if facts.object.is_deleting() {
        return deletion::delete(facts, draft, rights);
    }
    facts.poll_interval().or_else(invalid)?;
    locate::check_name(facts, draft)?;
    let inputs = facts.inputs()?;
    draft.references = inputs.references.clone();
    let place = &facts.configuration()?.place;
    if facts.duty == Duty::Resume && draft.place.as_ref() == Some(place) && is_at_rest(facts, inputs) {
        return Err(Action::Leave(Again::WithinPoll));
    }
    start::back_off(facts, &inputs.basis)?;
    match draft.resource {
        Some(_) => converge::converge(facts, draft, rights),
        None => locate::find_or_create(facts, draft, rights),
    }
}

/// A success gets a status of its own before whatever comes next, so that a watch sees every completion.
fn report_first(facts: &Facts, action: Action) -> Action {
    let Some(last) = facts.unreported().filter(|_| !facts.object.is_gone()) else { return action };
    let (next, again) = match &action {
        Action::Rest(verdict) => match &verdict.situation {
            Situation::Available | Situation::Differs | Situation::Failed | Situation::Unconfirmed(_) => {
                return action;
            }
            Situation::Erring(why) => (format!("the result could not be checked: {why}"), Again::Backoff),
            _ => ("more is to do".to_owned(), Again::Now),
        },
        Action::Start(..) => ("more is to do".to_owned(), Again::Now),
        Action::Leave(_) => ("the result is not checked yet".to_owned(), Again::Now),
        _ => return action,
    };
    let verb = last.operation.kind.verb();
    Action::Rest(Situation::Unconfirmed(format!("The {verb} has ended; {next}.")).then(again))
}

/// Whether nothing has happened to the object since it was last found in order.
fn is_at_rest(facts: &Facts, inputs: &Inputs) -> bool {
    let synced = facts.status.condition(SYNCED);
    synced.is_some_and(|synced| {
        synced.status == Truth::True && synced.observed_generation == inputs.basis.generation
    }) && facts.record.applied.as_ref().is_none_or(|applied| *applied == inputs.basis)
        && facts.record.settled.as_ref() == Some(&inputs.basis.inputs)
        && facts.record.resource.as_ref().is_none_or(|it| it.provider_version == facts.kind.provider_version)
        && facts.record.streak.is_none()
        && facts.record.plan.is_none()
        && facts.record.failure().is_none()
        && facts.open_request().is_none()
        && facts.unreported().is_none()
}

fn rest<T>(situation: Situation, again: Again) -> Step<T> {
    Err(Action::Rest(situation.then(again)))
}

fn stall<T>(reason: Stall, message: String) -> Step<T> {
    rest(Situation::Stalled(reason, message), Again::Poll)
}

fn blocked<T>(obstacle: Obstacle) -> Step<T> {
    Err(Action::Rest(obstacle.into()))
}

fn invalid<T>(why: impl ToString) -> Step<T> {
    blocked(Obstacle::Invalid(why.to_string()))
}

fn revise<T>(draft: &Record) -> Step<T> {
    Err(Action::Revise(Box::new(draft.clone())))
}

fn need<T>(fact: Option<&Result<T, Obstacle>>, question: Question) -> Step<&T> {
    match fact {
        None => Err(Action::Learn(question)),
        Some(Ok(fact)) => Ok(fact),
        Some(Err(obstacle)) => blocked(obstacle.clone()),
    }
}

/// Asks for a fact that is welcome, and not needed.
fn want<T>(fact: &Learned<T>, question: Question) -> Step {
    fact.as_ref().map(drop).ok_or(Action::Learn(question))
}

impl Facts {
    fn rights(&self) -> Step<Rights> {
        if self.object.is_marked(PAUSED) {
            return rest(Situation::Paused, Again::Never);
        }
        match self.kind.rights(&self.object.0).or_else(invalid)? {
            rights if rights.observe => Ok(rights),
            _ => rest(Situation::Paused, Again::Never),
        }
    }

    fn inputs(&self) -> Step<&Inputs> {
        need(self.inputs.as_ref(), Question::Inputs)
    }

    fn configuration(&self) -> Step<&Configuration> {
        Ok(need(self.configuration.as_ref(), Question::Configuration)?)
    }

    fn read(&self, belief: Belief) -> Step<Option<&Observed>> {
        self.configuration()?;
        Ok(need(self.reads.get(&belief), Question::Read(belief))?.as_ref())
    }

    fn lookup(&self, id: &TerraformId) -> Step<Option<&Observed>> {
        self.configuration()?;
        Ok(need(self.lookups.get(id), Question::Lookup(id.clone()))?.as_ref())
    }

    fn plan(&self, goal: Goal) -> Step<&Plan> {
        need(self.plans.get(&goal), Question::Plan(goal))
    }

    /// Who else holds this claim.
    fn holder(&self, claim: &Digest) -> Step<Option<&Holder>> {
        self.claims
            .get(claim)
            .map(Option::as_ref)
            .ok_or_else(|| Action::Learn(Question::Claim(claim.clone())))
    }

    /// What is left of `span` since `start`. A clock that has stepped back must not stretch a wait.
    fn remaining(&self, start: Timestamp, span: Duration) -> Option<Duration> {
        let elapsed = Duration::try_from(self.now.duration_since(start)).ok()?;
        span.checked_sub(elapsed).filter(|left| !left.is_zero())
    }

    /// What is left of `span` since the last operation, if that ended so.
    fn remaining_after(&self, ending: Ending, span: Duration) -> Option<Duration> {
        self.remaining(self.record.last.as_ref().filter(|last| last.ending == ending)?.finished_at, span)
    }
}
