//! The condition table.

use jiff::Timestamp;

use crate::object::{CANCEL_OPERATION, PAUSED};
use crate::options::ReadyPolicy;
use crate::reconcile::facts::{Facts, Wait};
use crate::reconcile::situation::Situation;
use crate::record::{Completed, Ending, Interruption, OperationKind, Trigger};
use crate::status::Truth::{self, False, True, Unknown};
use crate::status::{
    ASYNC_OPERATION, Condition, LAST_ASYNC_OPERATION, READY, RECONCILING, STALLED, SYNCED, bounded, reason,
    whole_second,
};

/// A condition without its type and time.
#[derive(Clone)]
struct Undated {
    status: Truth,
    reason: String,
    message: String,
    generation: i64,
}

/// What a row of the table does to Ready.
enum Ready {
    Available,
    No(Undated),
    /// As it was, or this if there was none.
    AsItWas(Undated),
    /// As it was, but this under the strict policy too.
    UnlessStrict(Undated),
}

/// The generation that a situation is about. An edit during an operation is not yet seen.
pub fn generation(facts: &Facts, situation: &Situation) -> i64 {
    let operation = match situation {
        Situation::Running(_) => facts.record.running().map(|intent| &intent.operation),
        Situation::Failed => facts.record.last().map(|last| &last.operation),
        _ => None,
    };
    operation.map_or(facts.object.generation(), |operation| operation.inputs.generation)
}

/// Ready is last, because some health checks stop at the first condition that they know.
pub fn conditions(facts: &Facts, situation: &Situation, from_record: bool) -> Vec<Condition> {
    let (mut synced, mut ready) = row(facts, situation);
    if !synced.message.is_empty() {
        let scrubber = facts.scrubber();
        let clean = |undated: &mut Undated| undated.message = bounded(&scrubber.scrub(&undated.message));
        clean(&mut synced);
        if let Ready::No(undated) | Ready::AsItWas(undated) | Ready::UnlessStrict(undated) = &mut ready {
            clean(undated);
        }
    }
    let shown = |kind| facts.status.condition(kind).cloned();
    let mut conditions = match from_record {
        true => of_operations(facts),
        false => [ASYNC_OPERATION, LAST_ASYNC_OPERATION].into_iter().filter_map(shown).collect(),
    };
    if synced.status == Unknown {
        conditions.push(dated(facts, RECONCILING, Undated { status: True, ..synced.clone() }));
    }
    if let Situation::Stalled(..) = situation {
        conditions.push(dated(facts, STALLED, Undated { status: True, ..synced.clone() }));
    }
    let mut ready = by_policy(facts, ready, synced.generation);
    if facts.object.is_deleting() && ready.status == True {
        let deleting = Undated { status: False, reason: reason::DELETING.into(), ..synced.clone() };
        ready = dated(facts, READY, deleting);
    }
    conditions.extend([dated(facts, SYNCED, synced), ready]);
    conditions
}

/// Synced and Ready.
fn row(facts: &Facts, situation: &Situation) -> (Undated, Ready) {
    let (record, generation) = (&facts.record, generation(facts, situation));
    let say = |status, reason: &str, message: &str| Undated {
        status,
        reason: reason.into(),
        message: message.into(),
        generation,
    };
    let exists = is_presumed_to_exist(facts);
    match situation {
        Situation::Running(remark) => {
            let operation = record.running().map(|intent| &intent.operation);
            if let Some(failure) =
                record.failure().filter(|_| operation.is_some_and(|it| it.trigger == Trigger::Retry))
            {
                return failed(failure);
            }
            let kind = operation.map_or(OperationKind::Update, |operation| operation.kind);
            let message = match remark {
                Some(remark) => format!("The {} is not known to have ended: {remark}.", kind.verb()),
                None => format!("The {} is running.", kind.verb()),
            };
            let ready = match kind {
                OperationKind::Create => Ready::No(say(False, reason::CREATING, "")),
                OperationKind::Delete => Ready::No(say(False, reason::DELETING, "")),
                OperationKind::Update => Ready::UnlessStrict(say(False, "Updating", "")),
            };
            (say(Unknown, "ReconcilePending", &message), ready)
        }
        Situation::Failed => match record.last() {
            Some(failure) if facts.is_to_be_cancelled(&failure.operation) => {
                let held = format!(
                    "It is tried again once the inputs change, or the annotation {CANCEL_OPERATION} is removed"
                );
                failed(&Completed { message: format!("{}. {held}.", failure.message), ..failure.clone() })
            }
            Some(failure) => failed(failure),
            None => row(facts, &Situation::Error("an operation failed".to_owned())),
        },
        Situation::Pending(message) => {
            (say(Unknown, "ReconcilePending", message), Ready::UnlessStrict(say(False, "Updating", "")))
        }
        Situation::Paused => {
            let message = format!("Paused by the annotation {PAUSED}, or by empty managementPolicies.");
            (say(False, reason::RECONCILE_PAUSED, &message), Ready::AsItWas(say(False, "Waiting", &message)))
        }
        Situation::Stalled(stall, message) => {
            let undated = say(False, stall.reason(), message);
            (undated.clone(), Ready::No(undated))
        }
        Situation::Waiting(wait, message) => {
            let reason = match wait {
                Wait::Reference => "WaitingForReference",
                Wait::Secret => "WaitingForSecret",
                Wait::ProviderConfig => "WaitingForProviderConfig",
                Wait::Approval => reason::WAITING_FOR_APPROVAL,
                Wait::Finalizers => "WaitingForFinalizers",
                Wait::Dependents => reason::WAITING_FOR_DEPENDENTS,
                Wait::Slot => "WaitingForSlot",
            };
            let waiting = say(False, "Waiting", message);
            (
                say(Unknown, reason, message),
                if exists { Ready::UnlessStrict(waiting) } else { Ready::No(waiting) },
            )
        }
        Situation::Missing(message) => {
            (say(False, reason::RECONCILE_ERROR, message), Ready::No(say(False, "Unavailable", message)))
        }
        Situation::Overdue => {
            let message =
                "A check of the resource is overdue. Its cloud may be slow, throttling or not answering.";
            (
                say(Unknown, reason::CHECK_OVERDUE, message),
                Ready::UnlessStrict(say(False, "Waiting", message)),
            )
        }
        Situation::Error(message) | Situation::Crashed(message) => {
            let is_crash = matches!(situation, Situation::Crashed(_));
            let undated = say(
                False,
                if is_crash { reason::PROVIDER_CRASHED } else { reason::RECONCILE_ERROR },
                message,
            );
            let unchanged = match facts.known_inputs() {
                _ if record.is_unknown() => true,
                Some(inputs) => {
                    record.resource().and_then(|it| it.synced.as_ref()) == Some(&inputs.versions.inputs)
                }
                None => {
                    facts.status.condition(READY).is_some_and(|ready| ready.observed_generation == generation)
                }
            };
            let as_it_was = exists && unchanged;
            (undated.clone(), if as_it_was { Ready::AsItWas(undated) } else { Ready::No(undated) })
        }
        Situation::Available => (say(True, "ReconcileSuccess", ""), Ready::Available),
        Situation::Differs => {
            let message = "The resource differs from the spec, and managementPolicies does not allow Update: see status.plan.";
            (say(True, "ReconcileSuccess", message), Ready::Available)
        }
    }
}

/// Until an object from upjet or a backup has a record, its Ready condition is believed.
fn is_presumed_to_exist(facts: &Facts) -> bool {
    let says_so = || facts.status.condition(READY).is_some_and(|ready| ready.status == True);
    (facts.record.existing().is_some() && !facts.record.is_mismatch())
        || (facts.record.is_unknown() && says_so())
}

fn failed(failure: &Completed) -> (Undated, Ready) {
    let (message, generation) = (failure_message(failure), failure.operation.inputs.generation);
    let synced = Undated { status: False, reason: reason::RECONCILE_ERROR.to_owned(), message, generation };
    if failure.interruption == Some(Interruption::Crashed) {
        let crashed = Undated { reason: reason::PROVIDER_CRASHED.to_owned(), ..synced };
        return (crashed.clone(), Ready::No(crashed));
    }
    let reason = match failure.operation.kind {
        OperationKind::Create => reason::CREATE_FAILED,
        OperationKind::Update => "UpdateFailed",
        OperationKind::Delete => "DeleteFailed",
    };
    let ready = Undated { reason: reason.to_owned(), ..synced.clone() };
    (synced, Ready::No(ready))
}

pub(super) fn failure_message(failure: &Completed) -> String {
    let verb = failure.operation.kind.verb();
    let how = if failure.interruption == Some(Interruption::Cancelled) { "was cancelled" } else { "failed" };
    match failure.ending {
        Ending::Lost => format!("{verb} {how}: its outcome is unknown: {}", failure.message),
        _ => format!("{verb} {how}: {}", failure.message),
    }
}

fn by_policy(facts: &Facts, ready: Ready, generation: i64) -> Condition {
    let available = || {
        dated(
            facts,
            READY,
            Undated { status: True, reason: "Available".into(), message: String::new(), generation },
        )
    };
    let record = &facts.record;
    let deleting = facts.object.is_deleting()
        || record.running().is_some_and(|it| it.operation.kind == OperationKind::Delete);
    let exists = record.existing().is_some_and(|resource| resource.incomplete.is_none())
        && !record.is_mismatch()
        && !deleting;
    let was = facts
        .status
        .condition(READY)
        .filter(|was| was.status != True || is_presumed_to_exist(facts))
        .cloned();
    match (ready, facts.options.ready_policy) {
        (Ready::Available, _) => available(),
        (_, ReadyPolicy::Exists) if exists => was.filter(|was| was.status == True).unwrap_or_else(available),
        (Ready::No(undated), _) => dated(facts, READY, undated),
        (Ready::UnlessStrict(undated), ReadyPolicy::Strict) => {
            let is_own = |was: &Condition| {
                was.status == False && matches!(was.reason.as_str(), reason::CREATING | reason::DELETING)
            };
            was.filter(is_own).unwrap_or_else(|| dated(facts, READY, undated))
        }
        (Ready::AsItWas(undated) | Ready::UnlessStrict(undated), _) => {
            was.unwrap_or_else(|| dated(facts, READY, undated))
        }
    }
}

/// The two async conditions come from the record alone, times included, so no poll or restart can move them.
fn of_operations(facts: &Facts) -> Vec<Condition> {
    let last = facts.record.last();
    let say = |status, reason: &str, generation| Undated {
        status,
        reason: reason.into(),
        message: String::new(),
        generation,
    };
    let present = match (facts.record.running(), last) {
        (Some(intent), _) => {
            let started = whole_second(intent.operation.started_at);
            let since = last.map_or(started, |last| last.stamp.max(started));
            Some(at(ASYNC_OPERATION, say(False, "Ongoing", intent.operation.inputs.generation), since))
        }
        (None, Some(last)) => {
            Some(at(ASYNC_OPERATION, say(True, "Finished", last.operation.inputs.generation), last.stamp))
        }
        (None, None) => None,
    };
    let past = last.map(|last| {
        let generation = last.operation.inputs.generation;
        let undated = match (last.ending, last.superseded) {
            (Ending::Succeeded, _) => say(True, "Success", generation),
            (_, Some(generation)) => say(True, "Superseded", generation),
            (_, None) => Undated {
                message: failure_message(last),
                ..say(False, &format!("Async{:?}Failure", last.operation.kind), generation)
            },
        };
        at(LAST_ASYNC_OPERATION, undated, last.stamp)
    });
    // If the policy changed between the removal of the record and that of the finalizer, the new record has no history.
    let shown =
        || facts.status.condition(LAST_ASYNC_OPERATION).filter(|_| facts.object.is_deleting()).cloned();
    present.into_iter().chain(past.or_else(shown)).collect()
}

/// The time moves with the status or the reason.
fn dated(facts: &Facts, kind: &str, undated: Undated) -> Condition {
    let same = facts
        .status
        .condition(kind)
        .filter(|was| was.status == undated.status && was.reason == undated.reason);
    at(kind, undated, same.map_or(whole_second(facts.now), |was| was.last_transition_time))
}

fn at(kind: &str, undated: Undated, time: Timestamp) -> Condition {
    let Undated { status, reason, message, generation } = undated;
    Condition {
        kind: kind.to_owned(),
        status,
        reason,
        message,
        last_transition_time: time,
        observed_generation: generation,
    }
}
