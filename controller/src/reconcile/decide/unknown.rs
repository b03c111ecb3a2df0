//! No record. The object is new, or its status and annotations say that it has had a resource, which is looked for.

use super::ask::optional;
use super::name::{Sought, UNCONFIRMED, import, look_up, terraform_id};
use super::proposal::{Approval, propose};
use super::{Action, Final, Step, deletion, report, stall, vacant};
use crate::api::Rights;
use crate::object::{CREATE_PENDING, EXTERNAL_NAME, TERRAFORM_ADDRESS};
use crate::reconcile::facts::{Facts, Observed};
use crate::reconcile::recover::{Past, recover};
use crate::reconcile::situation::{Requeue, Situation, Stall};
use crate::record::{Origin, Record, TerraformId};
use crate::status::PlanAction;

pub fn reconcile(facts: &Facts, draft: &mut Record, rights: Rights) -> Final {
    if let Some(past) = past(facts)? {
        let mut ids = Vec::new();
        for name in
            past.external_name.map(|name| Some(name.to_owned())).into_iter().chain([facts.external_name()])
        {
            ids.extend(terraform_id(facts, name.as_deref())?.map(|id| (id, name)));
        }
        rebuild(facts, draft, &past, ids)?;
        if past.created {
            let message = "The object's annotations say that it had a resource, but there is no record of it and it \
                           is not found. Restore the record, or correct the external name. To make a new \
                           resource, remove the annotations crossplane.io/external-create-*.";
            return stall(Stall::RecordLost, message.to_owned());
        }
    } else if facts.object.annotation(TERRAFORM_ADDRESS).is_some() {
        let message = format!(
            "The manifest was made from a Terraform state, and there is no record of its resource. Run `import` \
             with --yes. To make a new resource, or to import by the external name, remove the annotation \
             {TERRAFORM_ADDRESS}."
        );
        return stall(Stall::RecordLost, message);
    }
    vacant::reconcile(facts, draft, rights)
}

pub fn delete(facts: &Facts, draft: &mut Record) -> Final {
    let Some(past) = past(facts)?.filter(|_| !facts.kind.local_only) else { return deletion::release(facts) };
    // The inputs help an import to find the resource. With its ID in the status, they are not needed.
    optional(facts.inputs())?;
    let by_name = terraform_id(facts, facts.external_name().as_deref());
    let by_name = if past.id.is_some() { optional(by_name)?.flatten() } else { by_name? };
    let name = past.external_name.map(str::to_owned).or_else(|| facts.external_name());
    let shown = past.at_provider.map(|shown| facts.kind.recall(shown)).unwrap_or_default();
    let shown_id = past.id.as_ref().map(|id| TerraformId(facts.kind.located(&id.0, &shown)));
    let ids = [shown_id.map(|id| (id, name)), by_name.map(|id| (id, facts.external_name()))];
    if ids == [None, None] && past.create_pending {
        let message = format!(
            "A create was pending, and there is no record of how it ended. If the resource exists, set the \
             annotation {EXTERNAL_NAME} to the ID that the provider imports it by; if not, remove the annotation \
             {CREATE_PENDING}."
        );
        return stall(Stall::CreateOutcomeUnknown, message);
    }
    rebuild(facts, draft, &past, ids.into_iter().flatten().collect())?;
    deletion::release(facts)
}

/// Whether an annotation that differs from the status is one that a manifest has put back: the cloud assigns the
/// names, and nothing has this one. Otherwise it is a change of target.
fn is_former_name(facts: &Facts) -> Step<bool> {
    let id = optional(terraform_id(facts, facts.object.external_name()))?.flatten();
    let Some(id) = id.filter(|_| facts.chosen_name().is_none()) else { return Ok(false) };
    Ok(!matches!(look_up(facts, &id)?, Sought::Found(_)))
}

fn past(facts: &Facts) -> Step<Option<Past<'_>>> {
    match recover(facts) {
        // The next status will not show that create, so an annotation has to.
        Some(Past { running_create: Some(since), created: false, .. }) => {
            Err(Action::Annotate(vec![(CREATE_PENDING, since.to_owned())]))
        }
        past => Ok(past),
    }
}

/// Whether a delete would reach another resource than the one that the status shows.
fn is_another(facts: &Facts, past: &Past, found: &Observed) -> bool {
    let differs = |(ours, its): (&TerraformId, &TerraformId)| !ours.0.eq_ignore_ascii_case(&its.0);
    facts.object.is_deleting() && past.id.as_ref().zip(found.stored.id.as_ref()).is_some_and(differs)
}

/// Continues once a person has approved the import.
fn confirm(facts: &Facts, draft: &mut Record, id: &TerraformId, doubt: &str) -> Step {
    match propose(facts, draft, PlanAction::Adopt, id) {
        Approval { given: true, .. } => Ok(()),
        Approval { how, .. } => stall(Stall::RecordLost, format!("There is no record, and {doubt}, {how}.")),
    }
}

/// Imports by the first of these IDs, each with its external name, that finds a resource. Continues only if the resource is gone.
fn rebuild(facts: &Facts, draft: &mut Record, past: &Past, ids: Vec<(TerraformId, Option<String>)>) -> Step {
    let mut refusal = None;
    for (id, name) in ids.into_iter().filter(|_| !facts.kind.local_only) {
        let found = match look_up(facts, &id)? {
            // A person may have corrected the name. But nothing is deleted by a name once the ID has found nothing.
            Sought::Absent if facts.object.is_deleting() => return Ok(()),
            Sought::Absent => {
                refusal = None;
                continue;
            }
            Sought::Refused(why) => {
                refusal = Some(why);
                continue;
            }
            Sought::Unconfirmed(state) => match propose(facts, draft, PlanAction::Adopt, &id) {
                Approval { given: true, .. } => state,
                Approval { how, .. } => {
                    return stall(
                        Stall::RecordLost,
                        format!("There is no record. {UNCONFIRMED}. If it does, {how}."),
                    );
                }
            },
            Sought::Found(found) if is_another(facts, past, found) => {
                let doubt = format!(
                    "the ID in the status cannot be looked up. The external name leads to a resource with another ID, \
                     {}. If that is the one to delete",
                    id.0
                );
                confirm(facts, draft, &id, &doubt).map(|()| found)?
            }
            // It may be what has made the create fail.
            Sought::Found(found) if past.id.is_none() && name.is_none() && facts.rights()?.writes() => {
                let doubt = format!("nothing shows that this object has made {}. If it has", id.0);
                confirm(facts, draft, &id, &doubt).map(|()| found)?
            }
            Sought::Found(found) => found,
        };
        let owned = past.created && past.id.is_some() && past.id == found.stored.id;
        import(facts, draft, &id, found, name.clone(), Origin::Rebuilt)?;
        if name != facts.external_name() && is_former_name(facts)? {
            draft.rename(name, facts.object.external_name());
        }
        if owned {
            draft.own();
        }
        return super::save_and_refresh(draft);
    }
    let Some(why) = refusal else { return Ok(()) };
    let message = format!(
        "The object has had a resource, and there is no record of it. {why}. Restore the record, or set the \
         annotation {EXTERNAL_NAME} to the ID that the provider imports it by. If the resource is gone, set \
         managementPolicies to [Observe] and delete the object."
    );
    report(Situation::Stalled(Stall::RecordLost, message), Requeue::Backoff)
}
