//! The end of an operation: its outcome goes into the record.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use trestle_proto::plan::check_result;
use trestle_proto::{Path, Value};

use super::claim::claim_on;
use super::name::located;
use super::{Action, Final, Step, end, report, save_and_refresh, stall};
use crate::object::CREATE_PENDING;
use crate::reconcile::facts::{Facts, Mode, Observed, Outcome, Question};
use crate::reconcile::situation::{Requeue, Situation, Stall};
use crate::record::{
    Attempt, Binding, Claim, Completed, Ending, Intent, Interruption, OperationKind, Origin, Record,
    RecordError, Resource, StoredState, record_name,
};
use crate::status::{LAST_ASYNC_OPERATION, bounded, whole_second};

/// How often to look for the result of an operation that another pod will record.
const LOOK_AGAIN: Duration = Duration::from_secs(3);

pub fn record(facts: &Facts, draft: &mut Record, intent: &Intent) -> Final {
    let (outcome, gone) = (facts.outcome()?, facts.object.is_gone());
    let running = |remark: Option<String>, requeue| match gone {
        true => Err(Action::End(requeue)),
        false => report(Situation::Running(remark), requeue),
    };
    let cancelled = facts.is_to_be_cancelled(&intent.operation);
    let (ending, state, message) = match outcome {
        // It is asked again and again, since the apply may not have reached the bridge yet.
        Outcome::Running if cancelled => {
            let remark = match facts.learned.cancel.as_ref().ok_or(Action::Cancel)? {
                Ok(()) => {
                    "it is being cancelled, which waits for the other applies in its process".to_owned()
                }
                Err(why) => format!("it cannot be cancelled: {why}"),
            };
            return running(Some(remark), Requeue::After(LOOK_AGAIN));
        }
        Outcome::Running => return running(None, Requeue::Poll),
        Outcome::Unknown(why) => return running(Some(why.clone()), Requeue::Backoff),
        Outcome::NeverStarted(_) if cancelled => (Ending::Failed, None, "it had not begun".to_owned()),
        // It is no completion, so it is not recorded and moves no stamp.
        Outcome::NeverStarted(_) => {
            draft.withdraw();
            return save_and_refresh(draft);
        }
        Outcome::OutOfReach { pod_exists: None | Some(true) } if facts.mode == Mode::RecordOnly => {
            return end();
        }
        Outcome::OutOfReach { pod_exists } => {
            let since = intent.out_of_reach_since.unwrap_or(facts.now);
            if pod_exists.is_none() {
                draft.note_out_of_reach(since);
            }
            if pod_exists.unwrap_or_else(|| facts.now < since + facts.options.lost_after) {
                return running(Some("another bridge has it".to_owned()), Requeue::After(LOOK_AGAIN));
            }
            (Ending::Lost, None, "the bridge that ran it is gone, with its journal".to_owned())
        }
        Outcome::Lost(why) | Outcome::Crashed(why) => (Ending::Lost, None, why.clone()),
        Outcome::Answered { .. } if facts.learned.oversized => return leave_with_bridge(facts, intent),
        // The provider has stopped waiting, which says nothing of what the cloud made of the request.
        Outcome::Answered { state: None, problems }
            if cancelled && intent.operation.kind == OperationKind::Create =>
        {
            (Ending::Lost, None, facts.describe(problems))
        }
        Outcome::Answered { state, problems } if !problems.is_empty() => {
            (Ending::Failed, state.as_deref(), facts.describe(problems))
        }
        Outcome::Answered { state, .. } => {
            let (ending, message) = check(facts, intent, state.as_deref());
            (ending, state.as_deref(), message)
        }
    };
    let stamp = match stamp(facts) {
        Ok(stamp) => stamp,
        Err(wait) => return running(None, Requeue::After(wait)),
    };
    // The message may quote the secrets in these. It is recorded whether or not they can be read.
    if ending != Ending::Succeeded && !gone {
        facts.learned.inputs.as_ref().ok_or(Action::Learn(Question::Inputs))?;
        facts.learned.configuration.as_ref().ok_or(Action::Learn(Question::Configuration))?;
    }
    let message = bounded(&facts.scrubber().scrub(&message));
    match intent.operation.kind {
        _ if matches!(outcome, Outcome::NeverStarted(_)) => draft.withdraw(),
        OperationKind::Create => created(facts, draft, intent, ending, state, &message)?,
        OperationKind::Update => updated(facts, draft, intent, ending, state),
        // A failed delete returns a null state too, so only its ending counts.
        OperationKind::Delete => {}
    }
    // This spares the next pass a write of its own before it publishes them.
    let keys = state.map(|state| facts.connection_keys(state)).unwrap_or_default();
    draft.set_published(&draft.exchanged().published | &keys);
    let operation = intent.operation.clone();
    let completed = Completed {
        operation,
        ending,
        finished_at: facts.now,
        clock_reset_at: None,
        stamp,
        message,
        superseded: None,
        interruption: match outcome {
            Outcome::Crashed(_) if !cancelled => Some(Interruption::Crashed),
            _ => Some(Interruption::Cancelled).filter(|_| cancelled && ending != Ending::Succeeded),
        },
    };
    draft.finish(intent, completed, matches!(outcome, Outcome::OutOfReach { .. }));
    save_and_refresh(draft)
}

/// The checks that Terraform makes of an answer with no error.
fn check(facts: &Facts, intent: &Intent, state: Option<&Observed>) -> (Ending, String) {
    let schema = &facts.kind.schema;
    let failure = match (intent.operation.kind, state.map(|observed| &observed.state.value)) {
        (OperationKind::Delete, None) => String::new(),
        (OperationKind::Delete, Some(_)) => {
            "the provider reported no error, but returned the resource".to_owned()
        }
        (_, None) => return (Ending::Lost, "the provider reported neither a state nor an error".to_owned()),
        (_, Some(value)) if !value.is_known() => {
            "the provider left values unknown after the apply".to_owned()
        }
        (_, Some(value)) => match Value::from_msgpack(&intent.planned, schema.ty()) {
            Ok(planned) => facts.describe(&check_result(&schema.block, &planned, value)),
            // It was not kept, or the schema has changed since.
            Err(_) => String::new(),
        },
    };
    (if failure.is_empty() { Ending::Succeeded } else { Ending::Failed }, failure)
}

/// The intent stays open, so that the result is not acknowledged and the operation is not repeated.
fn leave_with_bridge(facts: &Facts, Intent { operation, .. }: &Intent) -> Final {
    if facts.object.is_gone() {
        return end();
    }
    let message = format!(
        "The {} has ended, but {}. The bridge keeps the result, as operation {}, for as long as its journal lasts. \
         This resource cannot be managed here. To leave it in the cloud, delete this object, remove its finalizer, \
         and only then delete the Secret {}.",
        operation.kind.verb(),
        RecordError::TooLarge,
        operation.id.0,
        record_name(&facts.options.namespace, &facts.key),
    );
    stall(Stall::RecordLost, message)
}

/// The stamp for a completion now, or how long to wait for a second that has none yet.
fn stamp(facts: &Facts) -> Result<Timestamp, Duration> {
    let (now, second) = (whole_second(facts.now), SignedDuration::from_secs(1));
    let shown =
        facts.status.condition(LAST_ASYNC_OPERATION).map(|shown| whole_second(shown.last_transition_time));
    match facts.record.last().map(|last| last.stamp).max(shown) {
        Some(previous) if previous == now => Err((now + second).duration_since(facts.now).unsigned_abs()),
        Some(previous) if previous > now => Ok(previous.checked_add(second).unwrap_or(previous)),
        _ => Ok(now),
    }
}

fn created(
    facts: &Facts,
    draft: &mut Record,
    Intent { operation, lookup, search, external_name, .. }: &Intent,
    ending: Ending,
    state: Option<&Observed>,
    message: &str,
) -> Step {
    let Some(Observed { state, stored }) = state else {
        let untraceable = lookup.is_none();
        let left_nothing = facts.kind.local_only || (untraceable && ending == Ending::Failed);
        // The annotation goes first, so that its absence always means that a person removed it.
        if untraceable
            && !left_nothing
            && !facts.object.is_gone()
            && facts.object.annotation(CREATE_PENDING).is_none()
        {
            return Err(Action::Annotate(vec![(
                CREATE_PENDING,
                whole_second(operation.started_at).to_string(),
            )]));
        }
        // A late result does not undo what a lookup has found meanwhile.
        if draft.resource().is_none() {
            let was_lost = ending == Ending::Lost
                || matches!(draft.binding(), Binding::Attempted(it) if it.was_lost && it.lookup == *lookup);
            let attempt = Attempt {
                lookup: lookup.clone(),
                search: search.clone(),
                external_name: external_name.clone(),
                was_lost,
            };
            draft.created(if left_nothing { Binding::Vacant } else { Binding::Attempted(attempt) });
        }
        return Ok(());
    };
    draft.created(Binding::Bound(Resource {
        state: stored.clone(),
        origin: Origin::Created,
        found_as: lookup.clone(),
        incomplete: (ending != Ending::Succeeded).then(|| message.to_owned()),
        ..Resource::default()
    }));
    // A kind with no remote side gets no name: importing its ID would make that ID its value.
    let assigned = || facts.kind.external_name(&state.value).filter(|_| !facts.kind.local_only);
    draft.rename(external_name.clone().or_else(assigned), operation.annotation.as_deref());
    if lookup.is_none() {
        draft.set_claim(claim(facts, stored));
    }
    Ok(())
}

fn updated(facts: &Facts, draft: &mut Record, intent: &Intent, ending: Ending, returned: Option<&Observed>) {
    let after = match (ending, returned) {
        (Ending::Succeeded, Some(Observed { state, stored })) => Some((state.value.clone(), stored.clone())),
        _ => returned.and_then(|returned| without_rejected_values(facts, returned)),
    };
    // Some updates rename. Where the name feeds the spec, it stays as the user spelled it.
    if let Some((value, stored)) = &after
        && draft.resource().is_some_and(|before| before.state.id != stored.id)
        && !facts.kind.local_only
        && facts.chosen_name().is_none()
    {
        let name = facts.kind.external_name(value).or(draft.target().external_name.clone());
        draft.rename(name, intent.operation.annotation.as_deref());
        draft.moved(claim(facts, stored));
    }
    draft.updated(intent, ending, after.map(|(_, stored)| stored));
}

fn claim(facts: &Facts, state: &StoredState) -> Option<Claim> {
    claim_on(facts, facts.record.target().place.as_ref()?, &located(facts, state.id.as_ref()?, state))
}

/// A failed update returns the very values that were rejected. Only what is the provider's own is taken from it:
/// computed attributes, private data and identity.
fn without_rejected_values(facts: &Facts, returned: &Observed) -> Option<(Value, StoredState)> {
    let mut value = facts.recorded_state()?;
    for (name, field) in &facts.kind.schema.block.fields {
        let new = returned.state.value.attr(name);
        if (!field.is_input() || (name == "id" && field.computed)) && !new.is_empty() && new.is_known() {
            value.put(&Path::attr(name), new.clone());
        }
    }
    let json = value.to_json(facts.kind.schema.ty()).ok()?;
    Some((value, StoredState { json, ..returned.stored.clone() }))
}
