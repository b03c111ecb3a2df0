//! From Terraform's names to those of Kubernetes. A name depends on nothing but its own type, so it stays the
//! same whichever other types are served. The one exception is [`plural_kinds`].

use std::collections::{BTreeMap, BTreeSet};

use sha2::{Digest, Sha256};

/// A DNS label has 63 characters, and `<kind>List` must be one.
const LONGEST_KIND: usize = 59;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    pub group: String,
    pub kind: String,
    pub plural: String,
    /// The storage version: the one to watch and write through.
    pub version: String,
    pub namespaced: bool,
}

impl Names {
    /// The name of the kind's CRD.
    pub fn crd(&self) -> String {
        format!("{}.{}", self.plural, self.group)
    }

    /// The first name that the API server would refuse.
    pub(in crate::api) fn invalid(&self) -> Option<&str> {
        let is_group = self.group.contains('.') && self.group.split('.').all(is_label);
        let starts_well = |name: &str| name.starts_with(|c: char| c.is_ascii_alphabetic());
        let is_kind = starts_well(&self.kind) && is_label(&format!("{}list", self.kind.to_lowercase()));
        let checks = [
            (&self.group, is_group),
            (&self.kind, is_kind),
            (&self.plural, starts_well(&self.plural) && is_label(&self.plural)),
            (&self.version, starts_well(&self.version) && is_label(&self.version)),
        ];
        checks.into_iter().find(|(_, valid)| !valid).map(|(name, _)| name.as_str())
    }
}

/// Whether an API group is `root`, or lies beneath it.
pub fn is_within(group: &str, root: &str) -> bool {
    group.strip_suffix(root).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

pub(super) fn is_label(name: &str) -> bool {
    (1..=63).contains(&name.len())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
        && name.trim_matches('-') == name
}

/// `public_ip_id` is `publicIpId`, with no regard for acronyms. A letter after a digit is a capital.
pub fn field(attribute: &str) -> String {
    let mut name = String::new();
    let mut capital = false;
    for c in attribute.chars() {
        if c == '_' && !name.is_empty() {
            capital = true;
        } else {
            name.push(if capital { c.to_ascii_uppercase() } else { c });
            capital = c.is_ascii_digit();
        }
    }
    name
}

/// The provider's name as a DNS label.
pub fn label(provider: &str) -> String {
    let words: Vec<_> =
        provider.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    words.join("-").to_ascii_lowercase()
}

/// `postgresql_default_privileges` is `DefaultPrivileges`. The prefix stays where the rest would not do.
pub fn kind(type_name: &str) -> String {
    let mut kind = pascal(type_name.split_once('_').map_or(type_name, |(_, rest)| rest));
    let reserved = ["List", "ProviderConfig", "ClusterProviderConfig"];
    if !kind.starts_with(|c: char| c.is_ascii_alphabetic()) || reserved.contains(&kind.as_str()) {
        kind = pascal(type_name);
    }
    if kind.len() > LONGEST_KIND {
        kind.truncate(LONGEST_KIND - 6);
        kind.extend(Sha256::digest(type_name)[..3].iter().map(|byte| format!("{byte:02x}")));
    }
    kind
}

/// Other kinds for the types whose kind is the plural of another's, as `Tags` is of `Tag`: they keep their prefix.
pub fn plural_kinds<'a>(types: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, String> {
    let kinds = Vec::from_iter(types.map(|name| (name, kind(name).to_lowercase())));
    let plurals = BTreeSet::from_iter(
        kinds.iter().map(|(_, kind)| kind).filter(|it| plural(it) != **it).map(|it| plural(it)),
    );
    let clashing = kinds.into_iter().filter(|(_, kind)| plurals.contains(kind));
    clashing.map(|(name, _)| (name, kind(&format!("_{name}")))).collect()
}

fn pascal(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}

pub fn plural(kind: &str) -> String {
    let name = kind.to_lowercase();
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    if ends(&["ss", "us", "ias", "x", "z", "ch", "sh"]) {
        name + "es"
    } else if ends(&["s"]) {
        name
    } else if ends(&["y"]) && !ends(&["ay", "ey", "oy", "uy"]) {
        format!("{}ies", &name[..name.len() - 1])
    } else {
        name + "s"
    }
}

/// Up to `count` of `known`, the most like `wanted` first.
pub fn nearest<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>, count: usize) -> Vec<&'a str> {
    let fold = |name: &str| name.to_lowercase().replace(['_', '-', '*'], "");
    let wanted = fold(wanted);
    let likeness = |name: &str| {
        let name = fold(name);
        strsim::normalized_damerau_levenshtein(&wanted, &name) + strsim::jaro_winkler(&wanted, &name)
    };
    let mut ranked: Vec<_> = known.into_iter().map(|name| (likeness(name), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(count).map(|(_, name)| name).collect()
}
