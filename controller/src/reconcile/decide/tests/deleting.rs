use serde_json::{Value as Json, json};
use trestle_proto::{Path, Value};

use super::servers;
use crate::object::{APPROVAL, EXTERNAL_NAME, FINALIZER, PAUSED};
use crate::reconcile::facts::{Goal, Obstacle, Question};
use crate::reconcile::scene::Scene;
use crate::record::OperationKind::{Create, Delete, Update};

#[test]
fn deleting_needs_neither_a_valid_spec_nor_the_input_secret() {
    let mut scene = Scene::new("").ready();
    scene.secret = None;
    scene.edit("sise", "large").delete().pass();
    scene.succeed().pass();
    assert!(scene.object.is_null() && scene.cloud.is_empty() && scene.record.is_unknown());
}

#[test]
fn a_failed_delete_keeps_the_record_and_the_finalizer_and_is_retried() {
    let mut scene = Scene::new("").ready();
    scene.delete().pass();
    scene.fail("it is locked").settle();
    assert!(scene.record.existing().is_some());
    assert_eq!(scene.object["metadata"]["finalizers"][0], FINALIZER);

    scene.later(10).pass();
    scene.succeed().pass();
    assert_eq!(scene.started, [Create, Delete, Delete]);
    assert!(scene.object.is_null());
}

#[test]
fn deleting_waits_for_a_running_create_and_then_removes_what_it_made() {
    let mut scene = Scene::new("");
    scene.pass();
    scene.delete().pass();
    assert_eq!(scene.started, [Create]);
    scene.succeed().settle();
    assert_eq!(scene.started, [Create, Delete]);
}

#[test]
fn deleting_waits_for_other_finalizers() {
    let mut scene = Scene::new("").ready();
    scene.object["metadata"]["finalizers"] = [FINALIZER, "example.com/backup"].as_slice().into();
    scene.delete().pass();
    assert!(scene.condition("Synced").message.contains("example.com/backup"));
    assert_eq!(scene.started, [Create]);
}

#[test]
fn an_orphan_stays_in_the_cloud_and_a_removed_crd_keeps_the_record_too() {
    for crd_deleting in [false, true] {
        let mut scene = Scene::new("").ready();
        scene.crd_deleting = crd_deleting;
        scene.object["spec"]["deletionPolicy"] = if crd_deleting { "Delete" } else { "Orphan" }.into();
        scene.delete().pass();
        assert!(scene.object.is_null());
        assert_eq!(servers(&scene), ["server-1"]);
        assert_eq!(scene.record.existing().is_some(), crd_deleting);
    }
}

#[test]
fn an_object_whose_record_is_lost_still_takes_its_resource_with_it() {
    let mut scene = Scene::new("").ready();
    scene.lose_record().delete().pass();
    assert_eq!(scene.started, [Create, Delete]);
}

fn given(scene: &Scene, attribute: &str) -> Json {
    scene.prior.attr(attribute).to_plain_json()
}

fn ready_with(field: &str, value: impl Into<Json>) -> Scene {
    let mut scene = Scene::new("--approval never");
    scene.edit(field, value);
    scene.ready()
}

#[test]
fn a_delete_is_given_the_latest_value_of_a_switch_in_both_directions_whatever_else_is_wrong() {
    for (before, after) in
        [(json!(false), json!(true)), (json!(true), json!(false)), (json!(true), Json::Null)]
    {
        let mut scene = ready_with("skipDrop", before);
        scene.secret = None;
        scene.edit("skipDrop", after.clone()).edit("sise", "large").edit("size", 7).delete().pass();
        assert_eq!((&scene.started[..], given(&scene, "skip_drop")), (&[Create, Delete][..], after));
    }
}

#[test]
fn so_is_the_delete_of_a_replacement() {
    let mut scene = ready_with("skipDrop", false);
    scene.edit("skipDrop", true).edit("zone", "south").pass();
    assert_eq!((given(&scene, "skip_drop"), given(&scene, "zone")), (json!(true), json!("north")));
}

#[test]
fn protection_in_the_cloud_is_changed_first_by_an_update_of_nothing_else() {
    for protect in [true, false] {
        let mut scene = ready_with("deletionProtection", !protect);
        scene.edit("deletionProtection", protect).edit("size", "large").delete().pass();
        assert_eq!(scene.status().last_operation.unwrap().changed, ["spec.forProvider.deletionProtection"]);
        scene.fail("busy").settle();
        scene.later(10).pass();
        // No read shows this update, and it is not repeated for that.
        scene.answer(Vec::new()).settle();
        scene.later(1).fail("busy").settle();
        scene.later(10).pass();
        assert_eq!(scene.started, [Create, Update, Update, Delete, Delete]);
        assert_eq!(
            (given(&scene, "deletion_protection"), given(&scene, "size")),
            (json!(!protect), json!("small"))
        );
    }
}

#[test]
fn no_update_comes_first_unasked_without_the_policy_or_with_an_invalid_value() {
    let ready = || ready_with("deletionProtection", false);
    let (mut drifted, mut never_given, mut forbidden, mut invalid) =
        (ready(), Scene::new("").ready(), ready(), ready());
    drifted.meddle("server-1", "deletion_protection", true);
    never_given.meddle("server-1", "deletion_protection", true).edit("size", "large");
    forbidden.edit("deletionProtection", true).allow(&["Observe", "Create", "Delete"]);
    invalid.edit("deletionPolicy", "invalid");
    for mut scene in [drifted, never_given, forbidden, invalid] {
        scene.delete().pass();
        assert_eq!(scene.started, [Create, Delete]);
        assert_eq!(
            scene.prior.attr("deletion_protection"),
            scene.cloud["server-1"].attr("deletion_protection")
        );
    }
}

#[test]
fn after_a_crash_between_the_record_and_the_finalizer_a_namesake_is_not_deleted() {
    let (mut deleted, mut abandoned, mut orphaned) =
        (Scene::named("").ready(), Scene::new("").ready(), Scene::new("").ready());
    deleted.delete().pass();
    deleted.succeed().pass();
    deleted.meddle("/servers/web", "size", "small");
    for scene in [&mut abandoned, &mut orphaned] {
        scene.annotate(EXTERNAL_NAME, "server-9").pass();
        scene.approve().allow(&["Observe"]).pass();
        scene.meddle("server-9", "size", "small");
    }
    abandoned.allow(&["*"]).delete().pass();
    orphaned.delete().pass();
    for mut scene in [deleted, abandoned, orphaned] {
        let started = scene.started.len();
        scene.object = scene.released.take();
        scene.allow(&["*"]).annotate(PAUSED, "true").pass();
        scene.annotate(PAUSED, "").pass();
        assert!(scene.object.is_null() && scene.started.len() == started);
    }
}

#[test]
fn a_boolean_that_identifies_the_resource_is_not_changed_for_the_delete() {
    // One forces a replacement, and with the other no read finds the server.
    for field in ["spot", "archived"] {
        let mut scene = ready_with(field, false);
        scene.edit(field, true).edit("skipDrop", true).edit("forceDestroy", true).delete().pass();
        assert_eq!([given(&scene, field), given(&scene, "force_destroy")], [false, true], "{field}");
        assert_eq!(given(&scene, "skip_drop") == true, field == "spot");
    }
}

#[test]
fn a_default_that_the_provider_will_not_plan_does_not_block_the_delete() {
    let mut scene = ready_with("skipDrop", true);
    let goal = Goal::Edit(vec![(Path::attr("skip_drop"), Value::Null)]);
    scene.obstacles = vec![(Question::Plan(goal), Obstacle::Invalid("no".to_owned()))];
    scene.edit("skipDrop", ()).delete().pass();
    assert_eq!((&scene.started[..], given(&scene, "skip_drop")), (&[Create, Delete][..], json!(true)));
}

#[test]
fn one_approval_covers_a_replacement_and_the_update_that_lifts_protection_for_it() {
    let mut scene = ready_with("deletionProtection", true);
    scene.annotate(APPROVAL, "replace").edit("deletionProtection", false).edit("zone", "south").pass();
    scene.approve().pass();
    scene.succeed().settle();
    assert_eq!(scene.started, [Create, Update, Delete]);
}

#[test]
fn with_no_record_a_name_that_leads_to_another_id_is_deleted_only_with_approval() {
    let mut scene = Scene::new("").ready();
    scene.lose_record().refused.push("gone");
    scene.object["status"]["atProvider"]["id"] = "gone".into();
    scene.delete().settle();
    assert_eq!((scene.said("Synced"), &scene.started[..]), ("False RecordLost".to_owned(), &[Create][..]));
    assert!(scene.condition("Synced").message.contains("another ID"));

    scene.approve().settle();
    assert_eq!(scene.started, [Create, Delete]);
}
