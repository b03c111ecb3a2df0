use std::time::Duration;

use serde_json::json;
use trestle_proto::{Path, Value};

use super::{importing, is_green, is_stalled, servers};
use crate::object::{CREATE_PENDING, CREATE_SUCCEEDED, EXTERNAL_NAME};
use crate::reconcile::facts::{Goal, Obstacle, Question};
use crate::reconcile::scene::Scene;
use crate::reconcile::situation::Requeue;
use crate::record::OperationKind::{Create, Delete};

/// Its spec says "north".
fn misfit(flags: &str) -> Scene {
    let mut scene = importing(Scene::new(flags));
    scene.meddle("server-1", "zone", "south").pass();
    is_stalled(&scene, "ReplacementRequired", "does not own it");
    scene
}

#[test]
fn an_import_that_does_not_fit_is_not_shown_claimed_replaced_or_deleted() {
    let mut scene = misfit("--approval never --ready-policy exists");
    assert_eq!(
        (scene.said("Ready").as_str(), scene.status().at_provider),
        ("False ReplacementRequired", None)
    );
    assert!(
        scene.record.target().claim.is_none()
            && scene.object["metadata"]["annotations"][CREATE_SUCCEEDED].is_null()
    );
    scene.delete().pass();
    assert!(scene.object.is_null() && scene.started.is_empty());
    assert_eq!(scene.events.last().unwrap().reason, "ExternalResourceNotOwned");
}

#[test]
fn it_becomes_the_objects_once_it_fits_or_a_person_approves() {
    let (mut fits, mut approved) = (misfit(""), misfit(""));
    fits.edit("zone", "south").pass();
    is_green(&fits);
    assert!(fits.object["metadata"]["annotations"][CREATE_SUCCEEDED].is_string());
    fits.edit("zone", "west").delete().pass();
    approved.approve().pass();
    assert_eq!([fits.started, approved.started], [[Delete], [Delete]]);
}

#[test]
fn correcting_the_name_or_the_account_of_such_an_import_needs_no_approval() {
    let (mut renamed, mut moved) = (misfit(""), misfit(""));
    renamed.meddle("server-2", "size", "small").annotate(EXTERNAL_NAME, "server-2").pass();
    assert_eq!(renamed.status().at_provider.unwrap()["id"], "server-2");
    moved.account = "away";
    moved.pass();
    assert_eq!(moved.started, [Create]);

    let mut respelled =
        Scene::with_profile("", "resources: {shop_server: {id: '/{attr:zone}/{external_name}'}}");
    respelled.meddle("/north/web", "zone", "south").annotate(EXTERNAL_NAME, "web").pass();
    is_stalled(&respelled, "ReplacementRequired", "does not own it");
    respelled.edit("zone", "west").pass();
    assert_eq!(respelled.started, [Create]);
}

#[test]
fn an_observer_that_may_delete_deletes_only_what_fits_its_spec() {
    for (zone, deletes) in [("north", true), ("south", false)] {
        let mut scene = importing(Scene::new(""));
        scene.meddle("server-1", "zone", zone).meddle("server-1", "size", "huge").allow(&["Observe"]).pass();
        assert!(scene.object["metadata"]["annotations"][CREATE_SUCCEEDED].is_null());
        scene.allow(&["Observe", "Delete"]).pass();
        is_green(&scene);
        scene.delete().pass();
        assert_eq!(scene.started.contains(&Delete), deletes);
    }
}

#[test]
fn an_import_whose_spec_was_never_valid_is_not_deleted() {
    let mut scene = importing(Scene::new(""));
    scene.meddle("server-1", "size", "small").edit("size", "invalid").pass();
    scene.delete().pass();
    assert!(scene.object.is_null() && scene.started.is_empty());
}

#[test]
fn without_a_record_a_resource_that_does_not_fit_is_deleted_only_if_the_status_knows_it() {
    for (knows, zone, waits) in [(true, "south", false), (false, "south", true), (false, "north", false)] {
        let mut scene = Scene::new("").ready();
        if !knows {
            scene.object["status"].take();
        }
        scene.secret = None;
        scene.lose_record().edit("zone", zone).delete().pass();
        assert_eq!(
            (scene.said("Synced") == "Unknown WaitingForApproval", scene.started == [Create]),
            (waits, waits)
        );
    }
}

#[test]
fn a_status_alone_does_not_make_a_resource_the_objects() {
    let mut scene = Scene::new("").ready();
    scene.lose_record().annotate(CREATE_SUCCEEDED, "").edit("zone", "south").pass();
    is_stalled(&scene, "ReplacementRequired", "does not own it");
}

#[test]
fn a_refused_id_is_no_absence_for_an_object_that_has_lost_its_record() {
    let mut scene = Scene::new("").ready();
    scene.refused = vec!["server-1"];
    scene.lose_record().pass();
    is_stalled(&scene, "RecordLost", "bad ID");
    assert_eq!(scene.said("Ready"), "False RecordLost");
    scene.delete().pass();
    is_stalled(&scene, "RecordLost", "bad ID");

    scene.annotate(EXTERNAL_NAME, "server/1").pass();
    assert_eq!(scene.started, [Create, Delete]);
}

#[test]
fn a_refused_id_is_absence_only_if_the_profile_made_it_and_the_object_may_create() {
    let (asked, mut observer) = (importing(Scene::new("")), Scene::named(""));
    observer.allow(&["Observe"]);
    let mut exists = Scene::named("");
    exists.meddle("/servers/web", "size", "small");
    for (mut scene, creates) in [(asked, false), (observer, false), (exists, false), (Scene::named(""), true)]
    {
        scene.refused = vec!["server-1", "/servers/web"];
        scene.pass();
        assert_eq!(
            (scene.started == [Create], scene.condition("Synced").message.contains("bad ID")),
            (creates, !creates)
        );
    }
}

#[test]
fn a_failed_create_whose_importer_calls_absence_an_error_does_not_block_deletion() {
    let mut scene = Scene::named("");
    scene.refused = vec!["/servers/web"];
    scene.pass();
    scene.fail("over quota").settle();
    scene.secret = None;
    assert_eq!(scene.later(10).delete().pass(), Requeue::After(Duration::from_secs(20)));
    scene.later(20).pass();
    assert!(scene.object.is_null());
}

#[test]
fn a_pending_create_with_no_record_blocks_deletion_until_a_person_rules_it_out() {
    let mut scene = Scene::new("");
    scene.pass();
    scene.lose_record().delete().pass();
    is_stalled(&scene, "CreateOutcomeUnknown", CREATE_PENDING);
    scene.object["status"].take();
    scene.annotate(CREATE_PENDING, "").pass();
    assert!(scene.object.is_null());
}

#[test]
fn a_name_that_a_manifest_pins_still_means_the_resource_after_its_id_has_changed() {
    let (mut replaced, mut renamed) = (Scene::new("--approval never").ready(), Scene::new("").ready());
    replaced.edit("zone", "south").pass();
    replaced.succeed().settle();
    replaced.later(10).succeed().pass();
    renamed.edit("size", "large").pass();
    renamed.cloud.clear();
    renamed.planned.put(&Path::attr("id"), Value::String("server-3".into()));
    renamed.succeed().pass();

    for mut scene in [replaced, renamed] {
        let started = scene.started.len();
        for _ in 0..2 {
            scene.annotate(EXTERNAL_NAME, "server-1").pass();
            assert_eq!(scene.object["metadata"]["annotations"][EXTERNAL_NAME], "server-1");
            assert_eq!(json!(scene.status().external_name), "server-3");
            assert_eq!(scene.said("Ready"), "True Available");
            scene.lose_record();
        }
        scene.annotate(EXTERNAL_NAME, "server-1").pass();
        scene.annotate(EXTERNAL_NAME, "server-9").pass();
        is_stalled(&scene, "TargetChanged", "server-3");
        assert_eq!((scene.started.len(), servers(&scene)), (started, vec!["server-3"]));
    }
}

#[test]
fn an_abandoned_resource_is_not_found_again_through_an_import_that_does_not_fit() {
    let mut scene = Scene::new("").ready();
    scene.meddle("server-8", "zone", "south").annotate(EXTERNAL_NAME, "server-8").pass();
    scene.approve().pass();
    assert_eq!(
        (scene.said("Ready").as_str(), scene.status().at_provider),
        ("False ReplacementRequired", None)
    );
    scene.annotate(EXTERNAL_NAME, "server-9").delete().pass();
    assert!(scene.object.is_null() && scene.started == [Create]);
}

#[test]
fn what_a_person_names_after_a_lost_create_has_to_fit_too() {
    let mut scene = Scene::new("");
    scene.pass();
    scene.take_effect().lose().settle();
    scene.meddle("server-8", "zone", "south").annotate(EXTERNAL_NAME, "server-8").later(10).pass();
    scene.delete().pass();
    assert_eq!(scene.said("Synced"), "Unknown WaitingForApproval");
    assert_eq!(scene.started, [Create]);
}

#[test]
fn a_wrong_name_after_a_lost_create_can_be_corrected_and_leads_to_no_second_create() {
    let mut scene = Scene::new("");
    scene.pass();
    scene.take_effect().lose().settle();
    scene.meddle("server-8", "zone", "south").annotate(EXTERNAL_NAME, "server-8").later(10).pass();
    scene.annotate(EXTERNAL_NAME, "server-9").pass();
    is_stalled(&scene, "CreateOutcomeUnknown", "no resource named");
}

#[test]
fn an_import_by_name_that_differs_from_what_the_spec_would_look_up_comes_to_rest() {
    let mut scene =
        importing(Scene::with_profile("", "resources: {shop_server: {lookup_id: '/{attr:zone}'}}"));
    scene.meddle("server-1", "zone", "south").pass();
    let writes = scene.writes;
    scene.pass();
    assert_eq!((scene.said("Ready").as_str(), scene.writes), ("False ReplacementRequired", writes));
}

#[test]
fn without_a_record_a_name_is_tried_after_the_one_in_the_status_except_to_delete() {
    for deleting in [false, true] {
        let mut scene = Scene::new("").ready();
        scene.object["status"]["externalName"] = "server-1".into();
        scene.cloud.clear();
        scene.lose_record().meddle("server-9", "size", "small").annotate(EXTERNAL_NAME, "server-9");
        if deleting { scene.delete() } else { &mut scene }.pass();
        assert_eq!((scene.record.resource().is_some(), &scene.started[..]), (!deleting, &[Create][..]));
    }
}

#[test]
fn an_import_is_claimed_by_the_id_that_found_it_and_not_imported_again() {
    let mut scene = importing(Scene::new(""));
    scene.meddle("server-1", "zone", "south").annotate(EXTERNAL_NAME, "server/1").pass();
    let writes = scene.writes;
    scene.pass();
    assert_eq!((scene.said("Ready").as_str(), scene.writes), ("False ReplacementRequired", writes));
}

#[test]
fn an_import_that_does_not_fit_is_not_shown_while_its_successor_cannot_be_planned() {
    let mut scene = importing(Scene::new(""));
    scene.obstacles = vec![(Question::Plan(Goal::Create), Obstacle::Failed("down".to_owned()))];
    scene.meddle("server-1", "zone", "south").pass();
    assert_eq!(scene.status().at_provider, None);
}

#[test]
fn a_new_object_is_not_given_the_name_in_an_earlier_objects_record() {
    let mut scene = Scene::named("");
    scene.annotate(EXTERNAL_NAME, "api");
    let mut scene = scene.ready();
    scene.object["metadata"]["uid"] = "second".into();
    scene.annotate(EXTERNAL_NAME, "").pass();
    is_stalled(&scene, "TargetChanged", "\"api\"");
}
