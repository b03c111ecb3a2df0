//! What there is to plan: the cluster's objects, or manifests laid over them.

use std::collections::BTreeSet;

use anyhow::Context;
use jiff::Timestamp;
use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use serde_json::{Value as Json, json};

use crate::api::{Catalog, Names, SecretName, is_within};
use crate::cluster::discover::managed_kinds;
use crate::cluster::{Address, Cluster, Freshness};
use crate::object::{Key, Object};
use crate::queue::Cause;

pub struct Subject {
    pub key: Key,
    /// The object, or why it cannot be planned.
    pub object: Result<Object, String>,
}

pub struct Estate<'a> {
    pub cluster: Cluster,
    pub(super) given: Vec<Given>,
    client: &'a kube::Client,
    catalog: &'a Catalog,
}

/// What applying the files does besides changing their managed resources.
pub enum Given {
    Secret(SecretName, Box<Secret>),
    ConfigMap(Key, Object),
    Pruned(Key),
}

impl Given {
    pub fn foresee(self, cluster: &Cluster) {
        match self {
            Given::Secret(name, secret) => cluster.foresee_secret(&name, *secret),
            Given::ConfigMap(key, object) => cluster.foresee(&key, &object),
            Given::Pruned(key) => cluster.foresee_gone(&key),
        }
    }
}

impl<'a> Estate<'a> {
    /// Fills the cache once, as the watches would. It includes every shard, since references cross shards.
    pub async fn load(
        cluster: Cluster,
        client: &'a kube::Client,
        catalog: &'a Catalog,
        home: &str,
    ) -> anyhow::Result<Self> {
        let estate = Self { cluster, given: Vec::new(), client, catalog };
        for names in catalog.names() {
            for (key, object) in estate.list(names, None).await? {
                estate.cluster.saw_object(&key, &object, Cause::Startup);
            }
            estate.cluster.set_whole(names, true);
        }
        for record in estate.cluster.records(home).await.context("cannot list the records")? {
            estate.cluster.saw_secret(&record.metadata, false);
        }
        Ok(estate)
    }

    pub async fn live(&self, selector: Option<&str>) -> anyhow::Result<Vec<Subject>> {
        let mut subjects = Vec::new();
        for kind in &self.catalog.kinds {
            let found = self.list(&kind.names, selector).await?.into_iter();
            subjects.extend(found.map(|(key, object)| Subject { key, object: Ok(object) }));
        }
        let is_ours = |group: &str| {
            self.catalog.config_kinds.iter().any(|config| is_within(group, &config.names.group))
        };
        subjects.extend(self.unserved(is_ours, selector).await?);
        Ok(subjects)
    }

    /// The managed resources in some API groups whose kinds we would not serve.
    pub async fn unserved(
        &self,
        groups: impl Fn(&str) -> bool,
        selector: Option<&str>,
    ) -> anyhow::Result<Vec<Subject>> {
        let mut subjects = Vec::new();
        for names in self.unserved_kinds(groups).await? {
            let why = "--resources serves no such kind, so it would be left without a controller";
            let found = self.list(&names, selector).await?.into_iter();
            subjects.extend(found.map(|(key, _)| Subject { key, object: Err(why.to_owned()) }));
        }
        Ok(subjects)
    }

    pub async fn proposed(&mut self, manifests: Vec<Json>) -> anyhow::Result<Vec<Subject>> {
        let (mut subjects, namespace) = (Vec::new(), self.client.default_namespace());
        for manifest in manifests.into_iter().map(Object) {
            let (namespace, name) = (manifest.namespace().unwrap_or(namespace), manifest.name());
            let (group, _) =
                manifest.0["apiVersion"].as_str().and_then(|api| api.split_once('/')).unwrap_or_default();
            let kind = manifest.0["kind"].as_str().unwrap_or_default();
            let given = Key::from_parts(group, kind, manifest.namespace(), name);
            if manifest.0["apiVersion"] == "v1" {
                let key = given.sibling(Some(namespace), name);
                self.give(key.clone(), manifest.clone())
                    .await
                    .with_context(|| format!("cannot take in the {}", key.in_words()))?;
                continue;
            }
            let managed = self
                .catalog
                .kind_of(&manifest.0)
                .and_then(|kind| kind.map(|kind| kind.admit(&manifest.0).map(|()| kind)).transpose());
            let config = self.catalog.config_kinds.iter().find(|config| given.is_of(&config.names));
            let names = match (&managed, config) {
                (Ok(Some(kind)), _) => &kind.names,
                (Ok(None), Some(config)) => &config.names,
                (Ok(None), None) => continue,
                (Err(why), _) => {
                    subjects.push(Subject { key: given, object: Err(why.to_string()) });
                    continue;
                }
            };
            let key = Key::new(names, Some(namespace), name);
            let object = applied(self.cluster.cached(&key), manifest.clone(), &key);
            self.cluster.saw_object(&key, &object, Cause::Startup);
            subjects.extend(config.is_none().then_some(Subject { key, object: Ok(object) }));
        }
        anyhow::ensure!(
            !subjects.is_empty() || !self.given.is_empty(),
            "the files hold no managed resource of the kinds in --resources"
        );
        Ok(subjects)
    }

    async fn give(&mut self, key: Key, mut manifest: Object) -> anyhow::Result<()> {
        manifest.0["metadata"] = json!({});
        if key.kind == "ConfigMap" {
            self.given.push(Given::ConfigMap(key, manifest));
        } else if key.is_secret() {
            // The parser's own words may quote the data.
            let wanted: Secret = serde_json::from_value(manifest.0)
                .ok()
                .context("data must be base64, and stringData text")?;
            let name = SecretName {
                namespace: key.namespace.as_deref().unwrap_or_default().into(),
                name: key.name.to_string(),
            };
            let mut secret =
                self.cluster.secret(&name, Freshness::Cached).await?.as_deref().cloned().unwrap_or_default();
            let texts =
                wanted.string_data.into_iter().flatten().map(|(key, text)| (key, ByteString(text.into())));
            secret.data.get_or_insert_default().extend(wanted.data.into_iter().flatten().chain(texts));
            self.given.push(Given::Secret(name, Box::new(secret)));
        }
        Ok(())
    }

    /// The objects with these labels that are not `kept`, as they are once they have been deleted.
    pub async fn pruned(&mut self, selector: &str, kept: &[Subject]) -> anyhow::Result<Vec<Subject>> {
        let (kept, mut subjects): (BTreeSet<_>, _) = (kept.iter().map(|it| &it.key).collect(), Vec::new());
        for kind in &self.catalog.kinds {
            for (key, mut object) in self.list(&kind.names, Some(selector)).await? {
                if !kept.contains(&key) {
                    object.0["metadata"]["generation"] = json!(object.generation() + 1);
                    object.0["metadata"]["deletionTimestamp"] = json!(Timestamp::UNIX_EPOCH);
                    self.given.push(Given::Pruned(key.clone()));
                    subjects.push(Subject { key, object: Ok(object) });
                }
            }
        }
        Ok(subjects)
    }

    async fn list(&self, names: &Names, selector: Option<&str>) -> anyhow::Result<Vec<(Key, Object)>> {
        let objects = self.cluster.list(&Address::all(names), selector).await;
        let objects = objects.with_context(|| format!("cannot list {}", names.crd()))?;
        Ok(objects
            .into_iter()
            .map(|object| (Key::new(names, object.namespace(), object.name()), object))
            .collect())
    }

    async fn unserved_kinds(&self, groups: impl Fn(&str) -> bool) -> anyhow::Result<Vec<Names>> {
        let is_served = |names: &Names| {
            self.catalog
                .kinds
                .iter()
                .any(|kind| (&kind.names.group, &kind.names.kind) == (&names.group, &names.kind))
        };
        Ok(managed_kinds(self.client, groups).await?.into_iter().filter(|names| !is_served(names)).collect())
    }
}

/// The manifest's spec and labels, with the identity, the annotations and the status that the live object has.
fn applied(live: Option<Object>, Object(mut manifest): Object, key: &Key) -> Object {
    let new = || json!({"metadata": {"name": key.name, "namespace": key.namespace, "uid": "not applied"}});
    let mut object = live.map_or_else(new, |live| live.0);
    for field in ["apiVersion", "kind", "spec"] {
        object[field] = manifest[field].take();
    }
    let metadata = &mut object["metadata"];
    metadata["generation"] = json!(metadata["generation"].as_i64().unwrap_or(0) + 1);
    for field in ["labels", "annotations"] {
        for (name, value) in manifest["metadata"][field].as_object().into_iter().flatten() {
            metadata[field][name] = value.clone();
        }
    }
    Object(object)
}
