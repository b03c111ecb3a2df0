//! Random histories. `HISTORIES` says how many to play, and `SEED` where to begin.

use std::sync::atomic::{AtomicU64, Ordering};

use jiff::SignedDuration;
use rand::RngExt;
use serde_json::{Value as Json, json};
use tokio::time::sleep;

use super::cast::{APP, AWAY_ACCOUNT, HEIR, HOME_ACCOUNT, Ids, ONLOOKER, TWIN, WEB};
use super::cloud::{FOREIGN_TAGS, Keeper};
use super::history::{PLAN_INTERVAL, POLL, SECOND, begin, calm_down};
use super::provider::Quirk;
use super::shown::Shown;
use super::user::LOGIN;
use super::{Sim, Weather, World, play};
use crate::object::{APPROVAL, PAUSED, REQUESTED_AT};

/// Each with its weight. Most are small, since a history costs about as much as it has objects.
const CASTS: [(usize, &[&str]); 6] = [
    (10, &[WEB]),
    (4, &[HEIR]),
    (3, &[WEB, APP]),
    (4, &[WEB, TWIN]),
    (1, &[WEB, APP, ONLOOKER]),
    (1, &[WEB, APP, TWIN, HEIR]),
];

#[test]
fn random_histories_keep_every_invariant() {
    play_many(700, random_history);
}

/// Plays so many, unless `HISTORIES` says otherwise.
pub fn play_many(usual: u64, history: impl AsyncFn(&Sim) + Sync) {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse::<u64>().expect(name));
    let (first, count) = (number("SEED", 0), number("HISTORIES", usual));
    let next = AtomicU64::new(first);
    let play_on = || {
        while let seed = next.fetch_add(1, Ordering::Relaxed)
            && seed < first + count
        {
            if let Err(failure) = play(seed, &history) {
                next.store(first + count, Ordering::Relaxed);
                panic!("{failure}");
            }
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(play_on))));
}

/// An orphaned object names another resource, loses its pod between its record and its finalizer, and may then delete.
#[test]
fn an_interrupted_orphaning_deletes_no_resource_that_is_only_named() {
    if let Err(failure) = play(39502, random_history) {
        panic!("{failure}");
    }
}

async fn random_history(sim: &Sim) {
    let (cast, ids, pods) = sim.world().choose_the_setting();
    begin(sim, ids, pods).await;
    sim.world().open(cast);
    for _ in 0..8 + cast.len() {
        // Mostly shorter than an operation, so that things happen while one runs.
        let (pause, name, choice) = {
            let mut world = sim.world();
            let longest = world.pick(&[100, 2000, 6000, 9000]);
            (world.millis(0..longest), world.pick(cast), world.rng.random_range(0..44))
        };
        sleep(pause).await;
        match choice {
            0 => {
                sim.world().tell("the leader changes".to_owned());
                sim.change_leader(pause).await;
            }
            1 => sim.upgrade_provider(),
            2..=8 => sim.world().disturb(),
            _ if name == ONLOOKER => {}
            9..=10 => lose_a_record(sim, name).await,
            11..=16 => sim.world().steer(name, cast),
            17..=21 => sim.world().tamper(name),
            22..=25 => sim.world().change_a_secret(),
            26..=29 => sim.world().delete_or_create(name),
            30..=32 => drop(sim.world().attend(name)),
            _ => sim.world().change_the_spec(name),
        }
    }
    sim.world().put_right(cast);
    calm_down(sim, POLL + 100 * SECOND).await;
    if sim.world().rng.random_ratio(1, 4) {
        sim.world().memory.plans.clear();
        sleep(PLAN_INTERVAL).await;
        let mut world = sim.world();
        let is_planned =
            |name: &&str| !world.is_settled(name) || world.memory.plans.iter().any(|it| it == name);
        let all_are = cast.iter().filter(|name| **name != ONLOOKER).all(is_planned);
        world.ensure(all_are, "what stays green is planned every hour");
    }
}

/// The guarantees assume that records survive. What is promised without one holds for an object that is in
/// order, has its resource to itself, and is not edited until its record is rebuilt.
async fn lose_a_record(sim: &Sim, name: &str) {
    {
        let mut world = sim.world();
        let Some(object) = world.object(name).filter(|_| world.is_settled(name)) else { return };
        let named = object.external_name().map(|name| world.cast.id_of(name));
        let has_password = world.store.objects.keys().any(|address| address.name == LOGIN);
        let has_inputs = has_password && (name != APP || world.is_settled(WEB));
        if world.cast.rival(name).is_some() || named.as_deref() != object.shown_id() || !has_inputs {
            return;
        }
        world.mend_watches();
        world.lose_record(name);
        if world.rng.random_ratio(1, 3) {
            world.delete(name);
        }
    }
    for _ in 0..200 {
        sleep(5 * SECOND).await;
        let mut world = sim.world();
        let Some(object) = world.object(name) else { return };
        let handled =
            object.0["status"]["lastHandledReconcileAt"].as_str() == object.annotation(REQUESTED_AT);
        if world.record_of(name).is_some() && (object.is_deleting() || handled && world.is_settled(name)) {
            return;
        }
        world.attend(name);
    }
}

impl World {
    /// Returns the cast, its kind, and the number of pods.
    fn choose_the_setting(&mut self) -> (&'static [&'static str], Ids, usize) {
        let casts: Vec<_> = CASTS.iter().flat_map(|(weight, cast)| vec![*cast; *weight]).collect();
        let (cast, ids) = (self.pick(&casts), self.pick(&[Ids::Derivable, Ids::Assigned]));
        self.cast.second_account = self.pick(&[HOME_ACCOUNT, AWAY_ACCOUNT]);
        self.provider.quirk = match self.rng.random_range(0..10) {
            0 => Some(Quirk::IgnoresDeletes),
            1 => Some(Quirk::ShowsLate),
            // A twin copies its external name from an annotation, which such a provider would refuse.
            2 | 3 if ids == Ids::Assigned && !cast.contains(&TWIN) => Some(Quirk::ImportsByPath),
            _ => None,
        };
        // A reference reads its target's status.
        self.store.refuses_at_provider = !cast.contains(&APP) && self.rng.random_ratio(1, 16);
        let (account, quirk, refuses) =
            (self.cast.second_account, self.provider.quirk, self.store.refuses_at_provider);
        self.tell(format!(
            "{cast:?}, {ids:?} IDs, second account {account}, {quirk:?}, atProvider refused: {refuses}"
        ));
        // A new leader knows of claims only what its watch has shown, and watches lag here.
        (cast, ids, if cast.contains(&TWIN) { 1 } else { self.pick(&[1, 2]) })
    }

    fn open(&mut self, cast: &[&str]) {
        self.weather = Weather::Storm(self.pick(&[12, 40, 200]) * cast.len() as u32);
        for name in cast {
            // A twin that comes later finds the resource there.
            if *name != TWIN || self.rng.random() {
                self.create(name);
            }
            if *name == HEIR && self.rng.random() {
                self.move_strangers();
            }
            if *name != ONLOOKER && self.rng.random_ratio(1, 4) {
                self.use_boot_key(name);
            }
        }
    }

    fn change_the_spec(&mut self, name: &str) {
        self.create(name);
        let size = self.pick(&["small", "large", "bad", "bad", "invalid"]);
        let (tags, either) = (self.pick(&[Some("blue"), Some("green"), None]), self.rng.random::<bool>());
        match self.rng.random_range(0..14) {
            0..=2 => self.edit(name, "size", size),
            3..=4 => self.edit(name, "tags", tags),
            5 => self.patch(name, json!({"spec": {"forProvider": {"size": size, "tags": tags}}})),
            6..=7 => self.edit(name, "zone", if either { "north" } else { "south" }),
            8 => self.edit(name, "skipDestroy", either),
            9 => self.edit(name, "deletionProtection", either),
            10 => {
                let policies = ["Observe", "Create", "Update", "LateInitialize"];
                self.patch(name, json!({"spec": {"managementPolicies": policies}}));
            }
            _ => self.take_back(name),
        }
    }

    pub fn change_a_secret(&mut self) {
        let password = self.pick(&["password-0", "password-1", "password-2"]);
        match self.rng.random_range(0..8) {
            0 => self.set_password(None),
            1..=2 => self.set_boot_key(false),
            _ => self.set_password(Some(password)),
        }
    }

    fn delete_or_create(&mut self, name: &str) {
        let (choice, either) = (self.rng.random_range(0..6), self.rng.random::<bool>());
        match choice {
            0 => self.edit(name, "skipDestroy", either),
            1 => self.edit(name, "deletionProtection", either),
            _ => {}
        }
        if choice <= 3 {
            self.delete(name);
        }
        if choice >= 3 {
            self.create(name);
        }
    }

    /// By annotations.
    fn steer(&mut self, name: &str, cast: &[&str]) {
        let either = self.rng.random::<bool>();
        // A twin would be free to adopt what the object abandons.
        let may_retarget = self.is_settled(name) && !(cast.contains(&TWIN) && [WEB, TWIN].contains(&name));
        match self.rng.random_range(0..7) {
            0 => self.annotate(name, APPROVAL, "never"),
            1 => self.annotate(name, PAUSED, either.to_string()),
            2 | 3 => self.put_back_name(name),
            4 if may_retarget => self.retarget(name, either.then_some(Keeper::Nobody)),
            5 if may_retarget => {
                self.retarget(name, Some(Keeper::SparedBy(name.to_owned())));
                self.delete(name);
            }
            _ => self.request_a_pass(name),
        }
    }

    /// With the cloud. The controller may see it at once, or not before its next poll.
    pub fn tamper(&mut self, name: &str) {
        let token = self.pick(&[None, Some(""), Some("token-new")]);
        match self.rng.random_range(0..5) {
            0 => self.meddle(name, "size", Some("tiny")),
            1 | 2 => self.meddle(name, "tags", Some(FOREIGN_TAGS)),
            3 => self.meddle(name, "token", token),
            _ => self.destroy(name),
        }
        if self.rng.random() {
            self.request_a_pass(name);
        }
    }

    /// The controller's surroundings.
    pub fn disturb(&mut self) {
        let (either, lag) = (self.rng.random::<bool>(), self.millis(0..4000));
        match self.rng.random_range(0..4) {
            0 => {
                self.tell(format!("the watches lag by {lag:?}"));
                self.store.watchers.iter_mut().for_each(|watcher| watcher.lag = lag);
            }
            1 if either => {
                self.tell("the watches break".to_owned());
                self.store.watchers.iter_mut().for_each(|watcher| watcher.broken = true);
            }
            1 => self.mend_watches(),
            2 => self.rotate_credentials(),
            _ => {
                self.tell("the clock steps back".to_owned());
                self.set_back += SignedDuration::from_secs(if either { 2 } else { 3600 });
            }
        }
    }

    /// Undoes what would keep an object from converging without stalling it.
    pub fn put_right(&mut self, cast: &[&str]) {
        let (_, last) = self.memory.passwords.last().unwrap().clone();
        self.set_password(Some(&last));
        self.provider.quirk.take_if(|quirk| *quirk == Quirk::IgnoresDeletes);
        for name in cast.iter().filter(|name| **name != ONLOOKER) {
            self.annotate(name, PAUSED, Json::Null);
            self.patch(name, json!({"spec": {"managementPolicies": null}}));
            if self.object(name).is_some_and(|object| object.0["spec"]["forProvider"]["size"] == "bad") {
                self.edit(name, "size", "small");
            }
        }
    }
}
