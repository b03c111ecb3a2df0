//! What a pass does besides converging: finalizers, restarts, results that come late, and clocks.

use serde_json::json;

use super::{is_green, is_stalled};
use crate::object::{CREATE_PENDING, EXTERNAL_NAME, FINALIZER, PAUSED, REQUESTED_AT};
use crate::reconcile::facts::{Mode, Obstacle, Outcome, Question};
use crate::reconcile::scene::Scene;
use crate::reconcile::situation::Requeue;
use crate::record::OperationKind::{Create, Update};
use crate::status::OperationState;

#[test]
fn the_finalizer_is_put_back_only_on_a_living_object_whose_record_this_is() {
    let ready = || Scene::new("").ready();
    let (own, mut deleting, mut another, new) = (ready(), ready(), ready(), Scene::new(""));
    deleting.delete();
    another.object["metadata"]["uid"] = "second".into();
    for (mut scene, put_back) in [(own, true), (deleting, false), (another, false), (new, false)] {
        scene.object["metadata"]["finalizers"].take();
        assert_eq!(scene.annotate(PAUSED, "true").pass(), Requeue::Poll);
        assert_eq!(scene.object["metadata"]["finalizers"] == json!([FINALIZER]), put_back);
    }
}

#[test]
fn after_a_restart_only_an_object_to_which_nothing_has_happened_waits_for_its_poll() {
    let happenings: [fn(&mut Scene) -> &mut Scene; 9] = [
        |scene| scene,
        |scene| scene.rotate("first-password"),
        |scene| scene.annotate(REQUESTED_AT, "now"),
        |scene| scene.run_provider("2.0.0"),
        |scene| (scene.account = "away", scene).1,
        |scene| (scene.object["status"]["lastOperation"].take(), scene).1,
        |scene| (scene.object["status"]["conditions"][2]["status"] = "False".into(), scene).1,
        |scene| (scene.object["status"]["conditions"][2]["observedGeneration"] = 7.into(), scene).1,
        |scene| (scene.allow(&["Observe", "Create"]).meddle("server-1", "size", "tiny").pass(), scene).1,
    ];
    for (index, happen) in happenings.into_iter().enumerate() {
        let mut scene = Scene::new("").ready();
        happen(&mut scene).mode = Mode::Startup;
        let skipped =
            scene.pass() == Requeue::WithinPoll || scene.said("Synced") == "Unknown ReconcilePending";
        assert_eq!(skipped, index == 0, "{index}");
    }
}

#[test]
fn a_controller_that_is_not_in_charge_records_and_reports_a_result_and_starts_nothing() {
    let mut scene = Scene::new("").ready();
    scene.edit("size", "large").pass();
    scene.mode = Mode::RecordOnly;
    for pod_exists in [None, Some(true)] {
        scene.outcome = Some(Outcome::OutOfReach { pod_exists });
        assert_eq!(scene.pass(), Requeue::Never);
    }
    assert_eq!(scene.succeed().edit("size", "huge").settle(), Requeue::Never);
    assert!(scene.condition("Synced").message.contains("not checked yet"));
    assert_eq!(scene.started, [Create, Update]);
}

#[test]
fn a_result_that_cannot_be_checked_says_why_and_backs_off() {
    let mut scene = Scene::new("").ready();
    scene.edit("size", "large").pass();
    scene.obstacles = vec![(Question::Read(Vec::new()), Obstacle::Failed("it is down".to_owned()))];
    assert_eq!(scene.succeed().pass(), Requeue::Backoff);
    assert!(scene.condition("Synced").message.contains("could not be checked: it is down"));
}

#[test]
fn a_create_that_was_given_up_is_reported_as_lost_and_its_late_result_is_still_recorded() {
    let mut scene = Scene::new("");
    scene.pass();
    let answer = scene.succeed().outcome.replace(Outcome::OutOfReach { pod_exists: Some(false) });
    scene.settle();
    scene.later(10).pass();
    is_stalled(&scene, "CreateOutcomeUnknown", CREATE_PENDING);
    scene.outcome = answer;
    scene.later(10).pass();
    is_green(&scene);
    assert_eq!(scene.status().last_operation.unwrap().state, OperationState::Succeeded);
}

#[test]
fn a_lost_create_is_tied_to_its_place_and_a_failed_one_is_not() {
    let (mut lost, mut failed) = (Scene::named(""), Scene::named(""));
    for (scene, is_lost) in [(&mut lost, true), (&mut failed, false)] {
        scene.pass();
        if is_lost { scene.lose() } else { scene.fail("no such account") }.settle();
        scene.account = "away";
        scene.later(10).pass();
    }
    is_stalled(&lost, "TargetChanged", "settings");
    assert_eq!(failed.started, [Create, Create]);
}

#[test]
fn the_name_of_the_resource_before_is_no_answer_to_a_lost_create() {
    let mut scene = Scene::new("").ready();
    let before = std::mem::take(&mut scene.cloud);
    scene.pass();
    scene.lose().settle();
    scene.cloud = before;
    scene.annotate(EXTERNAL_NAME, "server-1").later(10).pass();
    is_stalled(&scene, "CreateOutcomeUnknown", CREATE_PENDING);
}

#[test]
fn a_new_resource_is_waited_for_after_a_failure_too_and_for_no_longer_when_the_clock_steps_back() {
    for fails in [false, true] {
        let mut scene = Scene::new("");
        scene.at(5000.0).pass();
        if fails { scene.take_effect().fail("timed out") } else { scene.succeed() }.cloud.clear();
        scene.settle();
        for (second, creates) in [(0.0, 1), (29.0, 1), (30.0, 2)] {
            scene.at(second).pass();
            assert_eq!(scene.started.len(), creates, "{fails} {second}");
        }
    }
}

#[test]
fn with_an_unreadable_record_the_status_keeps_what_it_said_of_the_past() {
    let mut scene = Scene::new("").ready();
    let before = scene.status();
    scene.unreadable = Some("It is damaged.".to_owned());
    scene.lose_record().edit("size", "large").pass();
    let after = scene.status();
    assert_eq!((after.observed_generation, &after.last_operation), (2, &before.last_operation));
    assert_eq!(after.conditions[..2], before.conditions[..2]);
}

#[test]
fn without_a_record_the_status_keeps_the_resource_that_it_showed() {
    let mut scene = Scene::new("").ready();
    scene.lose_record().annotate(PAUSED, "true").pass();
    assert_eq!(scene.status().at_provider.unwrap()["size"], "small");
    assert_eq!(json!(scene.status().external_name), "server-1");
}
