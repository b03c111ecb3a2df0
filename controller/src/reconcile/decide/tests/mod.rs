//! The decisions, told as stories of one object.

mod changing;
mod corners;
mod creating;
mod deleting;
mod policies;
mod upgrading;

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

fn password(scene: &Scene) -> &str {
    scene.cloud["server-1"].attr("password").as_str().unwrap()
}
