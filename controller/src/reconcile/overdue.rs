//! Tells on an object what its own pass cannot: that the pass is long overdue, or has panicked.

use std::time::Duration;

use futures::{StreamExt, stream};
use tracing::{debug, warn};

use super::effects::Halt;
use super::pass::Pass;
use super::situation::Situation;
use super::{Reconciler, report};
use crate::cluster::{Freshness, Request};
use crate::object::{Key, Object};
use crate::queue::Cause;
use crate::status::reason::CHECK_OVERDUE;
use crate::status::{SYNCED, Status};

const EVERY: Duration = Duration::from_secs(5);
/// A pass may be late by `--poll`, within these bounds.
const LEAST_GRACE: Duration = Duration::from_secs(30);
const MOST_GRACE: Duration = Duration::from_secs(120);
const WRITES: usize = 8;

impl Reconciler {
    pub(super) async fn mark_overdue(&self) -> ! {
        let (poll, grace) = (self.options.poll, self.options.poll.clamp(LEAST_GRACE, MOST_GRACE));
        loop {
            tokio::time::sleep(EVERY).await;
            // An offer that has lapsed goes to the next in line, even if no pass ends.
            self.operations.offer_room();
            // After a start, an object that is Synced is not due before its poll.
            let mut late =
                self.queue.overdue(|cause| if cause == Cause::Startup { poll + grace } else { grace });
            late.retain(|key| {
                self.kind(key).is_some() && self.cluster.cached(key).as_ref().is_some_and(shows_no_trouble)
            });
            if !late.is_empty() && self.is_leading() {
                warn!(objects = late.len(), first = %late[0], "checks are overdue");
            }
            let mark = async |key: Key| {
                match self.mark(&key, &Situation::Overdue, shows_no_trouble).await {
                    // A pass that is running has not seen this status, and may find nothing to write.
                    Ok(()) => self.queue.wake(&key, Cause::Poll),
                    Err(halt) => debug!(object = %key, ?halt, "cannot say that a check is overdue"),
                }
            };
            stream::iter(late).for_each_concurrent(WRITES, mark).await;
        }
    }

    /// It writes by compare-and-swap, so it overwrites nothing that a pass has reported meanwhile.
    pub(super) async fn mark(
        &self,
        key: &Key,
        situation: &Situation,
        applies: fn(&Object) -> bool,
    ) -> Result<(), Halt> {
        let Some(kind) = self.kind(key).filter(|_| self.is_in_charge(key)) else { return Ok(()) };
        let object = self.cluster.object(&kind.names, key, Freshness::Fresh).await?;
        let Some(object) = object.filter(|object| applies(object) && self.options.shard.holds(object)) else {
            return Ok(());
        };
        let Pass { facts, .. } = Pass::load(self, kind, key, object, Freshness::Cached).await?;
        let status = report::status_without_a_pass(&facts, situation);
        if status != facts.status {
            self.cluster
                .write(&kind.names, key, Request::ReplaceStatus(facts.object.with_status(&status)))
                .await?;
            self.metrics.reported(&facts, &status, false);
        }
        Ok(())
    }
}

/// An error or a running operation says more than that a check is late.
fn shows_no_trouble(object: &Object) -> bool {
    object.condition(SYNCED).is_none_or(|synced| synced["status"] == "True")
}

pub(super) fn is_marked_overdue(object: &Object) -> bool {
    object.condition(SYNCED).is_some_and(|synced| synced["reason"] == CHECK_OVERDUE)
}

/// Whether the status is the same, except that it may have been marked as overdue.
pub(super) fn has_same_status(before: &Object, now: &Object) -> bool {
    let unmarked = |object| Status { observed_generation: 0, conditions: Vec::new(), ..Status::of(object) };
    now.0["status"] == before.0["status"] || (is_marked_overdue(now) && unmarked(now) == unmarked(before))
}
