//! A pod: the production controller beside a simulated bridge, and the ways in which they die.

use std::sync::Arc;
use std::time::Duration;

use clap::Parser;
use kube::runtime::watcher::Event;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use tokio::sync::mpsc;
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep, sleep_until};

use super::api_server::Watcher;
use super::bridge::Sidecar;
use super::{Fault, Sim, World};
use crate::api::Names;
use crate::cluster::watch::{ObjectFeed, SecretFeed};
use crate::cluster::{Address, Cluster};
use crate::options::Options;
use crate::queue::Queue;
use crate::reconcile::Reconciler;
use crate::shard::Shard;

const HOME: &str = "trestle-system";
const PLURALS: [&str; 4] = ["secrets", "clusterproviderconfigs", "nameds", "numbereds"];
const DOWNTIME: Duration = Duration::from_millis(1500);

pub struct Pod {
    name: String,
    pub sidecar: Sidecar,
    /// Counts the controller's lives.
    life: u32,
    controller: Option<(Arc<Reconciler>, AbortHandle)>,
}

/// One run of a controller, and its way to the API server and the bridge.
pub struct Life {
    pub sim: Sim,
    pub pod: usize,
    number: u32,
}

impl Life {
    /// A request on its way out. The dead send none.
    pub async fn effect(&self, what: &str) -> Option<Fault> {
        self.stop_if_dead().await;
        let fault = self.sim.effect(self.pod, what).await;
        self.stop_if_dead().await;
        fault
    }

    /// An answer on its way back, which the watch may overtake.
    pub async fn way_back(&self) {
        let latency = self.sim.world().millis(0..10);
        sleep(latency).await;
        self.stop_if_dead().await;
    }

    async fn stop_if_dead(&self) {
        if self.sim.world().pods[self.pod].life != self.number {
            std::future::pending().await
        }
    }
}

impl Sim {
    pub fn add_pod(&self) {
        let mut world = self.world();
        let (index, pod) = (world.pods.len(), world.new_pod(0));
        world.pods.push(pod);
        drop(world);
        self.restart_controller(index, Duration::ZERO);
    }

    pub fn crash(&self, index: usize, fault: Fault) {
        match fault {
            Fault::FailsBefore | Fault::ReplyLost => {}
            Fault::ControllerRestarts => self.restart_controller(index, DOWNTIME),
            Fault::BridgeRestarts => self.world().pods[index].sidecar.restart(Instant::now() + DOWNTIME),
            Fault::PodLost => {
                self.restart_controller(index, DOWNTIME);
                let mut world = self.world();
                let life = world.pods[index].life;
                let successor = world.new_pod(life);
                let lost = std::mem::replace(&mut world.pods[index], successor);
                let (sim, linger) = (self.clone(), world.millis(0..8000));
                tokio::spawn(async move {
                    sleep(linger).await;
                    sim.world().store.delete(&pod_address(&lost.name));
                });
            }
        }
    }

    /// Every pod restarts with the provider's second version, and keeps its journal.
    pub fn upgrade_provider(&self) {
        let pods = {
            let mut world = self.world();
            world.tell("the provider is upgraded".to_owned());
            world.provider.version = 1;
            world.pods.len()
        };
        for pod in 0..pods {
            self.crash(pod, Fault::BridgeRestarts);
            self.crash(pod, Fault::ControllerRestarts);
        }
    }

    /// The old leader learns of it later than the new one, so for a while there are two.
    pub async fn change_leader(&self, overlap: Duration) {
        let (old, new) = {
            let mut world = self.world();
            let old = world.leader;
            world.leader = (old + 1) % world.pods.len();
            (old, world.leader)
        };
        self.set_leading(new, true);
        sleep(overlap).await;
        self.set_leading(old, old == new);
    }

    /// As when a node is cut off and its pod is deleted by force: it runs on, unlisted.
    pub fn unlist_pod(&self, index: usize) {
        let mut world = self.world();
        let address = pod_address(&world.pods[index].name);
        world.store.delete(&address);
    }

    fn set_leading(&self, index: usize, leading: bool) {
        let controller = self.world().pods[index].controller.clone();
        controller.inspect(|(reconciler, _)| reconciler.lead(leading));
    }

    fn restart_controller(&self, index: usize, after: Duration) {
        let mut world = self.world();
        world.store.watchers.retain(|watcher| watcher.pod != index);
        let pod = &mut world.pods[index];
        pod.life += 1;
        pod.controller.take().inspect(|(_, serving)| serving.abort());
        let life = Arc::new(Life { sim: self.clone(), pod: index, number: pod.life });
        tokio::spawn(async move {
            sleep(after).await;
            life.stop_if_dead().await;
            live(life).await;
        });
    }
}

impl World {
    fn new_pod(&mut self, life: u32) -> Pod {
        let name = format!("pod-{}-{}", self.pods.len(), self.effects);
        self.store.put(&pod_address(&name), json!({"metadata": {"name": name}}));
        Pod { sidecar: Sidecar::new(format!("journal of {name}")), name, life, controller: None }
    }

    pub fn mend_watches(&mut self) {
        for watcher in self.store.watchers.iter().filter(|watcher| watcher.broken) {
            self.store.list_for(watcher, &PLURALS);
        }
        self.store.watchers.iter_mut().for_each(|watcher| watcher.broken = false);
    }
}

fn pod_address(name: &str) -> Address {
    Address::pod(HOME, name)
}

/// What `run` does: list, serve, and then follow the watches.
async fn live(life: Arc<Life>) {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        options: Options,
    }
    static OPTIONS: std::sync::LazyLock<Options> =
        std::sync::LazyLock::new(|| Flags::parse_from(["run"]).options);

    let (sim, queue) = (life.sim.clone(), Arc::new(Queue::default()));
    let cluster = Arc::new(Cluster::new(life.clone(), queue.clone(), HOME.to_owned()));
    let shard: Shard = sim.world().shards.get(life.pod).unwrap_or(&"").parse().unwrap();
    let mut secrets = SecretFeed::new(cluster.clone());
    let catalog = sim.world().provider.catalog();
    let feed =
        |names: &Names, shard| (names.plural.clone(), ObjectFeed::new(cluster.clone(), names.clone(), shard));
    let managed = catalog.kinds.iter().map(|kind| feed(&kind.names, shard.clone()));
    let configs = catalog.config_kinds.iter().map(|kind| feed(&kind.names, Shard::default()));
    let mut objects: Vec<_> = managed.chain(configs).collect();
    let mut take = |plural: String, event| match objects.iter_mut().find(|(of, _)| *of == plural) {
        Some((_, feed)) => feed.take(typed(event)),
        None if plural == "secrets" => secrets.take(typed(event)),
        None => {}
    };

    let (sender, mut events) = mpsc::unbounded_channel();
    let (pod, leading) = {
        let mut world = sim.world();
        let watcher = Watcher { pod: life.pod, events: sender, lag: Duration::ZERO, broken: false };
        world.store.list_for(&watcher, &PLURALS);
        world.store.watchers.push(watcher);
        (Some(world.pods[life.pod].name.clone()), world.leader == life.pod || !world.shards.is_empty())
    };
    while let Ok((_, plural, event)) = events.try_recv() {
        take(plural, event);
    }
    let options = Options { pod, shard, ..OPTIONS.clone() };
    let reconciler = Arc::new(Reconciler::new(
        catalog,
        options,
        cluster.clone(),
        queue,
        life.clone(),
        Arc::new(sim.clone()),
    ));
    reconciler.lead(leading);
    let serving = tokio::spawn(reconciler.clone().serve()).abort_handle();
    sim.world().pods[life.pod].controller = Some((reconciler, serving));
    while let Some((due, plural, event)) = events.recv().await {
        sleep_until(due).await;
        take(plural, event);
    }
}

fn typed<K: DeserializeOwned>(event: Event<Arc<Json>>) -> Event<K> {
    let parse = |json: Arc<Json>| K::deserialize(&*json).unwrap();
    match event {
        Event::Apply(json) => Event::Apply(parse(json)),
        Event::Delete(json) => Event::Delete(parse(json)),
        Event::InitApply(json) => Event::InitApply(parse(json)),
        Event::Init => Event::Init,
        Event::InitDone => Event::InitDone,
    }
}
