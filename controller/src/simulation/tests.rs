//! Histories of one object: each fault at each effect of an operation, and moments that chance seldom finds.

use std::time::Duration;

use serde_json::json;
use tokio::time::{Instant, sleep};

use super::cast::{Ids, ONLOOKER, WEB};
use super::history::{POLL, SECOND, begin, calm_down};
use super::provider::Quirk;
use super::{FAULTS, Sim, Weather, World, play};
use crate::object::APPROVAL;
use crate::status::{READY, Status};

/// A fault may keep any from starting, so it does not wait for ever.
async fn until_an_apply(sim: &Sim) {
    for _ in 0..200 {
        if sim.world().memory.applies.is_empty() {
            sleep(SECOND / 20).await;
        }
    }
}

/// Strikes with each fault at each effect of one operation. No poll comes to the rescue.
fn sweep(made_first: bool, act: fn(&mut World), meanwhile: fn(&mut World), undisturbed: &[&str]) {
    for ids in [Ids::Derivable, Ids::Assigned] {
        let history = |strike: Option<_>| {
            play(1, async |sim| {
                begin(sim, ids, 1).await;
                if made_first {
                    sim.world().create(WEB);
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
    sweep(false, |world| world.create(WEB), |_| (), &["create"]);
}

#[test]
fn a_create_that_shows_late_survives_each_fault_at_each_effect() {
    let create = |world: &mut World| {
        world.provider.quirk = Some(Quirk::ShowsLate);
        world.create(WEB);
    };
    sweep(false, create, |_| (), &["create"]);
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
        world.patch(WEB, json!({"metadata": {"annotations": {APPROVAL: "never"}}, "spec": {"forProvider": {"zone": "south"}}}));
    };
    sweep(true, replace, |_| (), &["delete", "create"]);
}

#[test]
fn a_delete_survives_each_fault_at_each_effect() {
    sweep(true, |world| world.delete(WEB), |_| (), &["delete"]);
}

#[test]
fn a_result_that_comes_after_its_operation_was_given_up_is_still_recorded() {
    let mut given_up = 0;
    for seed in 0..30 {
        let history = play(seed, async |sim| {
            begin(sim, Ids::Assigned, 2).await;
            sim.world().create(WEB);
            until_an_apply(sim).await;
            sim.unlist_pod(0);
            sim.change_leader(Duration::ZERO).await;
            let stalls = calm_down(sim, 100 * SECOND).await;
            let world = sim.world();
            assert_eq!(
                (stalls.len(), &world.memory.applies[..], world.cloud.kept_by(WEB).len()),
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
        sim.world().create(WEB);
        sleep(10 * SECOND).await;
        let world = sim.world();
        Status::of(&world.object(WEB).unwrap())
    });
    let status = status.unwrap_or_else(|failure| panic!("{failure}"));
    assert_eq!((status.condition(READY).unwrap().reason.as_str(), &status.at_provider), ("Available", &None));
}

#[test]
fn after_a_restart_the_first_reads_fall_evenly_over_the_poll_interval() {
    let history = play(1, async |sim| {
        begin(sim, Ids::Derivable, 1).await;
        (0..500).for_each(|n| sim.world().create(&format!("{ONLOOKER}-{n}")));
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
fn a_policy_that_changes_during_a_release_is_honoured() {
    for seed in 0..100 {
        let history = play(seed, async |sim| {
            let ids = sim.world().pick(&[Ids::Derivable, Ids::Assigned]);
            begin(sim, ids, 1).await;
            sim.world().create(WEB);
            let policies = ["Observe", "Create", "Update", "LateInitialize"];
            sim.world().patch(WEB, json!({"spec": {"managementPolicies": policies}}));
            sleep(10 * SECOND).await;
            sim.world().delete(WEB);
            let pause = sim.world().millis(0..200);
            sleep(pause).await;
            sim.world().patch(WEB, json!({"spec": {"managementPolicies": null}}));
            calm_down(sim, 100 * SECOND).await;
        });
        history.unwrap_or_else(|failure| panic!("{failure}"));
    }
}
