//! What must hold of each call that reaches the provider, and of the cloud after it.

use serde_json::{Value as Json, json};
use trestle_proto::Value;

use super::{INHERITED, ONE_MANAGER, REFUSED_IMPORT};
use crate::object::{APPROVAL, Object};
use crate::simulation::World;
use crate::simulation::cast::{ONLOOKER, TOP, WEB};
use crate::simulation::cloud::{FOREIGN_TAGS, Keeper, describe, is_on, text};
use crate::simulation::provider::{Call, PROTECTION, SKIP_DESTROY, changed};
use crate::simulation::shown::Shown;
use crate::status::ASYNC_OPERATION;

/// The arguments that govern a delete, and their names in a manifest.
const GUARDS: [(&str, &str); 2] = [(SKIP_DESTROY, "skipDestroy"), (PROTECTION, "deletionProtection")];

pub struct Replacement {
    generation: i64,
    plan: Json,
    predecessor: Value,
}

impl World {
    /// A state that is sent to the provider.
    pub fn check_state(&mut self, state: &Value) {
        self.ensure(state.is_null() || !text(state, "id").is_empty(), "no call carries an empty ID");
    }

    /// An apply, before the bridge starts it.
    pub fn check_apply(&mut self, call: &Call) {
        let (name, verb) = (&*call.object, call.verb());
        let (from, to) = (describe(&call.prior), describe(&call.planned));
        self.tell(format!("bridge: {:.8} starts for {name}, {verb} from {from} to {to}", call.id));
        self.memory.writes += 1;
        self.memory.applies.push(verb);
        self.check_state(&call.prior);
        self.ensure(!name.starts_with(ONLOOKER), "observe-only never writes");
        self.ensure(call.account == self.cast.account(name), "an operation goes to its object's account");

        let object = self.object(name).unwrap_or_default();
        let announced =
            object.last_operation()["id"] == call.id && object.last_operation()["state"] == "Running";
        self.ensure(announced, "Ongoing is written before the provider is called");
        let faithful = call.planned.attr("size") == call.config.attr("size");
        self.ensure(faithful, "a plan that contradicts its configuration is not applied");
        self.check_reference(call);

        let actor = self.actor(name);
        let approved = object.plan()["id"].as_str().is_some_and(|id| actor.approved.contains(id));
        let deleting =
            actor.deleted_at.is_some_and(|generation| generation <= object.observed(ASYNC_OPERATION));
        if verb != "create" {
            self.check_right_to_touch(call);
            let returned = self.memory.privates.get(name).filter(|(site, _)| *site == call.site());
            let kept = returned.is_none_or(|(_, private)| call.private >= *private);
            self.ensure(kept, "the private data that an update returned reaches the next call");
        }
        match (verb, deleting) {
            ("delete", true) => self.check_order(call),
            ("create" | "update", false) => self.check_values(call),
            _ => {}
        }
        match verb {
            "create" => self.check_create(call, &object),
            _ if deleting => self.check_deletion(call, &object),
            "update" => self.check_update(call, approved),
            _ => {
                let allowed = approved || object.annotation(APPROVAL) == Some("never");
                self.ensure(allowed, "a replacement waits for approval");
                let (generation, plan) = (object.observed(ASYNC_OPERATION), object.plan().clone());
                let replacement = Replacement { generation, plan, predecessor: call.prior.clone() };
                self.memory.replacements.insert(name.to_owned(), replacement);
            }
        }
    }

    /// An apply that the cloud has carried out.
    pub fn check_applied(&mut self, call: &Call, state: &Value) {
        let name = &*call.object;
        self.actor(name).gave_tags |= !["", FOREIGN_TAGS].contains(&text(&call.planned, "tags"));
        self.note_id(name, text(state, "id"));
        self.ensure(self.cloud.kept_by(name).len() <= 1, "at most one resource per object");
    }

    /// The controller has said that its record has this result.
    pub fn note_acknowledged(&mut self, call: &Call, private: usize) {
        // A result may be acknowledged long after it was recorded, and so after the record was lost.
        if call.verb() == "update" && !self.actor(&call.object).lost_its_record {
            self.memory.privates.insert(call.object.clone(), (call.site(), private));
        }
    }

    pub(super) fn note_id(&mut self, name: &str, id: &str) {
        self.memory.target_ids.extend((name == WEB).then(|| id.to_owned()));
    }

    fn check_reference(&mut self, call: &Call) {
        let peer = text(&call.planned, "peer");
        let real = peer.is_empty() || self.memory.target_ids.contains(&self.cast.id_of(peer));
        self.ensure(real, "a reference gives only what its target has had");
    }

    fn check_right_to_touch(&mut self, call: &Call) {
        let Some(server) = self.cloud.servers.get_mut(&call.site()) else { return };
        let actor = &self.cast.actors[&call.object];
        let (allowed, invariant) = match &server.keeper {
            Keeper::Object(keeper) => (*keeper == call.object, ONE_MANAGER),
            Keeper::SparedBy(_) => (false, "a resource that is abandoned, or only named, is left alone"),
            Keeper::Nobody => (
                actor.may_destroy
                    || actor.specs.values().any(|spec| spec["forProvider"]["zone"] == server.text("zone")),
                "an import that does not fit the spec is left alone until a person approves",
            ),
        };
        server.keeper = Keeper::Object(call.object.clone());
        self.ensure(allowed, invariant);
    }

    fn check_create(&mut self, call: &Call, object: &Object) {
        self.ensure(!self.was_refused_an_import(&call.object), REFUSED_IMPORT);
        self.memory.privates.remove(&call.object);
        let replacement = self.memory.replacements.remove(&call.object);
        let Some(Replacement { plan, predecessor, .. }) =
            replacement.filter(|replacement| replacement.generation == object.observed(ASYNC_OPERATION))
        else {
            return;
        };
        let is_shown = |name: &str| {
            let (path, to) = (format!("spec.forProvider.{name}"), call.planned.attr(name).as_str());
            let mut changes = plan["changes"].as_array().into_iter().flatten();
            changes.any(|change| change["path"] == path && change["to"] == json!(to))
        };
        // A reference or a Secret may change between the delete and the create, with no new generation.
        let differing = changed(&predecessor, &call.planned);
        let shown =
            ["size", "zone", "tags"].into_iter().filter(|name| differing.contains(name)).all(is_shown);
        self.ensure(shown, "a replacement does what its plan showed");
    }

    fn check_update(&mut self, call: &Call, approved: bool) {
        let wipes = text(&call.prior, "tags") == FOREIGN_TAGS && call.planned.attr("tags").is_null();
        let allowed = !wipes || self.actor(&call.object).gave_tags;
        self.ensure(allowed, INHERITED);
        // No spec gives the tier, and the provider's versions differ in its default.
        let unasked = call.object != TOP && changed(&call.prior, &call.planned) == ["tier"];
        let is_explained = approved || self.provider.dates > 0;
        self.ensure(is_explained || !unasked, "a change that only an upgrade explains waits for approval");
    }

    fn check_deletion(&mut self, call: &Call, object: &Object) {
        if call.verb() == "update" {
            let is_guard = |name: &&str| GUARDS.iter().any(|(guard, _)| guard == name);
            let narrow = changed(&call.prior, &call.planned).iter().all(is_guard);
            return self.ensure(narrow, "an update before a delete changes only what governs the delete");
        }
        let given = &self.actor(&call.object).spec_at(object.observed(ASYNC_OPERATION))["forProvider"];
        let obeyed = GUARDS.iter().all(|(guard, field)| {
            given[field].as_bool().is_none_or(|last| last == is_on(&call.prior, guard))
        });
        self.ensure(obeyed, "a delete goes by the spec's last word");
    }
}
