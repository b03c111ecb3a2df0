//! As much of OpenStack as its networks and routers need: Keystone's token, and a Neutron that stores what it is sent.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use axum::{Router, body::Bytes, extract::State, response::IntoResponse};
use http::{HeaderMap, Method, StatusCode, Uri, header::HOST};
use serde_json::{Value as Json, json};
use uuid::Uuid;

use super::{Request, Traffic, server::Server};

pub struct OpenStack {
    /// Neutron's requests, without the sign-ins.
    pub traffic: Traffic,
    neutron: Neutron,
    server: Server,
}

impl OpenStack {
    pub async fn start() -> Result<OpenStack> {
        let (traffic, neutron) = (Traffic::default(), Neutron::default());
        let routes = Router::new().fallback(serve).with_state((traffic.clone(), neutron.clone()));
        Ok(OpenStack { traffic, neutron, server: Server::http(routes).await? })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.address)
    }

    /// The JSON of a credentials Secret, for a provider that reaches this at `url`.
    pub fn credentials(url: &str) -> Json {
        json!({
            "auth_url": format!("{url}/v3"),
            "region": "here",
            "user_name": "tester",
            "password": "fake-password",
            "tenant_id": "tests",
            "user_domain_name": "Default",
        })
    }

    /// The resource with this ID, of whichever type.
    pub fn get(&self, id: &str) -> Option<Json> {
        self.neutron.resources().iter().find(|(path, _)| path.ends_with(id)).map(|(_, it)| it.clone())
    }
}

/// By path.
#[derive(Clone, Default)]
struct Neutron(Arc<Mutex<BTreeMap<String, Json>>>);

impl Neutron {
    fn resources(&self) -> MutexGuard<'_, BTreeMap<String, Json>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Bodies are wrapped in the type's name: `{"network": {...}}` at `/v2.0/networks`.
    fn handle(&self, Request { method, path, body }: Request) -> (StatusCode, Json) {
        let kind = path.split('/').nth(2).unwrap_or_default().trim_end_matches('s');
        let mut resources = self.resources();
        if method == Method::POST {
            let id = Uuid::new_v4().to_string();
            let mut made = json!({"id": id, "status": "ACTIVE", "admin_state_up": true, "tenant_id": "tests", "tags": []});
            json_patch::merge(&mut made, &body[kind]);
            resources.insert(format!("{path}/{id}"), made.clone());
            return (StatusCode::CREATED, json!({kind: made}));
        }
        let Some(resource) = resources.get_mut(&path) else { return (StatusCode::NOT_FOUND, json!({})) };
        match method {
            Method::DELETE => {
                resources.remove(&path);
                return (StatusCode::NO_CONTENT, Json::Null);
            }
            Method::PUT => json_patch::merge(resource, &body[kind]),
            _ => {}
        }
        (StatusCode::OK, json!({kind: resource}))
    }
}

async fn serve(
    State((traffic, neutron)): State<(Traffic, Neutron)>,
    (method, uri, headers): (Method, Uri, HeaderMap),
    body: Bytes,
) -> impl IntoResponse {
    // A client is sent on to the address that it came by, which may be a relay's.
    let url = format!("http://{}/", headers.get(HOST).and_then(|it| it.to_str().ok()).unwrap_or_default());
    let (status, body) = match uri.path() {
        "/v3/auth/tokens" => {
            let endpoint = json!({"interface": "public", "region": "here", "region_id": "here", "url": url});
            let catalog = json!([{"type": "network", "endpoints": [endpoint]}]);
            (
                StatusCode::CREATED,
                json!({"token": {"expires_at": "2100-01-01T00:00:00Z", "catalog": catalog}}),
            )
        }
        "/" => {
            let links = json!([{"rel": "self", "href": format!("{url}v2.0/")}]);
            (StatusCode::OK, json!({"versions": [{"id": "v2.0", "status": "CURRENT", "links": links}]}))
        }
        path => {
            let request = Request {
                method,
                path: path.into(),
                body: serde_json::from_slice(&body).unwrap_or_default(),
            };
            traffic.admit(&request);
            neutron.handle(request)
        }
    };
    (status, [("X-Subject-Token", "fake-token")], axum::Json(body))
}
