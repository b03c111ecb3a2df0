//! A create returned no state. Find out what it left before anything else is done.

use super::name::{Search, check_place, find, import, look_up, terraform_id};
use super::refresh::propagating;
use super::{Final, Step, deletion, pending, save_and_refresh, stall, vacant};
use crate::api::Rights;
use crate::object::{CREATE_PENDING, EXTERNAL_NAME};
use crate::reconcile::facts::Facts;
use crate::reconcile::situation::{Requeue, Stall};
use crate::record::{Attempt, Binding, Completed, Ending, Origin, Record};
use crate::status::whole_second;

pub fn reconcile(facts: &Facts, draft: &mut Record, attempt: &Attempt, rights: Rights) -> Final {
    trace(facts, draft, attempt)?;
    vacant::reconcile(facts, draft, rights)
}

pub fn delete(facts: &Facts, draft: &mut Record, attempt: &Attempt) -> Final {
    trace(facts, draft, attempt)?;
    match attempt.lookup.as_ref().and_then(|_| propagating(facts, draft)) {
        Some(wait) => {
            pending("The create may have left a resource that does not show yet.", Requeue::After(wait))
        }
        None => deletion::release(facts),
    }
}

/// Continues only if the create left nothing.
fn trace(facts: &Facts, draft: &mut Record, attempt: &Attempt) -> Step {
    let Some(create) = facts.record.last() else { return Ok(()) };
    let Some(id) = &attempt.lookup else { return ask_a_person(facts, draft, create) };
    let Some(found) = find(facts, id)? else {
        // A failed create is often fixed by correcting the ProviderConfig, so only a lost one is tied to its place.
        return if create.ending == Ending::Lost { check_place(facts, draft) } else { Ok(()) };
    };
    import(facts, draft, id, found, attempt.external_name.clone(), Origin::Created)?;
    draft.rename(draft.target().external_name.clone(), create.operation.annotation.as_deref());
    draft.own();
    draft.set_incomplete((create.ending == Ending::Failed).then(|| create.message.clone()));
    save_and_refresh(draft)
}

/// Only the cloud knows the ID. A person answers by naming the resource, or by removing an annotation.
fn ask_a_person(facts: &Facts, draft: &mut Record, create: &Completed) -> Step {
    let (before, mut hint) = (create.operation.annotation.as_deref(), String::new());
    if let Some(name) = facts.object.external_name().filter(|it| !facts.has_had_name(it))
        && let Some(id) = terraform_id(facts, Some(name))?
    {
        hint = match look_up(facts, &id)? {
            Search::Absent => format!(" There is no resource named {name:?}."),
            Search::Refused(why) => format!(" {why}."),
            Search::Found(found) => {
                // It is owned once it fits, since that name may lead to another resource.
                import(facts, draft, &id, found, Some(name.to_owned()), Origin::Created)?;
                draft.rename(Some(name.to_owned()), before);
                draft.stop_waiting();
                return save_and_refresh(draft);
            }
        };
    }
    if facts.object.annotation(CREATE_PENDING).is_none() {
        draft.created(Binding::Vacant);
        return Ok(());
    }
    let message = format!(
        "A create that began at {} was lost, and only the cloud knows the resource's ID. Look for it there. If it \
         exists, set the annotation {EXTERNAL_NAME} to the ID that the provider imports it by; if not, remove the \
         annotation {CREATE_PENDING}.{hint}",
        whole_second(create.operation.started_at)
    );
    stall(Stall::CreateOutcomeUnknown, message)
}
