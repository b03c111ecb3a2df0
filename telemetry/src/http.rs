//! `/healthz`, `/readyz` and `/metrics`.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, RwLock};
use std::time::Instant;

use anyhow::Context;
use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

use crate::blocking;
use crate::liveness::LOOPS;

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
                .route("/healthz", get(liveness))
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

async fn liveness() -> impl IntoResponse {
    match LOOPS.fault(Instant::now()) {
        None => (StatusCode::OK, "ok\n".to_owned()),
        Some(fault) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{fault}\n")),
    }
}

async fn readiness(State(probes): State<Arc<Probes>>) -> impl IntoResponse {
    match probes.ready.load(Ordering::Relaxed) {
        true => (StatusCode::OK, "ok\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "starting or stopping: see the log\n"),
    }
}

async fn metrics(State(probes): State<Arc<Probes>>) -> impl IntoResponse {
    // Some collectors read files.
    let encoded = blocking(move || {
        let mut text = String::new();
        encode(&mut text, &probes.registry.read().unwrap()).map(|()| text)
    });
    encoded
        .await
        .map(|text| ([(header::CONTENT_TYPE, OPEN_METRICS)], text))
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
