//! What people do of their own accord: apply, edit, take back, rotate, delete, and meddle with the cloud.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};
use trestle_proto::Value;

use super::World;
use super::api_server::merge;
use super::cast::{
    API_VERSION, APP, Actor, HEIR, HOME_ACCOUNT, Ids, MIDDLE, NAMESPACE, ONLOOKER, TOP, TWIN, WEB,
    secret_address, sources,
};
use super::cloud::{FOREIGN_TAGS, Keeper, string, with};
use super::provider::blank;
use crate::cluster::Address;
use crate::object::{EXTERNAL_NAME, Object, REQUESTED_AT};

pub const LOGIN: &str = "login";
/// The Secret that only `initProvider` names.
pub const BOOT: &str = "boot";
/// Both ProviderConfigs read it, each under its own name.
pub const CREDENTIALS: &str = "credentials";
const CONFIGS: [&str; 2] = ["default", "second"];

impl World {
    /// Everything that objects need before they can be created.
    pub fn install(&mut self) {
        for crd in ["nameds.sim.trestle.dev", "numbereds.sim.trestle.dev"] {
            self.store.put(&Address::crd(crd), json!({"metadata": {"name": crd}}));
        }
        for name in CONFIGS {
            let credential = json!({"namespace": NAMESPACE, "name": CREDENTIALS, "key": name});
            let config = json!({
                "apiVersion": API_VERSION, "kind": "ClusterProviderConfig", "metadata": {"name": name},
                "spec": {"config": {"credentialSecretRef": credential}},
            });
            self.store.put(&Address::new(API_VERSION, "clusterproviderconfigs", None, name), config);
        }
        self.rotate_credentials();
        self.set_password(Some("password-0"));
        self.set_boot_key(true);
    }

    /// Creates the object, unless one of its name is still there.
    pub fn create(&mut self, name: &str) {
        if self.object(name).is_some() {
            return;
        }
        let mut object = json!({
            "apiVersion": API_VERSION, "kind": self.cast.kind().0,
            "metadata": {"namespace": NAMESPACE, "name": name},
            "spec": {
                "forProvider": {"size": "small", "zone": "north", "passwordSecretRef": {"name": LOGIN, "key": "password"}},
                "writeConnectionSecretToRef": {"name": format!("{name}-connection")},
            },
        });
        if self.cast.ids == Ids::Assigned {
            object["spec"]["forProvider"]["name"] = json!(if name == TWIN { WEB } else { name });
        }
        let (spec, external_name) = self.particulars(name);
        merge(&mut object["spec"], spec);
        if let Some(external_name) = external_name {
            object["metadata"]["annotations"][EXTERNAL_NAME] = json!(external_name);
        }
        self.tell(format!("user: creates {name}, {}", object["metadata"]));
        *self.actor(name) = Actor::default();
        self.put(name, object);
    }

    /// What sets an object's spec apart, and the external name in its manifest.
    fn particulars(&mut self, name: &str) -> (Json, Option<String>) {
        match name {
            WEB => (json!({}), None),
            APP => (json!({"forProvider": {"peerRef": {"name": WEB}}}), None),
            MIDDLE | TOP => {
                let from = |(to, source): &(&str, &str)| json!({"to": to, "from": {"apiVersion": API_VERSION, "kind": self.cast.kind().0, "name": source, "field": "size"}});
                (
                    json!({"forProvider": {"size": null}, "valuesFrom": Vec::from_iter(sources(name).iter().map(from))}),
                    None,
                )
            }
            TWIN => {
                let named = match self.cast.ids {
                    Ids::Derivable => Some(WEB.to_owned()),
                    Ids::Assigned => self.object(WEB).and_then(|web| web.external_name().map(str::to_owned)),
                };
                (json!({"providerConfigRef": {"kind": "ClusterProviderConfig", "name": CONFIGS[1]}}), named)
            }
            HEIR => (json!({}), Some(self.add_stranger(name, Keeper::Nobody))),
            _ => {
                assert!(name.starts_with(ONLOOKER), "{name} has no part");
                let spec = json!({"managementPolicies": ["Observe"], "writeConnectionSecretToRef": null});
                (spec, Some(self.add_stranger(name, Keeper::SparedBy(name.to_owned()))))
            }
        }
    }

    /// Somebody else makes a server in this object's account. Returns its external name.
    fn add_stranger(&mut self, name: &str, keeper: Keeper) -> String {
        let called = self.new_name();
        let values = [
            ("name", &*called),
            ("size", "huge"),
            ("zone", "north"),
            ("tags", FOREIGN_TAGS),
            ("token", "token-0"),
        ];
        let server =
            values.into_iter().fold(blank(), |server, (name, text)| with(server, name, string(text)));
        let id = self.cast.id_of(&called);
        self.cloud.add(self.cast.site(name, &id), self.provider.with_defaults(server), keeper, None);
        self.external_name_of(&id)
    }

    /// Puts the servers that nobody keeps where a new object's spec does not fit them.
    pub fn move_strangers(&mut self) {
        for server in self.cloud.servers.values_mut().filter(|server| server.keeper == Keeper::Nobody) {
            server.value = with(server.value.clone(), "zone", string("south"));
        }
    }

    fn new_name(&mut self) -> String {
        format!("other-{}", self.serial())
    }

    pub fn edit(&mut self, name: &str, field: &str, value: impl Into<Json>) {
        self.patch(name, json!({"spec": {"forProvider": {field: value.into()}}}));
    }

    /// Goes back to the spec before the last edit.
    pub fn take_back(&mut self, name: &str) {
        let earlier = self.actor(name).specs.values().nth_back(1).cloned();
        if let Some((Object(mut object), spec)) = self.object(name).zip(earlier) {
            self.tell(format!("user: takes back the last edit of {name}"));
            object["spec"] = spec;
            self.put(name, object);
        }
    }

    pub fn annotate(&mut self, name: &str, annotation: &str, value: impl Into<Json>) {
        self.patch(name, json!({"metadata": {"annotations": {annotation: value.into()}}}));
    }

    pub fn request_a_pass(&mut self, name: &str) {
        let request = self.serial().to_string();
        self.annotate(name, REQUESTED_AT, request);
    }

    pub fn use_boot_key(&mut self, name: &str) {
        self.patch(
            name,
            json!({"spec": {"initProvider": {"bootKeySecretRef": {"name": BOOT, "key": "key"}}}}),
        );
    }

    /// As a GitOps tool does, whatever has become of the resource's ID.
    pub fn put_back_name(&mut self, name: &str) {
        if let Some(pinned) = self.actor(name).pinned_name.clone() {
            self.annotate(name, EXTERNAL_NAME, pinned);
        }
    }

    /// Names another resource for good: somebody else's with this keeper, or else one that does not exist.
    pub fn retarget(&mut self, name: &str, keeper: Option<Keeper>) {
        for server in self.cloud.servers.values_mut().filter(|server| server.is_kept_by(name)) {
            server.keeper = Keeper::SparedBy(name.to_owned());
        }
        let other = match keeper {
            Some(keeper) => self.add_stranger(name, keeper),
            None => {
                let unused = self.new_name();
                self.external_name_of(&unused)
            }
        };
        let actor = self.actor(name);
        (actor.pinned_name, actor.may_destroy) = (None, false);
        self.annotate(name, EXTERNAL_NAME, other);
    }

    pub fn patch(&mut self, name: &str, patch: Json) {
        if let Some(Object(mut object)) = self.object(name) {
            let line = format!("user: patches {name} with {patch}");
            merge(&mut object, patch);
            if self.put(name, object) {
                self.tell(line);
            }
        }
    }

    pub fn delete(&mut self, name: &str) {
        self.tell(format!("user: deletes {name}"));
        self.store.delete(&self.cast.address(name));
        if let Some(object) = self.object(name) {
            self.actor(name).deleted_at.get_or_insert(object.generation());
        }
    }

    pub fn lose_record(&mut self, name: &str) {
        self.tell(format!("somebody: deletes the record of {name}"));
        self.record_of(name).inspect(|record| self.store.delete(record));
        let actor = self.actor(name);
        // Only the record knows the names that the resource had before.
        (actor.lost_its_record, actor.pinned_name) = (true, None);
        self.memory.privates.remove(name);
        self.request_a_pass(name);
    }

    pub fn set_password(&mut self, password: Option<&str>) {
        self.tell(format!("user: sets the password to {password:?}"));
        let Some(password) = password else { return self.store.delete(&secret_address(LOGIN)) };
        let version = self.put_secret(LOGIN, &[("password", password)]);
        self.memory.passwords.push((version, password.to_owned()));
    }

    pub fn set_boot_key(&mut self, present: bool) {
        self.tell(format!("user: {} the Secret {BOOT}", if present { "applies" } else { "deletes" }));
        match present {
            true => drop(self.put_secret(BOOT, &[("key", "boot-key")])),
            false => self.store.delete(&secret_address(BOOT)),
        }
    }

    /// Each ProviderConfig gets a new credential for the account that it had.
    pub fn rotate_credentials(&mut self) {
        self.tell("user: issues credentials".to_owned());
        let [first, second] =
            [HOME_ACCOUNT, self.cast.second_account].map(|account| format!("{account}-{}", self.serial()));
        self.put_secret(CREDENTIALS, &[(CONFIGS[0], &first), (CONFIGS[1], &second)]);
    }

    /// Changes an object's server behind the controller's back.
    pub fn meddle(&mut self, name: &str, attribute: &str, value: Option<&str>) {
        self.tell(format!("somebody: sets the {attribute} of {name}'s server to {value:?}"));
        if let Some(site) = self.cloud.kept_by(name).pop().map(|server| server.site.clone()) {
            self.cloud.change(&site, attribute, value.map_or(Value::Null, string));
        }
    }

    pub fn destroy(&mut self, name: &str) {
        self.tell(format!("somebody: deletes {name}'s server"));
        self.cloud.remove(|server| server.is_kept_by(name));
    }

    /// Returns whether that changed the object.
    fn put(&mut self, name: &str, object: Json) -> bool {
        let before = object["metadata"]["resourceVersion"].clone();
        let object = Object(self.store.put(&self.cast.address(name), object));
        let actor = self.actor(name);
        if *actor.spec_at(object.generation()) != object.0["spec"] {
            actor.specs.insert(object.generation(), object.0["spec"].clone());
        }
        before != object.version()
    }

    /// Returns its version.
    fn put_secret(&mut self, name: &str, entries: &[(&str, &str)]) -> String {
        let data: Json = entries.iter().map(|(key, text)| (*key, BASE64_STANDARD.encode(text))).collect();
        let secret = json!({"metadata": {"namespace": NAMESPACE, "name": name}, "data": data});
        Object(self.store.put(&secret_address(name), secret)).version().to_owned()
    }
}
