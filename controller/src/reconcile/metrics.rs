//! The controller's metrics. Those named `crossplane_*` are Crossplane's, so that its dashboards keep working.
//! No label names an object.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::Mutex;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;

use super::Reconciler;
use super::facts::Facts;
use crate::api::Names;
use crate::object::Key;
use crate::record::{Record, Trigger};
use crate::status::reason::WAITING;
use crate::status::{READY, Status, Truth};

type Labels = Vec<(&'static str, String)>;
type Durations = Family<Labels, Histogram>;

const SECONDS: [f64; 12] = [0.1, 1.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0];

pub struct Metrics {
    first_reconcile: Durations,
    first_readiness: Durations,
    deletion: Durations,
    drift: Durations,
    operations: Durations,
    /// When each object was last Synced, or nothing for a new one that has not been Ready yet.
    in_order: Mutex<HashMap<Key, Option<Timestamp>>>,
}

impl Default for Metrics {
    fn default() -> Self {
        let durations = || Durations::new_with_constructor(|| Histogram::new(SECONDS));
        Self {
            first_reconcile: durations(),
            first_readiness: durations(),
            deletion: durations(),
            drift: durations(),
            operations: durations(),
            in_order: Mutex::default(),
        }
    }
}

/// As Go prints a GroupVersionKind.
fn gvk(names: &Names) -> Labels {
    vec![("gvk", format!("{}/{}, Kind={}", names.group, names.version, names.kind))]
}

fn observe(durations: &Durations, facts: &Facts, since: Option<Timestamp>) {
    if let Some(since) = since {
        let seconds = facts.now.duration_since(since).as_secs_f64().max(0.0);
        durations.get_or_create(&gvk(&facts.kind.names)).observe(seconds);
    }
}

fn time_of(facts: &Facts, field: &str) -> Option<Timestamp> {
    facts.object.0["metadata"][field].as_str()?.parse().ok()
}

impl Metrics {
    /// The facts still hold the status as it was.
    pub(super) fn reported(&self, facts: &Facts, status: &Status, in_order: bool) {
        let (mut known, created) = (self.in_order.lock(), || time_of(facts, "creationTimestamp"));
        if facts.status.conditions.is_empty() {
            observe(&self.first_reconcile, facts, created());
            known.insert(facts.key.clone(), None);
        }
        let is_ready = status.condition(READY).is_some_and(|ready| ready.status == Truth::True);
        if in_order && is_ready && known.insert(facts.key.clone(), Some(facts.now)) == Some(None) {
            observe(&self.first_readiness, facts, created());
        }
    }

    /// The facts still hold the record as it was.
    pub(super) fn saved(&self, facts: &Facts, record: &Record) {
        let started = record.running().filter(|_| facts.record.running().is_none());
        if started.is_some_and(|intent| intent.operation.trigger == Trigger::Drift) {
            observe(&self.drift, facts, self.in_order.lock().get(&facts.key).copied().flatten());
        }
        let stamp = |record: &Record| record.last().map(|last| last.stamp);
        if let Some(last) = record.last().filter(|_| stamp(record) != stamp(&facts.record)) {
            let mut labels = gvk(&facts.kind.names);
            labels.push(("type", last.operation.kind.verb().to_owned()));
            labels.push(("outcome", format!("{:?}", last.ending).to_lowercase()));
            let took = last.finished_at.duration_since(last.operation.started_at);
            self.operations.get_or_create(&labels).observe(took.as_secs_f64().max(0.0));
        }
    }

    pub(super) fn released(&self, facts: &Facts) {
        observe(&self.deletion, facts, time_of(facts, "deletionTimestamp"));
    }

    pub(super) fn forget(&self, key: &Key) {
        self.in_order.lock().remove(key);
    }
}

pub struct Census(pub Arc<Reconciler>);

impl fmt::Debug for Census {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Census")
    }
}

impl Collector for Census {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let Reconciler { catalog, cluster, queue, operations, metrics, .. } = &*self.0;
        let [exists, ready, synced, stalled, waiting, drifted, depth] =
            std::array::from_fn(|_| Family::<Labels, Gauge>::default());
        let (now, mut oldest) = (self.0.surroundings.now(), 0);
        // Every replica sees every object, so a sum over replicas is right only if one counts.
        for names in catalog.kinds.iter().map(|kind| &kind.names).filter(|_| self.0.is_leading()) {
            let (labels, all) = (gvk(names), cluster.healths(names));
            exists.get_or_create(&labels).set(all.len() as i64);
            ready.get_or_create(&labels).set(all.iter().filter(|health| health.ready).count() as i64);
            synced.get_or_create(&labels).set(all.iter().filter(|health| health.synced).count() as i64);
            let ages = all.iter().filter_map(|it| Some(now.duration_since(it.operating_since?).as_secs()));
            oldest = ages.fold(oldest, i64::max);
            for (health, reason) in all.iter().filter_map(|health| Some((health, health.reason.as_ref()?))) {
                let labels = [labels.clone(), vec![("reason", reason.clone())]].concat();
                let is_waiting = reason.starts_with(WAITING);
                let counts = [(&stalled, health.stalled), (&waiting, is_waiting), (&drifted, health.drifted)];
                for (family, _) in counts.into_iter().filter(|(_, counts)| *counts) {
                    family.get_or_create(&labels).inc();
                }
            }
        }
        for (cause, due) in queue.depths() {
            depth.get_or_create(&vec![("cause", format!("{cause:?}").to_lowercase())]).set(due as i64);
        }
        let [leader, running, oldest] = [i64::from(self.0.is_leading()), operations.running() as i64, oldest]
            .map(|value| {
                let gauge: Gauge = Gauge::default();
                gauge.set(value);
                gauge
            });
        let all: [(&str, &str, &dyn EncodeMetric); 15] = [
            ("crossplane_managed_resource_exists", "Managed resources.", &exists),
            ("crossplane_managed_resource_ready", "Those with Ready True.", &ready),
            ("crossplane_managed_resource_synced", "Those with Synced True.", &synced),
            (
                "crossplane_managed_resource_first_time_to_reconcile_seconds",
                "From creation to the first status.",
                &metrics.first_reconcile,
            ),
            (
                "crossplane_managed_resource_first_time_to_readiness_seconds",
                "From creation to Ready.",
                &metrics.first_readiness,
            ),
            (
                "crossplane_managed_resource_deletion_seconds",
                "From deletion to the finalizer's removal.",
                &metrics.deletion,
            ),
            (
                "crossplane_managed_resource_drift_seconds",
                "From the last empty plan to the repair of drift.",
                &metrics.drift,
            ),
            ("trestle_operation_seconds", "Completed operations.", &metrics.operations),
            ("trestle_operations_running", "Operations that this controller waits for.", &running),
            ("trestle_stalled_objects", "Objects that need a person.", &stalled),
            ("trestle_waiting_objects", "Objects that wait for something.", &waiting),
            ("trestle_drifted_objects", "Objects whose resource has changed in the cloud.", &drifted),
            ("trestle_oldest_operation_seconds", "The age of the oldest running operation.", &oldest),
            ("trestle_queue_depth", "Passes that are due, and wait for a worker.", &depth),
            ("trestle_leader", "1 if this controller may start operations.", &leader),
        ];
        all.into_iter().try_for_each(|(name, help, metric)| {
            metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)
        })
    }
}
