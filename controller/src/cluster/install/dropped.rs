//! The fields that objects use and that a new CRD no longer has. The API server would prune them unasked.

use serde_json::Value as Json;

/// The paths in an object's spec that `old` knows and `new` does not. Both are whole CRDs.
pub fn fields(old: &Json, new: &Json, object: &Json) -> Vec<String> {
    let mut dropped = Vec::new();
    walk(spec_schema(old), spec_schema(new), &object["spec"], "spec", &mut dropped);
    dropped
}

pub fn storage_version(crd: &Json) -> &Json {
    let mut versions = crd["spec"]["versions"].as_array().into_iter().flatten();
    versions.find(|version| version["storage"] == true).unwrap_or(&Json::Null)
}

fn spec_schema(crd: &Json) -> &Json {
    &storage_version(crd)["schema"]["openAPIV3Schema"]["properties"]["spec"]
}

fn walk(old: &Json, new: &Json, value: &Json, path: &str, dropped: &mut Vec<String>) {
    // A block may be a list on one side and an object on the other.
    let [old, new] = [old, new].map(|schema| schema.get("items").unwrap_or(schema));
    match value {
        Json::Array(items) => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| walk(old, new, item, &format!("{path}[{index}]"), dropped));
        }
        Json::Object(members) => {
            for (name, member) in members {
                let path = format!("{path}.{name}");
                let [was, is] = [old, new]
                    .map(|schema| schema["properties"].get(name).or(schema.get("additionalProperties")));
                match (was, is) {
                    (Some(was), Some(is)) => walk(was, is, member, &path, dropped),
                    (Some(_), None) if new["properties"].is_object() => dropped.push(path),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
