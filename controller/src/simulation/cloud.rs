//! A cloud of servers, and what a provider of the older SDK makes of it.
//!
//! A new `zone` forces a replacement, no read shows the `password`, and the cloud rejects the size "bad".

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde_json::json;
use tokio::time::Instant;
use trestle_proto::{Path, ProviderSchema, Type, Value};

use crate::api::{Catalog, Provider, Scope};
use crate::profile::Profiles;

/// Two kinds of the same shape: the ID of one follows from its name, and the cloud assigns the other's.
pub static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let optional = json!({"type": "string", "optional": true});
    let server = json!({"block": {"attributes": {
        "id": {"type": "string", "computed": true},
        "name": optional, "size": optional, "zone": optional,
        "password": {"type": "string", "optional": true, "sensitive": true},
    }}});
    let file = json!({"provider_schemas": {"sim": {"resource_schemas": {"sim_named": server, "sim_numbered": server}}}});
    let schema = ProviderSchema::from_json(file.to_string().as_bytes()).unwrap().remove("sim").unwrap();
    let mut profiles = Profiles::default();
    profiles
        .add("sim.yaml", "{format: 1, provider: sim, resources: {sim_named: {id: '/{external_name}'}}}")
        .unwrap();
    let providers = [Provider { name: "sim".to_owned(), version: "1.0.0".to_owned(), schema }];
    Arc::new(Catalog::build(&providers, &profiles, &["*".to_owned()], Scope::Both).unwrap())
});

pub fn ty() -> &'static Type {
    CATALOG.kinds[0].schema.ty()
}

pub fn text<'a>(server: &'a Value, name: &str) -> &'a str {
    server.attr(name).as_str().unwrap_or_default()
}

pub fn with(mut server: Value, name: &str, value: Value) -> Value {
    server.put(&Path::attr(name), value);
    server
}

#[derive(Default)]
pub struct Cloud {
    pub servers: BTreeMap<String, Value>,
    /// What a server was until the given time.
    pub past: Vec<(Instant, Value)>,
    made: u32,
}

impl Cloud {
    pub fn set(&mut self, id: &str, server: Option<Value>) {
        let old = match server {
            Some(server) => self.servers.insert(id.to_owned(), server),
            None => self.servers.remove(id),
        };
        self.past.extend(old.map(|old| (Instant::now(), old)));
    }

    pub fn named(&self, name: &str) -> Vec<String> {
        self.servers
            .iter()
            .filter(|(_, server)| text(server, "name") == name)
            .map(|(id, _)| id.clone())
            .collect()
    }

    pub fn read(&self, state: &Value) -> Value {
        let found = self.servers.get(text(state, "id")).cloned();
        found.map_or(Value::Null, |server| with(server, "password", state.attr("password").clone()))
    }

    /// Returns the new state, or the cloud's complaint.
    pub fn apply(&mut self, type_name: &str, prior: &Value, planned: &Value) -> Result<Value, String> {
        if text(planned, "size") == "bad" {
            return Err("there is no such size".to_owned());
        }
        if prior.is_null() {
            self.made += 1;
            let id = if type_name == "sim_named" {
                format!("/{}", text(planned, "name"))
            } else {
                format!("#{}", self.made)
            };
            if self.servers.contains_key(&id) {
                return Err(format!("{id} exists already"));
            }
            let server = with(planned.clone(), "id", Value::String(id.clone()));
            self.set(&id, Some(server.clone()));
            return Ok(server);
        }
        let id = text(prior, "id");
        if planned.is_null() {
            self.set(id, None);
            return Ok(Value::Null);
        }
        // Only what the plan changes is sent.
        let mut server = self.servers.get(id).cloned().ok_or("it is gone")?;
        for name in ["size", "password"].into_iter().filter(|name| prior.attr(name) != planned.attr(name)) {
            server = with(server, name, planned.attr(name).clone());
        }
        self.set(id, Some(server));
        Ok(self.read(planned))
    }
}
