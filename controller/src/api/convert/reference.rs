//! The `xRef`, `xRefs` and `xSelector` fields. They are only read here: resolving them takes the cluster.

use std::collections::BTreeMap;

use trestle_proto::{Path, Step};

use super::manifest::{Cursor, SpecError};
use crate::api::kinds::layout::{Member, Node};
use crate::profile::Ref;

#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    /// The manifest's path of the field that gets the value; unique within an object.
    pub field: String,
    pub target_type: String,
    pub extract: Extract,
    /// To be put before each value by whoever resolves the reference.
    pub prefix: String,
    pub many: bool,
    /// The field is a map. A single value goes into it under its target's name.
    pub into_map: bool,
    pub by: By,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Extract {
    ExternalName,
    Attribute(Path),
}

#[derive(Clone, Debug, PartialEq)]
pub enum By {
    Names(Vec<Named>),
    Selector(Selector),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub name: String,
    pub namespace: Option<String>,
    pub policy: Policy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Selector {
    pub labels: BTreeMap<String, String>,
    pub same_controller: bool,
    pub namespace: Option<String>,
    pub policy: Policy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Policy {
    pub always: bool,
    pub optional: bool,
}

impl By {
    pub(in crate::api) fn policies(&self) -> Vec<Policy> {
        match self {
            By::Names(names) => names.iter().map(|named| named.policy).collect(),
            By::Selector(selector) => vec![selector.policy],
        }
    }
}

/// A member's ability to take its value from another object.
#[derive(Clone, Debug)]
pub struct Link {
    pub ref_field: String,
    pub selector_field: String,
    pub target_type: String,
    pub many: bool,
    into_map: bool,
    extract: Extract,
    prefix: String,
}

impl Link {
    pub fn new(rule: &Ref, member: &Member) -> Link {
        let many = matches!(&member.node, Node::List(list) if list.item.is_scalar());
        let step = |word: &str| word.parse().map_or_else(|_| Step::Key(word.to_owned()), Step::Index);
        let (target_type, extract) = match rule.to.split_once('.') {
            Some((target, path)) => (target, Extract::Attribute(Path(path.split('.').map(step).collect()))),
            None => (rule.to.as_str(), Extract::ExternalName),
        };
        let named = |given: &Option<String>, suffix| {
            given.clone().unwrap_or_else(|| format!("{}{suffix}", member.name))
        };
        Link {
            ref_field: named(&rule.ref_field, if many { "Refs" } else { "Ref" }),
            selector_field: named(&rule.selector_field, "Selector"),
            target_type: target_type.to_owned(),
            many,
            into_map: matches!(member.node, Node::Map(_)),
            extract,
            prefix: rule.prefix.clone(),
        }
    }

    /// The reference that `parent` gives for `field`. Names come before a selector, unless that is `Always`.
    pub fn read(
        &self,
        parent: &Cursor,
        field: String,
        namespaced: bool,
    ) -> Result<Option<Reference>, SpecError> {
        let names: Vec<Named> = match parent.get(&self.ref_field).given() {
            None => Vec::new(),
            Some(at) if self.many => {
                at.items()?.map(|at| named(&at, namespaced)).collect::<Result<_, _>>()?
            }
            Some(at) => vec![named(&at, namespaced)?],
        };
        let by =
            match parent.get(&self.selector_field).given().map(|at| selector(&at, namespaced)).transpose()? {
                Some(selector) if selector.policy.always || names.is_empty() => By::Selector(selector),
                _ if names.is_empty() => return Ok(None),
                _ => By::Names(names),
            };
        Ok(Some(Reference {
            field,
            target_type: self.target_type.clone(),
            extract: self.extract.clone(),
            prefix: self.prefix.clone(),
            many: self.many,
            into_map: self.into_map,
            by,
        }))
    }
}

fn named(at: &Cursor, namespaced: bool) -> Result<Named, SpecError> {
    at.only(&["name", "namespace", "policy"])?;
    Ok(Named { name: at.get("name").name()?, namespace: namespace(at, namespaced)?, policy: policy(at)? })
}

fn selector(at: &Cursor, namespaced: bool) -> Result<Selector, SpecError> {
    at.only(&["matchLabels", "matchControllerRef", "namespace", "policy"])?;
    let mut labels = BTreeMap::new();
    if let Some(at) = at.get("matchLabels").given() {
        for (key, value) in at.entries()? {
            labels.insert(key.clone(), value.string()?.to_owned());
        }
    }
    let same_controller = at.get("matchControllerRef").given().map_or(Ok(false), |at| at.bool())?;
    Ok(Selector { labels, same_controller, namespace: namespace(at, namespaced)?, policy: policy(at)? })
}

fn namespace(at: &Cursor, namespaced: bool) -> Result<Option<String>, SpecError> {
    match at.get("namespace").given() {
        Some(at) if !namespaced => Err(at.error("must be left out: the target is cluster-scoped")),
        given => given.map(|at| at.name()).transpose(),
    }
}

fn policy(parent: &Cursor) -> Result<Policy, SpecError> {
    let Some(at) = parent.get("policy").given() else { return Ok(Policy::default()) };
    at.only(&["resolve", "resolution"])?;
    let is = |key, yes, no| {
        at.get(key).given().map_or(Ok(false), |at| at.one_of(&[yes, no]).map(|word| word == yes))
    };
    Ok(Policy {
        always: is("resolve", "Always", "IfNotPresent")?,
        optional: is("resolution", "Optional", "Required")?,
    })
}
