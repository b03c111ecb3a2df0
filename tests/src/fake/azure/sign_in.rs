//! Sign-in with a client secret. Any secret is good until a test revokes it, and its tokens go with it.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::json;
use uuid::Uuid;

use super::TENANT;

#[derive(Clone, Default)]
pub(super) struct Directory {
    revoked_tokens: Arc<Mutex<HashSet<String>>>,
}

impl Directory {
    pub(super) fn revoke(&self, secret: &str) {
        self.revoked().insert(token_for(secret));
    }

    pub(super) fn is_revoked(&self, token: &str) -> bool {
        self.revoked().contains(token)
    }

    fn revoked(&self) -> MutexGuard<'_, HashSet<String>> {
        self.revoked_tokens.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn token_for(secret: &str) -> String {
    // Without `oid` the provider would look itself up in Microsoft Graph.
    let parts =
        [json!({"alg": "none"}), json!({"oid": "33333333-3333-3333-3333-333333333333", "tid": TENANT})];
    let [header, claims] = parts.map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()));
    format!("{header}.{claims}.{}", Uuid::new_v5(&Uuid::NAMESPACE_OID, secret.as_bytes()).simple())
}
