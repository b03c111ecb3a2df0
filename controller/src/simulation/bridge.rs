//! A pod's bridge, with its journal and its provider.

use std::collections::{BTreeMap, BTreeSet};

use prost::Message;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};
use tonic::Status;
use trestle_proto::metadata::Refusal;
use trestle_proto::tfplugin6::attribute_path::{Step, step::Selector};
use trestle_proto::tfplugin6::diagnostic::Severity;
use trestle_proto::tfplugin6::{
    AttributePath, Diagnostic, DynamicValue, apply_resource_change as apply, configure_provider as configure,
    import_resource_state as import, plan_resource_change as plan, read_resource as read,
    upgrade_resource_state as upgrade, validate_provider_config as validate_provider,
    validate_resource_config as validate,
};
use trestle_proto::v1::operation::State;
use trestle_proto::{Value, v1};

use super::cloud::{CATALOG, text, ty, with};
use super::pod::Life;
use super::{Fault, Sim, World};
use crate::bridge::{Bridge, Reply, Route};
use crate::object::Key;
use crate::record::OperationId;

pub struct Sidecar {
    journal: String,
    pub entries: BTreeMap<String, Entry>,
    fenced: BTreeSet<String>,
    configured: bool,
    down_until: Instant,
}

pub struct Entry {
    pub operation: v1::Operation,
    result: Vec<u8>,
    /// Dropped when the operation ends.
    running: Option<watch::Sender<()>>,
}

impl Sidecar {
    pub fn new(journal: String) -> Self {
        Self {
            journal,
            entries: BTreeMap::new(),
            fenced: BTreeSet::new(),
            configured: false,
            down_until: Instant::now(),
        }
    }

    pub fn restart(&mut self, up_at: Instant) {
        (self.configured, self.down_until) = (false, up_at);
        self.fenced.clear();
        for entry in self.entries.values_mut().filter(|entry| entry.running.is_some()) {
            entry.running = None;
            entry.operation.set_state(State::Lost);
        }
    }
}

fn wire(value: &Value) -> Option<DynamicValue> {
    Some(value.to_wire(ty()).unwrap())
}

fn value(wire: &Option<DynamicValue>) -> Value {
    Value::from_wire(wire.as_ref(), ty()).unwrap()
}

fn errors(summary: Option<String>) -> Vec<Diagnostic> {
    let error = |summary| Diagnostic { severity: Severity::Error.into(), summary, ..Diagnostic::default() };
    summary.map(error).into_iter().collect()
}

impl Life {
    async fn call<T>(&self, what: &str, serve: impl FnOnce(&mut World) -> Reply<T>) -> Reply<T> {
        let fault = self.effect(what).await;
        let unreachable = Status::unavailable("connection reset");
        let answer = {
            let mut world = self.sim.world();
            if fault == Some(Fault::FailsBefore) || world.pods[self.pod].sidecar.down_until > Instant::now() {
                return Err(unreachable);
            }
            serve(&mut world)
        };
        self.way_back().await;
        if fault == Some(Fault::ReplyLost) { Err(unreachable) } else { answer }
    }

    async fn provider<T>(&self, what: &str, serve: impl FnOnce(&mut World) -> Reply<T>) -> Reply<T> {
        self.call(what, |world| match world.pods[self.pod].sidecar.configured {
            true => serve(world),
            false => Err(Refusal::NotConfigured.status("not configured")),
        })
        .await
    }
}

impl Sim {
    /// An apply, detached from its caller. One that is cut off has either reached the cloud or never will.
    async fn run_apply(self, pod: usize, id: String, request: apply::Request) {
        let entry = |world: &mut World| {
            world
                .pods
                .get_mut(pod)?
                .sidecar
                .entries
                .get(&id)
                .filter(|entry| entry.running.is_some())
                .map(drop)
        };
        let (prior, planned) = (value(&request.prior_state), value(&request.planned_state));
        let before = self.world().millis(0..2500);
        sleep(before).await;
        let fault = self.effect(pod, "the provider's call to the cloud").await;
        let outcome = {
            let mut world = self.world();
            let Some(()) = entry(&mut world) else { return };
            let outcome = match fault {
                Some(Fault::FailsBefore) => Err("the cloud is unreachable".to_owned()),
                _ => world.cloud.apply(&request.type_name, &prior, &planned),
            };
            world.tell(format!(
                "cloud: {id:.8} gives {:?}",
                outcome.as_ref().map(Value::to_plain_json).map(|it| it.to_string())
            ));
            world.check_cloud();
            outcome
        };
        let after = self.world().millis(0..1500);
        sleep(after).await;
        self.effect(pod, "the journaling of a result").await;

        let timed_out = (fault == Some(Fault::ReplyLost)).then(|| "the cloud did not answer".to_owned());
        let (state, error) = match outcome {
            // A provider that knows the name drops the ID on an error. One that had to be told it, keeps it.
            Ok(_) if timed_out.is_some() && prior.is_null() && request.type_name == "sim_named" => {
                (Value::Null, timed_out)
            }
            Ok(state) => (state, timed_out),
            // A failed update returns the rejected values, and a failed delete returns null.
            Err(error) => (if prior.is_null() { Value::Null } else { planned }, Some(error)),
        };
        let mut world = self.world();
        let Some(()) = entry(&mut world) else { return };
        let entry = world.pods[pod].sidecar.entries.get_mut(&id).unwrap();
        entry.running = None;
        entry.operation.set_state(if error.is_some() { State::Failed } else { State::Succeeded });
        entry.operation.diagnostics.extend(error.clone());
        entry.result =
            apply::Response { new_state: wire(&state), diagnostics: errors(error), ..Default::default() }
                .encode_to_vec();
    }
}

#[tonic::async_trait]
impl Bridge for Life {
    async fn providers(&self) -> Reply<Vec<v1::Provider>> {
        Ok(Vec::new())
    }

    async fn validate_provider(
        &self,
        _: &Route,
        _: validate_provider::Request,
    ) -> Reply<validate_provider::Response> {
        Ok(Default::default())
    }

    async fn configure(&self, _: &Route, _: configure::Request) -> Reply<configure::Response> {
        self.call("Configure", |world| {
            world.pods[self.pod].sidecar.configured = true;
            Ok(Default::default())
        })
        .await
    }

    async fn upgrade(&self, _: &Route, _: upgrade::Request) -> Reply<upgrade::Response> {
        Err(Status::internal("the provider's version never changes here"))
    }

    async fn read(&self, _: &Route, request: read::Request) -> Reply<read::Response> {
        let state = value(&request.current_state);
        self.provider("Read", |world| {
            world.memory.first_reads.entry(text(&state, "id").to_owned()).or_insert_with(Instant::now);
            Ok(read::Response { new_state: wire(&world.cloud.read(&state)), ..Default::default() })
        })
        .await
    }

    async fn import(
        &self,
        _: &Route,
        import::Request { type_name, id, .. }: import::Request,
    ) -> Reply<import::Response> {
        let state = wire(&with(CATALOG.kinds[0].schema.block.omitted(), "id", Value::String(id)));
        let imported_resources = vec![import::ImportedResource { type_name, state, ..Default::default() }];
        self.provider("Import", |_| Ok(import::Response { imported_resources, ..Default::default() })).await
    }

    async fn validate(&self, _: &Route, request: validate::Request) -> Reply<validate::Response> {
        let invalid =
            (text(&value(&request.config), "size") == "invalid").then(|| "that is no size".to_owned());
        self.provider("Validate", |_| Ok(validate::Response { diagnostics: errors(invalid) })).await
    }

    async fn plan(&self, _: &Route, request: plan::Request) -> Reply<plan::Response> {
        let mut planned = value(&request.proposed_new_state);
        if value(&request.prior_state).is_null() {
            planned = with(planned, "id", Value::Unknown);
        }
        let zone = AttributePath {
            steps: vec![Step { selector: Some(Selector::AttributeName("zone".to_owned())) }],
        };
        let response = plan::Response {
            planned_state: wire(&planned),
            requires_replace: vec![zone],
            ..Default::default()
        };
        self.provider("Plan", |_| Ok(response)).await
    }

    async fn apply(&self, _: &Route, id: &OperationId, subject: &Key, request: apply::Request) -> Reply<()> {
        let accept = |world: &mut World| {
            if world.pods[self.pod].sidecar.fenced.contains(&id.0) {
                return Err(Refusal::Invalid.status("the id is fenced"));
            }
            world.check_apply(subject, id, &value(&request.prior_state), &value(&request.planned_state));
            let (running, ended) = watch::channel(());
            let mut operation =
                v1::Operation { id: id.0.clone(), subject: subject.to_string(), ..Default::default() };
            operation.set_state(State::Running);
            let entry = Entry { operation, result: Vec::new(), running: Some(running) };
            world.pods[self.pod].sidecar.entries.insert(id.0.clone(), entry);
            tokio::spawn(self.sim.clone().run_apply(self.pod, id.0.clone(), request));
            Ok(ended)
        };
        let _ = self.provider("Apply", accept).await?.changed().await;
        self.way_back().await;
        Ok(())
    }

    async fn operation(&self, request: v1::GetOperationRequest) -> Reply<v1::GetOperationResponse> {
        self.call("GetOperation", |world| {
            let Sidecar { journal, entries, fenced, .. } = &mut world.pods[self.pod].sidecar;
            let entry = entries.get(&request.id);
            fenced.extend((entry.is_none() && request.refuse_if_unknown).then_some(request.id));
            Ok(v1::GetOperationResponse {
                operation: entry.map(|entry| entry.operation.clone()),
                journal_id: journal.clone(),
                result: entry.map(|entry| entry.result.clone()).unwrap_or_default().into(),
            })
        })
        .await
    }

    async fn operations(&self) -> Reply<Vec<v1::Operation>> {
        let list = |world: &mut World| {
            world.pods[self.pod].sidecar.entries.values().map(|it| it.operation.clone()).collect()
        };
        self.call("ListOperations", |world| Ok(list(world))).await
    }

    async fn wait(&self, id: &OperationId) -> Reply<()> {
        let subscribe = |world: &mut World| {
            Some(world.pods[self.pod].sidecar.entries.get(&id.0)?.running.as_ref()?.subscribe())
        };
        if let Some(mut ended) = self.call("WatchOperations", |world| Ok(subscribe(world))).await? {
            let _ = ended.changed().await;
        }
        Ok(())
    }

    async fn acknowledge(&self, id: &OperationId) -> Reply<()> {
        self.call("Acknowledge", |world| {
            world.pods[self.pod]
                .sidecar
                .entries
                .retain(|known, entry| *known != id.0 || entry.running.is_some());
            Ok(())
        })
        .await
    }
}
