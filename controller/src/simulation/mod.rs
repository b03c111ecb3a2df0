//! The production controller, from its caches to its executor, against an API server, a bridge and a cloud that
//! live in memory, on a paused clock.
//!
//! Every request that the controller makes, and every step of an apply, is an *effect*, at which a fault can
//! strike. `invariants` is consulted at each write and each apply, and once more when the faults have stopped.

mod api_server;
mod bridge;
mod cast;
mod cloud;
mod dependencies;
mod history;
mod invariants;
mod on_call;
mod pod;
mod polls;
mod provider;
mod random;
mod shards;
mod shown;
mod stories;
mod tests;
mod unattended;
mod user;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep};

use self::api_server::Store;
use self::cast::{Cast, Ids};
use self::cloud::Cloud;
use self::invariants::Memory;
use self::pod::Pod;
use self::provider::Provider;
use crate::reconcile::Surroundings;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    FailsBefore,
    ReplyLost,
    ControllerRestarts,
    BridgeRestarts,
    PodLost,
}

const FAULTS: [Fault; 5] =
    [Fault::FailsBefore, Fault::ReplyLost, Fault::ControllerRestarts, Fault::BridgeRestarts, Fault::PodLost];

#[derive(Clone, Copy)]
enum Weather {
    Calm,
    /// One fault, at the effect with this number.
    Strike(usize, Fault),
    /// Any fault, at one effect in so many.
    Storm(u32),
}

/// What goes wrong for as long as a story says.
#[derive(Clone, Copy, PartialEq)]
enum Outage {
    ApiServerIsAway,
    ReadsHang,
    /// In the controller's own task, as a bug there would.
    ReadsPanic,
}

#[derive(Clone)]
struct Sim(Arc<Mutex<World>>);

struct World {
    rng: SmallRng,
    began: Instant,
    /// How far the wall clock has been set back.
    set_back: SignedDuration,
    weather: Weather,
    outage: Option<Outage>,
    effects: usize,
    serials: usize,
    store: Store,
    cloud: Cloud,
    provider: Provider,
    cast: Cast,
    pods: Vec<Pod>,
    leader: usize,
    /// Each pod's `--watch-selector`, if they are shards and not replicas.
    shards: &'static [&'static str],
    memory: Memory,
    story: Vec<String>,
    violations: Vec<String>,
    /// Ends the history at the first violation.
    broken: Arc<Notify>,
}

/// Plays one history. The error has the first broken invariant, and all that led up to it.
fn play<T>(seed: u64, history: impl AsyncFnOnce(&Sim) -> T) -> Result<T, String> {
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
    runtime.block_on(async {
        let broken = Arc::new(Notify::new());
        let sim = Sim(Arc::new(Mutex::new(World {
            rng: SmallRng::seed_from_u64(seed),
            began: Instant::now(),
            set_back: SignedDuration::ZERO,
            weather: Weather::Calm,
            outage: None,
            effects: 0,
            serials: 0,
            store: Store::default(),
            cloud: Cloud::default(),
            provider: Provider::default(),
            cast: Cast::new(Ids::Derivable),
            pods: Vec::new(),
            leader: 0,
            shards: &[],
            memory: Memory::default(),
            story: Vec::new(),
            violations: Vec::new(),
            broken: broken.clone(),
        })));
        let result = tokio::select! {
            biased;
            () = broken.notified() => None,
            result = history(&sim) => Some(result),
        };
        // The pods hold the world, which would keep both alive.
        let pods = std::mem::take(&mut sim.world().pods);
        drop(pods);
        let world = sim.world();
        match world.violations.first() {
            Some(violation) => Err(format!("{}\n\nseed {seed}: {violation}", world.story.join("\n"))),
            None => Ok(result.expect("only a violation cuts a history short")),
        }
    })
}

impl Sim {
    fn world(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap()
    }

    /// Takes a moment, as a request does, and may strike. A crash has happened by the time that this returns.
    async fn effect(&self, pod: usize, what: &str) -> Option<Fault> {
        let latency = self.world().millis(1..20);
        sleep(latency).await;
        let mut world = self.world();
        world.effects += 1;
        let fault = match world.weather {
            Weather::Calm => None,
            Weather::Strike(at, fault) => (at == world.effects).then_some(fault),
            Weather::Storm(one_in) => world.rng.random_ratio(1, one_in).then(|| world.pick(&FAULTS)),
        }?;
        world.tell(format!("FAULT {fault:?} in pod {pod}, at {what}"));
        drop(world);
        self.crash(pod, fault);
        Some(fault)
    }
}

impl World {
    fn tell(&mut self, line: String) {
        if self.violations.is_empty() {
            self.story.push(format!("{:9.3} {line}", self.began.elapsed().as_secs_f64()));
        }
    }

    /// A number above all that came before.
    fn serial(&mut self) -> usize {
        self.serials += 1;
        self.serials
    }

    fn millis(&mut self, range: std::ops::Range<u64>) -> Duration {
        Duration::from_millis(self.rng.random_range(range))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len())]
    }
}

impl Surroundings for Sim {
    fn now(&self) -> Timestamp {
        let world = self.world();
        Timestamp::constant(1_800_000_000, 0) + world.began.elapsed() - world.set_back
    }

    fn random(&self) -> u128 {
        self.world().rng.random()
    }
}
