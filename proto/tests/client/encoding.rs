use serde_json::json;
use trestle_proto::tfplugin6::DynamicValue;
use trestle_proto::{Fault, MAX_DEPTH, Type, TypeError, Value};

use crate::{gateway, number, object, resource, text, ty, with};

const PAIR: &str = r#"["object",{"a":"string","b":"bool"}]"#;

#[test]
fn we_send_msgpack_and_null_is_an_encoded_nil() {
    let wire = Value::Null.to_wire(&ty(PAIR)).unwrap();
    assert_eq!((&wire.msgpack[..], &wire.json[..]), (&[0xc0][..], &[][..]));
}

#[test]
fn a_provider_may_answer_in_json_or_with_nothing() {
    let json = DynamicValue { json: "true".into(), ..Default::default() };
    assert_eq!(Value::from_wire(Some(&json), &Type::Bool), Ok(Value::Bool(true)));
    assert_eq!(Value::from_wire(Some(&DynamicValue::default()), &Type::Bool), Ok(Value::Null));
    assert_eq!(Value::from_wire(None, &Type::Bool), Ok(Value::Null));
}

#[test]
fn an_object_carries_every_attribute_and_no_others() {
    assert_eq!(object([("a", text("x"))]).to_msgpack(&ty(PAIR)).unwrap(), b"\x82\xa1a\xa1x\xa1b\xc0");
    let extra = object([("c", Value::Null)]).to_msgpack(&ty(PAIR)).unwrap_err();
    assert_eq!(extra.to_string(), "c: the schema has no such attribute");
    let short = Value::from_msgpack(b"\x81\xa1a\xc0", &ty(PAIR)).unwrap_err();
    assert_eq!(short.to_string(), "b: the attribute is missing");
}

#[test]
fn state_from_before_an_attribute_existed_has_null_for_it() {
    let state = Value::from_json(br#" {"a": 12} "#, &ty(PAIR));
    assert_eq!(state, Ok(object([("a", text("12")), ("b", Value::Null)])));
}

#[test]
fn unknown_is_written_as_extension_zero_and_any_extension_reads_as_unknown() {
    assert_eq!(Value::Unknown.to_msgpack(&Type::String).unwrap(), [0xd4, 0, 0]);
    let refined_then_plain = b"\x93\xc7\x03\x0c\x81\x01\xc2\xd4\x00\x00\xa1x";
    assert_eq!(
        Value::from_msgpack(refined_then_plain, &ty(r#"["list","string"]"#)),
        Ok(Value::List(vec![Value::Unknown, Value::Unknown, text("x")]))
    );
}

#[test]
fn an_unknown_cannot_be_stored_as_json() {
    let error = object([("b", Value::Unknown)]).to_json(&ty(PAIR)).unwrap_err();
    assert_eq!((error.path.to_string().as_str(), error.fault), ("b", Fault::Unknown));
}

#[test]
fn a_dynamic_position_holds_the_type_beside_the_value() {
    let value = Value::infer(&json!("x"));
    assert_eq!(value.to_msgpack(&Type::Dynamic).unwrap(), b"\x92\xc4\x08\"string\"\xa1x");
    assert_eq!(value.to_json(&Type::Dynamic).unwrap(), r#"{"value":"x","type":"string"}"#);
    assert_eq!(Value::from_json(br#"{"type":"string","value":"x"}"#, &Type::Dynamic), Ok(value));
}

#[test]
fn null_and_unknown_go_bare_at_a_dynamic_position() {
    for (value, bytes) in [(Value::infer(&json!(null)), &[0xc0][..]), (Value::Unknown, &[0xd4, 0, 0])] {
        assert_eq!(value.to_msgpack(&Type::Dynamic).unwrap(), bytes);
        assert_eq!(Value::from_msgpack(bytes, &Type::Dynamic), Ok(value));
    }
}

#[test]
fn json_arrays_are_inferred_as_tuples_and_objects_as_objects() {
    let Value::Dynamic(inferred, _) = Value::infer(&json!({"a": [1, "x", null]})) else { panic!("no type") };
    assert_eq!(inferred.to_json(), r#"["object",{"a":["tuple",["number","string","dynamic"]]}]"#);
}

#[test]
fn order_and_repetition_in_a_set_and_order_in_a_map_mean_nothing() {
    let read = |bytes: &[u8], of: &str| Value::from_msgpack(bytes, &ty(of)).unwrap();
    assert_eq!(read(b"\x93\x02\x01\xa11", r#"["set","number"]"#), Value::Set(vec![number("1"), number("2")]));
    let map = r#"["map","number"]"#;
    assert_eq!(read(b"\x82\xa1a\x01\xa1b\x02", map), read(b"\x82\xa1b\x02\xa1a\x01", map));
}

#[test]
fn strings_are_composed_in_both_directions() {
    let (decomposed, composed) = ("e\u{301}", "\u{e9}");
    let both = Value::set([text(decomposed), text(composed)]);
    assert_eq!(both.to_msgpack(&ty(r#"["set","string"]"#)).unwrap(), b"\x91\xa2\xc3\xa9");
    assert_eq!(Value::from_msgpack(b"\xa3e\xcc\x81", &Type::String), Ok(text(composed)));
    let clash = object([(decomposed, text("1")), (composed, text("2"))]);
    assert_eq!(clash.to_msgpack(&ty(r#"["map","string"]"#)).unwrap_err().fault, Fault::DuplicateKey);
}

#[test]
fn an_error_names_the_path_and_never_the_value() {
    let schema = resource("gateway");
    let wrong = with(gateway(json!({"listener": [{}]})), "listener.0.port", text("hunter2"));
    assert_eq!(wrong.to_msgpack(schema.ty()).unwrap_err().to_string(), "listener[0].port: expected a number");
    for (json, message) in [
        (r#"{"listener":[{"port":"hunter2"}]}"#, "listener[0].port: not a number"),
        (r#"{"tags":"hunter2"}"#, "tags: expected a map"),
        (r#"{"password":["hunter2"]}"#, "password: expected a string"),
        (r#"{"password":hunter2}"#, "invalid JSON at line 1, column 13"),
    ] {
        let error = Value::from_json(json.as_bytes(), schema.ty()).unwrap_err();
        assert_eq!(error.to_string(), message);
        assert!(!format!("{error:?}").contains("hunter2"));
    }
}

#[test]
fn damaged_msgpack_is_refused_without_believing_its_lengths() {
    for (bytes, of, fault) in [
        (&b"\xdd\xff\xff\xff\xff"[..], r#"["list","bool"]"#, Fault::Truncated),
        (b"\xdf\xff\xff\xff\xff", r#"["map","bool"]"#, Fault::Truncated),
        (b"\xdb\xff\xff\xff\xff", r#""string""#, Fault::Truncated),
        (b"\xc0\xc0", r#""string""#, Fault::TrailingBytes),
        (b"\x81\xa1\xff\xa0", r#"["map","string"]"#, Fault::NotUtf8),
        (b"\x82\xa1a\xc0\xa1a\xc0", PAIR, Fault::DuplicateKey),
        (b"\x90", r#"["tuple",["bool"]]"#, Fault::TupleLength { expected: 1, found: 0 }),
    ] {
        assert_eq!(Value::from_msgpack(bytes, &ty(of)).unwrap_err().fault, fault);
    }
}

#[test]
fn a_type_given_by_the_input_cannot_conjure_attributes() {
    let json = format!(r#"{{"type":["list",{PAIR}],"value":[{{}}]}}"#);
    assert_eq!(Value::from_json(json.as_bytes(), &Type::Dynamic).unwrap_err().fault, Fault::MissingAttribute);
}

#[test]
fn whatever_is_shallow_enough_to_write_can_be_read_back() {
    let nested = |levels| Value::infer(&(0..levels).fold(json!(1), |inner, _| json!({"a": inner})));
    let deepest = nested(MAX_DEPTH - 1);
    let (msgpack, json) = (deepest.to_msgpack(&Type::Dynamic), deepest.to_json(&Type::Dynamic));
    assert_eq!(Value::from_msgpack(&msgpack.unwrap(), &Type::Dynamic).unwrap(), deepest);
    assert_eq!(Value::from_json(json.unwrap().as_bytes(), &Type::Dynamic).unwrap(), deepest);
    assert_eq!(nested(MAX_DEPTH).to_msgpack(&Type::Dynamic).unwrap_err().fault, Fault::TooDeep);
}

#[test]
fn endless_nesting_is_refused_before_the_stack_runs_out() {
    let msgpack = b"\x92\xc4\x09\"dynamic\"".repeat(10_000);
    assert_eq!(Value::from_msgpack(&msgpack, &Type::Dynamic).unwrap_err().fault, Fault::TooDeep);
    let json = r#"{"type":"dynamic","value":"#.repeat(2_000) + "null" + &"}".repeat(2_000);
    assert_eq!(Value::from_json(json.as_bytes(), &Type::Dynamic).unwrap_err().fault, Fault::TooDeep);
    let list = r#"["list","#.repeat(2_000) + r#""bool""# + &"]".repeat(2_000);
    assert_eq!(Type::from_json(list.as_bytes()), Err(TypeError::TooDeep));
}

#[test]
fn a_string_that_is_not_utf8_is_read_with_replacement_characters() {
    assert_eq!(
        Value::from_msgpack(b"\xa4\x89PNG", &Type::String).unwrap(),
        Value::String("\u{fffd}PNG".into())
    );
}
