//! What objects use and a new CRD no longer has. The API server would prune such fields unasked.

use serde_json::Value as Json;

/// The paths in an object's spec that `old` knows and `new` does not. Both are whole CRDs.
pub fn fields(old: &Json, new: &Json, object: &Json) -> Vec<String> {
    let mut dropped = Vec::new();
    walk(spec_schema(old), spec_schema(new), &object["spec"], "spec", &mut dropped);
    dropped
}

/// The blocks of `forProvider` that are a list in one CRD and an object in the other.
pub fn reshaped(old: &Json, new: &Json) -> Vec<String> {
    fn walk(old: &Json, new: &Json, path: String, found: &mut Vec<String>) {
        if matches!(
            [old, new].map(|it| it["type"].as_str()),
            [Some("array"), Some("object")] | [Some("object"), Some("array")]
        ) {
            found.push(path.clone());
        }
        let [old, new] = [old, new].map(|schema| schema.get("items").unwrap_or(schema));
        for (name, was) in old["properties"].as_object().into_iter().flatten() {
            walk(was, &new["properties"][name], format!("{path}.{name}"), found);
        }
    }
    let ([old, new], mut found) =
        ([old, new].map(|crd| &spec_schema(crd)["properties"]["forProvider"]), Vec::new());
    walk(old, new, "spec.forProvider".to_owned(), &mut found);
    found
}

/// A version that objects of `old` may be stored in, and that `new` lacks.
pub fn stored_version<'a>(old: &'a Json, new: &Json) -> Option<&'a str> {
    let kept = || new["spec"]["versions"].as_array().into_iter().flatten();
    let mut stored = old["status"]["storedVersions"].as_array().into_iter().flatten();
    stored.find(|name| kept().all(|version| version["name"] != **name))?.as_str()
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn crd(name: &str, block: Json) -> Json {
        let spec = json!({"properties": {"forProvider": {"properties": {"block": block}}}});
        let schema = json!({"openAPIV3Schema": {"properties": {"spec": spec}}});
        let version = json!({"name": name, "storage": true, "schema": schema});
        json!({"spec": {"versions": [version]}, "status": {"storedVersions": [name]}})
    }

    #[test]
    fn a_block_of_the_other_shape_is_named_and_one_that_takes_both_is_not() {
        let (list, object) = (crd("v1", json!({"type": "array"})), crd("v1", json!({"type": "object"})));
        assert_eq!(reshaped(&object, &list), ["spec.forProvider.block"]);
        assert_eq!(reshaped(&list, &object), ["spec.forProvider.block"]);
        assert!(reshaped(&list, &list).is_empty() && reshaped(&list, &crd("v1", json!({}))).is_empty());
    }

    #[test]
    fn a_version_that_objects_are_stored_in_must_stay() {
        let [first, second] = ["v1", "v2"].map(|version| crd(version, json!({})));
        assert_eq!([stored_version(&first, &second), stored_version(&first, &first)], [Some("v1"), None]);
    }
}
