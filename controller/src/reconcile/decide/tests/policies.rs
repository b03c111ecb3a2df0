use super::servers;
use crate::reconcile::scene::Scene;
use crate::record::OperationKind::{Create, Delete, Update};

const SETS: [&str; 15] =
    ["*", "", "O", "OC", "OD", "OU", "OL", "OCU", "OCD", "OCL", "OUL", "OCUD", "OCUL", "OCDL", "OCUDL"];

fn spelled(set: &str) -> Vec<&'static str> {
    let names = ["*", "Observe", "Create", "Update", "Delete", "LateInitialize"];
    names.into_iter().filter(|name| set.contains(&name[..1])).collect()
}

#[test]
fn each_of_the_fifteen_policy_sets_starts_the_operations_that_it_names_and_no_others() {
    for set in SETS {
        let started = |mut scene: Scene| {
            scene.started.clear();
            scene.allow(&spelled(set)).settle();
            scene.started
        };
        let (mut edited, mut deleted) = (Scene::new("").ready(), Scene::new("").ready());
        edited.edit("size", "large");
        deleted.delete();
        for (letter, operation, scene) in
            [('C', Create, Scene::new("")), ('U', Update, edited), ('D', Delete, deleted)]
        {
            let allowed = set.contains([letter, '*']).then_some(operation);
            assert_eq!(started(scene), Vec::from_iter(allowed), "{set:?}");
        }
    }
}

#[test]
fn without_the_delete_right_the_object_goes_and_its_resource_stays_unless_it_is_paused() {
    for set in SETS.into_iter().filter(|set| !set.contains(['D', '*'])) {
        let mut scene = Scene::new("").ready();
        scene.allow(&spelled(set)).delete().settle();
        assert_eq!(servers(&scene), ["server-1"], "{set:?}");
        assert_eq!(scene.object.is_null(), !set.is_empty(), "{set:?}");
    }
}
