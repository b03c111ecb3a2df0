//! The bridge's metrics. No label names an object or a configuration, so their number stays small.

use std::{fmt, sync::Arc, sync::LazyLock, time::Duration};

use prometheus_client::{
    collector::Collector,
    encoding::{DescriptorEncoder, EncodeMetric},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use trestle_proto::v1::operation::State;

use crate::{journal::Journal, protocol::rpc::Rpc, supervise::Supervisor};

type Labels = Vec<(&'static str, String)>;

static CALLS: LazyLock<Family<Labels, Counter>> = LazyLock::new(Family::default);
static CALL_SECONDS: LazyLock<Family<Labels, Histogram>> =
    LazyLock::new(|| Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.004, 4.0, 11))));
static RESTARTS: LazyLock<Family<Labels, Counter>> = LazyLock::new(Family::default);

/// A response with error diagnostics counts as answered, since the gRPC call succeeded.
pub(crate) fn called(provider: &str, rpc: Rpc, answered: bool, took: Duration) {
    let mut labels = vec![("provider", provider.to_owned()), ("call", format!("{rpc:?}"))];
    CALL_SECONDS.get_or_create(&labels).observe(took.as_secs_f64());
    labels.push(("outcome", if answered { "answered" } else { "broken" }.to_owned()));
    CALLS.get_or_create(&labels).inc();
}

pub(crate) fn restarted(provider: &str) {
    RESTARTS.get_or_create(&vec![("provider", provider.to_owned())]).inc();
}

pub(crate) fn register(registry: &mut Registry, supervisor: Arc<Supervisor>, journal: Arc<Journal>) {
    // A counter that first appears as 1 shows no increase.
    for provider in supervisor.names() {
        drop(RESTARTS.get_or_create(&vec![("provider", provider)]));
    }
    registry.register("trestle_provider_calls", "Calls that reached a provider", CALLS.clone());
    registry.register("trestle_provider_call_seconds", "How long providers took", CALL_SECONDS.clone());
    registry.register("trestle_provider_restarts", "Processes started again after a crash", RESTARTS.clone());
    registry.register_collector(Box::new(Census { supervisor, journal }));
}

struct Census {
    supervisor: Arc<Supervisor>,
    journal: Arc<Journal>,
}

impl fmt::Debug for Census {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Census")
    }
}

impl Collector for Census {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let [processes, memory, wanted, entries] =
            std::array::from_fn(|_| Family::<Labels, Gauge>::default());
        for provider in self.supervisor.describe() {
            let (labels, running) =
                (vec![("provider", provider.name)], provider.processes.iter().filter(|it| it.pid != 0));
            processes.get_or_create(&labels).set(running.clone().count() as i64);
            memory.get_or_create(&labels).set(running.map(|process| process.memory_bytes as i64).sum());
        }
        wanted.get_or_create(&Vec::new()).set(self.supervisor.waiting() as i64);
        let operations = self.journal.watch(None).0;
        for state in [State::Running, State::Succeeded, State::Failed, State::Lost] {
            let count = operations.iter().filter(|operation| operation.state() == state).count();
            entries.get_or_create(&vec![("state", state.as_str_name().to_lowercase())]).set(count as i64);
        }
        for (name, help, family) in [
            ("trestle_provider_processes", "Running provider processes.", processes),
            ("trestle_provider_memory_bytes", "Their resident memory.", memory),
            (
                "trestle_provider_processes_wanted",
                "Processes that wait for a place under --max-processes.",
                wanted,
            ),
            ("trestle_journal_entries", "Applies that are running or not yet acknowledged.", entries),
        ] {
            family.encode(encoder.encode_descriptor(name, help, None, family.metric_type())?)?;
        }
        Ok(())
    }
}
