//! What people do: apply, edit, delete, and answer a stalled object as its message tells them to.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};
use trestle_proto::Value;

use super::World;
use super::api_server::merge;
use super::cloud::{CATALOG, with};
use crate::cluster::Address;
use crate::object::{ACCEPT_INCOMPLETE, APPROVED_PLAN, CREATE_PENDING, EXTERNAL_NAME, Object, REQUESTED_AT};
use crate::status::{STALLED, Status};

/// The managed object's name, which is also its server's.
pub const WEB: &str = "web";
/// An observe-only object, for a server that somebody else made.
pub const ONLOOKER: &str = "onlooker";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ids {
    Derivable,
    Assigned,
}

pub fn address(ids: Ids, name: &str) -> Address {
    let plural = if ids == Ids::Derivable { "nameds" } else { "numbereds" };
    Address::new("sim.trestle.dev/v1alpha1", plural, Some("team"), name)
}

fn login() -> Address {
    Address::new("v1", "secrets", Some("team"), "login")
}

impl World {
    pub fn web(&self) -> Address {
        address(self.memory.ids, WEB)
    }

    /// Creates the object, unless one of its name is still there.
    pub fn create(&mut self) {
        if self.store.objects.contains_key(&self.web()) {
            return;
        }
        let password = json!({"name": "login", "key": "password"});
        let mut fields = json!({"size": "small", "zone": "north", "passwordSecretRef": password});
        if self.memory.ids == Ids::Assigned {
            fields["name"] = json!(WEB);
        }
        self.tell("user: creates".to_owned());
        self.apply(&self.web(), json!({"spec": {"forProvider": fields}}));
    }

    pub fn create_onlooker(&mut self, name: &str) {
        let (id, blank) = (format!("/{name}"), CATALOG.kinds[0].schema.block.omitted());
        self.cloud.set(
            &id,
            Some(with(with(blank, "id", Value::String(id.clone())), "size", Value::String("huge".into()))),
        );
        let spec = json!({"managementPolicies": ["Observe"], "forProvider": {"size": "small"}});
        self.apply(&address(Ids::Derivable, name), json!({"spec": spec}));
    }

    pub fn edit(&mut self, field: &str, value: &str) {
        self.patch(json!({"spec": {"forProvider": {field: value}}}));
    }

    pub fn annotate(&mut self, name: &str, value: impl Into<Json>) {
        self.patch(json!({"metadata": {"annotations": {name: value.into()}}}));
    }

    pub fn request_a_pass(&mut self) {
        self.annotate(REQUESTED_AT, self.effects.to_string());
    }

    pub fn patch(&mut self, patch: Json) {
        if self.store.objects.contains_key(&self.web()) {
            self.tell(format!("user: patches {patch}"));
            self.apply(&self.web(), patch);
        }
    }

    pub fn delete(&mut self) {
        self.tell("user: deletes".to_owned());
        self.store.delete(&self.web());
    }

    pub fn set_password(&mut self, password: Option<&str>) {
        self.tell(format!("user: sets the password to {password:?}"));
        let Some(password) = password else { return self.store.delete(&login()) };
        let metadata = json!({"namespace": "team", "name": "login"});
        let secret = json!({"metadata": metadata, "data": {"password": BASE64_STANDARD.encode(password)}});
        let version = Object(self.store.put(&login(), secret)).version().to_owned();
        self.memory.passwords.push((version, password.to_owned()));
    }

    /// Changes the server behind the controller's back, or with no size deletes it.
    pub fn meddle(&mut self, size: Option<&str>) {
        self.tell(format!("somebody: sets the cloud's size to {size:?}"));
        for id in self.cloud.named(WEB) {
            let server = self.cloud.servers[&id].clone();
            self.cloud.set(&id, size.map(|size| with(server, "size", Value::String(size.to_owned()))));
        }
    }

    /// Returns the reason, if the object was stalled.
    pub fn attend(&mut self) -> Option<String> {
        let object = Object(self.store.get(&self.web())?);
        let status = Status::of(&object);
        let reason = status.condition(STALLED)?.reason.clone();
        match (reason.as_str(), self.cloud.named(WEB).pop()) {
            ("CreateOutcomeUnknown", Some(id)) => self.annotate(EXTERNAL_NAME, id),
            ("CreateOutcomeUnknown", None) => self.annotate(CREATE_PENDING, Json::Null),
            ("CreateIncomplete", _) => self.annotate(ACCEPT_INCOMPLETE, "true"),
            ("InvalidSpec", _) => self.edit("size", "small"),
            ("ReplacementRequired" | "PerpetualDiff", _) => self.annotate(APPROVED_PLAN, status.plan?.id),
            _ => {}
        }
        Some(reason)
    }

    fn apply(&mut self, address: &Address, patch: Json) {
        let kind = CATALOG.kinds.iter().find(|kind| kind.names.plural == address.plural).unwrap();
        let mut object = self.store.get(address).unwrap_or_else(|| {
            let metadata = json!({"namespace": "team", "name": address.name});
            json!({"apiVersion": address.api_version, "kind": kind.names.kind, "metadata": metadata})
        });
        merge(&mut object, patch);
        let object = Object(self.store.put(address, object));
        self.memory.specs.insert((object.uid().to_owned(), object.generation()), object.0["spec"].clone());
    }
}
