//! Reads the `config` of a request. It is a protobuf `Struct`, in which every number is a float.

use prost_types::{Struct, value::Kind};
use serde_json::Value as Json;
use tonic::Status;
use trestle_proto::{ConfigError, Path, Schema, Step, Value, metadata::Refusal};

use super::choose::hint;

/// From 2^53 on, several whole numbers share one float.
pub(super) const FIRST_INEXACT: f64 = (1u64 << 53) as f64;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("{0}: this number may have lost digits on its way as a JSON number; put it in quotes")]
    Inexact(Path),
    #[error("{0}{hint}", hint = nearest_field(.0))]
    Config(#[from] ConfigError),
}

impl From<Error> for Status {
    fn from(error: Error) -> Status {
        Refusal::Invalid.status(error.to_string())
    }
}

pub(super) fn read(schema: &Schema, config: &Struct) -> Result<Value, Error> {
    Ok(Value::from_config_json(&object(config, &Path::default())?, schema)?)
}

fn nearest_field(error: &ConfigError) -> String {
    match error {
        ConfigError::Unknown(Path(steps), known) if let Some(Step::Key(name)) = steps.last() => {
            hint(name, known)
        }
        _ => String::new(),
    }
}

fn object(given: &Struct, at: &Path) -> Result<Json, Error> {
    let fields = given.fields.iter();
    fields.map(|(key, entry)| Ok((key, json(entry, at.join(Step::Key(key.clone())))?))).collect()
}

fn json(given: &prost_types::Value, at: Path) -> Result<Json, Error> {
    match &given.kind {
        None | Some(Kind::NullValue(_)) => Ok(Json::Null),
        Some(Kind::BoolValue(flag)) => Ok((*flag).into()),
        Some(Kind::StringValue(text)) => Ok(text.as_str().into()),
        Some(Kind::NumberValue(float)) if float.abs() < FIRST_INEXACT => {
            Ok(if float.fract() == 0.0 { (*float as i64).into() } else { (*float).into() })
        }
        Some(Kind::NumberValue(_)) => Err(Error::Inexact(at)),
        Some(Kind::ListValue(list)) => list
            .values
            .iter()
            .enumerate()
            .map(|(index, item)| json(item, at.join(Step::Index(index))))
            .collect(),
        Some(Kind::StructValue(fields)) => object(fields, &at),
    }
}
