//! What Azure adds to a resource. The values follow from the ID, so that they are the same every time.
//!
//! In `services.yaml`, a key that ends in `?` is filled in only where the resource has it, and one that ends in `[]`
//! in each item of its list. A string may have the holes `{id}`, `{name}`, `{group}`, `{subscription}`, `{tenant}`,
//! `{domain}`, `{scope}` for what stands before the last `/providers/`, and `{revision}` for what follows `;rev=` in the
//! name; `{guid}` and `{byte}`, which differ from field to field; and a JSON pointer into the resource, as in
//! `{/location}`, or into its parent, as in `{/parent/location}`.
//! `{map: POINTER}` stands for the list of names and values there, as a map.

use std::sync::LazyLock;

use base64::{Engine, prelude::BASE64_STANDARD};
use regex::{Captures, Regex};
use serde_json::{Value as Json, json};
use uuid::Uuid;

use super::{TENANT, services::Service};

/// What the holes of a template are filled from, beside the resource itself.
#[derive(Clone, Copy)]
pub(super) struct Holes<'a> {
    pub(super) id: &'a str,
    pub(super) domain: &'a str,
    pub(super) parent: &'a Json,
}

impl Holes<'_> {
    pub(super) fn fill_in(self, resource: &mut Json, service: &Service) {
        let fills = self.expand(&service.fills, resource, "");
        fill(resource, &fills);
        let sets = self.expand(&service.sets, resource, "");
        json_patch::merge(resource, &sets);
        if service.identifies_parts {
            identify_parts(self.id, &mut resource["properties"]);
        }
        if text(&resource["identity"]["type"]).to_lowercase().contains("systemassigned") {
            let ids = self.expand(&json!({"principalId": "{guid}", "tenantId": "{tenant}"}), resource, "");
            fill(&mut resource["identity"], &ids);
        }
    }

    /// The template, with the holes in its strings filled. `field` is where it stands.
    pub(super) fn expand(self, template: &Json, resource: &Json, field: &str) -> Json {
        static HOLE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{([\w/]+)\}").expect("a valid pattern"));
        let id = self.id;
        let segment = |n| id.split('/').nth(n).unwrap_or_default().to_owned();
        let name = id.rsplit('/').next().unwrap_or_default();
        let seed = || Uuid::new_v5(&Uuid::NAMESPACE_URL, format!("{}|{field}", id.to_lowercase()).as_bytes());
        let at = |pointer: &str| match pointer.strip_prefix("/parent") {
            Some(pointer) => self.parent.pointer(pointer),
            None => resource.pointer(pointer),
        };
        let value = |hole: &Captures| match &hole[1] {
            "id" => id.to_owned(),
            "name" => name.to_owned(),
            "revision" => name.split_once(";rev=").map_or("1", |(_, revision)| revision).to_owned(),
            "scope" => id.rsplit_once("/providers/").map_or("", |(scope, _)| scope).to_owned(),
            "subscription" => segment(2),
            "group" => segment(4),
            "tenant" => TENANT.to_owned(),
            "domain" => self.domain.to_owned(),
            "guid" => seed().to_string(),
            "byte" => (seed().as_u128() % 254 + 1).to_string(),
            pointer => at(pointer).map(text).unwrap_or_default().to_owned(),
        };
        match template {
            // A pointer by itself stands for a value of any type.
            Json::String(text) if text.starts_with("{/") && text.find('}') == Some(text.len() - 1) => {
                at(&text[1..text.len() - 1]).cloned().unwrap_or_default()
            }
            Json::String(text) => HOLE.replace_all(text, value).into(),
            Json::Array(items) => items.iter().map(|item| self.expand(item, resource, field)).collect(),
            Json::Object(_) if template["map"].is_string() => {
                let items = at(text(&template["map"])).and_then(Json::as_array).into_iter().flatten();
                items.map(|item| (text(&item["name"]), item["value"].clone())).collect()
            }
            Json::Object(fields) => fields
                .iter()
                .map(|(key, it)| (key, self.expand(it, resource, &format!("{field}/{key}"))))
                .collect(),
            other => other.clone(),
        }
    }
}

/// The answer to `listClusterUserCredential` and its like.
pub(super) fn cluster_credentials(cluster: &Json, user: &str) -> Json {
    let encode = |text: &str| BASE64_STANDARD.encode(text);
    let server = format!("https://{}:443", text(&cluster["properties"]["fqdn"]));
    let kubeconfig = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "aks",
        "clusters": [{"name": "aks", "cluster": {"server": server, "certificate-authority-data": encode("fake ca")}}],
        "contexts": [{"name": "aks", "context": {"cluster": "aks", "user": user}}],
        "users": [{"name": user, "user": {
            "client-certificate-data": encode("fake cert"),
            "client-key-data": encode("fake key"),
            "token": "fake-token",
        }}],
    });
    json!({"kubeconfigs": [{"name": user, "value": encode(&kubeconfig.to_string())}]})
}

/// Gives each listener, port, rule and so on of a gateway its own ID.
fn identify_parts(id: &str, properties: &mut Json) {
    for (collection, parts) in properties.as_object_mut().into_iter().flatten() {
        for part in parts.as_array_mut().into_iter().flatten().filter(|part| part["name"].is_string()) {
            part["id"] = format!("{id}/{collection}/{}", text(&part["name"])).into();
        }
    }
}

/// Sets the fields that the client left out or sent empty.
fn fill(target: &mut Json, defaults: &Json) {
    let Some(defaults) = defaults.as_object() else {
        if target.is_null() || *target == "" {
            *target = defaults.clone();
        }
        return;
    };
    if target.is_null() {
        *target = json!({});
    }
    let Some(fields) = target.as_object_mut() else { return };
    for (key, default) in defaults {
        if let Some(list) = key.strip_suffix("[]") {
            let items = fields.get_mut(list).and_then(Json::as_array_mut);
            items.into_iter().flatten().for_each(|item| fill(item, default));
        } else if let Some(optional) = key.strip_suffix('?') {
            fields.get_mut(optional).filter(|it| !it.is_null()).into_iter().for_each(|it| fill(it, default));
        } else if !default.is_null() {
            fill(fields.entry(key).or_insert(Json::Null), default);
        }
    }
}

fn text(value: &Json) -> &str {
    value.as_str().unwrap_or_default()
}
