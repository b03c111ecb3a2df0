//! CRDs that something else installs. Each kind is watched while its CRD is served, and is one that Trestle made.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::core::PartialObjectMeta;
use kube::runtime::watcher::Event;
use kube::{Api, Client};
use tokio::sync::mpsc;
use tracing::{info, warn};
use trestle_telemetry::supervised;

use super::watch::{self, Watch, Watched};
use super::{Address, Cluster};
use crate::api::is_trestles;
use crate::object::Object;

const AFTER_FAILURE: Duration = Duration::from_secs(2);

/// Returns once the kinds whose CRDs exist now have their first lists, and goes on following the CRDs.
pub async fn follow(client: Client, cluster: Arc<Cluster>, kinds: impl Iterator<Item = Watched>) {
    let (sender, mut events) = mpsc::unbounded_channel();
    let crds = Api::<PartialObjectMeta<CustomResourceDefinition>>::all(client.clone());
    watch::follow(crds, Default::default(), move |event| drop(sender.send(event)));
    let kinds = kinds.map(|kind| (kind.names.crd(), kind)).collect();
    let mut follower =
        Follower { client, cluster, kinds, watches: BTreeMap::new(), unlisted: BTreeSet::new() };
    while let Some(event) = events.recv().await {
        let ends_list = matches!(event, Event::InitDone);
        follower.take(event).await;
        if ends_list {
            break;
        }
    }
    // A CRD may go before its first list is in.
    loop {
        let all_listed = futures::future::join_all(follower.watches.values_mut().map(Watch::listed));
        tokio::select! {
            _ = all_listed => break,
            Some(event) = events.recv() => follower.take(event).await,
        }
    }
    tokio::spawn(supervised("the following of CRDs", async move {
        while let Some(event) = events.recv().await {
            follower.take(event).await;
        }
    }));
}

/// Everything is by the CRD's name.
struct Follower {
    client: Client,
    cluster: Arc<Cluster>,
    kinds: BTreeMap<String, Watched>,
    watches: BTreeMap<String, Watch>,
    /// What a new list has yet to show. What it lacks was deleted while the watch was broken.
    unlisted: BTreeSet<String>,
}

impl Follower {
    async fn take(&mut self, event: Event<PartialObjectMeta<CustomResourceDefinition>>) {
        match event {
            Event::Init => self.unlisted = self.watches.keys().cloned().collect(),
            Event::InitApply(crd) | Event::Apply(crd) | Event::Delete(crd) => {
                let name = crd.metadata.name.unwrap_or_default();
                self.unlisted.remove(&name);
                self.adjust(&name).await;
            }
            Event::InitDone => {
                for name in std::mem::take(&mut self.unlisted) {
                    self.adjust(&name).await;
                }
            }
        }
    }

    async fn adjust(&mut self, crd: &str) {
        let Some(kind) = self.kinds.get(crd) else { return };
        if self.may_serve(crd).await {
            self.watches.entry(crd.to_owned()).or_insert_with(|| {
                info!(crd, "watching");
                kind.watch(&self.client, &self.cluster)
            });
        } else if let Some(watch) = self.watches.remove(crd) {
            info!(crd, "no longer watching");
            watch.stop().await;
            self.cluster.set_whole(&kind.names, false);
            let known = self.cluster.view(|view| view.objects.keys_of_all_shards(&kind.names));
            known.iter().for_each(|key| self.cluster.lost_object(key));
        }
    }

    async fn may_serve(&self, name: &str) -> bool {
        loop {
            match self.cluster.get(&Address::crd(name)).await {
                Ok(None) => return false,
                Ok(Some(crd)) if is_trestles(&crd) => return Object(crd).is_established(),
                Ok(Some(_)) => {
                    warn!(
                        crd = name,
                        "not served: the CRD is another controller's, and not one that Trestle made"
                    );
                    return false;
                }
                Err(error) => warn!(crd = name, %error, "cannot read the CRD; trying again"),
            }
            tokio::time::sleep(AFTER_FAILURE).await;
        }
    }
}
