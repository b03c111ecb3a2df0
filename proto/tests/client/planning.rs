use serde_json::json;
use trestle_proto::plan::{self, Action};
use trestle_proto::{UNKNOWN_TEXT, Value};

use crate::{gateway, path, resource, text, ty, with};

fn action(prior: &Value, planned: &Value, requires_replace: &[&str]) -> Action {
    let paths = Vec::from_iter(requires_replace.iter().copied().map(path));
    plan::action(&resource("gateway").block, prior, planned, &paths)
}

fn replace(at: &str) -> Action {
    Action::Replace(vec![path(at)])
}

fn changes(prior: &Value, planned: &Value) -> serde_json::Value {
    let changes = plan::changes(prior, planned).into_iter();
    changes.map(|c| json!([c.path.to_string(), c.from.to_plain_json(), c.to.to_plain_json()])).collect()
}

#[test]
fn with_no_prior_it_is_a_create_whatever_the_provider_lists() {
    assert_eq!(
        action(&Value::Null, &gateway(json!({"name": "a"})), &["name", "password_wo"]),
        Action::Create
    );
}

#[test]
fn an_unchanged_plan_is_a_no_op_unless_a_write_only_value_forces_replacement() {
    let state = gateway(json!({"name": "a"}));
    assert_eq!(action(&state, &state, &["name"]), Action::NoOp);
    assert_eq!(action(&state, &state, &["name", "password_wo"]), replace("password_wo"));
}

#[test]
fn only_the_listed_paths_that_changed_force_replacement() {
    let (prior, planned) =
        (gateway(json!({"name": "a", "size": 1})), gateway(json!({"name": "a", "size": 2})));
    assert_eq!(action(&prior, &planned, &["name"]), Action::Update);
    assert_eq!(action(&prior, &planned, &["size", "name", "size"]), replace("size"));
}

#[test]
fn an_unknown_counts_as_a_change_also_for_the_paths_within_it() {
    let prior = gateway(json!({}));
    let planned = with(prior.clone(), "probe", Value::Unknown);
    assert_eq!(action(&prior, &planned, &[]), Action::Update);
    assert_eq!(action(&prior, &planned, &["probe.url"]), replace("probe.url"));
}

#[test]
fn a_side_where_the_path_does_not_resolve_counts_as_null() {
    let (without, with) = (gateway(json!({})), gateway(json!({"listener": [{"port": 80}]})));
    assert_eq!(action(&without, &with, &["listener.0.port"]), replace("listener.0.port"));
    assert_eq!(action(&with, &without, &["listener.0.port"]), replace("listener.0.port"));
    assert_eq!(action(&without, &with, &["listener.0.key", "listener.7.port", "colour"]), Action::Update);
}

#[test]
fn a_path_into_a_set_stands_for_the_set() {
    let [prior, planned] = ["a", "b"].map(|name| gateway(json!({"rule": [{"name": name}]})));
    assert_eq!(action(&prior, &planned, &["rule.0.name"]), replace("rule"));
}

#[test]
fn a_dynamic_value_that_comes_back_with_another_type_has_not_changed() {
    let schema = resource("manifest");
    let list = Value::Dynamic(ty(r#"["list","string"]"#), Box::new(Value::List(vec![text("a")])));
    let [prior, planned] =
        [list, Value::infer(&json!(["a"]))].map(|body| with(schema.block.omitted(), "body", body));
    assert_eq!(plan::action(&schema.block, &prior, &planned, &[path("body")]), Action::NoOp);
    assert_eq!(changes(&prior, &planned), json!([]));
}

#[test]
fn changes_are_reported_at_the_deepest_path() {
    let prior =
        gateway(json!({"id": "1", "tags": {"a": "1", "b": "2"}, "listener": [{"port": 80}, {"port": 81}]}));
    let planned = gateway(json!({"tags": {"b": "2", "c": "3"}, "listener": [{"port": 80}, {"port": 82}]}));
    assert_eq!(
        changes(&prior, &with(planned, "id", Value::Unknown)),
        json!([
            ["id", "1", UNKNOWN_TEXT],
            ["listener[1].port", 81, 82],
            ["tags.a", "1", null],
            ["tags.c", null, "3"]
        ])
    );
}

#[test]
fn a_list_of_another_length_or_a_new_object_changes_as_a_whole() {
    let planned = gateway(json!({"headers": [{"name": "a"}], "timeouts": {"create": "1m"}}));
    assert_eq!(
        changes(&gateway(json!({"headers": []})), &planned),
        json!([["headers", [], [{"name": "a", "id": null}]], ["timeouts", null, {"create": "1m"}]])
    );
}

#[test]
fn a_set_shows_only_the_items_that_go_and_come() {
    let (prior, planned) = (gateway(json!({"zones": ["1", "2"]})), gateway(json!({"zones": ["3", "2"]})));
    assert_eq!(changes(&prior, &planned), json!([["zones", ["1"], ["3"]]]));
}
