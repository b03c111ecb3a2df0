//! The histories. `HISTORIES` says how many random ones to play, and `SEED` where to begin.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use jiff::SignedDuration;
use rand::RngExt;
use serde_json::json;
use tokio::time::{Instant, sleep};

use super::user::{Ids, ONLOOKER, WEB};
use super::{FAULTS, Sim, Weather, World, play};
use crate::cluster::Address;
use crate::object::{APPROVAL, Object, PAUSED};
use crate::status::{READY, Status};

pub const SECOND: Duration = Duration::from_secs(1);
pub const POLL: Duration = Duration::from_secs(640);

pub async fn begin(sim: &Sim, ids: Ids, pods: usize) {
    sim.world().memory.ids = ids;
    for crd in ["nameds.sim.trestle.dev", "numbereds.sim.trestle.dev"] {
        sim.world().store.put(&Address::crd(crd), json!({"metadata": {"name": crd}}));
    }
    sim.world().set_password(Some("password-0"));
    (0..pods).for_each(|_| sim.add_pod());
    sleep(SECOND).await;
}

/// A fault may keep any from starting, so it does not wait for ever.
async fn until_an_apply(sim: &Sim) {
    for _ in 0..200 {
        if sim.world().memory.applies.is_empty() {
            sleep(SECOND / 20).await;
        }
    }
}

/// Ends the faults, answers what stalls, and then expects quiet. Returns the reasons that it met.
pub async fn calm_down(sim: &Sim, patience: Duration) -> Vec<String> {
    sim.world().weather = Weather::Calm;
    sim.world().mend_watches();
    let mut reasons = Vec::new();
    for _ in 0..6 {
        sleep(patience).await;
        let Some(reason) = sim.world().attend() else { break };
        reasons.push(reason);
    }
    sim.world().check_end();
    let writes = sim.world().memory.writes;
    sleep(POLL).await;
    let mut world = sim.world();
    let quiet = world.memory.writes == writes;
    world.ensure(quiet, "an object that is in order writes nothing");
    reasons
}

/// Strikes with each fault at each effect of one operation. No poll comes to the rescue.
fn sweep(made_first: bool, act: fn(&mut World), meanwhile: fn(&mut World), undisturbed: &[&str]) {
    for ids in [Ids::Derivable, Ids::Assigned] {
        let history = |strike: Option<_>| {
            play(1, async |sim| {
                begin(sim, ids, 1).await;
                if made_first {
                    sim.world().create();
                    sleep(10 * SECOND).await;
                }
                let first = sim.world().effects;
                sim.world().memory.applies.clear();
                sim.world().weather =
                    strike.map_or(Weather::Calm, |(nth, fault)| Weather::Strike(first + nth, fault));
                act(&mut sim.world());
                until_an_apply(sim).await;
                meanwhile(&mut sim.world());
                sleep(20 * SECOND).await;
                let effects = sim.world().effects - first;
                let stalls = calm_down(sim, 100 * SECOND).await;
                (effects, stalls, sim.world().memory.applies.clone())
            })
            .unwrap_or_else(|failure| panic!("{failure}, with {ids:?} IDs and {strike:?}"))
        };
        let (effects, stalls, applies) = history(None);
        assert_eq!((applies.as_slice(), stalls.len()), (undisturbed, 0));
        for nth in 1..=effects {
            for fault in FAULTS {
                let (_, stalls, applies) = history(Some((nth, fault)));
                // The controller's own death costs nothing: no second apply, and no person.
                if fault == super::Fault::ControllerRestarts {
                    assert_eq!(
                        (applies.as_slice(), stalls.len()),
                        (undisturbed, 0),
                        "{ids:?} IDs, effect {nth}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_create_survives_each_fault_at_each_effect() {
    sweep(false, World::create, |_| (), &["create"]);
}

#[test]
fn an_update_survives_each_fault_at_each_effect() {
    sweep(true, |world| world.set_password(Some("password-1")), |_| (), &["update"]);
}

/// No read shows which password the cloud holds, so an update that went wrong must be undone on suspicion.
#[test]
fn an_update_that_is_taken_back_while_it_runs_survives_each_fault_at_each_effect() {
    let take_back = |world: &mut World| world.set_password(Some("password-0"));
    sweep(true, |world| world.set_password(Some("password-1")), take_back, &["update", "update"]);
}

#[test]
fn a_replacement_survives_each_fault_at_each_effect() {
    let replace = |world: &mut World| {
        world.patch(json!({"metadata": {"annotations": {APPROVAL: "never"}}, "spec": {"forProvider": {"zone": "south"}}}));
    };
    sweep(true, replace, |_| (), &["delete", "create"]);
}

#[test]
fn a_delete_survives_each_fault_at_each_effect() {
    sweep(true, World::delete, |_| (), &["delete"]);
}

#[test]
fn a_result_that_comes_after_its_operation_was_given_up_is_still_recorded() {
    let mut given_up = 0;
    for seed in 0..30 {
        let history = play(seed, async |sim| {
            begin(sim, Ids::Assigned, 2).await;
            sim.world().create();
            until_an_apply(sim).await;
            sim.unlist_pod(0);
            sim.change_leader(Duration::ZERO).await;
            let stalls = calm_down(sim, 100 * SECOND).await;
            let world = sim.world();
            assert_eq!(
                (stalls.len(), &world.memory.applies[..], world.cloud.named(WEB).len()),
                (0, &["create"][..], 1)
            );
            world.story.iter().any(|line| line.contains("CreateOutcomeUnknown"))
        });
        given_up += usize::from(history.unwrap_or_else(|failure| panic!("{failure}")));
    }
    assert!(given_up > 0, "no result came late");
}

#[test]
fn a_status_that_is_refused_is_written_again_without_at_provider() {
    let status = play(1, async |sim| {
        begin(sim, Ids::Assigned, 1).await;
        sim.world().store.refuses_at_provider = true;
        sim.world().create();
        sleep(10 * SECOND).await;
        let world = sim.world();
        Status::of(&Object(world.store.get(&world.web()).unwrap()))
    });
    let status = status.unwrap_or_else(|failure| panic!("{failure}"));
    assert_eq!((status.condition(READY).unwrap().reason.as_str(), &status.at_provider), ("Available", &None));
}

#[test]
fn after_a_restart_the_first_reads_fall_evenly_over_the_poll_interval() {
    let history = play(1, async |sim| {
        begin(sim, Ids::Derivable, 1).await;
        (0..500).for_each(|n| sim.world().create_onlooker(&format!("{ONLOOKER}-{n}")));
        sleep(60 * SECOND).await;

        let (restarted, writes) = (Instant::now(), sim.world().memory.writes);
        sim.world().memory.first_reads.clear();
        sim.crash(0, super::Fault::ControllerRestarts);
        sleep(POLL).await;
        let world = sim.world();
        assert_eq!((world.memory.first_reads.len(), world.memory.writes), (500, writes));
        let in_minute =
            |n| world.memory.first_reads.values().filter(|at| (**at - restarted).as_secs() / 60 == n).count();
        (0..10).map(in_minute).collect::<Vec<_>>()
    });
    let by_minute = history.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(by_minute.iter().all(|reads| (25..=75).contains(reads)), "{by_minute:?}");
}

#[test]
fn random_histories_keep_every_invariant() {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse::<u64>().expect(name));
    let (first, count) = (number("SEED", 0), number("HISTORIES", 2000));
    let next = AtomicU64::new(first);
    let play_on = || {
        while let seed = next.fetch_add(1, Ordering::Relaxed)
            && seed < first + count
        {
            if let Err(failure) = play(seed, random_history) {
                next.store(first + count, Ordering::Relaxed);
                panic!("{failure}");
            }
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| (0..cores).for_each(|_| drop(scope.spawn(play_on))));
}

#[test]
fn a_policy_that_changes_during_a_release_is_honoured() {
    for seed in [6831, 12106] {
        play(seed, random_history).unwrap_or_else(|failure| panic!("{failure}"));
    }
}

async fn random_history(sim: &Sim) {
    let (ids, pods, storm) = {
        let mut world = sim.world();
        (world.pick(&[Ids::Derivable, Ids::Assigned]), world.pick(&[1, 2]), world.pick(&[12, 40, 200]))
    };
    begin(sim, ids, pods).await;
    sim.world().weather = Weather::Storm(storm);
    sim.world().create();
    if sim.world().rng.random_ratio(1, 8) {
        sim.world().create_onlooker(ONLOOKER);
    }
    for _ in 0..10 {
        // Mostly shorter than an operation, so that things happen while one runs.
        let pause = {
            let mut world = sim.world();
            let longest = world.pick(&[100, 2000, 6000]);
            world.millis(0..longest)
        };
        sleep(pause).await;
        let choice = sim.world().rng.random_range(0..22);
        if choice == 0 {
            sim.world().tell("the leader changes".to_owned());
            sim.change_leader(pause).await;
        } else {
            happen(&mut sim.world(), choice);
        }
    }
    {
        let mut world = sim.world();
        let last = world.memory.passwords.last().unwrap().1.clone();
        world.set_password(Some(&last));
        world.annotate(PAUSED, "false");
        world.patch(json!({"spec": {"managementPolicies": null}}));
        if world.store.get(&world.web()).is_some_and(|object| object["spec"]["forProvider"]["size"] == "bad")
        {
            world.edit("size", "small");
        }
    }
    calm_down(sim, POLL + 100 * SECOND).await;
}

fn happen(world: &mut World, choice: u32) {
    let size = world.pick(&["small", "large", "bad", "bad", "invalid"]);
    let password = world.pick(&["password-0", "password-1", "password-2"]);
    let (either, lag) = (world.rng.random::<bool>(), world.millis(0..4000));
    match choice {
        1..=4 => world.edit("size", size),
        5..=7 => world.set_password(Some(password)),
        8 => world.set_password(None),
        9 => world.edit("zone", if either { "north" } else { "south" }),
        10 => world.annotate(APPROVAL, "never"),
        11 => world.meddle(either.then_some("tiny")),
        12 => world.delete(),
        13 => {
            world.delete();
            world.create();
        }
        14 => world.create(),
        15 => drop(world.attend()),
        16 => world.request_a_pass(),
        17 => world.annotate(PAUSED, either.to_string()),
        18 => world.patch(
            json!({"spec": {"managementPolicies": ["Observe", "Create", "Update", "LateInitialize"]}}),
        ),
        19 => {
            world.tell(format!("the watches lag by {lag:?}"));
            world.store.watchers.iter_mut().for_each(|watcher| watcher.lag = lag);
        }
        20 if either => {
            world.tell("the watches break".to_owned());
            world.store.watchers.iter_mut().for_each(|watcher| watcher.broken = true);
        }
        20 => world.mend_watches(),
        _ => {
            world.tell("the clock steps back".to_owned());
            world.set_back += SignedDuration::from_secs(if either { 2 } else { 3600 });
        }
    }
}
