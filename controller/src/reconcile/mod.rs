//! Reconciling: observe, decide, act, report.
//!
//! `decide` is pure, and names one action at a time. `observe` answers its questions, `act` makes its writes, and
//! `report` turns the facts into the whole status. `pass` lets them take turns, and this file gives each object its
//! passes.

mod act;
mod decide;
mod facts;
mod metrics;
mod observe;
mod pass;
mod prepare;
mod preview;
mod report;
#[cfg(test)]
mod scene;
mod sweep;
mod usage;
mod verdict;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;
use tracing::{Instrument, debug, error_span, warn};

use self::facts::Duty;
pub use self::metrics::Census;
use self::metrics::Metrics;
use self::observe::KnownConfiguration;
pub use self::observe::{as_target, offer};
use self::pass::{Halt, Pass, unasked};
pub use self::preview::{Preview, Prospect};
use self::verdict::{Again, backoff};
use crate::api::{Catalog, ConfigRef, Kind};
use crate::bridge::{Bridge, Instances, Operations};
use crate::cluster::{Cluster, Freshness};
use crate::object::Key;
use crate::options::Options;
use crate::queue::{Cause, Queue, Turn};
use crate::record::secret_name;

/// Time and chance.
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
    metrics: Metrics,
    /// Whether it may start operations. Otherwise it only records those that its bridge runs.
    leading: AtomicBool,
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
            instances: Arc::new(Instances::new(bridge)),
            options: Arc::new(options),
            configurations: Mutex::default(),
            metrics: Metrics::default(),
            leading: AtomicBool::new(false),
            catalog,
            cluster,
            queue,
            surroundings,
        }
    }

    /// Runs passes for as long as it is polled. It starts no operation until it is told to `lead`.
    pub async fn serve(self: Arc<Self>) {
        let mut passes = tokio::task::JoinSet::new();
        let sweeper = self.clone();
        passes.spawn(async move { sweeper.sweep().await });
        loop {
            let turn = self.queue.next().await;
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
        let Catalog { kinds, config_kinds, .. } = &*self.catalog;
        for names in kinds.iter().map(|kind| &kind.names).chain(config_kinds.iter().map(|kind| &kind.names)) {
            self.cluster.keys(names).iter().for_each(|key| self.queue.wake(key, Cause::Startup));
        }
    }

    /// Returns when every operation of our own bridge is recorded. Stop leading first.
    pub async fn drain(&self) {
        while !self.operations.is_idle() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    async fn take_turn(self: Arc<Self>, mut turn: Turn) {
        use futures::FutureExt;
        let passed = std::panic::AssertUnwindSafe(self.reconcile(&turn)).catch_unwind().await;
        let (again, poll, running) = passed.unwrap_or((Again::Backoff, self.options.poll, false));
        self.cluster.end_pass(&turn.key, false);
        self.operations.offer_room();

        let share = (self.surroundings.random() % 10_000) as f64 / 10_000.0;
        let next = match again {
            Again::Now => Some((Cause::Change, Duration::ZERO)),
            Again::After(wait) => Some((Cause::Retry, wait)),
            Again::Backoff => Some((Cause::Retry, backoff(turn.failures).mul_f64(1.0 + share / 10.0))),
            Again::Poll => Some((Cause::Poll, poll.mul_f64(0.95 + share / 10.0))),
            Again::WithinPoll => Some((Cause::Poll, poll.mul_f64(share))),
            Again::Never => None,
        };
        match again {
            Again::Backoff => turn.failures += 1,
            // That an operation started says nothing yet: the bridge may still refuse it.
            _ if running || again == Again::Now => {}
            _ => turn.failures = 0,
        }
        self.queue.finish(turn, next);
    }

    /// Returns when to come back, the object's poll interval, and whether an operation is open.
    async fn reconcile(&self, turn: &Turn) -> (Again, Duration, bool) {
        if let Some(kind) = self.catalog.config_kinds.iter().find(|kind| turn.key.is_of(&kind.names)) {
            let counted =
                if self.is_leading() { self.account_for(&kind.names, &turn.key).await } else { Ok(()) };
            let again = counted
                .inspect_err(|error| debug!(%error, "cannot write"))
                .map_or(Again::Backoff, |()| Again::Never);
            return (again, self.options.poll, false);
        }
        let Some(kind) = self.kind(&turn.key) else { return (Again::Never, self.options.poll, false) };
        if !self.is_in_charge(&turn.key) && !self.operations.is_ours(&turn.key) {
            self.let_go(&turn.key);
            return (Again::Never, self.options.poll, false);
        }
        let (mut freshness, mut duty) = match turn.cause {
            Cause::Startup => (Freshness::Cached, Duty::Resume),
            Cause::Poll => (Freshness::Cached, Duty::Reconcile),
            Cause::Completion | Cause::Change | Cause::Retry => (Freshness::Fresh, Duty::Reconcile),
        };
        for _ in 0..4 {
            let halt = match Pass::begin(self, kind, &turn.key, freshness, duty).await {
                Err(halt) => halt,
                // It is no longer ours. Look again, for a broken watch would not show that it left and came back.
                Ok(pass) if pass.facts.duty == Duty::Deliver && !self.operations.is_ours(&turn.key) => break,
                Ok(mut pass) => match pass.run().await {
                    Ok(again) => {
                        let poll = pass.facts.poll_interval().unwrap_or(self.options.poll);
                        return (again, poll, pass.facts.record.intent.is_some());
                    }
                    Err(Halt::Failed(why)) => pass.report_failure(why).await,
                    Err(Halt::Stale) => Halt::Stale,
                },
            };
            match halt {
                Halt::Stale => debug!("starting over on fresh facts"),
                Halt::Failed(why) => {
                    warn!(error = why, "the pass failed");
                    break;
                }
            }
            (freshness, duty) = (Freshness::Fresh, Duty::Reconcile);
        }
        (Again::Backoff, self.options.poll, false)
    }

    /// Frees what was kept in memory for an object.
    fn let_go(&self, key: &Key) {
        self.metrics.forget(key);
        self.cluster.end_pass(key, true);
        self.cluster.forget_secret(&secret_name(&self.options.namespace, key));
    }

    fn kind(&self, key: &Key) -> Option<&Arc<Kind>> {
        self.catalog.kinds.iter().find(|kind| key.is_of(&kind.names))
    }

    fn is_in_charge(&self, key: &Key) -> bool {
        self.is_leading() && self.cluster.is_watched(key)
    }

    fn is_leading(&self) -> bool {
        self.leading.load(Ordering::SeqCst)
    }
}
