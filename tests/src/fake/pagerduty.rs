//! The little of PagerDuty's REST API that the real provider needs for a router, and to search by name.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use axum::{Router, body::Bytes, extract::State};
use http::{HeaderMap, Method, StatusCode, Uri, header::AUTHORIZATION};
use serde_json::{Value as Json, json};
use uuid::Uuid;

use super::{Request, Traffic, server::Server};

pub struct PagerDuty {
    /// It sees only the requests that came with the token.
    pub traffic: Traffic,
    store: Store,
    server: Server,
}

impl PagerDuty {
    pub const TOKEN: &str = "on-call-token";

    pub async fn start() -> Result<PagerDuty> {
        let (traffic, store) = (Traffic::default(), Store::default());
        let routes = Router::new().fallback(serve).with_state((traffic.clone(), store.clone()));
        Ok(PagerDuty { traffic, store, server: Server::http(routes).await? })
    }

    /// The provider's `api_url_override`.
    pub fn url(&self) -> String {
        format!("http://{}", self.server.address)
    }

    pub fn router(&self, orchestration: &str) -> Json {
        self.store.router(orchestration)
    }

    /// Sets what a GET of this path answers, whatever its query.
    pub fn put(&self, path: &str, answer: Json) {
        self.store.lock().insert(path.into(), answer);
    }
}

/// Answers, by path.
#[derive(Clone, Default)]
struct Store(Arc<Mutex<BTreeMap<String, Json>>>);

impl Store {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Json>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every orchestration has one, at first with no rules.
    fn router(&self, orchestration: &str) -> Json {
        let stored = self.lock().get(&format!("/event_orchestrations/{orchestration}/router")).cloned();
        let mut router = stored.unwrap_or_else(
            || json!({"sets": [{"id": "start", "rules": []}], "catch_all": {"actions": {"route_to": "unrouted"}}}),
        );
        router["parent"] = json!({"id": orchestration});
        router
    }

    fn handle(&self, Request { method, path, mut body }: Request) -> Option<Json> {
        let orchestration =
            path.strip_prefix("/event_orchestrations/").and_then(|it| it.strip_suffix("/router"));
        match (method, orchestration) {
            (Method::GET, None) if path == "/abilities" => return Some(json!({"abilities": []})),
            (Method::GET, None) => return self.lock().get(&path).cloned(),
            (Method::GET, Some(_)) => {}
            (Method::PUT, Some(_)) => {
                let mut router = body.get_mut("orchestration_path")?.take();
                let rules = router.pointer_mut("/sets/0/rules").and_then(Json::as_array_mut);
                for rule in rules.into_iter().flatten().filter(|rule| rule["id"].is_null()) {
                    rule["id"] = Uuid::new_v4().to_string().into();
                }
                self.lock().insert(path.clone(), router);
            }
            _ => return None,
        }
        Some(json!({"orchestration_path": self.router(orchestration?)}))
    }
}

async fn serve(
    State((traffic, store)): State<(Traffic, Store)>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> (StatusCode, axum::Json<Json>) {
    let refusal = |status, message: &str| (status, axum::Json(json!({"error": {"message": message}})));
    if headers.get(AUTHORIZATION).is_none_or(|given| *given != format!("Token token={}", PagerDuty::TOKEN)) {
        return refusal(StatusCode::UNAUTHORIZED, "The token is not valid.");
    }
    let request =
        Request { method, path: uri.path().into(), body: serde_json::from_slice(&body).unwrap_or_default() };
    if let Some(fault) = traffic.admit(&request).fault {
        return refusal(fault.status, &fault.message);
    }
    match store.handle(request) {
        Some(answer) => (StatusCode::OK, axum::Json(answer)),
        // The provider would retry a 404 for two minutes.
        None => refusal(StatusCode::BAD_REQUEST, "The fake does not serve this."),
    }
}
