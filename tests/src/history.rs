//! Every version of one object, from a watch. It is how a test proves that something never happened.

use std::time::Duration;

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt};
use kube::{
    Api,
    api::{DynamicObject, ListParams, WatchEvent, WatchParams},
};
use tokio::{sync::watch, time::sleep};
use tokio_util::task::AbortOnDropHandle;

use crate::Snapshot;

/// A moment in an object's history.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Mark(pub(crate) u64);

impl Mark {
    /// Before the object was applied.
    pub const START: Mark = Mark(0);

    pub fn at(version: &Snapshot) -> Mark {
        Mark(version.revision())
    }
}

pub(crate) struct History {
    record: watch::Receiver<Record>,
    _watcher: AbortOnDropHandle<()>,
}

#[derive(Default)]
struct Record {
    versions: Vec<Snapshot>,
    /// The last revision after which versions may be missing, as after a restart of the API server.
    gap: Option<u64>,
}

impl Record {
    fn revision(&self) -> u64 {
        self.versions.last().map_or(0, Snapshot::revision)
    }
}

impl History {
    /// Nothing that is written after this returns is missed.
    pub(crate) async fn record(api: Api<DynamicObject>, name: &str) -> Result<History> {
        let (sender, record) = watch::channel(Record::default());
        let mut watcher =
            Watcher { api, selector: format!("metadata.name={name}"), resume_at: None, record: sender };
        watcher.list().await?;
        Ok(History { record, _watcher: AbortOnDropHandle::new(tokio::spawn(watcher.run())) })
    }

    pub(crate) fn has_reached(&self, mark: Mark) -> bool {
        self.record.borrow().revision() >= mark.0
    }

    /// The versions after `mark` that have arrived so far.
    pub(crate) fn after(&self, mark: Mark) -> Vec<Snapshot> {
        self.record.borrow().versions.iter().filter(|version| version.revision() > mark.0).cloned().collect()
    }

    pub(crate) fn ensure_whole_after(&self, mark: Mark) -> Result<()> {
        let gap = self.record.borrow().gap;
        ensure!(gap.is_none_or(|gap| gap < mark.0), "the watch expired, so versions may be missing");
        Ok(())
    }
}

/// Not kube's own watcher, which lists again without saying that versions were skipped.
struct Watcher {
    api: Api<DynamicObject>,
    selector: String,
    resume_at: Option<String>,
    record: watch::Sender<Record>,
}

impl Watcher {
    async fn run(mut self) {
        loop {
            // The API server may be down on purpose. If it stays down, the test's wait fails.
            let _ = self.follow().await;
            sleep(Duration::from_millis(100)).await;
        }
    }

    /// Reads from the watch cache, so that a watch can start exactly where the list ends.
    async fn list(&mut self) -> kube::Result<()> {
        let list = self.api.list(&ListParams::default().fields(&self.selector).match_any()).await?;
        list.items.into_iter().for_each(|object| self.add(object));
        self.resume_at = list.metadata.resource_version;
        Ok(())
    }

    async fn follow(&mut self) -> kube::Result<()> {
        let Some(revision) = &self.resume_at else { return self.list().await };
        let mut events =
            self.api.watch(&WatchParams::default().fields(&self.selector), revision).await?.boxed();
        while let Some(event) = events.try_next().await? {
            match event {
                WatchEvent::Added(object) | WatchEvent::Modified(object) | WatchEvent::Deleted(object) => {
                    self.resume_at = object.metadata.resource_version.clone();
                    self.add(object);
                }
                WatchEvent::Bookmark(bookmark) => self.resume_at = Some(bookmark.metadata.resource_version),
                WatchEvent::Error(status) if status.code == 410 => {
                    self.resume_at = None;
                    self.record.send_modify(|record| record.gap = Some(record.revision()));
                }
                WatchEvent::Error(_) => {}
            }
        }
        Ok(())
    }

    fn add(&self, object: DynamicObject) {
        let version = Snapshot::from(object);
        if version.revision() > self.record.borrow().revision() {
            self.record.send_modify(|record| record.versions.push(version));
        }
    }
}
