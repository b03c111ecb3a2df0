use std::sync::Arc;

use proptest::{collection, prelude::*, sample::select, test_runner::RngSeed};
use prost_types::{ListValue, Struct, Value as Json, value::Kind};
use serde_json::json;
use trestle_proto::{Block, Field, MASK, Nested, Nesting, Schema, Scrubber, Shape, Syntax, Type, Value};

use super::{add_settings, config, screen::Screen};

fn schema() -> Arc<Schema> {
    let optional = |shape| Field {
        shape,
        required: false,
        optional: true,
        computed: false,
        sensitive: false,
        write_only: false,
        description: String::new(),
        deprecated: false,
    };
    let plain =
        |ty: serde_json::Value| optional(Shape::Plain(Type::from_json(ty.to_string().as_bytes()).unwrap()));
    let block = |fields: Vec<(&str, Field)>| Block {
        fields: fields.into_iter().map(|(name, field)| (name.to_owned(), field)).collect(),
        ..Block::default()
    };
    let nested = |nesting, max_items| {
        let block = block(vec![
            ("port", Field { required: true, optional: false, ..plain(json!("number")) }),
            ("token", Field { sensitive: true, ..plain(json!("string")) }),
        ]);
        optional(Shape::Nested(Nested { syntax: Syntax::Block, nesting, block, min_items: 0, max_items }))
    };
    let fields = vec![
        ("any", plain(json!("dynamic"))),
        ("id", Field { optional: false, computed: true, ..plain(json!("string")) }),
        ("name", plain(json!("string"))),
        ("pair", plain(json!(["tuple", ["bool", "string"]]))),
        ("rule", nested(Nesting::Set, 2)),
        ("size", plain(json!("number"))),
        ("subnet", plain(json!(["list", ["object", {"address_prefix": "string"}]]))),
        ("timeouts", nested(Nesting::Single, 0)),
        ("vault", Field { sensitive: true, ..plain(json!(["map", "string"])) }),
    ];
    Arc::new(Schema::new(0, block(fields)))
}

/// As grpcurl sends it.
fn sent(json: &serde_json::Value) -> Json {
    use serde_json::Value as Typed;
    let kind = match json {
        Typed::Null => Kind::NullValue(0),
        Typed::Bool(flag) => Kind::BoolValue(*flag),
        Typed::Number(number) => Kind::NumberValue(number.as_f64().unwrap()),
        Typed::String(text) => Kind::StringValue(text.clone()),
        Typed::Array(items) => Kind::ListValue(ListValue { values: items.iter().map(sent).collect() }),
        Typed::Object(entries) => Kind::StructValue(Struct {
            fields: entries.iter().map(|(key, json)| (key.clone(), sent(json))).collect(),
        }),
    };
    Json { kind: Some(kind) }
}

fn read(json: serde_json::Value) -> Result<Value, String> {
    let Some(Kind::StructValue(object)) = sent(&json).kind else { panic!("not an object") };
    config::read(&schema(), &object).map_err(|error| error.to_string())
}

fn screen(values: &[&Value]) -> Screen {
    let mut screen = Screen::new(schema(), Scrubber::default(), "");
    values.iter().for_each(|value| screen.learn(value));
    screen
}

#[test]
fn a_config_as_people_type_it_equals_the_clean_one() {
    let typed =
        json!({"name": 7, "rule": {"port": "80"}, "subnet": {}, "timeouts": [{"port": 1}], "id": null});
    let clean = json!({"name": "7", "rule": [{"port": 80}], "subnet": [{}], "timeouts": {"port": 1}});
    assert_eq!(read(typed).unwrap(), read(clean).unwrap());
}

#[test]
fn a_mistake_is_named_by_its_path() {
    for (config, message) in [
        (json!({"rule": [{"prot": 1}]}), r#"rule[0].prot: there is no such field; the nearest is "port""#),
        (json!({"subnet": [{"addressPrefix": ""}]}), r#"the nearest is "address_prefix""#),
        (json!({"rule": [{}]}), "rule[0].port: this field is required"),
        (json!({"rule": [null]}), "rule[0]: a list cannot hold null"),
        (json!({"rule": [{"port": 1}, {"port": 2}, {"port": 3}]}), "rule: give at most 2"),
        (json!({"id": "mine"}), "id: only the provider sets this field"),
        (json!({"name": 1.10}), "name: expected a string, in quotes"),
        (json!({"size": true}), "size: expected a number"),
        (json!({"pair": [1, "a"]}), "pair[0]: expected true or false"),
        (json!({"any": {"a": [1e300]}}), "any.a[0]: this number may have lost digits"),
        (json!({"size": 9_007_199_254_740_993_u64}), "size: this number may have lost digits"),
    ] {
        let error = read(config).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn numbers_come_back_exactly() {
    for size in [
        json!(0.1),
        json!(-9_007_199_254_740_991_i64),
        json!("9007199254740993"),
        json!("0.10000000000000000001"),
    ] {
        assert_eq!(screen(&[]).state(&read(json!({"size": size})).unwrap()).fields["size"], sent(&size));
    }
}

#[test]
fn a_change_shows_no_secret_nor_its_keys_nor_a_copy_of_it() {
    let prior =
        read(json!({"vault": {"launch": "old-code"}, "rule": {"port": 1, "token": "old-token"}})).unwrap();
    let planned = read(json!({"vault": {"abort": "new-code"}, "name": "db://u:new-code@host"})).unwrap();
    let changes = screen(&[&prior, &planned]).changes(&prior, &planned);
    let shown: Vec<_> = changes.into_iter().map(|change| (change.path, change.from, change.to)).collect();
    let some = |json| Some(sent(&json));
    let expected = [
        ("name".to_owned(), None, some(json!("db://u:(sensitive)@host"))),
        ("rule".to_owned(), some(json!([{"port": 1, "token": MASK}])), some(json!([]))),
        ("vault".to_owned(), some(json!(MASK)), some(json!(MASK))),
    ];
    assert_eq!(shown, expected);
}

#[test]
fn unmarked_settings_are_scrubbed_except_short_words_and_what_the_caller_typed() {
    let settings = Value::infer(&json!({
        "client_secret": "a-long-client-secret",
        "headers": {"X-Who": "Bearer 0123456789abcdef"},
        "environment": "public",
        "subscription_id": "11111111-2222",
    }));
    let scrub = |known| {
        let mut scrubber = Scrubber::default();
        add_settings(&mut scrubber, &settings, known);
        scrubber.scrub("a-long-client-secret 0123456789abcdef public 11111111-2222")
    };
    assert_eq!(scrub(""), "(sensitive) (sensitive) public (sensitive)");
    assert_eq!(scrub("/subscriptions/11111111-2222/x"), "(sensitive) (sensitive) public 11111111-2222");
}

fn objects(values: impl Strategy<Value = Json>) -> impl Strategy<Value = Struct> {
    let mut names: Vec<String> = schema().block.fields.keys().cloned().collect();
    names.extend(["port", "token", "address_prefix", "", "\u{e9}", "e\u{301}"].map(String::from));
    collection::btree_map(select(names), values, 0..3).prop_map(|fields| Struct { fields })
}

fn any_json() -> impl Strategy<Value = Json> {
    let leaf = prop_oneof![
        Just(None),
        Just(Some(Kind::NullValue(7))),
        any::<bool>().prop_map(|flag| Some(Kind::BoolValue(flag))),
        proptest::num::f64::ANY.prop_map(|float| Some(Kind::NumberValue(float))),
        select(&["", "80", "true", "-Inf", "1e99999", "\0"][..])
            .prop_map(|text| Some(Kind::StringValue(text.into()))),
    ];
    leaf.prop_map(|kind| Json { kind }).prop_recursive(4, 24, 3, |inner| {
        let list =
            collection::vec(inner.clone(), 0..3).prop_map(|values| Kind::ListValue(ListValue { values }));
        prop_oneof![list, objects(inner).prop_map(Kind::StructValue)]
            .prop_map(|kind| Json { kind: Some(kind) })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2048,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_json_is_refused_or_becomes_a_value_that_can_be_sent_and_shown(json in objects(any_json())) {
        let schema = schema();
        if let Ok(value) = config::read(&schema, &json) {
            prop_assert_eq!(&Value::from_msgpack(&value.to_msgpack(schema.ty())?, schema.ty())?, &value);
            prop_assert!(screen(&[&value]).state(&value).fields.keys().eq(schema.block.fields.keys()));
        }
    }
}
