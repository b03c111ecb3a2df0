//! What the cluster has under an item's names already, and writing its record and its input Secret.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use kube::core::ObjectMeta;

use super::item::Item;
use crate::cluster::{Address, Cluster, KubeServer, secret_name};
use crate::object::Object;
use crate::record::{Record, record_name};

pub const RENAME: &str = "Import into another namespace, or rename it with `tofu state mv`";

pub struct Store {
    cluster: Cluster,
    home: String,
    records: BTreeMap<String, Arc<Secret>>,
    /// The metadata of the namespace's Secrets.
    secrets: BTreeMap<String, Object>,
}

impl Store {
    pub async fn load(client: &kube::Client, home: &str, namespace: &str) -> anyhow::Result<Store> {
        let cluster = Cluster::new(Arc::new(KubeServer(client.clone())), Arc::default(), home.to_owned());
        let records = cluster.records(home).await.context("cannot list the records")?;
        let secrets = cluster.list_metadata(&Address::new("v1", "secrets", Some(namespace), "")).await;
        let secrets = secrets.with_context(|| format!("cannot list the Secrets in {namespace}"))?;
        Ok(Store {
            records: records.into_iter().map(|it| (secret_name(&it.metadata).name, it)).collect(),
            secrets: secrets.into_iter().map(|it| (it.name().to_owned(), it)).collect(),
            home: home.to_owned(),
            cluster,
        })
    }

    /// Fails before the first write, rather than at each.
    pub async fn check_namespace(&self, name: &str) -> anyhow::Result<()> {
        let is_missing = matches!(self.cluster.get(&Address::namespace(name)).await, Ok(None));
        ensure!(!is_missing, "the namespace {name} does not exist: create it first");
        Ok(())
    }

    /// Refuses an item whose names are another resource's. `objects` has the cluster's objects.
    pub async fn check(&self, item: &Item, objects: &Cluster) -> anyhow::Result<()> {
        let is_ours =
            |it: &Object| item.annotations().iter().all(|(name, text)| it.annotation(name) == Some(text));
        let has_our_record = match self.recorded(item).await? {
            Some(record)
                if record.terraform().as_ref().is_some_and(|it| it.is_same_instance(&item.placement)) =>
            {
                true
            }
            Some(record) if !item.kind.is_lookup && (!record.is_unknown() || record.awaited().is_some()) => {
                bail!("{} has the record of another resource. {RENAME}", item.key.in_words())
            }
            _ => false,
        };
        let is_free = objects.cached(&item.key).is_none_or(|object| is_ours(&object));
        ensure!(
            is_free || has_our_record,
            "{} exists, and was not made from this state. {RENAME}",
            item.key.in_words()
        );
        let secret = item.inputs();
        let is_free = self.secrets.get(&secret.name).is_none_or(is_ours);
        ensure!(is_free, "the Secret {secret} exists, and was not made from this state. {RENAME}");
        Ok(())
    }

    async fn recorded(&self, item: &Item) -> anyhow::Result<Option<Record>> {
        let Some(secret) = self.records.get(&record_name(&self.home, &item.key).name) else {
            return Ok(None);
        };
        let record = Record::from_secret(&*self.cluster.whole(secret.clone()).await?);
        Ok(Some(record.with_context(|| format!("the record of {} cannot be read", item.key.in_words()))?))
    }

    /// Once an object has taken its record, the cluster is ahead of the state, so nothing there is replaced.
    pub async fn write(&self, item: &Item, data: &BTreeMap<String, Vec<u8>>) -> anyhow::Result<()> {
        let recorded = self.recorded(item).await?;
        let is_taken = recorded.as_ref().is_some_and(|it| !it.is_unknown() && !it.uid().is_empty());
        // The record goes last, since it lets the object go ahead.
        if !data.is_empty() {
            self.write_secret(item, data, is_taken).await?;
        }
        if let Some(record) = item.record().filter(|record| !is_taken && Some(record) != recorded.as_ref()) {
            let name = record_name(&self.home, &item.key);
            let version = self.records.get(&name.name).and_then(|it| it.metadata.resource_version.clone());
            self.cluster.put_record(&name, record.to_secret(&self.home, version)?, rand::random()).await?;
        }
        Ok(())
    }

    async fn write_secret(
        &self,
        item: &Item,
        data: &BTreeMap<String, Vec<u8>>,
        only_add: bool,
    ) -> anyhow::Result<()> {
        let name = item.inputs();
        let old = if self.secrets.contains_key(&name.name) {
            self.cluster.fetch_secret(&name).await?
        } else {
            None
        };
        let mut secret = old.as_deref().cloned().unwrap_or_else(|| Secret {
            metadata: ObjectMeta {
                name: Some(name.name.clone()),
                annotations: Some(item.annotations()),
                ..ObjectMeta::default()
            },
            ..Secret::default()
        });
        let present = secret.data.get_or_insert_default();
        for (key, value) in data {
            if !(only_add && present.contains_key(key)) {
                present.insert(key.clone(), ByteString(value.clone()));
            }
        }
        if old.as_deref() != Some(&secret) {
            self.cluster.put_secret(&name, &secret).await?;
        }
        Ok(())
    }
}
