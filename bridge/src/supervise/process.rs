//! A provider process, and the leases that keep it alive while calls use it.

use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
};

use bytes::Bytes;
use parking_lot::Mutex;
use prost::Message;
use tokio::time::Instant;
use tonic::Status;
use trestle_proto::{
    Scrubber, Value,
    tfplugin6::configure_provider,
    v1::{self, process::State},
};

use crate::metrics;
use crate::{
    launch::Plugin,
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
    configuration: OnceLock<Bytes>,
    activity: Mutex<Activity>,
}

struct Activity {
    calls: u32,
    last_call: Instant,
}

impl Process {
    pub(super) fn new(plugin: Plugin, schema: Arc<Schema>) -> Arc<Process> {
        let activity = Mutex::new(Activity { calls: 0, last_call: Instant::now() });
        Arc::new(Process { plugin, schema, configuration: OnceLock::new(), activity })
    }

    pub(super) async fn configure(&self, request: Bytes) -> Result<Bytes, Status> {
        self.configuration.set(request.clone()).expect("only unconfigured processes are handed out");
        self.call(Rpc::ConfigureProvider, request).await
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
        if let Some(request) = self.configuration.get()
            && let Ok(request) = configure_provider::Request::decode(request.clone())
            && let Some(config) = self.schema.provider_config(request.config.as_ref())
            && let Some(schema) = self.schema.parsed()
        {
            scrubber.add_secrets(&schema.provider.block, &config);
            add_unmarked(&mut scrubber, &config);
        }
        scrubber
    }

    pub(super) fn lease(self: &Arc<Self>) -> Lease {
        self.activity.lock().calls += 1;
        Lease(self.clone())
    }

    pub(super) fn idle_since(&self) -> Option<Instant> {
        let activity = self.activity.lock();
        (activity.calls == 0).then_some(activity.last_call)
    }

    pub(super) fn describe(&self) -> v1::Process {
        let state = if self.configuration.get().is_some() { State::Configured } else { State::Unconfigured };
        v1::Process {
            state: state.into(),
            pid: self.plugin.pid,
            protocol: self.plugin.protocol as u32,
            memory_bytes: self.plugin.resident_bytes().unwrap_or_default(),
            calls_in_flight: self.activity.lock().calls,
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
pub(crate) struct Lease(Arc<Process>);

impl Deref for Lease {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.0
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut activity = self.0.activity.lock();
        *activity = Activity { calls: activity.calls - 1, last_call: Instant::now() };
    }
}
