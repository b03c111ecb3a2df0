//! Which object is reconciled next. One pass runs per object at a time. Results go first, then changes, then polls.
//!
//! The workers of each cause are shared out among the provider configurations, so that a cloud which hangs holds up
//! only its own objects.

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
            Self::Completion | Self::Change => 128,
            Self::Retry | Self::Poll => 64,
            Self::Startup => 16,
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
    /// By configuration.
    shares: HashMap<Key, Share>,
    /// When the last batch of polls started. Those that were due by then are not delayed again.
    departure: Option<Instant>,
}

/// One configuration's passes in a lane, each with the time at which it was due.
#[derive(Default)]
struct Share {
    running: BTreeSet<(Instant, Key)>,
    /// They wait for one of the running ones to end.
    parked: BTreeSet<(Instant, Key)>,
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
    /// The cause of its running pass.
    running: Option<Cause>,
    /// The share that it waits in, or has waited in.
    config: Option<Key>,
    failures: u32,
    was_cut_short: bool,
    /// Objects to wake when its next pass ends.
    followers: BTreeSet<Key>,
}

/// The right to run one pass. Hand it back to `finish`.
pub struct Turn {
    pub key: Key,
    pub cause: Cause,
    /// How many passes in a row have failed.
    pub failures: u32,
    /// The pass has come to no conclusion, so the object's status may be out of date.
    pub was_cut_short: bool,
    due: Instant,
    config: Key,
}

impl Queue {
    /// Asks for a pass as soon as one can run.
    pub fn wake(&self, key: &Key, cause: Cause) {
        self.wake_after(key, cause, Duration::ZERO);
    }

    pub fn wake_after(&self, key: &Key, cause: Cause, delay: Duration) {
        self.update(|state| state.schedule(key, cause, Instant::now() + delay));
    }

    /// If one of the `others` is in a pass, due for one or to finish one that was cut short, `key` is woken after that pass.
    /// A poll does not count.
    pub fn wake_behind<'a>(&self, key: &Key, others: impl IntoIterator<Item = &'a Key>) -> bool {
        let (mut state, now) = (self.state.lock(), Instant::now());
        let is_busy = |entry: &&mut Entry| {
            let due = entry.next.filter(|(_, at)| *at <= now || entry.was_cut_short).map(|(cause, _)| cause);
            entry.running.into_iter().chain(due).any(|cause| cause != Cause::Poll)
        };
        others.into_iter().any(|other| {
            state
                .entries
                .get_mut(other)
                .filter(is_busy)
                .map(|entry| entry.followers.insert(key.clone()))
                .is_some()
        })
    }

    /// Empties a queue from which no pass is taken, and returns those that were woken.
    pub fn take_woken(&self) -> BTreeSet<Key> {
        std::mem::take(&mut *self.state.lock()).entries.into_keys().collect()
    }

    /// `config_of` names the provider configuration that an object uses.
    pub async fn next(&self, config_of: impl Fn(&Key) -> Key) -> Turn {
        loop {
            let stirred = self.stirred.notified();
            let taken = self.state.lock().take(Instant::now(), &config_of);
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
            let lane = &mut state.lanes[turn.cause as usize];
            lane.running -= 1;
            let share = lane.shares.get_mut(&turn.config).expect("a running pass is in a share");
            share.running.remove(&(turn.due, turn.key.clone()));
            // Two, so that the share grows again when others have left it room.
            lane.due.extend(std::iter::from_fn(|| share.parked.pop_first()).take(2));
            let Entry { next: woken, followers, .. } = state.entries.remove(&turn.key).unwrap_or_default();
            followers.iter().for_each(|key| state.schedule(key, Cause::Change, Instant::now()));
            // The resource has just been checked, so another poll is not late yet.
            let woken =
                woken.map(|(cause, at)| (cause, if cause == Cause::Poll { Instant::now() } else { at }));
            let again = again.map(|(cause, delay)| (cause, Instant::now() + delay));
            if let Some((cause, at)) = woken.or(again) {
                state.entries.insert(
                    turn.key.clone(),
                    Entry { failures: turn.failures, was_cut_short: turn.was_cut_short, ..Entry::default() },
                );
                state.schedule(&turn.key, cause, at);
                // Any edit would bring a pass before that poll, so the object need not be parsed again for this.
                if woken.is_none() && cause == Cause::Poll {
                    state.entries.entry(turn.key).or_default().config = Some(turn.config);
                }
            }
        });
    }

    /// How many passes are due for each cause, and have not begun.
    pub fn depths(&self) -> [(Cause, usize); CAUSES.len()] {
        let (state, now) = (self.state.lock(), Instant::now());
        CAUSES.map(|cause| {
            let Lane { due, shares, .. } = &state.lanes[cause as usize];
            let parked: usize = shares.values().map(|share| share.parked.len()).sum();
            (cause, parked + due.iter().take_while(|(at, _)| *at <= now).count())
        })
    }

    /// The objects whose pass has been due for longer than its cause allows, and has not ended.
    pub fn overdue(&self, allowed: impl Fn(Cause) -> Duration) -> Vec<Key> {
        let (state, now, mut keys) = (self.state.lock(), Instant::now(), Vec::new());
        for (lane, cause) in state.lanes.iter().zip(CAUSES) {
            for passes in lane.shares.values().flat_map(|share| [&share.running, &share.parked]) {
                let late = passes.iter().take_while(|(due, _)| now > *due + allowed(cause));
                keys.extend(late.map(|(_, key)| key.clone()));
            }
        }
        keys
    }

    /// How urgent an object's provider calls are. A pass that holds up a more urgent one is as urgent as that, and an
    /// apply, which outlives its pass, is most urgent.
    pub fn urgency(&self, key: &Key) -> Cause {
        match self.state.lock().entries.get(key) {
            Some(Entry { running: Some(cause), next, .. }) => {
                next.map_or(*cause, |(next, _)| next.min(*cause))
            }
            _ => Cause::Completion,
        }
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
                let (lane, old) = (&mut self.lanes[old_cause as usize], (old_at, key.clone()));
                lane.due.remove(&old);
                if let Some(share) = entry.config.take().and_then(|config| lane.shares.get_mut(&config)) {
                    share.parked.remove(&old);
                }
                (cause.min(old_cause), at.min(old_at))
            }
            None => (cause, at),
        };
        entry.next = Some((cause, at));
        if entry.running.is_none() {
            self.lanes[cause as usize].due.insert((at, key.clone()));
        }
    }

    /// The most urgent turn that is due, or else the time at which one will be.
    fn take(&mut self, now: Instant, config_of: impl Fn(&Key) -> Key) -> Result<Turn, Option<Instant>> {
        let mut soonest: Option<Instant> = None;
        for (lane, cause) in self.lanes.iter_mut().zip(CAUSES) {
            lane.shares.retain(|_, share| {
                // No pass of its own would end and let the next one go.
                lane.due.extend(share.running.is_empty().then(|| share.parked.pop_first()).flatten());
                !share.running.is_empty() || !share.parked.is_empty()
            });
            while let Some(&(due, _)) = lane.due.first() {
                let at = if cause == Cause::Poll { lane.poll_time(due, now) } else { due };
                let Some((_, key)) = (at <= now).then(|| lane.due.pop_first()).flatten() else {
                    soonest = Some(soonest.map_or(at, |soonest| soonest.min(at)));
                    break;
                };
                let entry = self.entries.entry(key.clone()).or_default();
                let config = entry.config.take().unwrap_or_else(|| config_of(&key));
                let share = lane.shares.entry(config.clone()).or_default();
                // A configuration leaves as many workers as it holds, and always gets one.
                if share.running.len() >= cause.workers().saturating_sub(lane.running).max(1) {
                    share.parked.insert((due, key));
                    entry.config = Some(config);
                    continue;
                }
                share.running.insert((due, key.clone()));
                lane.running += 1;
                (entry.next, entry.running) = (None, Some(cause));
                return Ok(Turn { key, cause, failures: entry.failures, was_cut_short: false, due, config });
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
        Key::named(&name.to_string())
    }

    /// The object `a/1` uses the configuration `a`.
    fn config_of(object: &Key) -> Key {
        key(object.name.split_once('/').map_or("", |(config, _)| config))
    }

    fn start_all(queue: &Queue) -> Vec<Turn> {
        std::iter::from_fn(|| queue.next(config_of).now_or_never()).collect()
    }

    #[tokio::test(start_paused = true)]
    async fn however_many_configurations_hang_another_gets_a_worker() {
        let queue = Queue::default();
        let hung = (0..10).map(|config| {
            (0..200).for_each(|n| queue.wake(&key(format!("{config}/{n}")), Cause::Change));
            start_all(&queue).len()
        });
        assert_eq!(hung.collect::<Vec<_>>(), [64, 32, 16, 8, 4, 2, 1, 1, 1, 1]);

        (0..5).for_each(|n| queue.wake(&key(format!("healthy/{n}")), Cause::Change));
        for n in 0..5 {
            let [turn] = start_all(&queue).try_into().ok().expect("one at a time");
            assert_eq!(turn.key, key(format!("healthy/{n}")));
            queue.finish(turn, None);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_pass_is_overdue_whether_it_hangs_or_waits_for_one_that_does_and_an_edit_hurries_it() {
        let (queue, minute) = (Queue::default(), Duration::from_secs(60));
        (0..70).for_each(|n| queue.wake(&key(format!("hung/{n}")), Cause::Poll));
        let held = start_all(&queue);
        assert_eq!(queue.overdue(|_| minute).len(), 0);
        tokio::time::advance(minute * 2).await;
        assert_eq!(queue.overdue(|_| minute).len(), 70);

        assert_eq!(queue.urgency(&held[0].key), Cause::Poll);
        queue.wake(&held[0].key, Cause::Change);
        assert_eq!(queue.urgency(&held[0].key), Cause::Change);
    }

    #[tokio::test(start_paused = true)]
    async fn a_change_goes_ahead_of_polls_even_when_they_hold_all_their_workers() {
        let queue = Queue::default();
        (0..100).for_each(|n| queue.wake(&key(n), Cause::Poll));
        let held: Vec<_> = std::iter::from_fn(|| queue.next(config_of).now_or_never()).collect();
        assert_eq!(held.len(), Cause::Poll.workers() / 2);

        queue.wake(&key("edited"), Cause::Change);
        assert_eq!(queue.next(config_of).await.key, key("edited"));
    }

    #[tokio::test(start_paused = true)]
    async fn a_change_during_a_pass_gives_one_more_pass_after_it() {
        let queue = Queue::default();
        queue.wake(&key("a"), Cause::Poll);
        let turn = queue.next(config_of).await;
        queue.wake(&key("a"), Cause::Change);
        queue.wake(&key("a"), Cause::Change);
        assert!(queue.next(config_of).now_or_never().is_none());

        queue.finish(turn, Some((Cause::Poll, Duration::from_secs(600))));
        let turn = queue.next(config_of).now_or_never().expect("the change is due at once");
        assert_eq!(turn.cause, Cause::Change);
        queue.finish(turn, None);
        assert!(queue.next(config_of).now_or_never().is_none());
    }

    #[tokio::test(start_paused = true)]
    async fn polls_start_in_company_and_a_lonely_one_does_not_wait() {
        let (queue, start, step) = (Queue::default(), Instant::now(), Duration::from_millis(10));
        (0..17).for_each(|n| queue.wake_after(&key(n), Cause::Poll, step * n));
        queue.wake_after(&key("too late"), Cause::Poll, step * 17 + POLL_SLACK);
        let mut times = Vec::new();
        for _ in 0..17 {
            queue.next(config_of).await;
            times.push(start.elapsed());
        }
        assert_eq!(times, [[step * 15; 16].as_slice(), &[step * 16]].concat());
    }

    #[tokio::test(start_paused = true)]
    async fn a_retry_waits_its_time_and_remembers_the_failures() {
        let (queue, start) = (Queue::default(), Instant::now());
        queue.wake(&key("a"), Cause::Change);
        let turn = queue.next(config_of).await;
        queue.finish(Turn { failures: 3, ..turn }, Some((Cause::Retry, Duration::from_secs(8))));

        assert_eq!(queue.next(config_of).await.failures, 3);
        assert_eq!(start.elapsed(), Duration::from_secs(8));
    }
}
