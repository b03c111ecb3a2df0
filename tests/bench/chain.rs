//! Objects that depend on each other.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use anyhow::Result;
use kube::{
    Api, ResourceExt,
    api::{DynamicObject, PostParams},
};
use serde_json::{Value as Json, json};
use trestle_tests::Snapshot;

use crate::{
    site::{self, Site, Versions},
    table::{Samples, compare, note},
};

const LINKS: usize = 100;
const DEPENDENTS: usize = 1000;
const POLL: Duration = Duration::from_secs(5);

pub async fn measure(runs: usize) -> Result<()> {
    let (mut singles, mut chains) = (Vec::new(), Vec::new());
    for _ in 0..runs {
        let site = Site::new().await?;
        let _trestle = site.trestle("azurerm_resource_group").await?;
        let mut groups = Groups::watch(&site).await?;
        groups.create(vec![group("warm", None)]).await?;
        let started = Instant::now();
        for number in 0..LINKS {
            groups.create(vec![group(&format!("single-{number}"), None)]).await?;
        }
        singles.push(started.elapsed().as_secs_f64());

        // The last link comes first, so that each has to wait.
        let link = |number: usize| {
            group(&format!("link-{number}"), number.checked_sub(1).map(|it| format!("link-{it}")))
        };
        let started = Instant::now();
        groups.create((0..LINKS).rev().map(link).collect()).await?;
        chains.push(started.elapsed().as_secs_f64());
    }
    let name = "A chain of 100 resource groups, beside 100 creates in a row, s";
    compare(name, &Samples::from_iter(chains), &Samples::from_iter(singles));

    let site = Site::new().await?;
    let trestle = site.trestle("azurerm_resource_group").await?;
    let dependents =
        (0..DEPENDENTS).map(|number| group(&format!("dependent-{number}"), Some("source".to_owned())));
    Groups::watch(&site)
        .await?
        .create([group("source", None)].into_iter().chain(dependents).collect())
        .await?;
    trestle.controller.set_flag("--poll", format!("{POLL:?}"));
    trestle.restart_controller().await?;
    site.polls(DEPENDENTS + 1).await?;
    let requests =
        || Ok::<_, anyhow::Error>(trestle.api_requests()?.iter().filter(|it| it.verb != "watch").count());
    let (mut made, mut polls) = (Vec::new(), Vec::new());
    for _ in 0..runs {
        let before = requests()?;
        polls.push(site.polls(DEPENDENTS + 1).await?.cpu.trestle());
        made.push((requests()? - before) as f64);
    }
    note("API requests while a source and its 1,000 dependents are each polled", &Samples::from_iter(made));
    note("CPU of controller and bridge in such a poll, ms", &Samples::from_iter(polls));
    Ok(())
}

struct Groups {
    api: Api<DynamicObject>,
    versions: Versions,
}

impl Groups {
    async fn watch(site: &Site) -> Result<Groups> {
        let api = site::api(site.stack.cluster.client(), "azure.upbound.io", "v1beta1", "ResourceGroup");
        Ok(Groups { versions: Versions::from_now_on(&api, "").await?, api })
    }

    /// Returns once all are Ready.
    async fn create(&mut self, manifests: Vec<Json>) -> Result<()> {
        let mut open = BTreeSet::new();
        for manifest in manifests {
            open.insert(
                self.api.create(&PostParams::default(), &serde_json::from_value(manifest)?).await?.name_any(),
            );
        }
        let is_last =
            |it: &Snapshot| it.is_settled() && open.remove(it.text("/metadata/name")) && open.is_empty();
        self.versions.until(is_last).await.map(drop)
    }
}

/// With a tag that holds the ID of its source, if it has one.
fn group(name: &str, source: Option<String>) -> Json {
    let (api_version, kind) = ("azure.upbound.io/v1beta1", "ResourceGroup");
    let entry = |name| json!({"to": "tags.source", "from": {"apiVersion": api_version, "kind": kind, "name": name, "field": "id"}});
    let spec =
        json!({"forProvider": {"location": "westeurope"}, "valuesFrom": Vec::from_iter(source.map(entry))});
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}
