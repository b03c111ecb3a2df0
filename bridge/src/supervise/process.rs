//! A provider process, and the leases that keep it alive while calls use it.

use std::{
    collections::BTreeMap,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::time::Instant;
use tonic::Status;
use trestle_proto::{
    Scrubber, Value,
    v1::{self, process::State},
};
use trestle_telemetry::blocking;

use super::{
    files::NamedFiles,
    placement::{Lane, Load},
};
use crate::{
    launch::Plugin,
    metrics,
    protocol::{
        rpc::Rpc,
        schema::{Schema, names_a_secret},
    },
};

/// The process ends when its slot and its last lease have dropped it, so calls in flight always finish.
pub(crate) struct Process {
    pub(crate) plugin: Plugin,
    pub(crate) schema: Arc<Schema>,
    /// The one ConfigureProvider request that it will ever get: a second would redirect calls in flight.
    configuration: OnceLock<(Bytes, NamedFiles)>,
    activity: Mutex<Activity>,
}

struct Activity {
    /// By number, and so oldest first.
    calls: BTreeMap<u64, Call>,
    last_call: Instant,
    opened: Instant,
    aged: bool,
    /// An apply in it has been cancelled. It takes no more calls, since StopProvider would end those too.
    stopping: bool,
    /// A call has seen it exit.
    broke_a_call: bool,
}

struct Call {
    lane: Lane,
    began: Instant,
    cancelled: bool,
}

impl Process {
    pub(super) fn new(plugin: Plugin, schema: Arc<Schema>) -> Arc<Process> {
        let (calls, now) = (BTreeMap::new(), Instant::now());
        let activity = Activity {
            calls,
            last_call: now,
            opened: now,
            aged: false,
            stopping: false,
            broke_a_call: false,
        };
        Arc::new(Process { plugin, schema, configuration: OnceLock::new(), activity: Mutex::new(activity) })
    }

    pub(super) async fn configure(&self, request: Bytes) -> Result<Bytes, Status> {
        let settings = self.schema.settings(&request).unwrap_or_default();
        let files = blocking(move || NamedFiles::find(&settings)).await;
        let is_first = self.configuration.set((request.clone(), files)).is_ok();
        assert!(is_first, "only unconfigured processes are handed out");
        let answer = self.call(Rpc::ConfigureProvider, request).await;
        self.activity.lock().opened = Instant::now();
        answer
    }

    pub(crate) async fn call(&self, rpc: Rpc, request: Bytes) -> Result<Bytes, Status> {
        let began = Instant::now();
        let answer = self.plugin.unary(rpc, request).await;
        metrics::called(&self.plugin.provider, rpc, answer.is_ok(), began.elapsed());
        answer.map_err(|status| self.scrub_error(&status))
    }

    /// A provider's error may quote its configuration.
    pub(crate) fn scrub_error(&self, status: &Status) -> Status {
        Status::new(status.code(), self.scrubber().scrub(status.message()))
    }

    /// Knows the secrets in this process's configuration.
    pub(crate) fn scrubber(&self) -> Scrubber {
        let mut scrubber = Scrubber::default();
        if let Some((request, _)) = self.configuration.get()
            && let Some(config) = self.schema.settings(request)
            && let Some(schema) = self.schema.provider()
        {
            scrubber.add_secrets(&schema.block, &config);
            add_unmarked(&mut scrubber, &config);
        }
        scrubber
    }

    pub(super) fn lease(self: &Arc<Self>, lane: Lane) -> Lease {
        let calls = &mut self.activity.lock().calls;
        let number = calls.last_key_value().map_or(0, |(last, _)| last + 1);
        calls.insert(number, Call { lane, began: Instant::now(), cancelled: false });
        Lease { process: self.clone(), number }
    }

    pub(super) fn load(&self) -> Load {
        let Activity { calls, last_call, opened, aged, .. } = &*self.activity.lock();
        let since = calls.values().next().map_or(*last_call, |oldest| oldest.began);
        Load { lane: calls.values().map(|call| call.lane).max(), since, opened: *opened, aged: *aged }
    }

    /// It blocks.
    pub(super) fn files_have_changed(&self) -> bool {
        self.configuration.get().is_some_and(|(_, files)| files.have_changed())
    }

    pub(super) fn mark_aged(&self) {
        self.activity.lock().aged = true;
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.activity.lock().stopping
    }

    pub(super) fn has_only_cancelled_calls(&self) -> bool {
        self.activity.lock().calls.values().all(|call| call.cancelled)
    }

    /// Of a process that has exited: whether a call may have caused that.
    pub(super) fn died_in_a_call(&self) -> bool {
        let activity = self.activity.lock();
        activity.broke_a_call || !activity.calls.is_empty()
    }

    /// Without its memory, which is read from a file.
    pub(super) fn describe(&self) -> v1::Process {
        let activity = self.activity.lock();
        let state = match self.configuration.get() {
            _ if activity.aged => State::Draining,
            Some(_) => State::Configured,
            None => State::Unconfigured,
        };
        v1::Process {
            state: state.into(),
            pid: self.plugin.pid,
            protocol: self.plugin.protocol as u32,
            calls_in_flight: activity.calls.len() as u32,
            ..Default::default()
        }
    }
}

fn add_unmarked(scrubber: &mut Scrubber, settings: &Value) {
    match settings {
        Value::List(items) | Value::Set(items) => items.iter().for_each(|item| add_unmarked(scrubber, item)),
        Value::Map(entries) => entries.iter().for_each(|(name, value)| match value {
            Value::String(text) if names_a_secret(name) => scrubber.add(text),
            _ => add_unmarked(scrubber, value),
        }),
        _ => {}
    }
}

/// One call's hold on a process.
pub(crate) struct Lease {
    process: Arc<Process>,
    number: u64,
}

impl Lease {
    pub(super) fn mark_cancelled(&self) {
        let mut activity = self.activity.lock();
        activity.stopping = true;
        activity.calls.entry(self.number).and_modify(|call| call.cancelled = true);
    }
}

impl Deref for Lease {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut activity = self.process.activity.lock();
        activity.calls.remove(&self.number);
        activity.last_call = Instant::now();
        activity.broke_a_call |= self.process.plugin.exit().is_some();
    }
}
