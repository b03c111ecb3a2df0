//! Deleting a resource with the spec's latest word on how.
//!
//! A provider deletes by the state alone, so an edit of `force_destroy` or `deletion_protection` that was not applied
//! yet would not count. An argument that only the state holds is changed in the state that the delete is given. One
//! that the cloud holds needs an update first.

use trestle_proto::plan::Action as Effect;
use trestle_proto::{Path, Step as PathStep, Type, Value};

use super::ask::optional;
use super::start::{intent, start};
use super::{Final, Step};
use crate::api::Rights;
use crate::reconcile::facts::{Edits, Facts, Goal};
use crate::reconcile::prepare::edits;
use crate::record::{Ending, InputVersions, Intent, OperationKind, Record};

/// No schema says which arguments govern deletion, but providers name them alike.
const DELETION_WORDS: [&str; 9] = [
    "delet",
    "destroy",
    "terminat",
    "purge",
    "retain",
    "protected",
    "final_snapshot",
    "final_backup",
    "recovery_window",
];

pub fn destroy(
    facts: &Facts,
    draft: &Record,
    state: &Value,
    inputs: &InputVersions,
    rights: Rights,
) -> Final {
    let mut edits = deletion_edits(facts, draft, state)?;
    // An edit that hides the resource from a read would send the delete elsewhere.
    if facts.read(&edits)?.is_none() {
        edits.retain(|(path, _)| is_about_deletion(path));
    }
    // What a read changes back is held by the cloud.
    let read = facts.read(&edits)?.map_or(state, |read| &read.state.value);
    let (in_state, mut in_cloud): (Edits, Edits) =
        edits.into_iter().partition(|(path, value)| read.at(path) == Some(value));
    in_cloud.retain(|(path, _)| is_about_deletion(path));

    let may_update = rights.update && is_edited(facts, draft) && !has_tried_since_the_edit(facts, inputs);
    let update_first = may_update
        && !in_cloud.is_empty()
        && facts.plan(&Goal::Edit(in_cloud.clone()))?.effect == Effect::Update;
    let goal = if update_first { Goal::Edit(in_cloud) } else { Goal::Delete(in_state) };
    let intent = Intent { before_delete: update_first, ..intent(facts, &goal, inputs)? };
    start(facts, draft, goal, intent)
}

/// The arguments that may govern deletion, where the spec has a valid value other than the state's. Every boolean
/// may. Other arguments count only by their name, since they may say which resource is meant.
fn deletion_edits(facts: &Facts, record: &Record, state: &Value) -> Step<Edits> {
    let (known, was_applied) =
        (record.inheritance(), record.resource().is_some_and(|it| it.applied.is_some()));
    let was_specified = |path: &Path| {
        !known.inherited.contains(path)
            && known.specified.as_ref().map_or(was_applied, |paths| paths.contains(path))
    };
    let is_boolean =
        |path: &Path| facts.kind.schema.block.field_at(path).is_some_and(|field| field.ty() == Type::Bool);
    let mut edits = edits::of_spec(facts, state, was_specified);
    edits.retain(|(path, _)| is_boolean(path) || is_about_deletion(path));
    if edits.is_empty() {
        return Ok(edits);
    }
    let invalid =
        facts.problems(&Goal::Edit(edits.clone()))?.iter().filter_map(|problem| problem.path.as_ref());
    edits.retain(|(path, _)| !invalid.clone().any(|at| at.starts_with(path)));

    // Only a plan tells the default of an argument that was removed, and which arguments identify the resource.
    let plan = optional(facts.plan(&Goal::Edit(edits.clone())))?;
    let identifies =
        |path: &Path| plan.is_some_and(|plan| plan.forcing().contains(path)) && !is_about_deletion(path);
    let each = edits.into_iter().filter(|(path, _)| !identifies(path)).filter_map(|(path, value)| {
        let value =
            if value.is_null() { plan?.planned.value.at(&path)?.clone().unknowns_to_null() } else { value };
        Some((path, value))
    });
    Ok(each.collect())
}

pub fn is_about_deletion(path: &Path) -> bool {
    matches!(path.0.last(), Some(PathStep::Key(name)) if DELETION_WORDS.iter().any(|word| name.contains(word)))
}

/// Whether the spec has changed since it was applied. If not, somebody has protected the resource in the cloud, and
/// a delete must not undo that. Deleting an object moves its generation too.
fn is_edited(facts: &Facts, record: &Record) -> bool {
    let generation = facts.object.generation() - i64::from(facts.object.is_deleting());
    record
        .resource()
        .and_then(|it| it.applied.as_ref())
        .is_none_or(|applied| applied.generation != generation)
}

/// Whether the update has succeeded, or the delete has been tried. A read may not show the update, so none is asked.
fn has_tried_since_the_edit(facts: &Facts, inputs: &InputVersions) -> bool {
    facts.record.last().is_some_and(|last| {
        last.operation.inputs == *inputs
            && (last.operation.kind == OperationKind::Delete || last.ending == Ending::Succeeded)
    })
}
