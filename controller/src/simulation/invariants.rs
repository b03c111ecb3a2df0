//! What must hold whatever happens. Each violation is named as the manual's guarantees name it.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::Value as Json;
use tokio::time::Instant;
use trestle_proto::Value;

use super::World;
use super::cloud::text;
use super::pod::HOME;
use super::user::{Ids, ONLOOKER, WEB, address};
use crate::cluster::Address;
use crate::object::{Key, Object};
use crate::record::OperationId;
use crate::status::{ASYNC_OPERATION, LAST_ASYNC_OPERATION, OperationState, READY, SYNCED, Status, Truth};

/// Longer than any pass takes here. The cloud may change between a pass's read and its report.
const PASS: Duration = Duration::from_millis(600);

pub struct Memory {
    pub ids: Ids,
    /// By UID and generation.
    pub specs: BTreeMap<(String, i64), Json>,
    /// Each version of the Secret.
    pub passwords: Vec<(String, String)>,
    /// To the API server and the cloud.
    pub writes: usize,
    pub applies: Vec<&'static str>,
    /// When each server was first read, by its ID.
    pub first_reads: BTreeMap<String, Instant>,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            ids: Ids::Derivable,
            specs: BTreeMap::new(),
            passwords: Vec::new(),
            writes: 0,
            applies: Vec::new(),
            first_reads: BTreeMap::new(),
        }
    }
}

fn is_green(status: &Status) -> bool {
    [SYNCED, READY].iter().all(|kind| status.condition(kind).is_some_and(|it| it.status == Truth::True))
}

impl World {
    pub fn ensure(&mut self, holds: bool, invariant: &str) {
        if !holds {
            self.violations.push(invariant.to_owned());
        }
    }

    pub fn check_cloud(&mut self) {
        self.ensure(self.cloud.named(WEB).len() <= 1, "at most one resource per object");
    }

    pub fn check_apply(&mut self, subject: &Key, id: &OperationId, prior: &Value, planned: &Value) {
        let kind = if prior.is_null() {
            "create"
        } else if planned.is_null() {
            "delete"
        } else {
            "update"
        };
        self.tell(format!("bridge: {:.8} starts, {kind} to {}", id.0, planned.to_plain_json()));
        self.memory.writes += 1;
        self.memory.applies.push(kind);
        self.ensure(subject.name != ONLOOKER, "observe-only never writes");
        let shown = self.store.get(&self.web()).and_then(|object| Status::of(&Object(object)).last_operation);
        let announced = shown.is_some_and(|shown| shown.id == *id && shown.state == OperationState::Running);
        self.ensure(announced, "Ongoing is written before the provider is called");
    }

    /// A write of the controller's, before it is stored.
    pub fn check_write(&mut self, address: &Address, old: Option<&Json>, new: &Json) {
        self.memory.writes += 1;
        let Some(old) = old.filter(|_| address.plural != "secrets") else { return };
        self.ensure(old["spec"] == new["spec"], "the spec is never written");
        if address.name != WEB {
            return;
        }
        let (old, new) = (Object(old.clone()), Object(new.clone()));
        if old.has_finalizer() && !new.has_finalizer() {
            self.tell("controller: removes the finalizer".to_owned());
            self.check_release(&new);
        }
        if old.0["status"] != new.0["status"] {
            let (was, status) = (Status::of(&old), Status::of(&new));
            let each = status
                .conditions
                .iter()
                .map(|it| format!("{}={}/{}", it.kind, it.reason, it.observed_generation));
            let message = status.condition(SYNCED).map(|synced| synced.message.as_str()).unwrap_or_default();
            self.tell(format!("status: {} {message}", each.collect::<Vec<_>>().join(" ")));
            self.check_stamps(&was, &status);
            if is_green(&status) {
                self.ensure(
                    self.matched_lately(&new, &status),
                    "green means that the cloud matched the observed inputs",
                );
            }
        }
    }

    fn check_release(&mut self, object: &Object) {
        let servers = self.cloud.named(WEB);
        if object.0["spec"]["managementPolicies"].is_null() {
            let mut entries = self.pods.iter().flat_map(|pod| pod.sidecar.entries.values());
            let running =
                entries.any(|entry| entry.operation.state() == trestle_proto::v1::operation::State::Running);
            self.ensure(
                servers.is_empty() && !running,
                "the finalizer goes only when the resource is gone or orphaned",
            );
        }
        // Its owner takes an orphan elsewhere.
        servers.iter().for_each(|id| self.cloud.set(id, None));
    }

    fn check_stamps(&mut self, was: &Status, status: &Status) {
        let stamp = |status: &Status, kind| status.condition(kind).map(|it| it.last_transition_time);
        let completion = |status: &Status| {
            let last = status.last_operation.clone().filter(|last| last.state != OperationState::Running);
            last.map(|last| (last.sequence, last.id, last.state))
        };
        let (before, after) = (stamp(was, LAST_ASYNC_OPERATION), stamp(status, LAST_ASYNC_OPERATION));
        // An operation that never started gives way to the completion before it.
        let withdrawn = was.last_operation.as_ref().map(|it| it.sequence)
            > status.last_operation.as_ref().map(|it| it.sequence);
        if completion(status).is_some() && completion(status) != completion(was) && !withdrawn {
            let both_later = after > before && stamp(status, ASYNC_OPERATION) == after;
            self.ensure(both_later, "every completion has a later stamp");
        } else {
            self.ensure(after == before, "only a completion moves a stamp");
        }
    }

    fn matched_lately(&self, object: &Object, status: &Status) -> bool {
        let generation = status.condition(READY).map_or(0, |ready| ready.observed_generation);
        let spec = self
            .memory
            .specs
            .range(..=(object.uid().to_owned(), generation))
            .next_back()
            .map(|(_, spec)| spec);
        let version = status.applied_secrets.first().map(|secret| &secret.resource_version);
        let password = self.memory.passwords.iter().find(|(known, _)| Some(known) == version);
        let (Some(spec), Some((_, password))) = (spec, password) else { return false };
        let lately =
            self.cloud.past.iter().filter(|(until, _)| until.elapsed() < PASS).map(|(_, server)| server);
        self.cloud.servers.values().chain(lately).any(|server| matches(server, spec, password))
    }

    /// The faults have stopped, and a person has answered whatever stalled.
    pub fn check_end(&mut self) {
        let servers = self.cloud.named(WEB);
        let records = self
            .store
            .objects
            .keys()
            .filter(|at| at.plural == "secrets" && at.namespace.as_deref() == Some(HOME));
        let has_record = records.filter(|at| !at.name.contains(ONLOOKER)).count() > 0;
        match self.store.get(&self.web()).map(Object) {
            None => {
                self.ensure(servers.is_empty(), "no resource is forgotten");
                self.ensure(!has_record, "the record goes with its object");
            }
            Some(object) => {
                let (status, password) = (Status::of(&object), &self.memory.passwords.last().unwrap().1);
                let current =
                    status.conditions.last().is_some_and(|it| it.observed_generation == object.generation());
                let right = matches!(&servers[..], [id] if matches(&self.cloud.servers[id], &object.0["spec"], password));
                self.ensure(
                    is_green(&status) && current && right && !object.is_deleting(),
                    "each object converges",
                );
                let named = servers
                    .first()
                    .is_some_and(|id| status.at_provider.is_some_and(|state| state["id"] == **id));
                self.ensure(named && has_record, "no resource is forgotten");
            }
        }
        if let Some(onlooker) = self.store.get(&address(Ids::Derivable, ONLOOKER)) {
            self.ensure(is_green(&Status::of(&Object(onlooker))), "each object converges");
        }
        self.ensure(
            self.pods.iter().all(|pod| pod.sidecar.entries.is_empty()),
            "every result is acknowledged",
        );
    }
}

fn matches(server: &Value, spec: &Json, password: &str) -> bool {
    text(server, "name") == WEB
        && text(server, "password") == password
        && ["size", "zone"].iter().all(|name| spec["forProvider"][name] == text(server, name))
}
