//! The condition table row by row, then the ready policies and the stamps.
//!
//! A condition reads "type status reason g<observedGeneration> @<second of lastTransitionTime>".

use std::time::Duration;

use serde_json::json;

use crate::object::{APPROVAL, CREATE_SUCCEEDED, EXTERNAL_NAME, PAUSED, REQUESTED_AT};
use crate::reconcile::facts::{Goal, Mode, Obstacle, Outcome, Question, Wait};
use crate::reconcile::scene::Scene;
use crate::reconcile::situation::Requeue;
use crate::record::Trigger;
use crate::status::PlanAction;

// As `Scene::ready` leaves them.
const FINISHED: &str = "AsyncOperation True Finished g1 @10";
const SUCCESS: &str = "LastAsyncOperation True Success g1 @10";
const AVAILABLE: &str = "Ready True Available g1 @10";

#[track_caller]
fn shows(scene: &Scene, conditions: &[&str]) {
    assert_eq!(scene.conditions(), conditions);
}

/// The update of generation 2 runs since second 100.
fn updating(flags: &str) -> Scene {
    let mut scene = Scene::new(flags).ready();
    scene.edit("size", "large").pass();
    scene
}

/// That update was refused at second 110.
fn refused(flags: &str) -> Scene {
    let mut scene = updating(flags);
    scene.at(110.0).fail("no such size").settle();
    scene
}

fn failing(question: Question) -> Vec<(Question, Obstacle)> {
    vec![(question, Obstacle::Failed("the cloud is down".to_owned()))]
}

fn ready(scene: &Scene) -> String {
    scene.conditions().pop().unwrap()
}

#[test]
fn retrying_a_failure_changes_only_async_operation() {
    let mut scene = refused("");
    let before = scene.status().conditions;
    scene.at(120.0).pass();
    assert_eq!(scene.conditions()[0], "AsyncOperation False Ongoing g2 @120");
    assert_eq!(scene.status().conditions[1..], before[1..]);
    assert_eq!(scene.status().last_operation.unwrap().trigger, Trigger::Retry);
}

#[test]
fn a_running_create_or_delete_is_not_ready() {
    let mut scene = Scene::new("");
    scene.pass();
    shows(
        &scene,
        &[
            "AsyncOperation False Ongoing g1 @0",
            "Reconciling True ReconcilePending g1 @0",
            "Synced Unknown ReconcilePending g1 @0",
            "Ready False Creating g1 @0",
        ],
    );

    let mut scene = Scene::new("").ready();
    scene.delete().pass();
    shows(
        &scene,
        &[
            "AsyncOperation False Ongoing g2 @100",
            SUCCESS,
            "Reconciling True ReconcilePending g2 @100",
            "Synced Unknown ReconcilePending g2 @100",
            "Ready False Deleting g2 @100",
        ],
    );
}

#[test]
fn a_running_update_leaves_ready_at_its_old_generation() {
    shows(
        &updating(""),
        &[
            "AsyncOperation False Ongoing g2 @100",
            SUCCESS,
            "Reconciling True ReconcilePending g2 @100",
            "Synced Unknown ReconcilePending g2 @100",
            AVAILABLE,
        ],
    );
}

#[test]
fn a_failure_shows_in_every_condition_with_the_clouds_words() {
    let (create, mut delete) = (Scene::new(""), Scene::new("").ready());
    delete.delete();
    for (mut scene, verb, g) in [(create, "Create", 1), (updating(""), "Update", 2), (delete, "Delete", 2)] {
        scene.pass();
        scene.at(110.0).fail("over quota").pass();
        shows(
            &scene,
            &[
                &format!("AsyncOperation True Finished g{g} @110"),
                &format!("LastAsyncOperation False Async{verb}Failure g{g} @110"),
                &format!("Synced False ReconcileError g{g} @110"),
                &format!("Ready False {verb}Failed g{g} @110"),
            ],
        );
        assert!(scene.status().conditions[1..].iter().all(|each| each.message.contains("over quota")));
    }
}

#[test]
fn a_success_that_an_empty_plan_confirms_is_green() {
    let mut scene = updating("");
    scene.at(110.0).succeed().pass();
    shows(
        &scene,
        &[
            "AsyncOperation True Finished g2 @110",
            "LastAsyncOperation True Success g2 @110",
            "Synced True ReconcileSuccess g2 @110",
            "Ready True Available g2 @10",
        ],
    );
}

#[test]
fn a_success_with_more_to_do_or_no_check_is_still_pending() {
    let (mut edited, mut unchecked) = (updating(""), updating(""));
    edited.edit("size", "huge");
    unchecked.obstacles = failing(Question::Read(Vec::new()));
    for (mut scene, g) in [(edited, 3), (unchecked, 2)] {
        scene.at(110.0).succeed().pass();
        shows(
            &scene,
            &[
                "AsyncOperation True Finished g2 @110",
                "LastAsyncOperation True Success g2 @110",
                &format!("Reconciling True ReconcilePending g{g} @100"),
                &format!("Synced Unknown ReconcilePending g{g} @100"),
                AVAILABLE,
            ],
        );
    }
}

#[test]
fn a_pause_changes_only_synced_and_a_running_operation_is_still_recorded() {
    let mut scene = Scene::new("").ready();
    scene.annotate(PAUSED, "true").edit("size", "large").pass();
    shows(&scene, &[FINISHED, SUCCESS, "Synced False ReconcilePaused g2 @100", AVAILABLE]);

    let mut scene = updating("");
    scene.annotate(PAUSED, "true").at(110.0).succeed().settle();
    shows(
        &scene,
        &[
            "AsyncOperation True Finished g2 @110",
            "LastAsyncOperation True Success g2 @110",
            "Synced False ReconcilePaused g2 @110",
            AVAILABLE,
        ],
    );
}

#[test]
fn what_needs_a_person_is_stalled_under_its_own_reason() {
    let stalls = |reason: &str, mut scene: Scene, g: i64, cause: &dyn Fn(&mut Scene) -> &mut Scene| {
        cause(&mut scene);
        let mut expected = scene.conditions();
        expected.retain(|line| line.contains("AsyncOperation"));
        scene.at(200.0).pass();
        expected.extend(
            ["Stalled True", "Synced False", "Ready False"].map(|it| format!("{it} {reason} g{g} @200")),
        );
        assert_eq!(scene.conditions(), expected);
    };
    let (new, ready) = (|| Scene::named(""), || Scene::new("").ready());
    stalls("InvalidSpec", ready(), 2, &|scene| scene.edit("sise", "large"));
    stalls("ReplacementRequired", ready(), 2, &|scene| scene.edit("zone", "south"));
    stalls("Conflict", new(), 1, &|scene| scene.meddle("/servers/web", "size", "small"));
    stalls("TargetChanged", ready(), 1, &|scene| scene.annotate(EXTERNAL_NAME, "server-9"));
    stalls("RecordLost", new(), 1, &|scene| scene.annotate(CREATE_SUCCEEDED, "2027-01-01T00:00:00Z"));
    stalls("CreateIncomplete", new(), 1, &|scene| {
        scene.pass();
        scene.take_effect().fail("timed out").pass();
        scene
    });
    stalls("CreateOutcomeUnknown", Scene::new(""), 1, &|scene| {
        scene.pass();
        scene.lose().pass();
        scene
    });
    stalls("PerpetualDiff", ready(), 2, &|scene| {
        scene.edit("size", "LARGE");
        for _ in 0..3 {
            scene.later(10).pass();
            scene.succeed().meddle("server-1", "size", "large").pass();
        }
        scene
    });
}

#[test]
fn a_wait_names_what_it_is_for_and_only_a_new_object_is_unready() {
    for awaited in ["Reference", "Secret", "ProviderConfig", "Approval"] {
        let (mut new, mut old) = (Scene::new(""), Scene::new("").ready());
        for scene in [&mut new, &mut old] {
            let waiting =
                |question, wait| vec![(question, Obstacle::Waiting(wait, "it is missing".to_owned()))];
            match awaited {
                "Reference" => scene.obstacles = waiting(Question::Inputs, Wait::Reference),
                "Secret" => scene.secret = None,
                "ProviderConfig" => scene.obstacles = waiting(Question::Configuration, Wait::ProviderConfig),
                _ => scene.options.approval = crate::options::Approval::Always,
            }
            scene.at(100.0).edit("size", "large").pass();
        }
        let reconciling = format!("Reconciling True WaitingFor{awaited} g2 @100");
        let synced = format!("Synced Unknown WaitingFor{awaited} g2 @100");
        shows(&new, &[&reconciling, &synced, "Ready False Waiting g2 @100"]);
        shows(&old, &[FINISHED, SUCCESS, &reconciling, &synced, AVAILABLE]);
    }
}

#[test]
fn what_is_not_found_and_may_not_be_created_is_unavailable() {
    let mut scene = Scene::new("").ready();
    scene.cloud.clear();
    scene.allow(&["Observe", "Update"]).pass();
    shows(
        &scene,
        &[FINISHED, SUCCESS, "Synced False ReconcileError g2 @100", "Ready False Unavailable g2 @100"],
    );
}

#[test]
fn a_failing_read_or_plan_spares_ready_only_while_the_inputs_are_unchanged() {
    for question in
        [Question::Read(Vec::new()), Question::Plan(Goal::Update { from: Vec::new(), inherited: Vec::new() })]
    {
        let mut scene = Scene::new("").ready();
        scene.obstacles = failing(question);
        assert_eq!(scene.pass(), Requeue::Backoff);
        let synced = "Synced False ReconcileError g1 @100";
        shows(&scene, &[FINISHED, SUCCESS, synced, AVAILABLE]);

        scene.at(110.0).rotate("second-password").pass();
        shows(&scene, &[FINISHED, SUCCESS, synced, "Ready False ReconcileError g1 @110"]);
    }
}

#[test]
fn an_empty_plan_is_green_and_supersedes_a_failure() {
    let mut scene = refused("");
    scene.at(120.0).edit("size", "small").pass();
    shows(
        &scene,
        &[
            "AsyncOperation True Finished g2 @110",
            "LastAsyncOperation True Superseded g3 @110",
            "Synced True ReconcileSuccess g3 @120",
            "Ready True Available g3 @120",
        ],
    );
}

#[test]
fn an_observer_is_green_whatever_its_spec_says() {
    let mut scene = Scene::named("");
    scene.meddle("/servers/web", "size", "huge").allow(&["Observe"]).pass();
    shows(&scene, &["Synced True ReconcileSuccess g2 @0", "Ready True Available g2 @0"]);
    assert_eq!(scene.status().at_provider.unwrap()["size"], "huge");
}

#[test]
fn a_difference_without_the_update_right_is_green_and_shown_as_a_plan() {
    let mut scene = Scene::new("").ready();
    scene.allow(&["Observe", "Create", "Delete"]).edit("size", "large").pass();
    shows(&scene, &[FINISHED, SUCCESS, "Synced True ReconcileSuccess g3 @10", "Ready True Available g3 @10"]);
    assert!(scene.condition("Synced").message.contains("differs"));
    let plan = scene.status().plan.unwrap();
    assert_eq!((plan.action, plan.changes[0].path.as_str()), (PlanAction::Update, "spec.forProvider.size"));
}

#[test]
fn the_ready_policies_differ_on_updates_waits_and_failures() {
    let failed = "Ready False UpdateFailed g2 @110";
    for (policy, expected) in [
        ("failures", [AVAILABLE, AVAILABLE, failed]),
        ("strict", ["Ready False Updating g2 @100", "Ready False Waiting g1 @100", failed]),
        ("exists", [AVAILABLE, AVAILABLE, AVAILABLE]),
    ] {
        let flags = format!("--ready-policy {policy}");
        let mut waiting = Scene::new(&flags).ready();
        waiting.secret = None;
        waiting.pass();
        assert_eq!(
            [ready(&updating(&flags)), ready(&waiting), ready(&refused(&flags))],
            expected,
            "{policy}"
        );
    }
}

#[test]
fn no_policy_calls_a_resource_ready_that_is_gone() {
    let mut scene = Scene::new("--ready-policy exists").ready();
    scene.cloud.clear();
    scene.pass();
    assert_eq!(ready(&scene), "Ready False Creating g1 @100");
}

#[test]
fn every_completion_moves_both_stamps_even_when_nothing_else_changes() {
    let mut scene = refused("");
    scene.at(120.0).pass();
    scene.at(130.7).fail("no such size").pass();
    let stamps =
        ["AsyncOperation True Finished g2 @130", "LastAsyncOperation False AsyncUpdateFailure g2 @130"];
    assert_eq!(scene.conditions()[..2], stamps);
}

#[test]
fn a_second_completion_in_one_second_waits_for_the_next() {
    let mut scene = Scene::new("").ready();
    scene.at(10.25).rotate("second-password").pass();
    assert_eq!(scene.at(10.5).succeed().pass(), Requeue::After(Duration::from_millis(500)));
    assert_eq!(scene.conditions()[..2], ["AsyncOperation False Ongoing g1 @10", SUCCESS]);

    scene.at(11.0).succeed().pass();
    let stamps = ["AsyncOperation True Finished g1 @11", "LastAsyncOperation True Success g1 @11"];
    assert_eq!(scene.conditions()[..2], stamps);
}

#[test]
fn a_clock_that_steps_back_still_gives_a_later_stamp() {
    let mut scene = updating("");
    scene.at(3.0).succeed().pass();
    let stamps = ["AsyncOperation True Finished g2 @11", "LastAsyncOperation True Success g2 @11"];
    assert_eq!(scene.conditions()[..2], stamps);
}

#[test]
fn polls_and_restarts_write_nothing() {
    let mut stalled = Scene::new("").ready();
    stalled.edit("zone", "south").pass();
    for mut scene in [Scene::new("").ready(), updating(""), stalled] {
        let before = (scene.status(), scene.writes);
        for mode in [Mode::Reconcile, Mode::Startup, Mode::Reconcile] {
            scene.mode = mode;
            scene.later(600).pass();
        }
        assert_eq!((scene.status(), scene.writes), before);
    }
}

#[test]
fn an_operation_that_never_started_moves_no_stamp() {
    let mut scene = updating("");
    scene.outcome = Some(Outcome::NeverStarted(Some("no such binary".to_owned())));
    assert_eq!(scene.at(110.0).pass(), Requeue::Backoff);
    assert_eq!(scene.conditions()[..3], [FINISHED, SUCCESS, "Synced False ReconcileError g2 @110"]);
}

#[test]
fn a_request_and_a_secret_version_are_echoed_only_once_applied() {
    let echo = |scene: &Scene| {
        let status = scene.status();
        (status.last_handled_reconcile_at, status.applied_secrets[0].resource_version.clone())
    };
    let mut scene = Scene::new("").ready();
    scene.rotate("second-password").annotate(REQUESTED_AT, "one").pass();
    assert_eq!(echo(&scene), (None, "1".to_owned()));

    scene.rotate("third-password").annotate(REQUESTED_AT, "two").later(10).succeed().settle();
    assert_eq!(echo(&scene), (None, "2".to_owned()));

    scene.later(10).succeed().pass();
    assert_eq!(echo(&scene), (Some("two".to_owned()), "3".to_owned()));
}

#[test]
fn no_password_reaches_the_status_even_when_the_cloud_quotes_it() {
    let mut scene = Scene::new("").ready();
    scene.rotate("second-password").pass();
    scene.rotate("third-password").fail("second-password is too like first-password").pass();
    assert!(scene.condition("Ready").message.contains("is too like"));
    assert_eq!(scene.status().plan.unwrap().changes[0].path, "spec.forProvider.passwordSecretRef");
    assert!(!scene.object["status"].to_string().contains("-password"), "{}", scene.object["status"]);
}

#[test]
fn without_a_record_or_readable_inputs_an_error_leaves_ready_as_the_object_shows_it() {
    for (loses_record, edits, expected) in [
        (true, true, AVAILABLE),
        (false, false, AVAILABLE),
        (false, true, "Ready False ReconcileError g2 @100"),
    ] {
        let mut scene = Scene::new("").ready();
        scene.obstacles = failing(Question::Inputs);
        if loses_record {
            scene.lose_record();
        }
        if edits { scene.edit("size", "large") } else { &mut scene }.pass();
        assert_eq!(ready(&scene), expected);
    }
}

#[test]
fn a_lost_operation_says_that_its_outcome_is_unknown() {
    let mut scene = updating("");
    scene.at(110.0).lose().pass();
    assert_eq!(
        scene.condition("Ready").message,
        "update failed: its outcome is unknown: the provider crashed"
    );
}

#[test]
fn a_resource_that_is_being_deleted_or_replaced_or_is_gone_is_not_ready_under_any_policy() {
    let ready_scene = || Scene::new("--ready-policy exists --approval never").ready();
    let (mut deleted, mut replaced, mut gone) = (ready_scene(), ready_scene(), ready_scene());
    deleted.annotate(APPROVAL, "always").delete().object["status"]["conditions"] = json!([]);
    replaced.edit("zone", "south");
    gone.annotate(APPROVAL, "always").cloud.clear();
    for (mut scene, reason) in [(deleted, "Waiting"), (replaced, "Deleting"), (gone, "Waiting")] {
        scene.pass();
        assert_eq!(scene.said("Ready"), format!("False {reason}"));
    }
}

#[test]
fn under_the_strict_policy_a_create_stays_creating_until_it_is_confirmed_and_a_failure_gives_way() {
    let mut created = Scene::new("--ready-policy strict");
    created.pass();
    created.succeed().edit("size", "large").pass();
    let mut edited = refused("--ready-policy strict");
    edited.edit("size", "huge").pass();
    assert_eq!([created.said("Ready"), edited.said("Ready")], ["False Creating", "False Updating"]);
}
