//! The place of one process: that of an instance, or a provider's unconfigured spare.

use std::sync::{Arc, Weak};

use bytes::Bytes;
use parking_lot::{Mutex, MutexGuard};
use prost::Message;
use tokio::time::Instant;
use trestle_proto::{
    tfplugin6::configure_provider::Request,
    v1::{self, process::State},
};

use super::{
    Error,
    backoff::Backoff,
    process::{Lease, Process},
};
use crate::metrics;
use crate::protocol::schema::Schema;

/// A configuration that the provider accepted. It outlives its process, and is replayed to the next.
#[derive(Clone)]
pub(super) struct Configuration {
    pub(super) request: Bytes,
    pub(super) answer: Bytes,
    pub(super) schema: Arc<Schema>,
}

impl Configuration {
    /// Compares decoded configurations, since one value has many msgpack encodings.
    pub(super) fn is_same_as(&self, request: &Bytes) -> bool {
        let meaning = |request: &Bytes| {
            let request = Request::decode(request.clone()).ok()?;
            let config = self.schema.provider_config(request.config.as_ref())?;
            Some((config, request.terraform_version, request.client_capabilities))
        };
        self.request == request || meaning(request).is_some_and(|new| meaning(&self.request) == Some(new))
    }
}

#[derive(Default)]
pub(super) struct Slot {
    /// Held while a process is started or configured, so that concurrent calls wait for that one.
    pub(super) turn: tokio::sync::Mutex<()>,
    occupancy: Mutex<Occupancy>,
}

impl Slot {
    /// The slot's contents, after recording a crash if the process has exited.
    pub(super) fn look(&self) -> MutexGuard<'_, Occupancy> {
        let mut occupancy = self.occupancy.lock();
        if let Some(process) = occupancy.process.clone()
            && let Some(exit) = process.plugin.exit()
        {
            occupancy.process = None;
            occupancy.fail(exit.at, exit.to_string());
        }
        occupancy.draining.retain(|process| process.strong_count() > 0);
        occupancy
    }
}

#[derive(Default)]
pub(super) struct Occupancy {
    pub(super) configuration: Option<Configuration>,
    process: Option<Arc<Process>>,
    draining: Vec<Weak<Process>>,
    backoff: Backoff,
    awaits_restart: bool,
    restarts: u32,
    last_error: String,
}

impl Occupancy {
    pub(super) fn lease(&self) -> Option<Lease> {
        self.process.as_ref().map(Process::lease)
    }

    pub(super) fn install(&mut self, process: Arc<Process>) -> Lease {
        if std::mem::take(&mut self.awaits_restart) {
            self.restarts += 1;
            metrics::restarted(&process.plugin.provider);
        }
        self.process.insert(process).lease()
    }

    pub(super) fn take(&mut self) -> Option<Arc<Process>> {
        self.process.take()
    }

    /// Lets the process end once its calls have. The configuration stays.
    pub(super) fn retire(&mut self) {
        self.draining.extend(self.process.take().as_ref().map(Arc::downgrade));
    }

    pub(super) fn unconfigure(&mut self) {
        self.retire();
        (self.configuration, self.restarts, self.awaits_restart) = (None, 0, false);
    }

    pub(super) fn fail(&mut self, at: Instant, error: String) {
        self.backoff.record(at);
        (self.awaits_restart, self.last_error) = (true, error);
    }

    pub(super) fn may_start(&self, now: Instant) -> Result<(), Error> {
        self.backoff.remaining(now).map_or(Ok(()), |wait| {
            Err(Error::BackingOff { seconds: wait.as_secs() + 1, last_error: self.last_error.clone() })
        })
    }

    pub(super) fn idle_since(&self) -> Option<Instant> {
        self.process.as_ref()?.idle_since()
    }

    /// How many of the processes here are in a call, and so cannot make room.
    pub(super) fn busy(&self) -> usize {
        let all = self.process.iter().cloned().chain(self.draining.iter().filter_map(Weak::upgrade));
        all.filter(|process| process.idle_since().is_none()).count()
    }

    /// Whether the slot holds nothing that must be kept, so that it can be removed.
    pub(super) fn is_vacant(&self, now: Instant) -> bool {
        self.configuration.is_none() && self.draining.is_empty() && self.backoff.is_forgiven(now)
    }

    pub(super) fn describe(&self, instance: &str) -> Vec<v1::Process> {
        let waiting = || v1::Process { state: State::BackingOff.into(), ..Default::default() };
        let current = self.process.as_deref().map(Process::describe).or(self.awaits_restart.then(waiting));
        let current = current.map(|process| v1::Process {
            restarts: self.restarts,
            last_error: self.last_error.clone(),
            ..process
        });
        let draining = self.draining.iter().filter_map(Weak::upgrade);
        let draining =
            draining.map(|process| v1::Process { state: State::Draining.into(), ..process.describe() });
        let all = current.into_iter().chain(draining);
        all.map(|process| v1::Process { instance: instance.to_owned(), ..process }).collect()
    }
}
