//! One pass over one object: observe, decide, act, report.
//!
//! `decide` is pure, and names one action at a time. `observe` answers its questions, `act` makes its writes, and
//! `report` turns the facts into the whole status. Only this file knows the order in which they take turns.

mod act;
mod decide;
mod facts;
mod observe;
mod report;
#[cfg(test)]
mod scene;
mod usage;
mod verdict;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;
use tracing::{Instrument, debug, info_span, warn};

use self::decide::{Action, decide};
use self::facts::{Duty, Facts};
use self::observe::KnownConfiguration;
pub use self::observe::offer;
use self::verdict::{Again, Situation, backoff};
use crate::api::{Catalog, ConfigRef, Kind};
use crate::bridge::{Bridge, Instances, Operations, Session};
use crate::cluster::{ApiError, Cluster, Freshness};
use crate::object::Key;
use crate::options::Options;
use crate::queue::{Cause, Queue, Turn};

/// Far more than any story takes. It keeps a mistake from spinning.
const MAX_STEPS: usize = 100;

/// Time and chance.
pub trait Surroundings: Send + Sync {
    fn now(&self) -> Timestamp;
    fn random(&self) -> u128;
}

pub struct Reconciler {
    catalog: Catalog,
    options: Arc<Options>,
    cluster: Arc<Cluster>,
    queue: Arc<Queue>,
    instances: Arc<Instances>,
    operations: Arc<Operations>,
    surroundings: Arc<dyn Surroundings>,
    configurations: Mutex<HashMap<ConfigRef, KnownConfiguration>>,
    /// Whether it may start operations. Otherwise it only records those that its bridge runs.
    leading: AtomicBool,
}

struct Pass<'a> {
    world: &'a Reconciler,
    facts: Facts,
    /// A pass on cached facts never writes: where it would, it starts over on fresh ones.
    freshness: Freshness,
    /// The `resourceVersion` of the record's Secret, which every write of it must match.
    record_version: Option<String>,
}

/// Why a pass ended early.
#[derive(Debug)]
enum Halt {
    /// What it went by is out of date, or may be.
    Stale,
    Failed(String),
}

impl From<ApiError> for Halt {
    fn from(error: ApiError) -> Self {
        match error {
            ApiError::Conflict(_) => Self::Stale,
            other => Self::Failed(other.to_string()),
        }
    }
}

impl Reconciler {
    pub fn new(
        catalog: Catalog,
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
            leading: AtomicBool::new(true),
            catalog,
            cluster,
            queue,
            surroundings,
        }
    }

    /// Runs passes for as long as it is polled.
    pub async fn serve(self: Arc<Self>) {
        let mut passes = tokio::task::JoinSet::new();
        loop {
            let turn = self.queue.next().await;
            while passes.try_join_next().is_some() {}
            let span = info_span!("pass", object = %turn.key, operation = tracing::field::Empty);
            passes.spawn(self.clone().take_turn(turn).instrument(span));
        }
    }

    /// Starts nothing from now on, and returns when every running operation is recorded.
    pub async fn drain(&self) {
        self.leading.store(false, Ordering::SeqCst);
        while self.operations.count() > 0 || !self.queue.is_quiet() {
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
        let (mut freshness, mut duty) = match turn.cause {
            Cause::Startup => (Freshness::Cached, Duty::Resume),
            Cause::Poll => (Freshness::Cached, Duty::Reconcile),
            Cause::Change | Cause::Retry => (Freshness::Fresh, Duty::Reconcile),
        };
        for _ in 0..4 {
            let halt = match Pass::begin(self, kind, &turn.key, freshness, duty).await {
                Err(halt) => halt,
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

    fn kind(&self, key: &Key) -> Option<&Arc<Kind>> {
        self.catalog.kinds.iter().find(|kind| key.is_of(&kind.names))
    }

    fn is_leading(&self) -> bool {
        self.leading.load(Ordering::SeqCst)
    }
}

impl Pass<'_> {
    async fn run(&mut self) -> Result<Again, Halt> {
        for _ in 0..MAX_STEPS {
            self.facts.now = self.world.surroundings.now();
            let again = match decide(&self.facts) {
                Action::Learn(question) => self.learn(question).await.map(|()| None),
                Action::Publish => self.publish().await.map(|()| None),
                Action::Mark(annotations) => self.mark(annotations).await.map(|()| None),
                Action::Save(record) => self.save(*record).await.map(|()| None),
                Action::Revise(record) => self.revise(*record).await.map(|()| None),
                Action::Start(record, goal) => self.start(*record, goal).await,
                Action::Release { keep_record } => {
                    self.release(keep_record).await.map(|()| Some(Again::Never))
                }
                Action::Rest(verdict) => self.report(&verdict.situation).await.map(|()| Some(verdict.again)),
                Action::Leave(again) => {
                    self.acknowledge().await;
                    Ok(Some(again))
                }
            }?;
            if let Some(again) = again {
                self.drop_unused_dependencies();
                return Ok(again);
            }
        }
        Err(Halt::Failed("the pass did not come to an end; please report this as a bug".to_owned()))
    }

    /// A write that keeps failing, such as that of the record, must show where the user looks.
    async fn report_failure(&mut self, why: String) -> Halt {
        let why = self.facts.scrubber().scrub(&why);
        if !self.facts.object.is_gone() && self.facts.unreported().is_none() {
            let situation = match self.facts.record.intent {
                Some(_) => Situation::Running(Some(why.clone())),
                None => Situation::Erring(why.clone()),
            };
            if let Err(halt) = self.report(&situation).await {
                debug!(?halt, "cannot report the failure");
            }
        }
        Halt::Failed(why)
    }

    fn drop_unused_dependencies(&self) {
        let Facts { object, key, inputs, configuration, .. } = &self.facts;
        let saw_all =
            matches!((inputs, configuration), (Some(Ok(_)), Some(Ok(_)))) && self.facts.published.is_some();
        self.world.cluster.end_pass(key, saw_all || object.is_gone());
        if object.is_gone() {
            self.world.cluster.forget_secret(&self.record_name());
        }
    }

    fn session(&self) -> Result<Session, Halt> {
        let configuration = self.facts.known_configuration().ok_or_else(|| unasked("the ProviderConfig"))?;
        Ok(Session::new(self.world.instances.clone(), self.facts.kind.clone(), configuration.clone()))
    }
}

/// `decide` asks for facts in order, so this is never reached.
fn unasked(what: &str) -> Halt {
    Halt::Failed(format!("{what} is needed before it was asked for; please report this as a bug"))
}
