//! What a provider of the older SDK makes of the cloud, in two versions and with the quirks of real ones.
//!
//! A new `zone` forces a replacement, `peer` refers to another server, and the cloud makes the `token`.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use serde_json::json;
use trestle_proto::{ProviderSchema, Type, Value};

use super::cloud::{Cloud, Server, Site, string, text, with};
use crate::api::{self, Catalog, Scope};
use crate::profile::Profiles;

/// Every argument that a spec may give.
const INPUTS: [&str; 10] =
    ["name", "size", "zone", "tier", "tags", "peer", "password", "boot_key", SKIP_DESTROY, PROTECTION];
/// No read shows these: it hands back what the state had.
const UNREAD: [&str; 3] = ["password", "boot_key", SKIP_DESTROY];
pub const SKIP_DESTROY: &str = "skip_destroy";
pub const PROTECTION: &str = "deletion_protection";
/// The default `tier`, by version.
const TIERS: [&str; 2] = ["basic", "premium"];
pub const IMPORT_PREFIX: &str = "servers/";
pub const IMPORT_REFUSAL: &str = "unexpected format of ID";
const LATENESS: Duration = Duration::from_secs(6);

const PROFILE: &str = "{format: 1, provider: sim, resources: {
    sim_named: {id: '/{external_name}', refs: {peer: sim_named}},
    sim_numbered: {refs: {peer: sim_numbered}}}}";

static CATALOGS: LazyLock<[Arc<Catalog>; 2]> = LazyLock::new(|| [0, 1].map(catalog));

/// Two kinds of the same shape: the ID of one follows from its name, and the cloud assigns the other's.
fn catalog(version: usize) -> Arc<Catalog> {
    let (optional, flag) =
        (json!({"type": "string", "optional": true}), json!({"type": "bool", "optional": true}));
    let secret = json!({"type": "string", "optional": true, "sensitive": true});
    let server = json!({"version": version, "block": {"attributes": {
        "id": {"type": "string", "computed": true},
        "token": {"type": "string", "computed": true, "sensitive": true},
        "name": optional, "size": optional, "zone": optional, "tier": optional, "tags": optional, "peer": optional,
        "password": secret, "boot_key": secret, SKIP_DESTROY: flag, PROTECTION: flag,
    }}});
    let file = json!({"provider_schemas": {"sim": {
        "provider": {"block": {"attributes": {"credential": secret}}},
        "resource_schemas": {"sim_named": server, "sim_numbered": server},
    }}});
    let schema = ProviderSchema::from_json(file.to_string().as_bytes()).unwrap().remove("sim").unwrap();
    let mut profiles = Profiles::default();
    profiles.add("sim.yaml", PROFILE).unwrap();
    let providers = [api::Provider {
        name: "sim".to_owned(),
        version: format!("{}.0.0", version + 1),
        schema,
        data_sources: None,
    }];
    Arc::new(Catalog::build(&providers, &profiles, &["*".to_owned()], Scope::Both).unwrap())
}

pub fn ty() -> &'static Type {
    CATALOGS[0].kinds[0].schema.ty()
}

pub fn settings_ty() -> &'static Type {
    CATALOGS[0].kinds[0].provider_schema.ty()
}

pub fn blank() -> Value {
    CATALOGS[0].kinds[0].schema.block.omitted()
}

/// A credential is its account's name and a serial number.
pub fn account_of(settings: &Value) -> String {
    text(settings, "credential").split('-').next().unwrap_or_default().to_owned()
}

pub fn changed(prior: &Value, planned: &Value) -> Vec<&'static str> {
    INPUTS.into_iter().filter(|name| prior.attr(name) != planned.attr(name)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quirk {
    /// A delete does nothing, and returns the state with no error.
    IgnoresDeletes,
    /// For some seconds after a create, a read returns the state with an empty ID.
    ShowsLate,
    /// An import takes `servers/ID` and refuses the ID. A read finds nothing without the private data.
    ImportsByPath,
    /// It is of the newer SDK, and plans another size than the configuration's.
    PlansAnotherSize,
    /// It is of the newer SDK, and an update returns another size than the plan's.
    ReturnsAnotherSize,
}

#[derive(Clone, Copy, Default)]
pub struct Provider {
    pub version: usize,
    pub quirk: Option<Quirk>,
    /// How many dates have come at which it plans the other default `tier`. No read shows that.
    pub dates: usize,
}

impl Provider {
    pub fn catalog(self) -> Arc<Catalog> {
        CATALOGS[self.version].clone()
    }

    pub fn has(self, quirk: Quirk) -> bool {
        self.quirk == Some(quirk)
    }

    pub fn is_legacy(self) -> bool {
        !self.has(Quirk::PlansAnotherSize) && !self.has(Quirk::ReturnsAnotherSize)
    }

    pub fn hides(self, server: &Server) -> bool {
        self.has(Quirk::ShowsLate) && server.made.is_some_and(|made| made.elapsed() < LATENESS)
    }

    pub fn with_defaults(self, mut server: Value) -> Value {
        let tier = TIERS[(self.version + self.dates) % 2];
        for (name, default) in [("tier", string(tier)), (PROTECTION, Value::Bool(false))] {
            if server.attr(name).is_null() {
                server = with(server, name, default);
            }
        }
        server
    }

    pub fn import(self, cloud: &mut Cloud, account: String, given: &str) -> Result<Value, String> {
        let id = given.trim_start_matches(IMPORT_PREFIX);
        let refused = self.has(Quirk::ImportsByPath) && id == given;
        if let Some(server) = cloud.servers.get_mut(&Site { account, id: id.to_owned() }) {
            server.import_refused = refused;
        }
        if refused { Err(IMPORT_REFUSAL.to_owned()) } else { Ok(with(blank(), "id", string(id))) }
    }

    pub fn read(self, cloud: &Cloud, account: String, state: &Value, private: &[u8]) -> Value {
        match cloud.servers.get(&Site { account, id: text(state, "id").to_owned() }) {
            Some(_) if self.has(Quirk::ImportsByPath) && private.is_empty() => Value::Null,
            Some(server) if self.hides(server) => with(state.clone(), "id", string("")),
            Some(server) => as_read(server, state),
            None => Value::Null,
        }
    }

    pub fn plan(self, prior: &Value, mut planned: Value) -> Value {
        if prior.is_null() {
            planned = with(with(planned, "id", Value::Unknown), "token", Value::Unknown);
        }
        match self.quirk {
            Some(Quirk::PlansAnotherSize) => with(planned, "size", string("odd")),
            _ if self.is_legacy() => self.with_defaults(planned),
            _ => planned,
        }
    }

    /// Returns the new state, or the cloud's complaint.
    pub fn apply(self, cloud: &mut Cloud, call: &Call) -> Result<Value, String> {
        let Call { prior, planned, .. } = call;
        if prior.is_null() {
            let id = call.is_named.then(|| format!("/{}", text(planned, "name")));
            return Ok(cloud.create(&call.account, id, planned, &call.object)?.value.clone());
        }
        match (planned, self.quirk) {
            (Value::Null, Some(Quirk::IgnoresDeletes)) => Ok(prior.clone()),
            // With `skip_destroy` too the server leaves the history: its owner takes it elsewhere.
            (Value::Null, _) => cloud.delete(&call.site()).map(|()| Value::Null),
            (_, quirk) => {
                let state = as_read(cloud.update(&call.site(), planned, &changed(prior, planned))?, planned);
                let state = with(state, "token", planned.attr("token").clone());
                let odd = quirk == Some(Quirk::ReturnsAnotherSize);
                Ok(if odd { with(state, "size", string("odd")) } else { state })
            }
        }
    }
}

fn as_read(server: &Server, state: &Value) -> Value {
    UNREAD.into_iter().fold(server.value.clone(), |read, name| with(read, name, state.attr(name).clone()))
}

/// An apply, as it reached the bridge.
pub struct Call {
    pub id: String,
    /// The name of the object that it is for.
    pub object: String,
    pub account: String,
    pub is_named: bool,
    pub prior: Value,
    pub planned: Value,
    pub config: Value,
    /// The private data is the number of the last apply, or zero after an import.
    pub private: usize,
}

impl Call {
    pub fn verb(&self) -> &'static str {
        match (&self.prior, &self.planned) {
            (Value::Null, _) => "create",
            (_, Value::Null) => "delete",
            _ => "update",
        }
    }

    /// Of an update or a delete.
    pub fn site(&self) -> Site {
        Site { account: self.account.clone(), id: text(&self.prior, "id").to_owned() }
    }
}
