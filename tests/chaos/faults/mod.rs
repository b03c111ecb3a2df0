//! When each fault comes. Every target has a lane of its own, so faults overlap.
//!
//! A lane shuffles its faults and plays them all, again and again. So even a short run has each of them.

mod clouds;
mod credentials;
mod processes;

use std::time::Duration;

use anyhow::Result;
use futures::FutureExt;
use rand::{RngExt, rngs::SmallRng, seq::SliceRandom};
use tokio::time::sleep;

use crate::{
    site::{ARRIVAL, Site},
    tally::Topic,
};

/// The share of a run in which the controller and the bridge are killed. The rest is one life of both.
const KILLING: f64 = 0.4;
/// Enough to measure, even if the restarts took the whole run.
const SHORTEST_LIFE: Duration = Duration::from_secs(20);

/// Returns once the last fault has ended.
pub async fn play(site: &Site<'_>) -> Result<()> {
    sleep(ARRIVAL).await;
    let trestle = async {
        let deadly = site.duration.mul_f64(KILLING);
        tokio::try_join!(processes::kill_controller(site, deadly), processes::kill_bridge(site, deadly))?;
        site.tally.say("From now on the controller and the bridge are paused, but not killed.");
        site.spared.cancel();
        let pause = |name, process| processes::pause(site, name, process);
        let life = sleep(SHORTEST_LIFE).map(Ok);
        tokio::try_join!(pause("Controller", &site.pair.controller), pause("Bridge", &site.pair.bridge), life)
    };
    tokio::try_join!(
        trestle,
        processes::disturb_providers(site),
        processes::disturb_api_server(site),
        clouds::disturb(site, "Azure", &site.stack.azure.weather),
        clouds::disturb(site, "REST", &site.stack.rest.weather),
        credentials::rotate(site),
    )?;
    site.tally.say("The faults are over.");
    site.calm.cancel();
    Ok(())
}

struct Lane<'a, F> {
    site: &'a Site<'a>,
    name: &'static str,
    dice: SmallRng,
    /// The mean gap between two faults, in beats.
    gap: f64,
    end: Duration,
    faults: Vec<F>,
    played: usize,
}

impl<'a, F: Copy> Lane<'a, F> {
    fn new(site: &'a Site<'a>, name: &'static str, gap: f64, faults: &[F]) -> Self {
        let dice = site.dice((name, faults.len()));
        Lane { site, name, dice, gap, end: site.duration, faults: faults.into(), played: 0 }
    }

    /// Waits for the next fault's time. There is none after the lane's end, once each has been played.
    async fn next(&mut self) -> Option<F> {
        let mut gap = self.beats(0.25 * self.gap, 1.75 * self.gap);
        let left = (ARRIVAL + self.end).saturating_sub(self.site.tally.elapsed());
        match self.faults.len().saturating_sub(self.played) {
            0 if gap >= left => {
                sleep(left).await;
                return None;
            }
            0 => {}
            unplayed => gap = gap.min(left.div_f64(unplayed as f64 + 0.5)),
        }
        sleep(gap).await;
        let place = self.played % self.faults.len();
        if place == 0 {
            self.faults.shuffle(&mut self.dice);
        }
        self.played += 1;
        Some(self.faults[place])
    }

    /// A beat is 4 s in a run of a minute. In a long run it is 12 s, so that some pauses cost the leader its Lease.
    fn beats(&mut self, least: f64, most: f64) -> Duration {
        let beat = (self.site.duration / 15).clamp(Duration::from_secs(1), Duration::from_secs(12));
        beat.mul_f64(self.dice.random_range(least..most))
    }

    /// Notes a fault, and returns how long it is to last.
    fn begin(&mut self, what: &str, least: f64, most: f64) -> Duration {
        let length = self.beats(least, most);
        self.site.tally.note(Topic::Faults, &format!("{}: {what}", self.name), &format!("for {length:.1?}"));
        length
    }
}
