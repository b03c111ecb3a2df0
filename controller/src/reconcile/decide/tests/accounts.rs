//! Another object, with another ProviderConfig, has a claim on the same ID.

use serde_json::{Value as Json, json};
use trestle_proto::Value;

use super::{is_green, is_stalled};
use crate::object::{APPROVAL, EXTERNAL_NAME, Key};
use crate::reconcile::facts::Comparison;
use crate::reconcile::scene::Scene;
use crate::reconcile::situation::{Requeue, backoff};
use crate::record::OperationKind::{Create, Delete};

fn beside(mut scene: Scene, account: Comparison) -> Scene {
    (scene.rival, scene.rivals_account) = (Key::parse("Server.example.org/team/other"), Some(account));
    scene.object["spec"]["forProvider"]["passwordSecretRef"].take();
    scene
}

fn reads(reads: Json) -> Comparison {
    let [before, ours, after] = [0, 1, 2].map(|index| Value::infer(&reads[index]));
    Comparison::Reads { theirs: [before, after], ours }
}

#[test]
fn the_accounts_differ_only_if_the_reads_differ_in_what_is_stable_and_seen_by_both() {
    let (small, large) = (json!({"size": "small"}), json!({"size": "large"}));
    for (theirs_ours_theirs, differ) in [
        (json!([small, null, small]), true),
        (json!([null, small, null]), true),
        (json!([null, null, null]), true),
        (json!([small, large, small]), true),
        (
            json!([{"size": "small", "image": "1"}, {"size": "large", "image": "2"}, {"size": "small", "image": "3"}]),
            true,
        ),
        (json!([small, small, small]), false),
        (json!([null, small, small]), false),
        (json!([small, null, null]), false),
        (json!([small, large, large]), false),
        (json!([small, {"size": ""}, small]), false),
        (json!([{}, small, {}]), false),
        (json!([{"password": "a"}, {"password": "b"}, {"password": "a"}]), false),
    ] {
        let mut scene = beside(Scene::named(""), reads(theirs_ours_theirs.clone()));
        scene.pass();
        assert_eq!(scene.started == [Create], differ, "{theirs_ours_theirs}");
    }
}

#[test]
fn once_told_apart_an_object_keeps_its_resource_whatever_later_reads_show() {
    let mut scene = beside(Scene::named(""), reads(json!([{}, null, {}]))).ready();
    scene.rival = Key::parse("Aaa.example.org/first");
    scene.rivals_account = Some(Comparison::SameCredentials);
    scene.pass();
    is_green(&scene);
    scene.delete().pass();
    assert_eq!(scene.started, [Create, Delete]);
}

#[test]
fn equal_credentials_or_global_ids_are_a_conflict_that_cannot_be_approved() {
    let global =
        Scene::with_profile("", "global_ids: true\nresources: {shop_server: {id: '/{external_name}'}}");
    for mut scene in [beside(Scene::named(""), Comparison::SameCredentials), beside(global, reads(json!([])))]
    {
        scene.pass();
        is_stalled(&scene, "Conflict", "team/other");
        assert!(scene.status().plan.is_none());
    }
}

#[test]
fn accounts_that_cannot_be_told_apart_are_a_conflict_until_a_person_approves() {
    let mut scene = beside(Scene::named(""), Comparison::Busy);
    scene.meddle("/servers/web", "name", "web").annotate(EXTERNAL_NAME, "web").pass();
    assert_eq!(scene.said("Synced"), "Unknown ReconcilePending");
    scene.rivals_account = Some(Comparison::Unreadable);
    scene.pass();
    is_stalled(&scene, "Conflict", "another account");
    scene.approve().pass();
    is_green(&scene);
}

#[test]
fn deleting_neither_destroys_nor_leaves_what_may_be_anothers() {
    let mut scene = beside(Scene::named("").ready(), Comparison::Unreadable);
    scene.lose_record().delete().pass();
    is_stalled(&scene, "Conflict", "another account");
    scene.approve().pass();
    assert_eq!(scene.started, [Create, Delete]);
}

#[test]
fn an_id_that_the_cloud_gave_to_our_create_is_ours_whoever_else_claims_it() {
    let mut scene = Scene::new("").ready();
    scene.rival = Key::parse("Aaa.example.org/first");
    scene.pass();
    is_green(&scene);
}

#[test]
fn a_resource_that_was_missing_and_is_back_may_be_the_one_that_another_object_has_made() {
    let mut scene = Scene::named("").ready();
    let servers = std::mem::take(&mut scene.cloud);
    scene.annotate(APPROVAL, "always").pass();
    let mut scene = beside(scene, reads(json!([{}, {}, {}])));
    scene.cloud = servers;
    scene.pass();
    is_stalled(&scene, "Conflict", "team/other");
}

#[test]
fn the_approval_of_an_account_outlasts_that_of_the_create_and_not_a_create_of_unknown_outcome() {
    let mut scene = beside(Scene::named("--approval always"), Comparison::Unreadable);
    scene.pass();
    scene.approve().pass();
    scene.approve().pass();
    assert_eq!(scene.started, [Create]);
    scene.lose().settle();
    scene.later(10).pass();
    is_stalled(&scene, "Conflict", "another account");
}

#[test]
fn a_claim_that_is_being_made_is_waited_for_briefly_and_ends_no_conflict() {
    let mut scene = beside(Scene::named(""), Comparison::SameCredentials);
    for (is_claiming, said) in
        [(true, "Unknown ReconcilePending"), (false, "False Conflict"), (true, "False Conflict")]
    {
        scene.rival_is_claiming = is_claiming;
        let is_brief = scene.pass() == Requeue::After(backoff(0));
        assert_eq!((scene.said("Synced").as_str(), is_brief), (said, said.starts_with("Unknown")));
    }
}

#[test]
fn a_claim_from_before_the_profile_knew_locations_gains_its_location_and_is_not_lost() {
    let named = "resources: {shop_server: {id: '/servers/{external_name}'}}";
    let located = format!("{named}\nlocation: {{attribute: region, separator: '@', values: '^north$'}}");
    let made_under = |profile| {
        let mut scene = Scene::with_profile("", profile);
        scene.edit("region", "north");
        scene.ready()
    };
    let (mut scene, due) = (made_under(named), made_under(&located).record.target().claim.clone());
    assert_ne!(scene.record.target().claim, due);
    // It comes later by name, so it would win only if the claim had to be made anew.
    scene.rival = Key::parse("Zzz.example.org/last");
    scene.use_profile(&located).pass();
    is_green(&scene);
    assert_eq!(scene.record.target().claim, due);
}
