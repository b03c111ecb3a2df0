//! What Crossplane and upjet have in the cluster for the kinds that are taken over.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::Context;
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::Value as Json;

use super::AT_ONCE;
use crate::api::{Catalog, Names};
use crate::cluster::{Address, ApiError, Cluster, install};
use crate::object::{Object, PAUSED, TAKE_OVER};

/// The namespace that owns the CRDs meanwhile, because Kubernetes refuses to delete it.
pub const ANCHOR: &str = "kube-system";
const PACKAGES: &str = "pkg.crossplane.io/v1";
const PACKAGE_LABEL: &str = "pkg.crossplane.io/package";
const REVISION_LABEL: &str = "pkg.crossplane.io/revision";

#[derive(Clone)]
pub struct Item {
    pub address: Address,
    pub kind: String,
    pub object: Object,
}

impl Item {
    /// The name of a Provider, or of a revision's.
    pub fn package(&self) -> &str {
        self.object.label(PACKAGE_LABEL).unwrap_or(self.object.name())
    }

    pub fn is_owned_by(&self, uid: &str) -> bool {
        self.object.owners().any(|owner| owner["uid"] == uid)
    }

    pub fn is_marked(&self) -> bool {
        self.object.label(TAKE_OVER).is_some()
    }

    /// Crossplane and upjet take only this very word.
    pub fn is_paused(&self) -> bool {
        self.object.annotation(PAUSED) == Some("true")
    }

    /// The name of a managed resource's CRD.
    pub fn crd(&self) -> String {
        format!("{}.{}", self.address.plural, self.group())
    }

    pub fn group(&self) -> &str {
        self.address.api_version.split('/').next().unwrap_or_default()
    }

    pub fn is_scaled_up(&self) -> bool {
        self.object.0["spec"]["replicas"] != 0
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let namespace = self.address.namespace.as_ref().map(|namespace| format!("{namespace}/"));
        write!(f, "{}/{}{}", self.kind, namespace.unwrap_or_default(), self.address.name)
    }
}

pub fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

#[derive(Clone, Default)]
pub struct Survey {
    /// The names of the CRDs that Trestle would install.
    pub served: BTreeSet<String>,
    pub providers: Vec<Item>,
    pub revisions: Vec<Item>,
    /// With only their metadata.
    pub definitions: Vec<Item>,
    /// With only their metadata.
    pub crds: Vec<Item>,
    pub deployments: Vec<Item>,
    /// Those of the Deployments that have not ended.
    pub pods: Vec<Item>,
    pub objects: Vec<Item>,
    /// The UID of the namespace kube-system.
    pub anchor: String,
    /// The rest is of the whole cluster: the packages in Crossplane's Lock, the Usages, and the Providers,
    /// revisions and Deployments that stay.
    pub lock: Vec<Json>,
    pub usages: Vec<Item>,
    pub others: Vec<Item>,
}

impl Survey {
    /// Keeps, of everything in a cluster, what belongs to the packages that hold a served CRD.
    pub fn narrowed(mut self) -> Self {
        let holders = self.revisions.iter().filter(|revision| self.holds_served(revision));
        let packages: BTreeSet<_> = holders.map(|revision| revision.package().to_owned()).collect();
        let mut others: Vec<_> =
            self.revisions.extract_if(.., |it| !packages.contains(it.package())).collect();

        let [held, held_by_others] = [&self.revisions, &others]
            .map(|all| all.iter().flat_map(|it| self.holdings(it)).collect::<BTreeSet<_>>());
        others.extend(self.providers.extract_if(.., |it| !packages.contains(it.package())));
        let is_ours = |item: &Item| {
            let name = item.object.name();
            held.contains(name)
                || (self.served.contains(name) && item.object.owners().next().is_some())
                || (item.is_owned_by(&self.anchor) && !held_by_others.contains(name))
        };
        self.crds.retain(is_ours);
        self.definitions.retain(|it| is_ours(it) || self.served.contains(it.object.name()));

        let runs_upjet = |it: &Item| {
            self.revisions.iter().any(|revision| it.is_owned_by(revision.object.uid()))
                || (it.is_marked() && it.object.owners().next().is_none())
        };
        others.extend(self.deployments.extract_if(.., |it| !runs_upjet(it)));
        self.others = others;
        self.pods.retain(|Item { object: pod, .. }| {
            let is_its = |Item { object: deployment, .. }: &Item| {
                let revision = &deployment.0["spec"]["selector"]["matchLabels"][REVISION_LABEL];
                deployment.namespace() == pod.namespace() && revision.as_str() == pod.label(REVISION_LABEL)
            };
            !matches!(pod.0["status"]["phase"].as_str(), Some("Failed" | "Succeeded"))
                && self.deployments.iter().any(is_its)
        });
        self
    }

    /// The names of a revision's CRDs and definitions. A definition has the name of its CRD. The owner references count
    /// too, since a restored revision may have lost its status.
    pub fn holdings(&self, revision: &Item) -> BTreeSet<String> {
        let listed =
            items(&revision.object.0["status"]["objectRefs"]).filter_map(|held| held["name"].as_str());
        let owned =
            self.crds.iter().chain(&self.definitions).filter(|it| it.is_owned_by(revision.object.uid()));
        listed.chain(owned.map(|it| it.object.name())).map(str::to_owned).collect()
    }

    pub fn holds_served(&self, revision: &Item) -> bool {
        !self.holdings(revision).is_disjoint(&self.served)
    }

    /// Those that could still start a pod.
    pub fn running_deployments(&self) -> impl Iterator<Item = &Item> {
        self.deployments.iter().filter(|Item { object, .. }| {
            let status = &object.0["status"];
            object.0["spec"]["replicas"] != 0
                || status["observedGeneration"].as_i64() < Some(object.generation())
                || status["replicas"].as_i64() > Some(0)
        })
    }

    /// True until upjet is scaled to zero.
    pub fn has_upjet(&self) -> bool {
        !self.revisions.is_empty() || self.deployments.iter().any(Item::is_scaled_up)
    }

    /// None once upjet is gone: without its webhook they cannot be written safely, and no longer need be.
    pub fn upjets_objects(&self) -> &[Item] {
        if self.has_upjet() { &self.objects } else { &[] }
    }

    pub fn has_begun(&self) -> bool {
        self.objects.iter().chain(&self.deployments).any(Item::is_marked)
    }
}

pub struct Surveyor<'a> {
    cluster: &'a Cluster,
    served: BTreeSet<String>,
    /// The kinds that have a CRD, in its storage version: no other can be read once upjet's webhook is gone.
    kinds: Vec<Names>,
}

impl<'a> Surveyor<'a> {
    /// Fails if `run --take-over-crds` would refuse one of the CRDs, which must be known while upjet still runs.
    pub async fn new(cluster: &'a Cluster, catalog: &Catalog) -> anyhow::Result<Self> {
        let mut kinds = Vec::new();
        for (names, wanted) in catalog.names().zip(catalog.crds()) {
            let found = cluster.get(&Address::crd(&names.crd())).await.context("cannot read the CRDs")?;
            let Some(found) = found else { continue };
            let version = install::check_replacement(cluster, &found, &wanted).await?;
            if catalog.kinds.iter().any(|kind| kind.names == *names) {
                kinds.push(Names { version, ..names.clone() });
            }
        }
        Ok(Self { cluster, served: catalog.names().map(Names::crd).collect(), kinds })
    }

    pub async fn survey(&self) -> Result<Survey, ApiError> {
        let all = |api_version, plural| Address::new(api_version, plural, None, "");
        let definitions = all("apiextensions.crossplane.io/v1alpha1", "managedresourcedefinitions");
        let lock =
            self.cluster.get(&Address::new("pkg.crossplane.io/v1beta1", "locks", None, "lock")).await?;
        let anchor = self.cluster.get(&Address::namespace(ANCHOR)).await?;
        let usages = [
            (all("protection.crossplane.io/v1beta1", "clusterusages"), "ClusterUsage"),
            (all("protection.crossplane.io/v1beta1", "usages"), "Usage"),
            (all("apiextensions.crossplane.io/v1alpha1", "usages"), "Usage"),
        ];
        let kinds = self.kinds.iter().map(|names| (Address::all(names), names.kind.as_str()));
        let survey = Survey {
            served: self.served.clone(),
            providers: self.list(all(PACKAGES, "providers"), "Provider", None).await?,
            revisions: self.list(all(PACKAGES, "providerrevisions"), "ProviderRevision", None).await?,
            definitions: self.list_metadata(definitions, "ManagedResourceDefinition").await?,
            crds: self.list_metadata(Address::crd(""), "CustomResourceDefinition").await?,
            deployments: self.list(all("apps/v1", "deployments"), "Deployment", None).await?,
            pods: self.list(all("v1", "pods"), "Pod", Some(REVISION_LABEL)).await?,
            objects: self.list_each(kinds).await?,
            anchor: Object(anchor.unwrap_or_default()).uid().to_owned(),
            lock: items(&lock.unwrap_or_default()["packages"]).cloned().collect(),
            usages: self.list_each(usages.into_iter()).await?,
            others: Vec::new(),
        };
        Ok(survey.narrowed())
    }

    async fn list(&self, all: Address, kind: &str, selector: Option<&str>) -> Result<Vec<Item>, ApiError> {
        Ok(addressed(self.cluster.list(&all, selector).await?, &all, kind))
    }

    async fn list_metadata(&self, all: Address, kind: &str) -> Result<Vec<Item>, ApiError> {
        Ok(addressed(self.cluster.list_metadata(&all).await?, &all, kind))
    }

    async fn list_each(&self, kinds: impl Iterator<Item = (Address, &str)>) -> Result<Vec<Item>, ApiError> {
        stream::iter(kinds).map(|(all, kind)| self.list(all, kind, None)).buffered(AT_ONCE).try_concat().await
    }
}

pub fn addressed(objects: Vec<Object>, all: &Address, kind: &str) -> Vec<Item> {
    let item = |object: Object| Item {
        address: Address::new(&all.api_version, &all.plural, object.namespace(), object.name()),
        kind: kind.to_owned(),
        object,
    };
    objects.into_iter().map(item).collect()
}
