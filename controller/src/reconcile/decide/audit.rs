//! What `status.history` says of an operation: its changes, who has caused it, and whether it was approved.

use crate::api::path_steps;
use crate::reconcile::facts::Facts;
use crate::record::{Audit, Intent, Operation, OperationKind, Record, Trigger};
use crate::status::{PendingChange, PlanAction};

/// Ten operations share one status.
const MAX_CHANGES: usize = 10;

pub fn audit(facts: &Facts, draft: &Record, intent: &Intent) -> Audit {
    let plan = draft.proposal().as_ref().map(|proposal| &proposal.plan);
    // A delete has nothing to show, and an update before a delete is not what was proposed.
    let shown = plan.filter(|plan| plan.action != PlanAction::Delete && !intent.before_delete);
    let mut changes: Vec<PendingChange> = shown.map(|plan| plan.changes.clone()).unwrap_or_default();
    let omitted = changes.len().saturating_sub(MAX_CHANGES) + shown.and_then(|it| it.omitted).unwrap_or(0);
    changes.truncate(MAX_CHANGES);
    let approved = plan.is_some_and(|plan| facts.object.approves(plan));
    let operation = &intent.operation;
    let (manager, approved) = match continued(facts, operation) {
        Some(first) => (first.audit.manager.clone(), approved || first.audit.approved),
        None => (manager(facts, operation, &changes), approved),
    };
    Audit {
        changes,
        omitted: Some(omitted).filter(|more| *more > 0),
        manager,
        approved,
        drift: plan.is_some_and(|plan| plan.drift),
    }
}

/// The operation that this one retries, or the first half of its replacement.
fn continued<'a>(facts: &'a Facts, operation: &Operation) -> Option<&'a Operation> {
    let last = &facts.record.last()?.operation;
    let is_second_half = (last.kind, operation.kind) == (OperationKind::Delete, OperationKind::Create)
        && last.inputs.inputs == operation.inputs.inputs;
    (operation.trigger == Trigger::Retry || is_second_half).then_some(last)
}

fn manager(facts: &Facts, operation: &Operation, changes: &[PendingChange]) -> Option<String> {
    match operation.trigger {
        Trigger::Spec => {
            let paths = changes.iter().map(|change| &change.path).chain(&operation.changed);
            let path = paths.map(String::as_str).find(|path| path.starts_with("spec.")).unwrap_or("spec");
            facts.object.writer_of(&path_steps(path).unwrap_or_else(|_| vec!["spec".to_owned()]))
        }
        Trigger::Secret => {
            let applied = facts.record.resource().and_then(|resource| resource.applied.as_ref());
            let before = facts.record.failure().map(|failure| &failure.operation.inputs).or(applied)?;
            let mut writers = facts.known_inputs()?.writers.iter();
            writers.find(|(version, _)| !before.secrets.contains(version)).map(|(_, writer)| writer.clone())
        }
        Trigger::Reference | Trigger::Drift | Trigger::Retry | Trigger::Deletion => None,
    }
}
