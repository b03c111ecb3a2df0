//! Many objects of one kind, with every version of each from a single watch.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use k8s_openapi::api::core::v1::Event;
use kube::{
    Api, ResourceExt,
    api::{DynamicObject, GroupVersionKind, ListParams, Patch},
    discovery::{Scope, pinned_kind},
    runtime::{WatchStreamExt, watcher},
};
use serde_json::{Value as Json, json};
use tokio_util::task::AbortOnDropHandle;
use trestle_tests::{Pair, Snapshot, Stack, fake::Traffic, until};

const AT_ONCE: usize = 16;

pub struct Herd {
    name: String,
    api: Api<DynamicObject>,
    members: Vec<String>,
    seen: Arc<Mutex<Seen>>,
    _watch: AbortOnDropHandle<()>,
}

/// By the member's name.
#[derive(Default)]
struct Seen {
    latest: BTreeMap<String, Snapshot>,
    first_error: BTreeMap<String, Snapshot>,
}

impl Herd {
    /// Creates `NAME-0` and so on for this pair, each from the manifest for its name and number.
    pub async fn create(
        stack: &Stack,
        trestle: &Pair<'_>,
        name: &str,
        size: usize,
        manifest: impl Fn(&str, usize) -> Result<Json>,
    ) -> Result<Herd> {
        let selector = trestle.selector();
        let (label, shard) = selector.split_once('=').context("the pair has no shard")?;
        let member = |n| {
            let mut object: DynamicObject = serde_json::from_value(manifest(&format!("{name}-{n}"), n)?)?;
            object.labels_mut().extend([(label.into(), shard.into()), ("herd".into(), name.into())]);
            anyhow::Ok(object)
        };
        let objects = (0..size).map(member).collect::<Result<Vec<_>>>()?;
        let api = api_of(stack, &objects[0]).await?;

        let seen = Arc::<Mutex<Seen>>::default();
        let mut events =
            watcher(api.clone(), watcher::Config::default().labels(&format!("herd={name}"))).boxed();
        while !matches!(events.try_next().await?, Some(watcher::Event::InitDone)) {}
        let record = seen.clone();
        let watch = tokio::spawn(events.default_backoff().applied_objects().for_each(move |version| {
            version.into_iter().for_each(|version| lock(&record).add(version));
            std::future::ready(())
        }));

        let create = async |object| api.create(&Default::default(), object).await.map(drop);
        stream::iter(&objects).map(create).buffer_unordered(AT_ONCE).try_collect::<()>().await?;
        let members = objects.iter().map(ResourceExt::name_any).collect();
        Ok(Herd { name: name.into(), api, members, seen, _watch: AbortOnDropHandle::new(watch) })
    }

    pub fn members(&self) -> &[String] {
        &self.members
    }

    /// Patches each `spec.forProvider`, and waits until the watch shows that.
    pub async fn edit(&self, fields: Json) -> Result<()> {
        let patch = Patch::Merge(json!({"spec": {"forProvider": fields}}));
        let edit = async |name: &String| {
            let edited = self.api.patch(name, &Default::default(), &patch).await?;
            anyhow::Ok((name.clone(), edited.metadata.generation))
        };
        let generations: BTreeMap<_, _> =
            stream::iter(&self.members).map(edit).buffer_unordered(AT_ONCE).try_collect().await?;
        self.until("show the edit", |now| {
            now.at("/metadata/generation").as_i64() >= generations[now.text("/metadata/name")]
        })
        .await
    }

    /// Waits until `holds` has been true of each. A busy machine fails only if it makes no headway.
    pub async fn until(&self, what: &str, holds: impl Fn(&Snapshot) -> bool) -> Result<()> {
        let mut left: Vec<_> = self.members.iter().collect();
        while !left.is_empty() {
            let before = left.len();
            let headway = async || {
                let seen = lock(&self.seen);
                left.retain(|name| !seen.latest.get(*name).is_some_and(&holds));
                Ok((left.len() < before).then_some(()))
            };
            let outcome = until(&format!("the last {before} of {} {what}", self.name), headway).await;
            outcome.with_context(|| format!("one of them: {:?}", lock(&self.seen).latest.get(left[0])))?;
        }
        Ok(())
    }

    pub async fn settled(&self) -> Result<()> {
        self.until("are Ready and Synced", Snapshot::is_settled).await
    }

    /// Waits until each has been read this many more times. `reads` gives the path of every read so far.
    pub async fn polled(&self, times: usize, reads: impl Fn() -> Vec<String>) -> Result<()> {
        let before = reads().len();
        let missing = || {
            let mut missing: BTreeMap<_, _> =
                self.members.iter().map(|name| (name.as_str(), times)).collect();
            for segment in reads()[before..].iter().flat_map(|path| path.split('/')) {
                missing.get_mut(segment).into_iter().for_each(|left| *left = left.saturating_sub(1));
            }
            missing.values().sum::<usize>()
        };
        let mut left = missing();
        while left > 0 {
            let headway = async || Ok(Some(missing()).filter(|now| *now < left));
            let outcome = until(&format!("{} is polled", self.name), headway).await;
            left = outcome
                .with_context(|| format!("one of them: {:?}", lock(&self.seen).latest.values().next()))?;
        }
        Ok(())
    }

    /// Fails if any member has ever shown an error, or had a warning.
    pub async fn ensure_unharmed(&self) -> Result<()> {
        let harmed = lock(&self.seen).first_error.clone();
        let (count, size, example) = (harmed.len(), self.members.len(), harmed.values().next());
        ensure!(count == 0, "{count} of {size} in {} have shown an error, such as {example:?}", self.name);
        let events = Api::<Event>::all(self.api.clone().into_client());
        let mut warnings = events.list(&ListParams::default().fields("type=Warning")).await?.items;
        warnings
            .retain(|it| it.involved_object.name.as_ref().is_some_and(|name| self.members.contains(name)));
        ensure!(
            warnings.is_empty(),
            "{} has {} warnings: {:?}",
            self.name,
            warnings.len(),
            warnings[0].message
        );
        Ok(())
    }
}

impl Seen {
    fn add(&mut self, object: DynamicObject) {
        let (name, version) = (object.name_any(), Snapshot::from(object));
        if shows_an_error(&version) {
            self.first_error.entry(name.clone()).or_insert_with(|| version.clone());
        }
        self.latest.insert(name, version);
    }
}

fn shows_an_error(version: &Snapshot) -> bool {
    let synced = version.condition("Synced");
    synced.status == "False"
        || synced.message.contains("could not")
        || version.condition("LastAsyncOperation").status == "False"
        || matches!(version.text("/status/lastOperation/state"), "Failed" | "Lost")
}

async fn api_of(stack: &Stack, object: &DynamicObject) -> Result<Api<DynamicObject>> {
    let kind = GroupVersionKind::try_from(object.types.as_ref().context("the manifest has no kind")?)?;
    let client = stack.cluster.client();
    let served = async || Ok(pinned_kind(&client, &kind).await.ok());
    let (resource, about) = until(&format!("{} is served", kind.kind), served).await?;
    Ok(match about.scope {
        Scope::Cluster => Api::all_with(client, &resource),
        Scope::Namespaced => Api::namespaced_with(client, "default", &resource),
    })
}

fn lock(seen: &Mutex<Seen>) -> MutexGuard<'_, Seen> {
    seen.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The paths of the reads that match a pattern.
pub fn reads(traffic: &Traffic, path: &str) -> Vec<String> {
    traffic.requests(path).into_iter().filter(|it| !it.is_write()).map(|it| it.path).collect()
}
