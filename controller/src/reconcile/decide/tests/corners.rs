use super::server;
use crate::object::{EXTERNAL_NAME, Key, PAUSED};
use crate::reconcile::scene::Scene;
use crate::reconcile::situation::Requeue;
use crate::record::OperationKind::{Create, Delete};

#[test]
fn two_fields_that_undo_each_other_are_not_applied_without_pause() {
    let mut scene = Scene::new("").ready();
    scene.edit("image", "new").pass();
    let waits = ["size", "image"].repeat(5).into_iter().any(|undone| {
        matches!(scene.later(1).succeed().meddle("server-1", undone, "other").settle(), Requeue::After(_))
    });
    assert!(waits, "{} applies in a row", scene.started.len() - 1);
}

#[test]
fn an_object_restored_without_status_or_record_takes_its_resource_with_it() {
    let mut scene = Scene::new("").ready();
    scene.object["status"].take();
    scene.lose_record().delete().pass();
    assert_eq!(scene.started, [Create, Delete]);
}

#[test]
fn a_secret_is_not_called_applied_while_its_value_is_unconfirmed() {
    let mut scene = Scene::new("").ready();
    scene.rotate("second-password").pass();
    scene.take_effect().lose().settle();
    scene.rotate("first-password").edit("size", "large").pass();
    let held = server(&scene, "password");
    // A provider sends only what the plan changes.
    let sent = scene.status().last_operation.unwrap().changed.concat().contains("password");
    scene
        .later(10)
        .succeed()
        .meddle("server-1", "password", if sent { "first-password".into() } else { held })
        .pass();
    let claimed = scene.status().applied_secrets.iter().any(|secret| secret.resource_version == "3");
    assert_eq!(claimed, server(&scene, "password") == "first-password");
}

#[test]
fn a_failure_is_not_superseded_while_the_resource_still_differs() {
    let mut scene = Scene::new("").ready();
    scene.edit("size", "large").pass();
    scene.fail("no such size").settle();
    scene.allow(&["Observe", "Create", "Delete"]).pass();
    assert_eq!(scene.said("LastAsyncOperation"), "False AsyncUpdateFailure");
}

#[test]
fn a_paused_object_that_has_no_record_yet_keeps_its_ready() {
    let mut scene = Scene::new("").ready();
    scene.lose_record().annotate(PAUSED, "true").pass();
    assert_eq!(scene.said("Ready"), "True Available");
}

#[test]
fn a_result_that_is_too_large_to_record_is_not_green_and_keeps_its_operation_open() {
    let mut scene = Scene::new("").ready();
    scene.edit("size", "large").pass();
    scene.oversized = true;
    assert_eq!(scene.later(1).succeed().pass(), Requeue::Poll);
    assert_eq!(scene.said("Ready"), "False RecordLost");
    assert!(scene.record.running().is_some());
}

#[test]
fn a_request_for_a_pass_is_echoed_although_the_record_cannot_be_read() {
    let mut scene = Scene::new("").ready();
    scene.unreadable = Some("It is damaged.".to_owned());
    scene.annotate("crossplane.io/reconcile-requested-at", "now").pass();
    assert_eq!(scene.status().last_handled_reconcile_at.as_deref(), Some("now"));
}

#[test]
fn a_resource_with_no_remote_side_gets_no_name_that_could_be_imported_as_its_value() {
    let scene = Scene::with_profile("", "local_only: true").ready();
    assert!(scene.object["metadata"]["annotations"][EXTERNAL_NAME].is_null());
}

#[test]
fn of_two_recorded_claims_the_first_by_name_stands() {
    // The kind counts before the group.
    for (rival, ready) in [("Aaa.zzz.example/a", "False Conflict"), ("Zzz.aaa.example/z", "True Available")] {
        let mut scene = Scene::named("").ready();
        scene.rival = Key::parse(rival);
        scene.pass();
        assert_eq!(scene.said("Ready"), ready);
        scene.delete().pass();
        assert_eq!(scene.started.contains(&Delete), ready == "True Available");
    }
}

#[test]
fn a_create_is_not_repeated_when_its_record_is_deleted_while_it_runs() {
    let mut scene = Scene::new("");
    scene.pass();
    scene.take_effect().lose_record().pass();
    assert_eq!((scene.said("Ready").as_str(), &scene.started[..]), ("False RecordLost", &[Create][..]));
}

#[test]
fn a_half_made_resource_does_not_turn_green_by_being_only_observed() {
    let mut scene = Scene::named("");
    scene.pass();
    scene.take_effect().fail("it broke halfway").settle();
    scene.allow(&["Observe"]).later(10).settle();
    assert_eq!(scene.said("Ready"), "False CreateIncomplete");
}

#[test]
fn an_imported_resource_is_not_changed_unasked_after_a_restore_without_its_record() {
    let mut scene = Scene::new("").ready();
    scene.object["metadata"]["annotations"] = serde_json::json!({EXTERNAL_NAME: "server-1"});
    scene.object["status"].take();
    scene.lose_record().pass();
    scene.succeed().later(10).settle();
    assert_eq!(scene.said("Ready"), "True Available");

    let operations = scene.started.len();
    scene.object["status"].take();
    scene.lose_record().meddle("server-1", "size", "newer").pass();
    assert_eq!(
        (scene.said("Synced").as_str(), scene.started.len()),
        ("Unknown WaitingForApproval", operations)
    );
}

#[test]
fn a_resource_that_has_grown_past_the_limit_is_not_green() {
    let mut scene = Scene::new("").ready();
    scene.oversized = true;
    scene.pass();
    assert_eq!(scene.said("Ready"), "False RecordLost");
}
