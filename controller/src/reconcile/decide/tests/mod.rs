//! The decisions, told as stories of one object.

mod accounts;
mod changing;
mod checking;
mod corners;
mod creating;
mod deleting;
mod importing;
mod inheriting;
mod operations;
mod passes;
mod policies;
mod searching;
mod upgrading;

use crate::object::EXTERNAL_NAME;
use crate::reconcile::scene::Scene;

#[track_caller]
fn is_stalled(scene: &Scene, reason: &str, mentioning: &str) {
    assert_eq!(scene.said("Stalled"), format!("True {reason}"));
    let message = scene.condition("Stalled").message;
    assert!(message.contains(mentioning), "{message}");
}

#[track_caller]
fn is_green(scene: &Scene) {
    assert_eq!([scene.said("Synced"), scene.said("Ready")], ["True ReconcileSuccess", "True Available"]);
}

fn servers(scene: &Scene) -> Vec<&str> {
    scene.cloud.keys().map(String::as_str).collect()
}

fn server(scene: &Scene, attribute: &str) -> serde_json::Value {
    scene.cloud["server-1"].attr(attribute).to_plain_json()
}

/// Names `server-1`. It has no password, which an import cannot see and an update would then have to set.
fn importing(mut scene: Scene) -> Scene {
    scene.object["spec"]["forProvider"]["passwordSecretRef"].take();
    scene.annotate(EXTERNAL_NAME, "server-1");
    scene
}

/// Has imported a server with a value that its spec leaves out.
fn adopted(attribute: &str, value: &str) -> Scene {
    let mut scene = importing(Scene::new(""));
    scene.meddle("server-1", attribute, value).pass();
    is_green(&scene);
    scene
}
