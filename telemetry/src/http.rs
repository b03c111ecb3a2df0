//! `/healthz`, `/readyz` and `/metrics`.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, RwLock};

use anyhow::Context;
use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Default)]
pub struct Probes {
    ready: AtomicBool,
    registry: RwLock<Registry>,
}

impl Probes {
    /// Starts out alive and not ready. With no address, no port opens.
    pub async fn serve(address: Option<SocketAddr>) -> anyhow::Result<Arc<Self>> {
        let probes = Arc::new(Self::default());
        if let Some(address) = address {
            let listener = TcpListener::bind(address)
                .await
                .with_context(|| format!("cannot listen on {address} for --http-listen"))?;
            tracing::info!(address = %listener.local_addr()?, "answering probes");
            let routes = Router::new()
                .route("/healthz", get(async || "ok\n"))
                .route("/readyz", get(readiness))
                .route("/metrics", get(metrics))
                .with_state(probes.clone());
            tokio::spawn(axum::serve(listener, routes).into_future());
        }
        Ok(probes)
    }

    pub fn set_ready(&self, ready: bool) {
        self.ready.store(ready, Ordering::Relaxed);
    }

    pub fn register(&self, add: impl FnOnce(&mut Registry)) {
        add(&mut self.registry.write().unwrap());
    }
}

async fn readiness(State(probes): State<Arc<Probes>>) -> impl IntoResponse {
    match probes.ready.load(Ordering::Relaxed) {
        true => (StatusCode::OK, "ok\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "starting or stopping: see the log\n"),
    }
}

async fn metrics(State(probes): State<Arc<Probes>>) -> impl IntoResponse {
    let mut text = String::new();
    let encoded = encode(&mut text, &probes.registry.read().unwrap());
    encoded
        .map(|()| ([(header::CONTENT_TYPE, OPEN_METRICS)], text))
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
