//! Which examples need which, by their references, selectors and connection Secrets.

use serde_json::Value as Json;

use crate::survey::Example;

/// The wanted examples and all that they need, each after what it needs.
pub fn by_need(examples: Vec<Example>, is_wanted: impl Fn(&str) -> bool) -> Vec<Example> {
    fn place(index: usize, waiting: &mut [Option<Example>], ordered: &mut Vec<Example>) {
        let Some(example) = waiting[index].take() else { return };
        for other in 0..waiting.len() {
            if waiting[other].as_ref().is_some_and(|other| needs(&example, other)) {
                place(other, waiting, ordered);
            }
        }
        ordered.push(example);
    }

    let (mut waiting, mut ordered): (Vec<_>, _) = (examples.into_iter().map(Some).collect(), Vec::new());
    for index in 0..waiting.len() {
        if waiting[index].as_ref().is_some_and(|example| is_wanted(&example.kind)) {
            place(index, &mut waiting, &mut ordered);
        }
    }
    ordered
}

/// A reference does not say of what kind its target is, so any example of that name counts.
pub fn needs(example: &Example, other: &Example) -> bool {
    mentions(&example.manifest["spec"]["forProvider"], &other.manifest)
}

fn mentions(value: &Json, other: &Json) -> bool {
    match value {
        Json::Array(items) => items.iter().any(|item| mentions(item, other)),
        Json::Object(fields) => {
            fields.iter().any(|(field, value)| points_to(field, value, other) || mentions(value, other))
        }
        _ => false,
    }
}

fn points_to(field: &str, value: &Json, other: &Json) -> bool {
    let names = |target: &Json| {
        let references = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        target["name"].is_string() && references.iter().any(|it| it["name"] == target["name"])
    };
    if field.ends_with("SecretRef") {
        names(&other["spec"]["writeConnectionSecretToRef"])
    } else if field.ends_with("Ref") || field.ends_with("Refs") {
        names(&other["metadata"])
    } else {
        let labels = value["matchLabels"].as_object().filter(|_| field.ends_with("Selector"));
        labels.is_some_and(|labels| labels.iter().all(|(key, it)| other["metadata"]["labels"][key] == *it))
    }
}
