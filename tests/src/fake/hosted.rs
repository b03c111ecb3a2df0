//! The cloud of the stand-in provider: resources at `/TYPE/ID`, whose passwords can be set but never read.
//!
//! A reply is the end of the cloud's operation, so a held write is a slow one. A fault refuses the call: for an
//! operation that starts and then fails, use the real provider and [`super::Yandex`].

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use axum::{Router, body::Bytes, extract::State};
use http::{HeaderMap, Method, StatusCode, Uri};
use serde_json::{Map, Value as Json, json};
use uuid::Uuid;

use super::{Request, Traffic, server::Server};

pub struct Hosted {
    /// It sees only the requests that came with the right settings.
    pub traffic: Traffic,
    /// The first is the one that it starts with.
    accounts: Accounts,
    server: Server,
}

impl Hosted {
    /// Holds the provider's settings, but for its endpoint, as a JSON object.
    pub const SETTINGS_HEADER: &str = "x-settings";

    /// It serves only a provider that has exactly these settings.
    pub async fn start(settings: Json) -> Result<Hosted> {
        let accounts = Accounts(Arc::new(Mutex::new(vec![Account::new(settings)])));
        let traffic = Traffic::default();
        let routes = Router::new().fallback(serve).with_state((traffic.clone(), accounts.clone()));
        Ok(Hosted { traffic, accounts, server: Server::http(routes).await? })
    }

    /// Such as `127.0.0.1:4000`.
    pub fn address(&self) -> String {
        self.server.address.to_string()
    }

    /// Revokes the settings that worked so far, in favour of these.
    pub fn require(&self, settings: Json) {
        self.accounts.lock()[0].sign_ins = vec![settings];
    }

    /// Lets these settings into the first account too.
    pub fn admit(&self, settings: Json) {
        self.accounts.lock()[0].sign_ins.push(settings);
    }

    /// Opens another account, with resources of its own, for a provider that has these settings.
    pub fn open_account(&self, settings: Json) {
        self.accounts.lock().push(Account::new(settings));
    }

    /// A resource as the first account has it, password included; null if there is none.
    pub fn get(&self, path: &str) -> Json {
        self.accounts.lock()[0].get(path)
    }

    /// As `get`, in the account that these settings reach.
    pub fn get_as(&self, settings: &Json, path: &str) -> Json {
        self.accounts.signed_in(settings, |account| account.get(path)).expect("settings of an account")
    }

    /// Makes a resource behind the provider's back, in the account that these settings reach.
    pub fn seed_as(&self, settings: &Json, path: &str, resource: &Json) {
        let fields = resource.as_object().cloned().unwrap_or_default();
        let seed = |account: &mut Account| drop(account.resources.insert(path.into(), fields));
        self.accounts.signed_in(settings, seed).expect("settings of an account");
    }
}

struct Account {
    /// The settings that reach it.
    sign_ins: Vec<Json>,
    resources: BTreeMap<String, Map<String, Json>>,
}

#[derive(Clone)]
struct Accounts(Arc<Mutex<Vec<Account>>>);

impl Accounts {
    fn lock(&self) -> MutexGuard<'_, Vec<Account>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// None if the settings reach no account.
    fn signed_in<T>(&self, settings: &Json, work: impl FnOnce(&mut Account) -> T) -> Option<T> {
        self.lock().iter_mut().find(|account| account.sign_ins.contains(settings)).map(work)
    }
}

type Reply = (StatusCode, axum::Json<Json>);

impl Account {
    fn new(settings: Json) -> Account {
        Account { sign_ins: vec![settings], resources: BTreeMap::new() }
    }

    fn get(&self, path: &str) -> Json {
        self.resources.get(path).cloned().map_or(Json::Null, Json::Object)
    }

    fn handle(&mut self, Request { method, path, mut body }: Request) -> Reply {
        assign_ids(&mut body);
        let fields = body.as_object().cloned().unwrap_or_default();
        match (method, self.resources.get_mut(&path)) {
            (Method::POST, Some(_)) => return refusal(StatusCode::CONFLICT, "It exists already."),
            (Method::POST, None) | (Method::PUT, _) => drop(self.resources.insert(path.clone(), fields)),
            (_, None) => return refusal(StatusCode::NOT_FOUND, "It was not found."),
            (Method::GET, Some(_)) => {}
            (Method::PATCH, Some(resource)) => resource.extend(fields),
            (Method::DELETE, Some(_)) => drop(self.resources.remove(&path)),
            _ => return refusal(StatusCode::METHOD_NOT_ALLOWED, "Use GET, POST, PUT, PATCH or DELETE."),
        }
        let mut shown = self.resources.get(&path).cloned().unwrap_or_default();
        shown.remove("password");
        (StatusCode::OK, axum::Json(shown.into()))
    }
}

/// Fills in each null `id`, such as that of a router's new rule.
fn assign_ids(json: &mut Json) {
    if let Some(id) = json.get_mut("id").filter(|id| id.is_null()) {
        *id = Uuid::new_v4().to_string().into();
    }
    match json {
        Json::Array(items) => items.iter_mut().for_each(assign_ids),
        Json::Object(fields) => fields.values_mut().for_each(assign_ids),
        _ => {}
    }
}

fn refusal(status: StatusCode, message: &str) -> Reply {
    (status, axum::Json(json!({"error": message})))
}

async fn serve(
    State((traffic, accounts)): State<(Traffic, Accounts)>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Reply {
    let parse = |bytes: &[u8]| serde_json::from_slice::<Json>(bytes).unwrap_or_default();
    let settings = headers.get(Hosted::SETTINGS_HEADER).map(|header| parse(header.as_bytes()));
    let request = Request { method, path: uri.path().into(), body: parse(&body) };
    let answer = |account: &mut Account| {
        let verdict = traffic.admit(&request);
        let reply = match verdict.fault {
            Some(fault) => refusal(fault.status, &fault.message),
            None => account.handle(request),
        };
        (reply, verdict.release)
    };
    let Some((reply, release)) = settings.and_then(|settings| accounts.signed_in(&settings, answer)) else {
        return refusal(StatusCode::UNAUTHORIZED, "The credentials are not valid.");
    };
    if let Some(release) = release {
        release.cancelled().await;
    }
    reply
}
