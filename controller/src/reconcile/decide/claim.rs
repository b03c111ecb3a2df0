//! One object manages a resource. Where an ID is unique only within an account, the cloud says whether two
//! ProviderConfigs reach the same one.

use trestle_proto::Value;
use trestle_proto::plan::changes;

use super::ask::need;
use super::name::located;
use super::proposal::{Approval, propose};
use super::{Action, Step, deletion, pending, report};
use crate::api::Rights;
use crate::object::Key;
use crate::reconcile::facts::{Comparison, Facts, Question};
use crate::reconcile::situation::{Requeue, Situation, Stall, backoff};
use crate::record::{Binding, Claim, Holder, Origin, Place, Record, TerraformId};
use crate::status::{PlanAction, STALLED, Truth};

/// An ID names one resource under one provider's settings, unless the profile says that it does everywhere.
pub fn claim_on(facts: &Facts, place: &Place, id: &TerraformId) -> Option<Claim> {
    let (kind, settings) = (&facts.kind, facts.known_configuration().and_then(|it| it.block.as_ref()));
    let id = &TerraformId(kind.located(&id.0, settings.unwrap_or(&Value::Null)));
    match kind.global_ids {
        _ if kind.local_only => None,
        true => Some(Claim::of((&kind.type_name, id.0.to_lowercase()))),
        false => Some(Claim::of((&kind.type_name, &place.settings, id))),
    }
}

/// What an earlier release claimed, which left the location out.
fn former_claim(facts: &Facts, place: &Place, id: &TerraformId) -> Option<Claim> {
    let kind = &facts.kind;
    kind.has_location().then(|| Claim::of((&kind.type_name, &place.settings, kind.unlocated(&id.0))))
}

/// Continues if the object holds the claim on its resource, or may only observe.
pub fn ensure(facts: &Facts, draft: &mut Record, rights: Rights) -> Step {
    let Some(resource) = draft.resource().filter(|_| rights.writes()) else {
        draft.set_claim(None);
        return Ok(());
    };
    let id = resource.import_id().map(|id| located(facts, id, &resource.state));
    let located = id.as_ref().filter(|_| facts.kind.has_location()).zip(draft.target().place.as_ref());
    let due = located.and_then(|(id, place)| claim_on(facts, place, id));
    if let (Some((id, place)), Some(held), Some(due)) = (located, &draft.target().claim, &due)
        && *due != held.plain()
        && Some(held.plain()) == former_claim(facts, place, id)
    {
        let renewed = if held.has_suffix() { due.in_account_of(&place.config) } else { due.clone() };
        draft.set_claim(Some(renewed));
        return Ok(());
    }
    if let Some(held) = draft.target().claim.as_ref().filter(|held| due.is_none_or(|due| due == held.plain()))
    {
        // Two shards can both record a claim before either sees the other's, and then the first by name keeps it.
        // An ID that the cloud gave to our own create is ours in any case.
        let assigned = resource.origin == Origin::Created && resource.found_as.is_none();
        // What a search has found may be the work of another object's create, which had no ID to claim until it ended.
        let searched = resource.origin == Origin::Created && facts.kind.finder.is_some();
        let is_better = |other: &Holder| {
            other.claim.as_ref() == Some(held) && (searched || other.comes_before(&facts.key))
        };
        if assigned || !holders(facts, held.plain(), false)?.iter().any(is_better) {
            return Ok(());
        }
    }
    let Some(id) = id else { return Ok(()) };
    let claim = take(facts, draft, &id)?;
    draft.set_claim(claim);
    Ok(())
}

/// A claim with a suffix stays, since it may stand for an approval that would have to be given again.
pub fn give_up(draft: &mut Record) {
    draft.set_claim(draft.target().claim.clone().filter(Claim::has_suffix));
}

/// The claim to record. If another object manages the resource, this one stalls or, if it is being deleted, goes.
pub fn take(facts: &Facts, draft: &mut Record, id: &TerraformId) -> Step<Option<Claim>> {
    let place = facts.place()?;
    let Some(claim) = claim_on(facts, place, id) else { return Ok(None) };
    if let Some(former) = former_claim(facts, place, id).filter(|former| *former != claim)
        && let Some(other) = holders(facts, former, false)?.first()
    {
        let waits = format!(
            "It waits for {}, which has the same ID, to be reconciled and show its location.",
            other.key
        );
        return pending(waits, Requeue::Backoff);
    }
    let others = holders(facts, claim.clone(), true)?;
    let same_config = |other: &Holder| other.config == place.config.as_ref().map(Into::into);
    if let Some(other) = others.iter().find(|other| facts.kind.global_ids || same_config(other)) {
        return conflict(facts, draft, id, other, None);
    }
    if let Some(other) = others.iter().find(|other| other.record.is_none()) {
        return wait_for_pass(facts, other);
    }
    let own = claim.in_account_of(&place.config);
    // An earlier pass has told the accounts apart, and no create of unknown outcome has come since.
    let told_apart =
        draft.target().claim.as_ref() == Some(&own) && !matches!(draft.binding(), Binding::Attempted(_));
    for other in others {
        let question = || Question::Compare(other.key.clone(), id.clone());
        let comparison = need(facts.learned.comparisons.get(&(other.key.clone(), id.clone())), question)?;
        let waits = waits_for(&other.key);
        match comparison {
            Comparison::SameCredentials => return conflict(facts, draft, id, other, None),
            Comparison::Busy => return pending(waits, Requeue::Backoff),
            Comparison::Reads { theirs, ours } if differ(facts, theirs, ours) => continue,
            Comparison::Unreadable | Comparison::Creating if told_apart => continue,
            Comparison::Reads { .. } | Comparison::Unreadable | Comparison::Creating => {}
        }
        let Approval { given: false, how } = propose(facts, draft, PlanAction::Adopt, id) else { continue };
        let unless =
            format!(" It has other credentials: if you know that they reach another account, {how}.");
        let Comparison::Creating = comparison else { return conflict(facts, draft, id, other, Some(unless)) };
        // Or else two such objects would wait for each other.
        draft.set_claim(None);
        return pending(waits + &unless, Requeue::Backoff);
    }
    Ok(Some(if others.is_empty() { claim } else { own }))
}

/// The other object is about to record the claim, or to give it up. That is soon over, so the wait does not grow.
fn wait_for_pass<T>(facts: &Facts, other: &Holder) -> Step<T> {
    // Objects that have lost to a third would otherwise take each other out of their Conflict.
    match facts.status.condition(STALLED).is_some_and(|shown| shown.status == Truth::True) {
        true => Err(Action::End(Requeue::Backoff)),
        false => pending(waits_for(&other.key), Requeue::After(backoff(0))),
    }
}

fn waits_for(other: &Key) -> String {
    format!("It waits for {other}, which is working on a resource with the same ID.")
}

fn holders(facts: &Facts, claim: Claim, reserve: bool) -> Step<&[Holder]> {
    let known = facts.learned.holders.get(&(claim.clone(), reserve));
    known.map(Vec::as_slice).ok_or(Action::Learn(Question::Holders { claim, reserve }))
}

/// Whether the reads show that the other object does not have our resource. Theirs were made before and after ours,
/// so that what changes by itself is left out. So is what one side lacks, since its credentials may not see all.
fn differ(facts: &Facts, [before, after]: &[Value; 2], ours: &Value) -> bool {
    if [before, after, ours].iter().any(|read| read.is_null()) {
        return before.is_null() == after.is_null();
    }
    let unstable = changes(before, after);
    changes(before, ours).iter().any(|change| {
        let is_hidden = change.from.is_empty() || change.to.is_empty();
        let is_secret = facts.kind.schema.block.is_secret_at(&change.path);
        !(is_hidden || is_secret || unstable.iter().any(|other| other.path.overlaps(&change.path)))
    })
}

/// With a sentence on how to approve, if the accounts could not be told apart.
fn conflict<T>(
    facts: &Facts,
    draft: &mut Record,
    id: &TerraformId,
    other: &Holder,
    unless: Option<String>,
) -> Step<T> {
    if facts.object.is_deleting() && unless.is_none() {
        return deletion::release(facts);
    }
    draft.set_claim(None);
    let unless = unless.unwrap_or_default();
    let message = format!(
        "{} is managed by {other}. Delete one of the two objects, or make it observe-only.{unless}",
        id.0
    );
    report(Situation::Stalled(Stall::Conflict, message), Requeue::Backoff)
}
