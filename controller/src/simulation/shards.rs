//! Histories with two shards, which both lead, and an object that moves between them.

use std::time::Duration;

use serde_json::json;
use tokio::time::sleep;

use super::cast::{Ids, WEB};
use super::history::{POLL, SECOND, begin, calm_down};
use super::{Sim, World, play};

/// By pod. An object begins in the first.
const SELECTORS: &[&str] = &["shard!=west", "shard=west"];

impl World {
    fn move_to(&mut self, shard: &str) {
        self.patch(WEB, json!({"metadata": {"labels": {"shard": shard}}}));
    }
}

async fn begin_with_an_object(sim: &Sim) {
    sim.world().shards = SELECTORS;
    begin(sim, Ids::Assigned, SELECTORS.len()).await;
    sim.world().create(WEB);
}

#[test]
fn a_shard_whose_watch_missed_a_move_starts_nothing_and_goes_on_when_the_object_is_back() {
    let history = play(1, async |sim| {
        begin_with_an_object(sim).await;
        sleep(10 * SECOND).await;
        sim.world().store.watchers.iter_mut().for_each(|watcher| watcher.broken = true);
        sim.world().move_to("west");
        sim.world().meddle(WEB, "size", Some("huge"));
        sleep(POLL).await;
        assert_eq!(sim.world().memory.applies, ["create"]);

        sim.world().move_to("east");
        calm_down(sim, POLL).await;
        assert_eq!(sim.world().memory.applies, ["create", "update"]);
    });
    history.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn an_object_that_moves_at_any_moment_between_lagging_shards_is_created_once() {
    for seed in 0..100 {
        let history = play(seed, async |sim| {
            begin_with_an_object(sim).await;
            for (shard, size) in [("west", "large"), ("east", "small"), ("west", "large")] {
                let (pause, lag) = {
                    let mut world = sim.world();
                    let longest = world.pick(&[300, 4000]);
                    (world.millis(0..longest), Duration::from_millis(world.pick(&[0, 2000])))
                };
                sim.world().store.watchers[seed as usize % 2].lag = lag;
                sleep(pause).await;
                sim.world().move_to(shard);
                sim.world().edit(WEB, "size", size);
            }
            let stalls = calm_down(sim, 100 * SECOND).await;
            let world = sim.world();
            let creates = world.memory.applies.iter().filter(|apply| **apply == "create").count();
            assert_eq!((stalls.len(), creates, world.cloud.kept_by(WEB).len()), (0, 1, 1), "seed {seed}");
        });
        history.unwrap_or_else(|failure| panic!("{failure}"));
    }
}
