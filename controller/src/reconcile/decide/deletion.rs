//! An object that is being deleted. This needs the record and the credentials, and nothing of `forProvider`.

use super::approval::{gate, propose};
use super::converge::find;
use super::locate::{adopt, check_name, claim_on, is_contested, terraform_id, trace_attempt};
use super::start::{PROPAGATION, Particulars, back_off, start};
use super::{Action, End, Question, Step, blocked, need, rest, stall};
use crate::api::Rights;
use crate::digest::Digest;
use crate::object::{CREATE_PENDING, CREATE_SUCCEEDED, EXTERNAL_NAME};
use crate::reconcile::facts::{Facts, Goal, Obstacle, Wait};
use crate::reconcile::verdict::{Again, Situation, Stall};
use crate::record::{Basis, Ending, OperationKind, PlanAction, Record, TerraformId};
use crate::status::SYNCED;

const LEFT_BEHIND: &str = "The resource is left behind.";
const RELEASE: End = Err(Action::Release { keep_record: false });

pub fn delete(facts: &Facts, draft: &mut Record, rights: Rights) -> End {
    if !facts.object.has_finalizer() {
        return Err(Action::Leave(Again::Never));
    }
    // Removing a package must not destroy an estate.
    if *need(facts.crd_deleting.as_ref(), Question::CrdDeleting)? {
        return Err(Action::Release { keep_record: draft.established });
    }
    if !rights.delete {
        return RELEASE;
    }
    check_name(facts, draft)?;
    let holders = facts.object.other_finalizers();
    if !holders.is_empty() {
        let message =
            format!("The resource is deleted once these finalizers are gone: {}.", holders.join(", "));
        return blocked(Obstacle::Waiting(Wait::Finalizers, message));
    }
    if draft.resource.is_none() {
        trace_leftovers(facts, draft)?;
        // The record goes before the finalizer. After a crash between them, a status that still showed an
        // abandoned resource would have it traced, and deleted.
        let deleted = draft.last.as_ref().is_some_and(|last| last.operation.kind == OperationKind::Delete);
        if draft.established && !deleted && facts.status.at_provider.is_some() {
            return rest(Situation::Unconfirmed(LEFT_BEHIND.to_owned()), Again::Now);
        }
        return RELEASE;
    }

    let basis = Basis { generation: facts.object.generation(), ..Basis::default() };
    let place = &facts.configuration()?.place;
    back_off(facts, &basis)?;
    let Some(observed) = find(facts, draft)? else { return RELEASE };
    let id = observed.resource.import_id();
    if let Some(claim) = id.and_then(|id| claim_on(facts, place, id))
        && is_contested(facts, draft, &claim)?
    {
        return RELEASE;
    }
    // Deleting the object is a person's own word, however the state came about.
    draft.rebuilt = false;
    draft.refresh(observed.resource.clone());
    let proposal = propose(facts, draft, PlanAction::Delete, Digest::of(id), Vec::new);
    gate(facts, draft, &proposal)?;
    start(facts, draft, Goal::Delete, basis, Particulars::default())
}

/// The record holds no resource, yet there may be one. Goes on only if there is none.
fn trace_leftovers(facts: &Facts, draft: &mut Record) -> Step {
    trace_attempt(facts, draft)?;
    let lost_create = draft.attempt.is_some()
        && draft.last.as_ref().is_some_and(|last| last.operation.kind == OperationKind::Create);
    if let Some(wait) = facts.remaining_after(Ending::Lost, PROPAGATION).filter(|_| lost_create) {
        let message = "A lost create may still leave a resource.".to_owned();
        return rest(Situation::Unconfirmed(message), Again::After(wait));
    }
    if facts.kind.local_only || !facts.has_unrecorded_past() {
        return Ok(());
    }
    // There is no record at all. The status may still know the ID, which spares asking for a valid spec.
    let id = match facts.status.at_provider.as_ref().and_then(|state| state["id"].as_str()) {
        Some(id) => Some(TerraformId(id.to_owned())),
        None if was_left_behind(facts) => return Ok(()),
        None => terraform_id(facts, facts.external_name().as_deref())?,
    };
    let object = &facts.object;
    if id.is_none()
        && object.annotation(CREATE_PENDING).is_some()
        && object.annotation(CREATE_SUCCEEDED).is_none()
    {
        let message = format!(
            "A create was pending, and there is no record of how it ended. If the resource exists, set the \
             annotation {EXTERNAL_NAME} to the ID that the provider imports it by; if not, remove the annotation \
             {CREATE_PENDING}."
        );
        return stall(Stall::CreateOutcomeUnknown, message);
    }
    match id.as_ref().map(|id| facts.lookup(id)).transpose()?.flatten().zip(id) {
        Some((found, id)) => adopt(facts, draft, &id, found, facts.external_name()),
        None => Ok(()),
    }
}

/// Whether the status is the one written before an abandoned resource's record goes.
fn was_left_behind(facts: &Facts) -> bool {
    facts.status.condition(SYNCED).is_some_and(|synced| synced.message == LEFT_BEHIND)
}
