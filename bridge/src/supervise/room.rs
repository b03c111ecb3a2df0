//! The places that `--max-processes` allows, given out in order of arrival.

use std::{collections::BTreeMap, sync::Arc};

use parking_lot::Mutex;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::Instant,
};

pub(super) struct Room {
    pub(super) size: usize,
    places: Arc<Semaphore>,
    /// When each waiter came, by its number.
    line: Mutex<BTreeMap<u64, Instant>>,
}

/// A position in the line. Dropping it leaves the line.
pub(super) struct Waiter<'a> {
    room: &'a Room,
    number: u64,
    pub(super) since: Instant,
    /// When it last had an idle process ended, whose place takes a moment to come free.
    pub(super) evicted: Option<Instant>,
}

impl Room {
    pub(super) fn new(size: usize) -> Room {
        Room { size, places: Arc::new(Semaphore::new(size)), line: Mutex::default() }
    }

    pub(super) fn join(&self) -> Waiter<'_> {
        let (mut line, since) = (self.line.lock(), Instant::now());
        let number = line.last_key_value().map_or(0, |(last, _)| last + 1);
        line.insert(number, since);
        Waiter { room: self, number, since, evicted: None }
    }

    /// Since when the first in line has waited, if that is another than this waiter.
    pub(super) fn ahead_of(&self, waiter: Option<&Waiter>) -> Option<Instant> {
        let line = self.line.lock();
        let (first, since) = line.first_key_value()?;
        waiter.is_none_or(|waiter| waiter.number != *first).then_some(*since)
    }

    pub(super) fn waiting(&self) -> usize {
        self.line.lock().len()
    }
}

impl Waiter<'_> {
    pub(super) fn is_first(&self) -> bool {
        self.room.ahead_of(Some(self)).is_none()
    }

    pub(super) fn take_place(&self) -> Option<OwnedSemaphorePermit> {
        self.is_first().then(|| self.room.places.clone().try_acquire_owned().ok())?
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        self.room.line.lock().remove(&self.number);
    }
}
