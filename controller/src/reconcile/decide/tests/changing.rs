use std::time::Duration;

use super::{is_green, is_stalled, server, servers};
use crate::api::ConfigRef;
use crate::object::{APPROVAL, EXTERNAL_NAME};
use crate::reconcile::facts::{Goal, Obstacle, Question};
use crate::reconcile::scene::Scene;
use crate::reconcile::situation::Requeue;
use crate::record::OperationKind::{Create, Delete, Update};
use crate::record::Trigger;

#[test]
fn an_update_says_what_set_it_off() {
    let (mut edited, mut rotated, mut drifted) =
        (Scene::new("").ready(), Scene::new("").ready(), Scene::new("").ready());
    edited.edit("size", "large").pass();
    rotated.rotate("second-password").pass();
    drifted.meddle("server-1", "size", "tiny").pass();
    let triggers = [edited, rotated, drifted].map(|scene| scene.status().last_operation.unwrap().trigger);
    assert_eq!(triggers, [Trigger::Spec, Trigger::Secret, Trigger::Drift]);
}

#[test]
fn a_refused_password_is_retried_later_and_later_though_no_read_shows_it() {
    let mut scene = Scene::new("").ready();
    scene.rotate("second-password").pass();
    for wait in [1, 2, 4] {
        assert_eq!(scene.later(1).fail("too weak").settle(), Requeue::After(Duration::from_secs(wait)));
        assert_eq!(scene.status().applied_secrets[0].resource_version, "1");
        scene.later(wait as i64).pass();
    }
    scene.succeed().pass();
    is_green(&scene);
    assert_eq!(server(&scene, "password"), "second-password");
}

#[test]
fn going_back_to_the_old_password_sets_it_again_since_the_new_one_may_hold() {
    for lost in [false, true] {
        let mut scene = Scene::new("").ready();
        scene.rotate("second-password").pass();
        scene.take_effect();
        if lost { scene.lose() } else { scene.fail("timed out") }.settle();

        scene.rotate("first-password").pass();
        scene.later(1).fail("still down").settle();
        scene.later(10).pass();
        scene.succeed().pass();
        is_green(&scene);
        assert_eq!(server(&scene, "password"), "first-password");
        assert!(scene.record.resource().unwrap().unconfirmed.is_empty());
    }
}

#[test]
fn a_failed_update_that_a_read_shows_to_have_worked_is_not_repeated() {
    let mut scene = Scene::new("").ready();
    scene.edit("size", "large").pass();
    scene.take_effect().fail("timed out").settle();
    scene.later(10).pass();
    is_green(&scene);
    assert_eq!(scene.started, [Create, Update]);
}

#[test]
fn a_difference_that_outlasts_three_applies_is_tried_only_at_the_poll() {
    let mut scene = Scene::new("--poll 10m").ready();
    scene.edit("size", "LARGE").pass();
    for _ in 0..3 {
        let requeue = scene.succeed().meddle("server-1", "size", "large").settle();
        assert!(matches!(requeue, Requeue::After(_)), "{requeue:?}");
        scene.later(60).pass();
    }
    is_stalled(&scene, "PerpetualDiff", "spec.forProvider.size");
    assert_eq!(scene.started, [Create, Update, Update, Update]);
    scene.later(540).pass();
    assert_eq!(scene.started.len(), 5);
}

#[test]
fn a_replacement_waits_for_approval_and_is_then_two_operations() {
    let mut scene = Scene::new("").ready();
    scene.edit("zone", "south").pass();
    is_stalled(&scene, "ReplacementRequired", "spec.forProvider.zone");
    assert!(scene.status().plan.unwrap().changes[0].forces_replacement);
    assert_eq!(scene.started, [Create]);

    scene.approve().pass();
    scene.later(10).succeed().settle();
    scene.later(10).succeed().pass();
    is_green(&scene);
    assert_eq!(scene.started, [Create, Delete, Create]);
    assert_eq!(servers(&scene), ["server-3"]);
    assert_eq!(scene.object["metadata"]["annotations"][EXTERNAL_NAME], "server-3");
}

#[test]
fn an_approval_covers_no_other_change() {
    let mut scene = Scene::new("").ready();
    scene.edit("zone", "south").pass();
    scene.approve().edit("zone", "west").pass();
    is_stalled(&scene, "ReplacementRequired", "zone");
    assert_eq!(scene.started, [Create]);
}

#[test]
fn an_approval_lets_its_plan_through_once() {
    let mut scene = Scene::new("").ready();
    scene.annotate(APPROVAL, "always").meddle("server-1", "size", "tiny").pass();
    scene.approve().pass();
    scene.succeed().pass();
    is_green(&scene);

    scene.later(600).meddle("server-1", "size", "tiny").pass();
    assert_eq!(scene.said("Synced"), "Unknown WaitingForApproval");
    assert_eq!(scene.started, [Create, Update]);
}

#[test]
fn a_misspelt_approval_policy_is_refused() {
    let mut scene = Scene::new("").ready();
    scene.annotate(APPROVAL, "allways").edit("size", "large").pass();
    is_stalled(&scene, "InvalidSpec", "use replace, always or never");
}

#[test]
fn nothing_is_destroyed_without_the_rights_or_a_successor() {
    let ready = || Scene::new("--approval never").ready();
    let (mut no_delete, mut no_create, mut orphan, mut no_successor) = (ready(), ready(), ready(), ready());
    no_delete.allow(&["Observe", "Create", "Update"]);
    no_create.allow(&["Observe", "Update"]);
    orphan.object["spec"]["deletionPolicy"] = "Orphan".into();
    no_successor.obstacles =
        vec![(Question::Plan(Goal::Create), Obstacle::Invalid("no such zone".to_owned()))];
    for mut scene in [no_delete, no_create, orphan, no_successor] {
        scene.edit("zone", "south").pass();
        assert_eq!(scene.started, [Create]);
        assert!(scene.said("Stalled").starts_with("True"));
    }
}

#[test]
fn an_unattended_replacement_does_not_repeat_for_the_same_inputs() {
    let mut scene = Scene::new("--approval never").ready();
    scene.edit("zone", "SOUTH").pass();
    scene.succeed().settle();
    scene.later(10).succeed().meddle("server-3", "zone", "south").settle();
    is_stalled(&scene, "ReplacementRequired", "zone");
    assert_eq!(scene.started, [Create, Delete, Create]);
}

#[test]
fn an_edited_external_name_is_held_until_it_is_reverted_or_approved() {
    let mut scene = Scene::new("").ready();
    scene.meddle("server-9", "size", "small").annotate(EXTERNAL_NAME, "server-9").pass();
    is_stalled(&scene, "TargetChanged", "server-1");
    scene.annotate(EXTERNAL_NAME, "server-1").pass();
    is_green(&scene);

    scene.annotate(EXTERNAL_NAME, "server-9").pass();
    scene.approve().pass();
    assert_eq!(scene.status().at_provider.unwrap()["id"], "server-9");
    assert_eq!(servers(&scene), ["server-1", "server-9"]);
}

#[test]
fn absence_from_another_account_neither_creates_nor_lets_go() {
    let mut scene = Scene::new("").ready();
    scene.account = "away";
    scene.pass();
    is_stalled(&scene, "TargetChanged", "settings");
    scene.delete().pass();
    is_stalled(&scene, "TargetChanged", "settings");
    assert_eq!(scene.started, [Create]);
}

#[test]
fn a_new_object_does_not_inherit_the_record_of_another_resource() {
    let mut scene = Scene::named("").ready();
    scene.object["metadata"]["uid"] = "second".into();
    scene.annotate(EXTERNAL_NAME, "api").pass();
    is_stalled(&scene, "TargetChanged", "\"web\"");
}

#[test]
fn a_replacement_that_is_not_allowed_or_has_no_successor_yet_still_shows_what_differs_now() {
    let mut forbidden = Scene::new("").ready();
    forbidden.allow(&["Observe", "Update"]).edit("zone", "south").pass();
    forbidden.edit("zone", "west").pass();
    assert_eq!(forbidden.status().plan.unwrap().changes[0].to, "west");

    let mut unplanned = Scene::new("").ready();
    unplanned.edit("zone", "south").pass();
    unplanned.approve().obstacles = vec![(Question::Plan(Goal::Create), Obstacle::Failed("down".to_owned()))];
    unplanned.pass();
    unplanned.obstacles.clear();
    unplanned.pass();
    assert_eq!(unplanned.started, [Create, Delete], "the approval outlasts the failure");
}

#[test]
fn the_create_of_an_approved_replacement_needs_no_approval_of_its_own() {
    let mut scene = Scene::new("").ready();
    scene.annotate(APPROVAL, "always").edit("zone", "south").pass();
    scene.approve().pass();
    scene.succeed().settle();
    assert_eq!(scene.started, [Create, Delete, Create]);
    assert_eq!(scene.status().last_operation.unwrap().trigger, Trigger::Spec);
}

#[test]
fn a_resource_that_is_not_found_says_whether_the_config_or_its_settings_have_changed() {
    let config = |name: &str| {
        Some(ConfigRef {
            group: "shop".into(),
            kind: "ProviderConfig".into(),
            namespace: None,
            name: name.into(),
        })
    };
    for (name, words) in
        [("first", "settings of ProviderConfig first"), ("second", "second (shop) does not find")]
    {
        let mut scene = Scene::new("");
        scene.config = config("first");
        let mut scene = scene.ready();
        (scene.config, scene.account) = (config(name), "away");
        scene.pass();
        is_stalled(&scene, "TargetChanged", words);
    }
}

#[test]
fn a_plan_shows_neither_long_values_nor_copies_of_secrets() {
    let mut scene = Scene::new("").ready();
    scene.annotate(APPROVAL, "always").edit("image", "x".repeat(511)).edit("name", "x".repeat(510));
    scene.edit("size", "it is first-password").pass();
    let plan = scene.status().plan.unwrap();
    let shown: Vec<_> = plan.changes.iter().map(|change| change.to.as_str().unwrap()).collect();
    assert_eq!((shown, plan.omitted), (vec!["(513 bytes)", &"x".repeat(510), "(sensitive)"], None));
}
