//! A REST API on loopback that records each create, and can hold one until told to answer.

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Router,
    http::{HeaderMap, StatusCode, header::AUTHORIZATION},
    routing::{get, post},
};
use serde_json::json;
use tokio::{net::TcpListener, sync::watch};
use trestle_proto::tfplugin6::apply_resource_change::Request;

use super::{Client, eventually};

#[derive(Default)]
struct State {
    /// The token and the body of each create, in order of arrival.
    creates: Vec<(String, String)>,
    /// How many reads of the object "slow" have arrived. They too wait until it is released.
    reads: usize,
    released: bool,
}

pub struct Api {
    pub address: SocketAddr,
    state: Arc<watch::Sender<State>>,
}

impl Api {
    /// An object named "slow" waits for [`Api::release`], and one named "bad" is rejected with all that was sent.
    pub async fn start() -> Api {
        let state = Arc::new(watch::Sender::new(State::default()));
        let shared = state.clone();
        let create = async move |headers: HeaderMap, body: String| {
            let token = headers[AUTHORIZATION].to_str().unwrap().trim_start_matches("Bearer ").to_owned();
            shared.send_modify(|state| state.creates.push((token.clone(), body.clone())));
            if body.contains("slow") {
                shared.subscribe().wait_for(|state| state.released).await.unwrap();
            }
            if body.contains("bad") {
                return (StatusCode::BAD_REQUEST, format!("{token} may not create {body}"));
            }
            (StatusCode::CREATED, body)
        };
        let shared = state.clone();
        let read = async move || {
            shared.send_modify(|state| state.reads += 1);
            shared.subscribe().wait_for(|state| state.released).await.unwrap();
            r#"{"id": "slow"}"#
        };
        let routes = Router::new()
            .route("/objects/slow", get(read))
            .route("/objects", post(create))
            .route("/health", get("{}"))
            .route("/colours", get(r#"[{"id": "7", "name": "teal"}]"#))
            .route("/colours/7", get(r#"{"id": "7", "name": "teal"}"#));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(axum::serve(listener, routes).into_future());
        Api { address, state }
    }

    pub fn settings(&self, token: &str) -> serde_json::Value {
        json!({"uri": format!("http://{}", self.address), "bearer_token": token, "write_returns_object": true})
    }

    /// Plans the create of an object.
    pub async fn object(client: &Client, name: &str) -> Request {
        let data = json!({"id": name}).to_string();
        client.plan_create("restapi_object", json!({"path": "/objects", "data": data})).await
    }

    pub fn creates(&self) -> Vec<(String, String)> {
        self.state.borrow().creates.clone()
    }

    pub async fn has_seen(&self, creates: usize) {
        eventually("the create has arrived", async || (self.creates().len() >= creates).then_some(())).await;
    }

    pub async fn has_seen_reads(&self, reads: usize) {
        eventually("the read has arrived", async || (self.state.borrow().reads >= reads).then_some(())).await;
    }

    pub fn release(&self) {
        self.state.send_modify(|state| state.released = true);
    }
}
