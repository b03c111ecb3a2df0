//! The fake's HTTP side: discovery, sign-in, and the way into Resource Manager.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::{
    Router,
    body::Bytes,
    extract::{DefaultBodyLimit, Path, State},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use http::{HeaderMap, Method, StatusCode, Uri, header};
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::{
    arm::{Arm, Reply},
    quirks::Awkward,
    sign_in::Directory,
    storage, vault,
};
use crate::fake::{Request, Traffic, traffic::Verdict};

#[derive(Clone, Default)]
pub(super) struct Cloud {
    pub(super) traffic: Traffic,
    pub(super) directory: Directory,
    arm: Arc<Mutex<Arm>>,
    awkward: Arc<Mutex<Awkward>>,
}

impl Cloud {
    /// Resource Manager as of now. Operations end when somebody looks, so no timer is needed.
    pub(super) fn arm(&self) -> MutexGuard<'_, Arm> {
        let mut arm = self.arm.lock().unwrap_or_else(PoisonError::into_inner);
        arm.settle();
        arm
    }

    pub(super) fn awkward(&self) -> MutexGuard<'_, Awkward> {
        self.awkward.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn handle(&self, request: &Request, verdict: &Verdict) -> Reply {
        self.awkward().handle(&mut self.arm(), request, verdict)
    }
}

/// What is served over TLS: discovery, and the data planes.
pub(super) fn hosts(cloud: Cloud, manager_url: String) -> Router {
    let domain = cloud.arm().store.domain.clone();
    let metadata = json!({
        "name": "FakeCloud",
        "resourceManager": manager_url,
        "microsoftGraphResourceId": manager_url,
        // Anything but AAD and common is taken for Azure Stack, which the provider refuses.
        "authentication": {"loginEndpoint": manager_url, "identityProvider": "AAD", "tenant": "common"},
        "suffixes": {"keyVaultDns": format!("vault.{domain}"), "storage": format!("storage.{domain}")},
    });
    Router::new()
        .route("/metadata/endpoints", get(axum::Json(metadata)))
        .fallback(data_plane)
        .with_state(cloud)
}

async fn data_plane(
    State(cloud): State<Cloud>,
    uri: Uri,
    method: Method,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let path = format!(
        "/{host}{}",
        percent_decode_str(uri.path()).decode_utf8_lossy().replace("//", "/").trim_end_matches('/')
    );
    let request = Request { method, path, body: serde_json::from_slice(&body).unwrap_or_default() };
    cloud.traffic.admit(&request);
    if host.contains(".storage.") {
        return storage::handle(&mut cloud.arm().store, &request, uri.query().unwrap_or_default(), &headers);
    }
    let reply = vault::handle(&mut cloud.arm().store, &request);
    respond(reply).await
}

pub(super) fn manager(cloud: Cloud) -> Router {
    Router::new()
        .route("/{tenant}/oauth2/v2.0/token", post(token))
        .route("/operations/{number}", get(operation))
        .fallback(resource)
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
    uri: Uri,
    method: Method,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let bearer =
        headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    if let Some(Err(why)) = bearer.map(|token| cloud.directory.check(token)) {
        return unauthorized(why);
    }
    // The provider puts a slash before a scope that has one.
    let path = format!("/{}/", percent_decode_str(uri.path()).decode_utf8_lossy().trim_matches('/'));
    // API Management knows an API's first revision by either name.
    let path = path.replace(";rev=1/", "/").trim_end_matches('/').to_owned();
    let request = Request { method, path, body: serde_json::from_slice(&body).unwrap_or_default() };
    let verdict = cloud.traffic.admit(&request);
    let reply = cloud.handle(&request, &verdict);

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
    if !reply.pause.is_zero() {
        tokio::time::sleep(reply.pause).await;
    }
    let body = if reply.body.is_null() || reply.status == StatusCode::NO_CONTENT {
        String::new()
    } else {
        reply.body.to_string()
    };
    let headers = [
        (header::CONTENT_TYPE, "application/json; charset=utf-8"),
        // Without it, the first poll of an operation waits ten seconds.
        (header::RETRY_AFTER, if reply.status == StatusCode::TOO_MANY_REQUESTS { "1" } else { "0" }),
        // The provider never uses a connection twice, yet keeps it for 90 s, and a benchmark would run out of ports.
        (header::CONNECTION, "close"),
    ];
    (reply.status, headers, body).into_response()
}
