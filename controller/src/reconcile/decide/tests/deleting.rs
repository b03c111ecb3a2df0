use super::servers;
use crate::object::FINALIZER;
use crate::reconcile::scene::Scene;
use crate::record::OperationKind::{Create, Delete};

#[test]
fn deleting_needs_neither_a_valid_spec_nor_the_input_secret() {
    let mut scene = Scene::new("").ready();
    scene.secret = None;
    scene.edit("sise", "large").delete().pass();
    scene.succeed().pass();
    assert!(scene.object.is_null() && scene.cloud.is_empty() && !scene.record.established);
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
