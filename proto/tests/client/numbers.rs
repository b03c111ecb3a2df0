use std::collections::HashSet;

use serde_json::json;
use trestle_proto::{Number, NumberError, Type, Value};

use crate::number;

fn sent(text: &str) -> Vec<u8> {
    number(text).to_msgpack(&Type::Number).unwrap()
}

fn received(bytes: &[u8]) -> Value {
    Value::from_msgpack(bytes, &Type::Number).unwrap()
}

fn float64(float: f64) -> Vec<u8> {
    [&[0xcb], &float.to_be_bytes()[..]].concat()
}

#[test]
fn a_number_travels_as_an_int_else_an_exact_float_else_a_decimal_string() {
    assert_eq!(sent("7.0"), [7]);
    assert_eq!(sent("-9223372036854775808"), [0xd3, 0x80, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(sent("0.5"), float64(0.5));
    assert_eq!(sent("18446744073709551616"), float64(2f64.powi(64)));
    assert_eq!(sent("-Inf"), float64(f64::NEG_INFINITY));
    assert_eq!(sent("0.1"), b"\xa30.1");
    assert_eq!(sent("18446744073709551615"), b"\xb418446744073709551615");
}

#[test]
fn every_form_that_a_provider_may_send_is_read_by_value() {
    for two in [&[2][..], &[0xcc, 2], &[0xd1, 0, 2], &[0xca, 0x40, 0, 0, 0], &float64(2.0), b"\xa42.00"] {
        assert_eq!(received(two), number("2"));
    }
    assert_eq!(received(b"\xcf\xff\xff\xff\xff\xff\xff\xff\xff"), number("18446744073709551615"));
    assert_eq!(received(&float64(f64::INFINITY)), number("+Inf"));
    assert_eq!(received(&float64(-0.0)), number("0"));
    assert!(Value::from_msgpack(&float64(f64::NAN), &Type::Number).is_err());
}

#[test]
fn the_float_nearest_to_what_we_sent_is_not_a_difference() {
    assert_eq!(received(&float64(0.1)), number("0.1"));
    assert_ne!(received(&float64(0.1 + 0.2)), number("0.3"));
}

#[test]
fn spellings_of_one_value_are_equal_and_hash_alike() {
    for spellings in [["1000", "1e3", "+1000.000"], ["0", "-0.0", "0e5"], ["0.25", ".250", "25E-2"]] {
        assert_eq!(HashSet::from(spellings.map(number)).len(), 1, "{spellings:?}");
    }
}

#[test]
fn numbers_sort_by_value() {
    let sorted =
        ["-Inf", "-1e30", "-2", "-0.5", "0", "0.1", "9", "10", "9223372036854775808", "Inf"].map(number);
    for (i, a) in sorted.iter().enumerate() {
        for (j, b) in sorted.iter().enumerate() {
            assert_eq!(a.cmp(b), i.cmp(&j), "{a:?} against {b:?}");
        }
    }
}

#[test]
fn absurd_and_malformed_numbers_are_refused() {
    for absurd in ["1e999999999999999999999", "1e-2000", "1e1100", &"9".repeat(1_000_000)] {
        assert_eq!(absurd.parse::<Number>(), Err(NumberError::OutOfRange));
    }
    for malformed in ["", ".", "-", "1e", "1_000", "1.2.3", ".-5", "--1", " 1", "0x10", "NaN"] {
        assert_eq!(malformed.parse::<Number>(), Err(NumberError::Malformed), "{malformed:?}");
    }
}

#[test]
fn state_json_keeps_every_digit_and_the_infinities() {
    for json in ["123456789012345678901234567890.000000000000000000001", r#""-Inf""#] {
        let value = Value::from_json(json.as_bytes(), &Type::Number).unwrap();
        assert_eq!(value.to_json(&Type::Number).unwrap(), json);
    }
}

#[test]
fn plain_json_falls_back_to_a_string_rather_than_round() {
    assert_eq!(number("0.1").to_plain_json(), json!(0.1));
    assert_eq!(number("18446744073709551615").to_plain_json(), json!(u64::MAX));
    assert_eq!(number("0.10000000000000000001").to_plain_json(), json!("0.10000000000000000001"));
    assert_eq!(number("Inf").to_plain_json(), json!("+Inf"));
}
