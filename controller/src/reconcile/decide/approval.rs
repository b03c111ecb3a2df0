//! Pending changes: how they are shown, and which wait for a person.

use clap::ValueEnum;
use serde_json::{Value as Json, json};
use trestle_proto::plan::{Action as Effect, Change, changes};
use trestle_proto::{Path, Value};

use super::{Step, blocked, invalid};
use crate::digest::Digest;
use crate::object::{APPROVAL, APPROVED_PLAN};
use crate::options::Approval;
use crate::reconcile::facts::{Facts, Obstacle, Plan, Wait};
use crate::record::{ChangeView, PendingPlan, PlanAction, PlanView, Record};

const MAX_CHANGES: usize = 40;
const MAX_VALUE_BYTES: usize = 512;

pub struct Proposal {
    pub approved: bool,
    /// The sentence that tells how to approve it.
    pub how: String,
}

pub fn policy(facts: &Facts) -> Step<Approval> {
    match facts.object.annotation(APPROVAL) {
        None => Ok(facts.options.approval),
        Some(text) => Approval::from_str(text.trim(), true)
            .or_else(|_| invalid(format!("annotation {APPROVAL} is {text:?}: use replace, always or never"))),
    }
}

/// Puts a provider's plan into the draft.
pub fn propose_plan(facts: &Facts, draft: &mut Record, action: PlanAction, plan: &Plan) -> Proposal {
    let (prior, planned) = (&plan.prior, &plan.planned.value);
    // The inputs count too, because a write-only value shows in no plan.
    let inputs = facts.known_inputs().map(|inputs| &inputs.basis.inputs);
    let changes = match planned {
        Value::Map(attributes) if prior.is_null() => attributes
            .iter()
            .filter(|(_, to)| !to.is_empty() && **to != Value::Unknown)
            .map(|(name, to)| Change { path: Path::attr(name), from: Value::Null, to: to.clone() })
            .collect(),
        _ => changes(prior, planned),
    };
    let each = changes
        .iter()
        .map(|change| (&change.path, Digest::of_value(&change.from), Digest::of_value(&change.to)));
    let subject = Digest::of((inputs, each.collect::<Vec<_>>()));
    propose(facts, draft, action, subject, || views(facts, changes, &plan.effect))
}

/// Puts a change into the draft. It keeps its id for as long as it is the same change.
pub fn propose(
    facts: &Facts,
    draft: &mut Record,
    action: PlanAction,
    subject: Digest,
    views: impl FnOnce() -> Vec<ChangeView>,
) -> Proposal {
    let digest = Digest::of((action, subject));
    let pending = facts.record.plan.clone().filter(|pending| pending.digest == digest).unwrap_or_else(|| {
        let mut changes = views();
        let omitted = changes.len().checked_sub(MAX_CHANGES).filter(|more| *more > 0);
        changes.truncate(MAX_CHANGES);
        let id = Digest::of((facts.nonce.to_string(), &digest)).to_string()[..12].to_owned();
        PendingPlan { digest, view: PlanView { id, action, changes, omitted } }
    });
    let id = &pending.view.id;
    let proposal = Proposal {
        approved: facts.object.annotation(APPROVED_PLAN).map(str::trim) == Some(id),
        how: format!("set the annotation {APPROVED_PLAN}={id}"),
    };
    draft.plan = Some(pending);
    proposal
}

/// Why a change needs approval whatever the policy: nobody has asked for it.
pub fn caution(facts: &Facts, record: &Record) -> Option<String> {
    if record.rebuilt {
        return Some("The state was rebuilt without a record, so the first change needs approval".to_owned());
    }
    let (before, now) = (unvouched(facts, record)?, &facts.kind.provider_version);
    let basis = &facts.known_inputs()?.basis;
    // A version may add fields, which changes the digest of a spec that nobody has touched.
    let untouched = record.applied.as_ref().is_none_or(|applied| {
        applied.inputs == basis.inputs
            || (applied.generation, &applied.secrets, &applied.references)
                == (basis.generation, &basis.secrets, &basis.references)
    });
    // Or else any edit would carry a held change through with it.
    let held = facts.record.plan.is_some()
        && facts.record.resource.as_ref().is_some_and(|resource| resource.provider_version == *now);
    ((untouched || held) && !facts.object.is_deleting())
        .then(|| format!("The provider went from version {before} to {now}, which may be why this differs"))
}

/// The provider's earlier version, until the present one has found the resource in order or changed it.
pub fn unvouched<'a>(facts: &Facts, record: &'a Record) -> Option<&'a str> {
    let before = record.vouched_by.as_deref()?;
    (record.resource.is_some() && before != facts.kind.provider_version).then_some(before)
}

/// Waits, if this change needs approval.
pub fn gate(facts: &Facts, draft: &Record, proposal: &Proposal) -> Step {
    let always = (policy(facts)? == Approval::Always).then(|| "Every change needs approval".to_owned());
    match caution(facts, draft).or(always).filter(|_| !proposal.approved) {
        Some(why) => blocked(Obstacle::Waiting(
            Wait::Approval,
            format!("{why}. To let status.plan through, {}.", proposal.how),
        )),
        None => Ok(()),
    }
}

/// What forces a replacement comes first and what merely becomes unknown last, since the list may be cut.
fn views(facts: &Facts, mut changes: Vec<Change>, effect: &Effect) -> Vec<ChangeView> {
    let forcing: &[Path] = if let Effect::Replace(paths) = effect { paths } else { &[] };
    let forces = |change: &Change| forcing.iter().any(|path| path.overlaps(&change.path));
    changes.sort_by_key(|change| (!forces(change), change.to == Value::Unknown));
    let scrubber = facts.scrubber();
    let show = |path: &Path, value: &Value| {
        let shown: Json = facts.kind.show(path, value);
        let text = shown.to_string();
        match text.len() {
            length if length > MAX_VALUE_BYTES => json!(format!("({length} bytes)")),
            // A provider may copy a secret into an attribute that it does not mark.
            _ if scrubber.scrub(&text) != text => json!(trestle_proto::MASK),
            _ => shown,
        }
    };
    let view = |change: &Change| ChangeView {
        path: facts.kind.spell(&change.path, &facts.object.0),
        from: show(&change.path, &change.from),
        to: show(&change.path, &change.to),
        forces_replacement: forces(change),
    };
    changes.iter().map(view).collect()
}
