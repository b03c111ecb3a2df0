//! From the facts of a pass to its next action. It does no I/O and reads no clock.
//!
//! `next` is the state machine, with a file for each binding. A step that needs a fact which the pass lacks returns
//! `Action::Learn` through `?`, and `decide` runs again from the top once the fact is there. Steps write what they
//! conclude into a draft of the record, which is stored before the pass ends.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod ask;
mod attempted;
mod audit;
mod bound;
mod claim;
mod deletion;
mod depend;
mod destroy;
mod hold;
mod imported;
mod late_init;
mod lookup;
mod name;
mod outcome;
mod proposal;
mod refresh;
mod rest;
mod search;
mod start;
#[cfg(test)]
mod tests;
mod unknown;
mod vacant;

use std::convert::Infallible;

pub use self::rest::empty_plan;
use super::facts::{Facts, Goal, Mode, Obstacle, Outcome, Question};
use super::situation::{Requeue, Situation, Stall};
use crate::api::Rights;
use crate::record::{Activity, Binding, Record};

pub enum Action {
    Learn(Question),
    /// Write the connection Secret.
    Publish,
    /// Put a password into the Secrets that the spec wants one generated for, unless they have one.
    GeneratePasswords,
    /// Add the finalizer, and set these annotations.
    Annotate(Vec<(&'static str, String)>),
    /// Store the record. What the pass has learned still holds.
    Save(Box<Record>),
    /// Store the record, and read the resource again.
    SaveAndRefresh(Box<Record>),
    /// Store the record with its intent, report it, and apply this goal's plan.
    Start(Box<Record>, Goal),
    /// Ask the bridge to stop the running operation.
    Cancel,
    /// Remove the finalizer.
    Release {
        keep_record: bool,
    },
    /// Write the status, and end the pass.
    Report(Situation, Requeue),
    /// End the pass, and leave the status as it is.
    End(Requeue),
}

/// Continues with a `T`, or returns an action.
type Step<T = ()> = Result<T, Action>;
/// A step that always returns an action.
type Final = Step<Infallible>;

pub fn decide(facts: &Facts) -> Action {
    let mut draft = facts.record.clone();
    let Err(action) = next(facts, &mut draft);
    let action = match report_success_first(facts, action) {
        Action::Report(..) | Action::End(_) if draft != facts.record => Action::Save(Box::new(draft)),
        action => action,
    };
    // The finalizer is added before the record is stored, so that deleting the object always gets a pass.
    let (record, object) = (&facts.record, &facts.object);
    let needs_finalizer = match &action {
        Action::Save(_) | Action::SaveAndRefresh(_) | Action::Start(..) => true,
        Action::Report(..) => !record.is_unknown() && record.uid() == object.uid(),
        _ => false,
    };
    if needs_finalizer && !(object.has_finalizer() || object.is_deleting() || object.is_gone()) {
        return Action::Annotate(Vec::new());
    }
    action
}

fn next(facts: &Facts, draft: &mut Record) -> Final {
    if let Some(why) = &facts.unreadable {
        return if facts.mode == Mode::RecordOnly { end() } else { stall(Stall::RecordLost, why.clone()) };
    }
    match facts.record.activity() {
        Activity::Running(intent) => return outcome::record(facts, draft, intent),
        Activity::Overdue(intent) if matches!(facts.outcome()?, Outcome::Answered { .. }) => {
            return outcome::record(facts, draft, intent);
        }
        Activity::Overdue(_) | Activity::Idle => show_last_operation(facts)?,
    }

    let (rights, deleting) = (facts.rights()?, facts.object.is_deleting());
    if deleting {
        deletion::check(facts, draft, rights)?;
    } else {
        check_inputs(facts, draft, rights)?;
    }
    match (facts.record.binding(), deleting) {
        _ if facts.kind.is_lookup => lookup::reconcile(facts, draft),
        (Binding::Unknown, false) => unknown::reconcile(facts, draft, rights),
        (Binding::Unknown, true) => unknown::delete(facts, draft),
        (Binding::Vacant, false) => vacant::reconcile(facts, draft, rights),
        (Binding::Vacant, true) => deletion::release(facts),
        (Binding::Attempted(attempt), false) => attempted::reconcile(facts, draft, attempt, rights),
        (Binding::Attempted(attempt), true) => attempted::delete(facts, draft, attempt),
        (Binding::Imported(_), false) => imported::reconcile(facts, draft, rights),
        (Binding::Imported(_), true) => imported::delete(facts, draft, rights),
        (Binding::Bound(_), false) => bound::reconcile(facts, draft, rights),
        (Binding::Bound(_), true) => bound::delete(facts, draft, rights),
    }
}

/// Puts on the object what the last operation has left in the record.
fn show_last_operation(facts: &Facts) -> Step {
    if facts.object.is_gone() {
        return end();
    }
    name::annotate(facts)?;
    if facts.unreported().is_some() && facts.record.failure().is_some() {
        return report(Situation::Failed, Requeue::Now);
    }
    match (facts.mode, &facts.learned.outcome) {
        (Mode::RecordOnly, _) => end(),
        (_, Some(Outcome::NeverStarted(Some(why)))) => {
            failed(format!("the operation could not start: {why}"))
        }
        _ => Ok(()),
    }
}

/// Continues if the spec, its Secrets and the ProviderConfig are usable, and it is time to look at the cloud.
fn check_inputs(facts: &Facts, draft: &mut Record, rights: Rights) -> Step {
    facts.poll_interval().or_else(invalid)?;
    name::check(facts, draft)?;
    if rights.plans() && !facts.kind.generated_passwords(&facts.object.0).is_empty() {
        facts.learned.generated.as_ref().ok_or(Action::GeneratePasswords)?.as_ref().or_else(blocked)?;
    }
    depend::declare(facts, draft)?;
    let inputs = facts.inputs()?;
    draft.set_references(inputs.references.clone());
    let same_place = draft.target().place.as_ref() == Some(facts.place()?);
    // What a lookup depends on may have changed what it reads, and not its inputs.
    let may_skip = !facts.kind.is_lookup || draft.exchanged().needs.named().next().is_none();
    if facts.mode == Mode::Startup && may_skip && same_place && rest::is_still_synced(facts, inputs) {
        return Err(Action::End(Requeue::WithinPoll));
    }
    start::back_off(facts, &inputs.versions)
}

/// A success gets a status of its own before whatever comes next, so that a watch sees every completion.
fn report_success_first(facts: &Facts, action: Action) -> Action {
    use Situation::{Available, Crashed, Differs, Error, Failed, Pending};
    let Some(last) = facts.unreported().filter(|_| !facts.object.is_gone()) else { return action };
    let (next, requeue) = match &action {
        Action::Report(Available | Differs | Failed | Pending(_), _) => return action,
        Action::Report(Error(why) | Crashed(why), _) => {
            (format!("the result could not be checked: {why}"), Requeue::Backoff)
        }
        Action::Report(..) | Action::Start(..) => ("more is to do".to_owned(), Requeue::Now),
        Action::End(_) => ("the result is not checked yet".to_owned(), Requeue::Now),
        _ => return action,
    };
    Action::Report(Pending(format!("The {} has ended; {next}.", last.operation.kind.verb())), requeue)
}

fn report<T>(situation: Situation, requeue: Requeue) -> Step<T> {
    Err(Action::Report(situation, requeue))
}

fn end<T>() -> Step<T> {
    Err(Action::End(Requeue::Never))
}

fn stall<T>(reason: Stall, message: String) -> Step<T> {
    report(Situation::Stalled(reason, message), Requeue::Poll)
}

fn pending<T>(message: impl ToString, requeue: Requeue) -> Step<T> {
    report(Situation::Pending(message.to_string()), requeue)
}

fn invalid<T>(why: impl ToString) -> Step<T> {
    stall(Stall::InvalidSpec, why.to_string())
}

fn failed<T>(why: String) -> Step<T> {
    report(Situation::Error(why), Requeue::Backoff)
}

fn blocked<T>(obstacle: &Obstacle) -> Step<T> {
    match obstacle.clone() {
        Obstacle::Invalid(why) => invalid(why),
        Obstacle::Waiting(wait, what) => report(Situation::Waiting(wait, what), Requeue::Poll),
        Obstacle::Failed(why) => failed(why),
        Obstacle::Crashed(why) => report(Situation::Crashed(why), Requeue::Backoff),
    }
}

fn save_and_refresh<T>(draft: &Record) -> Step<T> {
    Err(Action::SaveAndRefresh(Box::new(draft.clone())))
}
