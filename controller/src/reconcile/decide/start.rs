//! The start of an operation: when one may begin, and the intent that records it.

use std::collections::BTreeMap;
use std::time::Duration;

use trestle_proto::plan::changes;
use trestle_proto::{Block, Path, Value};

use super::{Action, End, Step, blocked, rest};
use crate::digest::Digest;
use crate::reconcile::facts::{Facts, Goal, Obstacle, Plan, Wait};
use crate::reconcile::prepare::write_only::is_version;
use crate::reconcile::verdict::{Again, Situation, Stall, backoff};
use crate::record::{
    Basis, Ending, Intent, Operation, OperationId, OperationKind, Record, Streak, TerraformId, Trigger,
};
use crate::status::OperationState;

/// How long a cloud may take to show that a resource has come or gone.
pub const PROPAGATION: Duration = Duration::from_secs(30);
/// Applies in a row that may leave a difference before a person is asked.
pub const MAX_APPLIES: u32 = 3;
const MAX_CHANGED_PATHS: usize = 50;

/// A failure is tried again later and later, until something about it changes.
pub fn back_off(facts: &Facts, basis: &Basis) -> Step {
    let Some(failure) = facts.record.failure() else { return Ok(()) };
    let operation = &failure.operation;
    if operation.basis.inputs != basis.inputs || operation.circumstances != circumstances(facts) {
        return Ok(());
    }
    match facts.remaining(failure.finished_at, backoff(operation.retries)) {
        Some(wait) => rest(Situation::Failed, Again::After(wait)),
        None => Ok(()),
    }
}

fn circumstances(facts: &Facts) -> Digest {
    Digest::of((facts.object.wishes(), facts.known_configuration().map(|known| &known.revision)))
}

/// Holds back an apply that would only repeat the last one. Returns the streak that its success would make.
pub fn pace(facts: &Facts, basis: &Basis, paths: Vec<Path>, complaint: &str) -> Step<Streak> {
    let streak = facts.record.streak.as_ref().filter(|streak| streak.inputs == basis.inputs);
    let (applies, earlier) = streak.map_or((0, &[][..]), |streak| (streak.applies, &streak.paths));
    if applies >= MAX_APPLIES && earlier.iter().any(|old| paths.iter().any(|new| old.overlaps(new))) {
        let poll = facts.poll_interval().unwrap_or(facts.options.poll);
        if let Some(wait) = facts.remaining_after(Ending::Succeeded, poll) {
            let message = format!(
                "After {MAX_APPLIES} applies, {complaint}. Something changes it back, or the cloud stores it in \
                 another form: make the spec say what status.atProvider shows. It is tried again at each poll."
            );
            return rest(Situation::Stalled(Stall::PerpetualDiff, message), Again::After(wait));
        }
    } else if applies > 0
        && let Some(wait) = facts.remaining_after(Ending::Succeeded, backoff(applies))
    {
        return rest(Situation::Unconfirmed(format!("It was applied, but {complaint}.")), Again::After(wait));
    }
    // Two fields may undo each other in turn, so all that updates have touched is kept. A create's path is the root.
    let mut paths = [earlier, &paths].concat();
    paths.sort();
    paths.dedup();
    if paths.len() > 1 {
        paths.retain(|path| !path.0.is_empty());
    }
    Ok(Streak { inputs: basis.inputs.clone(), applies: applies + 1, paths })
}

/// The parts of an intent that depend on the kind of operation.
#[derive(Default)]
pub struct Particulars {
    pub streak: Option<Streak>,
    pub external_name: Option<String>,
    pub lookup: Option<TerraformId>,
}

pub fn start(facts: &Facts, draft: &Record, goal: Goal, basis: Basis, particulars: Particulars) -> End {
    let plan = facts.plan(goal)?;
    if facts.saturated {
        let message =
            format!("{} operations are running, which is --max-operations.", facts.options.max_operations);
        return blocked(Obstacle::Waiting(Wait::Slot, message));
    }
    let kind = match goal {
        Goal::Create => OperationKind::Create,
        Goal::Converge(_) => OperationKind::Update,
        Goal::Delete => OperationKind::Delete,
    };
    let same_failure = draft
        .failure()
        .filter(|last| last.operation.basis.inputs == basis.inputs && last.operation.kind == kind);
    let shown = facts.status.last_operation.as_ref().filter(|shown| shown.state != OperationState::Running);
    let sequence =
        draft.last.as_ref().map(|last| last.operation.sequence).max(shown.map(|shown| shown.sequence));
    let updated = if kind == OperationKind::Update {
        changed_paths(&facts.kind.schema.block, plan)
    } else {
        Vec::new()
    };
    let operation = Operation {
        id: OperationId(uuid::Builder::from_random_bytes(facts.nonce.to_be_bytes()).into_uuid().to_string()),
        sequence: sequence.unwrap_or(0).saturating_add(1),
        kind,
        trigger: if same_failure.is_some() { Trigger::Retry } else { trigger(facts, &basis) },
        started_at: facts.now,
        // The executor fills it in: it must be read as late as can be.
        journal: String::new(),
        pod: facts.options.pod.clone(),
        basis,
        circumstances: circumstances(facts),
        request: facts.open_request().map(str::to_owned),
        annotation: facts.object.external_name().map(str::to_owned),
        changed: spell(facts, &updated[..updated.len().min(MAX_CHANGED_PATHS)]),
        retries: same_failure.map_or(0, |last| last.operation.retries + 1),
    };
    let attempted = match kind {
        OperationKind::Update => differences(facts, &plan.prior, &plan.planned.value),
        _ => BTreeMap::new(),
    };
    let Particulars { streak, external_name, lookup } = particulars;
    let mut record = draft.clone();
    record.intent =
        Some(Intent { operation, external_name, lookup, attempted, streak, out_of_reach_since: None });
    record.move_on();
    record.established = true;
    (record.former, record.vouched_by) = (None, Some(facts.kind.provider_version.clone()));
    record.place = Some(facts.configuration()?.place.clone());
    if kind != OperationKind::Delete {
        record.write_only = plan.write_only.clone();
    }
    Err(Action::Start(Box::new(record), goal))
}

fn trigger(facts: &Facts, basis: &Basis) -> Trigger {
    let record = &facts.record;
    if facts.object.is_deleting() {
        return Trigger::Deletion;
    }
    let replacement = record.last.as_ref().filter(|_| is_replacing(record, basis));
    if let Some(first_half) = replacement {
        return first_half.operation.trigger;
    }
    match record.failure().map(|failure| &failure.operation.basis).or(record.applied.as_ref()) {
        Some(before) if before.inputs == basis.inputs => Trigger::Drift,
        Some(before) if before.generation != basis.generation => Trigger::Spec,
        Some(before) if before.references != basis.references => Trigger::Reference,
        Some(before) if before.secrets != basis.secrets => Trigger::Secret,
        _ => Trigger::Spec,
    }
}

/// Whether the resource has been destroyed in order to be made anew from these inputs.
pub fn is_replacing(record: &Record, basis: &Basis) -> bool {
    record.resource.is_none() && record.replaced_for.as_ref() == Some(&basis.inputs)
}

/// Where a plan changes a value, leaving out those that merely become unknown, if there are others.
/// A write-only value stands in for the version that we moved on its behalf.
pub fn changed_paths(block: &Block, plan: &Plan) -> Vec<Path> {
    let (unknown, mut known): (Vec<_>, Vec<_>) =
        changes(&plan.prior, &plan.planned.value).into_iter().partition(|change| change.to == Value::Unknown);
    known.retain(|change| !is_version(block, &plan.rewritten, &change.path));
    let shown = if known.is_empty() && plan.rewritten.is_empty() { unknown } else { known };
    shown.into_iter().map(|change| change.path).chain(plan.rewritten.clone()).collect()
}

/// Paths as the manifest has them. One that leads into a secret ends at its field, for keys can be secret too.
pub fn spell(facts: &Facts, paths: &[Path]) -> Vec<String> {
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

#[cfg(test)]
mod tests {
    use serde_json::json;
    use trestle_proto::plan::Action as Effect;

    use super::*;
    use crate::bridge::Planned;
    use crate::reconcile::scene::{desired, login};

    #[test]
    fn a_write_only_value_stands_in_for_its_version_and_for_nothing_else() {
        let state = |n| desired(&login(), json!({"password_version": n, "password_length": n})).config;
        let plan = Plan {
            effect: Effect::Update,
            prior: state(1),
            planned: Planned { value: state(2), requires_replace: Vec::new(), request: Default::default() },
            inherited: Vec::new(),
            write_only: BTreeMap::new(),
            rewritten: vec![Path::attr("password")],
        };
        assert_eq!(changed_paths(&login(), &plan), ["password_length", "password"].map(Path::attr));
    }
}
