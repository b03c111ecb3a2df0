//! One turn from the queue: run the object's pass, on fresh facts if it must be, and say when the next is due.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use tracing::{debug, warn};

use super::Reconciler;
use super::facts::Duty;
use super::pass::{Halt, Pass};
use super::verdict::{Again, backoff};
use crate::api::{Kind, Names};
use crate::cluster::Freshness;
use crate::object::Key;
use crate::queue::{Cause, Turn};

/// How often a pass may find its facts out of date, before the object backs off.
const TRIES: usize = 4;

/// What a turn leaves for the queue.
struct Sequel {
    again: Again,
    /// The object's own poll interval.
    poll: Option<Duration>,
    operation_is_open: bool,
}

impl From<Again> for Sequel {
    fn from(again: Again) -> Self {
        Self { again, poll: None, operation_is_open: false }
    }
}

impl Reconciler {
    pub(super) async fn take_turn(self: Arc<Self>, mut turn: Turn) {
        let passed = AssertUnwindSafe(self.reconcile(&turn)).catch_unwind().await;
        let Sequel { again, poll, operation_is_open } = passed.unwrap_or(Again::Backoff.into());
        self.cluster.end_pass(&turn.key, false);
        self.operations.offer_room();

        let poll = poll.unwrap_or(self.options.poll);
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
            _ if operation_is_open || again == Again::Now => {}
            _ => turn.failures = 0,
        }
        self.queue.finish(turn, next);
    }

    async fn reconcile(&self, Turn { key, cause, .. }: &Turn) -> Sequel {
        if let Some(kind) = self.catalog.config_kinds.iter().find(|kind| key.is_of(&kind.names)) {
            return self.reconcile_config(&kind.names, key).await.into();
        }
        match self.kind(key).filter(|_| self.is_in_charge(key) || self.operations.is_ours(key)) {
            Some(kind) => self.reconcile_resource(kind, key, *cause).await,
            None => {
                self.let_go(key);
                Again::Never.into()
            }
        }
    }

    async fn reconcile_config(&self, names: &Names, key: &Key) -> Again {
        if self.is_leading()
            && let Err(error) = self.account_for(names, key).await
        {
            debug!(%error, "cannot write");
            return Again::Backoff;
        }
        Again::Never
    }

    async fn reconcile_resource(&self, kind: &Arc<Kind>, key: &Key, cause: Cause) -> Sequel {
        let (mut freshness, mut duty) = match cause {
            Cause::Startup => (Freshness::Cached, Duty::Resume),
            Cause::Poll => (Freshness::Cached, Duty::Reconcile),
            Cause::Completion | Cause::Change | Cause::Retry => (Freshness::Fresh, Duty::Reconcile),
        };
        for _ in 0..TRIES {
            match self.pass(kind, key, freshness, duty).await {
                Ok(sequel) => return sequel,
                Err(Halt::Stale) => debug!("starting over on fresh facts"),
                Err(Halt::Failed(why)) => {
                    warn!(error = why, "the pass failed");
                    break;
                }
            }
            (freshness, duty) = (Freshness::Fresh, Duty::Reconcile);
        }
        Again::Backoff.into()
    }

    async fn pass(
        &self,
        kind: &Arc<Kind>,
        key: &Key,
        freshness: Freshness,
        duty: Duty,
    ) -> Result<Sequel, Halt> {
        let mut pass = Pass::begin(self, kind, key, freshness, duty).await?;
        if pass.facts.duty == Duty::Deliver && !self.operations.is_ours(key) {
            // It is no longer ours. Look again, for a broken watch would not show that it left and came back.
            return Ok(Again::Backoff.into());
        }
        match pass.run().await {
            Ok(again) => Ok(Sequel {
                again,
                poll: pass.facts.poll_interval().ok(),
                operation_is_open: pass.facts.record.intent.is_some(),
            }),
            Err(Halt::Failed(why)) => Err(pass.report_failure(why).await),
            Err(Halt::Stale) => Err(Halt::Stale),
        }
    }
}
