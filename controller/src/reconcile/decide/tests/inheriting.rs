use serde_json::{Value as Json, json};

use super::{adopted, is_green, is_stalled, server};
use crate::reconcile::scene::Scene;
use crate::record::OperationKind::{Create, Delete, Update};

#[test]
fn an_edit_that_never_took_effect_leaves_a_path_inherited() {
    let mut scene = adopted("image", "theirs");
    scene.edit("image", "mine").pass();
    scene.fail("read-only").settle();
    scene.edit("image", Json::Null).pass();
    is_green(&scene);
    assert_eq!(
        (&scene.started[..], &scene.status().inherited[..]),
        (&[Update][..], &["spec.forProvider.image".into()][..])
    );
}

#[test]
fn an_edit_that_took_effect_ends_the_inheritance_so_that_removing_it_unsets_the_field() {
    let mut scene = adopted("image", "theirs");
    scene.edit("image", "mine").pass();
    // The edit is taken back before any plan has confirmed it.
    scene.succeed().edit("image", Json::Null).settle();
    assert_eq!((&scene.started[..], scene.planned.attr("image").is_null()), (&[Update, Update][..], true));
}

#[test]
fn a_field_that_the_spec_once_gave_never_follows_the_cloud() {
    let mut scene = Scene::new("").ready();
    scene.edit("image", "mine").pass();
    scene.succeed().pass();
    scene.edit("image", Json::Null).later(10).pass();
    scene.succeed().pass();
    scene.meddle("server-1", "image", "theirs").later(10).pass();
    assert_eq!(scene.started, [Create, Update, Update, Update]);
}

#[test]
fn what_a_failed_update_of_ours_has_set_is_undone_and_not_inherited() {
    let mut scene = Scene::new("").ready();
    scene.edit("image", "mine").pass();
    scene.take_effect().fail("timed out").settle();
    scene.edit("image", Json::Null).pass();
    assert_eq!(scene.started, [Create, Update, Update]);
}

#[test]
fn a_field_that_something_else_sets_later_follows_the_cloud_even_during_an_edit() {
    let mut scene = Scene::new("").ready();
    scene.edit("size", "large").pass();
    scene.fail("busy").settle();
    scene.meddle("server-1", "image", "large").later(10).pass();
    scene.succeed().pass();
    is_green(&scene);
    assert_eq!(
        (server(&scene, "image"), scene.status().inherited),
        (json!("large"), vec!["spec.forProvider.image".into()])
    );
}

#[test]
fn a_value_other_than_the_default_is_inherited_at_first_and_is_drift_later() {
    assert_eq!(adopted("tier", "gold").status().inherited, ["spec.forProvider.tier"]);

    let mut scene = Scene::new("").ready();
    scene.meddle("server-1", "tier", "gold").pass();
    assert_eq!(scene.started, [Create, Update]);
}

#[test]
fn nothing_is_inherited_without_the_policy_or_against_the_profile_or_the_provider() {
    let (mut no_policy, mut invalid) = (Scene::new("").ready(), Scene::new("").ready());
    let excluded = Scene::with_profile("", "resources: {shop_server: {no_late_init: [image]}}").ready();
    no_policy.allow(&["Observe", "Create", "Update", "Delete"]).pass();
    invalid.meddle("server-1", "name", "valid");
    for (mut scene, image, inherited) in
        [(no_policy, "new", 0), (excluded, "new", 0), (invalid, "invalid", 1)]
    {
        scene.meddle("server-1", "image", image).pass();
        assert_eq!(
            (scene.planned.attr("image").is_null(), scene.status().inherited.len()),
            (true, inherited)
        );
        assert_eq!(scene.started, [Create, Update]);
    }
}

#[test]
fn a_replacements_plan_shows_what_the_new_resource_will_lack() {
    let mut scene = adopted("image", "theirs");
    scene.meddle("server-1", "name", "").edit("zone", "south").pass();
    let changes = json!([
        {"path": "spec.forProvider.zone", "from": "north", "to": "south", "forcesReplacement": true},
        {"path": "spec.forProvider.image", "from": "theirs", "forcesReplacement": false},
        {"path": "status.atProvider.id", "from": "server-1", "to": "(known after apply)", "forcesReplacement": false},
    ]);
    assert_eq!(json!(scene.status().plan.unwrap().changes), changes);

    // What it would lose has changed since the approval.
    scene.approve().meddle("server-1", "image", "newer").pass();
    is_stalled(&scene, "ReplacementRequired", "zone");
    scene.approve().pass();
    assert_eq!(scene.started, [Delete]);
}

#[test]
fn a_secret_that_only_init_provider_names_is_needed_to_create_and_for_nothing_else() {
    let mut scene = Scene::new("--approval never");
    let spec = &mut scene.object["spec"];
    spec["initProvider"] = json!({"passwordSecretRef": spec["forProvider"]["passwordSecretRef"].take()});
    let mut scene = scene.ready();
    scene.secret = None;
    scene.edit("size", "large").pass();
    scene.succeed().pass();
    is_green(&scene);
    assert_eq!(server(&scene, "password"), "first-password");

    scene.edit("zone", "south").pass();
    assert_eq!(
        (scene.said("Synced").as_str(), &scene.started[..]),
        ("Unknown WaitingForSecret", &[Create, Update][..])
    );
}
