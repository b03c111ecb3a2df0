//! The end of a run: the cloud holds what the manifests say and nothing else, and Trestle keeps nothing over.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use k8s_openapi::api::core::v1::Secret;
use kube::{Api, api::ListParams};
use trestle_tests::until;

use crate::{
    manifest::Manifest,
    oracle::Oracle,
    site::{NAMESPACE, Site},
    tally::Topic,
};

pub async fn check(site: &Site<'_>, objects: Vec<(Manifest, Oracle)>) -> Result<()> {
    // With an empty journal no apply is running, so the cloud stands still.
    until("the bridge's journal is empty", async || Ok(site.pair.journal().await?.is_empty().then_some(())))
        .await?;

    let wanted: BTreeSet<_> = objects.iter().map(|(manifest, _)| manifest.path().to_lowercase()).collect();
    let compare = async |(manifest, mut oracle): (Manifest, Oracle)| {
        let judged = oracle.matches(&site.cloud, &manifest, true).await;
        site.tally.count(Topic::Checks, "Resources compared at the end");
        judged.with_context(|| format!("{} is wrong at the end", manifest.name))
    };
    try_join_all(objects.into_iter().map(compare)).await?;
    let leaked = &site.cloud.inventory().await? - &wanted;
    ensure!(leaked.is_empty(), "these belong to no object: {leaked:?}");

    let secrets = Api::<Secret>::namespaced(site.stack.cluster.client(), NAMESPACE);
    let records =
        secrets.list_metadata(&ListParams::default().labels("trestle.dev/record")).await?.items.len();
    ensure!(records == wanted.len(), "there are {records} records for {} objects", wanted.len());

    for process in [&site.pair.controller, &site.pair.bridge] {
        let log = process.logs()?;
        let panic = log.lines().find(|line| line.contains("panicked at"));
        ensure!(panic.is_none(), "{} has a panic: {panic:?}", process.log_path().display());
    }
    Ok(())
}
