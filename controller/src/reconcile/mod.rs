//! Reconciling: observe, decide, act, report.
//!
//! `decide` names one action at a time, and the loop in `effects` carries it out. In the cluster, `observe` answers
//! its questions, with values from `prepare`; `act` makes its writes; and `report` turns the facts into the whole
//! status. `turn` gives each object its passes.

mod act;
mod credentials;
mod decide;
mod effects;
mod facts;
mod forecast;
mod metrics;
mod observe;
mod overdue;
mod pass;
mod prepare;
mod preview;
mod recover;
mod report;
#[cfg(test)]
mod scene;
mod situation;
mod sweep;
mod turn;
mod usage;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tracing::{Instrument, error_span};

use self::facts::EmptyPlan;
pub use self::metrics::Census;
use self::metrics::Metrics;
use self::observe::KnownConfiguration;
pub use self::prepare::request::effect;
pub use self::preview::{Preview, Prospect};
use crate::api::{Catalog, ConfigKind, ConfigRef, Kind};
use crate::bridge::{Bridge, Instances, Operations};
use crate::cluster::Cluster;
use crate::digest::Digest;
use crate::object::Key;
use crate::options::Options;
use crate::queue::{Cause, Queue};
use crate::record::record_name;

/// The clock and random numbers, which the simulation replaces.
pub trait Surroundings: Send + Sync {
    fn now(&self) -> Timestamp;
    fn random(&self) -> u128;
}

pub struct Reconciler {
    catalog: Arc<Catalog>,
    options: Arc<Options>,
    cluster: Arc<Cluster>,
    queue: Arc<Queue>,
    instances: Arc<Instances>,
    operations: Arc<Operations>,
    surroundings: Arc<dyn Surroundings>,
    configurations: Mutex<HashMap<ConfigRef, KnownConfiguration>>,
    discovery: observe::Discovery,
    /// The `atProvider` that the API server has refused, for each object.
    refused: Mutex<HashMap<Key, Digest>>,
    /// For each object, with the version that its record had.
    empty_plans: Mutex<HashMap<Key, (Option<String>, EmptyPlan)>>,
    metrics: Metrics,
    /// Whether it may start operations. Otherwise it only records those that its bridge runs.
    leading: AtomicBool,
    became_leader: Notify,
}

impl Reconciler {
    pub fn new(
        catalog: Arc<Catalog>,
        options: Options,
        cluster: Arc<Cluster>,
        queue: Arc<Queue>,
        bridge: Arc<dyn Bridge>,
        surroundings: Arc<dyn Surroundings>,
    ) -> Self {
        Self {
            operations: Arc::new(Operations::new(queue.clone(), options.max_operations as usize)),
            instances: Arc::new(Instances::new(bridge, queue.clone(), options.max_calls_per_second)),
            options: Arc::new(options),
            configurations: Mutex::default(),
            discovery: Default::default(),
            refused: Mutex::default(),
            empty_plans: Mutex::default(),
            metrics: Metrics::default(),
            leading: AtomicBool::new(false),
            became_leader: Notify::new(),
            catalog,
            cluster,
            queue,
            surroundings,
        }
    }

    /// Runs passes for as long as it is polled. It starts no operation until it is told to `lead`.
    pub async fn serve(self: Arc<Self>) {
        tokio::join!(
            self.preload_records(),
            self.run_passes(),
            self.sweep(),
            self.mark_overdue(),
            self.drop_former_credentials(),
            self.cluster.follow_secrets()
        );
    }

    async fn preload_records(&self) -> ! {
        loop {
            self.became_leader.notified().await;
            self.cluster.preload_records().await;
        }
    }

    async fn run_passes(self: &Arc<Self>) -> ! {
        let mut passes = tokio::task::JoinSet::new();
        loop {
            let turn = self.queue.next(|key| self.config_of(key)).await;
            while passes.try_join_next().is_some() {}
            // At this level, so that a warning names its object whatever RUST_LOG says.
            let span = error_span!("pass", object = %turn.key, operation = tracing::field::Empty);
            passes.spawn(self.clone().take_turn(turn).instrument(span));
        }
    }

    pub fn lead(&self, leading: bool) {
        if self.leading.swap(leading, Ordering::SeqCst) || !leading {
            return;
        }
        self.became_leader.notify_one();
        for names in self.catalog.names() {
            for key in self.cluster.keys(names) {
                // Work that was left must not wait for the few workers that look through the whole estate.
                let has_work = self.cluster.is_behind(&key);
                self.queue.wake(&key, if has_work { Cause::Retry } else { Cause::Startup });
            }
        }
    }

    /// Returns when every operation of our own bridge is recorded. Stop leading first.
    pub async fn drain(&self) {
        while !self.operations.is_idle() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    /// Frees what was kept in memory for an object.
    fn let_go(&self, key: &Key) {
        self.metrics.forget(key);
        self.refused.lock().remove(key);
        self.empty_plans.lock().remove(key);
        self.cluster.end_pass(key, |_| true);
        self.cluster.set_resting(key, false);
        self.cluster.forget_secret(&record_name(&self.options.namespace, key));
    }

    fn kind(&self, key: &Key) -> Option<&Arc<Kind>> {
        self.catalog.kinds.iter().find(|kind| key.is_of(&kind.names))
    }

    fn config_kind(&self, key: &Key) -> Option<&ConfigKind> {
        self.catalog.config_kinds.iter().find(|kind| key.is_of(&kind.names)).map(|kind| &**kind)
    }

    /// What an object shares its workers by: its ProviderConfig or, with none, its provider.
    fn config_of(&self, key: &Key) -> Key {
        let Some(kind) = self.kind(key) else { return Key::default() };
        let config = self.cluster.cached(key).and_then(|object| kind.settings(&object.0).config);
        config.as_ref().map_or_else(|| Key::named(&kind.provider), Key::from)
    }

    fn is_in_charge(&self, key: &Key) -> bool {
        self.is_leading() && self.cluster.is_watched(key)
    }

    fn is_leading(&self) -> bool {
        self.leading.load(Ordering::SeqCst)
    }
}
