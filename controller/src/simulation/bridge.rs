//! A pod's bridge, with its journal and its provider's instances.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use prost::Message;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};
use tonic::Status;
use trestle_proto::metadata::Refusal;
use trestle_proto::tfplugin6::attribute_path::{Step, step::Selector};
use trestle_proto::tfplugin6::diagnostic::Severity;
use trestle_proto::tfplugin6::{
    AttributePath, Diagnostic, DynamicValue, apply_resource_change as apply, configure_provider as configure,
    import_resource_state as import, plan_resource_change as plan, read_data_source as read_data,
    read_resource as read, upgrade_resource_state as upgrade, validate_data_resource_config as validate_data,
    validate_provider_config as validate_provider, validate_resource_config as validate,
};
use trestle_proto::v1::operation::State;
use trestle_proto::{Value, v1};

use super::cloud::{describe, text};
use super::history::SECOND;
use super::pod::Life;
use super::provider::{Call, Quirk, account_of, settings_ty, ty};
use super::{Fault, Outage, Sim, World};
use crate::bridge::{Bridge, Instance, Reply, Route};
use crate::record::OperationId;

pub struct Sidecar {
    journal: String,
    pub entries: BTreeMap<String, Entry>,
    fenced: BTreeSet<String>,
    /// The account that each configured instance reaches.
    pub accounts: BTreeMap<String, String>,
    down_until: Instant,
}

pub struct Entry {
    pub operation: v1::Operation,
    pub call: Arc<Call>,
    result: Vec<u8>,
    /// The private data in the result.
    private: Option<usize>,
    /// Dropped when the operation ends.
    running: Option<watch::Sender<()>>,
}

impl Sidecar {
    pub fn new(journal: String) -> Self {
        Self {
            journal,
            entries: BTreeMap::new(),
            fenced: BTreeSet::new(),
            accounts: BTreeMap::new(),
            down_until: Instant::now(),
        }
    }

    pub fn restart(&mut self, up_at: Instant) {
        self.down_until = up_at;
        self.accounts.clear();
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

    /// A call on an instance. `serve` is told the account that it reaches.
    async fn provider<T>(
        &self,
        what: &str,
        route: &Route,
        serve: impl FnOnce(&mut World, String) -> Reply<T>,
    ) -> Reply<T> {
        self.call(what, |world| {
            match world.pods[self.pod].sidecar.accounts.get(&route.instance.name).cloned() {
                Some(account) => serve(world, account),
                None => Err(Refusal::NotConfigured.status("not configured")),
            }
        })
        .await
    }
}

impl Sim {
    /// An apply, detached from its caller. One that is cut off has either reached the cloud or never will.
    async fn run_apply(self, pod: usize, call: Arc<Call>) {
        let Call { id, prior, planned, .. } = &*call;
        let entry = |world: &mut World| {
            world.pods.get_mut(pod)?.sidecar.entries.get(id).filter(|entry| entry.running.is_some()).map(drop)
        };
        let before = self.world().millis(0..2500);
        sleep(before).await;
        let fault = self.effect(pod, "the provider's call to the cloud").await;
        let outcome = {
            let world = &mut *self.world();
            let Some(()) = entry(world) else { return };
            let outcome = match fault {
                Some(Fault::FailsBefore) => Err("the cloud is unreachable".to_owned()),
                _ => world.provider.apply(&mut world.cloud, &call),
            };
            let said = outcome.as_ref().map_or_else(String::clone, describe);
            world.tell(format!("cloud: {id:.8} gives {said}"));
            if let Ok(state) = &outcome {
                world.check_applied(&call, state);
                let survives = planned.is_null() && !state.is_null();
                if survives || world.provider.has(Quirk::ReturnsAnotherSize) {
                    world.memory.contradicted.insert(id.clone());
                }
            }
            outcome
        };
        let after = self.world().millis(0..1500);
        sleep(after).await;
        self.effect(pod, "the journaling of a result").await;

        let timed_out = (fault == Some(Fault::ReplyLost)).then(|| "the cloud did not answer".to_owned());
        let (state, error) = match outcome {
            // A provider that knows the name drops the ID on an error. One that had to be told it, keeps it.
            Ok(_) if timed_out.is_some() && prior.is_null() && call.is_named => (Value::Null, timed_out),
            Ok(state) => (state, timed_out),
            // A failed update returns the rejected values, and a failed delete returns null.
            Err(error) => (if prior.is_null() { Value::Null } else { planned.clone() }, Some(error)),
        };
        let mut world = self.world();
        let Some(()) = entry(&mut world) else { return };
        let (private, legacy_type_system) = (world.serial(), world.provider.is_legacy());
        let entry = world.pods[pod].sidecar.entries.get_mut(id).unwrap();
        entry.running = None;
        entry.operation.set_state(if error.is_some() { State::Failed } else { State::Succeeded });
        entry.operation.diagnostics.extend(error.clone());
        entry.private = Some(private);
        let response = apply::Response {
            new_state: wire(&state),
            private: private.to_string().into(),
            diagnostics: errors(error),
            legacy_type_system,
            ..Default::default()
        };
        entry.result = response.encode_to_vec();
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

    async fn configure(&self, route: &Route, request: configure::Request) -> Reply<configure::Response> {
        let account = account_of(&Value::from_wire(request.config.as_ref(), settings_ty()).unwrap());
        self.call("Configure", |world| {
            world.pods[self.pod].sidecar.accounts.insert(route.instance.name.clone(), account);
            Ok(Default::default())
        })
        .await
    }

    async fn upgrade(&self, route: &Route, request: upgrade::Request) -> Reply<upgrade::Response> {
        let upgraded_state = wire(&Value::from_json(&request.raw_state.unwrap().json, ty()).unwrap());
        self.provider("Upgrade", route, |_, _| Ok(upgrade::Response { upgraded_state, ..Default::default() }))
            .await
    }

    async fn read(&self, route: &Route, request: read::Request) -> Reply<read::Response> {
        let (state, private) = (value(&request.current_state), request.private);
        while self.sim.world().outage == Some(Outage::ReadsHang) {
            sleep(SECOND).await;
        }
        let outage = self.sim.world().outage;
        assert!(outage != Some(Outage::ReadsPanic), "a bug");
        self.provider("Read", route, |world, account| {
            world.check_state(&state);
            world.memory.first_reads.entry(text(&state, "id").to_owned()).or_insert_with(Instant::now);
            let new_state = wire(&world.provider.read(&world.cloud, account, &state, &private));
            Ok(read::Response { new_state, private, ..Default::default() })
        })
        .await
    }

    async fn read_data(&self, _: &Route, _: read_data::Request) -> Reply<read_data::Response> {
        unreachable!("no kind here has lookup_by")
    }

    async fn import(
        &self,
        route: &Route,
        import::Request { type_name, id, .. }: import::Request,
    ) -> Reply<import::Response> {
        self.provider("Import", route, |world, account| {
            Ok(match world.provider.import(&mut world.cloud, account, &id) {
                Ok(state) => {
                    let (state, private) = (wire(&state), "0".into());
                    let found = import::ImportedResource { type_name, state, private, ..Default::default() };
                    import::Response { imported_resources: vec![found], ..Default::default() }
                }
                Err(why) => import::Response { diagnostics: errors(Some(why)), ..Default::default() },
            })
        })
        .await
    }

    async fn validate_data(&self, _: &Route, _: validate_data::Request) -> Reply<validate_data::Response> {
        Ok(Default::default())
    }

    async fn validate(&self, route: &Route, request: validate::Request) -> Reply<validate::Response> {
        let invalid =
            (text(&value(&request.config), "size") == "invalid").then(|| "that is no size".to_owned());
        self.provider("Validate", route, |_, _| Ok(validate::Response { diagnostics: errors(invalid) })).await
    }

    async fn plan(&self, route: &Route, request: plan::Request) -> Reply<plan::Response> {
        let (prior, proposed) = (value(&request.prior_state), value(&request.proposed_new_state));
        let zone = AttributePath {
            steps: vec![Step { selector: Some(Selector::AttributeName("zone".to_owned())) }],
        };
        self.provider("Plan", route, |world, _| {
            world.check_state(&prior);
            world.memory.plans.push(route.subject.name.to_string());
            Ok(plan::Response {
                planned_state: wire(&world.provider.plan(&prior, proposed)),
                requires_replace: vec![zone],
                planned_private: request.prior_private,
                legacy_type_system: world.provider.is_legacy(),
                ..Default::default()
            })
        })
        .await
    }

    async fn apply(
        &self,
        route: &Route,
        id: &OperationId,
        request: apply::Request,
    ) -> Reply<apply::Response> {
        let subject = &route.subject;
        let accept = |world: &mut World, account| {
            if world.pods[self.pod].sidecar.fenced.contains(&id.0) {
                return Err(Refusal::Invalid.status("the id is fenced"));
            }
            let call = Arc::new(Call {
                id: id.0.clone(),
                object: subject.name.to_string(),
                account,
                is_named: request.type_name == "sim_named",
                prior: value(&request.prior_state),
                planned: value(&request.planned_state),
                config: value(&request.config),
                private: String::from_utf8_lossy(&request.planned_private).parse().unwrap_or_default(),
            });
            world.check_apply(&call);
            let (running, ended) = watch::channel(());
            let mut operation =
                v1::Operation { id: id.0.clone(), subject: subject.to_string(), ..Default::default() };
            operation.set_state(State::Running);
            let entry = Entry {
                operation,
                call: call.clone(),
                result: Vec::new(),
                private: None,
                running: Some(running),
            };
            world.pods[self.pod].sidecar.entries.insert(id.0.clone(), entry);
            tokio::spawn(self.sim.clone().run_apply(self.pod, call));
            Ok(ended)
        };
        let _ = self.provider("Apply", route, accept).await?.changed().await;
        self.way_back().await;
        Ok(Default::default())
    }

    async fn cancel(&self, _: &OperationId) -> Reply<()> {
        unreachable!("no history cancels an operation")
    }

    async fn forget(&self, instance: &Instance) -> Reply<()> {
        self.call("ForgetInstance", |world| {
            world.pods[self.pod].sidecar.accounts.remove(&instance.name);
            Ok(())
        })
        .await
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
            let entries = &mut world.pods[self.pod].sidecar.entries;
            let ended =
                entries.extract_if(.., |known, entry| *known == id.0 && entry.running.is_none()).next();
            if let Some((_, Entry { call, private: Some(private), .. })) = ended {
                world.note_acknowledged(&call, private);
            }
            Ok(())
        })
        .await
    }
}
