use serde_json::json;
use trestle_proto::plan::{check_plan, check_result};
use trestle_proto::{Problem, Value};

use crate::{gateway, number, object, resource, text, ty, with};

fn paths(problems: Vec<Problem>) -> Vec<String> {
    problems.into_iter().map(|problem| problem.path.unwrap_or_default().to_string()).collect()
}

fn plan(prior: &Value, config: &Value, planned: &Value) -> Vec<String> {
    paths(check_plan(&resource("gateway").block, prior, config, planned))
}

fn create(config: serde_json::Value, planned: serde_json::Value) -> Vec<String> {
    plan(&Value::Null, &gateway(config), &gateway(planned))
}

fn result(planned: &Value, actual: serde_json::Value) -> Vec<String> {
    paths(check_result(&resource("gateway").block, planned, &gateway(actual)))
}

const NONE: [&str; 0] = [];

#[test]
fn a_plan_may_fill_in_only_what_is_computed_and_not_configured() {
    let config = gateway(json!({"name": "a", "listener": [{"port": 1}], "headers": [{"name": "h"}]}));
    let unknown = ["id", "size", "probe", "listener.0.id", "headers.0.id"];
    let planned = unknown.iter().fold(config.clone(), |value, at| with(value, at, Value::Unknown));
    assert_eq!(plan(&Value::Null, &config, &planned), NONE);
    assert_eq!(create(json!({"size": 1}), json!({"size": 2, "tags": {}})), ["size", "tags"]);
    assert_eq!(plan(&Value::Null, &config, &with(planned, "name", Value::Unknown)), ["name"]);
    assert_eq!(plan(&config, &config, &Value::Null), [""]);
    assert_eq!(plan(&config, &Value::Null, &Value::Null), NONE);
}

#[test]
fn a_plan_may_keep_the_prior_spelling_of_a_value_that_is_still_configured() {
    let prior = gateway(json!({"name": "A", "backend": {"b": {"host": "H"}}}));
    assert_eq!(plan(&prior, &gateway(json!({"name": "a", "backend": {"b": {"host": "h"}}})), &prior), NONE);
    assert_eq!(plan(&prior, &gateway(json!({})), &prior), ["backend", "name"]);
}

#[test]
fn nested_items_are_compared_by_position_and_those_of_a_set_are_not() {
    let listener = |port| json!({"listener": [{"port": port}]});
    assert_eq!(create(listener(1), listener(2)), ["listener[0].port"]);
    assert_eq!(create(listener(1), json!({})), ["listener"]);
    assert_eq!(create(json!({"headers": []}), json!({})), ["headers"]);
    assert_eq!(create(json!({"probe": {"url": "a"}}), json!({"probe": {"url": "b"}})), ["probe.url"]);
    assert_eq!(create(json!({"rule": [{"name": "a"}]}), json!({"rule": [{"name": "b"}, {}]})), NONE);
    let config = gateway(listener(1));
    for at in ["listener", "listener.0"] {
        assert_eq!(plan(&Value::Null, &config, &with(config.clone(), at, Value::Unknown)), ["listener"]);
    }
}

#[test]
fn write_only_values_rounded_numbers_and_normalized_text_are_no_contradiction() {
    let config = json!({"password_wo": "p", "login": {"user": "u", "key_wo": "k"}});
    assert_eq!(create(config, json!({"login": {"user": "u"}})), NONE);
    let exact = with(gateway(json!({})), "size", number("0.12345678901234567890123"));
    let rounded = json!({"size": 0.123_456_789_012_345_68});
    assert_eq!(plan(&Value::Null, &exact, &gateway(rounded.clone())), NONE);
    assert_eq!(result(&exact, rounded), NONE);
    let decomposed = with(gateway(json!({})), "name", text("e\u{301}"));
    assert_eq!(plan(&Value::Null, &decomposed, &gateway(json!({"name": "\u{e9}"}))), NONE);
}

#[test]
fn a_dynamic_value_may_change_its_type_and_an_untyped_null_may_become_anything() {
    let block = &resource("manifest").block;
    let body = |value| with(block.omitted(), "body", value);
    let tuple = body(Value::infer(&json!(["b", "a"])));
    let set = body(Value::Dynamic(ty(r#"["set","string"]"#), Box::new(Value::set([text("a"), text("b")]))));
    assert_eq!(paths(check_plan(block, &Value::Null, &tuple, &set)), NONE);
    assert_eq!(paths(check_result(block, &body(Value::Null), &tuple)), NONE);
    assert_eq!(paths(check_result(block, &tuple, &body(Value::infer(&json!(["b"]))))), ["body"]);
}

#[test]
fn a_result_fills_in_unknowns_and_changes_nothing_else() {
    let planned = with(gateway(json!({"name": "a", "listener": [{"port": 1}]})), "id", Value::Unknown);
    assert_eq!(result(&planned, json!({"id": "1", "name": "a", "listener": [{"port": 1}]})), NONE);
    let actual = json!({"name": "b", "size": 1, "listener": [{"port": 2}]});
    assert_eq!(result(&planned, actual), ["listener[0].port", "name", "size"]);
    assert_eq!(result(&planned, json!({"name": "a"})), ["listener"]);
    assert_eq!(result(&Value::Null, json!({})), [""]);
}

#[test]
fn a_set_with_unknowns_may_shrink_but_not_grow() {
    let planned = with(gateway(json!({})), "zones", Value::set([text("a"), Value::Unknown]));
    assert_eq!(result(&planned, json!({"zones": ["a"]})), NONE);
    assert_eq!(result(&planned, json!({"zones": ["0", "a"]})), NONE);
    assert_eq!(result(&planned, json!({"zones": ["b"]})), ["zones"]);
    assert_eq!(result(&planned, json!({"zones": ["a", "b", "c"]})), ["zones"]);

    let rule = |name| object([("name", text(name)), ("id", Value::Unknown)]);
    let planned = with(gateway(json!({})), "rule", Value::set([rule("a"), rule("b")]));
    assert_eq!(result(&planned, json!({"rule": [{"name": "a", "id": "2"}, {"name": "b", "id": "1"}]})), NONE);
    assert_eq!(result(&planned, json!({"rule": [{"name": "a"}, {"name": "c"}]})), ["rule"]);
}

#[test]
fn a_problem_blames_the_provider_and_shows_nothing_of_a_secret() {
    let login = |user| gateway(json!({"login": {"user": user}}));
    let problems = check_plan(&resource("gateway").block, &Value::Null, &login("hunter2"), &login("hunter3"));
    let message = problems[0].located(ToString::to_string);
    assert!(message.starts_with("login: ") && message.contains("a bug in the provider"), "{message}");
    assert!(!message.contains("hunter"));
}
