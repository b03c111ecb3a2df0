//! The rules that a client of a Terraform provider has to keep.

mod calling;
mod checking;
mod encoding;
mod numbers;
mod planning;
mod properties;
mod proposing;
mod schemas;
mod secrets;
mod values;

use std::sync::Arc;

use trestle_proto::{Path, ProviderSchema, Schema, Type, Value};

/// A resource of `schema.json`. `gateway` has every kind of field, and `manifest` the dynamic ones.
fn resource(name: &str) -> Arc<Schema> {
    let providers = ProviderSchema::from_json(include_bytes!("schema.json")).unwrap();
    providers["example"].resources[&format!("example_{name}")].clone()
}

/// A gateway with the fields given, and the others omitted.
fn gateway(json: serde_json::Value) -> Value {
    let schema = resource("gateway");
    schema.block.normalize(Value::from_json(json.to_string().as_bytes(), schema.ty()).unwrap())
}

fn ty(json: &str) -> Type {
    Type::from_json(json.as_bytes()).unwrap()
}

fn text(text: &str) -> Value {
    Value::String(text.to_owned())
}

fn number(text: &str) -> Value {
    Value::Number(text.parse().unwrap())
}

fn object<const N: usize>(attrs: [(&str, Value); N]) -> Value {
    Value::Map(attrs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

/// `rule.0.name`; the empty string is the whole value.
fn path(dotted: &str) -> Path {
    use trestle_proto::Step::{Index, Key};
    Path(dotted.split_terminator('.').map(|step| step.parse().map_or(Key(step.to_owned()), Index)).collect())
}

fn with(mut value: Value, at: &str, part: Value) -> Value {
    assert!(value.put(&path(at), part), "{at} does not resolve");
    value
}
