use serde_json::json;
use trestle_proto::tfplugin6::schema::{self as wire, nested_block, object};
use trestle_proto::tfplugin6::{self, get_provider_schema::Response};
use trestle_proto::{Block, Nesting, ProviderSchema, Shape, Syntax, Type, Value};

use crate::{gateway, path, resource, ty};

fn on_the_wire(block: &Block) -> wire::Block {
    let mut out = wire::Block::default();
    for (name, field) in &block.fields {
        let mut attribute = wire::Attribute {
            name: name.clone(),
            description: field.description.clone(),
            required: field.required,
            optional: field.optional,
            computed: field.computed,
            sensitive: field.sensitive,
            write_only: field.write_only,
            ..Default::default()
        };
        match &field.shape {
            Shape::Plain(ty) => attribute.r#type = ty.to_json().into(),
            Shape::Nested(nested) => {
                let mode = format!("{:?}", nested.nesting).to_uppercase();
                let inner = on_the_wire(&nested.block);
                if nested.syntax == Syntax::Block {
                    out.block_types.push(wire::NestedBlock {
                        type_name: name.clone(),
                        block: Some(inner),
                        nesting: nested_block::NestingMode::from_str_name(&mode).unwrap().into(),
                        min_items: nested.min_items as i64,
                        max_items: nested.max_items as i64,
                    });
                    continue;
                }
                let nesting = object::NestingMode::from_str_name(&mode).unwrap().into();
                attribute.nested_type =
                    Some(wire::Object { attributes: inner.attributes, nesting, ..Default::default() });
            }
        }
        out.attributes.push(attribute);
    }
    out
}

fn response(block: wire::Block) -> Response {
    let schema = tfplugin6::Schema { version: 2, block: Some(block) };
    Response { resource_schemas: [("example_gateway".into(), schema)].into(), ..Default::default() }
}

#[test]
fn the_wire_and_the_json_file_give_the_same_schema() {
    let expected = resource("gateway");
    let provider = ProviderSchema::from_wire(&response(on_the_wire(&expected.block))).unwrap();
    assert_eq!(provider.resources["example_gateway"], expected);
    assert!(provider.provider.block.fields.is_empty() && provider.provider_meta.is_none());
    assert!(!provider.plan_destroy);
}

#[test]
fn a_providers_capabilities_and_meta_schema_are_kept() {
    let provider = ProviderSchema::from_wire(&Response {
        provider_meta: Some(tfplugin6::Schema { version: 0, block: Some(Default::default()) }),
        server_capabilities: Some(tfplugin6::ServerCapabilities { plan_destroy: true, ..Default::default() }),
        ..Default::default()
    });
    assert!(provider.is_ok_and(|provider| provider.plan_destroy && provider.provider_meta.is_some()));
}

#[test]
fn a_broken_schema_is_refused_with_the_place_or_the_providers_words() {
    let message = |response| ProviderSchema::from_wire(&response).unwrap_err().to_string();
    let mut block = on_the_wire(&resource("gateway").block);
    block.block_types[0].nesting = 9;
    assert!(message(response(block.clone())).contains("example_gateway.backend has an unknown nesting mode"));
    block.attributes[1].r#type = r#""text""#.into();
    assert!(message(response(block)).contains("example_gateway.id has a bad type"));
    let failed = tfplugin6::Diagnostic { severity: 1, summary: "no licence".into(), ..Default::default() };
    assert!(message(Response { diagnostics: vec![failed], ..Default::default() }).ends_with("no licence"));
}

#[test]
fn a_file_that_is_no_schema_or_names_a_provider_twice_is_refused() {
    let message = |json: &str| ProviderSchema::from_json(json.as_bytes()).unwrap_err().to_string();
    assert!(message(r#"{"resources": []}"#).contains("providers schema -json"));
    assert!(message(r#"{"provider_schemas": {"a/dns": {}, "b/dns": {}}}"#).contains("named dns"));
}

#[test]
fn a_block_keeps_its_limits_and_is_required_when_it_needs_an_item() {
    let fields = &resource("gateway").block.fields;
    let Shape::Nested(listener) = &fields["listener"].shape else { panic!("not nested") };
    assert_eq!((listener.nesting, listener.min_items, listener.max_items), (Nesting::List, 1, 3));
    assert!(fields["listener"].required && !fields["listener"].optional);
    assert!(fields["rule"].optional && fields["rule"].is_input() && !fields["id"].is_input());
}

#[test]
fn each_kind_of_field_has_its_own_omitted_form() {
    assert_eq!(
        resource("gateway").block.omitted().to_plain_json(),
        json!({
            "id": null, "name": null, "size": null, "tags": null, "zones": null, "subnet": null,
            "password": null, "password_wo": null, "login": null, "probe": null, "headers": null,
            "timeouts": null, "limits": {"rate": null, "burst": []}, "listener": [], "backend": {}, "rule": [],
        })
    );
}

#[test]
fn a_list_or_map_block_with_a_dynamic_attribute_is_itself_dynamic() {
    let schema = resource("manifest");
    assert_eq!(schema.block.fields["step"].ty(), Type::Dynamic);
    assert_eq!(schema.block.fields["patches"].ty(), ty(r#"["list",["object",{"value":"dynamic"}]]"#));
    assert_eq!(
        schema.block.omitted().to_json(schema.ty()).unwrap(),
        r#"{"body":null,"named":{"value":{},"type":["object",{}]},"patches":null,"step":{"value":[],"type":["tuple",[]]}}"#
    );
}

#[test]
fn attributes_as_blocks_keep_null_and_empty_apart_and_get_their_missing_members() {
    let subnet = |json| gateway(json).attr("subnet").to_plain_json();
    assert_eq!(subnet(json!({})), json!(null));
    assert_eq!(subnet(json!({"subnet": []})), json!([]));
    assert_eq!(subnet(json!({"subnet": [{"name": "a"}]})), json!([{"name": "a", "id": null}]));
}

#[test]
fn null_blocks_in_a_read_become_empty_at_any_depth() {
    let schema = resource("gateway");
    let read = Value::from_json(br#"{"rule": [{}, {"action": []}]}"#, schema.ty()).unwrap();
    let state = schema.block.normalize(read).to_plain_json();
    assert_eq!(
        state["rule"],
        json!([{"name": null, "priority": null, "token": null, "id": null, "action": [], "match": []}])
    );
    assert_eq!([&state["listener"], &state["limits"]["burst"]], [&json!([]); 2]);
    assert_eq!([&state["timeouts"], &state["headers"]], [&json!(null); 2]);
    assert_eq!(schema.block.normalize(Value::Null), Value::Null);
}

#[test]
fn a_path_finds_the_innermost_field() {
    let block = &resource("gateway").block;
    let found = |at| block.field_at(&path(at)).map(|field| field.ty());
    assert_eq!(found("listener.0.port"), Some(Type::Number));
    assert_eq!(found("rule.priority"), Some(Type::Number));
    assert_eq!(found("backend.host.id"), Some(Type::String));
    assert_eq!(found("backend.host"), found("backend"));
    assert_eq!(found("tags.team"), Some(ty(r#"["map","string"]"#)));
    assert_eq!(found("colour"), None);
}

#[test]
fn pruning_drops_what_the_schema_lost_and_keeps_the_rest_as_written() {
    let block = &resource("gateway").block;
    let stored = r#"{"old":1,"backend":{"old":{"host":"h","old":2}},"listener":[{"old":3,"port":1.10000000000000000001}],"rule":"odd"}"#;
    assert_eq!(
        block.prune_state(stored).unwrap(),
        r#"{"backend":{"old":{"host":"h"}},"listener":[{"port":1.10000000000000000001}],"rule":"odd"}"#
    );
    assert_eq!(block.prune_state("[]").unwrap_err().to_string(), "expected an object");
    let dynamic = r#"{"body":{"value":{"old":1},"type":["map","number"]}}"#;
    assert_eq!(resource("manifest").block.prune_state(dynamic).unwrap(), dynamic);
}
