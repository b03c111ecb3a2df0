//! A client that makes the API writes of a create and nothing else. It copies them from a real one.

use anyhow::{Context, Result};
use k8s_openapi::{
    ByteString,
    api::core::v1::{Event, Secret},
};
use kube::{
    Api, Client, Config, ResourceExt,
    api::{DynamicObject, ListParams, ObjectMeta, Patch, PatchParams, PostParams},
    config::Kubeconfig,
};
use serde_json::{Value as Json, json};
use trestle_tests::{Mark, Pair, Snapshot, examples};

use crate::{groups, site::Site};

pub struct Bare {
    groups: Api<DynamicObject>,
    records: Api<Secret>,
    events: Api<Event>,
    ongoing: Snapshot,
    ready: Snapshot,
    record: Secret,
    event: Event,
}

impl Bare {
    /// Has the controller create its first object. The client signs in as that controller.
    pub async fn copying(site: &Site, trestle: &Pair<'_>) -> Result<Bare> {
        let model = trestle.apply(&examples::resource_group("model")).await?;
        let is_ongoing = |version: &Snapshot| version.is("AsyncOperation", "False", "Ongoing");
        let ongoing = model.first_after(Mark::START, "is being created", is_ongoing).await?;
        let ready = model.settled().await?;
        model.event("CreatedExternalResource").await?;

        let (admin, all) = (site.stack.cluster.client(), ListParams::default());
        let records = Api::<Secret>::namespaced(admin.clone(), "trestle-system").list(&all).await?;
        let events = Api::<Event>::all(admin).list(&all.fields("involvedObject.name=model")).await?;
        let kubeconfig = Kubeconfig::read_from(&trestle.kubeconfig)?;
        let mut config = Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await?;
        config.proxy_url = None;
        let client = Client::try_from(config)?;
        Ok(Bare {
            groups: groups::api(client.clone()),
            records: Api::namespaced(client.clone(), "trestle-system"),
            events: Api::namespaced(client, "default"),
            ongoing,
            ready,
            record: records.into_iter().next().context("there is no record")?,
            event: events.into_iter().next().context("there is no event")?,
        })
    }

    pub async fn pretend_to_create(&self, group: DynamicObject) -> Result<()> {
        let (name, post) = (group.name_any(), PostParams::default());
        let own = |model: &ObjectMeta| ObjectMeta {
            name: Some(name.clone()),
            labels: model.labels.clone(),
            annotations: model.annotations.clone(),
            ..ObjectMeta::default()
        };
        let group = self.mark(&name, json!({"finalizers": self.ready.at("/metadata/finalizers")})).await?;
        let record = Secret { metadata: own(&self.record.metadata), ..self.record.clone() };
        let record = self.records.create(&post, &record).await?;
        self.report(group, &self.ongoing).await?;
        let record = self.revise(record).await?;
        let group = self.mark(&name, json!({"annotations": self.ready.at("/metadata/annotations")})).await?;
        self.revise(record).await?;
        self.report(group, &self.ready).await?;
        self.events
            .create(&post, &Event { metadata: own(&self.event.metadata), ..self.event.clone() })
            .await?;
        Ok(())
    }

    async fn mark(&self, name: &str, metadata: Json) -> Result<DynamicObject> {
        let patch = Patch::Merge(json!({"metadata": metadata}));
        Ok(self.groups.patch(name, &PatchParams::default(), &patch).await?)
    }

    async fn report(&self, mut group: DynamicObject, model: &Snapshot) -> Result<()> {
        group.data["status"] = model.at("/status").clone();
        self.groups.replace_status(&group.name_any(), &PostParams::default(), &group).await?;
        Ok(())
    }

    async fn revise(&self, mut record: Secret) -> Result<Secret> {
        // A write that changes nothing never reaches etcd.
        let version = ByteString(record.resource_version().unwrap_or_default().into());
        record.data.get_or_insert_default().insert("format".to_owned(), version);
        Ok(self.records.replace(&record.name_any(), &PostParams::default(), &record).await?)
    }
}
