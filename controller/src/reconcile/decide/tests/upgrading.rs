//! The scene's provider has no defaults to change, so a meddled server stands for what a new version sees.

use super::{is_green, is_stalled};
use crate::reconcile::facts::Mode;
use crate::reconcile::scene::Scene;
use crate::record::OperationKind::{Create, Update};

#[track_caller]
fn is_held(scene: &Scene) {
    let message = scene.condition("Synced").message;
    assert!(message.contains("from version 1.0.0 to 2.0.0"), "{message}");
    assert_eq!(scene.started, [Create]);
}

#[test]
fn an_update_that_only_the_upgrade_explains_shows_at_the_restart_and_waits_for_approval() {
    let mut scene = Scene::new("--approval never").ready();
    scene.mode = Mode::Startup;
    scene.run_provider("2.0.0").meddle("server-1", "size", "tiny").pass();
    is_held(&scene);
    scene.approve().pass();
    assert!(scene.record.resource().unwrap().former.is_none(), "the old state is obsolete");
    scene.succeed().pass();
    is_green(&scene);
    assert_eq!(scene.started, [Create, Update]);
}

#[test]
fn a_later_edit_does_not_carry_a_held_change_through() {
    let mut scene = Scene::new("").ready();
    scene.run_provider("2.0.0").meddle("server-1", "size", "tiny").pass();
    scene.edit("image", "new").pass();
    is_held(&scene);
}

#[test]
fn an_edit_that_comes_with_the_upgrade_is_applied_unless_it_destroys() {
    let mut scene = Scene::new("").ready();
    scene.run_provider("2.0.0").edit("size", "large").pass();
    assert_eq!(scene.started, [Create, Update]);

    let mut scene = Scene::new("--approval never").ready();
    scene.run_provider("2.0.0").edit("zone", "south").pass();
    is_stalled(&scene, "ReplacementRequired", "from version 1.0.0 to 2.0.0");
}

#[test]
fn drift_is_mended_again_once_the_new_version_has_found_the_resource_in_order() {
    let mut scene = Scene::new("").ready();
    scene.run_provider("2.0.0").pass();
    scene.meddle("server-1", "size", "tiny").pass();
    assert_eq!(scene.started, [Create, Update]);
}

#[test]
fn a_version_that_has_only_observed_has_confirmed_nothing() {
    let mut scene = Scene::new("").ready();
    scene.allow(&["Observe"]).run_provider("2.0.0").meddle("server-1", "size", "tiny").pass();
    scene.allow(&["*"]).pass();
    is_held(&scene);
}

#[test]
fn a_create_that_failed_under_the_old_version_is_tried_again_unasked() {
    let mut scene = Scene::new("");
    scene.pass();
    scene.fail("a bug in the provider").settle();
    scene.run_provider("2.0.0").later(10).pass();
    assert_eq!(scene.started, [Create, Create]);
}

#[test]
fn an_edit_that_comes_with_the_upgrade_is_retried_unasked_and_taking_it_back_is_held() {
    let mut scene = Scene::new("").ready();
    scene.run_provider("2.0.0").meddle("server-1", "tier", "old").edit("size", "large").pass();
    scene.fail("busy").settle();
    scene.later(10).pass();
    assert_eq!(scene.started, [Create, Update, Update]);
    scene.fail("busy").later(1).settle();
    scene.edit("size", "small").pass();
    assert_eq!(scene.said("Synced"), "Unknown WaitingForApproval");
}

#[test]
fn an_edit_that_changes_nothing_carries_no_new_default_through() {
    let (mut no_op, mut same_inputs) = (Scene::new("").ready(), Scene::new("").ready());
    no_op.meddle("server-1", "image", "new").meddle("server-1", "tier", "old").edit("image", "new");
    same_inputs.meddle("server-1", "size", "tiny").edit("size", "small");
    for mut scene in [no_op, same_inputs] {
        scene.run_provider("2.0.0").pass();
        is_held(&scene);
    }
}

#[test]
fn a_proposal_of_the_old_version_does_not_hold_an_edit_under_the_new_one() {
    let mut scene = Scene::new("").ready();
    scene.edit("zone", "south").pass();
    scene.run_provider("2.0.0").edit("zone", "north").edit("size", "large").pass();
    assert_eq!(scene.started, [Create, Update]);
}

#[test]
fn a_resource_that_is_gone_is_created_again_unasked_after_an_upgrade_only_with_an_edit() {
    for (edited, started) in [(true, 2), (false, 1)] {
        let mut scene = Scene::new("").ready();
        scene.run_provider("2.0.0").cloud.clear();
        if edited { scene.edit("size", "large") } else { &mut scene }.pass();
        assert_eq!(scene.started.len(), started);
    }
}
