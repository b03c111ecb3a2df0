//! A key vault's data plane. An item has one version, and keys and certificates are made of constants.

use http::{Method, StatusCode};
use serde_json::{Value as Json, json};

use super::{arm::Reply, store::Store};
use crate::fake::Request;

const VERSION: &str = "0123456789abcdef0123456789abcdef";

/// The request's path begins with the vault's host.
pub(super) fn handle(store: &mut Store, Request { method, path, body }: &Request) -> Reply {
    let segments: Vec<_> = path.trim_start_matches('/').split('/').collect();
    let ok = |body| Reply::new(StatusCode::OK, body);
    let is_item = |collection: &str, name: &str| {
        ["keys", "secrets", "certificates"].contains(&collection) && !["contacts", "issuers"].contains(&name)
    };
    let (id, versioned) = match segments[..] {
        [_] => return ok(json!({})),
        [_, "certificates", _, "pending"] => return ok(json!({"status": "completed"})),
        [_, "keys", _, "rotationpolicy"] => return ok(if body.is_null() { json!({}) } else { body.clone() }),
        [host, collection, name, ..] if is_item(collection, name) => {
            (format!("/{host}/{collection}/{name}"), Some(collection))
        }
        _ => (path.clone(), None),
    };
    let item = match (method, store.item(&id)) {
        (&Method::PUT | &Method::POST, _) => completed(&id, versioned, body.clone()),
        (_, None) => return Reply::error(StatusCode::NOT_FOUND, "NotFound", "The vault has no such item."),
        (&Method::PATCH, Some(mut item)) => {
            json_patch::merge(&mut item, body);
            item
        }
        (&Method::DELETE, Some(item)) => {
            store.remove(&id);
            return ok(item);
        }
        (_, Some(item)) => return ok(item),
    };
    store.keep(&id, item.clone());
    match segments[..] {
        [_, "certificates", _, "create"] => Reply::new(StatusCode::ACCEPTED, json!({"status": "completed"})),
        _ => ok(item),
    }
}

fn completed(id: &str, versioned: Option<&str>, mut item: Json) -> Json {
    let url = format!("https:/{id}{}", versioned.map(|_| format!("/{VERSION}")).unwrap_or_default());
    let added = match versioned {
        Some("keys") => {
            // All ones, in as many bytes as the key has: each three bytes are four characters.
            let bytes = item["key_size"].as_u64().unwrap_or(2048) as usize / 8;
            let modulus = "____".repeat(bytes / 3) + ["", "_w", "__8"][bytes % 3];
            json!({"key": {"kid": url, "kty": item["kty"], "key_ops": item["key_ops"], "n": modulus, "e": "AQAB"}})
        }
        Some("certificates") => {
            let secret = url.replace("/certificates/", "/secrets/");
            json!({"id": url, "sid": secret, "x5t": "AAECAwQFBgcICQoLDA0ODxAREhM", "value": null, "pwd": null})
        }
        _ => json!({"id": url}),
    };
    json_patch::merge(&mut item, &added);
    json_patch::merge(&mut item, &json!({"attributes": {"enabled": true}}));
    item
}
