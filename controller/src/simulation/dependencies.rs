//! Random histories of three objects: `middle` takes a value from `web`, and `top` from both.

use rand::RngExt;
use tokio::time::sleep;

use super::cast::{Ids, MIDDLE, TOP, WEB};
use super::history::{POLL, SECOND, begin, calm_down};
use super::random::play_many;
use super::{Sim, Weather};

const CAST: [&str; 3] = [WEB, MIDDLE, TOP];

#[test]
fn random_histories_of_dependents_keep_every_invariant() {
    play_many(120, history);
}

async fn history(sim: &Sim) {
    let ids = sim.world().pick(&[Ids::Derivable, Ids::Assigned]);
    // A new leader knows of dependents only what its watch has shown, and watches lag here.
    begin(sim, ids, 1).await;
    {
        let mut world = sim.world();
        world.weather = Weather::Storm(world.pick(&[40, 150, 1000]));
        CAST.iter().rev().for_each(|name| world.create(name));
    }
    for _ in 0..12 {
        let pause = {
            let mut world = sim.world();
            let longest = world.pick(&[100, 3000, 20_000]);
            world.millis(0..longest)
        };
        sleep(pause).await;
        let mut world = sim.world();
        let (name, size, zone) = (
            world.pick(&CAST),
            world.pick(&["small", "large", "huge", "bad"]),
            world.pick(&["north", "south"]),
        );
        match world.rng.random_range(0..16) {
            0..=4 => world.edit(WEB, "size", size),
            5 => world.edit(name, "zone", zone),
            6 | 7 => world.delete(name),
            8 | 9 => world.create(name),
            10 => world.change_a_secret(),
            11 => world.tamper(name),
            12 | 13 => drop(world.attend(name)),
            _ => world.disturb(),
        }
    }
    // What is being deleted stays for as long as a dependent does.
    let is_whole =
        CAST.iter().all(|name| sim.world().object(name).is_some_and(|object| !object.is_deleting()));
    sim.world().put_right(&CAST);
    if !is_whole {
        CAST.iter().for_each(|name| sim.world().delete(name));
    }
    calm_down(sim, POLL + 100 * SECOND).await;
}
