//! What the provider says of an apply is checked, as Terraform checks it.

use trestle_proto::{Path, Value};

use crate::reconcile::scene::Scene;

fn set(scene: &mut Scene, attribute: &str, value: Value) {
    scene.planned.put(&Path::attr(attribute), value);
}

#[test]
fn a_delete_that_returns_a_state_has_failed() {
    let mut scene = Scene::new("").ready();
    scene.delete().pass();
    scene.planned = scene.prior.clone();
    scene.answer(Vec::new()).settle();
    assert_eq!(scene.said("Ready"), "False DeleteFailed");
}

#[test]
fn a_result_that_contradicts_its_plan_has_failed_unless_the_sdk_is_the_older_one() {
    let (other, unknown) = (Value::String("other".into()), Value::Unknown);
    for (legacy, size, fails) in [
        (false, None, false),
        (false, Some(&other), true),
        (true, Some(&other), false),
        (true, Some(&unknown), true),
    ] {
        let mut scene = Scene::new("").ready();
        scene.legacy = legacy;
        scene.edit("size", "large").edit("image", "x".repeat(2000)).pass();
        scene.take_effect();
        size.inspect(|size| set(&mut scene, "size", (*size).clone()));
        scene.answer(Vec::new()).pass();
        assert_eq!(
            scene.said("LastAsyncOperation") == "False AsyncUpdateFailure",
            fails,
            "{legacy} {size:?}"
        );
    }
}

#[test]
fn a_failed_update_keeps_what_is_the_providers_own_and_none_of_the_rejected_values() {
    for (returned, kept) in
        [(Value::String("new".into()), "new"), (Value::String("".into()), "old"), (Value::Unknown, "old")]
    {
        let mut scene = Scene::new("").ready();
        scene.meddle("server-1", "token", "old").edit("size", "large").pass();
        let before = scene.record.resource().unwrap().state.private.clone();
        set(&mut scene, "token", returned);
        scene.fail("no such size").pass();
        let state = &scene.record.resource().unwrap().state;
        let json: serde_json::Value = serde_json::from_str(&state.json).unwrap();
        assert_eq!([&json["size"], &json["token"]], ["small", kept]);
        assert_ne!(state.private, before);
    }
}

#[test]
fn a_failure_is_recorded_without_the_secrets_of_the_spec() {
    let mut scene = Scene::new("");
    scene.pass();
    scene.fail("first-password is too weak").pass();
    assert_eq!(scene.record.last().unwrap().message, "(sensitive) is too weak");
}

#[test]
fn a_failed_update_that_returns_another_id_has_renamed_the_resource() {
    let mut scene = Scene::new("").ready();
    scene.edit("size", "large").pass();
    set(&mut scene, "id", Value::String("server-7".into()));
    scene.fail("half done").pass();
    assert_eq!(scene.status().at_provider.unwrap()["id"], "server-7");
}
