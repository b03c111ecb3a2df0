//! The end of an operation: its outcome goes into the record.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use trestle_proto::{Path, Value};

use super::locate::claim_on;
use super::{Action, Question, Step, rest, revise, stall, want};
use crate::object::CREATE_PENDING;
use crate::reconcile::facts::{Duty, Facts, Observed, Outcome};
use crate::reconcile::verdict::{Again, Situation, Stall};
use crate::record::{
    Attempt, Completed, Ending, Intent, OperationKind, Record, RecordError, Resource, Trigger, record_name,
};
use crate::status::{LAST_ASYNC_OPERATION, bounded, whole_second};

/// How often to look for the result of an operation that another pod will record.
const LOOK_AGAIN: Duration = Duration::from_secs(3);

/// Goes on only once the record has no open operation.
pub fn settle(facts: &Facts, draft: &mut Record) -> Step {
    let Some(intent) = facts.record.awaited() else { return Ok(()) };
    let outcome = facts.outcome.as_ref().ok_or(Action::Learn(Question::Outcome))?;
    if facts.record.intent.is_none() && !matches!(outcome, Outcome::Answered { .. }) {
        return Ok(());
    }
    let running = |remark: Option<String>, again| match facts.object.is_gone() {
        true => Err(Action::Leave(again)),
        false => rest(Situation::Running(remark), again),
    };
    let (ending, state, message) = match outcome {
        Outcome::Running => return running(None, Again::Poll),
        Outcome::Unknown(why) => return running(Some(why.clone()), Again::Backoff),
        // It is no completion: it leaves no trace, and moves no stamp.
        Outcome::NeverStarted(_) => {
            draft.intent = None;
            return revise(draft);
        }
        Outcome::OutOfReach { pod_exists: None | Some(true) } if facts.duty == Duty::Deliver => {
            return Err(Action::Leave(Again::Never));
        }
        Outcome::OutOfReach { pod_exists } => {
            let since = intent.out_of_reach_since.unwrap_or(facts.now);
            if pod_exists.is_none() {
                draft.intent = Some(Intent { out_of_reach_since: Some(since), ..intent.clone() });
            }
            if pod_exists.unwrap_or_else(|| facts.now < since + facts.options.lost_after) {
                return running(Some("another bridge has it".to_owned()), Again::After(LOOK_AGAIN));
            }
            (Ending::Lost, None, "the bridge that ran it is gone, with its journal".to_owned())
        }
        Outcome::Answered { .. } if facts.oversized => return leave_with_bridge(facts, intent),
        Outcome::Lost(why) => (Ending::Lost, None, why.clone()),
        Outcome::Answered { state, problems } if !problems.is_empty() => {
            (Ending::Failed, state.as_deref(), facts.describe(problems))
        }
        Outcome::Answered { state: None, .. } if intent.operation.kind != OperationKind::Delete => {
            (Ending::Lost, None, "the provider reported neither a state nor an error".to_owned())
        }
        Outcome::Answered { state, .. } => (Ending::Succeeded, state.as_deref(), String::new()),
    };
    let stamp = match stamp(facts) {
        Ok(stamp) => stamp,
        Err(wait) => return running(None, Again::After(wait)),
    };
    if ending != Ending::Succeeded && !facts.object.is_gone() {
        // For the secrets that the message may quote.
        want(&facts.inputs, Question::Inputs)?;
        want(&facts.configuration, Question::Configuration)?;
    }
    draft.overdue = None;
    let message = bounded(&facts.scrubber().scrub(&message));
    match intent.operation.kind {
        OperationKind::Create => created(facts, draft, intent, ending, state, &message)?,
        OperationKind::Update => updated(facts, draft, intent, ending, state),
        OperationKind::Delete => deleted(draft, intent, ending),
    }
    if ending == Ending::Succeeded {
        draft.plan = None;
        draft.rebuilt = false;
        draft.streak = intent.streak.clone();
        if intent.operation.kind != OperationKind::Delete {
            draft.write_only.values_mut().for_each(|sent| sent.pending = false);
        }
        // While another value is in doubt, only an empty plan can vouch for the inputs.
        if draft.resource.is_some() && draft.doubts.is_empty() {
            draft.applied = Some(intent.operation.basis.clone());
            draft.settled = Some(intent.operation.basis.inputs.clone());
        }
    }
    let operation = intent.operation.clone();
    draft.last =
        Some(Completed { operation, ending, finished_at: facts.now, stamp, message, superseded: None });
    draft.intent = None;
    draft.overdue = matches!(outcome, Outcome::OutOfReach { .. }).then(|| intent.clone());
    revise(draft)
}

/// The intent stays open, so that the result is not acknowledged and the operation is not repeated.
fn leave_with_bridge(facts: &Facts, Intent { operation, .. }: &Intent) -> Step {
    if facts.object.is_gone() {
        return Err(Action::Leave(Again::Never));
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
    let second = SignedDuration::from_secs(1);
    let shown =
        facts.status.condition(LAST_ASYNC_OPERATION).map(|shown| whole_second(shown.last_transition_time));
    let now = whole_second(facts.now);
    match facts.record.last.as_ref().map(|last| last.stamp).max(shown) {
        Some(previous) if previous == now => Err((now + second).duration_since(facts.now).unsigned_abs()),
        Some(previous) if previous > now => Ok(previous.checked_add(second).unwrap_or(previous)),
        _ => Ok(now),
    }
}

fn created(
    facts: &Facts,
    draft: &mut Record,
    intent: &Intent,
    ending: Ending,
    state: Option<&Observed>,
    message: &str,
) -> Step {
    if let Some(Observed { state, resource }) = state {
        draft.resource = Some(Resource {
            found_as: intent.lookup.clone(),
            incomplete: (ending != Ending::Succeeded).then(|| message.to_owned()),
            ..resource.clone()
        });
        // What has no remote side has nothing to be found by: read back as a name, its ID would become its value.
        let assigned = || facts.kind.external_name(&state.value).filter(|_| !facts.kind.local_only);
        draft.external_name = intent.external_name.clone().or_else(assigned);
        let id = intent.lookup.as_ref().or(resource.id.as_ref());
        draft.claim = id.zip(draft.place.as_ref()).and_then(|(id, place)| claim_on(facts, place, id));
        draft.created = true;
        draft.attempt = None;
        return Ok(());
    }
    let untraceable = intent.lookup.is_none();
    if facts.kind.local_only || (untraceable && ending == Ending::Failed) {
        draft.attempt = None;
        return Ok(());
    }
    // The annotation goes first, so that its absence always means that a person removed it.
    if untraceable && !facts.object.is_gone() && facts.object.annotation(CREATE_PENDING).is_none() {
        return Err(Action::Mark(vec![(
            CREATE_PENDING,
            whole_second(intent.operation.started_at).to_string(),
        )]));
    }
    draft.attempt =
        Some(Attempt { lookup: intent.lookup.clone(), external_name: intent.external_name.clone() });
    Ok(())
}

fn updated(facts: &Facts, draft: &mut Record, intent: &Intent, ending: Ending, state: Option<&Observed>) {
    let before = draft.resource.clone().unwrap_or_default();
    let after = match (ending, state) {
        (Ending::Succeeded, Some(observed)) => {
            draft.doubts.retain(|name, _| !intent.attempted.contains_key(name));
            Some((observed.state.value.clone(), Resource { incomplete: None, ..observed.resource.clone() }))
        }
        _ => {
            draft.doubts.extend(intent.attempted.clone());
            state.and_then(|observed| without_rejected_values(facts, observed))
        }
    };
    let Some((value, resource)) = after else { return };
    // Some updates rename. Where the name feeds the spec, it stays as the user spelled it.
    if resource.id != before.id
        && !facts.kind.local_only
        && facts.kind.default_external_name(&facts.object.0).is_none()
    {
        draft.external_name = facts.kind.external_name(&value).or(draft.external_name.take());
        draft.claim =
            resource.id.as_ref().zip(draft.place.as_ref()).and_then(|(id, place)| claim_on(facts, place, id));
    }
    draft.resource = Some(resource);
}

/// A failed update returns the very values that were rejected. Only what the provider computes is taken from it.
fn without_rejected_values(facts: &Facts, returned: &Observed) -> Option<(Value, Resource)> {
    let mut value = facts.recorded_state()?;
    for (name, field) in &facts.kind.schema.block.fields {
        let new = returned.state.value.attr(name);
        if (!field.is_input() || (name == "id" && field.computed)) && !new.is_empty() && new.is_known() {
            value.put(&Path::attr(name), new.clone());
        }
    }
    let before = facts.record.resource.clone()?;
    let state = value.to_json(facts.kind.schema.ty()).ok()?;
    Some((value, Resource { id: returned.resource.id.clone().or(before.id.clone()), state, ..before }))
}

/// A failed delete returns a null state too, so only success forgets the resource.
fn deleted(draft: &mut Record, intent: &Intent, ending: Ending) {
    if ending == Ending::Succeeded {
        draft.forget_resource();
        if intent.operation.trigger != Trigger::Deletion {
            draft.replaced_for = Some(intent.operation.basis.inputs.clone());
        }
    }
}
