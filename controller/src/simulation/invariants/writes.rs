//! What must hold of each write to an object.

use std::time::Duration;

use serde_json::Value as Json;
use trestle_proto::v1::operation::State;

use super::{DROPPED, ONE_MANAGER, REFUSED_IMPORT, WITHDRAWN, matches};
use crate::cluster::Address;
use crate::object::Object;
use crate::simulation::World;
use crate::simulation::cast::{ONLOOKER, connection_address};
use crate::simulation::cloud::{Keeper, Server};
use crate::simulation::shown::Shown;
use crate::simulation::user::LOGIN;
use crate::status::{ASYNC_OPERATION, LAST_ASYNC_OPERATION, OperationState, READY, STALLED, SYNCED, Status};

/// Longer than any pass takes here. The cloud may change between a pass's read and its report.
pub(super) const PASS: Duration = Duration::from_millis(600);

impl World {
    /// A write of the controller's, before it is stored.
    pub fn check_write(&mut self, address: &Address, old: Option<&Json>, new: &Json) {
        if !new["metadata"]["deletionTimestamp"].is_null() {
            self.note_removal(address);
        }
        let Some(old) = old.filter(|_| address.plural != "secrets") else { return };
        self.ensure(old["spec"] == new["spec"], "the spec is never written");
        if address.plural != self.cast.kind().1 || address.name.starts_with(ONLOOKER) {
            return;
        }
        let (old, new) = (Object(old.clone()), Object(new.clone()));
        if let Some(written) = new.external_name().filter(|name| old.external_name() != Some(name)) {
            self.tell(format!("controller: names {} {written}", new.name()));
            self.actor(new.name()).pinned_name.get_or_insert(written.to_owned());
        }
        if old.has_finalizer() && !new.has_finalizer() {
            self.tell(format!("controller: removes the finalizer of {}", new.name()));
            self.check_release(&new);
        }
        if old.0["status"] != new.0["status"] {
            let (was, status) = (Status::of(&old), Status::of(&new));
            let each = status
                .conditions
                .iter()
                .map(|it| format!("{}={}/{}", it.kind, it.reason, it.observed_generation));
            let message = status.condition(SYNCED).map(|synced| synced.message.as_str()).unwrap_or_default();
            self.tell(format!("status of {}: {} {message}", new.name(), each.collect::<Vec<_>>().join(" ")));
            // The stamps are in the record, and go with it.
            if status.last_operation.is_some() || !self.actor(new.name()).lost_its_record {
                self.check_stamps(&was, &status);
            }
            self.note_offer(&old);
            self.check_status(&new);
        }
    }

    fn check_release(&mut self, object: &Object) {
        let name = object.name();
        if object.0["spec"]["managementPolicies"].is_null() && !self.actor(name).orphaned {
            let mut entries = self.pods.iter().flat_map(|pod| pod.sidecar.entries.values());
            let running = entries.any(|it| it.call.object == name && it.operation.state() == State::Running);
            self.ensure(!self.was_refused_an_import(name), REFUSED_IMPORT);
            self.ensure(
                self.cloud.kept_by(name).is_empty() && !running,
                "the finalizer goes only when the resource is gone or orphaned",
            );
        }
        // Its owner takes an orphan elsewhere, and the garbage collector takes the connection Secret.
        self.cloud
            .remove(|server| server.is_kept_by(name) || server.keeper == Keeper::SparedBy(name.to_owned()));
        self.store.delete(&connection_address(name));
        self.memory.privates.remove(name);
        self.memory.replacements.remove(name);
    }

    /// The policy counts as it is when the record goes. A crash may let a person change it before the finalizer goes.
    fn note_removal(&mut self, secret: &Address) {
        let owner = self.names().into_iter().find(|name| self.record_of(name).as_ref() == Some(secret));
        let Some(object) = owner.and_then(|name| self.object(&name)) else { return };
        let actor = self.actor(object.name());
        actor.orphaned = !object.0["spec"]["managementPolicies"].is_null();
        actor.lost_its_record = true;
        self.memory.privates.remove(object.name());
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

    fn check_status(&mut self, object: &Object) {
        let (name, last) = (object.name(), object.last_operation());
        self.ensure(
            !(object.is_deleting() && object.is(READY)),
            "an object that is being deleted is not Ready",
        );
        object.shown_id().inspect(|id| self.note_id(name, id));
        self.actor(name).update_failed |= object.reason(LAST_ASYNC_OPERATION) == Some("AsyncUpdateFailure");
        // A resource that is found after several creates may be from any of them.
        if object.reason(LAST_ASYNC_OPERATION) == Some("AsyncCreateFailure") {
            let actor = self.actor(name);
            let tried = actor.spec_at(object.observed(LAST_ASYNC_OPERATION));
            actor.gave_tags |= tried["forProvider"]["tags"].is_string();
        }
        let contradicted = last["id"].as_str().is_some_and(|id| self.memory.contradicted.contains(id));
        self.ensure(
            !contradicted || last["state"] != "Succeeded",
            "a result that contradicts its plan is a failure",
        );
        let hidden = self.cloud.kept_by(name).iter().any(|server| self.provider.hides(server));
        self.ensure(!hidden || !object.is(READY), "a resource that no read has found is not Ready");
        match object.reason(STALLED) {
            Some("TargetChanged") => {
                let pinned = self.actor(name).pinned_name.as_deref();
                let edited = pinned.is_none() || pinned != object.external_name();
                self.ensure(edited, "a name that the resource once had is no change of target");
            }
            Some("Conflict") => {
                let id = self.cast.id_of(object.external_name().unwrap_or(name));
                let taken =
                    self.cloud.servers.get(&self.cast.site(name, &id)).is_some_and(|it| !it.is_kept_by(name));
                let asks = object.plan()["action"] == "Adopt";
                self.ensure(
                    taken || asks || self.cast.rival(name).is_some(),
                    "objects in different accounts do not conflict",
                );
            }
            _ if object.is_green() => self.check_green(object),
            _ => {}
        }
    }

    fn check_green(&mut self, object: &Object) {
        let name = object.name();
        let site = object.shown_id().map(|id| self.cast.site(name, id));
        if let Some(server) = site.as_ref().and_then(|site| self.cloud.servers.get_mut(site)) {
            if server.keeper == Keeper::Nobody {
                server.keeper = Keeper::Object(name.to_owned());
            }
            let alone = server.is_kept_by(name);
            self.ensure(alone, ONE_MANAGER);
        }

        let spec = self.cast.actors[name].spec_at(object.observed(READY));
        let mut secrets = object.0["status"]["appliedSecrets"].as_array().into_iter().flatten();
        let login = secrets.find(|secret| secret["name"] == LOGIN).unwrap_or(&Json::Null);
        let password =
            self.memory.passwords.iter().find(|(version, _)| login["resourceVersion"] == **version);
        let lately =
            self.cloud.past.iter().filter(|(until, _)| until.elapsed() < PASS).map(|(_, server)| server);
        let matching: Vec<&Server> = (self.cloud.servers.values().chain(lately))
            .filter(|server| server.is_kept_by(name))
            .filter(|server| password.is_some_and(|(_, password)| matches(server, spec, password)))
            .collect();
        let verdicts = [
            (!matching.is_empty(), "green means that the cloud matched the observed inputs"),
            (matching.iter().any(|server| !self.keeps_dropped_tags(object, server, spec)), DROPPED),
            (matching.iter().any(|server| self.serves_no_stale_token(name, server)), WITHDRAWN),
        ];
        verdicts.into_iter().for_each(|(holds, invariant)| self.ensure(holds, invariant));
    }
}
