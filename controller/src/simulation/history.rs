//! How every history begins and ends.

use std::time::Duration;

use tokio::time::sleep;

use super::cast::Ids;
use super::{Sim, Weather};

pub const SECOND: Duration = Duration::from_secs(1);
pub const PLAN_INTERVAL: Duration = Duration::from_secs(3600);
pub const POLL: Duration = Duration::from_secs(640);

pub async fn begin(sim: &Sim, ids: Ids, pods: usize) {
    sim.world().cast.ids = ids;
    sim.world().install();
    (0..pods).for_each(|_| sim.add_pod());
    sleep(SECOND).await;
}

/// Ends the faults, answers what stalls, and then expects quiet. Returns the reasons that it met.
pub async fn calm_down(sim: &Sim, patience: Duration) -> Vec<String> {
    sim.world().weather = Weather::Calm;
    sim.world().mend_watches();
    let mut reasons = Vec::new();
    for _ in 0..8 {
        sleep(patience).await;
        let (mut world, met) = (sim.world(), reasons.len());
        for name in world.names() {
            world.check_unattended(&name);
            reasons.extend(world.attend(&name));
        }
        if reasons.len() == met {
            break;
        }
    }
    sim.world().check_end();
    let writes = sim.world().memory.writes;
    sleep(POLL).await;
    let mut world = sim.world();
    let quiet = world.memory.writes == writes;
    world.ensure(quiet, "an object that is in order writes nothing");
    reasons
}
