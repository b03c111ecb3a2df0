//! IDs that a cloud gives back in another case of letters. A provider that minds would replace the resource.

use std::collections::{BTreeMap, BTreeSet};

use trestle_proto::Value;

use crate::api::kinds::layout::Node;
use crate::profile::IgnoreCase;

/// Spells each string that a rule covers as the state does in the same attribute, in whichever item of a list or set.
pub fn take(config: &mut Value, state: &Value, layout: &Node, rules: &[IgnoreCase]) {
    let mut held = BTreeMap::<_, BTreeSet<String>>::new();
    visit(&mut state.clone(), layout, &mut Vec::new(), &mut |path, text| {
        let name = path.last().unwrap_or(&"");
        if rules.iter().any(|rule| rule.attributes.0.is_match(name) && rule.values.0.is_match(text)) {
            held.entry(key(path, text)).or_default().insert(text.clone());
        }
    });
    visit(config, layout, &mut Vec::new(), &mut |path, text| {
        let spellings = held.get(&key(path, text)).filter(|spellings| !spellings.contains(text));
        if let Some(own) = spellings.and_then(BTreeSet::first) {
            text.clone_from(own);
        }
    });
}

fn key(path: &[&str], text: &str) -> (String, String) {
    (path.join("."), text.to_lowercase())
}

/// Shows each string with the names on the way to it. Secrets and maps, such as tags, are the user's own text.
fn visit<'a>(
    value: &mut Value,
    node: &'a Node,
    path: &mut Vec<&'a str>,
    each: &mut impl FnMut(&[&str], &mut String),
) {
    match (&mut *value, node) {
        (Value::String(text), _) => each(path, text),
        (Value::Map(attributes), Node::Object(object)) => {
            for (name, member) in object.members.iter().filter(|(_, member)| !member.secret) {
                let Some(value) = attributes.get_mut(name) else { continue };
                path.push(name);
                visit(value, &member.node, path, each);
                path.pop();
            }
        }
        (Value::List(items), Node::List(list)) => {
            items.iter_mut().for_each(|item| visit(item, &list.item, path, each));
        }
        (Value::Set(items), Node::List(list)) => {
            items.iter_mut().for_each(|item| visit(item, &list.item, path, each));
            *value = Value::set(std::mem::take(items));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use trestle_proto::Type;

    use super::*;

    #[test]
    fn only_an_id_in_the_same_attribute_takes_the_states_case() {
        let ty = r#"["object", {"parent_id": "string", "peer_ids": ["set", "string"], "url": "string", "key_id": "string",
            "tags": ["map", "string"]}]"#;
        let ty = Type::from_json(ty.as_bytes()).unwrap();
        let value = |[parent, one, other, url, key, tag]: [&str; 6]| {
            let json = json!({"parent_id": parent, "peer_ids": [one, other], "url": url, "key_id": key, "tags": {"id": tag}});
            Value::from_json(json.to_string().as_bytes(), &ty).unwrap()
        };
        let rules = "[{attributes: ids?$, values: ^/}, {attributes: ^key_id$, values: ^x}]";
        let rules: Vec<_> = serde_saphyr::from_str(rules).unwrap();
        let mut config = value(["/a", "/b", "/a", "/u", "k", "/t"]);
        take(&mut config, &value(["/A", "/C", "/B", "/U", "K", "/T"]), &Node::of_type(&ty), &rules);
        assert_eq!(config, value(["/A", "/B", "/a", "/u", "k", "/t"]));
    }
}
