//! From the facts of a pass to the whole status. Pure, like `decide`.

mod conditions;
mod events;
#[cfg(test)]
mod tests;

use jiff::Timestamp;

pub use self::events::{Event, events, farewell};
use super::facts::{Belief, Facts};
use super::verdict::Situation;
use crate::record::{Ending, Inheritance, Operation, PlanView};
use crate::status::{LastOperation, OperationState, ResolvedReference, Status};

pub fn status(facts: &Facts, situation: &Situation) -> Status {
    let (record, shown) = (&facts.record, &facts.status);
    let conditions = conditions::conditions(facts, situation);
    let observed_generation = conditions::generation(facts, situation);
    let last_handled_reconcile_at =
        handled_request(facts, situation).or(shown.last_handled_reconcile_at.clone());
    if has_no_record_to_show(facts) {
        return Status { observed_generation, conditions, last_handled_reconcile_at, ..shown.clone() };
    }
    let spell = |path| facts.kind.spell(path, &facts.object.0);
    Status {
        observed_generation,
        conditions,
        at_provider: at_provider(facts),
        last_operation: match (&record.intent, &record.last) {
            (Some(intent), _) => Some(last_operation(&intent.operation, OperationState::Running, None)),
            (None, Some(last)) => {
                Some(last_operation(&last.operation, last.ending.into(), Some(last.finished_at)))
            }
            (None, None) => None,
        },
        last_handled_reconcile_at,
        applied_secrets: record.applied.iter().flat_map(|applied| applied.secrets.clone()).collect(),
        plan: pending_plan(facts, situation),
        inherited: match &record.inheritance {
            Inheritance::Chosen(paths) => paths.iter().map(spell).collect(),
            Inheritance::Open { .. } => Vec::new(),
        },
        resolved_references: (record.references.iter())
            .map(|(field, resolution)| ResolvedReference {
                field: field.clone(),
                targets: resolution.targets.iter().map(ToString::to_string).collect(),
                values: resolution.values.clone(),
            })
            .collect(),
    }
}

/// It cannot be read, or it has gone just ahead of the finalizer. What the status says of the past then stands.
fn has_no_record_to_show(facts: &Facts) -> bool {
    facts.unreadable.is_some()
        || (facts.object.is_deleting() && !facts.record.established && facts.record.plan.is_none())
}

fn at_provider(facts: &Facts) -> Option<serde_json::Value> {
    let record = &facts.record;
    // Without a record, what upjet or a backup left there is all that is known.
    if !record.established {
        return facts.status.at_provider.clone();
    }
    let resource = record.existing()?;
    let show = |state| Some(facts.kind.at_provider(state, &facts.object.0));
    match facts.observed(Belief::Recorded).filter(|read| read.resource.state == resource.state) {
        Some(read) => show(&read.state.value),
        None => facts.recorded_state().as_ref().map_or_else(|| facts.status.at_provider.clone(), show),
    }
}

fn last_operation(
    operation: &Operation,
    state: OperationState,
    finished: Option<Timestamp>,
) -> LastOperation {
    let microseconds = |time: Timestamp| format!("{time:.6}");
    LastOperation {
        id: operation.id.clone(),
        sequence: operation.sequence,
        kind: operation.kind,
        trigger: operation.trigger,
        state,
        started_at: microseconds(operation.started_at),
        finished_at: finished.map(microseconds),
        changed: operation.changed.clone(),
        pod: operation.pod.clone(),
        journal: operation.journal.clone(),
    }
}

/// A request is echoed once inputs read after it have been applied, or have failed.
fn handled_request(facts: &Facts, situation: &Situation) -> Option<String> {
    match situation {
        Situation::Failed => facts.record.last.as_ref()?.operation.request.clone(),
        Situation::Available
        | Situation::Differs
        | Situation::Stalled(..)
        | Situation::Missing(_)
        | Situation::Erring(_) => facts.open_request().map(str::to_owned),
        Situation::Running(_) | Situation::Unconfirmed(_) | Situation::Waiting(..) | Situation::Paused => {
            None
        }
    }
}

/// The recorded plan shows only where this pass has confirmed it, or is carrying it out.
fn pending_plan(facts: &Facts, situation: &Situation) -> Option<PlanView> {
    use super::facts::Wait;
    use super::verdict::Stall;
    let holds = match situation {
        Situation::Stalled(stall, _) => {
            !matches!(stall, Stall::InvalidSpec | Stall::RecordLost | Stall::CreateOutcomeUnknown)
        }
        Situation::Waiting(wait, _) => matches!(wait, Wait::Approval | Wait::Slot),
        Situation::Running(_) | Situation::Failed | Situation::Unconfirmed(_) | Situation::Differs => true,
        Situation::Paused | Situation::Missing(_) | Situation::Erring(_) | Situation::Available => false,
    };
    facts.record.plan.as_ref().filter(|_| holds).map(|plan| plan.view.clone())
}

impl From<Ending> for OperationState {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Succeeded => Self::Succeeded,
            Ending::Failed => Self::Failed,
            Ending::Lost => Self::Lost,
        }
    }
}
