//! Which resource an object stands for: find it, adopt it, create it, or refuse to guess.

use trestle_proto::{Path, Value};

use super::approval::{gate, propose, propose_plan};
use super::start::{MAX_APPLIES, PROPAGATION, Particulars, is_replacing, pace, start};
use super::{Action, End, Step, blocked, invalid, rest, revise, stall};
use crate::api::Rights;
use crate::digest::Digest;
use crate::object::{CREATE_PENDING, EXTERNAL_NAME};
use crate::reconcile::facts::{Facts, Goal, Observed, Obstacle};
use crate::reconcile::prepare::inherit::specified_paths;
use crate::reconcile::verdict::{Again, Situation, Stall, backoff};
use crate::record::{Ending, Inheritance, OperationKind, Place, PlanAction, Record, Resource, TerraformId};
use crate::status::OperationState;

/// The object must still name the resource that the record holds.
pub fn check_name(facts: &Facts, draft: &mut Record) -> Step {
    let reborn = draft.uid != facts.object.uid();
    let named = match facts.object.external_name() {
        None if reborn => facts.kind.default_external_name(&facts.object.0),
        name => name.map(str::to_owned),
    };
    if let (Some(_), Some(recorded), Some(named)) = (&draft.resource, draft.external_name.clone(), named)
        && recorded != named
    {
        let why = format!(
            "The external name is {named:?}, but this object's record holds the resource {recorded:?}"
        );
        return target_changed(facts, draft, why, &format!("Set {EXTERNAL_NAME} to {recorded:?}"));
    }
    if reborn {
        draft.uid = facts.object.uid().to_owned();
        return revise(draft);
    }
    Ok(())
}

/// Stalls, until a person says that the recorded resource is to be left behind.
pub fn target_changed<T>(facts: &Facts, draft: &mut Record, why: String, revert: &str) -> Step<T> {
    let proposal = propose(facts, draft, PlanAction::Abandon, Digest::of(&why), Vec::new);
    if !proposal.approved {
        let message = format!("{why}. {revert} to keep it; to leave it behind, unmanaged, {}.", proposal.how);
        return stall(Stall::TargetChanged, message);
    }
    draft.forget_resource();
    draft.uid = facts.object.uid().to_owned();
    (draft.external_name, draft.place, draft.plan, draft.streak) = (None, None, None, None);
    revise(draft)
}

/// An absence counts only in the place where the resource was.
pub fn check_place(facts: &Facts, draft: &mut Record) -> Step {
    let here = &facts.configuration()?.place;
    if draft.place.as_ref().is_none_or(|there| there == here) {
        return Ok(());
    }
    let name = |place: Option<&Place>| place.and_then(|place| place.config.as_ref()).map(ToString::to_string);
    let why = match (name(draft.place.as_ref()), name(Some(here))) {
        (Some(there), Some(here)) if there != here => {
            format!("The resource was managed through {there}, and {here} does not find it")
        }
        (_, here) => format!(
            "The settings of {} have changed, and the resource is not found with the new ones",
            here.unwrap_or("the provider".to_owned())
        ),
    };
    target_changed(facts, draft, why, "Undo that change")
}

/// The record holds no resource.
pub fn find_or_create(facts: &Facts, draft: &mut Record, rights: Rights) -> End {
    trace_attempt(facts, draft)?;
    // The record went during a create, before any annotation could say that there had been one.
    let shown = facts.status.last_operation.as_ref().filter(|shown| shown.kind == OperationKind::Create);
    if let Some(create) = shown.filter(|shown| shown.state == OperationState::Running && !draft.established)
        && !facts.object.has_create_annotations()
    {
        return Err(Action::Mark(vec![(CREATE_PENDING, create.started_at.clone())]));
    }
    if facts.has_unrecorded_past() {
        rebuild(facts, draft, rights)?;
    }
    // A name that we wrote, for a resource that is gone, is no request to import.
    let asked = facts.object.external_name().filter(|name| Some(*name) != draft.external_name.as_deref());
    let id = match asked {
        Some(name) => terraform_id(facts, Some(name))?,
        None => derived_id(facts)?,
    };
    if let Some(id) = &id
        && let Some(found) = facts.lookup(id)?
    {
        if asked.is_none() && rights.writes() && !facts.options.adopt_by_name {
            refuse_stranger(facts, draft, id, found)?;
        }
        if rights.writes() {
            claim(facts, draft, id)?;
        }
        return adopt(facts, draft, id, found, facts.external_name());
    }
    create(facts, draft, rights, id.as_ref())
}

fn refuse_stranger(facts: &Facts, draft: &mut Record, id: &TerraformId, found: &Observed) -> Step {
    let just_deleted = draft.last.as_ref().is_some_and(|last| last.operation.kind == OperationKind::Delete);
    if just_deleted && facts.remaining_after(Ending::Succeeded, PROPAGATION).is_some() {
        return rest(
            Situation::Unconfirmed("It was deleted, but still shows.".to_owned()),
            Again::After(backoff(1)),
        );
    }
    let how = match facts.external_name().or_else(|| facts.kind.external_name(&found.state.value)) {
        Some(name) if facts.object.external_name() != Some(&name) => {
            format!("set the annotation {EXTERNAL_NAME}={name}")
        }
        _ => match propose(facts, draft, PlanAction::Adopt, Digest::of(id), Vec::new) {
            proposal if proposal.approved => return Ok(()),
            proposal => proposal.how,
        },
    };
    stall(
        Stall::Conflict,
        format!("{} exists, and this object did not create it. To take it over, {how}.", id.0),
    )
}

/// Finds out what a create that returned no state left behind. Goes on only if that is nothing.
pub fn trace_attempt(facts: &Facts, draft: &mut Record) -> Step {
    let (Some(attempt), Some(last)) = (draft.attempt.clone(), draft.last.clone()) else { return Ok(()) };
    if let Some(id) = &attempt.lookup {
        let Some(found) = facts.lookup(id)? else {
            // Correcting the ProviderConfig is how many a failed create is mended.
            return if last.ending == Ending::Lost { check_place(facts, draft) } else { Ok(()) };
        };
        let incomplete = (last.ending == Ending::Failed).then_some(last.message);
        let found = Observed { resource: Resource { incomplete, ..found.resource.clone() }, ..found.clone() };
        draft.created = true;
        return adopt(facts, draft, id, &found, attempt.external_name);
    }
    let named =
        facts.object.external_name().filter(|name| Some(*name) != last.operation.annotation.as_deref());
    let mut hint = String::new();
    if let Some(name) = named {
        if let Some(id) = terraform_id(facts, Some(name))?
            && let Some(found) = facts.lookup(&id)?
        {
            claim(facts, draft, &id)?;
            draft.move_on();
            draft.created = true;
            return adopt(facts, draft, &id, found, Some(name.to_owned()));
        }
        hint = format!(" There is no resource named {name:?}.");
    }
    if facts.object.annotation(CREATE_PENDING).is_none() {
        draft.attempt = None;
        return Ok(());
    }
    let message = format!(
        "A create that began at {} was lost, and only the cloud knows the resource's ID. Look for it there. If it \
         exists, set the annotation {EXTERNAL_NAME} to the ID that the provider imports it by; if not, remove the \
         annotation {CREATE_PENDING}.{hint}",
        crate::status::whole_second(last.operation.started_at)
    );
    stall(Stall::CreateOutcomeUnknown, message)
}

/// Goes on only if the resource is gone, and no annotation says that it was ever created for this object.
fn rebuild(facts: &Facts, draft: &mut Record, rights: Rights) -> Step {
    if !facts.kind.local_only
        && let Some(id) = terraform_id(facts, facts.external_name().as_deref())?
        && let Some(found) = facts.lookup(&id)?
    {
        if rights.writes() {
            claim(facts, draft, &id)?;
        }
        draft.rebuilt = true;
        return adopt(facts, draft, &id, found, facts.external_name());
    }
    if !facts.object.has_create_annotations() {
        draft.rebuilt = true;
        return Ok(());
    }
    let message = "The object's annotations say that it had a resource, but there is no record of it and it cannot be \
                   imported. Restore the record, or correct the external name. To make a new resource, remove the \
                   annotations crossplane.io/external-create-*.";
    stall(Stall::RecordLost, message.to_owned())
}

pub fn adopt<T>(
    facts: &Facts,
    draft: &mut Record,
    id: &TerraformId,
    found: &Observed,
    name: Option<String>,
) -> Step<T> {
    draft.resource = Some(Resource { found_as: Some(id.clone()), ..found.resource.clone() });
    draft.external_name = name.or_else(|| facts.kind.external_name(&found.state.value));
    draft.place = Some(facts.configuration()?.place.clone());
    draft.established = true;
    (draft.attempt, draft.plan) = (None, None);
    revise(draft)
}

/// No resource exists. `absent` is the ID that was looked for.
pub fn create(facts: &Facts, draft: &mut Record, rights: Rights, absent: Option<&TerraformId>) -> End {
    if !rights.create {
        draft.plan = None;
        let message = match absent {
            Some(id) => {
                format!("The resource {} does not exist, and managementPolicies does not allow Create.", id.0)
            }
            None => format!(
                "managementPolicies does not allow Create: set {EXTERNAL_NAME} to an existing resource's ID."
            ),
        };
        return rest(Situation::Missing(message), Again::Backoff);
    }
    let inputs = facts.inputs()?;
    let plan = facts.plan(Goal::Create)?;
    let lookup = derived_id(facts)?;
    let proposal = propose_plan(facts, draft, PlanAction::Create, plan);
    let unseen = draft.streak.as_ref().filter(|streak| streak.inputs == inputs.basis.inputs);
    let streak = match unseen.map_or(0, |streak| streak.applies) {
        // Each try may have left a resource that nobody knows the ID of, so this does not go on at every poll.
        MAX_APPLIES.. if lookup.is_none() && !proposal.approved => {
            let message = format!(
                "It was created {MAX_APPLIES} times, and each time no read found it. Look in the cloud for what \
                 was made. To try once more, {}.",
                proposal.how
            );
            return stall(Stall::PerpetualDiff, message);
        }
        MAX_APPLIES.. if proposal.approved => draft.streak.clone(),
        _ => Some(pace(facts, &inputs.basis, vec![Path(Vec::new())], "the resource is not found")?),
    };
    if !is_replacing(draft, &inputs.basis) {
        gate(facts, draft, &proposal)?;
    }
    let mut record = draft.clone();
    record.forget_resource();
    // Should this create never start, the earlier one is still to be traced.
    record.attempt = draft.attempt.clone();
    record.inheritance =
        Inheritance::Open { specified: specified_paths(&facts.kind.schema.block, &inputs.desired.config) };
    if let Some(id) = &lookup {
        claim(facts, &mut record, id)?;
    }
    let external_name = facts.kind.default_external_name(&facts.object.0).and(facts.external_name());
    start(facts, &record, Goal::Create, inputs.basis.clone(), Particulars { streak, external_name, lookup })
}

/// The ID that a resource made from this spec has, unless the cloud assigns it.
pub fn derived_id(facts: &Facts) -> Step<Option<TerraformId>> {
    let name = facts.kind.default_external_name(&facts.object.0).and(facts.external_name());
    terraform_id(facts, name.as_deref())
}

pub fn terraform_id(facts: &Facts, name: Option<&str>) -> Step<Option<TerraformId>> {
    // Where the name is the ID, it needs no inputs, and an object that is being deleted may have none.
    let config = match facts.kind.terraform_id(name, &Value::Null, &Value::Null) {
        Ok(Some(id)) if !facts.kind.arguments_choose_id() => return Ok(Some(TerraformId(id))),
        _ => &facts.inputs()?.desired.config,
    };
    let Some(provider) = &facts.configuration()?.block else {
        return blocked(Obstacle::Failed(
            "the ProviderConfig is gone, and the resource's ID depends on it".to_owned(),
        ));
    };
    Ok(facts.kind.terraform_id(name, config, provider).or_else(invalid)?.map(TerraformId))
}

/// Takes the resource for this object, unless another manages it.
pub fn claim(facts: &Facts, draft: &mut Record, id: &TerraformId) -> Step {
    let Some(claim) = claim_on(facts, &facts.configuration()?.place, id) else { return Ok(()) };
    if let Some(holder) = facts.holder(&claim)? {
        let message = format!(
            "{} is managed by {holder}. Delete one of the two objects, or make it observe-only.",
            id.0
        );
        return rest(Situation::Stalled(Stall::Conflict, message), Again::Backoff);
    }
    draft.claim = Some(claim);
    Ok(())
}

/// Whether another object has the better claim. Two shards can both record one before either sees the other's,
/// and then the first by name keeps it. An ID that the cloud gave to our own create is ours whatever it reads.
pub fn is_contested(facts: &Facts, record: &Record, claim: &Digest) -> Step<bool> {
    let assigned =
        record.created && record.resource.as_ref().is_some_and(|resource| resource.found_as.is_none());
    Ok(match &record.claim {
        Some(_) if assigned => false,
        Some(_) => facts.holder(claim)?.is_some_and(|holder| holder.comes_before(&facts.key)),
        None => facts.holder(claim)?.is_some(),
    })
}

/// An ID names one resource in one place, unless the profile says that it does everywhere.
pub fn claim_on(facts: &Facts, place: &Place, id: &TerraformId) -> Option<Digest> {
    let kind = &facts.kind;
    match kind.global_ids {
        _ if kind.local_only => None,
        true => Some(Digest::of((&kind.type_name, id.0.to_lowercase()))),
        false => Some(Digest::of((&kind.type_name, &place.settings, id))),
    }
}
