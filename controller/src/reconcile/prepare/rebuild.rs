//! An import lacks whatever the cloud never returns. For an object that has had a resource, the rest comes from
//! its `atProvider` and its Secrets, and a read then corrects all that it can check.

use trestle_proto::plan::proposed_new_state;
use trestle_proto::{Block, Path, Value};

use super::write_only;
use crate::reconcile::facts::Facts;
use crate::record::TerraformId;

pub fn complete(facts: &Facts, imported: &Value, at_provider: Option<&serde_json::Value>) -> Value {
    let (block, shown) = (&facts.kind.schema.block, at_provider.map(|shown| facts.kind.recall(shown)));
    let config =
        facts.known_inputs().map(|it| write_only::with_versions(block, &it.desired, &Default::default()).0);
    completed(block, imported, shown.as_ref(), config.as_ref())
}

/// A state of nothing but an ID and the spec.
pub fn from_spec(facts: &Facts, id: &TerraformId) -> Value {
    let (kind, block) = (&facts.kind, &facts.kind.schema.block);
    let literal = || block.normalize(kind.literal_config(&facts.object.0).unknowns_to_null());
    let mut state = facts.known_inputs().map_or_else(literal, |inputs| inputs.desired.config.clone());
    for (path, _) in block.write_only(&state) {
        state.put(&path, Value::Null);
    }
    state.put(&Path::attr("id"), Value::String(id.0.clone()));
    state
}

/// `shown` is absent where the status is lost too, as after a restore. Then only the spec can fill the gaps.
fn completed(block: &Block, imported: &Value, shown: Option<&Value>, config: Option<&Value>) -> Value {
    let inputs = || {
        block.fields.iter().filter(|(name, field)| field.is_input() && *name != "id").map(|(name, _)| name)
    };
    let mut state = imported.clone();
    for (name, shown) in inputs().filter_map(|name| Some((name, shown?.attr(name)))) {
        if !shown.is_null() {
            state.put(&Path::attr(name), shown.clone());
        }
    }
    let Some(config) = config else { return block.normalize(state) };
    let mut wanted = proposed_new_state(block, &block.normalize(state.clone()), config);
    for (path, _) in block.write_only(&wanted) {
        wanted.put(&path, Value::Null);
    }
    let secrets = block.secrets(config);
    let write_only: Vec<_> = block.write_only(config).into_iter().map(|(path, _)| path).collect();
    for (name, path) in inputs().map(|name| (name, Path::attr(name))) {
        let holds_secret = secrets.iter().any(|(secret, _)| secret.starts_with(&path));
        // No status shows a version that we keep for a write-only value unless we wrote it, and ours starts anew.
        let is_version = write_only::is_version(block, &write_only, &path);
        // An import fills what it cannot read with defaults, so even a value that it gave proves nothing.
        let only_in_spec = shown.is_none() && !config.attr(name).is_empty();
        if holds_secret || is_version || only_in_spec {
            state.put(&path, wanted.attr(name).clone());
        }
    }
    block.normalize(state)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::reconcile::scene::{desired, login};

    #[test]
    fn only_the_version_of_a_write_only_value_is_taken_from_the_spec_over_the_status() {
        let value = |json| desired(&login(), json).config;
        let shown = value(json!({"password_version": 5, "password_length": 8}));
        let config = value(json!({"password": "new", "password_version": 1, "password_length": 16}));
        let state = completed(&login(), &value(json!({})), Some(&shown), Some(&config));
        assert_eq!(state, value(json!({"password_version": 1, "password_length": 8})));
    }
}
