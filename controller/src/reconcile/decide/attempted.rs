//! A create returned no state. Find out what it left before anything else is done.

use std::time::Duration;

use super::name::{Sought, check_place, find, import, look_up, terraform_id};
use super::refresh::{may_yet_show, propagating};
use super::search::{describe, search};
use super::{Final, Step, deletion, pending, report, save_and_refresh, vacant};
use crate::api::{Match, Rights};
use crate::object::{CREATE_PENDING, EXTERNAL_NAME};
use crate::reconcile::facts::Facts;
use crate::reconcile::situation::{Requeue, Situation, Stall};
use crate::record::{Attempt, Binding, Completed, Ending, Origin, Record, Search};
use crate::status::whole_second;

pub fn reconcile(facts: &Facts, draft: &mut Record, attempt: &Attempt, rights: Rights) -> Final {
    trace(facts, draft, attempt)?;
    vacant::reconcile(facts, draft, rights)
}

pub fn delete(facts: &Facts, draft: &mut Record, attempt: &Attempt) -> Final {
    trace(facts, draft, attempt)?;
    let may_show_late = attempt.lookup.is_some() && !facts.kind.always_exists();
    match propagating(facts, draft).filter(|_| may_show_late) {
        Some(wait) => {
            pending("The create may have left a resource that does not show yet.", Requeue::After(wait))
        }
        None => deletion::release(facts),
    }
}

/// Continues only if the create left nothing.
fn trace(facts: &Facts, draft: &mut Record, attempt: &Attempt) -> Step {
    let Some(create) = facts.record.last() else { return Ok(()) };
    let Some(id) = &attempt.lookup else { return without_id(facts, draft, create, attempt.search.as_ref()) };
    // A setting shows whether or not the create reached it, and its value may be somebody else's.
    if facts.kind.always_exists() {
        return Ok(());
    }
    let Some(found) = find(facts, id)? else {
        // A failed create is often fixed by correcting the ProviderConfig, so only a lost one is tied to its place.
        return if create.ending == Ending::Lost { check_place(facts, draft) } else { Ok(()) };
    };
    import(facts, draft, id, found, attempt.external_name.clone(), Origin::Created)?;
    draft.rename(draft.target().external_name.clone(), create.operation.annotation.as_deref());
    draft.own();
    // After a lost create, the next one fails if the first has ended meanwhile. What exists is then the first one's.
    draft.set_incomplete(
        (create.ending == Ending::Failed && !attempt.was_lost).then(|| create.message.clone()),
    );
    save_and_refresh(draft)
}

/// Only the cloud knows the ID. A search may tell, and so may a person: by naming the resource, or by removing an
/// annotation.
fn without_id(facts: &Facts, draft: &mut Record, create: &Completed, by: Option<&Search>) -> Step {
    let mut hint = by_annotation(facts, draft, create)?;
    let is_denied = facts.object.annotation(CREATE_PENDING).is_none();
    let mut requeue = Requeue::Poll;
    if let Some(by) = by {
        // In another place, the same values would find another's resource.
        check_place(facts, draft)?;
        match by_search(facts, draft, create, by)? {
            None if is_denied => {}
            None => {
                let message = format!(
                    "A create was lost, and nothing with {} shows yet. The cloud may still be making it, so its absence \
                     counts only once the create's timeout has passed. If you know that it was not made, remove the \
                     annotation {CREATE_PENDING}.",
                    describe(&by.terms)
                );
                return wait_for_the_cloud(facts, draft, by, message);
            }
            Some(why) => (hint, requeue) = (format!("{hint} A search for it fails: {why}"), Requeue::Backoff),
        }
    }
    if is_denied {
        draft.created(Binding::Vacant);
        return Ok(());
    }
    let message = format!(
        "A create that began at {} was lost, and only the cloud knows the resource's ID. Look for it there. If it \
         exists, set the annotation {EXTERNAL_NAME} to the ID that the provider imports it by; if not, remove the \
         annotation {CREATE_PENDING}.{hint}",
        whole_second(create.operation.started_at)
    );
    report(Situation::Stalled(Stall::CreateOutcomeUnknown, message), requeue)
}

/// Continues, with a sentence on why, if a person has named nothing that is found.
fn by_annotation(facts: &Facts, draft: &mut Record, create: &Completed) -> Step<String> {
    let Some(name) = facts.object.external_name().filter(|it| !facts.has_had_name(it)) else {
        return Ok(String::new());
    };
    let Some(id) = terraform_id(facts, Some(name))? else { return Ok(String::new()) };
    match look_up(facts, &id)? {
        Sought::Absent => Ok(format!(" There is no resource named {name:?}.")),
        Sought::Refused(why) => Ok(format!(" {why}.")),
        // The person has just said that it exists.
        Sought::Found(found) | Sought::Unconfirmed(found) => {
            // It is owned once it fits, since that name may lead to another resource.
            import(facts, draft, &id, found, Some(name.to_owned()), Origin::Created)?;
            draft.rename(Some(name.to_owned()), create.operation.annotation.as_deref());
            draft.stop_waiting();
            save_and_refresh(draft)
        }
    }
}

/// Continues if nothing is found, with the error if that is why.
fn by_search(facts: &Facts, draft: &mut Record, create: &Completed, by: &Search) -> Step<Option<String>> {
    let (id, unfinished) = match search(facts, &by.terms)? {
        Match::One(id) => (id, None),
        Match::Unfinished(id, state) => {
            wait_for_the_cloud(
                facts,
                draft,
                by,
                format!("A create was lost, and the cloud is still at work on {}: {state}.", id.0),
            )?;
            (id, Some(format!("its timeout has passed, and {state}")))
        }
        Match::Nothing => return Ok(None),
        Match::Unknown(why) => return Ok(Some(why)),
    };
    let Some(found) = find(facts, &id)? else {
        return Ok(Some(format!("it finds {}, and a read does not", id.0)));
    };
    import(facts, draft, &id, found, None, Origin::Created)?;
    draft.set_incomplete(unfinished);
    draft.rename(draft.target().external_name.clone(), create.operation.annotation.as_deref());
    save_and_refresh(draft)
}

/// Continues once the create's timeout has passed.
fn wait_for_the_cloud(facts: &Facts, draft: &mut Record, by: &Search, message: String) -> Step {
    let timeout = Duration::from_secs(by.timeout_seconds);
    let Some(left) = may_yet_show(facts, draft, timeout) else { return Ok(()) };
    let waited = timeout.saturating_sub(left);
    pending(message, Requeue::After((waited / 4).clamp(Duration::from_secs(2), Duration::from_secs(60))))
}
