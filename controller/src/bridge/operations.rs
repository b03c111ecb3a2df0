//! The operations that this controller waits for. Waiting is a parked task, and holds no worker.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::object::Key;
use crate::queue::{Cause, Queue};
use crate::record::OperationId;

/// How long a slot is kept for the object whose turn it is. Its pass may hang.
const OFFER_LASTS: Duration = Duration::from_secs(10);

pub struct Operations {
    queue: Arc<Queue>,
    limit: usize,
    state: Mutex<Slots>,
}

#[derive(Default)]
struct Slots {
    slots: HashMap<Key, OperationId>,
    /// Why a call ended without an answer, kept for the pass that it wakes.
    errors: HashMap<Key, (OperationId, String)>,
    /// The objects that wait for a slot, in order of arrival, and the same as a set.
    line: VecDeque<Key>,
    waiting: HashSet<Key>,
    /// The objects that a slot is kept for, and since when.
    offered: HashMap<Key, Instant>,
    /// Those whose pass took too long for that. They are still first in line.
    lapsed: HashMap<Key, Instant>,
    /// Objects with an operation in our own bridge, from its start until its end is reported.
    ours: HashSet<Key>,
}

pub enum Following {
    /// A task still waits for it.
    Yes,
    /// With the error that ended the wait, if any.
    No(Option<String>),
}

/// A place among the running operations. Dropping it frees the place.
pub struct Slot {
    operations: Arc<Operations>,
    key: Key,
    id: OperationId,
}

impl Operations {
    pub fn new(queue: Arc<Queue>, limit: usize) -> Self {
        Self { queue, limit, state: Mutex::default() }
    }

    /// A slot for a new operation. Without one, the object is woken when there is room.
    pub fn reserve(self: &Arc<Self>, key: &Key, id: &OperationId) -> Option<Slot> {
        let mut state = self.state.lock();
        let had_offer = state.offered.remove(key).or(state.lapsed.remove(key)).is_some();
        let taken = state.slots.len() + if had_offer { 0 } else { state.offered.len() + state.line.len() };
        if taken >= self.limit {
            match (state.waiting.insert(key.clone()), had_offer) {
                (true, true) => state.line.push_front(key.clone()),
                (true, false) => state.line.push_back(key.clone()),
                (false, _) => {}
            }
            return None;
        }
        Some(self.occupy(&mut state, key, id))
    }

    /// A slot for an operation that already runs, whatever the limit.
    pub fn join(self: &Arc<Self>, key: &Key, id: &OperationId) -> Slot {
        self.occupy(&mut self.state.lock(), key, id)
    }

    pub fn following(&self, key: &Key, id: &OperationId) -> Following {
        let mut state = self.state.lock();
        if state.slots.get(key) == Some(id) {
            return Following::Yes;
        }
        Following::No(state.errors.remove(key).filter(|(of, _)| of == id).map(|(_, error)| error))
    }

    /// Whether no operation runs, and none waits to be recorded.
    pub fn is_idle(&self) -> bool {
        let state = self.state.lock();
        state.slots.is_empty() && state.ours.is_empty()
    }

    pub fn running(&self) -> usize {
        self.state.lock().slots.len()
    }

    pub fn is_ours(&self, key: &Key) -> bool {
        self.state.lock().ours.contains(key)
    }

    /// Notes that the object has an operation in our own bridge. Returns whether that was not known yet.
    pub fn adopt(&self, key: &Key) -> bool {
        self.state.lock().ours.insert(key.clone())
    }

    /// Notes that the object has no result left to record. It does nothing while an operation of it is awaited.
    pub fn discharge(&self, key: &Key) {
        let mut state = self.state.lock();
        if !state.slots.contains_key(key) {
            state.ours.remove(key);
            state.errors.remove(key);
        }
    }

    /// A pass that `began` after its object was offered a slot has ended without needing it.
    pub fn decline(&self, key: &Key, began: Instant) {
        let Slots { offered, lapsed, .. } = &mut *self.state.lock();
        for offers in [offered, lapsed] {
            if offers.get(key).is_some_and(|since| *since <= began) {
                offers.remove(key);
            }
        }
    }

    /// Wakes the objects that are next in line, and keeps a slot for each.
    pub fn offer_room(&self) {
        let mut state = self.state.lock();
        let Slots { offered, lapsed, .. } = &mut *state;
        lapsed.extend(offered.extract_if(|_, since| since.elapsed() >= OFFER_LASTS));
        while state.slots.len() + state.offered.len() < self.limit
            && let Some(next) = state.line.pop_front()
        {
            state.waiting.remove(&next);
            self.queue.wake(&next, Cause::Change);
            state.offered.insert(next, Instant::now());
        }
    }

    fn occupy(self: &Arc<Self>, state: &mut Slots, key: &Key, id: &OperationId) -> Slot {
        state.ours.insert(key.clone());
        state.slots.insert(key.clone(), id.clone());
        Slot { operations: self.clone(), key: key.clone(), id: id.clone() }
    }
}

impl Slot {
    /// Keeps the slot until `ended` returns, then wakes the object.
    pub async fn hold(self, ended: impl Future<Output = Result<(), String>>) {
        let error = ended.await.err();
        let mut state = self.operations.state.lock();
        state.errors.extend(error.map(|error| (self.key.clone(), (self.id.clone(), error))));
        // Woken under the lock, so that the object always has either a running operation or a queued pass.
        self.operations.queue.wake(&self.key, Cause::Completion);
        self.vacate(&mut state);
    }

    fn vacate(&self, state: &mut Slots) {
        if state.slots.get(&self.key) == Some(&self.id) {
            state.slots.remove(&self.key);
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.vacate(&mut self.operations.state.lock());
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    fn key(name: impl ToString) -> Key {
        Key::named(&name.to_string())
    }

    #[tokio::test(start_paused = true)]
    async fn slots_go_in_order_of_arrival_and_one_is_not_kept_for_a_pass_that_hangs() {
        let operations = Arc::new(Operations::new(Arc::default(), 1));
        let reserve = |name: &str| operations.reserve(&key(name), &OperationId(name.to_owned()));
        let first = reserve("first");
        assert!(["zebra", "yak", "zebra", "ant"].map(reserve).iter().all(Option::is_none));
        drop(first);

        operations.offer_room();
        let served = || ["newcomer", "ant", "yak", "zebra"].into_iter().find(|name| reserve(name).is_some());
        assert_eq!(served(), Some("zebra"));
        operations.offer_room();
        tokio::time::advance(OFFER_LASTS).await;
        operations.offer_room();
        let ants = reserve("ant");
        assert!(ants.is_some() && reserve("yak").is_none());
        drop(ants);
        operations.offer_room();
        assert_eq!(served(), Some("yak"));
    }

    #[tokio::test(start_paused = true)]
    async fn operations_start_although_every_pass_outlasts_its_offer() {
        let operations = Arc::new(Operations::new(Arc::default(), 1));
        let reserve = |n: u32| operations.reserve(&key(n), &OperationId(n.to_string()));
        drop((0..10).map(reserve).collect::<Vec<_>>());
        for _ in 0..2 {
            operations.offer_room();
            tokio::time::advance(OFFER_LASTS).await;
        }
        assert!(reserve(1).is_some());
    }

    #[tokio::test(start_paused = true)]
    async fn a_result_goes_ahead_of_a_burst_of_new_objects_even_when_they_hold_all_their_workers() {
        let queue = Arc::new(Queue::default());
        let operations = Arc::new(Operations::new(queue.clone(), 2));
        let end = async |name: &str| {
            let slot = operations.reserve(&key(name), &OperationId(name.to_owned())).expect("there is room");
            slot.hold(async { Ok(()) }).await;
        };
        let next = || queue.next(|_| Key::default()).now_or_never().map(|turn| turn.key);
        (0..1000).for_each(|n| queue.wake(&key(n), Cause::Change));

        end("first").await;
        assert_eq!(next(), Some(key("first")));

        assert!(std::iter::from_fn(next).count() < 1000, "the burst has workers to spare");
        end("second").await;
        assert_eq!(next(), Some(key("second")));
    }
}
