//! What there is to plan: the cluster's objects, or manifests laid over them.

use anyhow::Context;
use serde_json::{Value as Json, json};

use crate::api::{Catalog, Names, is_within};
use crate::cluster::{Address, Cluster};
use crate::object::{Key, Object};
use crate::queue::Cause;

pub struct Subject {
    pub key: Key,
    /// The object, or why it cannot be planned.
    pub object: Result<Object, String>,
}

pub struct Estate<'a> {
    pub(super) cluster: Cluster,
    client: &'a kube::Client,
    catalog: &'a Catalog,
}

impl<'a> Estate<'a> {
    /// Fills the cache once, as the watches would. It includes every shard, since references cross shards.
    pub async fn load(
        cluster: Cluster,
        client: &'a kube::Client,
        catalog: &'a Catalog,
        home: &str,
    ) -> anyhow::Result<Self> {
        let estate = Self { cluster, client, catalog };
        for names in catalog.names() {
            for (key, object) in estate.list(names, None).await? {
                estate.cluster.saw_object(&key, &object, Cause::Startup);
            }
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

    pub async fn proposed(&self, manifests: Vec<Json>) -> anyhow::Result<Vec<Subject>> {
        let (mut subjects, namespace) = (Vec::new(), self.client.default_namespace());
        for manifest in manifests.into_iter().map(Object) {
            let (namespace, name) = (manifest.namespace().unwrap_or(namespace), manifest.name());
            let (group, _) =
                manifest.0["apiVersion"].as_str().and_then(|api| api.split_once('/')).unwrap_or_default();
            let kind = manifest.0["kind"].as_str().unwrap_or_default();
            let given = Key {
                group: group.into(),
                kind: kind.into(),
                namespace: manifest.namespace().map(Into::into),
                name: name.into(),
            };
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
            !subjects.is_empty(),
            "the files hold no managed resource of the kinds in --resources"
        );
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
        let (mut unserved, client) = (Vec::new(), self.client);
        for group in client.list_api_groups().await?.groups {
            for version in group.versions.iter().filter(|_| groups(&group.name)) {
                for resource in client.list_api_group_resources(&version.group_version).await?.resources {
                    let is_same = |names: &Names| names.group == group.name && names.kind == resource.kind;
                    if resource.categories.iter().flatten().any(|category| category == "managed")
                        && !self.catalog.kinds.iter().map(|kind| &kind.names).chain(&unserved).any(is_same)
                    {
                        let (group, version) = (group.name.clone(), version.version.clone());
                        unserved.push(Names {
                            group,
                            version,
                            kind: resource.kind,
                            plural: resource.name,
                            namespaced: resource.namespaced,
                        });
                    }
                }
            }
        }
        Ok(unserved)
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
