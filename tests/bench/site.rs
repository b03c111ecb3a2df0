//! A stack of its own for each measurement, so that none inherits another's objects or garbage.

use std::{collections::HashSet, time::Duration};

use anyhow::{Context, Result, ensure};
use futures::{Stream, StreamExt, TryStreamExt, stream};
use kube::{
    Api, Client,
    api::{ApiResource, DynamicObject, GroupVersionKind, PostParams},
    runtime::{
        WatchStreamExt,
        watcher::{Config, Event, watcher},
    },
};
use tokio::time::{sleep, timeout};
use trestle_tests::{Cluster, Pair, PairBuilder, Scratch, Snapshot, Stack, fake::Traffic};

use crate::meter::Cost;

/// How long nothing at all may happen.
const PATIENCE: Duration = Duration::from_secs(600);

/// As many requests as the controller has workers for changes.
const AT_ONCE: usize = 64;

/// As a `--poll`.
pub const NEVER: &str = "8000h";

pub struct Site {
    pub stack: Stack,
    _dir: Scratch,
}

impl Site {
    pub async fn new() -> Result<Site> {
        let dir = Scratch::new()?;
        Ok(Site { stack: Stack::start(dir.path()).await?, _dir: dir })
    }

    /// Its API server keeps no audit log, from which requests could be counted.
    pub async fn unaudited() -> Result<Site> {
        let dir = Scratch::new()?;
        Ok(Site { stack: Stack::around(Cluster::start_unaudited(dir.path()), dir.path()).await?, _dir: dir })
    }

    /// Trestle with its defaults, except that it does not poll until it is told to.
    pub fn pair(&self, name: &str, resources: &str) -> PairBuilder<'_> {
        let pair = self.stack.pair(name, resources).unsharded().flag("--poll", NEVER);
        pair.flag("--max-calls-per-second", "10000").flag("--http-listen", "127.0.0.1:0")
    }

    /// The same, started for the fake Azure.
    pub async fn trestle(&self, resources: &str) -> Result<Pair<'_>> {
        let pair = self.pair("trestle", resources).start().await?;
        self.stack.configure_azure("default").await?;
        Ok(pair)
    }

    /// The cost of each of the next polls of the fake Azure.
    pub async fn polls(&self, count: usize) -> Result<Cost> {
        polls(&self.stack.azure.traffic, count).await
    }
}

/// The cost of each of the next polls. Each makes one request to the cloud.
pub async fn polls(cloud: &Traffic, count: usize) -> Result<Cost> {
    requests(cloud, 1).await?;
    Cost::of_each(requests(cloud, count)).await
}

/// Waits for so many requests, and returns how many came.
async fn requests(cloud: &Traffic, count: usize) -> Result<usize> {
    let before = cloud.total();
    let arrived = async {
        while cloud.total() < before + count {
            sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(PATIENCE, arrived).await.context("the polls have stopped")?;
    Ok(cloud.total() - before)
}

/// Creates objects, passes each on to `then`, and waits until each `is_done`. Each must have the `labels`.
pub async fn create_all(
    api: &Api<DynamicObject>,
    labels: &str,
    manifests: impl ExactSizeIterator<Item = Result<DynamicObject>>,
    then: impl AsyncFn(DynamicObject) -> Result<()>,
    is_done: fn(&Snapshot) -> Result<bool>,
) -> Result<Cost> {
    let (mut versions, count) = (Versions::from_now_on(api, labels).await?, manifests.len());
    let created = stream::iter(manifests).try_for_each_concurrent(AT_ONCE, async |manifest| {
        then(api.create(&PostParams::default(), &manifest).await?).await
    });
    let mut ready = HashSet::new();
    let all_ready = async {
        while ready.len() < count {
            let version = versions.next().await?;
            ready.extend(is_done(&version)?.then(|| version.text("/metadata/name").to_owned()));
        }
        Ok(())
    };
    Cost::of_each(async { tokio::try_join!(created, all_ready).map(|_| count) }).await
}

/// Whether an object of Trestle's is Ready. One that has failed ends the measurement.
pub fn is_ready(version: &Snapshot) -> Result<bool> {
    ensure_no_failure(version).map(|()| version.is_settled())
}

fn ensure_no_failure(version: &Snapshot) -> Result<()> {
    let synced = version.condition("Synced");
    ensure!(synced.status != "False", "{}: {}", version.text("/metadata/name"), synced.message);
    Ok(())
}

pub fn api(client: Client, group: &str, version: &str, kind: &str) -> Api<DynamicObject> {
    Api::all_with(client, &ApiResource::from_gvk(&GroupVersionKind::gvk(group, version, kind)))
}

/// The versions of some objects, as a watch brings them.
pub struct Versions(futures::stream::BoxStream<'static, Result<DynamicObject>>);

impl Versions {
    /// What is there already is passed over.
    pub async fn from_now_on(api: &Api<DynamicObject>, labels: &str) -> Result<Versions> {
        let mut events = watcher(api.clone(), Config::default().labels(labels).any_semantic()).boxed();
        while !matches!(next(&mut events).await??, Event::InitDone) {}
        Ok(Versions(events.applied_objects().err_into().boxed()))
    }

    async fn next(&mut self) -> Result<Snapshot> {
        Ok(next(&mut self.0).await??.into())
    }

    pub async fn until(&mut self, mut holds: impl FnMut(&Snapshot) -> bool) -> Result<Snapshot> {
        loop {
            let version = self.next().await?;
            ensure_no_failure(&version)?;
            if holds(&version) {
                return Ok(version);
            }
        }
    }
}

async fn next<T>(stream: &mut (impl Stream<Item = T> + Unpin)) -> Result<T> {
    timeout(PATIENCE, stream.next()).await.ok().flatten().context("the watch has gone quiet")
}
