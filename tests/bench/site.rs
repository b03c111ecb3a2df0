//! A stack of its own for each measurement, so that none inherits another's objects or garbage.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::{Stream, StreamExt, TryStreamExt};
use kube::{
    Api, Client,
    api::{ApiResource, DynamicObject, GroupVersionKind},
    runtime::{
        WatchStreamExt,
        watcher::{Config, Event, watcher},
    },
};
use tokio::time::{sleep, timeout};
use trestle_tests::{Pair, Scratch, Snapshot, Stack};

use crate::meter::Cost;

/// How long nothing at all may happen.
const PATIENCE: Duration = Duration::from_secs(600);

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

    /// Trestle with its defaults, except that it does not poll until it is told to.
    pub async fn trestle(&self, resources: &str) -> Result<Pair<'_>> {
        let pair = self.stack.pair("trestle", resources).unsharded().flag("--poll", NEVER);
        let pair =
            pair.flag("--max-calls-per-second", "10000").flag("--http-listen", "127.0.0.1:0").start().await?;
        self.stack.configure_azure("default").await?;
        Ok(pair)
    }

    /// The cost of each of the next polls. Each makes one request to the fake Azure.
    pub async fn polls(&self, count: usize) -> Result<Cost> {
        self.requests(1).await?;
        Cost::of_each(self.requests(count)).await
    }

    /// Waits for so many requests to the fake Azure, and returns how many came.
    async fn requests(&self, count: usize) -> Result<usize> {
        let traffic = &self.stack.azure.traffic;
        let before = traffic.total();
        let arrived = async {
            while traffic.total() < before + count {
                sleep(Duration::from_millis(10)).await;
            }
        };
        timeout(PATIENCE, arrived).await.context("the polls have stopped")?;
        Ok(traffic.total() - before)
    }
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

    pub async fn until(&mut self, mut holds: impl FnMut(&Snapshot) -> bool) -> Result<Snapshot> {
        loop {
            let version = Snapshot::from(next(&mut self.0).await??);
            let synced = version.condition("Synced");
            ensure!(synced.status != "False", "{}: {}", version.text("/metadata/name"), synced.message);
            if holds(&version) {
                return Ok(version);
            }
        }
    }
}

async fn next<T>(stream: &mut (impl Stream<Item = T> + Unpin)) -> Result<T> {
    timeout(PATIENCE, stream.next()).await.ok().flatten().context("the watch has gone quiet")
}
