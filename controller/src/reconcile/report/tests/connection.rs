use k8s_openapi::ByteString;
use serde_json::{Value as Json, json};

use crate::reconcile::scene::Scene;

const PROFILE: &str = "resources: {shop_server: {connection_keys: {image: '{attr:image}'}}}";

fn publishing() -> Scene {
    let mut scene = Scene::with_profile("", PROFILE);
    scene.object["spec"]["writeConnectionSecretToRef"] = json!({"name": "web"});
    (scene.object["apiVersion"], scene.object["kind"]) =
        (json!("shop.trestle.dev/v1alpha1"), json!("Server"));
    let mut scene = scene.ready();
    scene.meddle("server-1", "token", "t").meddle("server-1", "image", "i").pass();
    add(&mut scene, "theirs");
    scene
}

fn add(scene: &mut Scene, key: &str) {
    scene.connection.as_mut().unwrap().data.as_mut().unwrap().insert(key.to_owned(), ByteString("x".into()));
}

fn served(scene: &Scene) -> Json {
    let data = scene.connection.clone().unwrap().data.unwrap();
    data.into_iter().map(|(key, value)| (key, String::from_utf8(value.0).unwrap())).collect()
}

#[test]
fn a_key_that_the_resource_drops_or_blanks_is_withdrawn_and_anothers_stays() {
    let mut scene = publishing();
    // An earlier release may have left this one.
    add(&mut scene, "attribute.old");
    scene.meddle("server-1", "token", "").meddle("server-1", "image", ()).pass();
    assert_eq!(
        served(&scene),
        json!({"attribute.password": "first-password", "attribute.token": "", "theirs": "x"})
    );
}

#[test]
fn what_an_import_cannot_read_stays_after_a_rebuild_and_what_it_can_is_withdrawn_later() {
    let mut scene = publishing();
    scene.object["spec"]["forProvider"]["passwordSecretRef"].take();
    scene.lose_record().meddle("server-1", "token", "").pass();
    scene.meddle("server-1", "image", ()).pass();
    assert_eq!(
        served(&scene),
        json!({"attribute.password": "first-password", "attribute.token": "t", "theirs": "x"})
    );
}

#[test]
fn a_secret_is_written_only_if_it_is_this_objects_a_former_selfs_or_a_free_connection_secret() {
    let owner = |kind: &str, name: &str, group: &str, controller: bool| json!([{"apiVersion": format!("{group}/v1"), "kind": kind, "name": name, "uid": "old", "controller": controller}]);
    for (owners, is_connection, taken) in [
        (owner("Server", "web", "shop.trestle.dev", true), true, true),
        (owner("Server", "api", "shop.trestle.dev", true), true, false),
        (owner("Other", "web", "shop.trestle.dev", true), true, false),
        (owner("Server", "web", "other.example", true), true, false),
        (owner("Other", "api", "other.example", false), true, true),
        (json!([]), false, false),
    ] {
        let mut scene = publishing();
        let secret = scene.connection.as_mut().unwrap();
        secret.metadata.owner_references = serde_json::from_value(owners.clone()).unwrap();
        secret.type_ = secret.type_.take().filter(|_| is_connection);
        scene.pass();
        assert_eq!(scene.said("Synced") == "True ReconcileSuccess", taken, "{owners}");
    }
}

#[test]
fn the_keys_of_a_result_are_recorded_with_it_and_those_that_it_lacks_are_withdrawn() {
    let mut scene = publishing();
    scene.edit("image", "mine").pass();
    scene.succeed().pass();
    scene.edit("image", ()).later(10).pass();
    let writes = scene.writes;
    scene.succeed().pass();
    assert!(served(&scene)["image"].is_null());
    assert_eq!(scene.writes - writes, 3, "the result, the empty plan and the status");
}
