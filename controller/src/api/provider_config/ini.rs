//! Credentials in an INI file with named profiles, such as the AWS CLI keeps.

use std::collections::BTreeMap;

use ini::{Ini, ParseOption};

use crate::api::Json;

const DEFAULT: &str = "default";

/// The keys of one profile, in lower case. With none named, that is `default`, or else the only one.
/// An error continues a sentence about the text, and quotes no value.
pub fn profile(text: &str, wanted: Option<&str>) -> Result<Json, String> {
    let options = ParseOption { enabled_escape: false, ..ParseOption::default() };
    // Files are indented by accident, as in a manifest's block of text.
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let is_ini = |line: &&str| match line.chars().next() {
        None | Some('#' | ';') => true,
        Some('[') => line.contains(']'),
        _ => line.contains(['=', ':']),
    };
    let not_ini = |line| format!("is not valid INI: line {line} should be `[profile]` or `key = value`");
    // The parser would take such a line for the start of a name that goes on, over the keys and their secrets.
    if let Some(index) = lines.iter().position(|line| !is_ini(line)) {
        return Err(not_ini(index + 1));
    }
    let file = Ini::load_from_str_opt(&lines.join("\n"), options).map_err(|error| not_ini(error.line))?;
    let mut profiles = BTreeMap::<&str, BTreeMap<String, &str>>::new();
    for (name, keys) in file.iter().filter(|(_, keys)| !keys.is_empty()) {
        let name = name.map_or(DEFAULT, |name| name.strip_prefix("profile ").unwrap_or(name).trim());
        profiles.entry(name).or_default().extend(keys.iter().map(|(key, value)| (key.to_lowercase(), value)));
    }
    let only = profiles.keys().next().copied().filter(|_| profiles.len() == 1);
    let name = wanted.or(only).unwrap_or(DEFAULT);
    match profiles.get(name) {
        Some(keys) => Ok(serde_json::json!(keys)),
        None if profiles.is_empty() => Err("has no keys".to_owned()),
        None => Err(format!(
            "has no profile {name:?}: set spec.credentials.profile to one of {}",
            Vec::from_iter(profiles.into_keys()).join(", ")
        )),
    }
}
