//! Beyond managed resources: data sources, ephemeral resources, functions, identity and streams.

use bytes::Bytes;
use futures::{TryStreamExt, stream};
use serde_json::json;
use tonic::Code;
use tonic_reflection::pb::v1alpha::{
    ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
    server_reflection_request::MessageRequest, server_reflection_response::MessageResponse,
};
use trestle_proto::{
    ProviderSchema, Type, Value,
    metadata::Refusal,
    tfplugin6::{invoke_action::event, *},
};

use crate::rig::{
    Api, Bridge, ended, null,
    scripted::{Scripted, THING, json_value},
};

fn decode(schema: &Schema, value: Option<DynamicValue>) -> Value {
    let holder = get_provider_schema::Response { provider: Some(schema.clone()), ..Default::default() };
    Value::from_wire(value.as_ref(), ProviderSchema::from_wire(&holder).unwrap().provider.ty()).unwrap()
}

/// Makes one call, with the fields that are not named left empty.
macro_rules! call {
    ($client:ident.$rpc:ident { $($field:ident: $value:expr),* }) => {{
        #[allow(clippy::needless_update)]
        let request = $rpc::Request { $($field: $value.into(),)* ..Default::default() };
        $client.grpc().$rpc($client.request(request)).await.map(tonic::Response::into_inner)
    }};
}

#[tokio::test]
async fn a_data_source_is_read_from_the_api() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let config = json_value(json!({"path": "/colours", "search_key": "name", "search_value": "teal"}));
    let answer = call!(client.read_data_source { type_name: "restapi_object", config: config }).unwrap();
    assert_eq!(answer.diagnostics, []);
    let schemas = call!(client.get_provider_schema {}).unwrap().data_source_schemas;
    assert_eq!(decode(&schemas["restapi_object"], answer.state).attr("id").as_str(), Some("7"));
}

#[tokio::test]
async fn an_ephemeral_password_is_opened_and_closed_and_never_journaled() {
    let bridge = Bridge::start(&[]).await;
    let (random, name) = (bridge.client("random", "default"), "random_password");
    random.configure(json!({})).await.unwrap();
    let config = json_value(json!({"length": 24}));
    let opened = call!(random.open_ephemeral_resource { type_name: name, config: config }).unwrap();
    assert_eq!(opened.diagnostics, []);
    let schemas = call!(random.get_provider_schema {}).unwrap().ephemeral_resource_schemas;
    assert_eq!(decode(&schemas[name], opened.result).attr("result").as_str().map(str::len), Some(24));

    let closed = call!(random.close_ephemeral_resource { type_name: name, private: opened.private });
    assert_eq!((closed.unwrap().diagnostics, bridge.operations().await), (vec![], vec![]));
}

#[tokio::test]
async fn a_function_is_listed_and_gives_its_result() {
    let bridge = Bridge::start(&[]).await;
    let time = bridge.client("time", "default");
    let functions = call!(time.get_functions {}).unwrap().functions;
    let returns = Type::from_json(&functions["rfc3339_parse"].r#return.as_ref().unwrap().r#type).unwrap();
    let arguments = Vec::from_iter(json_value(json!("2025-01-02T03:04:05Z")));
    let answer = call!(time.call_function { name: "rfc3339_parse", arguments: arguments }).unwrap();
    let parsed = Value::from_wire(answer.result.as_ref(), &returns).unwrap();
    assert_eq!(parsed.attr("weekday_name").as_str(), Some("Thursday"));
}

#[tokio::test]
async fn identity_schemas_are_served_and_an_identity_survives_the_journal() {
    let (bridge, client, _) = Scripted::start(6).await;
    // It is never configured, so it calls nothing.
    let azurerm = bridge.client("azurerm", "default");
    let schemas = call!(azurerm.get_resource_identity_schemas {}).unwrap().identity_schemas;
    assert!(schemas["azurerm_resource_group"].identity_attributes.iter().any(|part| part.name == "name"));

    let mut change = Scripted::create(json_value(json!({})));
    change.planned_identity = Some(ResourceIdentityData { identity_data: json_value(json!({"name": "a"})) });
    client.apply(Some("create"), &change).await.unwrap();
    let bridge = bridge.kill_and_restart().await;
    let again = bridge.client("scripted", "default").apply(Some("create"), &change).await.unwrap();
    assert_eq!(again.new_identity, change.planned_identity);
}

#[tokio::test]
async fn a_list_streams_in_order_under_both_protocols() {
    for protocol in [5, 6] {
        let (_bridge, client, _) = Scripted::start(protocol).await;
        let events = call!(client.list_resource { type_name: THING, config: null(), limit: 500 }).unwrap();
        let names: Vec<_> = events.map_ok(|event| event.display_name).try_collect().await.unwrap();
        assert_eq!(names, Vec::from_iter((0..500).map(|n| format!("thing {n}"))));
    }
}

#[tokio::test]
async fn an_action_reports_progress_as_it_goes_and_finishes_across_a_rotation() {
    for protocol in [5, 6] {
        let (bridge, client, provider) = Scripted::start(protocol).await;
        let old = bridge.process("scripted").await.pid;
        let mut events = call!(client.invoke_action { action_type: THING, config: null() }).unwrap();
        assert!(matches!(events.message().await.unwrap().unwrap().r#type, Some(event::Type::Progress(_))));

        client.configure(json!({"client_secret": "rotated"})).await.unwrap();
        let draining = &bridge.provider("scripted").await.processes[1];
        assert_eq!((draining.pid, draining.calls_in_flight), (old, 1));
        provider.proceed.notify_one();
        assert!(matches!(events.message().await.unwrap().unwrap().r#type, Some(event::Type::Completed(_))));
        assert_eq!(events.message().await.unwrap(), None);
        ended(old).await;
    }
}

#[tokio::test]
async fn a_panic_within_a_stream_ends_it_with_the_cause() {
    let (_bridge, client, provider) = Scripted::start(6).await;
    let config = json_value(json!({"name": "hunter2"}));
    let mut events = call!(client.invoke_action { action_type: THING, config: config }).unwrap();
    events.message().await.unwrap();
    *provider.last_words.lock() = Some("panic: cannot use hunter2".into());
    provider.proceed.notify_one();
    let error = events.message().await.unwrap_err();
    assert!(error.message().ends_with("(exit status: 2): panic: cannot use (sensitive)"), "{error}");
}

#[tokio::test]
async fn a_state_is_written_and_read_back_in_chunks() {
    let (_bridge, client, _) = Scripted::start(6).await;
    // The first is past gRPC's usual limit of 4 MiB.
    let parts = [Bytes::from(vec![1; 5 << 20]), Bytes::from("middle"), Bytes::from("end")];
    let mut chunks =
        parts.clone().map(|bytes| write_state_bytes::RequestChunk { bytes, ..Default::default() });
    chunks[0].meta = Some(RequestChunkMeta { type_name: THING.into(), state_id: "default".into() });
    client.grpc().write_state_bytes(client.request(stream::iter(chunks))).await.unwrap();

    let read = call!(client.read_state_bytes { type_name: THING, state_id: "default" }).unwrap();
    assert!(read.map_ok(|chunk| chunk.bytes).try_collect::<Vec<_>>().await.unwrap() == parts);
}

#[tokio::test]
async fn every_other_call_reaches_the_provider_and_its_refusal_comes_back() {
    let (_bridge, client, provider) = Scripted::start(6).await;
    provider.heard.lock().clear();
    let raw = RawState { json: "{}".into(), ..Default::default() };
    macro_rules! each {
        ($($rpc:ident $fields:tt)*) => { [$((stringify!($rpc), call!(client.$rpc $fields).unwrap_err())),*] };
    }
    let answers = each! {
        get_metadata {}
        get_resource_identity_schemas {}
        get_functions {}
        call_function { name: "f" }
        validate_provider_config { config: null() }
        validate_resource_config { type_name: THING, config: null() }
        upgrade_resource_state { type_name: THING, raw_state: raw.clone() }
        upgrade_resource_identity { type_name: THING, raw_identity: raw.clone() }
        read_resource { type_name: THING, current_state: null() }
        plan_resource_change { type_name: THING, prior_state: null(), proposed_new_state: null(), config: null() }
        import_resource_state { type_name: THING }
        move_resource_state { target_type_name: THING, source_state: raw }
        generate_resource_config { type_name: THING, state: null() }
        validate_data_resource_config { type_name: THING, config: null() }
        read_data_source { type_name: THING, config: null() }
        validate_ephemeral_resource_config { type_name: THING, config: null() }
        open_ephemeral_resource { type_name: THING, config: null() }
        renew_ephemeral_resource { type_name: THING }
        close_ephemeral_resource { type_name: THING }
        validate_list_resource_config { type_name: THING, config: null() }
        validate_action_config { action_type: THING, config: null() }
        plan_action { action_type: THING, config: null() }
        validate_state_store_config { type_name: THING, config: null() }
        configure_state_store { type_name: THING, config: null() }
        lock_state { type_name: THING }
        unlock_state { type_name: THING }
        get_states { type_name: THING }
        delete_state { type_name: THING }
    };
    let heard: Vec<_> = provider.heard.lock().iter().map(|call| call.to_lowercase()).collect();
    for (rpc, status) in answers {
        assert_eq!((status.code(), Refusal::of(&status)), (Code::Unimplemented, None), "{rpc}: {status}");
        assert!(heard.contains(&rpc.replace('_', "")), "{rpc} is not in {heard:?}");
    }
}

#[tokio::test]
async fn an_older_client_finds_the_services_by_v1alpha_reflection() {
    let bridge = Bridge::start(&[]).await;
    let message_request = Some(MessageRequest::ListServices(String::new()));
    let requests = stream::iter([ServerReflectionRequest { host: String::new(), message_request }]);
    let answers = ServerReflectionClient::new(bridge.channel.clone()).server_reflection_info(requests).await;
    let answer = answers.unwrap().into_inner().message().await.unwrap().unwrap().message_response;
    let Some(MessageResponse::ListServicesResponse(listed)) = answer else { panic!("{answer:?}") };
    assert!(listed.service.iter().any(|service| service.name == "tfplugin6.Provider"), "{listed:?}");
}
