//! The steps of deleting an object, which the bindings share.

use super::ask::need;
use super::destroy::destroy;
use super::hold::wait_for_approval;
use super::proposal::propose;
use super::start::back_off;
use super::{Action, Final, Step, blocked, claim, depend, end, name, pending, stall};
use crate::api::Rights;
use crate::object::RELEASED;
use crate::reconcile::facts::{Facts, Observed, Obstacle, Question, Wait};
use crate::reconcile::situation::{Requeue, Stall};
use crate::record::{Binding, InputVersions, Record};
use crate::status::{PlanAction, READY, Truth};

/// Continues if the resource is to be deleted now.
pub fn check(facts: &Facts, draft: &mut Record, rights: Rights) -> Step {
    if !facts.object.has_finalizer() {
        return end();
    }
    // Removing a package must not destroy an estate.
    if *need(facts.learned.crd_deleting.as_ref(), || Question::CrdDeleting)? {
        return Err(Action::Release { keep_record: !draft.is_unknown() });
    }
    if !rights.delete {
        depend::pass_on_the_order(facts, draft)?;
        // Nothing writes the status once the finalizer is gone, and another may keep the object for long.
        let is_ready = facts.status.condition(READY).is_some_and(|ready| ready.status == Truth::True);
        if is_ready && !facts.object.other_finalizers().is_empty() {
            return pending("The object is being deleted, and its resource stays.", Requeue::Now);
        }
        let has_none = matches!(draft.binding(), Binding::Vacant);
        // Without the record, nothing would tell that a name which a person has put there is another resource's.
        let names_another = facts.object.external_name().is_some_and(|name| !facts.has_had_name(name));
        return if has_none || names_another {
            release(facts)
        } else {
            Err(Action::Release { keep_record: false })
        };
    }
    name::check(facts, draft)?;
    depend::declare_deletion(draft)?;
    let others = facts.object.other_finalizers();
    if others.is_empty() {
        return Ok(());
    }
    let message = format!("The resource is deleted once these finalizers are gone: {}.", others.join(", "));
    blocked(&Obstacle::Waiting(Wait::Finalizers, message))
}

/// The object has no resource of its own to delete.
///
/// The record goes before the finalizer. After a crash between the two, the object would look like one that has lost
/// its record, and whatever has its name would be imported and deleted. The annotation prevents that.
pub fn release<T>(facts: &Facts) -> Step<T> {
    let uid = facts.object.uid();
    if !facts.record.is_unknown() && facts.object.annotation(RELEASED) != Some(uid) {
        return Err(Action::Annotate(vec![(RELEASED, uid.to_owned())]));
    }
    Err(Action::Release { keep_record: false })
}

/// Continues if the resource exists, and no other object manages or needs it. This takes the record and the
/// credentials, and no valid spec.
pub fn refresh<'a>(facts: &'a Facts, draft: &mut Record, rights: Rights) -> Step<&'a Observed> {
    depend::wait_for_dependents(facts)?;
    // New credentials end a backoff.
    facts.configuration()?;
    back_off(facts, &inputs(facts))?;
    let Some(observed) = super::refresh::refresh(facts, draft)? else { return release(facts) };
    claim::ensure(facts, draft, rights)?;
    Ok(observed)
}

pub fn delete(facts: &Facts, draft: &mut Record, observed: &Observed, rights: Rights) -> Final {
    let id = draft.resource().and_then(|resource| resource.import_id()).cloned();
    let approval = propose(facts, draft, PlanAction::Delete, id);
    if let Some(guard) = facts.object.destroy_guard() {
        let message = format!(
            "The resource is not deleted, because of {guard}. Remove that; or, to leave the resource in the cloud, set \
             managementPolicies to [Observe]."
        );
        return stall(Stall::DestroyPrevented, message);
    }
    wait_for_approval(facts, draft, PlanAction::Delete, &approval)?;
    destroy(facts, draft, &observed.state.value, &inputs(facts), rights)
}

fn inputs(facts: &Facts) -> InputVersions {
    InputVersions { generation: facts.object.generation(), ..InputVersions::default() }
}
