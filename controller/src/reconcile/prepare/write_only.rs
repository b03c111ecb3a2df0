//! A write-only value is in no state, so changing it plans nothing. Providers watch a version beside it instead,
//! and this keeps that version.

use std::collections::BTreeMap;

use trestle_proto::{Block, Path, Step, Type, Value};

use crate::api::Desired;
use crate::digest::Digest;
use crate::record::WriteOnly;

const SUFFIXES: [&str; 2] = ["_version", "_revision"];

/// The config with each version raised by the number of changes of its value, and what to remember of the values.
pub fn with_versions(
    block: &Block,
    desired: &Desired,
    sent: &BTreeMap<String, WriteOnly>,
) -> (Value, BTreeMap<String, WriteOnly>) {
    // Those that have left the spec are remembered, so that one which comes back gets a new version.
    let (mut config, mut known) = (desired.config.clone(), sent.clone());
    for (path, value) in block.write_only(&desired.config) {
        let digest = Digest::of_value(&value);
        let entry = known.entry(path.to_string()).or_insert_with(|| WriteOnly {
            digest: digest.clone(),
            changes: 0,
            pending: true,
        });
        if entry.digest != digest && !desired.init_only.iter().any(|initial| path.starts_with(initial)) {
            *entry = WriteOnly { digest, changes: entry.changes + 1, pending: true };
        }
        if let Some((companion, ty)) = companion(block, &path) {
            let version = version(config.at(&companion).unwrap_or(&Value::Null), &ty, entry.changes);
            config.put(&companion, version);
        }
    }
    (config, known)
}

/// The values in the config that no apply has delivered.
pub fn pending(block: &Block, config: &Value, known: &BTreeMap<String, WriteOnly>) -> Vec<Path> {
    let paths = block.write_only(config).into_iter().map(|(path, _)| path);
    paths.filter(|path| known.get(&path.to_string()).is_some_and(|entry| entry.pending)).collect()
}

/// Whether `path` is the version beside one of these write-only values.
pub fn is_version(block: &Block, values: &[Path], path: &Path) -> bool {
    values.iter().any(|value| version_path(block, value).as_ref() == Some(path))
}

pub fn version_path(block: &Block, value: &Path) -> Option<Path> {
    block.field_at(value).filter(|field| field.write_only).and(companion(block, value)).map(|(path, _)| path)
}

fn companion(block: &Block, path: &Path) -> Option<(Path, Type)> {
    let (Step::Key(name), parent) = path.0.split_last()? else { return None };
    SUFFIXES.iter().find_map(|suffix| {
        let path = Path(parent.to_vec()).join(Step::Key(format!("{name}{suffix}")));
        let ty = block.field_at(&path).filter(|field| field.is_input())?.ty();
        matches!(ty, Type::Number | Type::String).then_some((path, ty))
    })
}

/// A version that the spec gives is the start of the count.
fn version(given: &Value, ty: &Type, changes: i64) -> Value {
    match given {
        Value::Number(number) => {
            number.as_i64().map_or(given.clone(), |base| Value::Number(base.saturating_add(changes).into()))
        }
        Value::String(text) if changes > 0 => Value::String(format!("{text}+{changes}")),
        Value::Null if *ty == Type::Number => Value::Number((changes + 1).into()),
        Value::Null => Value::String((changes + 1).to_string()),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;
    use crate::reconcile::scene::{block, desired};

    /// The version that the provider sees as the password goes through these values.
    fn versions(ty: &str, given: Json, init_only: bool, passwords: &[Option<&str>]) -> Json {
        let block = block(json!({"attributes": {
            "password_wo": {"type": "string", "optional": true, "write_only": true},
            "password_wo_version": {"type": ty, "optional": true},
        }}));
        let mut sent = BTreeMap::new();
        let each = passwords.iter().map(|password| {
            let mut desired = desired(&block, json!({"password_wo": password, "password_wo_version": given}));
            desired.init_only.extend(init_only.then(|| Path::attr("password_wo")));
            let config;
            (config, sent) = with_versions(&block, &desired, &sent);
            config.attr("password_wo_version").to_plain_json()
        });
        each.collect()
    }

    const ROTATIONS: [Option<&str>; 4] = [Some("a"), Some("a"), Some("b"), Some("a")];

    #[test]
    fn each_change_of_the_value_moves_its_version() {
        assert_eq!(versions("number", Json::Null, false, &ROTATIONS), json!([1, 1, 2, 3]));
        assert_eq!(versions("string", Json::Null, false, &ROTATIONS), json!(["1", "1", "2", "3"]));
    }

    #[test]
    fn a_version_in_the_spec_starts_the_count() {
        assert_eq!(versions("number", json!(7), false, &ROTATIONS), json!([7, 7, 8, 9]));
        assert_eq!(versions("string", json!("v"), false, &ROTATIONS), json!(["v", "v", "v+1", "v+2"]));
    }

    #[test]
    fn a_value_that_comes_back_changed_does_not_reuse_a_version() {
        assert_eq!(versions("number", Json::Null, false, &[Some("a"), None, Some("b")]), json!([1, null, 2]));
    }

    #[test]
    fn a_value_given_only_in_init_provider_is_sent_once() {
        assert_eq!(versions("number", Json::Null, true, &ROTATIONS), json!([1, 1, 1, 1]));
    }
}
