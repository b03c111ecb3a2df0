use crate::object::{APPROVAL, PAUSED, REQUESTED_AT};
use crate::reconcile::facts::{Obstacle, Question};
use crate::reconcile::scene::Scene;

fn told(scene: &mut Scene) -> Vec<String> {
    scene.pass();
    let line = |event: crate::reconcile::report::Event| {
        format!("{}{}", if event.warning { "!" } else { "" }, event.reason)
    };
    scene.events.drain(..).map(line).collect()
}

#[test]
fn the_history_keeps_ten_operations_and_retries_do_not_push_out_their_cause() {
    let mut scene = Scene::new("").ready();
    for size in 0..12 {
        scene.later(10).edit("size", size.to_string()).pass();
        scene.succeed().pass();
    }
    scene.later(10).edit("size", "refused").pass();
    for _ in 0..12 {
        scene.fail("no").pass();
        scene.later(1000).pass();
    }
    let history = crate::status::Status::of(&crate::object::Object(scene.object.clone())).history;
    let sequences = Vec::from_iter(history.iter().map(|past| past.operation.sequence));
    assert_eq!(sequences, [26, 14, 13, 12, 11, 10, 9, 8, 7, 6]);
}

#[test]
fn each_completion_stall_wait_and_request_is_told_once() {
    let mut scene = Scene::new("").ready();
    assert_eq!(told(&mut scene), ["CreatedExternalResource"]);
    assert_eq!(told(scene.annotate(REQUESTED_AT, "now")), ["ReconcileRequestHandled"]);
    assert_eq!(told(scene.annotate(PAUSED, "true")), ["ReconciliationPaused"]);
    assert_eq!(told(scene.annotate(PAUSED, "").edit("zone", "south")), ["!ReplacementRequired"]);
    assert_eq!(told(&mut scene), [""; 0]);
    assert_eq!(
        told(scene.annotate(APPROVAL, "always").edit("zone", "north").edit("size", "large")),
        ["WaitingForApproval"]
    );
    assert_eq!(told(scene.annotate(APPROVAL, "")), [""; 0]);
    assert_eq!(told(scene.fail("busy")), ["!CannotUpdateExternalResource"]);
    scene.later(10).pass();
    scene.succeed().pass();
    assert_eq!(scene.events.pop().unwrap().message, "Updated spec.forProvider.size.");
    scene.obstacles = vec![(Question::Read(Vec::new()), Obstacle::Failed("down".to_owned()))];
    assert_eq!(told(&mut scene), ["!CannotObserveExternalResource"]);
    scene.obstacles.clear();
    scene.later(10).delete().pass();
    assert_eq!(told(scene.succeed()), ["DeletedExternalResource"]);
}
