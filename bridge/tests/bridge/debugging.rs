//! A person with grpcurl and no `.proto` file, following docs/debugging.md.

use std::{env, net::SocketAddr, process::Stdio, sync::Arc};

use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, StatusCode},
    routing::{get, post},
};
use serde_json::{Value as Json, json};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    net::TcpListener,
    process::Command,
    sync::Notify,
};
use trestle_proto::v1::operation::State;

use crate::rig::{Api, Bridge, eventually, tools};

const PAGE: &str = include_str!("../../../docs/debugging.md");
const PRODUCTION: &str = "ProviderConfig.restapi.trestle.dev/production@5f1c09aa";
const STAGING: &str = "ProviderConfig.restapi.trestle.dev/staging@c2d47b10";
/// It travels in restapi's `headers`, which the provider does not mark sensitive.
const UNMARKED: &str = "an-unmarked-credential";

struct Scene {
    bridge: Bridge,
    port: String,
    /// Lets the create of the object named "slow" end.
    release: Arc<Notify>,
}

/// An API that quotes its caller's credential whenever it can.
async fn indiscreet_api(release: Arc<Notify>) -> SocketAddr {
    let caller = |headers: &HeaderMap| headers["x-caller"].to_str().unwrap().to_owned();
    let read = async move |Path(id): Path<String>, headers: HeaderMap| match id.as_str() {
        "web" => (StatusCode::OK, json!({"id": id, "reader": caller(&headers)}).to_string()),
        _ => (StatusCode::FORBIDDEN, format!("{} may not read this", caller(&headers))),
    };
    let create = async move |headers: HeaderMap, body: String| {
        if !body.contains("slow") {
            return (StatusCode::FORBIDDEN, format!("{} may not create this", caller(&headers)));
        }
        release.notified().await;
        (StatusCode::CREATED, body)
    };
    let routes = Router::new().route("/objects", post(create)).route("/objects/{id}", get(read));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(axum::serve(listener, routes).into_future());
    address
}

impl Scene {
    async fn start() -> Scene {
        let (bridge, release) =
            (Bridge::start(&["--debug-listen", "127.0.0.1:0"]).await, Arc::new(Notify::new()));
        let port = eventually("the debug port is logged", async || {
            Some(bridge.log().split_once("read-only calls address=")?.1.split_once('\n')?.0.to_owned())
        })
        .await;
        let uri = format!("http://{}", indiscreet_api(release.clone()).await);
        let restapi = json!({"uri": uri, "headers": {"X-Caller": UNMARKED}, "write_returns_object": true});
        for (provider, instance, settings) in [
            ("restapi", PRODUCTION, &restapi),
            ("restapi", STAGING, &restapi),
            ("random", "default", &json!({})),
        ] {
            let answer = bridge.client(provider, instance).configure(settings.clone()).await.unwrap();
            assert_eq!(answer.diagnostics, []);
        }
        let client = bridge.client("restapi", PRODUCTION);
        client.apply(Some("op-41"), &Api::object(&client, "refused").await).await.unwrap();
        client.begin_apply(Some("op-42"), &Api::object(&client, "slow").await);
        eventually("the apply runs", async || bridge.state_of("op-42").await).await;
        Scene { bridge, port, release }
    }

    /// Runs a command as the page spells it, and returns all that it prints.
    async fn shell(&self, command: &str) -> String {
        let command = command
            .replace("127.0.0.1:9090", &self.port)
            .replace("unix:///run/trestle/bridge.sock", &Bridge::address(self.bridge.home.path()));
        let mut child = Command::new("/bin/sh")
            .args(["-c", &format!("exec 2>&1\n{command}")])
            .env_clear()
            .env("PATH", format!("{}:{}", tools().join("bin").display(), env::var("PATH").unwrap()))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let (mut lines, mut printed) = (BufReader::new(child.stdout.take().unwrap()).lines(), String::new());
        while let Some(line) = lines.next_line().await.unwrap() {
            if command.contains("WatchOperations") && line.contains("RUNNING") {
                self.release.notify_one();
            }
            printed.extend([&line, "\n"]);
        }
        assert_eq!(
            child.wait().await.unwrap().success(),
            !printed.starts_with("ERROR"),
            "{command}\n{printed}"
        );
        assert!(!printed.contains(UNMARKED), "{command}\n{printed}");
        printed
    }

    async fn call(&self, method: &str, request: Json) -> String {
        self.shell(&format!("grpcurl -plaintext -d '{request}' 127.0.0.1:9090 {method}")).await
    }
}

/// Each command on the page, with the output shown under it.
fn examples() -> Vec<(String, String)> {
    let mut examples = Vec::new();
    for block in PAGE.split("```").skip(1).step_by(2) {
        let block =
            block.strip_prefix("console\n$ ").expect("a block that is not `console` would go untested");
        for example in block.split("\n$ ") {
            let mut lines = example.lines();
            let mut command = lines.next().unwrap().to_owned();
            while command.ends_with('\\') || command.matches('\'').count() % 2 == 1 {
                command.extend(["\n", lines.next().unwrap()]);
            }
            examples.push((command, lines.collect::<Vec<_>>().join("\n")));
        }
    }
    examples
}

/// A line of `...` stands for any lines, and `...` within a line for any text on it.
fn fits(shown: &[&str], printed: &[&str]) -> bool {
    fn line_fits(shown: &str, printed: &str) -> bool {
        let Some((head, tail)) = shown.split_once("...") else { return shown == printed };
        let Some(rest) = printed.strip_prefix(head) else { return false };
        (0..=rest.len()).filter_map(|skip| rest.get(skip..)).any(|rest| line_fits(tail, rest))
    }
    match (shown, printed) {
        (["...", shown @ ..], _) => (0..=printed.len()).any(|skip| fits(shown, &printed[skip..])),
        ([a, shown @ ..], [b, printed @ ..]) => line_fits(a, b) && fits(shown, printed),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

#[track_caller]
fn assert_says(printed: &str, words: &str) {
    assert!(printed.contains(words), "expected {words:?} in\n{printed}");
}

#[tokio::test]
async fn every_command_in_the_manual_prints_what_the_manual_shows() {
    let (scene, examples) = (Scene::start().await, examples());
    assert_eq!(examples.len(), PAGE.matches("grpcurl -").count(), "a command is outside the examples");
    let mut wrong = String::new();
    for (command, shown) in examples {
        let printed = scene.shell(&command).await;
        if !fits(&Vec::from_iter(shown.lines()), &Vec::from_iter(printed.lines())) {
            wrong += &format!("$ {command}\n{printed}\n");
        }
    }
    assert!(wrong.is_empty(), "the manual shows something else for:\n{wrong}");
    assert_eq!(scene.bridge.operations().await.len(), 2, "debugging applied or acknowledged something");
}

#[tokio::test]
async fn the_debug_port_refuses_whatever_writes_or_reveals() {
    let scene = Scene::start().await;
    for (method, request, why) in [
        ("tfplugin6.Provider/ConfigureProvider", json!({}), "can change resources"),
        ("tfplugin6.Provider/ReadResource", json!({}), "show secrets"),
        ("trestle.v1.Bridge/AcknowledgeOperation", json!({"id": "op-41"}), "discards a result"),
        ("trestle.v1.Bridge/GetOperation", json!({"id": "op-41", "include_result": true}), "holds secrets"),
        ("trestle.v1.Bridge/GetOperation", json!({"id": "op-43", "refuse_if_unknown": true}), "blocks"),
    ] {
        let printed = scene.call(method, request).await;
        assert_says(&printed, "PermissionDenied");
        assert_says(&printed, why);
    }
    assert_eq!(scene.bridge.state_of("op-41").await, Some(State::Failed));
    for method in ["trestle.v1.Bridge/GetOperation", "trestle.v1.Bridge/WatchOperations"] {
        assert_says(&scene.call(method, json!({"id": "op-41"})).await, "(sensitive) may not create");
    }
    for version in ["v1", "v1alpha"] {
        // grpcurl cannot name the reflection service itself, and asks for v1alpha only when v1 is missing.
        let channel = tonic::transport::Endpoint::from_shared(format!("http://{}", scene.port)).unwrap();
        let mut client = tonic::client::Grpc::new(channel.connect().await.unwrap());
        client.ready().await.unwrap();
        let path =
            format!("/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo").parse().unwrap();
        let codec = tonic_prost::ProstCodec::<(), ()>::default();
        client.streaming(tonic::Request::new(tokio_stream::empty()), path, codec).await.unwrap();
    }
}

#[tokio::test]
async fn a_plan_tells_no_change_from_an_update_and_a_mistake_from_both() {
    let scene = Scene::start().await;
    assert_eq!(scene.bridge.client("time", "default").configure(json!({})).await.unwrap().diagnostics, []);
    let offset = |days| {
        let config = json!({"base_rfc3339": "2030-01-01T00:00:00Z", "offset_days": days, "triggers": {}});
        json!({"type": "time_offset", "id": "2030-01-01T00:00:00Z,,,1,,,", "config": config})
    };
    let deep = (0..60).fold(json!(1), |inner, _| json!({"a": inner}));
    for (request, words) in [
        (offset(1), r#""action": "NO_OP""#),
        (offset(2), r#""action": "UPDATE""#),
        (json!({"type": "time_ofset", "config": {}}), r#"the nearest is "time_offset""#),
        (json!({"type": "time_offset", "config": {}}), "the provider rejects the config"),
        (json!({"type": "time_offset"}), r#"set "config""#),
        (json!({"type": "time_offset", "config": deep}), "recursion limit"),
        (json!({"type": "thing", "config": {}}), r#"set "provider" to one of: azurerm, "#),
        (json!({"type": "postgresql_role", "config": {}}), "no configured instance"),
        (
            json!({"type": "restapi_object", "instance": STAGING, "id": "/objects/private",
                "config": {"path": "/objects", "data": "{}"}}),
            "(sensitive) may not read",
        ),
    ] {
        assert_says(&scene.call("trestle.v1.Debug/Plan", request).await, words);
    }
}

#[tokio::test]
async fn a_debug_address_beyond_loopback_is_refused() {
    let home = TempDir::new().unwrap();
    for address in ["0.0.0.0:0", "[::]:0", ":9090"] {
        // `--help` comes second, so nothing would listen even if the address were accepted.
        let ended =
            Bridge::command(home.path()).args(["--debug-listen", address, "--help"]).output().await.unwrap();
        assert!(!ended.status.success(), "{address} was accepted");
        assert_says(&String::from_utf8_lossy(&ended.stderr), "such as 127.0.0.1:9090");
    }
}
