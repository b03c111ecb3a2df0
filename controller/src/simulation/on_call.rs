//! How a person answers an object that waits for one, going by the manual and by a look at the cloud.

use serde_json::{Value as Json, json};

use super::World;
use super::cast::{Ids, secret_address};
use super::cloud::{Server, is_on};
use super::provider::PROTECTION;
use super::shown::Shown;
use super::user::BOOT;
use crate::object::{ACCEPT_INCOMPLETE, APPROVED_PLAN, CREATE_PENDING, EXTERNAL_NAME, Object};
use crate::status::{READY, STALLED, SYNCED};

impl World {
    /// Returns the reason, if the object needed a person.
    pub fn attend(&mut self, name: &str) -> Option<String> {
        let object = self.object(name)?;
        let server = self.cloud.kept_by(name).pop().cloned();
        let reason = object.reason(STALLED).or(object.reason(SYNCED))?;
        match (reason, &server) {
            ("CreateOutcomeUnknown" | "RecordLost", Some(server)) => {
                self.annotate(name, EXTERNAL_NAME, self.external_name_of(&server.site.id));
            }
            ("CreateOutcomeUnknown", None) => self.annotate(name, CREATE_PENDING, Json::Null),
            ("CreateIncomplete", _) => self.annotate(name, ACCEPT_INCOMPLETE, "true"),
            ("InvalidSpec", _) => self.edit(name, "size", "small"),
            ("ReplacementRequired" | "PerpetualDiff" | "TargetChanged" | "WaitingForApproval", _) => {
                self.approve(name);
            }
            ("Conflict", _) => self.settle_conflict(&object),
            ("WaitingForSecret", _) if self.lacks_boot_key() && needs_boot_key(&object, server.as_ref()) => {
                self.set_boot_key(true);
            }
            (_, Some(server))
                if object.reason(READY) == Some("DeleteFailed") && is_on(&server.value, PROTECTION) =>
            {
                self.edit(name, "deletionProtection", false);
                // A replacement has no update before it that could lift the protection.
                if !object.is_deleting() {
                    self.edit(name, "zone", server.text("zone"));
                }
            }
            _ => object.reason(STALLED).map(drop)?,
        }
        Some(reason.to_owned())
    }

    pub fn approve(&mut self, name: &str) {
        let object = self.object(name).unwrap_or_default();
        let Some(id) = object.plan()["id"].as_str() else { return };
        let actor = self.actor(name);
        actor.approved.insert(id.to_owned());
        actor.may_destroy |= matches!(object.plan()["action"].as_str(), Some("Replace" | "Delete"));
        self.annotate(name, APPROVED_PLAN, id);
    }

    pub fn lacks_boot_key(&self) -> bool {
        !self.store.objects.contains_key(&secret_address(BOOT))
    }

    fn settle_conflict(&mut self, object: &Object) {
        let name = object.name();
        if self.cast.rival(name).is_some_and(|rival| self.object(rival).is_some()) {
            // One that has tried to create cannot tell whether the resource is its own, so deleting it is not enough.
            match object.is_deleting() && object.plan()["action"] == "Adopt" {
                true => self.patch(name, json!({"spec": {"managementPolicies": ["Observe"]}})),
                false => self.delete(name),
            }
        } else if object.plan()["action"] == "Adopt" && self.cast.rival(name).is_none() {
            self.approve(name);
        } else if self.cast.ids == Ids::Derivable && object.external_name().is_none() {
            self.annotate(name, EXTERNAL_NAME, name);
        }
    }
}

/// A create needs it. Without it, an invalid spec also looks like one that lacks a required argument.
fn needs_boot_key(object: &Object, server: Option<&Server>) -> bool {
    let given = &object.0["spec"]["forProvider"];
    let stays =
        |server: &Server| object.shown_id() == Some(&server.site.id) && given["zone"] == server.text("zone");
    !server.is_some_and(stays) || given["size"] == "invalid"
}
