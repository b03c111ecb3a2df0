//! Which changes wait for a person, and why.

use std::fmt;

use clap::ValueEnum;
use trestle_proto::{Path, Value};

use super::name::derived_id;
use super::proposal::Approval;
use super::start::{MAX_APPLIES, changed_paths};
use super::{Step, blocked, invalid, late_init, stall};
use crate::object::APPROVAL;
use crate::options::Approval as Policy;
use crate::reconcile::facts::{Facts, Obstacle, Plan, Wait};
use crate::reconcile::recover::recover;
use crate::reconcile::situation::Stall;
use crate::record::{Binding, Origin, Record};
use crate::status::PlanAction;

#[derive(PartialEq)]
pub enum Hold {
    Policy,
    Rebuilt,
    FromTerraform,
    /// From one version of the provider to another.
    Upgraded(String, String),
    NotOwned,
    /// The same inputs have replaced the resource before, or its create did not finish.
    Repeated,
    /// Each create may have left a resource whose ID nobody knows.
    NeverFound,
}

/// `Adopt` and `Abandon` always wait.
pub fn hold(facts: &Facts, record: &Record, action: PlanAction) -> Step<Option<Hold>> {
    use PlanAction::{Create, Delete, Replace, Update};
    let policy = match facts.object.annotation(APPROVAL) {
        None => facts.options.approval,
        Some(text) => Policy::from_str(text.trim(), true).or_else(|_| {
            invalid(format!("annotation {APPROVAL} is {text:?}: use replace, always or never"))
        })?,
    };
    let (history, inputs) = (record.history(), facts.known_inputs().map(|inputs| &inputs.versions.inputs));
    let replaced = inputs.is_some() && history.replaced_for.as_ref() == inputs;
    let applies = history.streak.as_ref().filter(|it| Some(&it.inputs) == inputs).map_or(0, |it| it.applies);
    let (resource, now) = (record.resource(), &facts.kind.provider_version);
    let upgrade = history.provider_version.as_ref().filter(|before| resource.is_some() && *before != now);
    let rebuilt = record.origin() == Some(Origin::Rebuilt) || recover(facts).is_some();

    Ok(match (action, upgrade) {
        (Create, _) if applies >= MAX_APPLIES && derived_id(facts)?.is_none() => Some(Hold::NeverFound),
        // The second half of a replacement, which was approved as a whole.
        (Create, _) if replaced && resource.is_none() => None,
        (Replace | Delete, _) if matches!(record.binding(), Binding::Imported(_)) => Some(Hold::NotOwned),
        (Create | Update | Replace, _) if rebuilt && record.terraform().is_some() => {
            Some(Hold::FromTerraform)
        }
        (Create | Update | Replace, _) if rebuilt => Some(Hold::Rebuilt),
        (Create | Update | Replace, Some(before))
            if action == Replace || only_the_upgrade_explains(facts, record, action)? =>
        {
            Some(Hold::Upgraded(before.clone(), now.clone()))
        }
        (Replace, _)
            if (replaced && !is_renewal(facts, record)?)
                || resource.is_some_and(|it| it.incomplete.is_some()) =>
        {
            Some(Hold::Repeated)
        }
        (Replace, _) => (policy != Policy::Never).then_some(Hold::Policy),
        _ => (policy == Policy::Always).then_some(Hold::Policy),
    })
}

/// Whether only what the provider computes forces the replacement, as with a certificate that is due for renewal.
pub fn is_asked_by_provider(facts: &Facts, plan: &Plan) -> bool {
    let is_computed = |path: &Path| {
        let config = facts.known_inputs().and_then(|inputs| inputs.desired.config.at(path));
        facts.kind.schema.block.field_at(path).is_some_and(|field| field.computed)
            && config.is_none_or(Value::is_null)
    };
    !plan.forcing().is_empty() && plan.forcing().iter().all(is_computed)
}

/// The same, of a resource that has had an empty plan. One that is due as soon as it is made would be replaced for ever.
fn is_renewal(facts: &Facts, record: &Record) -> Step<bool> {
    Ok(record.history().streak.is_none()
        && is_asked_by_provider(facts, late_init::plan(facts, record, &[])?.1))
}

fn only_the_upgrade_explains(facts: &Facts, record: &Record, action: PlanAction) -> Step<bool> {
    let (Some(resource), now) = (facts.record.resource(), &facts.inputs()?.versions) else {
        return Ok(false);
    };
    // A version may add fields, which changes the digest of a spec that nobody has touched.
    let untouched = resource.applied.as_ref().is_none_or(|applied| {
        applied.inputs == now.inputs
            || (applied.generation, &applied.secrets, &applied.references)
                == (now.generation, &now.secrets, &now.references)
    });
    // Once the new version has proposed a change, a later edit must not carry it through. A retry is no later edit.
    let is_retry =
        facts.record.failure().is_some_and(|failure| failure.operation.inputs.inputs == now.inputs);
    let proposed =
        facts.record.proposal().is_some() && resource.state.provider_version == facts.kind.provider_version;
    let unasked = untouched || (proposed && !is_retry);
    if unasked || action == PlanAction::Create {
        return Ok(unasked);
    }
    // The edit may be one that changes nothing.
    let (goal, plan) = late_init::plan(facts, record, &[])?;
    let changed = changed_paths(&facts.kind.schema.block, plan);
    let Some(specified) = late_init::after(facts, &goal)?.specified else { return Ok(false) };
    Ok(plan.rewritten.is_empty()
        && !changed.iter().any(|path| specified.iter().any(|given| given.overlaps(path))))
}

/// Continues if this create, update or delete needs no approval, or has it.
pub fn wait_for_approval(facts: &Facts, record: &Record, action: PlanAction, approval: &Approval) -> Step {
    let Approval { given, how } = approval;
    match hold(facts, record, action)?.filter(|_| !given) {
        None => Ok(()),
        Some(hold @ Hold::NeverFound) => {
            stall(Stall::PerpetualDiff, format!("{hold}. To try once more, {how}."))
        }
        Some(hold) => {
            blocked(&Obstacle::Waiting(Wait::Approval, format!("{hold}. To let status.plan through, {how}.")))
        }
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Policy => write!(f, "Every change needs approval"),
            Self::Repeated => write!(f, "The resource was made from these very inputs"),
            Self::Rebuilt => {
                write!(f, "The state was rebuilt without a record, so the first change needs approval")
            }
            Self::FromTerraform => {
                write!(f, "The state came from Terraform, so the first change needs approval")
            }
            Self::Upgraded(before, now) => {
                write!(f, "The provider went from version {before} to {now}, which may be why this differs")
            }
            Self::NotOwned => write!(
                f,
                "There is no record, and the resource that was imported is not known to fit the spec, so it may be \
                 another's. To leave it in the cloud, set managementPolicies to [Observe]"
            ),
            Self::NeverFound => write!(
                f,
                "It was created {MAX_APPLIES} times, and each time no read found it. Look in the cloud for what was made"
            ),
        }
    }
}
