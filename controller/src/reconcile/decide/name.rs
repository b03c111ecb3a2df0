//! Which resource an object names: its external name, the Terraform ID made from that, and looking the ID up.

use trestle_proto::Value;

use super::ask::{need, optional};
use super::proposal::propose;
use super::{Action, Step, claim, failed, save_and_refresh, stall};
use crate::api::Cloud;
use crate::object::{CREATE_SUCCEEDED, EXTERNAL_NAME};
use crate::reconcile::facts::{Facts, Lookup, Observed, Question};
use crate::reconcile::situation::Stall;
use crate::record::{Binding, Origin, Place, Record, Resource, StoredState, TerraformId};
use crate::status::{PlanAction, whole_second};

/// Writes the annotations by which the object finds its resource again, should the record be lost.
pub fn annotate(facts: &Facts) -> Step {
    let (object, record) = (&facts.object, &facts.record);
    if record.resource().is_none() || record.uid() != object.uid() {
        return Ok(());
    }
    let (mut annotations, shown) = (Vec::new(), object.external_name());
    // A name that a person has put there since the operation began stays.
    let outdated = facts.unreported().is_some_and(|last| last.operation.annotation.as_deref() == shown);
    if let Some(name) = record.target().external_name.as_deref().filter(|name| Some(*name) != shown)
        && (outdated || shown.is_none())
    {
        annotations.push((EXTERNAL_NAME, name.to_owned()));
    }
    // It tells a controller that has lost the record neither to create a second resource nor to change this one.
    if let Binding::Bound(resource) = record.binding()
        && (resource.origin == Origin::Created || record.target().claim.is_some())
        && object.annotation(CREATE_SUCCEEDED).is_none()
    {
        annotations.push((CREATE_SUCCEEDED, whole_second(facts.now).to_string()));
    }
    if annotations.is_empty() { Ok(()) } else { Err(Action::Annotate(annotations)) }
}

/// Continues if the object still names the resource in the record, which may be an earlier object's.
pub fn check(facts: &Facts, draft: &mut Record) -> Step {
    let is_new_object = draft.uid() != facts.object.uid();
    let default = || facts.kind.default_external_name(&facts.object.0).filter(|_| is_new_object);
    if let Some(named) = facts.object.external_name().map(str::to_owned).or_else(default)
        && let Some(recorded) = draft.resource().and(draft.target().external_name.clone())
        && !facts.has_had_name(&named)
        && !facts.recorded_state().is_some_and(|state| facts.kind.is_short_name_of(&named, &state))
    {
        if draft.is_mismatch() {
            draft.undo_import();
            return save_and_refresh(draft);
        }
        let why = format!(
            "The external name is {named:?}, but this object's record holds the resource {recorded:?}"
        );
        return target_changed(facts, draft, why, &format!("Set {EXTERNAL_NAME} to {recorded:?}"));
    }
    draft.pass_to(facts.object.uid());
    if is_new_object { save_and_refresh(draft) } else { Ok(()) }
}

/// An absence counts only in the place where the resource was.
pub fn check_place(facts: &Facts, draft: &mut Record) -> Step {
    let here = facts.place()?;
    if draft.target().place.is_none() && draft.terraform().is_some() {
        let why = "The resource of the Terraform state is not found".to_owned();
        return target_changed(facts, draft, why, "Use a ProviderConfig for the account that Terraform used");
    }
    let Some(there) = draft.target().place.as_ref().filter(|there| *there != here) else { return Ok(()) };
    let name = |place: &Place| place.config.as_ref().map(ToString::to_string);
    let why = match (name(there), name(here)) {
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

/// Stalls, until a person says that the recorded resource is to be left behind.
pub fn target_changed<T>(facts: &Facts, draft: &mut Record, why: String, revert: &str) -> Step<T> {
    let approval = propose(facts, draft, PlanAction::Abandon, &why);
    if !approval.given {
        let message = format!("{why}. {revert} to keep it; to leave it behind, unmanaged, {}.", approval.how);
        return stall(Stall::TargetChanged, message);
    }
    draft.abandon();
    draft.pass_to(facts.object.uid());
    save_and_refresh(draft)
}

pub fn terraform_id(facts: &Facts, name: Option<&str>) -> Step<Option<TerraformId>> {
    // Where the name is the ID, it needs no inputs, and an object that is being deleted may have none.
    let config = match facts.kind.terraform_id(name, &Value::Null, &Value::Null) {
        Ok(Some(id)) if !facts.kind.arguments_choose_id() => return Ok(Some(TerraformId(id))),
        _ => &facts.inputs()?.desired.config,
    };
    let Some(settings) = &facts.configuration()?.block else {
        return failed("the ProviderConfig is gone, and the resource's ID depends on it".to_owned());
    };
    if let Some(why) = &facts.learned.discovery_error {
        return failed(format!("cannot find out the account, on which the resource's ID depends: {why}"));
    }
    let cloud = Cloud { settings, discovered: facts.learned.discovered.as_deref() };
    match facts.kind.terraform_id(name, config, cloud) {
        // In `plan`, it is known only after another object's apply.
        Err(_) if !config.is_known() => Ok(None),
        made => Ok(made.or_else(|why| facts.unusable_spec(why))?.map(TerraformId)),
    }
}

/// The ID that a resource made from this spec has, unless the cloud assigns it.
pub fn derived_id(facts: &Facts) -> Step<Option<TerraformId>> {
    terraform_id(facts, facts.chosen_name().as_deref())
}

/// The derived ID, if that is not the recorded resource's.
pub fn other_id(facts: &Facts, record: &Record) -> Step<Option<TerraformId>> {
    Ok(derived_id(facts)?.filter(|id| !is_recorded(facts, record, id)))
}

fn is_recorded(facts: &Facts, record: &Record, id: &TerraformId) -> bool {
    let Some(resource) = record.resource() else { return false };
    let is_same = |known: &TerraformId| known.0.eq_ignore_ascii_case(&id.0);
    let mut known = resource.found_as.iter().chain(&resource.state.id);
    known.any(|known| is_same(known) || is_same(&located(facts, known, &resource.state)))
}

/// The ID with the location that a state has, if the kind has locations.
pub fn located(facts: &Facts, id: &TerraformId, state: &StoredState) -> TerraformId {
    let parse = || Value::from_json(state.json.as_bytes(), facts.kind.schema.ty()).ok();
    let state = facts.kind.has_location().then(parse).flatten();
    TerraformId(facts.kind.located(&id.0, &state.unwrap_or(Value::Null)))
}

/// The ID of another resource, if the object has come to name one. Where the external name is the whole ID, the spec
/// counts only if it has named the same resource before.
pub fn newly_named_id(facts: &Facts, draft: &mut Record, observed: &Observed) -> Step<Option<TerraformId>> {
    let short = || facts.external_name().filter(|name| facts.kind.is_short_name(name));
    // No plan shows that an observer's spec has come to name another region.
    let location = |value| facts.kind.location_in(value);
    let has_moved = facts.kind.has_location()
        && !facts.rights()?.plans()
        && location(&facts.inputs()?.desired.config)
            .is_some_and(|it| Some(it) != location(&observed.state.value));
    let moved = || facts.external_name().filter(|_| has_moved);
    if let Some(name) = facts.chosen_name().or_else(short).or_else(moved) {
        return Ok(terraform_id(facts, Some(&name))?.filter(|id| !is_recorded(facts, draft, id)));
    }
    let Some(derived) = derived_id(facts)? else { return Ok(None) };
    // It differs from the real ID if the resource is in another subscription than the provider's.
    let settings = facts.configuration()?.block.as_ref().unwrap_or(&Value::Null);
    let cloud = Cloud { settings, discovered: facts.learned.discovered.as_deref() };
    let by_state = facts.kind.terraform_id(None, &observed.state.value, cloud).ok().flatten();
    if is_recorded(facts, draft, &derived) || by_state.is_some_and(|id| id.eq_ignore_ascii_case(&derived.0)) {
        draft.mark_named_by_spec();
        return Ok(None);
    }
    let has_named_it = draft.resource().is_some_and(|it| it.named_by_spec || it.origin == Origin::Created);
    Ok(has_named_it.then_some(derived))
}

pub enum Sought<'a> {
    Found(&'a Observed),
    Absent,
    /// A sentence with the provider's error. It says nothing of whether the resource exists.
    Refused(String),
    /// What the provider's read makes of it, whether or not it exists.
    Unconfirmed(&'a Observed),
}

pub const UNCONFIRMED: &str = "The provider cannot import the resource, and its read does not ask the cloud, so nothing confirms that it exists";

pub fn look_up<'a>(facts: &'a Facts, id: &TerraformId) -> Step<Sought<'a>> {
    facts.configuration()?;
    Ok(match need(facts.learned.lookups.get(id), || Question::Lookup(id.clone()))? {
        Lookup::Found(found) | Lookup::OnlyRead(found) => Sought::Found(found),
        Lookup::Absent => Sought::Absent,
        Lookup::Unconfirmed(state) => Sought::Unconfirmed(state),
        // Some importers fetch the resource, and call its absence an error. A read can tell, but it finds nothing
        // for a malformed ID either. So it counts only for an ID that the profile made from a whole spec.
        Lookup::Refused { read_finds_nothing: true, .. } if is_derived(facts, id)? => Sought::Absent,
        Lookup::Refused { why, .. } => {
            Sought::Refused(format!("The provider cannot import {:?}: {why}", id.0))
        }
    })
}

fn is_derived(facts: &Facts, id: &TerraformId) -> Step<bool> {
    Ok(matches!(facts.record.binding(), Binding::Attempted(attempt) if attempt.lookup.as_ref() == Some(id))
        || facts.rights()?.create && optional(derived_id(facts))?.flatten().as_ref() == Some(id))
}

/// As `look_up`, with a refusal reported as an error.
pub fn find<'a>(facts: &'a Facts, id: &TerraformId) -> Step<Option<&'a Observed>> {
    match look_up(facts, id)? {
        Sought::Found(found) => Ok(Some(found)),
        Sought::Absent => Ok(None),
        Sought::Unconfirmed(_) => {
            failed(format!("{UNCONFIRMED}. For a new resource, remove {EXTERNAL_NAME}."))
        }
        Sought::Refused(why) => failed(format!(
            "{why}. Set {EXTERNAL_NAME} to the ID that it imports the resource by or, for a new resource, remove it."
        )),
    }
}

/// Puts a resource that was found into the draft, unless another object manages it.
pub fn import(
    facts: &Facts,
    draft: &mut Record,
    id: &TerraformId,
    found: &Observed,
    name: Option<String>,
    origin: Origin,
) -> Step {
    let claim = if facts.rights()?.writes() { claim::take(facts, draft, id)? } else { None };
    let resource =
        Resource { state: found.stored.clone(), origin, found_as: Some(id.clone()), ..Resource::default() };
    draft.import(resource, facts.place()?.clone());
    draft.set_claim(claim);
    draft.rename(name.or_else(|| facts.kind.external_name(&found.state.value)), None);
    Ok(())
}
