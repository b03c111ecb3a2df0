//! The change in `status.plan`, and whether a person has approved it.

use serde::Serialize;
use serde_json::{Value as Json, json};
use trestle_proto::plan::{Change, changes};
use trestle_proto::{Path, Value};

use super::destroy::is_about_deletion;
use crate::digest::Digest;
use crate::object::APPROVED_PLAN;
use crate::reconcile::facts::{Facts, Plan};
use crate::record::{Proposal, Record};
use crate::status::{PendingChange, PendingPlan, PlanAction};

const MAX_CHANGES: usize = 40;
const MAX_VALUE_BYTES: usize = 512;

pub struct Approval {
    pub given: bool,
    /// The words that tell how to give it.
    pub how: String,
}

/// Puts into the draft a change that has no fields to show.
pub fn propose(facts: &Facts, draft: &mut Record, action: PlanAction, subject: impl Serialize) -> Approval {
    put(facts, draft, action, Digest::of(subject), Vec::new)
}

/// Puts a provider's plan into the draft. A replacement shows the way to its `successor`, since that is what runs.
pub fn propose_plan(
    facts: &Facts,
    draft: &mut Record,
    action: PlanAction,
    plan: &Plan,
    successor: Option<&Plan>,
) -> Approval {
    let (prior, planned) = (&plan.prior, &successor.unwrap_or(plan).planned.value);
    let mut changes = match planned {
        Value::Map(attributes) if prior.is_null() => attributes
            .iter()
            .filter(|(_, to)| **to != Value::Unknown)
            .map(|(name, to)| Change { path: Path::attr(name), from: Value::Null, to: to.clone() })
            .collect(),
        _ => changes(prior, planned),
    };
    // A read gives "" or [] for what is unset, where the plan of a new resource has null.
    changes.retain(|it| action == PlanAction::Update || !(it.from.is_empty() && it.to.is_empty()));
    // What the provider will compute anew may change at every read, and must not void an approval.
    let from = |it: &Change| Digest::of_value(if it.to == Value::Unknown { &Value::Null } else { &it.from });
    // Nor must the update that may come before a replacement's delete.
    let counted = changes.iter().filter(|it| successor.is_none() || !is_about_deletion(&it.path));
    let each: Vec<_> = counted.map(|it| (&it.path, from(it), Digest::of_value(&it.to))).collect();
    // The inputs count too, because a write-only value shows in no plan.
    let subject = Digest::of((facts.known_inputs().map(|inputs| &inputs.versions.inputs), each));
    put(facts, draft, action, subject, || shown(facts, changes, plan.forcing()))
}

/// A change keeps its id for as long as it is the same change.
fn put(
    facts: &Facts,
    draft: &mut Record,
    action: PlanAction,
    subject: Digest,
    changes: impl FnOnce() -> Vec<PendingChange>,
) -> Approval {
    let digest = Digest::of((action, subject));
    let proposal =
        facts.record.proposal().clone().filter(|known| known.digest == digest).unwrap_or_else(|| {
            let mut changes = changes();
            let omitted = changes.len().checked_sub(MAX_CHANGES).filter(|more| *more > 0);
            changes.truncate(MAX_CHANGES);
            let id = Digest::of((facts.nonce.to_string(), &digest)).to_string()[..12].to_owned();
            let drift = matches!(action, PlanAction::Create | PlanAction::Update | PlanAction::Replace)
                && facts.is_applied();
            Proposal { digest, plan: PendingPlan { id, action, changes, omitted, drift } }
        });
    let how = format!("set the annotation {APPROVED_PLAN}={}", proposal.plan.id);
    let given = facts.object.approves(&proposal.plan);
    draft.set_proposal(Some(proposal));
    Approval { given, how }
}

/// What forces a replacement comes first and what merely becomes unknown last, since the list may be cut.
fn shown(facts: &Facts, mut changes: Vec<Change>, forcing: &[Path]) -> Vec<PendingChange> {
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
    let each = changes.iter().map(|change| PendingChange {
        path: facts.kind.spell(&change.path, &facts.object.0),
        from: show(&change.path, &change.from),
        to: show(&change.path, &change.to),
        forces_replacement: forces(change),
    });
    each.collect()
}
