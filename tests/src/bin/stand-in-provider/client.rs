//! The stand-in's calls to its cloud.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail, ensure};
use axum::body::{Body, to_bytes};
use http::{Method, Request, StatusCode, header::HOST};
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use serde_json::Value as Json;
use tokio::net::TcpStream;
use trestle_proto::Value;
use trestle_tests::fake::Hosted;

pub struct Client {
    address: SocketAddr,
    /// The other settings that were given, which the cloud checks in place of a signature.
    settings: Json,
}

impl Client {
    pub fn new(config: &Value, endpoint: &str) -> Result<Client> {
        let text = config.attr(endpoint).as_str().unwrap_or_default();
        let address = text.trim_start_matches("http://").parse::<SocketAddr>().ok();
        let address = address.filter(|address| address.ip().is_loopback());
        let address = address.with_context(|| format!("set {endpoint} to a loopback address and port"))?;
        let Value::Map(settings) = config else { bail!("the configuration is null") };
        let given = settings.iter().filter(|(name, value)| *name != endpoint && !value.is_empty());
        Ok(Client { address, settings: given.map(|(name, value)| (name, value.to_plain_json())).collect() })
    }

    /// Returns once the cloud's operation has ended. None if there is no such resource.
    pub async fn call(&self, method: Method, path: &str, body: &Json) -> Result<Option<Json>> {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header(HOST, self.address.to_string())
            .header(Hosted::SETTINGS_HEADER, self.settings.to_string().into_bytes())
            .body(Body::from(body.to_string()))?;
        let stream = TokioIo::new(TcpStream::connect(self.address).await?);
        let (mut sender, connection) = http1::handshake(stream).await?;
        tokio::spawn(connection);
        let (head, body) = sender.send_request(request).await?.into_parts();
        let body: Json = serde_json::from_slice(&to_bytes(Body::new(body), usize::MAX).await?)?;
        if head.status == StatusCode::NOT_FOUND {
            return Ok(None);
        }
        ensure!(head.status.is_success(), "{}: {}", head.status, body["error"].as_str().unwrap_or_default());
        Ok(Some(body))
    }
}
