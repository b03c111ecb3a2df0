//! Spells of throttling and of timeouts, in a cloud that is always slow and often stale.

use std::time::Duration;

use anyhow::Result;
use tokio::time::sleep;
use trestle_tests::fake::{Forecast, Weather};

use super::Lane;
use crate::site::Site;

/// Slow writes give a kill something to hit. The lag is far below the 30 seconds for which Trestle doubts that a new
/// resource is absent, since pauses add to it.
const USUAL: Forecast = Forecast {
    create_latency: Duration::from_secs(3),
    write_latency: Duration::from_secs(1),
    throttling: 0.0,
    timeouts: 0.0,
    silence: Duration::from_secs(10),
    staleness: 0.3,
    lag: Duration::from_secs(3),
};

pub async fn disturb(site: &Site<'_>, name: &'static str, weather: &Weather) -> Result<()> {
    let spells = [
        ("spells of throttling", &Forecast { throttling: 0.7, ..USUAL }),
        ("spells of timeouts", &Forecast { timeouts: 0.25, ..USUAL }),
    ];
    let mut lane = Lane::new(site, name, 3.0, &spells);
    weather.set(USUAL);
    while let Some((what, forecast)) = lane.next().await {
        weather.set(forecast.clone());
        sleep(lane.begin(what, 0.5, 1.5)).await;
        weather.set(USUAL);
    }
    weather.set(Forecast::default());
    Ok(())
}
