//! One served kind: a resource type in one scope, or a data source. Its methods are beside the jobs that they do.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use trestle_proto::{Path, Schema, Value};

use super::layout::{Node, Role};
use crate::api::convert::case;
use crate::api::convert::identity::text_at;
use crate::api::{Finder, Names};
use crate::profile::{Entry, Form, IgnoreCase, Location, Source};

/// What a data source's type begins with, where it must be told from a resource's.
pub const DATA: &str = "data.";

#[derive(Clone, Debug)]
pub struct Kind {
    pub names: Names,
    pub provider: String,
    pub provider_version: String,
    pub type_name: String,
    /// The type is that of a data source.
    pub is_lookup: bool,
    /// It is a profile's kind, beside one that is named by rule.
    pub(in crate::api) is_also_by_rule: bool,
    /// With the attributes that the profile calls sensitive marked so, as is `provider_schema`.
    pub schema: Arc<Schema>,
    pub provider_schema: Arc<Schema>,
    pub provider_meta: Option<Arc<Schema>>,
    pub plan_destroy: bool,
    /// There is no remote side, so a lost create is safe to repeat.
    pub local_only: bool,
    /// An ID names the same resource under every ProviderConfig, and in any case of letters.
    pub global_ids: bool,
    pub finder: Option<Finder>,
    /// The data source that describes the account, if this kind's IDs depend on that.
    pub discovery_data_source: Option<(String, Arc<Schema>)>,
    pub(in crate::api) location: Option<Location>,
    /// The paths that `valuesFrom` has filled from Secrets. Only [`Kind::for_object`] gives any.
    pub from_secrets: BTreeSet<Path>,
    /// The profile says so of the whole provider, and not just of this type.
    pub(in crate::api) provider_is_local: bool,
    pub(in crate::api) ignore_case: Vec<IgnoreCase>,
    pub(in crate::api) layout: Arc<Node>,
    pub(in crate::api) entry: Arc<Entry>,
    pub(in crate::api) versions: BTreeMap<String, Form>,
    /// The group of the ProviderConfigs that this kind names.
    pub config_group: String,
    pub(in crate::api) category: String,
}

impl Kind {
    pub fn versions(&self) -> impl Iterator<Item = &String> {
        self.versions.keys()
    }

    pub fn is_resource(&self, type_name: &str) -> bool {
        !self.is_lookup && self.type_name == type_name
    }

    /// As in a Terraform address.
    pub fn qualified_type(&self) -> String {
        format!("{}{}", if self.is_lookup { DATA } else { "" }, self.type_name)
    }

    /// Whether a read finds the resource before its create and after its delete, so that finding it proves nothing.
    pub fn always_exists(&self) -> bool {
        self.entry.always_exists
    }

    /// Whether this error of a read means only that there is no such resource.
    pub fn means_not_found(&self, error: &str) -> bool {
        self.entry.absent_error.as_ref().is_some_and(|pattern| pattern.0.is_match(error))
    }

    /// Whether a path that the spec leaves out may follow the cloud.
    pub fn may_inherit(&self, path: &Path) -> bool {
        let (node, members) = self.layout.follow(path);
        let names: Vec<_> = members.iter().map(|(name, _)| *name).collect();
        let excluded = |dotted: &String| names.starts_with(&dotted.split('.').collect::<Vec<_>>());
        node.is_some()
            && names.first().is_some_and(|name| *name != "timeouts")
            && members.iter().all(|(_, member)| member.role == Role::Input)
            && !self.entry.no_late_init.iter().any(excluded)
    }

    /// The configuration with the resource's own values wherever the profile says that a difference is no change.
    pub fn without_ignored_changes(&self, config: &Value, state: &Value) -> Value {
        let mut settled = config.clone();
        if config.is_null() || state.is_null() {
            return settled;
        }
        if !self.ignore_case.is_empty() {
            case::take(&mut settled, state, &self.layout, &self.ignore_case);
        }
        let in_spec = |source: &Source| match source {
            Source::Attr(path) => text_at(config, path),
            _ => None,
        };
        for (attribute, rule) in &self.entry.ignore_changes {
            let applies = rule.when.iter().all(|(path, text)| text_at(config, path).as_ref() == Some(text))
                && rule.reads_as.as_ref().is_none_or(|spelling| {
                    let spelled = spelling.render(&self.entry.vars, &in_spec);
                    spelled.is_ok_and(|text| Some(text) == text_at(state, attribute))
                });
            if applies {
                settled.put(&Path::attr(attribute), state.attr(attribute).clone());
            }
        }
        settled
    }

    /// The resource types that its references may name.
    pub fn target_types(&self) -> BTreeSet<&str> {
        let (mut types, mut nodes) = (BTreeSet::new(), vec![&*self.layout]);
        while let Some(node) = nodes.pop() {
            for member in node.object().into_iter().flat_map(|object| object.members.values()) {
                types.extend(member.link.as_ref().map(|link| link.target_type.as_str()));
                nodes.push(&member.node);
            }
        }
        types
    }

    /// Whether the provider can run without a ProviderConfig: it needs no credentials, and no setting is required.
    pub fn config_is_optional(&self) -> bool {
        self.provider_is_local
            && self.local_only
            && !self.provider_schema.block.fields.values().any(|field| field.required)
    }

    pub(in crate::api) fn needs_config(&self) -> bool {
        !self.provider_schema.block.fields.is_empty()
    }
}
