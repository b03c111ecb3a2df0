//! The condition table.

use jiff::Timestamp;

use crate::object::PAUSED;
use crate::options::ReadyPolicy;
use crate::reconcile::facts::{Facts, Wait};
use crate::reconcile::verdict::Situation;
use crate::record::{Completed, Ending, OperationKind, Trigger};
use crate::status::Truth::{self, False, True, Unknown};
use crate::status::{
    ASYNC_OPERATION, Condition, LAST_ASYNC_OPERATION, READY, RECONCILING, STALLED, SYNCED, bounded, reason,
    whole_second,
};

/// A condition, short of its type and time.
#[derive(Clone)]
struct Saying {
    status: Truth,
    reason: String,
    message: String,
    generation: i64,
}

/// What a row of the table does to Ready.
enum Ready {
    Available,
    No(Saying),
    /// As it was, or this if there was none.
    AsItWas(Saying),
    /// As it was, but this under the strict policy too.
    UnlessStrict(Saying),
}

/// The generation that a situation speaks of. An edit during an operation is not yet seen.
pub fn generation(facts: &Facts, situation: &Situation) -> i64 {
    let operation = match situation {
        Situation::Running(_) => facts.record.intent.as_ref().map(|intent| &intent.operation),
        Situation::Failed => facts.record.last.as_ref().map(|last| &last.operation),
        _ => None,
    };
    operation.map_or(facts.object.generation(), |operation| operation.basis.generation)
}

/// Ready is last, because some health checks stop at the first condition that they know.
pub fn conditions(facts: &Facts, situation: &Situation) -> Vec<Condition> {
    let (mut synced, mut ready) = row(facts, situation);
    if !synced.message.is_empty() {
        let scrubber = facts.scrubber();
        let clean = |saying: &mut Saying| saying.message = bounded(&scrubber.scrub(&saying.message));
        clean(&mut synced);
        if let Ready::No(saying) | Ready::AsItWas(saying) | Ready::UnlessStrict(saying) = &mut ready {
            clean(saying);
        }
    }
    let mut conditions = of_operations(facts);
    if synced.status == Unknown {
        conditions.push(dated(facts, RECONCILING, Saying { status: True, ..synced.clone() }));
    }
    if let Situation::Stalled(..) = situation {
        conditions.push(dated(facts, STALLED, Saying { status: True, ..synced.clone() }));
    }
    let ready = by_policy(facts, ready, synced.generation);
    conditions.extend([dated(facts, SYNCED, synced), ready]);
    conditions
}

/// Synced and Ready.
fn row(facts: &Facts, situation: &Situation) -> (Saying, Ready) {
    let (record, generation) = (&facts.record, generation(facts, situation));
    let say = |status, reason: &str, message: &str| Saying {
        status,
        reason: reason.into(),
        message: message.into(),
        generation,
    };
    let exists = is_presumed_to_exist(facts);
    match situation {
        Situation::Running(remark) => {
            let operation = record.intent.as_ref().map(|intent| &intent.operation);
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
        Situation::Failed => match &record.last {
            Some(failure) => failed(failure),
            None => row(facts, &Situation::Erring("an operation failed".to_owned())),
        },
        Situation::Unconfirmed(message) => {
            (say(Unknown, "ReconcilePending", message), Ready::UnlessStrict(say(False, "Updating", "")))
        }
        Situation::Paused => {
            let message = format!("Paused by the annotation {PAUSED}, or by empty managementPolicies.");
            (say(False, reason::RECONCILE_PAUSED, &message), Ready::AsItWas(say(False, "Waiting", &message)))
        }
        Situation::Stalled(stall, message) => {
            let saying = say(False, stall.reason(), message);
            (saying.clone(), Ready::No(saying))
        }
        Situation::Waiting(wait, message) => {
            let reason = match wait {
                Wait::Reference => "WaitingForReference",
                Wait::Secret => "WaitingForSecret",
                Wait::ProviderConfig => "WaitingForProviderConfig",
                Wait::Approval => reason::WAITING_FOR_APPROVAL,
                Wait::Finalizers => "WaitingForFinalizers",
                Wait::Slot => "WaitingForSlot",
            };
            let waiting = say(False, "Waiting", message);
            (
                say(Unknown, reason, message),
                if exists { Ready::UnlessStrict(waiting) } else { Ready::No(waiting) },
            )
        }
        Situation::Missing(message) => {
            (say(False, "ReconcileError", message), Ready::No(say(False, "Unavailable", message)))
        }
        Situation::Erring(message) => {
            let saying = say(False, "ReconcileError", message);
            let unchanged = match facts.known_inputs() {
                _ if !record.established => true,
                Some(inputs) => record.settled.as_ref() == Some(&inputs.basis.inputs),
                None => {
                    facts.status.condition(READY).is_some_and(|ready| ready.observed_generation == generation)
                }
            };
            let as_it_was = exists && unchanged;
            (saying.clone(), if as_it_was { Ready::AsItWas(saying) } else { Ready::No(saying) })
        }
        Situation::Available => (say(True, "ReconcileSuccess", ""), Ready::Available),
        Situation::Differs => {
            let message = "The resource differs from the spec, and managementPolicies does not allow Update: see status.plan.";
            (say(True, "ReconcileSuccess", message), Ready::Available)
        }
    }
}

/// Until an object from upjet or a backup has a record, what it says of itself stands.
fn is_presumed_to_exist(facts: &Facts) -> bool {
    let says_so = || facts.status.condition(READY).is_some_and(|ready| ready.status == True);
    facts.record.existing().is_some() || (!facts.record.established && says_so())
}

fn failed(failure: &Completed) -> (Saying, Ready) {
    let (message, generation) = (failure_message(failure), failure.operation.basis.generation);
    let synced = Saying { status: False, reason: "ReconcileError".to_owned(), message, generation };
    let reason = match failure.operation.kind {
        OperationKind::Create => reason::CREATE_FAILED,
        OperationKind::Update => "UpdateFailed",
        OperationKind::Delete => "DeleteFailed",
    };
    let ready = Saying { reason: reason.to_owned(), ..synced.clone() };
    (synced, Ready::No(ready))
}

pub(super) fn failure_message(failure: &Completed) -> String {
    let verb = failure.operation.kind.verb();
    match failure.ending {
        Ending::Lost => format!("{verb} failed: its outcome is unknown: {}", failure.message),
        _ => format!("{verb} failed: {}", failure.message),
    }
}

fn by_policy(facts: &Facts, ready: Ready, generation: i64) -> Condition {
    let available = || {
        dated(
            facts,
            READY,
            Saying { status: True, reason: "Available".into(), message: String::new(), generation },
        )
    };
    let record = &facts.record;
    let deleting = facts.object.is_deleting()
        || record.intent.as_ref().is_some_and(|it| it.operation.kind == OperationKind::Delete);
    let exists = record.existing().is_some_and(|resource| resource.incomplete.is_none()) && !deleting;
    let was = facts
        .status
        .condition(READY)
        .filter(|was| was.status != True || is_presumed_to_exist(facts))
        .cloned();
    match (ready, facts.options.ready_policy) {
        (Ready::Available, _) => available(),
        (_, ReadyPolicy::Exists) if exists => was.filter(|was| was.status == True).unwrap_or_else(available),
        (Ready::No(saying), _) => dated(facts, READY, saying),
        (Ready::UnlessStrict(saying), ReadyPolicy::Strict) => {
            let is_own = |was: &Condition| {
                was.status == False && matches!(was.reason.as_str(), reason::CREATING | reason::DELETING)
            };
            was.filter(is_own).unwrap_or_else(|| dated(facts, READY, saying))
        }
        (Ready::AsItWas(saying) | Ready::UnlessStrict(saying), _) => {
            was.unwrap_or_else(|| dated(facts, READY, saying))
        }
    }
}

/// The two async conditions come from the record alone, times included, so no poll or restart can move them.
fn of_operations(facts: &Facts) -> Vec<Condition> {
    if super::has_no_record_to_show(facts) {
        let shown = [ASYNC_OPERATION, LAST_ASYNC_OPERATION].map(|kind| facts.status.condition(kind).cloned());
        return shown.into_iter().flatten().collect();
    }
    let last = facts.record.last.as_ref();
    let say = |status, reason: &str, generation| Saying {
        status,
        reason: reason.into(),
        message: String::new(),
        generation,
    };
    let present = match (&facts.record.intent, last) {
        (Some(intent), _) => {
            let started = whole_second(intent.operation.started_at);
            let since = last.map_or(started, |last| last.stamp.max(started));
            Some(at(ASYNC_OPERATION, say(False, "Ongoing", intent.operation.basis.generation), since))
        }
        (None, Some(last)) => {
            Some(at(ASYNC_OPERATION, say(True, "Finished", last.operation.basis.generation), last.stamp))
        }
        (None, None) => None,
    };
    let past = last.map(|last| {
        let generation = last.operation.basis.generation;
        let saying = match (last.ending, last.superseded) {
            (Ending::Succeeded, _) => say(True, "Success", generation),
            (_, Some(generation)) => say(True, "Superseded", generation),
            (_, None) => Saying {
                message: failure_message(last),
                ..say(False, &format!("Async{:?}Failure", last.operation.kind), generation)
            },
        };
        at(LAST_ASYNC_OPERATION, saying, last.stamp)
    });
    // A release that the user called off at the last moment has taken the record's history with it.
    let shown =
        || facts.status.condition(LAST_ASYNC_OPERATION).filter(|_| facts.object.is_deleting()).cloned();
    present.into_iter().chain(past.or_else(shown)).collect()
}

/// The time moves with the status or the reason.
fn dated(facts: &Facts, kind: &str, saying: Saying) -> Condition {
    let same =
        facts.status.condition(kind).filter(|was| was.status == saying.status && was.reason == saying.reason);
    at(kind, saying, same.map_or(whole_second(facts.now), |was| was.last_transition_time))
}

fn at(kind: &str, saying: Saying, time: Timestamp) -> Condition {
    let Saying { status, reason, message, generation } = saying;
    Condition {
        kind: kind.to_owned(),
        status,
        reason,
        message,
        last_transition_time: time,
        observed_generation: generation,
    }
}
