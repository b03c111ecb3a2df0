//! The kinds that are served: one for each chosen type and scope, from its schema and its profile.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kube::core::Version;
use trestle_proto::{ProviderSchema, Schema};

use super::layout::Node;
use super::names;
use super::selection::{CatalogError, DATA_SOURCES, RESOURCES, choose};
use super::tailor;
use crate::api::convert::settings::{CLUSTER_PROVIDER_CONFIG, PROVIDER_CONFIG};
use crate::api::{ConfigKind, DATA, Finder, Json, Kind, Names};
use crate::profile::{Api, Entry, Form, Location, Profile, Profiles};

pub struct Provider {
    pub name: String,
    pub version: String,
    pub schema: ProviderSchema,
    /// None where nothing will ask for one.
    pub data_sources: Option<BTreeMap<String, Arc<Schema>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Scope {
    Both,
    Cluster,
    Namespaced,
}

#[derive(Debug, Default)]
pub struct Catalog {
    pub kinds: Vec<Arc<Kind>>,
    pub config_kinds: Vec<Arc<ConfigKind>>,
    pub warnings: Vec<String>,
}

impl Catalog {
    pub fn build(
        providers: &[Provider],
        profiles: &Profiles,
        globs: &[String],
        scope: Scope,
    ) -> Result<Catalog, CatalogError> {
        let matches = choose(providers.iter().flat_map(|it| it.schema.resources.keys()), globs, RESOURCES)?;
        let chosen: BTreeSet<&str> = matches.values().flatten().copied().collect();
        let mut catalog = Catalog::default();
        let no_profile = Profile::default();
        for provider in providers {
            let profile = profiles.get(&provider.name).unwrap_or(&no_profile);
            let mut own = chosen.clone();
            own.retain(|name| provider.schema.resources.contains_key(*name));
            if profile.also_by_rule {
                catalog.add(provider, &profile.by_rule(), &own, scope);
                own.retain(|name| profile.resources.contains_key(*name));
            }
            catalog.add(provider, profile, &own, scope);
        }
        catalog.warnings.extend(unused_entries(providers, profiles));
        catalog.check_names()?;
        Ok(catalog)
    }

    /// Adds a namespaced kind for each data source that a glob matches.
    pub fn add_lookups(
        &mut self,
        providers: &[Provider],
        profiles: &Profiles,
        globs: &[String],
    ) -> Result<(), CatalogError> {
        let all = providers.iter().flat_map(|provider| provider.data_sources.iter().flatten());
        let chosen: BTreeSet<_> =
            choose(all.map(|(name, _)| name), globs, DATA_SOURCES)?.into_values().flatten().collect();
        let no_profile = Profile::default();
        for provider in providers {
            let (api, profile) = (own_api(provider), profiles.get(&provider.name).unwrap_or(&no_profile));
            let by_rule = profile.by_rule();
            let (listed, profile) = (profile, if profile.also_by_rule { &by_rule } else { profile });
            let root = api.namespaced_group.as_ref().expect("the group of kinds that are named by rule");
            let provider_schema =
                tailor::with_sensitive(&provider.schema.provider, &profile.settings.sensitive);
            for (type_name, schema) in
                provider.data_sources.iter().flatten().filter(|it| chosen.contains(it.0.as_str()))
            {
                // What is sensitive in a resource is so in the data source that reads it.
                let of_resource = listed.resources.get(type_name).into_iter();
                let sensitive = of_resource.flat_map(|it| it.sensitive.iter().chain(&it.sensitive_in_status));
                let mut entry = Entry::default();
                entry.sensitive_in_status = tailor::present(schema, sensitive.chain(&profile.sensitive));
                entry.kind = Some(names::kind(&format!("{type_name}_lookup")));
                let mut warn = |warning| self.warnings.push(format!("{DATA}{type_name}: {warning}"));
                let layout = Arc::new(tailor::resource(schema, &mut entry, &BTreeMap::new(), &mut warn));
                let schema = tailor::with_sensitive(schema, &entry.sensitive_in_status);
                let (names, versions) = name(type_name, &entry, &api, root, true);
                let parts = Parts {
                    provider,
                    profile,
                    provider_schema: &provider_schema,
                    api: &api,
                    root,
                    type_name,
                };
                let kind = parts.kind(names, versions, schema, layout, Arc::new(entry));
                self.kinds.push(Arc::new(Kind { is_lookup: true, location: None, ..kind }));
                if !self.config_kinds.iter().any(|config| config.names.group == *root) {
                    self.add_configs(
                        provider,
                        profile,
                        BTreeMap::from([(root.clone(), (&api, true, false))]),
                    );
                }
            }
        }
        self.check_names()
    }

    /// The names of every kind, ProviderConfigs first.
    pub fn names(&self) -> impl Iterator<Item = &Names> {
        self.config_kinds.iter().map(|kind| &kind.names).chain(self.kinds.iter().map(|kind| &kind.names))
    }

    pub fn crds(&self) -> impl Iterator<Item = Json> {
        self.config_kinds.iter().map(|kind| kind.crd()).chain(self.kinds.iter().map(|kind| kind.crd()))
    }

    fn add(&mut self, provider: &Provider, profile: &Profile, chosen: &BTreeSet<&str>, scope: Scope) {
        let provider_schema = tailor::with_sensitive(&provider.schema.provider, &profile.settings.sensitive);
        let own_api = own_api(provider);
        // Each root group in use, with its scope and whether it is the profile's.
        let mut roots = BTreeMap::new();
        let is_named_by_rule =
            |name: &&&str| profile.resources.get(**name).is_none_or(|it| it.kind.is_none());
        let renamed = names::plural_kinds(chosen.iter().filter(is_named_by_rule).copied());
        for (type_name, schema) in
            provider.schema.resources.iter().filter(|(name, _)| chosen.contains(name.as_str()))
        {
            let listed = self.usable_entry(profile, type_name, schema);
            if listed.is_none() && profile.also_by_rule {
                continue;
            }
            let profile_api = listed.and(profile.api.as_ref());
            let api = profile_api.unwrap_or(&own_api);
            let mut groups = Vec::from_iter(api.group.iter().map(|group| (group, false)));
            groups.extend(api.namespaced_group.iter().map(|group| (group, true)));
            if groups.len() > 1 && scope != Scope::Both {
                groups.retain(|(_, namespaced)| *namespaced == (scope == Scope::Namespaced));
            }
            let mut entry = listed.cloned().unwrap_or_default();
            entry.sensitive.extend(tailor::present(schema, &profile.sensitive));
            entry.status_only.extend(
                tailor::present(schema, &profile.status_only).into_iter().filter(|_| listed.is_some()),
            );
            entry.kind = entry.kind.or(renamed.get(type_name.as_str()).cloned());
            let subject = listed.map_or(type_name.clone(), |entry| format!("{}: {type_name}", entry.origin));
            let shared_refs = if listed.is_some() { &profile.refs } else { &BTreeMap::new() };
            let mut warn = |warning| self.warnings.push(format!("{subject}: {warning}"));
            tailor::check_targets(&entry, &provider.schema.resources, &mut warn);
            let layout = Arc::new(tailor::resource(schema, &mut entry, shared_refs, &mut warn));
            let finder = (entry.lookup_by.as_ref().zip(provider.data_sources.as_ref()))
                .and_then(|(rule, all)| Finder::new(type_name, schema, rule, all).map_err(&mut warn).ok());
            let sensitive = [&entry.sensitive[..], &entry.sensitive_in_status].concat();
            let (schema, entry) = (tailor::with_sensitive(schema, &sensitive), Arc::new(entry));
            for (root, namespaced) in groups {
                let (names, versions) = name(type_name, &entry, api, root, namespaced);
                roots.insert(root.clone(), (api, namespaced, profile_api.is_some()));
                let parts =
                    Parts { provider, profile, provider_schema: &provider_schema, api, root, type_name };
                let kind = parts.kind(names, versions, schema.clone(), layout.clone(), entry.clone());
                self.kinds.push(Arc::new(Kind { finder: finder.clone(), ..kind }));
            }
        }
        if !roots.is_empty() {
            self.add_configs(provider, profile, roots);
        }
    }

    fn usable_entry<'a>(
        &mut self,
        profile: &'a Profile,
        type_name: &str,
        schema: &Schema,
    ) -> Option<&'a Entry> {
        let entry = profile.resources.get(type_name)?;
        let Some(path) = tailor::missing_for_identity(schema, entry) else { return Some(entry) };
        self.warnings.push(format!(
            "{}: {type_name} is served as if it had no profile: its ID needs {path}, which this version of the provider lacks",
            entry.origin
        ));
        None
    }

    fn add_configs(
        &mut self,
        provider: &Provider,
        profile: &Profile,
        roots: BTreeMap<String, (&Api, bool, bool)>,
    ) {
        let mut warn = |warning| self.warnings.push(format!("provider {}: {warning}", provider.name));
        let layout = Arc::new(tailor::provider(&provider.schema.provider, &profile.settings, &mut warn));
        for setting in profile.named_settings().into_iter().filter(|setting| layout.member(setting).is_none())
        {
            warn(tailor::lacking("configuration", setting));
        }
        let settings = Arc::new(profile.settings.clone());
        let shape = profile.provider_config.clone().map(Arc::new);
        for (group, (api, namespaced, is_profiles)) in roots {
            let shape = shape.clone().filter(|_| is_profiles);
            let version = shape.as_ref().and_then(|shape| shape.version.as_ref()).unwrap_or(&api.version);
            let cluster_wide = namespaced.then_some((CLUSTER_PROVIDER_CONFIG, false));
            for (kind, namespaced) in [(PROVIDER_CONFIG, namespaced)].into_iter().chain(cluster_wide) {
                let (group, plural, version) = (group.clone(), names::plural(kind), version.clone());
                self.config_kinds.push(Arc::new(ConfigKind {
                    names: Names { group, kind: kind.to_owned(), plural, version, namespaced },
                    provider: provider.name.clone(),
                    layout: layout.clone(),
                    settings: settings.clone(),
                    shape: shape.clone(),
                    category: api.category.clone().unwrap_or_else(|| names::label(&provider.name)),
                }));
            }
        }
    }
}

/// What a kind takes from its provider and its group.
struct Parts<'a> {
    provider: &'a Provider,
    profile: &'a Profile,
    provider_schema: &'a Arc<Schema>,
    api: &'a Api,
    root: &'a str,
    type_name: &'a str,
}

impl Parts<'_> {
    fn kind(
        self,
        names: Names,
        versions: BTreeMap<String, Form>,
        schema: Arc<Schema>,
        layout: Arc<Node>,
        entry: Arc<Entry>,
    ) -> Kind {
        let Parts { provider, profile, provider_schema, api, root, type_name } = self;
        let is_located = |location: &Location| {
            let field = schema.block.fields.get(&location.attribute);
            field.is_some_and(|it| it.optional && it.computed)
                && !location.except.iter().any(|it| it == type_name)
        };
        let data_source =
            |name: &String| Some((name.clone(), provider.data_sources.as_ref()?.get(name)?.clone()));
        Kind {
            names,
            location: profile.location.clone().filter(is_located),
            discovery_data_source: entry.discovery_data_source.as_ref().and_then(data_source),
            provider: provider.name.clone(),
            provider_version: provider.version.clone(),
            type_name: type_name.to_owned(),
            is_lookup: false,
            is_also_by_rule: profile.also_by_rule,
            schema,
            provider_schema: provider_schema.clone(),
            provider_meta: provider.schema.provider_meta.clone(),
            plan_destroy: provider.schema.plan_destroy,
            local_only: entry.local_only.unwrap_or(profile.local_only),
            provider_is_local: profile.local_only,
            global_ids: profile.global_ids,
            finder: None,
            from_secrets: BTreeSet::new(),
            ignore_case: profile.ignore_case.clone(),
            layout,
            entry,
            versions,
            config_group: root.to_owned(),
            category: api.category.clone().unwrap_or_else(|| names::label(&provider.name)),
        }
    }
}

/// The API of the kinds that are named by rule.
fn own_api(provider: &Provider) -> Api {
    Api {
        group: None,
        namespaced_group: Some(format!("{}.trestle.dev", names::label(&provider.name))),
        category: None,
        version: "v1alpha1".to_owned(),
        max_one_as: Form::Object,
    }
}

/// A misspelt provider or type in a user's profile would otherwise do nothing, in silence.
fn unused_entries<'a>(providers: &'a [Provider], profiles: &'a Profiles) -> impl Iterator<Item = String> {
    profiles.users_entries().filter_map(|(provider, type_name, entry)| {
        let cause = match providers.iter().find(|known| known.name == *provider) {
            None => format!("there is no provider named {provider}"),
            Some(known) if known.schema.resources.contains_key(type_name) => return None,
            Some(known) => {
                let nearest = names::nearest(type_name, known.schema.resources.keys().map(String::as_str), 3);
                format!("{provider} has no such type; the nearest are {}", nearest.join(", "))
            }
        };
        Some(format!("{}: dropped the entry for {type_name}: {cause}", entry.origin))
    })
}

/// The names and versions of a type in one scope.
fn name(
    type_name: &str,
    entry: &Entry,
    api: &Api,
    root: &str,
    namespaced: bool,
) -> (Names, BTreeMap<String, Form>) {
    let mut versions = if namespaced { entry.namespaced_versions.clone() } else { entry.versions.clone() };
    if versions.is_empty() {
        versions.insert(api.version.clone(), api.max_one_as);
    }
    let newest = versions.keys().max_by_key(|version| Version::parse(version).priority());
    let version = entry.storage.as_ref().filter(|_| !namespaced).or(newest).unwrap_or(&api.version).clone();
    let (service, kind) = entry.service_and_kind();
    let kind = kind.map_or_else(|| names::kind(type_name), str::to_owned);
    let group = service.map_or_else(|| root.to_owned(), |service| format!("{service}.{root}"));
    let plural = entry.plural.clone().unwrap_or_else(|| names::plural(&kind));
    (Names { group, kind, plural, version, namespaced }, versions)
}
