//! The object owns a resource: read it, plan, and update, replace or delete it.

use trestle_proto::Path;
use trestle_proto::plan::{Action as Effect, Change, changes};

use super::destroy::destroy;
use super::hold::{Hold, hold, is_asked_by_provider, wait_for_approval};
use super::name::{find, newly_named_id, other_id, target_changed};
use super::proposal::propose_plan;
use super::refresh::{refresh, swap_unconfirmed};
use super::search::{search, terms};
use super::start::{changed_paths, delay_repeat, intent, manifest_paths, start};
use super::{
    Action, Final, Step, blocked, claim, deletion, late_init, report, rest, save_and_refresh, stall, vacant,
};
use crate::api::{Match, Rights};
use crate::object::ACCEPT_INCOMPLETE;
use crate::reconcile::facts::{Facts, Goal, Observed, Plan};
use crate::reconcile::situation::{Requeue, Situation, Stall};
use crate::record::{Binding, Intent, Record, RecordError, TerraformId};
use crate::status::PlanAction;

pub fn reconcile(facts: &Facts, draft: &mut Record, rights: Rights) -> Final {
    let Some(observed) = refresh(facts, draft)? else { return recreate(facts, draft, rights) };
    claim::ensure(facts, draft, rights)?;
    converge(facts, draft, observed, rights)
}

pub fn delete(facts: &Facts, draft: &mut Record, rights: Rights) -> Final {
    let observed = deletion::refresh(facts, draft, rights)?;
    deletion::delete(facts, draft, observed, rights)
}

pub fn converge(facts: &Facts, draft: &mut Record, observed: &Observed, rights: Rights) -> Final {
    publish(facts, draft, observed)?;
    if facts.object.is_marked(ACCEPT_INCOMPLETE) {
        draft.set_incomplete(None);
    }
    if !rights.plans() {
        return observe(facts, draft, observed);
    }
    if rest::needs_no_plan(facts, draft) {
        return synced(facts, Situation::Available);
    }
    let (inputs, (goal, plan)) = (&facts.inputs()?.versions, plan(facts, draft)?);
    draft.inherit(goal.inherited());
    match (&plan.effect, incomplete(draft), rights.update) {
        (Effect::NoOp, None, _) => {
            draft.mark_applied(inputs, late_init::after(facts, &goal)?, plan.write_only.clone());
            synced(facts, Situation::Available)
        }
        (Effect::Update, _, true) => update(facts, draft, goal, plan),
        (_, Some(_), _) | (Effect::Replace(_), None, true) => replace(facts, draft, plan, rights),
        (effect, None, _) => {
            let action = if *effect == Effect::Update { PlanAction::Update } else { PlanAction::Replace };
            propose_plan(facts, draft, action, plan, None);
            draft.mark_synced(inputs);
            synced(facts, Situation::Differs)
        }
    }
}

/// A key is recorded before it is published, so that it can be withdrawn after a crash.
pub fn publish(facts: &Facts, draft: &mut Record, observed: &Observed) -> Step {
    let (keys, known) = (facts.connection_keys(observed), &facts.record.exchanged().published);
    match &facts.learned.published {
        None if keys.is_subset(known) => return Err(Action::Publish),
        None => {
            let mut record = facts.record.clone();
            record.set_published(known | &keys);
            return Err(Action::Save(Box::new(record)));
        }
        Some(Ok(())) => draft.set_published(keys),
        Some(Err(_)) => {}
    }
    Ok(())
}

fn observe(facts: &Facts, draft: &mut Record, observed: &Observed) -> Final {
    // No plan would show that the spec now names another resource.
    if let Some(TerraformId(other)) = newly_named_id(facts, draft, observed)? {
        let why = format!("The spec now names {other}, but this object's record holds another resource");
        return target_changed(facts, draft, why, "Undo that change");
    }
    if let Some(error) = incomplete(draft) {
        draft.set_proposal(None);
        let message = format!(
            "The create failed, and left a resource: {error}. To take it as it is, set the annotation \
             {ACCEPT_INCOMPLETE}=true."
        );
        return stall(Stall::CreateIncomplete, message);
    }
    draft.mark_observed(&facts.inputs()?.versions);
    synced(facts, Situation::Available)
}

pub fn synced(facts: &Facts, situation: Situation) -> Final {
    match &facts.learned.published {
        Some(Err(obstacle)) => blocked(obstacle),
        _ if facts.learned.oversized => stall(
            Stall::RecordLost,
            format!("The resource has grown, and {}. Make it smaller.", RecordError::TooLarge),
        ),
        _ => report(situation, Requeue::Poll),
    }
}

fn incomplete(record: &Record) -> Option<String> {
    record.resource()?.incomplete.clone()
}

/// After a failed or lost update, a read cannot always tell the old value from the new: a password, say.
/// So the plan is empty only if it is empty from both.
fn plan<'a>(facts: &'a Facts, draft: &Record) -> Step<(Goal, &'a Plan)> {
    let (recorded, unconfirmed) = (late_init::plan(facts, draft, &[])?, facts.unconfirmed());
    if recorded.1.effect == Effect::NoOp && !unconfirmed.is_empty() && facts.read(&unconfirmed)?.is_some() {
        let other = late_init::plan(facts, draft, &unconfirmed)?;
        if other.1.effect != Effect::NoOp {
            return Ok(other);
        }
    }
    Ok(recorded)
}

/// The resource is gone.
pub fn recreate(facts: &Facts, draft: &mut Record, rights: Rights) -> Final {
    draft.mark_missing();
    let Some(TerraformId(other)) = other_id(facts, draft)? else {
        let id = facts.record.resource().and_then(|resource| resource.import_id());
        return vacant::create(facts, draft, rights, id);
    };
    // The spec gives another ID by now, and something may be there.
    if let Some(hold @ (Hold::Rebuilt | Hold::FromTerraform | Hold::Upgraded(..))) =
        hold(facts, draft, PlanAction::Create)?
    {
        let why = format!("{hold}. The resource is not found, and its ID would now be {other}");
        return target_changed(facts, draft, why, "Undo that change");
    }
    draft.vacate();
    save_and_refresh(draft)
}

fn update(facts: &Facts, draft: &mut Record, goal: Goal, plan: &Plan) -> Final {
    let inputs = &facts.inputs()?.versions;
    let approval = propose_plan(facts, draft, PlanAction::Update, plan, None);
    let paths = changed_paths(&facts.kind.schema.block, plan);
    let complaint = format!("{} still differs from the spec", list(facts, &paths));
    let streak = Some(delay_repeat(facts, inputs, paths, &complaint)?);
    wait_for_approval(facts, draft, PlanAction::Update, &approval)?;
    let inheritance = Some(late_init::after(facts, &goal)?);
    let intent = Intent { streak, inheritance, ..intent(facts, &goal, inputs)? };
    let mut record = draft.clone();
    if let Goal::Update { from, .. } = &goal
        && let Some(other) = facts.read(from)?.filter(|_| !from.is_empty())
    {
        swap_unconfirmed(facts, &mut record, other);
    }
    start(facts, &record, goal, intent)
}

/// The first half of a replacement. The second is an ordinary create.
pub fn replace(facts: &Facts, draft: &mut Record, plan: &Plan, rights: Rights) -> Final {
    let changing = format!(
        "Changing {} means destroying the resource and creating it anew.",
        list(facts, plan.forcing())
    );
    let (reason, why, instead) = match (incomplete(draft), draft.binding()) {
        (Some(error), _) => (
            Stall::CreateIncomplete,
            format!("The create failed, and left a resource: {error}."),
            format!(
                "Fix the spec so that an update succeeds; or keep it as it is, with the annotation {ACCEPT_INCOMPLETE}=true"
            ),
        ),
        (None, Binding::Imported(_)) => (
            Stall::ReplacementRequired,
            format!(
                "The resource that was imported does not fit the spec, so this object does not own it. {changing}"
            ),
            "Correct the spec or the external name".to_owned(),
        ),
        (None, _) if is_asked_by_provider(facts, plan) => (
            Stall::ReplacementRequired,
            format!(
                "The provider asks to destroy the resource and create it anew, because of {}. No edit has caused this.",
                list(facts, plan.forcing())
            ),
            "Leave it as it is".to_owned(),
        ),
        (None, _) if facts.is_applied() => (
            Stall::ReplacementRequired,
            format!("The resource has changed in the cloud. {changing}"),
            "Make the spec say what status.atProvider shows".to_owned(),
        ),
        (None, _) => (Stall::ReplacementRequired, changing, "Undo the change".to_owned()),
    };
    let why = format!("{why}{}", remark(facts, plan));
    // Until there is a plan for the successor, this one shows what differs. It must not void an approval.
    let may_replace = rights.create && rights.delete;
    if !may_replace || draft.proposal().as_ref().is_none_or(|known| known.plan.action != PlanAction::Replace)
    {
        propose_plan(facts, draft, PlanAction::Replace, plan, None);
    }
    if !may_replace {
        let allow = "allow Create and Delete, with no deletionPolicy Orphan, so that it can be replaced";
        return stall(reason, format!("{why} {instead}; or {allow}."));
    }
    // Nothing is destroyed unless its successor can be made. The successor inherits nothing, and the plan shows that.
    let successor = match facts.plan_create() {
        Err(Action::Report(Situation::Waiting(_, what), _)) if reason == Stall::CreateIncomplete => {
            return stall(reason, format!("{why} {instead}. It cannot be replaced yet: {what}."));
        }
        successor => successor?,
    };
    let approval = propose_plan(facts, draft, PlanAction::Replace, plan, Some(successor));
    if let Some(guard) = facts.object.destroy_guard() {
        return stall(
            Stall::DestroyPrevented,
            format!("{why} {instead}; or, to allow that, remove {guard}."),
        );
    }
    if let Some(id) = successors_id(facts, draft)?.filter(|_| !facts.kind.always_exists())
        && find(facts, &id)?.is_some()
    {
        let message = format!("{why} But {} exists already. Undo the change, or remove that resource.", id.0);
        return stall(Stall::Conflict, message);
    }
    if let Some(hold) = hold(facts, draft, PlanAction::Replace)?.filter(|_| !approval.given) {
        let upgrade = if let Hold::Upgraded(..) = hold { format!(" {hold}.") } else { String::new() };
        return stall(reason, format!("{why}{upgrade} {instead}; or, to replace it, {}.", approval.how));
    }
    destroy(facts, draft, &plan.prior, &facts.inputs()?.versions, rights)
}

/// A sentence for the plans that a replacement would not help, or nothing.
fn remark(facts: &Facts, plan: &Plan) -> String {
    if plan.effect == Effect::NoOp {
        return " As far as a read can tell, it fits the spec.".to_owned();
    }
    let is_blank = |change: &Change| change.from.is_null() && change.to.is_empty();
    let forces = |path: &Path| plan.forcing().iter().any(|forcing| forcing.overlaps(path));
    let blanks = changes(&plan.prior, &plan.planned.value).into_iter().filter(is_blank);
    match &blanks.map(|change| change.path).filter(forces).collect::<Vec<_>>()[..] {
        [] => String::new(),
        paths => format!(
            " Leave {} out of the spec: an empty value is unset in the resource, and the provider takes that for \
             a change.",
            list(facts, paths)
        ),
    }
}

/// The ID of what may stand in the way of a successor, if that is not the resource itself.
fn successors_id(facts: &Facts, record: &Record) -> Step<Option<TerraformId>> {
    let own = record.resource().and_then(|resource| resource.state.id.as_ref());
    match terms(facts)?.map(|terms| search(facts, &terms)).transpose()? {
        Some(Match::One(id) | Match::Unfinished(id, _)) if own != Some(&id) => {
            // The ID to import may be another than the state's.
            Ok(find(facts, &id)?.is_some_and(|found| found.stored.id.as_ref() != own).then_some(id))
        }
        _ => other_id(facts, record),
    }
}

fn list(facts: &Facts, paths: &[Path]) -> String {
    const SHOWN: usize = 5;
    let spelled = manifest_paths(facts, paths);
    match spelled.len().saturating_sub(SHOWN) {
        0 => spelled.join(", "),
        more => format!("{} and {more} more", spelled[..SHOWN].join(", ")),
    }
}
