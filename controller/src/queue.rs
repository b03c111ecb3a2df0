//! Which object is reconciled next. One pass runs per object at a time. Results go first, then changes, then polls.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;

use crate::object::Key;

/// Why a pass runs, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// An operation has ended. Until a pass records it, only the bridge's journal knows what it made.
    Completion,
    Change,
    Retry,
    Startup,
    Poll,
}

const CAUSES: [Cause; 5] = [Cause::Completion, Cause::Change, Cause::Retry, Cause::Startup, Cause::Poll];

/// Polls start in batches, which makes each cheaper: the processes wake once, and their caches are warm.
const POLLS_TOGETHER: usize = 16;
/// How long a poll may be delayed to join a batch.
const POLL_SLACK: Duration = Duration::from_secs(1);

impl Cause {
    /// Each cause has workers of its own, so that a cloud which hangs on polls holds up no change.
    fn workers(self) -> usize {
        match self {
            Self::Completion | Self::Change => 64,
            Self::Retry | Self::Poll => 32,
            Self::Startup => 8,
        }
    }
}

#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    stirred: Notify,
}

#[derive(Default)]
struct State {
    entries: HashMap<Key, Entry>,
    lanes: [Lane; CAUSES.len()],
}

#[derive(Default)]
struct Lane {
    due: BTreeSet<(Instant, Key)>,
    running: usize,
    /// When the last batch of polls started. Those that were due by then are not delayed again.
    departure: Option<Instant>,
}

impl Lane {
    /// When the poll that is due `first` may start.
    fn poll_time(&mut self, first: Instant, now: Instant) -> Instant {
        if self.departure >= Some(first) {
            return first;
        }
        let company = self.due.iter().take(POLLS_TOGETHER).map(|(at, _)| *at);
        let at = company.filter(|at| *at <= first + POLL_SLACK).max().unwrap_or(first);
        self.departure = (at <= now).then_some(now);
        at
    }
}

#[derive(Default)]
struct Entry {
    /// It is queued in its lane only while no pass runs for the object.
    next: Option<(Cause, Instant)>,
    running: bool,
    failures: u32,
}

/// The right to run one pass. Hand it back to `finish`.
pub struct Turn {
    pub key: Key,
    pub cause: Cause,
    /// How many passes in a row have failed.
    pub failures: u32,
}

impl Queue {
    /// Asks for a pass as soon as one can run.
    pub fn wake(&self, key: &Key, cause: Cause) {
        self.wake_after(key, cause, Duration::ZERO);
    }

    pub fn wake_after(&self, key: &Key, cause: Cause, delay: Duration) {
        self.update(|state| state.schedule(key, cause, Instant::now() + delay));
    }

    pub async fn next(&self) -> Turn {
        loop {
            let stirred = self.stirred.notified();
            let taken = self.state.lock().take(Instant::now());
            match taken {
                Ok(turn) => return turn,
                Err(Some(due)) => drop(tokio::time::timeout_at(due, stirred).await),
                Err(None) => stirred.await,
            }
        }
    }

    /// Ends a pass. A wake that came meanwhile goes ahead of `again`.
    pub fn finish(&self, turn: Turn, again: Option<(Cause, Duration)>) {
        self.update(|state| {
            state.lanes[turn.cause as usize].running -= 1;
            let woken = state.entries.remove(&turn.key).and_then(|entry| entry.next);
            let again = again.map(|(cause, delay)| (cause, Instant::now() + delay));
            if let Some((cause, at)) = woken.or(again) {
                state.entries.insert(turn.key.clone(), Entry { failures: turn.failures, ..Entry::default() });
                state.schedule(&turn.key, cause, at);
            }
        });
    }

    /// How many passes are due for each cause, and have not begun.
    pub fn depths(&self) -> [(Cause, usize); CAUSES.len()] {
        let (state, now) = (self.state.lock(), Instant::now());
        CAUSES.map(|cause| {
            (cause, state.lanes[cause as usize].due.iter().take_while(|(at, _)| *at <= now).count())
        })
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.stirred.notify_one();
    }
}

impl State {
    fn schedule(&mut self, key: &Key, cause: Cause, at: Instant) {
        let entry = self.entries.entry(key.clone()).or_default();
        let (cause, at) = match entry.next {
            Some((old_cause, old_at)) => {
                self.lanes[old_cause as usize].due.remove(&(old_at, key.clone()));
                (cause.min(old_cause), at.min(old_at))
            }
            None => (cause, at),
        };
        entry.next = Some((cause, at));
        if !entry.running {
            self.lanes[cause as usize].due.insert((at, key.clone()));
        }
    }

    /// The most urgent turn that is due, or else the time at which one will be.
    fn take(&mut self, now: Instant) -> Result<Turn, Option<Instant>> {
        let mut soonest: Option<Instant> = None;
        for (lane, cause) in self.lanes.iter_mut().zip(CAUSES) {
            let Some(&(at, _)) = lane.due.first().filter(|_| lane.running < cause.workers()) else {
                continue;
            };
            let at = if cause == Cause::Poll { lane.poll_time(at, now) } else { at };
            if at > now {
                soonest = Some(soonest.map_or(at, |soonest| soonest.min(at)));
            } else if let Some((_, key)) = lane.due.pop_first() {
                lane.running += 1;
                let entry = self.entries.entry(key.clone()).or_default();
                (entry.next, entry.running) = (None, true);
                return Ok(Turn { key, cause, failures: entry.failures });
            }
        }
        Err(soonest)
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    fn key(name: impl ToString) -> Key {
        Key { name: name.to_string(), ..Key::default() }
    }

    #[tokio::test(start_paused = true)]
    async fn a_change_goes_ahead_of_polls_even_when_they_hold_all_their_workers() {
        let queue = Queue::default();
        (0..100).for_each(|n| queue.wake(&key(n), Cause::Poll));
        let held: Vec<_> = std::iter::from_fn(|| queue.next().now_or_never()).collect();
        assert_eq!(held.len(), Cause::Poll.workers());

        queue.wake(&key("edited"), Cause::Change);
        assert_eq!(queue.next().await.key, key("edited"));
    }

    #[tokio::test(start_paused = true)]
    async fn a_change_during_a_pass_gives_one_more_pass_after_it() {
        let queue = Queue::default();
        queue.wake(&key("a"), Cause::Poll);
        let turn = queue.next().await;
        queue.wake(&key("a"), Cause::Change);
        queue.wake(&key("a"), Cause::Change);
        assert!(queue.next().now_or_never().is_none());

        queue.finish(turn, Some((Cause::Poll, Duration::from_secs(600))));
        let turn = queue.next().now_or_never().expect("the change is due at once");
        assert_eq!(turn.cause, Cause::Change);
        queue.finish(turn, None);
        assert!(queue.next().now_or_never().is_none());
    }

    #[tokio::test(start_paused = true)]
    async fn polls_start_in_company_and_a_lonely_one_does_not_wait() {
        let (queue, start, step) = (Queue::default(), Instant::now(), Duration::from_millis(10));
        (0..17).for_each(|n| queue.wake_after(&key(n), Cause::Poll, step * n));
        queue.wake_after(&key("too late"), Cause::Poll, step * 17 + POLL_SLACK);
        let mut times = Vec::new();
        for _ in 0..17 {
            queue.next().await;
            times.push(start.elapsed());
        }
        assert_eq!(times, [[step * 15; 16].as_slice(), &[step * 16]].concat());
    }

    #[tokio::test(start_paused = true)]
    async fn a_retry_waits_its_time_and_remembers_the_failures() {
        let (queue, start) = (Queue::default(), Instant::now());
        queue.wake(&key("a"), Cause::Change);
        let turn = queue.next().await;
        queue.finish(Turn { failures: 3, ..turn }, Some((Cause::Retry, Duration::from_secs(8))));

        assert_eq!(queue.next().await.failures, 3);
        assert_eq!(start.elapsed(), Duration::from_secs(8));
    }
}
