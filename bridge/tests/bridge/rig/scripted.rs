//! A provider that does on request what real ones do rarely: stream, quote secrets and panic.
//!
//! The bridge launches a shell script, whose handshake points to a server in the test. When the server wants to
//! panic, it hands the script its last words through a named pipe.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, Permissions},
    os::unix::fs::PermissionsExt,
    path::PathBuf,
    sync::Arc,
};

use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream};
use parking_lot::Mutex;
use rustix::fs::{CWD, Mode, mkfifoat};
use serde_json::json;
use tempfile::TempDir;
use tokio::{net::UnixListener, sync::Notify};
use tokio_stream::wrappers::UnixListenerStream;
use tonic::{Request, Response, Status, Streaming, body::Body, codegen::BoxStream, transport::Server};
use tower::util::MapRequestLayer;
use trestle_proto::tfplugin6::{
    diagnostic::Severity,
    invoke_action::event::{Completed, Progress, Type},
    provider_server::{Provider, ProviderServer},
    *,
};

use super::{Bridge, Client};

/// The name of its one type of every kind.
pub const THING: &str = "scripted_thing";
/// Like azurerm's, this setting is not marked sensitive.
pub const CLIENT_SECRET: &str = "unmarked-client-secret";

pub fn json_value(value: serde_json::Value) -> Option<DynamicValue> {
    Some(DynamicValue { json: value.to_string().into(), ..Default::default() })
}

#[derive(Default)]
pub struct Scripted {
    /// The calls that reached it.
    pub heard: Mutex<BTreeSet<String>>,
    /// What each apply answers.
    pub diagnostics: Mutex<Vec<Diagnostic>>,
    /// If set, the next apply or action prints this and ends the process.
    pub last_words: Mutex<Option<String>>,
    /// An action waits for this after its first event.
    pub proceed: Notify,
    stored: Mutex<Vec<Bytes>>,
    pipe: PathBuf,
}

impl Scripted {
    /// A bridge that serves it as the provider "scripted", and a configured client.
    pub async fn start(protocol: u8) -> (Bridge, Client, Arc<Scripted>) {
        let home = Arc::new(TempDir::new().unwrap());
        let [script, socket, pipe] = ["scripted", "scripted.sock", "pipe"].map(|name| home.path().join(name));
        mkfifoat(CWD, &pipe, Mode::RUSR | Mode::WUSR).unwrap();
        let text = format!(
            "#!/bin/sh\necho '1|{protocol}|unix|{}|grpc|'\n\
             while IFS= read -r line; do printf '%s\\n' \"$line\"; done <'{}' >&2\nexit 2\n",
            socket.display(),
            pipe.display()
        );
        fs::write(&script, text).unwrap();
        fs::set_permissions(&script, Permissions::from_mode(0o755)).unwrap();

        let provider = Arc::new(Scripted { pipe, ..Default::default() });
        let listener = provider.clone();
        let package = format!("/tfplugin{protocol}.Provider/");
        // Its messages are the same bytes in both protocols, so only the paths need translating.
        let route = MapRequestLayer::new(move |mut request: http::Request<Body>| {
            if let Some(call) = request.uri().path().strip_prefix(&package) {
                listener.heard.lock().insert(call.to_owned());
                let call = match call {
                    "GetSchema" => "GetProviderSchema",
                    "Configure" => "ConfigureProvider",
                    same => same,
                };
                *request.uri_mut() = format!("/tfplugin6.Provider/{call}").parse().unwrap();
            }
            request
        });
        let service = ProviderServer::new(Service(provider.clone())).max_decoding_message_size(usize::MAX);
        let incoming = UnixListenerStream::new(UnixListener::bind(socket).unwrap());
        tokio::spawn(Server::builder().layer(route).add_service(service).serve_with_incoming(incoming));

        let bridge = Bridge::start_in(home, &["--provider", &format!("scripted={}", script.display())]).await;
        let client = bridge.client("scripted", "default");
        client.configure(json!({"client_secret": CLIENT_SECRET, "region": "north-pole"})).await.unwrap();
        (bridge, client, provider)
    }

    /// The create of a thing, whose `password` is sensitive and whose `name` is not.
    pub fn create(thing: Option<DynamicValue>) -> apply_resource_change::Request {
        apply_resource_change::Request {
            type_name: THING.into(),
            prior_state: super::null(),
            planned_state: thing.clone(),
            config: thing,
            ..Default::default()
        }
    }

    async fn panic_if_told(&self) -> Result<(), Status> {
        let Some(words) = self.last_words.lock().take() else { return Ok(()) };
        tokio::fs::write(&self.pipe, words + "\n").await.unwrap();
        Err(Status::unavailable("connection reset"))
    }
}

fn schema(names: [&str; 2]) -> Schema {
    let attributes = names.map(|name| schema::Attribute {
        name: name.into(),
        r#type: r#""string""#.into(),
        optional: true,
        sensitive: name == "password",
        ..Default::default()
    });
    Schema { version: 0, block: Some(schema::Block { attributes: attributes.into(), ..Default::default() }) }
}

pub fn diagnostic(severity: Severity, summary: &str, detail: &str) -> Diagnostic {
    Diagnostic { severity: severity.into(), summary: summary.into(), detail: detail.into(), attribute: None }
}

struct Service(Arc<Scripted>);

type Reply<T> = Result<Response<T>, Status>;

#[tonic::async_trait]
impl Provider for Service {
    async fn get_provider_schema(
        &self,
        _: Request<get_provider_schema::Request>,
    ) -> Reply<get_provider_schema::Response> {
        let thing = schema(["name", "password"]);
        let things = BTreeMap::from([(THING.to_owned(), thing.clone())]);
        Ok(Response::new(get_provider_schema::Response {
            provider: Some(schema(["client_secret", "region"])),
            resource_schemas: things.clone(),
            data_source_schemas: things.clone(),
            ephemeral_resource_schemas: things.clone(),
            list_resource_schemas: things.clone(),
            state_store_schemas: things,
            action_schemas: [(THING.to_owned(), ActionSchema { schema: Some(thing) })].into(),
            ..Default::default()
        }))
    }

    async fn configure_provider(
        &self,
        _: Request<configure_provider::Request>,
    ) -> Reply<configure_provider::Response> {
        Ok(Response::new(Default::default()))
    }

    async fn apply_resource_change(
        &self,
        request: Request<apply_resource_change::Request>,
    ) -> Reply<apply_resource_change::Response> {
        self.0.panic_if_told().await?;
        let request = request.into_inner();
        Ok(Response::new(apply_resource_change::Response {
            new_state: request.planned_state,
            new_identity: request.planned_identity,
            diagnostics: self.0.diagnostics.lock().clone(),
            ..Default::default()
        }))
    }

    async fn list_resource(
        &self,
        request: Request<list_resource::Request>,
    ) -> Reply<BoxStream<list_resource::Event>> {
        let event = |n| Ok(list_resource::Event { display_name: format!("thing {n}"), ..Default::default() });
        Ok(Response::new(stream::iter(0..request.get_ref().limit).map(event).boxed()))
    }

    async fn invoke_action(
        &self,
        _: Request<invoke_action::Request>,
    ) -> Reply<BoxStream<invoke_action::Event>> {
        let provider = self.0.clone();
        let first = stream::iter([Ok(Type::Progress(Progress { message: "working".into() }))]);
        let last = stream::once(async move {
            provider.proceed.notified().await;
            provider.panic_if_told().await.map(|()| Type::Completed(Completed::default()))
        });
        Ok(Response::new(
            first.chain(last).map_ok(|event| invoke_action::Event { r#type: Some(event) }).boxed(),
        ))
    }

    async fn write_state_bytes(
        &self,
        chunks: Request<Streaming<write_state_bytes::RequestChunk>>,
    ) -> Reply<write_state_bytes::Response> {
        let chunks = chunks.into_inner().map_ok(|chunk| chunk.bytes).try_collect().await?;
        *self.0.stored.lock() = chunks;
        Ok(Response::new(Default::default()))
    }

    async fn read_state_bytes(
        &self,
        _: Request<read_state_bytes::Request>,
    ) -> Reply<BoxStream<read_state_bytes::ResponseChunk>> {
        let chunk = |bytes| Ok(read_state_bytes::ResponseChunk { bytes, ..Default::default() });
        Ok(Response::new(stream::iter(self.0.stored.lock().clone()).map(chunk).boxed()))
    }
}
