//! Sign-in, with a client secret or a federated assertion. Either is good until a test revokes it. A secret's tokens
//! go with it, and an assertion's are short-lived.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value as Json, json};
use uuid::Uuid;

use super::TENANT;

const SECRET_TOKEN_LIFE: Duration = Duration::from_secs(3600);
const FEDERATED_TOKEN_LIFE: Duration = Duration::from_secs(10);

#[derive(Clone, Default)]
pub(super) struct Directory(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    revoked_tokens: HashSet<String>,
    expiries: HashMap<String, Instant>,
    /// By assertion.
    exchanges: HashMap<String, usize>,
}

impl Directory {
    pub(super) fn revoke(&self, credential: &str) {
        self.state().revoked_tokens.insert(token_for(credential));
    }

    pub(super) fn exchanges(&self, assertion: &str) -> usize {
        self.state().exchanges.get(assertion).copied().unwrap_or(0)
    }

    /// Answers a form that was sent to the token endpoint.
    pub(super) fn sign_in(&self, form: &[u8]) -> Result<Json, &'static str> {
        let field = |wanted| form_urlencoded::parse(form).find(|(name, _)| name == wanted).map(|it| it.1);
        let (token, life) = match field("client_assertion") {
            Some(assertion) => (self.exchange(&assertion)?, FEDERATED_TOKEN_LIFE),
            None => (token_for(&field("client_secret").unwrap_or_default()), SECRET_TOKEN_LIFE),
        };
        self.check(&token)?;
        Ok(json!({"token_type": "Bearer", "expires_in": life.as_secs(), "access_token": token}))
    }

    pub(super) fn check(&self, token: &str) -> Result<(), &'static str> {
        let state = self.state();
        match state.expiries.get(token) {
            Some(expiry) if *expiry <= Instant::now() => Err("The access token has expired."),
            _ if state.revoked_tokens.contains(token) => Err("The client secret was revoked."),
            _ => Ok(()),
        }
    }

    fn exchange(&self, assertion: &str) -> Result<String, &'static str> {
        let mut state = self.state();
        *state.exchanges.entry(assertion.to_owned()).or_default() += 1;
        if state.revoked_tokens.contains(&token_for(assertion)) {
            return Err("AADSTS700024: Client assertion is not within its valid time range.");
        }
        let token = token_for(&Uuid::new_v4().to_string());
        state.expiries.insert(token.clone(), Instant::now() + FEDERATED_TOKEN_LIFE);
        Ok(token)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn token_for(secret: &str) -> String {
    // Without `oid` the provider would look itself up in Microsoft Graph.
    let parts =
        [json!({"alg": "none"}), json!({"oid": "33333333-3333-3333-3333-333333333333", "tid": TENANT})];
    let [header, claims] = parts.map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()));
    format!("{header}.{claims}.{}", Uuid::new_v5(&Uuid::NAMESPACE_OID, secret.as_bytes()).simple())
}
