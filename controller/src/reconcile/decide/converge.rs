//! A recorded resource: read it, plan, and update or replace it.

use trestle_proto::Path;
use trestle_proto::plan::Action as Effect;

use super::approval::{caution, gate, policy, propose_plan, unvouched};
use super::locate::{check_place, claim, create, derived_id, is_contested, target_changed};
use super::start::{PROPAGATION, Particulars, changed_paths, differences, pace, spell, start};
use super::{Action, End, Step, blocked, rest, revise, stall};
use crate::api::Rights;
use crate::object::ACCEPT_INCOMPLETE;
use crate::options::Approval;
use crate::reconcile::facts::{Belief, Facts, Goal, Observed, Plan};
use crate::reconcile::verdict::{Again, Situation, Stall, backoff};
use crate::record::{Basis, Ending, Inheritance, OperationKind, PlanAction, Record, Resource, TerraformId};

pub fn converge(facts: &Facts, draft: &mut Record, rights: Rights) -> End {
    let Some(observed) = find(facts, draft)? else { return recreate(facts, draft, rights) };
    let recorded = observed.resource.clone();
    draft.refresh(recorded.clone());
    let place = Some(facts.configuration()?.place.clone());
    if draft.place != place || !rights.writes() {
        (draft.place, draft.claim) = (place, None);
    }
    if let Some(held) = draft.claim.clone()
        && is_contested(facts, draft, &held)?
    {
        draft.claim = None;
    }
    if let Some(id) = recorded.import_id().filter(|_| rights.writes() && draft.claim.is_none()) {
        claim(facts, draft, id)?;
    }
    if facts.published.is_none() {
        return Err(Action::Publish);
    }
    if facts.object.is_marked(ACCEPT_INCOMPLETE) {
        draft.resource.iter_mut().for_each(|resource| resource.incomplete = None);
    }
    let incomplete = draft.resource.as_ref().and_then(|resource| resource.incomplete.clone());
    if !rights.plans() {
        // With no plan to notice it, a spec that now spells another resource would go unseen.
        if let Some(other) = other_id(facts, &recorded)? {
            let why =
                format!("The spec now names {}, but this object's record holds another resource", other.0);
            return target_changed(facts, draft, why, "Undo that change");
        }
        (draft.plan, draft.applied) = (None, None);
        if let Some(error) = incomplete {
            let message = format!(
                "The create failed, and left a resource: {error}. To take it as it is, set the annotation \
                 {ACCEPT_INCOMPLETE}=true."
            );
            return stall(Stall::CreateIncomplete, message);
        }
        return in_order(facts, draft, Situation::Available);
    }

    let (belief, plan) = doubtful_plan(facts, draft)?;
    draft.inheritance = Inheritance::Chosen(plan.inherited.clone());
    match (&plan.effect, incomplete) {
        (Effect::NoOp, Some(why)) => replace(facts, draft, rights, plan, Cause::Incomplete(why)),
        (Effect::NoOp, None) => {
            draft.doubts.clear();
            draft.write_only = plan.write_only.clone();
            draft.applied = Some(facts.inputs()?.basis.clone());
            (draft.plan, draft.rebuilt) = (None, false);
            draft.vouched_by = Some(facts.kind.provider_version.clone());
            in_order(facts, draft, Situation::Available)
        }
        (effect, incomplete) if !rights.update => {
            let action =
                if matches!(effect, Effect::Replace(_)) { PlanAction::Replace } else { PlanAction::Update };
            match incomplete {
                Some(why) => replace(facts, draft, rights, plan, Cause::Incomplete(why)),
                None => {
                    propose_plan(facts, draft, action, plan);
                    in_order(facts, draft, Situation::Differs)
                }
            }
        }
        (Effect::Replace(_), Some(why)) => replace(facts, draft, rights, plan, Cause::Incomplete(why)),
        (Effect::Replace(paths), None) => replace(facts, draft, rights, plan, Cause::Fields(paths)),
        (Effect::Update | Effect::Create, _) => update(facts, draft, belief, plan),
    }
}

/// Reads the resource. It is absent only if no value that an update may have left finds it.
pub fn find<'a>(facts: &'a Facts, draft: &mut Record) -> Step<Option<&'a Observed>> {
    if let Some(observed) = facts.read(Belief::Recorded)? {
        return Ok(Some(observed));
    }
    if !draft.doubts.is_empty()
        && let Some(observed) = facts.read(Belief::Other)?
    {
        switch_belief(facts, draft, observed);
        return revise(draft);
    }
    check_place(facts, draft)?;
    // Creating again on a stale read would make a second resource, and letting go would leak the first.
    let new = draft.last.as_ref().is_some_and(|last| last.operation.kind == OperationKind::Create);
    let unconfirmed =
        draft.streak.is_some() && facts.remaining_after(Ending::Succeeded, PROPAGATION).is_some();
    if new && unconfirmed {
        let message = "It was created, but does not show yet.".to_owned();
        return rest(Situation::Unconfirmed(message), Again::After(backoff(1)));
    }
    Ok(None)
}

/// Makes the other values the recorded ones, and the recorded ones the doubts.
fn switch_belief(facts: &Facts, draft: &mut Record, other: &Observed) {
    let recorded =
        facts.observed(Belief::Recorded).map(|read| read.state.value.clone()).or(facts.recorded_state());
    draft.doubts =
        recorded.map(|recorded| differences(facts, &other.state.value, &recorded)).unwrap_or_default();
    draft.resource = Some(Resource {
        incomplete: draft.resource.take().and_then(|old| old.incomplete),
        ..other.resource.clone()
    });
}

/// After an unsuccessful update a read cannot always tell the old value from the new: a password, say.
/// So the plan is empty only if it is so whichever of the two the cloud holds.
fn doubtful_plan<'a>(facts: &'a Facts, draft: &Record) -> Step<(Belief, &'a Plan)> {
    let plan = facts.plan(Goal::Converge(Belief::Recorded))?;
    if plan.effect == Effect::NoOp && !draft.doubts.is_empty() && facts.read(Belief::Other)?.is_some() {
        let other = facts.plan(Goal::Converge(Belief::Other))?;
        if other.effect != Effect::NoOp {
            return Ok((Belief::Other, other));
        }
    }
    Ok((Belief::Recorded, plan))
}

fn in_order(facts: &Facts, draft: &mut Record, situation: Situation) -> End {
    draft.settled = Some(facts.inputs()?.basis.inputs.clone());
    draft.streak = None;
    let failure = draft.last.as_mut().filter(|last| last.ending != Ending::Succeeded);
    if let (Some(failure), Situation::Available) = (failure, &situation) {
        failure.superseded.get_or_insert(facts.object.generation());
    }
    match &facts.published {
        Some(Err(obstacle)) => blocked(obstacle.clone()),
        _ => rest(situation, Again::Poll),
    }
}

fn recreate(facts: &Facts, draft: &mut Record, rights: Rights) -> End {
    let Some(recorded) = &mut draft.resource else { return revise(draft) };
    recorded.missing = true;
    let recorded = recorded.clone();
    // The spec spells another ID by now, and something may be there.
    if let Some(other) = other_id(facts, &recorded)? {
        if let Some(caution) = caution(facts, draft) {
            let why = format!("{caution}. The resource is not found, and its ID would now be {}", other.0);
            return target_changed(facts, draft, why, "Undo that change");
        }
        draft.forget_resource();
        return revise(draft);
    }
    create(facts, draft, rights, recorded.import_id())
}

/// The ID that the spec spells, if that is not the recorded resource's.
fn other_id(facts: &Facts, recorded: &Resource) -> Step<Option<TerraformId>> {
    let known = [&recorded.found_as, &recorded.id];
    let is_known =
        |id: &TerraformId| known.into_iter().flatten().any(|known| known.0.eq_ignore_ascii_case(&id.0));
    Ok(derived_id(facts)?.filter(|id| !is_known(id)))
}

fn update(facts: &Facts, draft: &mut Record, belief: Belief, plan: &Plan) -> End {
    let basis = &facts.inputs()?.basis;
    let proposal = propose_plan(facts, draft, PlanAction::Update, plan);
    let paths = changed_paths(&facts.kind.schema.block, plan);
    let complaint = format!("{} still differs from the spec", list(facts, &paths));
    let streak = pace(facts, basis, paths, &complaint)?;
    gate(facts, draft, &proposal)?;
    let mut record = draft.clone();
    if let (Belief::Other, Some(other)) = (belief, facts.observed(belief)) {
        switch_belief(facts, &mut record, other);
    }
    let particulars = Particulars { streak: Some(streak), ..Particulars::default() };
    start(facts, &record, Goal::Converge(belief), basis.clone(), particulars)
}

enum Cause<'a> {
    Fields(&'a [Path]),
    /// With the error of the create.
    Incomplete(String),
}

/// The first half of a replacement. The second is an ordinary create.
fn replace(facts: &Facts, draft: &mut Record, rights: Rights, plan: &Plan, cause: Cause) -> End {
    let basis: &Basis = &facts.inputs()?.basis;
    let proposal = propose_plan(facts, draft, PlanAction::Replace, plan);
    let (reason, why, instead) = match &cause {
        Cause::Fields(paths) => (
            Stall::ReplacementRequired,
            format!("Changing {} means destroying the resource and creating it anew.", list(facts, paths)),
            "Undo the change".to_owned(),
        ),
        Cause::Incomplete(error) => (
            Stall::CreateIncomplete,
            format!("The create failed, and left a resource: {error}."),
            format!(
                "Fix the spec so that an update succeeds; or keep it as it is, with the annotation {ACCEPT_INCOMPLETE}=true"
            ),
        ),
    };
    if !(rights.create && rights.delete) {
        return stall(
            reason,
            format!(
                "{why} {instead}; or allow Create and Delete, with no deletionPolicy Orphan, so that it can be replaced."
            ),
        );
    }
    // Nothing is destroyed unless its successor can be made.
    facts.plan(Goal::Create)?;
    if let Some(id) = other_id(facts, &draft.resource.clone().unwrap_or_default())?
        && facts.lookup(&id)?.is_some()
    {
        return stall(
            Stall::Conflict,
            format!("{why} But {} exists already. Undo the change, or remove that resource.", id.0),
        );
    }
    let repeated = draft.replaced_for.as_ref() == Some(&basis.inputs);
    let unattended = policy(facts)? == Approval::Never
        && matches!(cause, Cause::Fields(_))
        && !repeated
        && !draft.rebuilt
        && unvouched(facts, draft).is_none();
    if !unattended && !proposal.approved {
        let upgrade = unvouched(facts, draft).map_or(String::new(), |before| {
            format!(" The provider went from version {before} to {}.", facts.kind.provider_version)
        });
        return stall(reason, format!("{why}{upgrade} {instead}; or, to replace it, {}.", proposal.how));
    }
    start(facts, draft, Goal::Delete, basis.clone(), Particulars::default())
}

fn list(facts: &Facts, paths: &[Path]) -> String {
    const SHOWN: usize = 5;
    let spelled = spell(facts, paths);
    match spelled.len().saturating_sub(SHOWN) {
        0 => spelled.join(", "),
        more => format!("{} and {more} more", spelled[..SHOWN].join(", ")),
    }
}
