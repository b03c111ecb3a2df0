//! No resource. Import the one that the object names, or create it.

use trestle_proto::Path;

use super::hold::{Hold, hold, wait_for_approval};
use super::name::{derived_id, find, import, terraform_id};
use super::proposal::{Approval, propose, propose_plan};
use super::refresh::propagating;
use super::search::{create_timeout, search, stand_in_id, terms};
use super::start::{delay_repeat, intent, start};
use super::{Final, Step, claim, pending, report, save_and_refresh, stall};
use crate::api::{Match, Rights};
use crate::object::EXTERNAL_NAME;
use crate::reconcile::facts::{Facts, Goal, Lookup, Plan, Wait};
use crate::reconcile::prepare::inherit::specified_paths;
use crate::reconcile::situation::{Requeue, Situation, Stall, backoff};
use crate::record::{Inheritance, Intent, OperationKind, Origin, Record, Search, TerraformId};
use crate::status::PlanAction;

pub fn reconcile(facts: &Facts, draft: &mut Record, rights: Rights) -> Final {
    // The name of a resource that this object had, and that is gone, is no request to import.
    let asked = facts.object.external_name().filter(|name| !facts.has_had_name(name));
    let id = if asked.is_some() { terraform_id(facts, asked)? } else { derived_id(facts)? };
    let is_unasked = asked.is_none() && !facts.options.adopt_by_name;
    // The provider's create is the judge of whether somebody else has given a setting a value.
    let is_first = draft.last().is_none();
    let is_to_be_set =
        facts.kind.always_exists() && rights.create && asked.is_none() && (is_unasked || !is_first);
    if let Some(id) = id.as_ref().filter(|_| !is_to_be_set)
        && let Some(found) = find(facts, id)?
    {
        if is_unasked && rights.writes() {
            let name = facts.external_name().or_else(|| facts.kind.external_name(&found.state.value));
            refuse_stranger(facts, draft, id, name)?;
        }
        if rights.writes() && matches!(facts.learned.lookups.get(id), Some(Ok(Lookup::OnlyRead(_)))) {
            take_on_trust(facts, draft, id)?;
        }
        // References take the external name for the ID, whatever the annotation says.
        let name = facts.external_name().filter(|name| !facts.kind.is_short_name(name));
        import(facts, draft, id, found, name, Origin::Imported)?;
        return save_and_refresh(draft);
    }
    // The external name has found nothing, and a create takes its ID from the spec instead.
    if rights.create
        && !facts.kind.always_exists()
        && let Some(own) = derived_id(facts)?.filter(|own| Some(own) != id.as_ref())
        && let Some(found) = find(facts, &own)?
    {
        refuse_stranger(facts, draft, &own, facts.kind.external_name(&found.state.value))?;
    }
    create(facts, draft, rights, id.as_ref())
}

/// With no import, the state begins as the spec. So the plan is empty for whatever a read does not return.
fn take_on_trust(facts: &Facts, draft: &mut Record, id: &TerraformId) -> Step {
    claim::take(facts, draft, id)?;
    let Approval { given: false, how } = propose(facts, draft, PlanAction::Adopt, id) else { return Ok(()) };
    let message = format!(
        "The provider cannot import {:?}, and a read finds a resource. Whatever that read does not return, secrets too, \
         would be taken to be as the spec says. To adopt it so, {how}.",
        id.0
    );
    report(Situation::Waiting(Wait::Approval, message), Requeue::Backoff)
}

/// The name is taken, and nobody has asked for an import.
fn refuse_stranger(facts: &Facts, draft: &mut Record, id: &TerraformId, name: Option<String>) -> Step {
    if facts.last_was(OperationKind::Delete) && propagating(facts, draft).is_some() {
        return pending("It was deleted, but still shows.", Requeue::After(backoff(1)));
    }
    claim::take(facts, draft, id)?;
    let how = match name {
        Some(name) if facts.object.external_name() != Some(&name) => {
            format!("set the annotation {EXTERNAL_NAME}={name}")
        }
        _ => match propose(facts, draft, PlanAction::Adopt, id) {
            approval if approval.given => return Ok(()),
            approval => approval.how,
        },
    };
    stall(
        Stall::Conflict,
        format!("{} exists, and this object did not create it. To take it over, {how}.", id.0),
    )
}

/// Asks before a create, so that what a later search finds is known to be that create's. With no clear answer the
/// create still goes ahead, and needs a person if it is lost.
fn search_first(facts: &Facts, draft: &mut Record, plan: &Plan) -> Step<Option<Search>> {
    let Some(terms) = terms(facts)? else { return Ok(None) };
    let id = match search(facts, &terms)? {
        Match::Nothing => return Ok(Some(Search { terms, timeout_seconds: create_timeout(plan).as_secs() })),
        Match::Unknown(_) => return Ok(None),
        Match::One(id) | Match::Unfinished(id, _) => id,
    };
    let Some(found) = find(facts, &id)? else { return Ok(None) };
    let name = facts.kind.external_name(&found.state.value);
    if !facts.options.adopt_by_name {
        refuse_stranger(facts, draft, &id, name.clone())?;
    }
    import(facts, draft, &id, found, name.clone(), Origin::Imported)?;
    draft.rename(name, facts.object.external_name());
    save_and_refresh(draft)
}

/// `absent` is the ID that was looked for.
pub fn create(facts: &Facts, draft: &mut Record, rights: Rights, absent: Option<&TerraformId>) -> Final {
    if !rights.create {
        draft.set_proposal(None);
        let message = match absent {
            Some(TerraformId(id)) => {
                format!("The resource {id} does not exist, and managementPolicies does not allow Create.")
            }
            None => format!(
                "managementPolicies does not allow Create: set {EXTERNAL_NAME} to an existing resource's ID."
            ),
        };
        return report(Situation::Missing(message), Requeue::Backoff);
    }
    let (inputs, plan, lookup) = (facts.inputs()?, facts.plan_create()?, derived_id(facts)?);
    let search = if lookup.is_none() { search_first(facts, draft, plan)? } else { None };
    let stand_in = search.as_ref().map(|search| stand_in_id(facts, &search.terms)).transpose()?;
    let claim =
        lookup.as_ref().or(stand_in.as_ref()).map(|id| claim::take(facts, draft, id)).transpose()?.flatten();
    // The next proposal replaces the one that approved this claim.
    if draft.proposal().as_ref().is_some_and(|approved| approved.plan.action == PlanAction::Adopt) {
        draft.set_claim(claim.clone());
    }
    let approval = propose_plan(facts, draft, PlanAction::Create, plan, None);
    wait_for_approval(facts, draft, PlanAction::Create, &approval)?;
    let streak = match hold(facts, draft, PlanAction::Create)? {
        Some(Hold::NeverFound) => draft.history().streak.clone(),
        _ => {
            Some(delay_repeat(facts, &inputs.versions, vec![Path(Vec::new())], "the resource is not found")?)
        }
    };
    let specified = specified_paths(&facts.kind.schema.block, &inputs.desired.config);
    let intent = Intent {
        streak,
        lookup,
        search,
        external_name: facts.chosen_name(),
        inheritance: Some(Inheritance { specified: Some(specified), ..Inheritance::default() }),
        ..intent(facts, &Goal::Create, &inputs.versions)?
    };
    let mut record = draft.clone();
    record.set_claim(claim);
    start(facts, &record, Goal::Create, intent)
}
