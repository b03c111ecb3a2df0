//! From Terraform's addresses to the names of objects. A name depends on nothing but its own address.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value as Json;

use crate::digest::Digest;
use crate::tfstate::Placement;

/// Leaves room for what the name of its Secrets adds.
const LONGEST: usize = 150;
pub const DEFAULT_CONFIG: &str = "default";

const KEY: &str = r#"(?:\[("(?:[^"\\]|\\.)*"|\d+)\])?"#;
static MODULE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"module\.([^.\[]+){KEY}")));
/// `provider["source"].alias`, or `provider.name.alias` as Terraform 0.12 wrote it.
static PROVIDER: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"^(.*?)provider(?:\["[^"]*"\]|\.[^.]+)(?:\.([^.\[]+){KEY})?$"#)));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is a valid pattern")
}

/// `module.net["eu"].azurerm_subnet.app[0]` is `net-eu-app-0`.
pub fn object_name(placement: &Placement) -> String {
    let own =
        [Some(placement.name.clone()), (!placement.index_key.is_null()).then(|| text(&placement.index_key))];
    name(module_words(&placement.module).chain(own.into_iter().flatten()))
}

/// After the provider's alias, and the module that configures it.
pub fn config_name(provider: &str) -> String {
    let Some(found) = PROVIDER.captures(provider) else { return DEFAULT_CONFIG.to_owned() };
    let own = [found.get(2), found.get(3)].into_iter().flatten().map(|word| unquoted(word.as_str()));
    let words = Vec::from_iter(module_words(&found[1]).chain(own));
    if words.is_empty() { DEFAULT_CONFIG.to_owned() } else { name(words.into_iter()) }
}

/// As `dependencies` names a resource: with no key, of its own or of a module.
pub fn resource_address(placement: &Placement, qualified_type: &str) -> String {
    let module = MODULE.replace_all(&placement.module, "module.$1");
    format!("{module}.{qualified_type}.{}", placement.name).trim_start_matches('.').to_owned()
}

/// A module's instance, those that hold it, and last the root.
pub fn enclosing_modules(module: &str) -> Vec<&str> {
    let mut all =
        Vec::from_iter([""].into_iter().chain(MODULE.find_iter(module).map(|it| &module[..it.end()])));
    all.reverse();
    all
}

fn module_words(module: &str) -> impl Iterator<Item = String> {
    MODULE
        .captures_iter(module)
        .flat_map(|it| [it.get(1), it.get(2)])
        .flatten()
        .map(|it| unquoted(it.as_str()))
}

fn unquoted(word: &str) -> String {
    serde_json::from_str(word).unwrap_or_else(|_| word.to_owned())
}

fn text(key: &Json) -> String {
    key.as_str().map_or_else(|| key.to_string(), str::to_owned)
}

/// Where more than an underscore is lost, a digest keeps the name apart from those that lose the same.
fn name(words: impl Iterator<Item = String>) -> String {
    let words = Vec::from_iter(words);
    let whole = words.join("-").replace('_', "-");
    let lower = whole.to_ascii_lowercase();
    let parts = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let mut name = Vec::from_iter(parts).join("-");
    if name == whole && name.len() <= LONGEST {
        return name;
    }
    name.truncate(LONGEST);
    format!("{}-{}", name.trim_end_matches('-'), &Digest::of(&words).to_string()[..6])
        .trim_start_matches('-')
        .to_owned()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::json;

    use super::*;

    fn placed(module: &str, name: &str, index_key: Json) -> Placement {
        Placement { module: module.to_owned(), name: name.to_owned(), index_key, ..Placement::default() }
    }

    #[test]
    fn any_keys_give_names_that_are_valid_and_differ() {
        let nested = placed(r#"module.net["eu"].module.zones[1]"#, "app_tier", json!(0));
        assert_eq!(object_name(&nested), "net-eu-zones-1-app-tier-0");
        assert_eq!(resource_address(&nested, "acme_disk"), "module.net.module.zones.acme_disk.app_tier");
        assert_eq!(enclosing_modules(&nested.module), [&nested.module, r#"module.net["eu"]"#, ""]);

        let long = "k".repeat(300);
        let keys = [
            "a-b",
            "a.b",
            "a b",
            "A-B",
            "a--b",
            "",
            "*",
            "日本",
            "中国",
            "a\"]b",
            &long,
            &format!("{long}2"),
        ];
        let names = BTreeSet::from(keys.map(|key| object_name(&placed("", "x", json!(key)))));
        assert_eq!(names.len(), keys.len());
        let valid = pattern("^[a-z0-9]([a-z0-9-]{0,160}[a-z0-9])?$");
        assert_eq!(names.iter().find(|name| !valid.is_match(name)), None);
        let odd = placed(r#"module.m["module.a\"].b"]"#, "x", Json::Null);
        assert_eq!(resource_address(&odd, "t"), "module.m.t.x");
    }

    #[test]
    fn a_provider_config_is_named_after_its_alias() {
        for (provider, name) in [
            (r#"provider["example.org/acme/acme"]"#, "default"),
            (r#"provider["example.org/acme/acme"].west_2"#, "west-2"),
            (r#"provider["example.org/acme/acme"].by_region["eu"]"#, "by-region-eu"),
            (r#"module.old.provider["example.org/acme/acme"]"#, "old"),
            ("provider.acme", "default"),
            ("provider.acme.west", "west"),
        ] {
            assert_eq!(config_name(provider), name);
        }
    }
}
