//! As much of a built-in profile as names kinds and their references.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Default, Deserialize)]
pub struct Profile {
    pub api: Api,
    #[serde(default)]
    refs: BTreeMap<String, Json>,
    resources: BTreeMap<String, Resource>,
}

#[derive(Default, Deserialize)]
pub struct Api {
    pub group: String,
    pub namespaced_group: String,
    pub version: String,
}

#[derive(Deserialize)]
struct Resource {
    kind: Option<String>,
    #[serde(default)]
    refs: BTreeMap<String, Json>,
    lookup_id: Option<String>,
}

impl Profile {
    /// The kinds that upjet's provider has too, such as `vpc/Network`.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.resources.values().filter_map(|resource| resource.kind.as_deref())
    }

    pub fn type_of(&self, kind: &str) -> &str {
        self.entry(kind).0
    }

    pub fn has_lookup_id(&self, kind: &str) -> bool {
        self.entry(kind).1.lookup_id.is_some()
    }

    pub fn kind_of(&self, manifest: &Json, also_namespaced: bool) -> Option<String> {
        let (group, _version) = manifest["apiVersion"].as_str()?.split_once('/')?;
        let namespaced = group.strip_suffix(&self.api.namespaced_group).filter(|_| also_namespaced);
        let service = group.strip_suffix(&self.api.group).or(namespaced)?;
        let kind = format!("{}{}", service.replace('.', "/"), manifest["kind"].as_str()?);
        self.kinds().any(|known| known == kind).then_some(kind)
    }

    /// The kind that the reference or selector at this dotted path of a manifest names.
    pub fn target(&self, kind: &str, path: &str) -> Option<&str> {
        let (parent, field) = path.rsplit_once('.').unwrap_or(("", path));
        let stem = ["Ref", "Refs", "Selector"].iter().find_map(|suffix| field.strip_suffix(suffix));
        let is_same =
            |terraform: &str, manifest: &str| terraform.replace('_', "").eq_ignore_ascii_case(manifest);
        let (_, rule) = self.entry(kind).1.refs.iter().chain(&self.refs).find(|(path, rule)| {
            let (its_parent, attribute) = path.rsplit_once('.').unwrap_or(("", path));
            let is_named = rule["ref_field"] == field || rule["selector_field"] == field;
            is_same(its_parent, parent) && (is_named || stem.is_some_and(|stem| is_same(attribute, stem)))
        })?;
        let to = rule.as_str().or(rule["to"].as_str())?;
        self.resources.get(to.split('.').next()?)?.kind.as_deref()
    }

    fn entry(&self, kind: &str) -> (&String, &Resource) {
        let found = self.resources.iter().find(|(_, it)| it.kind.as_deref() == Some(kind));
        found.expect("a kind of this profile")
    }
}
