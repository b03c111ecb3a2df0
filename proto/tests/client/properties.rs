use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use trestle_proto::{Type, Value, plan};

use crate::{number, text};

fn types() -> BoxedStrategy<Type> {
    let leaf = select(vec![Type::String, Type::Number, Type::Bool, Type::Dynamic]);
    leaf.prop_recursive(3, 16, 3, |inner| {
        let item = inner.clone().prop_map(Box::new);
        prop_oneof![
            item.clone().prop_map(Type::List),
            item.clone().prop_map(Type::Set),
            item.prop_map(Type::Map),
            vec(inner.clone(), 0..4).prop_map(Type::Tuple),
            btree_map(strings(), inner, 0..4).prop_map(Type::Object),
        ]
    })
    .boxed()
}

/// Already in NFC, and with what each encoding has to escape.
fn strings() -> impl Strategy<Value = String> + Clone {
    let chars = select(&['a', 'b', '0', '"', '\\', '\n', '\0', '\u{e9}', '\u{1f309}'][..]);
    prop_oneof![9 => vec(chars.clone(), 0..4), 1 => vec(chars, 0..300)].prop_map(String::from_iter)
}

fn numbers() -> impl Strategy<Value = Value> {
    prop_oneof![
        (any::<i64>(), 0..64u32).prop_map(|(int, shift): (i64, u32)| (int >> shift).to_string()),
        any::<u64>().prop_map(|int| int.to_string()),
        (any::<i128>(), -60..60).prop_map(|(digits, exponent)| format!("{digits}e{exponent}")),
        (any::<f64>(), 0..40usize).prop_map(|(float, digits)| format!("{float:.digits$e}")),
        (any::<i32>(), 0..60).prop_map(|(int, shift)| format!("{:.60}", f64::from(int) / 2f64.powi(shift))),
        select(&["+Inf", "-Inf"][..]).prop_map(String::from),
    ]
    .prop_map(|text: String| number(&text))
}

/// `wrappers` bounds how deep dynamic values nest.
fn values(ty: &Type, wrappers: u8) -> BoxedStrategy<Value> {
    let of = |ty| values(ty, wrappers);
    let known = match ty {
        Type::String => strings().prop_map(|string| text(&string)).boxed(),
        Type::Number => numbers().boxed(),
        Type::Bool => any::<bool>().prop_map(Value::Bool).boxed(),
        Type::Dynamic if wrappers == 0 => Just(Value::Null).boxed(),
        Type::Dynamic => (types().prop_filter("concrete", |ty| *ty != Type::Dynamic))
            .prop_flat_map(move |ty| {
                values(&ty, wrappers - 1).prop_map(move |v| Value::Dynamic(ty.clone(), v.into()))
            })
            .boxed(),
        Type::List(item) => vec(of(item), 0..4).prop_map(Value::List).boxed(),
        Type::Set(item) => vec(of(item), 0..4).prop_map(Value::set).boxed(),
        Type::Map(item) => btree_map(strings(), of(item), 0..4).prop_map(Value::Map).boxed(),
        Type::Tuple(items) => Vec::from_iter(items.iter().map(of)).prop_map(Value::List).boxed(),
        Type::Object(attrs) => Vec::from_iter(attrs.iter().map(|(name, ty)| (Just(name.clone()), of(ty))))
            .prop_map(|attrs| Value::Map(attrs.into_iter().collect()))
            .boxed(),
    };
    prop_oneof![10 => known, 1 => Just(Value::Null), 1 => Just(Value::Unknown)].boxed()
}

fn typed_values() -> impl Strategy<Value = (Type, Value)> {
    types().prop_flat_map(|ty| (Just(ty.clone()), values(&ty, 2)))
}

fn damaged(mut bytes: Vec<u8>, edits: &[(Index, u8)]) -> Vec<u8> {
    edits.iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = *byte);
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_value_survives_msgpack((ty, value) in typed_values()) {
        prop_assert_eq!(Value::from_msgpack(&value.to_msgpack(&ty)?, &ty)?, value);
    }

    #[test]
    fn a_known_value_survives_json((ty, value) in typed_values()) {
        let value = value.unknowns_to_null();
        prop_assert_eq!(Value::from_json(value.to_json(&ty)?.as_bytes(), &ty)?, value);
    }

    #[test]
    fn any_float_from_a_provider_survives_being_stored(bits in any::<u64>()) {
        let float = f64::from_bits(bits);
        prop_assume!(float.is_finite());
        let value = Value::from_msgpack(&[&[0xcb], &bits.to_be_bytes()[..]].concat(), &Type::Number)?;
        prop_assert_eq!(value.to_json(&Type::Number)?.parse::<f64>()?, float);
    }

    #[test]
    fn msgpack_that_is_cut_short_is_an_error((ty, value) in typed_values(), cut in any::<Index>()) {
        let bytes = value.to_msgpack(&ty)?;
        prop_assert!(Value::from_msgpack(&bytes[..cut.index(bytes.len())], &ty).is_err());
    }

    #[test]
    fn damaged_input_is_refused_or_gives_a_value_of_the_type(
        (ty, value) in typed_values(),
        edits in vec(any::<(Index, u8)>(), 1..3),
    ) {
        let msgpack = damaged(value.to_msgpack(&ty)?, &edits);
        let json = damaged(value.unknowns_to_null().to_json(&ty)?.into_bytes(), &edits);
        for read in [Value::from_msgpack(&msgpack, &ty), Value::from_json(&json, &ty)].into_iter().flatten() {
            prop_assert_eq!(read.conform(&ty)?, read);
        }
    }

    #[test]
    fn putting_back_what_each_change_names_leaves_no_change(
        (prior, mut planned) in types().prop_flat_map(|ty| (values(&ty, 2), values(&ty, 2))),
    ) {
        let prior = prior.unknowns_to_null();
        for change in plan::changes(&prior, &planned) {
            prop_assert!(planned.put(&change.path, prior.at(&change.path).cloned().unwrap_or_default()));
        }
        prop_assert_eq!(plan::changes(&prior, &planned), []);
    }
}
