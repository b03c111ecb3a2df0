//! Previews in the order of dependencies. What one object will show is put into the caches, which wakes those that
//! depend on it, until nothing is new.

use std::collections::{BTreeMap, BTreeSet};

use futures::{StreamExt, stream};
use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use serde_json::json;
use trestle_proto::Value;

use super::facts::{Facts, Goal};
use super::pass::Pass;
use super::{Preview, Prospect, Reconciler, report};
use crate::api::{SecretName, UNKNOWN};
use crate::cluster::{Cluster, Dependency, Freshness, Purpose, Standing};
use crate::object::{Key, Object};
use crate::status::{PlanAction, READY, SYNCED, Status};

const READS_AT_ONCE: usize = 8;

/// An object and its connection Secret, as they would be once it is applied.
pub struct Forecast {
    object: Object,
    secret: Option<(SecretName, Secret)>,
}

pub fn will_change(source: &Standing) -> bool {
    source.values["status"]["lastOperation"]["id"] == UNKNOWN
}

impl Reconciler {
    /// Previews the subjects, and any other object that would change because of them or of what `foresee` puts into
    /// the cluster. `progress` is told how many are done.
    pub async fn preview_all(
        &self,
        subjects: &BTreeMap<Key, Object>,
        foresee: impl FnOnce(&Cluster),
        mut progress: impl FnMut(usize),
    ) -> BTreeMap<Key, Preview> {
        let others: BTreeSet<_> = self
            .catalog
            .kinds
            .iter()
            .flat_map(|kind| self.cluster.keys(&kind.names))
            .filter(|key| !subjects.contains_key(key))
            .collect();
        for key in &others {
            self.note_dependencies(key).await;
        }
        self.cluster.take_woken();
        foresee(&self.cluster);
        self.configure_all().await;

        let (mut previews, mut objects) = (BTreeMap::new(), subjects.clone());
        let mut due: BTreeSet<_> = subjects.keys().cloned().collect();
        // No chain is longer, so this only ends a cycle of references to values that keep changing.
        for _ in 0..=subjects.len() + others.len() {
            due.extend(
                self.cluster
                    .take_woken()
                    .into_iter()
                    .filter(|it| subjects.contains_key(it) || others.contains(it)),
            );
            if due.is_empty() {
                break;
            }
            for key in &due {
                objects.entry(key.clone()).or_insert_with(|| self.cluster.cached(key).unwrap_or_default());
            }
            let round = stream::iter(std::mem::take(&mut due))
                .map(async |key| (self.preview(&key, objects[&key].clone()).await, key));
            let (mut round, mut forecasts) = (round.buffered(READS_AT_ONCE), Vec::new());
            while let Some(((preview, forecast), key)) = round.next().await {
                forecasts.push((key.clone(), forecast));
                previews.insert(key, preview);
                progress(previews.len());
            }
            for (key, forecast) in forecasts.into_iter().filter(|(key, _)| !objects[key].is_deleting()) {
                let Forecast { object, secret } =
                    forecast.unwrap_or_else(|| Forecast { object: objects[&key].clone(), secret: None });
                self.cluster.foresee(&key, &object);
                if let Some((name, secret)) = secret {
                    self.cluster.foresee_secret(&name, secret);
                }
            }
        }
        previews.retain(|key, preview| subjects.contains_key(key) || preview.prospect != Prospect::NoChange);
        previews
    }

    /// As a pass would, but from the object alone.
    async fn note_dependencies(&self, key: &Key) {
        let Some((kind, object)) = self.kind(key).zip(self.cluster.cached(key)) else { return };
        let Ok(arguments) = kind.arguments(&object.0) else { return };
        let secrets = arguments
            .secrets()
            .into_iter()
            .map(|(name, key)| Dependency::Secret(name, key, Purpose::Resource));
        let sources = self.locate(&arguments.sources).await.unwrap_or_default();
        let sources = sources.into_iter().map(|(.., source)| Dependency::Source(source, Purpose::Resource));
        let targets = Status::of(&object).resolved_references.into_iter().flat_map(|it| it.targets);
        let targets = targets.filter_map(|target| Key::parse(&target)).map(Dependency::Object);
        secrets.chain(sources).chain(targets).for_each(|dependency| self.cluster.depend(key, dependency));
    }

    /// While every value is still known, since no provider can be configured with one that is not.
    async fn configure_all(&self) {
        for config_kind in &self.catalog.config_kinds {
            let Some(kind) =
                self.catalog.kinds.iter().find(|kind| kind.config_group == config_kind.names.group)
            else {
                continue;
            };
            for key in self.cluster.keys(&config_kind.names) {
                let object = self.cluster.cached(&key).unwrap_or_default();
                // Each object that uses it reports the failure.
                let _ = self.peek_configuration(kind, &(&key).into(), &object).await;
            }
        }
    }
}

impl Pass<'_> {
    pub(super) async fn forecast(&self, mut object: Object, preview: &Preview) -> Option<Forecast> {
        let (facts, action) = (&self.facts, preview.plan.as_ref().map(|plan| plan.action));
        let state = with_marks(next_state(facts, preview.prospect, action)?);
        let name = match action.filter(|_| preview.prospect == Prospect::Change) {
            // Whatever is inside a resource goes with it, even if its successor has the same name.
            Some(PlanAction::Replace) => Some(UNKNOWN.to_owned()),
            Some(PlanAction::Create) => facts.chosen_name().or(Some(UNKNOWN.to_owned())),
            _ => facts.record.target().external_name.clone(),
        };
        let is_changing = preview.prospect != Prospect::NoChange;
        let operation =
            if is_changing { json!({"id": UNKNOWN}) } else { object.0["status"]["lastOperation"].take() };
        let conditions = [SYNCED, READY].map(|kind| json!({"type": kind, "status": "True"}));
        let shown = facts.kind.at_provider(&state, &object.0, &facts.secret_texts());
        object.0["status"] = json!({"conditions": conditions, "atProvider": shown, "externalName": name, "lastOperation": operation});

        let Some(name) = facts.kind.settings(&object.0).connection_secret else {
            return Some(Forecast { object, secret: None });
        };
        let present = self.world.cluster.secret(&name, Freshness::Cached).await.ok()?;
        let mut secret = report::connection_secret(facts, &name, present.as_deref(), Some(&state)).ok()?;
        // A map or a list that is unknown has keys that cannot be listed.
        if let Some(data) = secret.as_mut().and_then(|secret| secret.data.as_mut())
            && data.values().any(|value| value.0 == UNKNOWN.as_bytes())
        {
            data.insert(UNKNOWN.to_owned(), ByteString(UNKNOWN.into()));
        }
        Some(Forecast { object, secret: secret.map(|secret| (name, secret)) })
    }
}

fn next_state(facts: &Facts, prospect: Prospect, action: Option<PlanAction>) -> Option<Value> {
    let goal = match (prospect, action) {
        (Prospect::NoChange, _) => return Some(facts.observed(&[])?.state.value.clone()),
        (Prospect::Read, _) => {
            let config = &facts.known_inputs()?.desired.config;
            let fields = facts.kind.schema.block.fields.iter().map(|(name, field)| {
                let is_read = field.computed && config.attr(name).is_null();
                (name.clone(), if is_read { Value::Unknown } else { config.attr(name).clone() })
            });
            return Some(Value::Map(fields.collect()));
        }
        (Prospect::Change, Some(PlanAction::Create | PlanAction::Replace)) => &Goal::Create,
        // Each further plan of an update inherits more than the one before it.
        (Prospect::Change, Some(PlanAction::Update)) => facts
            .learned
            .plans
            .keys()
            .filter(|it| matches!(it, Goal::Update { .. }))
            .max_by_key(|it| it.inherited().len())?,
        _ => return None,
    };
    Some(facts.learned.plans.get(goal)?.as_ref().ok()?.planned.value.clone())
}

/// With [`UNKNOWN`] for each unknown, since JSON and Secrets have no such thing.
fn with_marks(value: Value) -> Value {
    match value {
        Value::Unknown => Value::String(UNKNOWN.to_owned()),
        Value::List(items) => Value::List(items.into_iter().map(with_marks).collect()),
        Value::Set(items) => Value::Set(items.into_iter().map(with_marks).collect()),
        Value::Map(entries) => {
            Value::Map(entries.into_iter().map(|(key, it)| (key, with_marks(it))).collect())
        }
        Value::Dynamic(_, value) => with_marks(*value),
        known => known,
    }
}
