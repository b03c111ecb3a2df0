//! The fake's HTTP side: discovery, sign-in, and the way into Resource Manager.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use axum::{
    Router,
    body::Bytes,
    extract::{DefaultBodyLimit, Path, State},
    response::{IntoResponse, Response},
    routing::{any, get, post},
};
use http::{HeaderMap, Method, StatusCode, header};
use serde_json::json;

use super::{
    arm::{Arm, Reply},
    sign_in::Directory,
};
use crate::fake::{Request, Traffic};

/// With its polling delay off, the provider would otherwise ask hundreds of times a second.
const BUSY_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone, Default)]
pub(super) struct Cloud {
    pub(super) traffic: Traffic,
    pub(super) directory: Directory,
    arm: Arc<Mutex<Arm>>,
}

impl Cloud {
    /// Resource Manager as of now. Operations end when somebody looks, so no timer is needed.
    pub(super) fn arm(&self) -> MutexGuard<'_, Arm> {
        let mut arm = self.arm.lock().unwrap_or_else(PoisonError::into_inner);
        arm.settle();
        arm
    }
}

pub(super) fn discovery(manager_url: String) -> Router {
    let metadata = json!({
        "name": "FakeCloud",
        "resourceManager": manager_url,
        "microsoftGraphResourceId": manager_url,
        // Anything but AAD and common is taken for Azure Stack, which the provider refuses.
        "authentication": {"loginEndpoint": manager_url, "identityProvider": "AAD", "tenant": "common"},
        "suffixes": {"keyVaultDns": "vault.invalid", "storage": "storage.invalid"},
    });
    Router::new().route("/metadata/endpoints", get(axum::Json(metadata)))
}

pub(super) fn manager(cloud: Cloud) -> Router {
    Router::new()
        .route("/{tenant}/oauth2/v2.0/token", post(token))
        .route("/operations/{number}", get(operation))
        .route("/subscriptions/{*path}", any(resource))
        .layer(DefaultBodyLimit::disable())
        .with_state(cloud)
}

async fn token(State(cloud): State<Cloud>, form: Bytes) -> Response {
    cloud.directory.sign_in(&form).map_or_else(unauthorized, |token| axum::Json(token).into_response())
}

fn unauthorized(why: &str) -> Response {
    let error = json!({"code": "InvalidAuthenticationToken", "message": why});
    (StatusCode::UNAUTHORIZED, axum::Json(json!({"error": error}))).into_response()
}

async fn operation(State(cloud): State<Cloud>, Path(number): Path<usize>) -> Response {
    let reply = cloud.arm().poll(number);
    respond(reply).await
}

async fn resource(
    State(cloud): State<Cloud>,
    Path(path): Path<String>,
    method: Method,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let bearer =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    if let Some(Err(why)) = bearer.map(|token| cloud.directory.check(token)) {
        return unauthorized(why);
    }
    let path = format!("/subscriptions/{}", path.trim_end_matches('/'));
    let request = Request { method, path, body: serde_json::from_slice(&body).unwrap_or_default() };
    let verdict = cloud.traffic.admit(&request);
    let reply = cloud.arm().handle(&request, &verdict);

    if let Some(number) = reply.operation {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("127.0.0.1");
        let url = format!("http://{host}/operations/{number}?api-version=2020-01-01");
        return ([("azure-asyncoperation", url)], respond(reply).await).into_response();
    }
    if let Some(release) = verdict.release {
        release.cancelled().await;
    }
    respond(reply).await
}

async fn respond(reply: Reply) -> Response {
    if reply.busy {
        tokio::time::sleep(BUSY_PAUSE).await;
    }
    let body = if reply.body.is_null() { String::new() } else { reply.body.to_string() };
    let headers = [
        (header::CONTENT_TYPE, "application/json; charset=utf-8"),
        // Without it, the first poll of an operation waits ten seconds.
        (header::RETRY_AFTER, "0"),
        // The provider never uses a connection twice, yet keeps it for 90 s, and a benchmark would run out of ports.
        (header::CONNECTION, "close"),
    ];
    (reply.status, headers, body).into_response()
}
