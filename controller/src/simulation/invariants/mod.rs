//! What must hold whatever happens. The controller is judged from outside: by objects, Secrets, the cloud and
//! the calls that reach the bridge. Of a record, only its presence counts.

mod at_rest;
mod operations;
mod order;
mod writes;

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value as Json;
use tokio::time::Instant;

use self::operations::Replacement;
use super::World;
use super::cast::connection_address;
use super::cloud::{FOREIGN_TAGS, Server, Site, is_on};
use super::provider::PROTECTION;
use crate::object::Object;

const ONE_MANAGER: &str = "one object manages a resource";
const INHERITED: &str = "a value that no spec gave follows the cloud";
const DROPPED: &str = "a value that the spec gave and dropped is unset";
const WITHDRAWN: &str = "a connection Secret serves nothing that the resource has dropped";
const REFUSED_IMPORT: &str = "a refused import is never absence";

#[derive(Default)]
pub struct Memory {
    /// Each version of the Secret.
    pub passwords: Vec<(String, String)>,
    /// Attempts too, on the API server and the cloud.
    pub writes: usize,
    pub applies: Vec<&'static str>,
    /// When each server was first read, by its ID.
    pub first_reads: BTreeMap<String, Instant>,
    /// The name of the object that each plan was for.
    pub plans: Vec<String>,
    /// By object: the private data of the last update whose result the controller has acknowledged.
    pub privates: BTreeMap<String, (Site, usize)>,
    /// The operations whose result has no error and contradicts their plan.
    pub contradicted: BTreeSet<String>,
    /// Every ID that the target of references has had.
    target_ids: BTreeSet<String>,
    /// Each size that an object has shown while it was green, and until when.
    offers: Vec<(String, String, Instant)>,
    /// By object, from the delete until the create.
    replacements: BTreeMap<String, Replacement>,
}

impl World {
    pub fn ensure(&mut self, holds: bool, invariant: &str) {
        if !holds {
            self.violations.push(invariant.to_owned());
            self.broken.notify_one();
        }
    }

    /// The token in the object's connection Secret, or nothing.
    fn served_token(&self, name: &str) -> String {
        let secret = self.store.objects.get(&connection_address(name));
        let encoded =
            secret.and_then(|secret| secret["data"]["attribute.token"].as_str()).unwrap_or_default();
        String::from_utf8(BASE64_STANDARD.decode(encoded).unwrap()).unwrap()
    }

    fn serves_no_stale_token(&self, name: &str, server: &Server) -> bool {
        let (served, token) = (self.served_token(name), server.text("token"));
        // To an import, a token that was dropped looks like one that it cannot read.
        served.is_empty() || served == token || (token.is_empty() && self.cast.actors[name].lost_its_record)
    }

    /// Taking back an edit whose update failed leaves inheritance as it was, even if that update took effect.
    fn keeps_dropped_tags(&self, object: &Object, server: &Server, spec: &Json) -> bool {
        let is_inherited = object.0["status"]["inherited"].to_string().contains("tags");
        spec["forProvider"]["tags"].is_null()
            && !["", FOREIGN_TAGS].contains(&server.text("tags"))
            && !(is_inherited && self.cast.actors[object.name()].update_failed)
    }

    fn was_refused_an_import(&self, name: &str) -> bool {
        self.cloud.kept_by(name).iter().any(|server| server.import_refused)
    }
}

/// Whether the server has all that the spec gives.
fn matches(server: &Server, spec: &Json, password: &str) -> bool {
    let given = &spec["forProvider"];
    server.text("password") == password
        && ["name", "size", "zone", "tags"]
            .iter()
            .all(|name| given[name].as_str().is_none_or(|it| it == server.text(name)))
        && given["deletionProtection"]
            .as_bool()
            .is_none_or(|wanted| wanted == is_on(&server.value, PROTECTION))
}
