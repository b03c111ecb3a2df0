//! One turn from the queue: run the object's pass, on fresh facts if it must be, and say when the next is due.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use tokio::time::Instant;
use tracing::{debug, error, warn};

use super::Reconciler;
use super::effects::Halt;
use super::facts::Mode;
use super::overdue::is_marked_overdue;
use super::pass::Pass;
use super::situation::{Requeue, Situation, Stall, backoff};
use crate::api::{Kind, Names};
use crate::cluster::Freshness;
use crate::object::Key;
use crate::queue::{Cause, Turn};

/// How often a pass may find its facts out of date, before the object backs off.
const TRIES: usize = 4;
/// Where the backoff stops growing for a throttled change, and for a result that only the journal holds.
const URGENT_FAILURES: u32 = 3;

/// How a turn has ended.
struct Finished {
    requeue: Requeue,
    /// The object's own poll interval.
    poll: Option<Duration>,
    operation_is_open: bool,
    /// The cloud is throttling the object's configuration.
    is_throttled: bool,
    was_cut_short: bool,
}

impl From<Requeue> for Finished {
    fn from(requeue: Requeue) -> Self {
        Self { requeue, poll: None, operation_is_open: false, is_throttled: false, was_cut_short: false }
    }
}

impl Reconciler {
    pub(super) async fn take_turn(self: Arc<Self>, mut turn: Turn) {
        let began = Instant::now();
        let Finished { requeue, poll, operation_is_open, is_throttled, was_cut_short } =
            match AssertUnwindSafe(self.reconcile(&turn)).catch_unwind().await {
                Ok(finished) => finished,
                Err(_) => self.report_panic(&turn.key).await.into(),
            };
        self.cluster.end_pass(&turn.key, |_| false);
        self.operations.decline(&turn.key, began);
        self.operations.offer_room();

        // A change that the cloud has turned away stays ahead of the polls that it has turned away too.
        let retry = if is_throttled && turn.cause <= Cause::Change { Cause::Change } else { Cause::Retry };
        let is_urgent = retry == Cause::Change || self.operations.is_ours(&turn.key);
        let failures = if is_urgent { turn.failures.min(URGENT_FAILURES) } else { turn.failures };
        let poll = poll.unwrap_or(self.options.poll);
        let share = (self.surroundings.random() % 10_000) as f64 / 10_000.0;
        let next = match requeue {
            Requeue::Now => Some((Cause::Change, Duration::ZERO)),
            Requeue::After(wait) => Some((retry, wait)),
            Requeue::Backoff => Some((retry, backoff(failures).mul_f64(1.0 + share / 10.0))),
            Requeue::Poll => Some((Cause::Poll, poll.mul_f64(0.95 + share / 10.0))),
            Requeue::WithinPoll => Some((Cause::Poll, poll.mul_f64(share))),
            Requeue::Never => None,
        };
        match requeue {
            Requeue::Backoff => turn.failures += 1,
            // That an operation started says nothing yet: the bridge may still refuse it.
            _ if operation_is_open || requeue == Requeue::Now => {}
            _ => turn.failures = 0,
        }
        turn.was_cut_short = was_cut_short;
        self.queue.finish(turn, next);
    }

    /// The panic's own words stay out of the status, since they could quote a secret.
    async fn report_panic(&self, key: &Key) -> Requeue {
        error!("the pass panicked");
        let message = "The controller has failed on this object, and tries again. This is a bug: please report it, \
                       with the panic in the controller's log.";
        let situation = Situation::Stalled(Stall::InternalError, message.to_owned());
        if let Ok(Err(halt)) = AssertUnwindSafe(self.mark(key, &situation, |_| true)).catch_unwind().await {
            debug!(?halt, "cannot report the panic");
        }
        Requeue::Backoff
    }

    async fn reconcile(&self, Turn { key, cause, .. }: &Turn) -> Finished {
        if let Some(kind) = self.config_kind(key) {
            return self.reconcile_config(&kind.names, key).await.into();
        }
        match self.kind(key).filter(|_| self.is_in_charge(key) || self.operations.is_ours(key)) {
            Some(kind) => self.reconcile_resource(kind, key, *cause).await,
            None => {
                self.let_go(key);
                Requeue::Never.into()
            }
        }
    }

    async fn reconcile_config(&self, names: &Names, key: &Key) -> Requeue {
        if self.is_leading()
            && let Err(error) = self.account_for(names, key).await
        {
            debug!(%error, "cannot write");
            return Requeue::Backoff;
        }
        Requeue::Never
    }

    async fn reconcile_resource(&self, kind: &Arc<Kind>, key: &Key, cause: Cause) -> Finished {
        let (mut freshness, mut mode) = match cause {
            Cause::Startup => (Freshness::Cached, Mode::Startup),
            Cause::Poll => (Freshness::Cached, Mode::Reconcile),
            Cause::Completion | Cause::Change | Cause::Retry => (Freshness::Fresh, Mode::Reconcile),
        };
        for _ in 0..TRIES {
            match self.pass(kind, key, freshness, mode).await {
                Ok(finished) => return finished,
                Err(Halt::Stale) => debug!("starting over on fresh facts"),
                Err(Halt::Early) => return Requeue::Poll.into(),
                Err(Halt::TooLarge) => break,
                Err(Halt::Failed(why)) => {
                    warn!(error = why, "the pass failed");
                    break;
                }
            }
            (freshness, mode) = (Freshness::Fresh, Mode::Reconcile);
        }
        Finished { was_cut_short: true, ..Requeue::Backoff.into() }
    }

    async fn pass(
        &self,
        kind: &Arc<Kind>,
        key: &Key,
        freshness: Freshness,
        mode: Mode,
    ) -> Result<Finished, Halt> {
        let object = self.cluster.object(&kind.names, key, freshness).await?.unwrap_or_default();
        // One that has left `--watch-selector` is another controller's, except for what is running here.
        // The object may say so before the watch does.
        let in_charge = self.is_in_charge(key) && (object.is_gone() || self.options.shard.holds(&object));
        if !in_charge && !self.operations.is_ours(key) {
            // Look again later, since a broken watch would not show that it left and came back.
            return Ok(Requeue::Backoff.into());
        }
        // The status will have to be written, and starting over then would cost the slow cloud a second read.
        if freshness == Freshness::Cached && is_marked_overdue(&object) {
            return Err(Halt::Stale);
        }
        let mut pass = Pass::load(self, kind, key, object, freshness).await?;
        let requeue = pass.run(if in_charge { mode } else { Mode::RecordOnly }).await?;
        let (poll, operation_is_open) =
            (pass.facts.poll_interval().ok(), pass.facts.record.running().is_some());
        let instance = pass.facts.known_configuration().map(|known| known.instance(&kind.provider));
        let is_throttled = instance.is_some_and(|instance| self.instances.is_throttled(&instance));
        Ok(Finished { requeue, poll, operation_is_open, is_throttled, was_cut_short: false })
    }
}
