//! One object, as far as its status tells.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::api::{Names, SecretName};
use crate::object::{Key, Object};
use crate::record::OperationKind;
use crate::status::{Condition, PendingPlan, READY, STALLED, SYNCED, Truth, reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum State {
    Ready,
    Working,
    Waiting,
    Paused,
    /// It differs from its spec, and may not be updated.
    Differs,
    Failed,
    Stalled,
    /// Another object waits for it, and it does not exist.
    Missing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub key: Key,
    pub state: State,
    pub reason: String,
    pub message: String,
    pub since: Option<Timestamp>,
    pub operation: Option<(OperationKind, Timestamp)>,
    pub plan: Option<PendingPlan>,
    pub depends_on: BTreeSet<Key>,
    /// Its connection Secret.
    pub writes: Option<Key>,
}

impl Row {
    pub fn missing(key: Key) -> Row {
        let (reason, message, since, operation, plan, depends_on, writes) = Default::default();
        Row { key, state: State::Missing, reason, message, since, operation, plan, depends_on, writes }
    }

    pub fn entry(names: &Names, object: &Object) -> (Key, Row) {
        let (key, status) = (Key::new(names, object.namespace(), object.name()), &object.0["status"]);
        let plan = PendingPlan::deserialize(&status["plan"]).ok();
        let running = Some(&status["lastOperation"]).filter(|operation| operation["state"] == "Running");
        let operation = running.and_then(|it| Some((read(&it["type"])?, read(&it["startedAt"])?)));
        let (state, reason, message, since) = match judge(object, plan.as_ref(), operation.is_some()) {
            Some((state, it)) => (state, it.reason, it.message, Some(it.last_transition_time)),
            None => {
                let is_new = object.condition(SYNCED).is_none();
                let since = read(&object.0["metadata"]["creationTimestamp"]).filter(|_| is_new);
                (State::Waiting, "NotReconciledYet".to_owned(), String::new(), since)
            }
        };
        let sources = status["dependsOn"].as_array().into_iter().flatten();
        let secret = &object.0["spec"]["writeConnectionSecretToRef"];
        let namespace = object.namespace().or(secret["namespace"].as_str());
        let writes = namespace.zip(secret["name"].as_str()).map(|(namespace, name)| {
            Key::from(&SecretName { namespace: namespace.to_owned(), name: name.to_owned() })
        });
        let depends_on = sources.filter_map(|source| Key::parse(source.as_str()?)).collect();
        (key.clone(), Row { key, state, reason, message, since, operation, plan, depends_on, writes })
    }

    pub fn is_ok(&self) -> bool {
        self.state == State::Ready
    }

    pub fn to_json(&self) -> Json {
        let Row { key, state, reason, message, since, plan, .. } = self;
        json!({
            "group": key.group, "kind": key.kind, "namespace": key.namespace, "name": key.name,
            "state": state, "reason": reason, "message": message, "since": since, "plan": plan,
            "operation": self.operation.map(|(kind, started)| json!({"type": kind, "startedAt": started})),
            "dependsOn": Vec::from_iter(self.depends_on.iter().map(Key::to_string)),
        })
    }
}

fn read<'a, T: Deserialize<'a>>(json: &'a Json) -> Option<T> {
    T::deserialize(json).ok()
}

/// With the condition that says most about it. None while no controller has answered the present spec.
fn judge(object: &Object, plan: Option<&PendingPlan>, is_running: bool) -> Option<(State, Condition)> {
    let condition = |kind| read::<Condition>(object.condition(kind)?);
    let (synced, ready) = (condition(SYNCED)?, condition(READY));
    // Older Crossplane providers give no generation.
    if (1..object.generation()).contains(&synced.observed_generation) && !is_running {
        return None;
    }
    let not_ready = ready.clone().filter(|ready| ready.status != Truth::True);
    Some(match synced.status {
        _ if condition(STALLED).is_some_and(|it| it.status == Truth::True) => (State::Stalled, synced),
        _ if synced.reason == reason::RECONCILE_PAUSED => (State::Paused, synced),
        Truth::False => {
            (State::Failed, not_ready.filter(|it| it.message == synced.message).unwrap_or(synced))
        }
        Truth::Unknown if synced.reason.starts_with(reason::WAITING) => (State::Waiting, synced),
        Truth::Unknown => {
            let is_telling =
                |it: &Condition| [reason::CREATING, reason::DELETING].contains(&it.reason.as_str());
            (State::Working, not_ready.filter(is_telling).unwrap_or(synced))
        }
        Truth::True => match (plan, not_ready) {
            (Some(plan), _) => {
                let reason = if plan.drift { "Drifted" } else { "UpdateNotAllowed" };
                (State::Differs, Condition { reason: reason.to_owned(), ..synced })
            }
            (None, Some(not_ready)) => (State::Working, not_ready),
            (None, None) => (State::Ready, ready?),
        },
    })
}
