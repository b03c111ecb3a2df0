//! The start of an operation: when one may begin, and the intent that records it.

use std::collections::BTreeMap;

use trestle_proto::plan::changes;
use trestle_proto::{Block, Path, Value};

use super::audit::audit;
use super::{Action, Final, Step, blocked, pending, report};
use crate::digest::Digest;
use crate::reconcile::facts::{Facts, Goal, Obstacle, Plan, Wait};
use crate::reconcile::prepare::write_only::is_version;
use crate::reconcile::situation::{Requeue, Situation, Stall, backoff};
use crate::record::{
    Audit, Completed, Ending, InputVersions, Intent, Operation, OperationId, OperationKind, Record, Streak,
    Trigger, union,
};
use crate::status::OperationState;

/// Applies in a row that may leave a difference before a person is asked.
pub const MAX_APPLIES: u32 = 3;
const MAX_CHANGED_PATHS: usize = 50;
/// A larger planned state is not kept to check the result against, since it shares a Secret with the state.
const MAX_PLANNED_BYTES: usize = 128 << 10;

/// A failure is tried again later and later, until the inputs, the object or the credentials change. One that was
/// cancelled is not, until the inputs change or the annotation goes.
pub fn back_off(facts: &Facts, inputs: &InputVersions) -> Step {
    let failure = facts.record.failure().filter(|failure| failure.operation.inputs.inputs == inputs.inputs);
    let Some(Completed { operation, finished_at, .. }) = failure else { return Ok(()) };
    if facts.is_to_be_cancelled(operation) {
        return report(Situation::Failed, Requeue::Poll);
    }
    match facts.remaining(*finished_at, backoff(operation.retries)) {
        Some(wait) if operation.fingerprint == fingerprint(facts) => {
            report(Situation::Failed, Requeue::After(wait))
        }
        _ => Ok(()),
    }
}

fn fingerprint(facts: &Facts) -> Digest {
    Digest::of((facts.object.fingerprint(), facts.known_configuration().map(|known| &known.revision)))
}

/// Delays an apply that would only repeat the last one. Returns the count of applies in a row, with this one.
pub fn delay_repeat(
    facts: &Facts,
    inputs: &InputVersions,
    paths: Vec<Path>,
    complaint: &str,
) -> Step<Streak> {
    let streak = facts.record.history().streak.as_ref().filter(|streak| streak.inputs == inputs.inputs);
    let (applies, earlier) = streak.map_or((0, &[][..]), |streak| (streak.applies, &streak.paths));
    if applies >= MAX_APPLIES && earlier.iter().any(|old| paths.iter().any(|new| old.overlaps(new))) {
        let poll = facts.poll_interval().unwrap_or(facts.options.poll);
        if let Some(wait) = facts.remaining_after(Ending::Succeeded, poll) {
            let message = format!(
                "After {MAX_APPLIES} applies, {complaint}. Something changes it back, or the cloud stores it in \
                 another form: make the spec say what status.atProvider shows. It is tried again at each poll."
            );
            return report(Situation::Stalled(Stall::PerpetualDiff, message), Requeue::After(wait));
        }
    } else if let Some(wait) = streak.and_then(|_| facts.remaining_after(Ending::Succeeded, backoff(applies)))
    {
        return pending(format!("It was applied, but {complaint}."), Requeue::After(wait));
    }
    // Two fields may undo each other in turn, so all that updates have touched is kept. A create's path is the root.
    let mut paths = union(earlier, &paths);
    if paths.len() > 1 {
        paths.retain(|path| !path.0.is_empty());
    }
    Ok(Streak { inputs: inputs.inputs.clone(), applies: applies + 1, paths })
}

/// What every intent has. The caller adds what is particular to its operation.
pub fn intent(facts: &Facts, goal: &Goal, inputs: &InputVersions) -> Step<Intent> {
    let (plan, record) = (facts.plan(goal)?, &facts.record);
    let (kind, changed, attempted) = match goal {
        Goal::Create => {
            // The result may have them empty.
            let secrets = facts.kind.schema.block.secrets(&plan.planned.value);
            let mut given = differences(facts, &plan.prior, &plan.planned.value);
            given.retain(|name, _| secrets.iter().any(|(path, _)| path.starts_with(&Path::attr(name))));
            (OperationKind::Create, Vec::new(), given)
        }
        Goal::Delete(_) => (OperationKind::Delete, Vec::new(), BTreeMap::new()),
        Goal::Update { .. } | Goal::Edit(_) => (
            OperationKind::Update,
            changed_paths(&facts.kind.schema.block, plan),
            differences(facts, &plan.prior, &plan.planned.value),
        ),
    };
    let retried = record.failure().map(|failure| &failure.operation);
    let retried = retried.filter(|before| before.inputs.inputs == inputs.inputs && before.kind == kind);
    // The status may be ahead of a record that was lost or restored, and its sequence must not go back.
    let shown = facts.status.last_operation.as_ref().filter(|shown| shown.state != OperationState::Running);
    let sequence = record.last().map(|last| last.operation.sequence).max(shown.map(|shown| shown.sequence));
    let operation = Operation {
        id: OperationId(uuid::Builder::from_random_bytes(facts.nonce.to_be_bytes()).into_uuid().to_string()),
        sequence: sequence.unwrap_or(0).saturating_add(1),
        kind,
        trigger: if retried.is_some() { Trigger::Retry } else { trigger(facts, inputs) },
        started_at: facts.now,
        // The executor fills it in: it must be read as late as can be.
        journal: String::new(),
        pod: facts.options.pod.clone(),
        inputs: inputs.clone(),
        fingerprint: fingerprint(facts),
        request: facts.open_request().map(str::to_owned),
        annotation: facts.object.external_name().map(str::to_owned),
        changed: manifest_paths(facts, &changed[..changed.len().min(MAX_CHANGED_PATHS)]),
        retries: retried.map_or(0, |before| before.retries + 1),
        audit: Audit::default(),
    };
    // Terraform does not hold the older SDK's results to its plans.
    let checked = Some(&plan.planned.value).filter(|value| !plan.planned.legacy && !value.is_null());
    let planned = checked.and_then(|value| value.to_msgpack(facts.kind.schema.ty()).ok());
    Ok(Intent {
        operation,
        attempted,
        planned: planned.filter(|bytes| bytes.len() <= MAX_PLANNED_BYTES).unwrap_or_default(),
        external_name: None,
        lookup: None,
        search: None,
        streak: None,
        provider_version: Some(facts.kind.provider_version.clone()),
        inheritance: None,
        before_delete: false,
        out_of_reach_since: None,
    })
}

pub fn start(facts: &Facts, draft: &Record, goal: Goal, mut intent: Intent) -> Final {
    if facts.learned.saturated {
        let message =
            format!("{} operations are running, which is --max-operations.", facts.options.max_operations);
        return blocked(&Obstacle::Waiting(Wait::Slot, message));
    }
    intent.operation.audit = audit(facts, draft, &intent);
    let (mut record, write_only) = (draft.clone(), facts.plan(&goal)?.write_only.clone());
    record.start(intent, facts.place()?.clone(), write_only);
    Err(Action::Start(Box::new(record), goal))
}

fn trigger(facts: &Facts, inputs: &InputVersions) -> Trigger {
    let record = &facts.record;
    let replacing =
        record.resource().is_none() && record.history().replaced_for.as_ref() == Some(&inputs.inputs);
    let applied = record.resource().and_then(|resource| resource.applied.as_ref());
    match (record.last(), record.failure().map(|failure| &failure.operation.inputs).or(applied)) {
        _ if facts.object.is_deleting() => Trigger::Deletion,
        (Some(first_half), _) if replacing => first_half.operation.trigger,
        (_, Some(before)) if before.inputs == inputs.inputs => Trigger::Drift,
        (_, Some(before)) if before.generation != inputs.generation => Trigger::Spec,
        (_, Some(before)) if before.references != inputs.references => Trigger::Reference,
        (_, Some(before)) if before.secrets != inputs.secrets => Trigger::Secret,
        _ => Trigger::Spec,
    }
}

/// Where a plan changes a value, leaving out those that merely become unknown, if there are others.
/// A write-only value stands in for the version that was raised for it.
pub fn changed_paths(block: &Block, plan: &Plan) -> Vec<Path> {
    let (unknown, mut known): (Vec<_>, Vec<_>) =
        changes(&plan.prior, &plan.planned.value).into_iter().partition(|change| change.to == Value::Unknown);
    known.retain(|change| !is_version(block, &plan.rewritten, &change.path));
    let shown = if known.is_empty() && plan.rewritten.is_empty() { unknown } else { known };
    shown.into_iter().map(|change| change.path).chain(plan.rewritten.clone()).collect()
}

/// Paths as the manifest has them. One that leads into a secret ends at its field, for keys can be secret too.
pub fn manifest_paths(facts: &Facts, paths: &[Path]) -> Vec<String> {
    let mut spelled: Vec<_> = paths.iter().map(|path| facts.kind.spell(path, &facts.object.0)).collect();
    spelled.dedup();
    spelled
}

/// The input attributes in which `other` differs from `base`, with its values as JSON.
pub fn differences(facts: &Facts, base: &Value, other: &Value) -> BTreeMap<String, String> {
    let inputs = facts.kind.schema.block.fields.iter().filter(|(_, field)| field.is_input());
    inputs
        .filter(|(name, _)| base.attr(name) != other.attr(name) && *other.attr(name) != Value::Unknown)
        .filter_map(|(name, field)| {
            Some((name.clone(), other.attr(name).clone().unknowns_to_null().to_json(&field.ty()).ok()?))
        })
        .collect()
}
