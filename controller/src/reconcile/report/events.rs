//! The events that a change of status calls for. Their reasons are Crossplane's, where it has one.

use trestle_proto::UNKNOWN_TEXT;

use super::conditions::failure_message;
use crate::object::APPROVED_PLAN;
use crate::reconcile::facts::Facts;
use crate::record::{Binding, Ending, OperationKind, Record, Trigger};
use crate::status::{PlanAction, STALLED, SYNCED, Status, Truth, bounded, reason};

#[derive(Debug, PartialEq)]
pub struct Event {
    pub warning: bool,
    pub reason: String,
    pub message: String,
}

pub fn events(facts: &Facts, new: &Status) -> Vec<Event> {
    let event = |warning, reason: &str, message: &str| Event {
        warning,
        reason: reason.into(),
        message: message.into(),
    };
    let mut events = Vec::from_iter(completion(facts));
    let said =
        |status: &Status| status.condition(SYNCED).map(|synced| (synced.status, synced.reason.clone()));
    if let Some(synced) =
        new.condition(SYNCED).filter(|_| events.is_empty() && said(new) != said(&facts.status))
    {
        events.extend(match (synced.status, synced.reason.as_str()) {
            (_, reason) if new.condition(STALLED).is_some() => Some(event(true, reason, &synced.message)),
            (_, reason::RECONCILE_PAUSED) => Some(event(false, "ReconciliationPaused", &synced.message)),
            (_, reason::WAITING_FOR_APPROVAL) => Some(event(false, &synced.reason, &synced.message)),
            (Truth::False, _) => Some(event(true, "CannotObserveExternalResource", &synced.message)),
            _ => None,
        });
    }
    events.extend(approval(facts, new).map(|message| event(false, "PlanApproved", &message)));
    if let Some(token) = new
        .last_handled_reconcile_at
        .as_ref()
        .filter(|_| new.last_handled_reconcile_at != facts.status.last_handled_reconcile_at)
    {
        events.push(event(
            false,
            "ReconcileRequestHandled",
            &bounded(&format!("Handled the request {token}.")),
        ));
    }
    events
}

/// The object goes without a last status, so these say what became of its resource.
pub fn last_events(facts: &Facts, keep_record: bool) -> Vec<Event> {
    let may_delete = !keep_record && facts.kind.rights(&facts.object.0).is_ok_and(|rights| rights.delete);
    let is_imported = matches!(facts.record.binding(), Binding::Imported(_));
    let spared = (may_delete && is_imported && facts.observed(&[]).is_some()).then(|| Event {
        warning: true,
        reason: "ExternalResourceNotOwned".to_owned(),
        message: "The resource that was imported stays in the cloud, because it never became this object's."
            .to_owned(),
    });
    completion(facts).into_iter().chain(spared).collect()
}

/// The plan that the object has shown is being carried out, with a person's leave.
fn approval(facts: &Facts, new: &Status) -> Option<String> {
    let plan = facts.status.plan.as_ref().filter(|plan| facts.object.approves(plan))?;
    let is_carried_out = match plan.action {
        // These have no operation.
        PlanAction::Adopt | PlanAction::Abandon => new.plan.as_ref().is_none_or(|it| it.id != plan.id),
        _ => {
            let was_held = facts.status.condition(STALLED).is_some()
                || facts.status.condition(SYNCED).is_some_and(|it| it.reason.starts_with(reason::WAITING));
            was_held
                && new.last_operation != facts.status.last_operation
                && new.history.first()?.audit.approved
        }
    };
    let by = facts.object.writer_of(&["metadata", "annotations", APPROVED_PLAN]);
    let by = by.map(|manager| format!(" by {manager}")).unwrap_or_default();
    is_carried_out.then(|| format!("The plan {} ({:?}) was approved{by}.", plan.id, plan.action))
}

fn completion(facts: &Facts) -> Option<Event> {
    let last = facts.unreported()?;
    let (kind, changed) = (last.operation.kind, &last.operation.changed);
    if last.ending != Ending::Succeeded {
        let reason = format!("Cannot{kind:?}ExternalResource");
        return Some(Event { warning: true, reason, message: failure_message(last) });
    }
    let what = if changed.is_empty() { "the external resource".to_owned() } else { changed.join(", ") };
    let message = bounded(&format!("{}{kind:?}d {what}.", drift(&facts.record).unwrap_or_default()));
    Some(Event { warning: false, reason: format!("{kind:?}dExternalResource"), message })
}

/// What the cloud had done to the resource, if that is why the last operation ran.
fn drift(record: &Record) -> Option<String> {
    let history = record.operations();
    let mut tries = history.iter().skip_while(|past| past.operation.trigger == Trigger::Retry);
    let first = tries.next().filter(|first| first.audit.drift)?;
    let follows_a_delete = tries.next().is_some_and(|past| past.operation.kind == OperationKind::Delete);
    match first.operation.kind {
        OperationKind::Update => {
            let known = first.audit.changes.iter().filter(|change| change.to != UNKNOWN_TEXT);
            let each = known.map(|it| format!("{} was {} and should be {}", it.path, it.from, it.to));
            let each = Vec::from_iter(each).join("; ");
            Some(format!(
                "The resource had changed in the cloud{}{each}. ",
                if each.is_empty() { "" } else { ": " }
            ))
        }
        OperationKind::Create if !follows_a_delete => {
            Some("The resource was gone from the cloud. ".to_owned())
        }
        OperationKind::Create | OperationKind::Delete => {
            Some("No edit has caused this replacement. ".to_owned())
        }
    }
}
