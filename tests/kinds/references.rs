//! What a manifest asks of other objects: its references, selectors and Secrets.

use serde_json::{Value as Json, json};

use crate::profile::Profile;

/// One name in a reference, a selector, or a Secret's key.
pub struct Mention {
    /// Where it stands in the manifest.
    pub pointer: String,
    pub json: Json,
    /// None for a Secret.
    pub kind: Option<String>,
}

impl Mention {
    pub fn is_met_by(&self, manifest: &Json) -> bool {
        let metadata = &manifest["metadata"];
        match self.json["name"].as_str() {
            Some(name) => metadata["name"] == name,
            None => {
                let mut labels = self.json["matchLabels"].as_object().into_iter().flatten();
                labels.all(|(key, value)| metadata["labels"][key] == *value)
            }
        }
    }
}

pub fn mentions(profile: &Profile, kind: &str, manifest: &Json) -> Vec<Mention> {
    let mut found = Vec::new();
    for block in ["forProvider", "initProvider"] {
        walk(&manifest["spec"][block], format!("/spec/{block}"), "", &mut |path, pointer, json| {
            let is_secret = path.ends_with("SecretRef");
            let target = profile.target(kind, path).filter(|_| !is_secret).map(str::to_owned);
            let is_mention = is_secret || target.is_some();
            found.extend(is_mention.then(|| Mention {
                pointer: pointer.into(),
                json: json.clone(),
                kind: target,
            }));
            is_mention
        });
    }
    found
}

/// Turns into references the values that stand for another object: a placeholder, an ID in somebody's subscription,
/// or the name of a parent that the example takes for granted.
pub fn refer(profile: &Profile, kind: &str, json: &mut Json, path: &str) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| refer(profile, kind, item, path)),
        Json::Object(fields) => {
            for name in fields.keys().cloned().collect::<Vec<_>>() {
                let (path, value) = (format!("{path}{name}"), &mut fields[&name]);
                let (suffix, text) =
                    if value.is_array() { ("Refs", value[0].as_str()) } else { ("Ref", value.as_str()) };
                let is_foreign = |text: &&str| {
                    text.contains("${")
                        || text.starts_with('<')
                        || text.contains("/resourceGroups/")
                        || name.ends_with("Name")
                };
                match text
                    .filter(is_foreign)
                    .filter(|_| profile.target(kind, &format!("{path}{suffix}")).is_some())
                {
                    Some(text) => {
                        let target = json!({"name": text.rsplit('/').next()});
                        let reference = if value.is_array() { json!([target]) } else { target };
                        fields.remove(&name);
                        if !fields.contains_key(&format!("{name}Selector")) {
                            fields.entry(format!("{name}{suffix}")).or_insert(reference);
                        }
                    }
                    None => refer(profile, kind, value, &format!("{path}.")),
                }
            }
        }
        _ => {}
    }
}

/// Shows each object with its dotted path and its pointer, and goes into it unless `visit` takes it.
fn walk(json: &Json, pointer: String, path: &str, visit: &mut impl FnMut(&str, &str, &Json) -> bool) {
    match json {
        Json::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                walk(item, format!("{pointer}/{index}"), path, visit);
            }
        }
        Json::Object(fields) if !visit(path, &pointer, json) => {
            for (name, value) in fields {
                let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                walk(value, format!("{pointer}/{name}"), &path, visit);
            }
        }
        _ => {}
    }
}
