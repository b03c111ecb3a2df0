//! Late initialisation without writing the spec: Terraform's `ignore_changes`, on values.

use trestle_proto::{Block, Field, Nesting, Path, Shape, Step, Syntax, Type, Value};

use crate::api::Desired;

/// Visits each input field, going into a block only where the config holds exactly one of it:
/// the items of a set or a longer list have no identity that lasts.
pub fn visit(block: &Block, config: &Value, at: &Path, each: &mut impl FnMut(&Path, &Field, &Value)) {
    for (name, field) in block.fields.iter().filter(|(_, field)| field.is_input()) {
        let (path, value) = (at.join(Step::Key(name.clone())), config.attr(name));
        each(&path, field, value);
        let Shape::Nested(nested) = &field.shape else { continue };
        match (nested.nesting, value.bare()) {
            (Nesting::Single | Nesting::Group, Value::Map(_)) => visit(&nested.block, value, &path, each),
            (Nesting::List, Value::List(items)) if items.len() == 1 => {
                visit(&nested.block, &items[0], &path.join(Step::Index(0)), each);
            }
            _ => {}
        }
    }
}

/// An empty attribute counts as given. An empty block does not, since a block cannot be null.
pub fn is_omitted(field: &Field, value: &Value) -> bool {
    value.is_null()
        || (matches!(&field.shape, Shape::Nested(nested) if nested.syntax == Syntax::Block)
            && *value == field.omitted())
}

fn paths_where(block: &Block, config: &Value, omitted: bool) -> Vec<Path> {
    let mut paths = Vec::new();
    visit(block, config, &Path(Vec::new()), &mut |path, field, value| {
        if is_omitted(field, value) == omitted && !field.write_only {
            paths.push(path.clone());
        }
    });
    paths
}

pub fn specified_paths(block: &Block, config: &Value) -> Vec<Path> {
    paths_where(block, config, false)
}

/// The paths that the config leaves out and that the plan would change. The first of several items in the state
/// need not be the one item of the config, so nothing in it counts.
pub fn candidates(block: &Block, config: &Value, prior: &Value, planned: &Value) -> Vec<Path> {
    let mut paths = paths_where(block, config, true);
    paths.retain(|path| match (prior.at(path), planned.at(path)) {
        (Some(prior), Some(planned)) => prior != planned && *planned != Value::Unknown,
        _ => false,
    });
    let has_second_item = |path: &Path, end: usize| {
        path.0[end] == Step::Index(0)
            && prior.at(&Path(path.0[..end].to_vec()).join(Step::Index(1))).is_some()
    };
    paths.retain(|path| !(0..path.0.len()).any(|end| has_second_item(path, end)));
    paths
}

/// Setting a path in `forProvider` ends its inheritance.
pub fn still_inherited(block: &Block, desired: &Desired, mut paths: Vec<Path>) -> Vec<Path> {
    if !paths.is_empty() {
        let omitted = paths_where(block, &desired.config, true);
        paths.retain(|path| omitted.contains(path) || desired.init_only.contains(path));
        paths.sort();
        paths.dedup();
    }
    paths
}

/// The config, with the present value at each of the paths.
pub fn apply(block: &Block, mut config: Value, prior: &Value, paths: &[Path]) -> Value {
    if !paths.is_empty() {
        let present = inputs_only(block, prior.clone());
        for path in paths.iter().filter(|path| block.field_at(path).is_none_or(|field| !field.write_only)) {
            match present.at(path) {
                Some(value) => drop(config.put(path, value.clone())),
                None => remove_map_key(block, &mut config, path),
            }
        }
    }
    config
}

/// SDKv2 providers fill the unset members of a block with "", which their own validation refuses. This leaves them
/// out of the inherited blocks.
pub fn without_blanks(block: &Block, mut config: Value, paths: &[Path]) -> Value {
    let mut blanks = Vec::new();
    visit(block, &config, &Path(Vec::new()), &mut |path, field, value| {
        let is_inside = |inherited: &Path| path != inherited && path.0.starts_with(&inherited.0);
        if !field.required && value.as_str() == Some("") && paths.iter().any(is_inside) {
            blanks.push(path.clone());
        }
    });
    for path in blanks {
        config.put(&path, Value::Null);
    }
    config
}

/// A key that the cloud has dropped stays dropped. Any other path that the resource lacks is in a block that is
/// about to be added, and so keeps its initial value.
fn remove_map_key(block: &Block, config: &mut Value, path: &Path) {
    let Some((Step::Key(key), parent)) = path.0.split_last() else { return };
    let parent = Path(parent.to_vec());
    if let Some(Field { shape: Shape::Plain(Type::Map(item)), .. }) = block.field_at(&parent)
        && matches!(**item, Type::String | Type::Number | Type::Bool)
        && let Some(Value::Map(mut entries)) = config.at(&parent).cloned()
    {
        entries.remove(key);
        config.put(&parent, Value::Map(entries));
    }
}

/// A state without what only the provider may set.
fn inputs_only(block: &Block, state: Value) -> Value {
    let Value::Map(mut members) = state else { return state };
    for (name, member) in &mut members {
        let Some(field) = block.fields.get(name) else { continue };
        let value = std::mem::replace(member, Value::Null);
        *member = match (&field.shape, value) {
            _ if !field.is_input() => Value::Null,
            (Shape::Plain(_), value) => value,
            (Shape::Nested(nested), value) => {
                let item = |item| inputs_only(&nested.block, item);
                match (nested.nesting, value) {
                    (Nesting::Map, Value::Map(items)) => {
                        Value::Map(items.into_iter().map(|(key, each)| (key, item(each))).collect())
                    }
                    (_, Value::List(items)) => Value::List(items.into_iter().map(item).collect()),
                    (_, Value::Set(items)) => Value::set(items.into_iter().map(item)),
                    (_, single) => item(single),
                }
            }
        };
    }
    Value::Map(members)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;
    use crate::reconcile::scene::{block, desired};

    fn server() -> Block {
        let text = json!({"type": "string", "optional": true});
        let item = json!({"attributes": {"tier": text, "serial": {"type": "string", "computed": true}}});
        block(json!({
            "attributes": {"size": text, "tags": {"type": ["map", "string"], "optional": true}},
            "block_types": {
                "disk": {"nesting_mode": "list", "block": item},
                "rule": {"nesting_mode": "set", "block": item},
            },
        }))
    }

    fn value(json: Json) -> Value {
        desired(&server(), json).config
    }

    /// Where the plan is to make the resource just what the config says.
    fn chosen(config: Json, prior: Json) -> Vec<String> {
        let config = value(config);
        candidates(&server(), &config, &value(prior), &config).iter().map(Path::to_string).collect()
    }

    #[test]
    fn what_the_spec_leaves_out_and_the_plan_would_change_is_inherited() {
        let prior = json!({"size": "small", "tags": {"a": "b"}, "disk": [{"tier": "fast"}]});
        assert_eq!(chosen(json!({"size": "large"}), prior.clone()), ["disk", "tags"]);
        assert_eq!(chosen(json!({"tags": {}, "disk": [{}]}), prior), ["disk[0].tier", "size"]);
    }

    #[test]
    fn nothing_is_inherited_inside_a_set_or_a_longer_list() {
        let prior = json!({"disk": [{"tier": "fast"}, {"tier": "slow"}], "rule": [{"tier": "fast"}]});
        assert_eq!(chosen(json!({"disk": [{}, {}], "rule": [{}]}), prior.clone()), [""; 0]);
        assert_eq!(chosen(json!({"disk": [{}], "rule": [{}]}), prior), [""; 0]);
    }

    #[test]
    fn setting_a_path_ends_its_inheritance_unless_only_init_provider_sets_it() {
        let (size, tags) = (Path::attr("size"), Path::attr("tags"));
        let mut desired = desired(&server(), json!({"size": "large"}));
        let kept = |desired: &Desired| still_inherited(&server(), desired, vec![tags.clone(), size.clone()]);
        assert_eq!(kept(&desired), [Path::attr("tags")]);
        desired.init_only.push(size.clone());
        assert_eq!(kept(&desired), [size.clone(), tags.clone()]);
    }

    #[test]
    fn a_map_key_that_the_cloud_dropped_is_not_put_back_but_a_new_block_gets_its_initial_values() {
        let config = value(json!({"tags": {"a": "1", "b": "2"}, "disk": [{"tier": "fast"}]}));
        let key = |name: &str| Step::Key(name.to_owned());
        let paths = [Path(vec![key("tags"), key("b")]), Path(vec![key("disk"), Step::Index(0), key("tier")])];
        let config = apply(&server(), config, &value(json!({"tags": {"a": "1"}})), &paths);
        assert_eq!(config, value(json!({"tags": {"a": "1"}, "disk": [{"tier": "fast"}]})));
    }

    #[test]
    fn a_blank_member_of_an_inherited_block_is_validated_as_left_out() {
        let (config, prior) = (value(json!({"size": ""})), value(json!({"disk": [{"tier": ""}]})));
        let disk = [Path::attr("disk")];
        let written = without_blanks(&server(), apply(&server(), config, &prior, &disk), &disk);
        assert_eq!(written, value(json!({"size": "", "disk": [{}]})));
    }

    #[test]
    fn an_inherited_block_follows_the_cloud_without_what_the_provider_computes() {
        let prior = value(json!({"size": "small", "disk": [{"tier": "fast", "serial": "17"}]}));
        let config = apply(&server(), value(json!({})), &prior, &[Path::attr("disk")]);
        assert_eq!(config, value(json!({"disk": [{"tier": "fast"}]})));
    }
}
