//! The processes of one instance, or a provider's unconfigured spares.

use std::sync::{Arc, Weak};

use bytes::Bytes;
use parking_lot::{Mutex, MutexGuard};
use prost::Message;
use tokio::{sync::Semaphore, time::Instant};
use trestle_proto::{
    tfplugin6::configure_provider::Request,
    v1::{self, process::State},
};

use super::{
    Error,
    backoff::Backoff,
    placement::{LANES, Lane, Load},
    process::{Lease, Process},
};
use crate::metrics;
use crate::protocol::schema::Schema;

/// A configuration that the provider accepted. It outlives its process, and is replayed to the next.
pub(super) struct Configuration {
    pub(super) request: Bytes,
    pub(super) answer: Bytes,
    pub(super) schema: Arc<Schema>,
}

impl Configuration {
    /// Compares decoded configurations, since one value has many msgpack encodings.
    pub(super) fn is_same_as(&self, request: &Bytes) -> bool {
        let meaning = |request: &Bytes| {
            let (config, request) = (self.schema.settings(request)?, Request::decode(request.clone()).ok()?);
            Some((config, request.terraform_version, request.client_capabilities))
        };
        self.request == request || meaning(request).is_some_and(|new| meaning(&self.request) == Some(new))
    }
}

pub(super) struct Slot {
    /// Held while the instance is given another configuration.
    pub(super) configuring: tokio::sync::Mutex<()>,
    /// For each lane, held while a call gets a process, so that the calls behind it can join that one.
    pub(super) turns: [tokio::sync::Mutex<()>; LANES],
    /// One apply at a time is on trial.
    pub(super) trial: Arc<Semaphore>,
    /// How many calls may run alone. A slow apply must not hold up reads, so each has a count.
    pub(super) lone_reads: Arc<Semaphore>,
    pub(super) lone_applies: Arc<Semaphore>,
    occupancy: Mutex<Occupancy>,
}

impl Slot {
    pub(super) fn new(max_alone: usize) -> Arc<Slot> {
        let [trial, lone_reads, lone_applies] = [1, max_alone, max_alone].map(Semaphore::new).map(Arc::new);
        let (configuring, turns, occupancy) = Default::default();
        Arc::new(Slot { configuring, turns, trial, lone_reads, lone_applies, occupancy })
    }

    /// The slot's contents, after recording the crashes of processes that have exited.
    pub(super) fn look(&self) -> MutexGuard<'_, Occupancy> {
        let mut occupancy = self.occupancy.lock();
        occupancy.retire(Process::is_stopping);
        let exited: Vec<_> = occupancy.processes.extract_if(.., |it| it.plugin.exit().is_some()).collect();
        for (process, exit) in exited.iter().filter_map(|process| Some((process, process.plugin.exit()?))) {
            // The quarantine deals with a call's crash. A backoff here would punish every other caller.
            if !process.died_in_a_call() {
                occupancy.backoff.record(exit.at);
            }
            (occupancy.awaits_restart, occupancy.last_error) = (true, exit.to_string());
        }
        occupancy.draining.retain(|process| process.strong_count() > 0);
        occupancy
    }
}

#[derive(Default)]
pub(super) struct Occupancy {
    pub(super) configuration: Option<Arc<Configuration>>,
    /// Oldest first.
    pub(super) processes: Vec<Arc<Process>>,
    draining: Vec<Weak<Process>>,
    backoff: Backoff,
    awaits_restart: bool,
    restarts: u32,
    last_error: String,
}

impl Occupancy {
    pub(super) fn lease(&self, lane: Lane, choose: impl FnOnce(&[Load]) -> Option<usize>) -> Option<Lease> {
        let loads: Vec<_> = self.processes.iter().map(|process| process.load()).collect();
        Some(self.processes[choose(&loads)?].lease(lane))
    }

    pub(super) fn install(&mut self, process: Arc<Process>, lane: Lane) -> Lease {
        if std::mem::take(&mut self.awaits_restart) {
            self.restarts += 1;
            metrics::restarted(&process.plugin.provider);
        }
        self.processes.push(process.clone());
        process.lease(lane)
    }

    pub(super) fn take_idle(&mut self) -> Option<Arc<Process>> {
        let index = self.processes.iter().position(|it| it.load().lane.is_none() && !it.load().aged)?;
        Some(self.processes.remove(index))
    }

    /// Lets these processes end once their calls have. The configuration stays.
    pub(super) fn retire(&mut self, mut which: impl FnMut(&Process) -> bool) {
        let retired = self.processes.extract_if(.., |process| which(process));
        self.draining.extend(retired.map(|process| Arc::downgrade(&process)));
    }

    pub(super) fn unconfigure(&mut self) {
        self.retire(|_| true);
        (self.configuration, self.restarts, self.awaits_restart) = (None, 0, false);
    }

    /// A process could not be started or configured.
    pub(super) fn fail(&mut self, at: Instant, error: String) {
        self.backoff.record(at);
        (self.awaits_restart, self.last_error) = (true, error);
    }

    pub(super) fn may_start(&self, now: Instant) -> Result<(), Error> {
        self.backoff.remaining(now).map_or(Ok(()), |wait| {
            Err(Error::BackingOff { seconds: wait.as_secs() + 1, last_error: self.last_error.clone() })
        })
    }

    /// How many of the processes here run an apply, and so may not make room for a long time.
    pub(super) fn applying(&self) -> usize {
        let all = self.processes.iter().cloned().chain(self.draining.iter().filter_map(Weak::upgrade));
        all.filter(|process| matches!(process.load().lane, Some(Lane::Applies | Lane::Trial))).count()
    }

    /// Whether the slot holds nothing that must be kept, so that it can be removed.
    pub(super) fn is_vacant(&self, now: Instant) -> bool {
        self.configuration.is_none() && self.draining.is_empty() && self.backoff.is_forgiven(now)
    }

    pub(super) fn describe(&self, instance: &str) -> Vec<v1::Process> {
        let waiting = v1::Process { state: State::BackingOff.into(), ..Default::default() };
        let waiting = Some(waiting).filter(|_| self.awaits_restart && self.processes.is_empty());
        let current = self.processes.iter().map(|process| process.describe()).chain(waiting);
        let current = current.map(|process| v1::Process {
            restarts: self.restarts,
            last_error: self.last_error.clone(),
            ..process
        });
        let draining = self.draining.iter().filter_map(Weak::upgrade);
        let draining =
            draining.map(|process| v1::Process { state: State::Draining.into(), ..process.describe() });
        let all = current.chain(draining);
        all.map(|process| v1::Process { instance: instance.to_owned(), ..process }).collect()
    }
}
