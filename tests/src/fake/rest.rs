//! A REST service for `restapi_object`: collections of JSON objects, whose ids the server assigns.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use axum::{Router, body::Bytes, extract::State};
use http::{Method, StatusCode, Uri};
use serde_json::{Value as Json, json};
use uuid::Uuid;

use super::{Fault, Request, Traffic, Weather, server::Server};

pub struct Rest {
    pub traffic: Traffic,
    pub weather: Weather,
    store: Store,
    server: Server,
}

impl Rest {
    pub async fn start() -> Result<Rest> {
        let (traffic, store) = (Traffic::default(), Store::default());
        let routes = Router::new().fallback(serve).with_state((traffic.clone(), store.clone()));
        let weather = Weather::default();
        let server = Server::http(weather.over("/", routes)).await?;
        Ok(Rest { traffic, weather, store, server })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.address)
    }

    /// The `spec.config` that aims the provider here.
    pub fn provider_config(&self) -> Json {
        json!({"uri": self.url(), "writeReturnsObject": true})
    }

    /// The objects in a collection such as `/widgets`.
    pub fn list(&self, collection: &str) -> Vec<Json> {
        let (objects, prefix) = (self.store.objects(), format!("{collection}/"));
        objects
            .iter()
            .filter(|(path, _)| path.starts_with(&prefix))
            .map(|(_, object)| object.clone())
            .collect()
    }

    pub fn get(&self, path: &str) -> Option<Json> {
        self.store.objects().get(path).cloned()
    }

    /// Seeds or replaces an object, behind the provider's back.
    pub fn put(&self, path: &str, object: Json) {
        self.store.put(path, object);
    }

    /// From now on, whatever is written to this collection gets these fields, as a JSON merge patch.
    pub fn impose(&self, collection: &str, fields: Json) {
        self.store.imposed().insert(collection.into(), fields);
    }

    pub fn remove(&self, path: &str) {
        self.store.objects().remove(path);
    }
}

#[derive(Clone, Default)]
struct Store {
    objects: Arc<Mutex<BTreeMap<String, Json>>>,
    /// By collection.
    imposed: Arc<Mutex<BTreeMap<String, Json>>>,
}

impl Store {
    fn objects(&self) -> MutexGuard<'_, BTreeMap<String, Json>> {
        self.objects.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn imposed(&self) -> MutexGuard<'_, BTreeMap<String, Json>> {
        self.imposed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn put(&self, path: &str, mut object: Json) -> Json {
        let (collection, id) = path.rsplit_once('/').unwrap_or_default();
        if let Some(fields) = self.imposed().get(collection) {
            json_patch::merge(&mut object, fields);
        }
        object["id"] = id.into();
        self.objects().insert(path.into(), object.clone());
        object
    }

    fn handle(&self, Request { method, path, body }: Request) -> (StatusCode, Json) {
        let existing = self.objects().get(&path).cloned();
        match (method, existing) {
            (Method::POST | Method::PUT, _) if !body.is_object() => {
                (StatusCode::BAD_REQUEST, json!({"error": "The body must be a JSON object."}))
            }
            (Method::POST, _) => (StatusCode::CREATED, self.put(&format!("{path}/{}", Uuid::new_v4()), body)),
            (_, None) => (StatusCode::NOT_FOUND, json!({"error": format!("{path} was not found.")})),
            (Method::GET, Some(object)) => (StatusCode::OK, object),
            (Method::PUT, Some(_)) => (StatusCode::OK, self.put(&path, body)),
            (Method::DELETE, Some(object)) => {
                self.objects().remove(&path);
                (StatusCode::OK, object)
            }
            _ => (StatusCode::METHOD_NOT_ALLOWED, json!({"error": "Use GET, POST, PUT or DELETE."})),
        }
    }
}

async fn serve(
    State((traffic, store)): State<(Traffic, Store)>,
    method: Method,
    uri: Uri,
    body: Bytes,
) -> (StatusCode, axum::Json<Json>) {
    let body = serde_json::from_slice(&body).unwrap_or_default();
    let request = Request { method, path: uri.path().into(), body };
    let verdict = traffic.admit(&request);
    let refusal = |fault: Fault| (fault.status, json!({"error": fault.message}));
    let (status, body) = match verdict.fault {
        Some(fault) if fault.late => {
            store.handle(request);
            refusal(fault)
        }
        Some(fault) => refusal(fault),
        None => store.handle(request),
    };
    if let Some(release) = verdict.release {
        release.cancelled().await;
    }
    (status, axum::Json(body))
}
