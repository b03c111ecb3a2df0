//! Calls reach providers of both protocols, unless they would do harm.

use serde_json::json;
use tokio::process::Command;
use tonic::Code;
use trestle_proto::{Value, metadata::Refusal, tfplugin6::*};

use crate::rig::{Api, Bridge, Client, assert_refused, null, tools};

/// Aims the provider at the test's own port, where no database answers.
async fn postgresql(bridge: &Bridge, api: &Api) -> Client {
    let client = bridge.client("postgresql", "default");
    let settings = json!({"host": "127.0.0.1", "port": api.address.port(), "sslmode": "disable"});
    assert_eq!(client.configure(settings).await.unwrap().diagnostics, []);
    client
}

#[tokio::test]
async fn a_protocol_5_schema_keeps_its_write_only_flags() {
    let bridge = Bridge::start(&[]).await;
    let schema = bridge.client("postgresql", "default").schema().await.unwrap();
    let role = &schema.resources["postgresql_role"].block.fields;
    assert!(role["password_wo"].write_only);
    assert!(role["password"].sensitive && !role["password"].write_only);
    assert!(schema.provider.block.fields.contains_key("clientcert"), "nested blocks come through too");

    let listed = bridge.provider("postgresql").await;
    assert_eq!((listed.version.as_str(), listed.processes[0].protocol), ("1.26.0", 5));
}

#[tokio::test]
async fn a_protocol_5_provider_plans_and_applies() {
    let bridge = Bridge::start(&[]).await;
    let random = bridge.client("random", "default");
    random.configure(json!({})).await.unwrap();
    let change = random.plan_create("random_password", json!({"length": 24})).await;
    let applied = random.apply(Some("create"), &change).await.unwrap();

    let schema = &random.schema().await.unwrap().resources["random_password"];
    let state = Value::from_wire(applied.new_state.as_ref(), schema.ty()).unwrap();
    let password = state.attr("result").as_str().unwrap();
    assert_eq!(password.len(), 24);
    assert!(!bridge.log().contains(password));
}

#[tokio::test]
async fn validation_and_functions_need_no_configuration() {
    let bridge = Bridge::start(&[]).await;
    let postgresql = bridge.client("postgresql", "default");
    let config = postgresql.config(json!({"scheme": "carrier-pigeon"})).await.unwrap();
    let request = postgresql.request(validate_provider_config::Request { config });
    let answer = postgresql.grpc().validate_provider_config(request).await.unwrap().into_inner();
    assert!(answer.diagnostics[0].summary.contains("carrier-pigeon"), "{answer:?}");

    let time = bridge.client("time", "default");
    let argument =
        Value::String("2025-01-02T03:04:05Z".into()).to_wire(&trestle_proto::Type::String).unwrap();
    let request = call_function::Request { name: "rfc3339_parse".into(), arguments: vec![argument] };
    let answer = time.grpc().call_function(time.request(request)).await.unwrap().into_inner();
    assert!(answer.error.is_none() && answer.result.is_some(), "{answer:?}");
}

#[tokio::test]
async fn what_protocol_5_lacks_is_unimplemented() {
    let bridge = Bridge::start(&[]).await;
    let time = bridge.client("time", "default");
    let unary = time.grpc().get_states(time.request(Default::default())).await.unwrap_err();
    let streaming = time.grpc().read_state_bytes(time.request(Default::default())).await.unwrap_err();
    assert_eq!([unary.code(), streaming.code()], [Code::Unimplemented; 2]);
}

#[tokio::test]
async fn calls_that_would_crash_a_provider_are_refused() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.client("postgresql", "default");
    let read = async |type_name: &str, current_state| {
        let request =
            read_resource::Request { type_name: type_name.into(), current_state, ..Default::default() };
        client.grpc().read_resource(client.request(request)).await
    };
    assert_refused(read("postgresql_role", null()).await, Refusal::NotConfigured, "call ConfigureProvider");

    postgresql(&bridge, &api).await;
    let before = bridge.process("postgresql").await.pid;
    assert_refused(read("postgresql_role", None).await, Refusal::Invalid, "current_state");
    assert_refused(
        read("postgresql_rolle", null()).await,
        Refusal::Invalid,
        "no resource type \"postgresql_rolle\"",
    );
    assert_refused(client.configure_with(None).await, Refusal::Invalid, "config");
    assert_refused(bridge.client("oracle", "default").schema().await, Refusal::Invalid, "only: azurerm, ");
    assert_refused(
        client.grpc().get_metadata(get_metadata::Request {}).await,
        Refusal::Invalid,
        "trestle-provider",
    );
    assert_eq!(bridge.process("postgresql").await.pid, before);
}

#[tokio::test]
async fn null_in_place_of_any_value_crashes_no_provider() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let providers = [
        (postgresql(&bridge, &api).await, "postgresql_role", "postgresql_schemas"),
        (bridge.restapi("default", &api, "a-token").await, "restapi_object", "restapi_object"),
    ];
    let mut crashes = Vec::new();
    for (client, resource, data_source) in providers {
        macro_rules! send {
            ($rpc:ident, $($type_name:ident)?, [$($value:ident),*]) => {
                #[allow(clippy::needless_update)]
                let request = $rpc::Request { $(type_name: $type_name.into(),)? $($value: null(),)* ..Default::default() };
                let error = client.grpc().$rpc(client.request(request)).await.err();
                let crash = error.filter(|status| Refusal::of(status) != Some(Refusal::Invalid));
                crashes.extend(crash.map(|status| format!("{resource}, {}: {status}", stringify!($rpc))));
            };
        }
        send!(validate_provider_config, , [config]);
        send!(validate_resource_config, resource, [config]);
        send!(validate_data_resource_config, data_source, [config]);
        send!(read_resource, resource, [current_state]);
        send!(read_data_source, data_source, [config]);
        send!(plan_resource_change, resource, [prior_state, proposed_new_state, config]);
        send!(apply_resource_change, resource, [prior_state, planned_state, config]);
        send!(configure_provider, , [config]);
    }
    assert!(crashes.is_empty(), "{crashes:#?}");
}

#[tokio::test]
async fn one_clients_stop_leaves_anothers_apply_running() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let apply = client.begin_apply(Some("create"), &Api::object(&client, "slow").await);
    api.has_seen(1).await;

    let stopped = client.grpc().stop_provider(client.request(stop_provider::Request {})).await.unwrap();
    assert_eq!(stopped.get_ref().error, "");
    assert_eq!(bridge.process("restapi").await.calls_in_flight, 1);
    api.release();
    assert_eq!(apply.await.unwrap().unwrap().diagnostics, []);
}

#[tokio::test]
async fn grpcurl_finds_its_way_by_reflection() {
    let bridge = Bridge::start(&[]).await;
    let grpcurl = async |arguments: &[&str]| {
        let mut command = Command::new(tools().join("bin/grpcurl"));
        command.args(["-plaintext", &Bridge::address(bridge.home.path())]).args(arguments);
        let output = command.output().await.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!(
        grpcurl(&["list"]).await,
        "grpc.health.v1.Health\ntfplugin6.Provider\ntrestle.v1.Bridge\ntrestle.v1.Debug\n"
    );
    assert!(grpcurl(&["describe", "tfplugin6.Provider"]).await.contains("Creates, updates or deletes"));
    assert!(grpcurl(&["trestle.v1.Bridge/ListProviders"]).await.contains("\"name\": \"restapi\""));
    assert!(grpcurl(&["grpc.health.v1.Health/Check"]).await.contains("\"SERVING\""));
}
