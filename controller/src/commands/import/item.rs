//! One instance of a state, with the object that it becomes.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use serde_json::{Value as Json, json};
use trestle_proto::{Path, Scrubber, Step, Value};

use super::naming::{DEFAULT_CONFIG, config_name, object_name};
use crate::api::{ConfigRef, Kind, SecretName};
use crate::bridge::{Session, State};
use crate::object::{EXTERNAL_NAME, Key, TERRAFORM_ADDRESS, TERRAFORM_LINEAGE};
use crate::record::{Exchanged, Record, StoredState};
use crate::tfstate::{Instance, Placement, TAINTED};

/// It has no `Debug`, since it holds secrets.
pub struct Item {
    pub address: String,
    pub placement: Placement,
    pub kind: Arc<Kind>,
    pub key: Key,
    /// Of its Secrets, also if it is cluster-scoped.
    namespace: String,
    /// None while its ProviderConfig cannot be used.
    pub session: Option<Session>,
    pub state: State,
    stored: StoredState,
    /// What Terraform has marked sensitive, whatever the schema says.
    marked: Vec<Path>,
    pub secrets: Scrubber,
    pub external_name: Option<String>,
}

impl Item {
    /// With no state yet.
    pub fn new(kind: &Arc<Kind>, placement: Placement, namespace: &str) -> Item {
        Item {
            address: placement.address(&kind.qualified_type()),
            kind: kind.clone(),
            key: Key::new(&kind.names, Some(namespace), &object_name(&placement)),
            namespace: namespace.to_owned(),
            session: None,
            state: State::absent(),
            stored: StoredState::default(),
            marked: placement.sensitive_paths(),
            secrets: Scrubber::default(),
            external_name: None,
            placement,
        }
    }

    /// The error says why it cannot be imported, and what to do.
    pub async fn load(&mut self, instance: &Instance) -> anyhow::Result<()> {
        let Kind { schema, type_name, is_lookup, .. } = &*self.kind;
        let (version, running) = (instance.schema_version, schema.version);
        ensure!(
            instance.status != TAINTED,
            "it is tainted. Apply, so that it is replaced, or run `tofu untaint`"
        );
        let json = instance.attributes.as_ref().map(|raw| raw.get()).context(
            "it is stored as Terraform 0.11 stored it. Run `tofu apply -refresh-only`, which rewrites it",
        )?;
        ensure!(
            version <= running || *is_lookup,
            "a newer provider wrote it, in version {version} of the schema of {type_name}, and the bridge has version \
             {running}. Give the bridge that provider"
        );
        let private = instance.private.clone();
        let written =
            StoredState { json: json.to_owned(), schema_version: version, private, ..StoredState::default() };
        // Even this may be of use, if the provider's error quotes the state.
        let as_it_is =
            schema.block.prune_state(json).and_then(|json| Value::from_json(json.as_bytes(), schema.ty()));
        as_it_is.iter().for_each(|value| self.add_secrets(value));
        match self.session.as_ref().filter(|_| !self.kind.is_lookup) {
            Some(session) => {
                let upgraded = session.load(&written).await.map_err(|error| error.scrubbed(&self.secrets));
                self.state = upgraded.context("the provider cannot upgrade its state")?;
                // A provider that cannot take it gives a new one at the first read.
                if let Some(identity) = &instance.identity {
                    let loaded =
                        session.load_identity(identity.get(), instance.identity_schema_version).await;
                    self.state.identity = loaded.unwrap_or_default();
                }
                self.stored = StoredState::of(&self.kind, &self.state)?;
            }
            None => {
                const AGAIN: &str =
                    "Create its ProviderConfig, so that the provider can upgrade it, and import again";
                ensure!(version == running || self.kind.is_lookup, "its state has an older schema. {AGAIN}");
                let fix = if self.kind.is_lookup {
                    "Apply with the bridge's version of the provider"
                } else {
                    AGAIN
                };
                let value =
                    as_it_is.map_err(|error| anyhow!("its state does not fit the schema: {error}. {fix}"))?;
                self.state = State::bare(self.kind.schema.block.normalize(value));
                self.stored = StoredState { id: self.state.id(), ..written };
            }
        }
        self.add_secrets(&self.state.value.clone());
        self.name_resource()
    }

    fn add_secrets(&mut self, value: &Value) {
        self.secrets.add_secrets(&self.kind.schema.block, value);
        // A list goes into a Secret whole.
        let whole = |path: &Path| match path.0.split_last() {
            Some((Step::Index(_), list)) => Path(list.to_vec()),
            _ => path.clone(),
        };
        let marked = self.marked.iter().filter_map(|path| value.at(&whole(path)));
        marked.flat_map(texts).for_each(|text| self.secrets.add(text));
    }

    fn name_resource(&mut self) -> anyhow::Result<()> {
        if self.kind.is_lookup || self.kind.local_only {
            return Ok(());
        }
        let (name, mut marked) = (self.kind.external_name(&self.state.value), Scrubber::default());
        self.only_marked().flat_map(|(_, value)| texts(value)).for_each(|text| marked.add(text));
        let mut shown = name.as_deref().into_iter().chain(self.state.value.attr("id").as_str());
        ensure!(
            shown.all(|text| marked.scrub(text) == text),
            "its name or ID has a sensitive value, and would show. Wrap that value in nonsensitive(), and apply"
        );
        if self.kind.default_external_name(&self.object()).is_none() {
            self.external_name = name.filter(|name| self.secrets.scrub(name) == *name);
            return Ok(());
        }
        self.external_name =
            Some(name.context("its ID does not fit the profile's pattern. Correct the profile")?);
        Ok(())
    }

    /// What is sensitive in this instance, and not by the schema. Terraform marks a whole set for one secret in it.
    fn only_marked(&self) -> impl Iterator<Item = (&Path, &Value)> {
        let secrets = self.kind.schema.block.secrets(&self.state.value);
        let own =
            self.marked.iter().filter(move |path| !secrets.iter().any(|(secret, _)| secret.overlaps(path)));
        own.filter_map(|path| Some((path, self.state.value.at(path).filter(|value| !value.is_empty())?)))
    }

    pub fn is_marked(&self, path: &Path) -> bool {
        self.marked.iter().any(|marked| marked.overlaps(path))
    }

    /// They mark its object and its input Secret as this instance's.
    pub fn annotations(&self) -> BTreeMap<String, String> {
        let all = [(TERRAFORM_ADDRESS, &self.address), (TERRAFORM_LINEAGE, &self.placement.lineage)];
        all.into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| (name.to_owned(), text.clone()))
            .collect()
    }

    /// With nothing of its spec but the ProviderConfig.
    pub fn object(&self) -> Json {
        let (names, config) = (&self.kind.names, config_name(&self.placement.provider));
        let mut object = json!({
            "apiVersion": format!("{}/{}", names.group, names.version),
            "kind": names.kind,
            "metadata": {"name": self.key.name, "annotations": self.annotations()},
            "spec": {},
        });
        if let Some(namespace) = &self.key.namespace {
            object["metadata"]["namespace"] = json!(namespace);
        }
        if let Some(name) = &self.external_name {
            object["metadata"]["annotations"][EXTERNAL_NAME] = json!(name);
        }
        if config != DEFAULT_CONFIG && !self.kind.config_is_optional() {
            object["spec"]["providerConfigRef"] = match names.namespaced {
                true => json!({"kind": "ClusterProviderConfig", "name": config}),
                false => json!({"name": config}),
            };
        }
        object
    }

    /// None if its provider needs none.
    pub fn config(&self) -> Option<ConfigRef> {
        self.kind.settings(&self.object()).config.filter(|_| !self.kind.config_is_optional())
    }

    /// For the secrets among its arguments.
    pub fn inputs(&self) -> SecretName {
        self.secret("inputs")
    }

    /// Its connection Secret.
    pub fn outputs(&self) -> SecretName {
        self.secret("outputs")
    }

    fn secret(&self, role: &str) -> SecretName {
        let type_name = self.kind.qualified_type().to_lowercase().replace(['_', '.'], "-");
        SecretName {
            namespace: self.namespace.clone(),
            name: format!("{}.{type_name}.{role}", self.key.name),
        }
    }

    /// A lookup needs none.
    pub fn record(&self) -> Option<Record> {
        let Item { key, kind, stored, external_name, placement, .. } = self;
        // They stay out of the status, also where the manifest leaves them out.
        let exchanged = Exchanged {
            from_secrets: self.only_marked().map(|(path, _)| path.clone()).collect(),
            secret_texts: self.only_marked().flat_map(|(_, value)| texts(value)).map(str::to_owned).collect(),
            ..Exchanged::default()
        };
        let (state, name) = (stored.clone(), external_name.clone());
        (!kind.is_lookup)
            .then(|| Record::from_terraform(key, &kind.type_name, state, name, placement.clone(), exchanged))
    }
}

pub fn texts(value: &Value) -> Vec<&str> {
    match value.bare() {
        Value::String(text) => vec![text],
        Value::List(items) | Value::Set(items) => items.iter().flat_map(texts).collect(),
        Value::Map(entries) => entries.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}
