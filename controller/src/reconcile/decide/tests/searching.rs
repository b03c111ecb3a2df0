//! Finding the way back to a resource with no ID, or with no importer.

use super::{importing, is_green, is_stalled, servers};
use crate::object::{CREATE_PENDING, EXTERNAL_NAME, Key};
use crate::reconcile::scene::Scene;
use crate::record::OperationKind::{Create, Delete, Update};

/// The cloud assigns the IDs, and keeps the names unique.
fn searchable(flags: &str) -> Scene {
    let mut scene = Scene::with_profile(
        flags,
        "not_found: no such\nunfinished: {image: ^making$}\nresources: {shop_server: {lookup_by: [name]}}",
    );
    scene.edit("name", "shop");
    scene
}

/// Its create is lost at second 0, before the cloud shows anything.
fn lost() -> Scene {
    let mut scene = searchable("");
    scene.pass();
    scene.lose().settle();
    scene
}

#[test]
fn a_lost_create_is_found_by_its_name_even_if_the_spec_has_another_by_then() {
    let mut scene = lost();
    scene.edit("name", "store").meddle("server-1", "name", "shop").later(10).settle();
    scene.succeed().later(10).settle();
    is_green(&scene);
    assert_eq!((servers(&scene), &scene.started[..]), (vec!["server-1"], &[Create, Update][..]));
    assert_eq!(scene.object["metadata"]["annotations"][EXTERNAL_NAME], "server-1");
}

#[test]
fn an_absence_counts_only_once_the_creates_timeout_has_passed_or_a_person_says_so() {
    let mut patient = lost();
    patient.at(1199.0).settle();
    assert!(patient.condition("Synced").message.contains("may still be making it"), "{:?}", patient.status());
    assert_eq!(patient.started, [Create]);
    patient.at(1201.0).settle();
    assert_eq!(patient.started, [Create, Create]);

    let mut told = lost();
    told.annotate(CREATE_PENDING, "").at(10.0).settle();
    assert_eq!(told.started, [Create, Create]);
}

#[test]
fn a_deletion_waits_for_a_create_that_the_cloud_may_still_finish() {
    let mut scene = lost();
    scene.delete().at(600.0).settle();
    assert!(!scene.object.is_null());
    scene.meddle("server-1", "name", "shop").at(700.0).settle();
    assert_eq!(scene.started, [Create, Delete]);
}

#[test]
fn a_failing_search_is_never_an_absence() {
    let mut scene = lost();
    scene.search_error = Some("permission denied");
    scene.at(9000.0).settle();
    is_stalled(&scene, "CreateOutcomeUnknown", "permission denied");
    assert_eq!(scene.started, [Create]);
}

#[test]
fn a_stranger_of_that_name_is_never_taken_for_ours() {
    let mut before = searchable("");
    before.meddle("server-9", "name", "shop").settle();
    is_stalled(&before, "Conflict", &format!("{EXTERNAL_NAME}=server-9"));
    assert_eq!(before.started, []);

    // The name could not be checked beforehand, so what has it now may have had it then.
    let mut unchecked = searchable("");
    unchecked.meddle("server-9", "name", "shop").search_error = Some("try again");
    unchecked.pass();
    unchecked.search_error = None;
    unchecked.lose().settle();
    unchecked.later(10).settle();
    is_stalled(&unchecked, "CreateOutcomeUnknown", CREATE_PENDING);

    let mut elsewhere = lost();
    elsewhere.meddle("server-9", "name", "shop").account = "away";
    elsewhere.later(10).settle();
    is_stalled(&elsewhere, "TargetChanged", "settings");
}

#[test]
fn what_is_found_is_not_owned_until_it_fits_the_spec() {
    let mut scene = lost();
    scene.meddle("server-1", "name", "shop").meddle("server-1", "zone", "south").later(10).settle();
    is_stalled(&scene, "ReplacementRequired", "does not own it");
}

#[test]
fn two_objects_do_not_create_one_name_at_once() {
    let mut scene = searchable("");
    scene.rival = Some(Key::named("other"));
    scene.settle();
    is_stalled(&scene, "Conflict", "The resource with name \"shop\"");
}

#[test]
fn adopt_by_name_takes_what_has_the_name() {
    let mut scene = searchable("--adopt-by-name");
    scene.meddle("server-9", "name", "shop").settle();
    assert_eq!((servers(&scene), &scene.started[..]), (vec!["server-9"], &[Update][..]));
}

#[test]
fn nothing_is_destroyed_for_a_successor_whose_name_is_taken() {
    let mut scene = searchable("--approval never").ready();
    scene.meddle("server-9", "name", "store").edit("name", "store").edit("zone", "south").settle();
    is_stalled(&scene, "Conflict", "server-9 exists already");
    scene.edit("name", "shop").settle();
    assert_eq!(scene.started, [Create, Delete]);
}

#[test]
fn a_retry_that_fails_because_the_lost_create_has_ended_leaves_no_incomplete_resource() {
    let mut scene = Scene::named("");
    scene.pass();
    scene.lose().settle();
    scene.later(10).settle();
    scene.meddle("/servers/web", "name", "web").fail("it exists already").settle();
    scene.later(10).settle();
    assert_eq!(scene.record.resource().unwrap().incomplete, None);
    assert_eq!(scene.started, [Create, Create, Update]);
}

#[test]
fn a_resource_that_no_read_can_confirm_waits_for_a_person_and_is_not_made_again() {
    let mut scene = Scene::new("").ready();
    scene.lose_record().reads_blindly = true;
    scene.settle();
    is_stalled(&scene, "RecordLost", "nothing confirms that it exists");
    scene.approve().settle();
    assert!(scene.record.resource().is_some() && scene.started == [Create]);
}

#[test]
fn what_the_cloud_is_still_making_is_not_ready_and_is_incomplete_after_the_timeout() {
    let mut scene = lost();
    scene.meddle("server-1", "name", "shop").meddle("server-1", "image", "making").at(1199.0).settle();
    assert!(scene.condition("Synced").message.contains("its image is making"), "{:?}", scene.status());
    assert!(scene.record.resource().is_none() && scene.condition("Ready").reason != "Available");
    scene.at(1201.0).settle();
    assert!(scene.record.resource().unwrap().incomplete.is_some());
}

#[test]
fn what_a_search_has_found_is_left_to_another_object_that_claims_it_later() {
    let mut scene = lost();
    scene.meddle("server-1", "name", "shop").later(10).settle();
    scene.succeed().later(10).settle();
    scene.rival = Some(Key::from_parts("zzz", "", None, ""));
    scene.delete().settle();
    assert!(scene.object.is_null() && servers(&scene) == ["server-1"] && !scene.started.contains(&Delete));
}

#[test]
fn what_only_a_read_finds_is_observed_freely_and_adopted_on_approval() {
    let mut scene = importing(Scene::new(""));
    scene.meddle("server-1", "name", "shop").has_no_importer = true;
    scene.settle();
    assert_eq!(scene.condition("Synced").reason, "WaitingForApproval");
    scene.approve().settle();
    is_green(&scene);

    let mut observer = importing(Scene::new(""));
    observer.allow(&["Observe"]).meddle("server-1", "name", "shop").has_no_importer = true;
    observer.settle();
    is_green(&observer);
}
