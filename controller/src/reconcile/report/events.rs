//! The events that a change of status calls for. Their reasons are Crossplane's, where it has one.

use super::conditions::failure_message;
use crate::reconcile::facts::Facts;
use crate::record::{Binding, Completed, Ending};
use crate::status::{STALLED, SYNCED, Status, Truth, bounded, reason};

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
    let mut events: Vec<_> = facts.unreported().map(completion).into_iter().collect();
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
    facts.unreported().map(completion).into_iter().chain(spared).collect()
}

fn completion(last: &Completed) -> Event {
    let (kind, changed) = (last.operation.kind, &last.operation.changed);
    if last.ending != Ending::Succeeded {
        return Event {
            warning: true,
            reason: format!("Cannot{kind:?}ExternalResource"),
            message: failure_message(last),
        };
    }
    let what = if changed.is_empty() { "the external resource".to_owned() } else { changed.join(", ") };
    Event {
        warning: false,
        reason: format!("{kind:?}dExternalResource"),
        message: bounded(&format!("{kind:?}d {what}.")),
    }
}
