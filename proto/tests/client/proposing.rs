use serde_json::{Value as Json, json};
use trestle_proto::Value;
use trestle_proto::plan::proposed_new_state;

use crate::{gateway, object, path, resource, text, with};

#[track_caller]
fn assert_proposes(prior: Json, config: Json, expected: Json) {
    let proposed = proposed_new_state(&resource("gateway").block, &gateway(prior), &gateway(config));
    assert_eq!(proposed, gateway(expected));
}

#[test]
fn a_create_proposes_the_configuration_with_no_unknowns() {
    let config =
        json!({"name": "a", "listener": [{"port": 80}], "rule": [{"name": "r"}], "probe": {"url": "u"}});
    assert_proposes(Json::Null, config.clone(), config);
}

#[test]
fn a_delete_proposes_null() {
    assert_proposes(json!({"id": "1"}), Json::Null, Json::Null);
}

#[test]
fn computed_attributes_left_null_keep_their_prior_values_and_all_others_follow_the_configuration() {
    let prior = json!({"id": "1", "size": 2, "name": "a", "tags": {"k": "v"}, "subnet": [{"name": "s"}]});
    assert_proposes(
        prior.clone(),
        json!({"name": "b"}),
        json!({"id": "1", "size": 2, "name": "b", "subnet": [{"name": "s"}]}),
    );
    assert_proposes(prior, json!({"size": 3, "subnet": []}), json!({"id": "1", "size": 3, "subnet": []}));
}

#[test]
fn a_removed_nested_attribute_goes_only_if_the_user_had_set_a_member() {
    assert_proposes(json!({"probe": {"url": "u", "id": "1"}}), json!({}), json!({}));
    assert_proposes(json!({"probe": {"id": "1"}}), json!({}), json!({"probe": {"id": "1"}}));
}

#[test]
fn nested_attributes_and_groups_are_entered() {
    assert_proposes(
        json!({"probe": {"url": "u", "id": "1"}, "headers": [{"name": "a", "id": "2"}], "limits": {"rate": 5}}),
        json!({"probe": {"url": "v"}, "headers": [{"name": "b"}]}),
        json!({"probe": {"url": "v", "id": "1"}, "headers": [{"name": "b", "id": "2"}], "limits": {"rate": 5}}),
    );
}

#[test]
fn lists_pair_by_index_and_maps_by_key() {
    assert_proposes(
        json!({"listener": [{"port": 80, "id": "1"}], "backend": {"a": {"id": "2"}, "b": {"id": "3"}}}),
        json!({"listener": [{"port": 443}, {"port": 80}], "backend": {"b": {}, "c": {}}}),
        json!({"listener": [{"port": 443, "id": "1"}, {"port": 80}], "backend": {"b": {"id": "3"}, "c": {}}}),
    );
}

#[test]
fn a_single_block_left_out_stays_null() {
    let prior = json!({"timeouts": {"create": "1m"}});
    assert_proposes(prior.clone(), json!({}), json!({}));
    assert_proposes(prior.clone(), json!({"timeouts": {}}), prior);
}

#[test]
fn a_set_item_pairs_only_if_it_differs_in_nothing_but_what_it_leaves_to_the_provider() {
    let kept = json!({"name": "a", "priority": 1, "id": "1", "action": [{"kind": "drop", "id": "9"}]});
    assert_proposes(
        json!({"rule": [kept, {"name": "b", "priority": 2, "id": "2"}, {"name": "c", "token": "t", "id": "3"},
                        {"name": "d", "id": "4", "action": [{"kind": "drop"}]}]}),
        json!({"rule": [{"name": "a", "action": [{"kind": "drop"}]}, {"name": "b", "priority": 5},
                        {"name": "c"}, {"name": "d"}]}),
        json!({"rule": [kept, {"name": "b", "priority": 5}, {"name": "c"}, {"name": "d"}]}),
    );
}

#[test]
fn a_prior_item_pairs_once_and_with_the_item_that_says_most() {
    let prior = json!({"rule": [{"priority": 1, "id": "1"}, {"priority": 2, "id": "2"}]});
    assert_proposes(prior.clone(), json!({"rule": [{}, {"priority": 1}]}), prior);
}

#[test]
fn a_set_within_a_set_item_has_to_match_exactly() {
    let config = json!({"rule": [{"match": [{"host": "h"}]}]});
    let exact = json!({"rule": [{"id": "1", "match": [{"host": "h"}]}]});
    assert_proposes(exact.clone(), config.clone(), exact);
    assert_proposes(
        json!({"rule": [{"id": "1", "match": [{"host": "h", "id": "2"}]}]}),
        config.clone(),
        config,
    );
}

#[test]
fn a_set_item_typed_in_decomposed_unicode_still_pairs() {
    let schema = resource("gateway");
    let prior = gateway(json!({"rule": [{"name": "\u{e9}", "id": "1"}]}));
    let Value::Set(rules) = gateway(json!({"rule": [{}]})).attr("rule").clone() else { panic!("not a set") };
    let config =
        with(gateway(json!({})), "rule", Value::set([with(rules[0].clone(), "name", text("e\u{301}"))]));
    assert_eq!(proposed_new_state(&schema.block, &prior, &config).conform(schema.ty()), Ok(prior));
}

#[test]
fn thousands_of_set_items_that_differ_only_in_a_computed_attribute_all_find_their_prior() {
    let prior =
        Vec::from_iter((0..3000).map(|n| json!({"priority": n, "id": format!("{}", n * 7919 % 3000)})));
    let config = Vec::from_iter((0..3000).map(|n| json!({"priority": n})));
    assert_proposes(json!({"rule": prior}), json!({"rule": config}), json!({"rule": prior}));
}

#[test]
fn an_unknown_in_the_configuration_stays_unknown() {
    let config = with(with(gateway(json!({})), "rule", Value::Unknown), "size", Value::Unknown);
    let prior = gateway(json!({"size": 1, "rule": [{"id": "1"}]}));
    assert_eq!(proposed_new_state(&resource("gateway").block, &prior, &config), config);
}

#[test]
fn a_dynamic_block_keeps_its_computed_values_and_can_be_sent() {
    let schema = resource("manifest");
    let steps = |json| with(schema.block.omitted(), "step", Value::infer(&json));
    let prior = steps(json!([{"input": 1, "id": "a"}]));
    let proposed =
        proposed_new_state(&schema.block, &prior, &steps(json!([{"input": "x"}, {"input": [true]}])));
    let seen = Value::from_msgpack(&proposed.to_msgpack(schema.ty()).unwrap(), schema.ty()).unwrap();
    assert_eq!(
        seen.at(&path("step.0")),
        Some(&object([("id", text("a")), ("input", Value::infer(&json!("x")))]))
    );
    assert_eq!(seen.attr("step").to_plain_json()[1], json!({"input": [true], "id": null}));
}
