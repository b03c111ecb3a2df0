//! What an operation says of itself, and what the status says while it runs.

use serde_json::json;
use trestle_proto::plan::Action as Effect;
use trestle_proto::{Path, Value};

use super::is_stalled;
use crate::bridge::Planned;
use crate::object::{CREATE_PENDING, EXTERNAL_NAME, FINALIZER};
use crate::reconcile::decide::start::changed_paths;
use crate::reconcile::facts::{Obstacle, Outcome, Plan, Question};
use crate::reconcile::scene::{Scene, desired, login};
use crate::record::OperationKind::{Create, Delete, Update};
use crate::record::Trigger;
use crate::status::OperationState;

fn trigger(scene: &Scene) -> Trigger {
    scene.status().last_operation.unwrap().trigger
}

#[test]
fn a_write_only_value_stands_in_for_its_version_and_for_nothing_else() {
    let state = |n| desired(&login(), json!({"password_version": n, "password_length": n})).config;
    let planned =
        Planned { value: state(2), requires_replace: Vec::new(), legacy: true, request: Default::default() };
    let rewritten = vec![Path::attr("password")];
    let mut plan =
        Plan { effect: Effect::Update, prior: state(1), planned, write_only: Default::default(), rewritten };
    assert_eq!(changed_paths(&login(), &plan), ["password_length", "password"].map(Path::attr));
    plan.planned.value.put(&Path::attr("password_length"), Value::Unknown);
    assert_eq!(changed_paths(&login(), &plan), [Path::attr("password")]);
}

#[test]
fn the_create_of_a_replacement_has_the_trigger_of_its_delete_and_later_operations_have_their_own() {
    let mut scene = Scene::new("--approval never").ready();
    scene.meddle("server-1", "zone", "south").pass();
    scene.succeed().settle();
    assert_eq!((&scene.started[..], trigger(&scene)), (&[Create, Delete, Create][..], Trigger::Drift));
    scene.later(10).succeed().pass();
    scene.rotate("second-password").edit("size", "large").later(10).pass();
    assert_eq!(trigger(&scene), Trigger::Spec);
    scene.fail("busy").settle();
    scene.edit("size", "huge").pass();
    assert_eq!(trigger(&scene), Trigger::Spec, "other inputs are no retry");
    scene.later(1).succeed().pass();
    scene.delete().pass();
    assert_eq!(trigger(&scene), Trigger::Deletion);
}

#[test]
fn an_edit_during_an_operation_is_not_counted_until_it_ends_and_the_sequence_outlasts_the_record() {
    let mut scene = Scene::new("").ready();
    scene.edit("size", "large").pass();
    scene.edit("size", "huge").pass();
    assert_eq!(scene.status().observed_generation, 2);
    scene.fail("busy").pass();
    assert_eq!(scene.status().observed_generation, 2);
    scene.lose_record().delete().pass();
    assert_eq!(scene.status().last_operation.unwrap().sequence, 3);
}

#[test]
fn an_error_that_quotes_a_secret_is_masked() {
    let mut scene = Scene::new("").ready();
    scene.obstacles = vec![(Question::Read(Vec::new()), Obstacle::Failed("not first-password".to_owned()))];
    scene.pass();
    assert_eq!(scene.condition("Synced").message, "not (sensitive)");
}

#[test]
fn a_field_that_the_create_gave_is_unset_if_it_is_dropped_before_the_first_plan() {
    let mut scene = Scene::new("");
    scene.edit("image", "mine").pass();
    scene.succeed().edit("image", ()).settle();
    assert_eq!(scene.started, [Create, Update]);
}

#[test]
fn a_create_and_two_updates_are_three_applies() {
    let mut scene = Scene::named("");
    scene.pass();
    for _ in 0..3 {
        scene.succeed().meddle("/servers/web", "size", "other").settle();
        scene.later(60).pass();
    }
    is_stalled(&scene, "PerpetualDiff", "size");
    assert_eq!(scene.record.history().streak.as_ref().unwrap().paths, [Path::attr("size")]);
}

#[test]
fn a_name_that_is_taken_after_a_failed_create_of_another_is_a_conflict_at_once() {
    let mut scene = Scene::named("");
    scene.pass();
    scene.fail("busy").settle();
    scene.object["metadata"]["name"] = "api".into();
    scene.meddle("/servers/api", "size", "small").later(5).pass();
    is_stalled(&scene, "Conflict", "did not create it");
}

#[test]
fn without_a_record_another_name_is_a_change_of_target_if_it_is_chosen_or_something_has_it() {
    for mut scene in [Scene::named("").ready(), Scene::new("").ready()] {
        scene.lose_record().meddle("server-9", "size", "small").annotate(EXTERNAL_NAME, "server-9").pass();
        is_stalled(&scene, "TargetChanged", "server-9");
    }
}

#[test]
fn a_pending_create_with_no_record_is_looked_for_by_its_name() {
    let mut scene = Scene::named("");
    scene.annotate(CREATE_PENDING, "then").pass();
    scene.object["metadata"]["finalizers"] = json!([FINALIZER]);
    scene.delete().pass();
    assert!(scene.object.is_null());
}

#[test]
fn an_operation_that_is_cancelled_before_it_has_begun_is_not_planned_anew() {
    let mut scene = Scene::new("");
    scene.pass();
    let id = scene.status().last_operation.unwrap().id;
    scene.outcome = Some(Outcome::NeverStarted(None));
    scene.annotate("trestle.dev/cancel-operation", &id.0).settle();
    scene.later(3600).settle();
    let last = scene.status().last_operation.unwrap();
    assert_eq!((last.id, last.state, scene.started.len()), (id, OperationState::Cancelled, 1));
}

#[test]
fn a_cancelled_create_with_an_assigned_id_is_not_taken_to_have_left_nothing() {
    let mut scene = Scene::new("");
    scene.pass();
    let id = scene.status().last_operation.unwrap().id;
    scene.annotate("trestle.dev/cancel-operation", &id.0).fail("context canceled").settle();
    scene.annotate("trestle.dev/cancel-operation", "").later(3600).settle();
    assert_eq!((scene.said("Synced").as_str(), scene.started.len()), ("False CreateOutcomeUnknown", 1));
}
