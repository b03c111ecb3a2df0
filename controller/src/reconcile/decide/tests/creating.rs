use super::{is_green, is_stalled, servers};
use crate::object::{ACCEPT_INCOMPLETE, CREATE_PENDING, CREATE_SUCCEEDED, EXTERNAL_NAME, Key};
use crate::reconcile::facts::Outcome;
use crate::reconcile::scene::Scene;
use crate::record::OperationKind::{Create, Delete, Update};
use crate::status::OperationState;

/// Without a password, which an import cannot see and an update would then have to set.
fn creating(mut scene: Scene) -> Scene {
    scene.object["spec"]["forProvider"]["passwordSecretRef"].take();
    scene.pass();
    scene
}

#[test]
fn a_strangers_resource_is_a_conflict_until_it_is_asked_for() {
    let (mut asked, mut by_flag) = (Scene::named(""), Scene::named("--adopt-by-name"));
    asked.meddle("/servers/web", "size", "huge").pass();
    is_stalled(&asked, "Conflict", &format!("{EXTERNAL_NAME}=web"));
    assert_eq!(asked.started, []);

    asked.annotate(EXTERNAL_NAME, "web").pass();
    by_flag.meddle("/servers/web", "size", "huge").pass();
    assert_eq!([asked.started, by_flag.started], [[Update], [Update]]);
}

#[test]
fn what_another_object_manages_is_neither_changed_nor_deleted() {
    let mut scene = Scene::named("");
    scene.rival = Key::parse("Server.example.org/team/other");
    scene.meddle("/servers/web", "size", "huge").annotate(EXTERNAL_NAME, "web").pass();
    is_stalled(&scene, "Conflict", "team/other");
    scene.delete().pass();
    assert_eq!(scene.started, []);
}

#[test]
fn a_lost_create_with_a_known_id_is_adopted_if_found_and_repeated_if_not() {
    let (mut found, mut absent) = (creating(Scene::named("")), creating(Scene::named("")));
    found.take_effect();
    for scene in [&mut found, &mut absent] {
        scene.lose().settle();
        scene.later(10).pass();
    }
    is_green(&found);
    assert_eq!((found.started, absent.started), (vec![Create], vec![Create, Create]));
}

#[test]
fn a_failed_create_that_left_a_resource_is_incomplete_until_mended_replaced_or_accepted() {
    let incomplete = |returns_state: bool| {
        let mut scene = creating(Scene::named("--approval never"));
        if returns_state {
            scene.take_effect().fail("timed out")
        } else {
            scene.fail("timed out").take_effect()
        };
        scene.settle();
        scene.later(10).pass();
        is_stalled(&scene, "CreateIncomplete", "timed out");
        scene
    };
    for returns_state in [true, false] {
        let mut mended = incomplete(returns_state);
        mended.edit("size", "large").pass();
        mended.succeed().pass();
        is_green(&mended);

        let mut replaced = incomplete(returns_state);
        replaced.approve().pass();
        assert_eq!(replaced.started, [Create, Delete]);

        let mut accepted = incomplete(returns_state);
        accepted.annotate(ACCEPT_INCOMPLETE, "true").pass();
        is_green(&accepted);
    }
}

fn outcome_unknown() -> Scene {
    let mut scene = creating(Scene::new(""));
    scene.take_effect().lose().settle();
    scene.later(3600).pass();
    is_stalled(&scene, "CreateOutcomeUnknown", CREATE_PENDING);
    assert_eq!(scene.started, [Create]);
    scene
}

#[test]
fn a_lost_create_with_an_assigned_id_waits_for_a_person_to_name_it_or_rule_it_out() {
    let mut named = outcome_unknown();
    is_stalled(&named, "CreateOutcomeUnknown", "the ID that the provider imports it by");
    named.annotate(EXTERNAL_NAME, "server-7").pass();
    is_stalled(&named, "CreateOutcomeUnknown", "no resource named \"server-7\"");
    named.annotate(EXTERNAL_NAME, "server-1").pass();
    is_green(&named);

    let mut ruled_out = outcome_unknown();
    ruled_out.annotate(CREATE_PENDING, "").pass();
    assert_eq!(ruled_out.started, [Create, Create]);
}

#[test]
fn an_unknown_outcome_blocks_deletion_too() {
    let mut scene = outcome_unknown();
    scene.delete().pass();
    is_stalled(&scene, "CreateOutcomeUnknown", CREATE_PENDING);
}

#[test]
fn a_lost_create_with_no_remote_side_is_simply_repeated() {
    let mut scene = creating(Scene::with_profile("", "local_only: true"));
    scene.lose().settle();
    scene.later(10).pass();
    assert_eq!(scene.started, [Create, Create]);
}

#[test]
fn another_bridges_operation_is_lost_only_with_its_pod_or_after_the_grace_period() {
    let after = |seconds, pod_exists| {
        let mut scene = creating(Scene::named("--lost-after 2m"));
        for wait in [0, seconds] {
            scene.outcome = Some(Outcome::OutOfReach { pod_exists });
            scene.later(wait).pass();
        }
        scene.status().last_operation.unwrap().state
    };
    assert_eq!([after(3600, Some(true)), after(119, None)], [OperationState::Running; 2]);
    assert_eq!([after(0, Some(false)), after(120, None)], [OperationState::Lost; 2]);
}

#[test]
fn a_new_resource_that_does_not_show_yet_is_not_made_twice() {
    let mut scene = creating(Scene::new(""));
    let hidden = std::mem::take(&mut scene.succeed().cloud);
    scene.settle();
    scene.later(20).pass();
    assert_eq!(scene.said("Ready"), "False Creating");
    scene.cloud = hidden;
    scene.pass();
    is_green(&scene);
    assert_eq!(scene.started, [Create]);
}

#[test]
fn without_its_record_a_resource_is_imported_and_its_first_change_needs_approval() {
    let mut scene = Scene::new("--approval never").ready();
    scene.lose_record().pass();
    assert_eq!(scene.said("Synced"), "Unknown WaitingForApproval");
    scene.approve().pass();
    scene.succeed().pass();
    is_green(&scene);
    assert_eq!(servers(&scene), ["server-1"]);
}

#[test]
fn a_lost_or_unreadable_record_never_leads_to_a_create() {
    let (mut lost, mut unreadable) = (Scene::new("").ready(), Scene::new("").ready());
    lost.cloud.clear();
    unreadable.unreadable = Some("The record is damaged.".to_owned());
    for mut scene in [lost, unreadable] {
        scene.lose_record().pass();
        is_stalled(&scene, "RecordLost", "record");
        assert_eq!(scene.started, [Create]);
    }
}

#[test]
fn the_plan_of_a_create_lists_each_known_value() {
    let scene = creating(Scene::new("--approval always"));
    let paths: Vec<_> = scene.status().plan.unwrap().changes.into_iter().map(|change| change.path).collect();
    assert_eq!(paths, ["size", "tier", "zone"].map(|name| format!("spec.forProvider.{name}")));
}

#[test]
fn a_create_that_no_read_ever_finds_stops_after_three_unless_its_id_is_known() {
    for (scene, stops) in [(Scene::new(""), true), (Scene::named(""), false)] {
        let mut scene = creating(scene);
        for _ in 0..3 {
            scene.succeed().cloud.clear();
            scene.settle();
            scene.later(3600).pass();
        }
        assert_eq!(scene.started.len(), if stops { 3 } else { 4 });
        if stops {
            is_stalled(&scene, "PerpetualDiff", "created 3 times");
            scene.approve().pass();
            assert_eq!(scene.started.len(), 4);
        }
    }
}

#[test]
fn a_half_made_resource_says_so_although_its_successor_waits_for_a_secret() {
    let mut scene = Scene::new("");
    let spec = &mut scene.object["spec"];
    spec["initProvider"]["passwordSecretRef"] = spec["forProvider"]["passwordSecretRef"].take();
    scene.pass();
    scene.take_effect().fail("timed out").settle();
    scene.secret = None;
    scene.later(10).pass();
    is_stalled(&scene, "CreateIncomplete", "cannot be replaced yet");
}

#[test]
fn a_resource_with_no_remote_side_is_marked_as_created_and_claims_nothing() {
    let scene = Scene::with_profile("", "local_only: true").ready();
    assert!(scene.record.target().claim.is_none());
    assert!(scene.object["metadata"]["annotations"][CREATE_SUCCEEDED].is_string());
}

#[test]
fn an_id_that_depends_on_an_argument_is_made_with_it() {
    let mut scene = Scene::with_profile(
        "",
        "resources: {shop_server: {id: '{external_name}', id_if: {zone: '/{attr:zone}/{external_name}'}}}",
    );
    scene.meddle("/north/web", "size", "small").pass();
    is_stalled(&scene, "Conflict", "/north/web");
}

#[test]
fn a_deleted_resource_that_still_shows_is_waited_for_and_not_taken_for_a_strangers() {
    let mut scene = Scene::named("--approval never").ready();
    scene.edit("zone", "south").pass();
    scene.succeed().meddle("/servers/web", "size", "small").settle();
    assert!(scene.condition("Synced").message.contains("still shows"));
    scene.later(30).pass();
    is_stalled(&scene, "Conflict", "did not create it");
    scene.approve().pass();
    assert!(scene.record.resource().is_some());
}
