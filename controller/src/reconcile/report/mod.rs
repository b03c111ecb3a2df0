//! From the facts of a pass to the whole status, its events and the connection Secret. It does no I/O.
//!
//! The status that the object shows is read too: for the times of its conditions, for a Ready that stays as it was,
//! and for what no record says.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod conditions;
mod connection;
mod events;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use self::connection::connection_secret;
pub use self::events::{Event, events, last_events};
use super::facts::{Facts, Wait};
use super::situation::{Situation, Stall};
use crate::record::Origin;
use crate::status::{PendingPlan, ResolvedReference, Status};

pub fn status(facts: &Facts, situation: &Situation) -> Status {
    let (record, shown) = (&facts.record, &facts.status);
    let conditions = conditions::conditions(facts, situation, !has_no_record_to_show(facts));
    let observed_generation = conditions::generation(facts, situation);
    let last_handled_reconcile_at =
        handled_request(facts, situation).or(shown.last_handled_reconcile_at.clone());
    if has_no_record_to_show(facts) {
        return Status { observed_generation, conditions, last_handled_reconcile_at, ..shown.clone() };
    }
    let history = record.operations();
    let spell = |path| facts.kind.spell(path, &facts.object.0);
    let (target, applied) =
        (record.target(), record.resource().and_then(|resource| resource.applied.as_ref()));
    Status {
        observed_generation,
        conditions,
        at_provider: at_provider(facts),
        external_name: match record.is_unknown() {
            true => shown.external_name.clone(),
            false => record.existing().filter(|_| !record.is_mismatch()).and(target.external_name.clone()),
        },
        last_operation: history.first().map(|newest| newest.operation.clone()),
        last_handled_reconcile_at,
        applied_secrets: applied.map(|applied| applied.secrets.clone()).unwrap_or_default(),
        plan: pending_plan(facts, situation),
        inherited: record.inheritance().inherited.iter().map(spell).collect(),
        resolved_references: (record.exchanged().references.iter())
            .map(|(field, resolution)| ResolvedReference {
                field: field.clone(),
                targets: resolution.targets.iter().map(ToString::to_string).collect(),
                values: resolution.values.clone(),
            })
            .collect(),
        depends_on: depends_on(facts),
        history,
    }
}

/// An object that waits for a reference may have no record yet to say so.
fn depends_on(facts: &Facts) -> Vec<String> {
    let awaited = facts.learned.sources_of_spec.iter().flat_map(|followed| &followed.awaited);
    let keys = BTreeSet::from_iter(facts.record.exchanged().needs.all().chain(awaited));
    keys.into_iter().map(ToString::to_string).collect()
}

/// The status for a situation that no pass has come to. All but the conditions stays as the last pass left it.
pub fn status_without_a_pass(facts: &Facts, situation: &Situation) -> Status {
    let conditions = conditions::conditions(facts, situation, false);
    Status { observed_generation: facts.object.generation(), conditions, ..facts.status.clone() }
}

/// It cannot be read, or the object is being deleted and has none. Then the status keeps all but its conditions.
fn has_no_record_to_show(facts: &Facts) -> bool {
    facts.unreadable.is_some()
        || (facts.object.is_deleting() && facts.record.is_unknown() && facts.record.proposal().is_none())
}

fn at_provider(facts: &Facts) -> Option<serde_json::Value> {
    let record = &facts.record;
    // Without a record, what upjet or a backup left there is all that is known. That stays until what was
    // imported in its place fits. A resource that does not fit is not shown, so that no reference resolves to it.
    if record.is_unknown() || (record.is_mismatch() && record.origin() == Some(Origin::Rebuilt)) {
        return facts.status.at_provider.clone();
    }
    let resource = record.existing().filter(|_| !record.is_mismatch())?;
    let show = |state| Some(facts.kind.at_provider(state, &facts.object.0, &facts.secret_texts()));
    match facts.observed(&[]).filter(|read| read.stored.json == resource.state.json) {
        Some(read) => show(&read.state.value),
        None => facts.recorded_state().as_ref().map_or_else(|| facts.status.at_provider.clone(), show),
    }
}

/// A request is echoed once inputs read after it have been applied, or have failed.
fn handled_request(facts: &Facts, situation: &Situation) -> Option<String> {
    match situation {
        Situation::Failed => facts.record.last()?.operation.request.clone(),
        Situation::Available
        | Situation::Differs
        | Situation::Stalled(..)
        | Situation::Missing(_)
        | Situation::Error(_)
        | Situation::Crashed(_) => facts.open_request().map(str::to_owned),
        Situation::Running(_)
        | Situation::Pending(_)
        | Situation::Waiting(..)
        | Situation::Paused
        | Situation::Overdue => None,
    }
}

/// The recorded plan shows only where this pass has confirmed it, or is carrying it out.
fn pending_plan(facts: &Facts, situation: &Situation) -> Option<PendingPlan> {
    let holds = match situation {
        // With no resource in the record, the only plan is to adopt one that cannot be confirmed.
        Situation::Stalled(Stall::RecordLost, _) => facts.record.is_unknown(),
        Situation::Stalled(stall, _) => !matches!(stall, Stall::InvalidSpec | Stall::CreateOutcomeUnknown),
        Situation::Waiting(wait, _) => matches!(wait, Wait::Approval | Wait::Slot),
        Situation::Running(_)
        | Situation::Failed
        | Situation::Pending(_)
        | Situation::Differs
        | Situation::Overdue => true,
        Situation::Paused
        | Situation::Missing(_)
        | Situation::Error(_)
        | Situation::Crashed(_)
        | Situation::Available => false,
    };
    facts.record.proposal().as_ref().filter(|_| holds).map(|proposal| proposal.plan.clone())
}
