//! Keeps a slow step from looking stuck.

use std::time::Duration;

use tokio::time::{Instant, interval_at};

const PERIOD: Duration = Duration::from_secs(5);

/// Says what is about to happen, and keeps saying that it still does.
pub async fn step<T>(what: &str, work: impl Future<Output = T>) -> T {
    println!("{what}");
    with_progress(work).await
}

pub async fn with_progress<T>(work: impl Future<Output = T>) -> T {
    let start = Instant::now();
    let mut ticks = interval_at(start + PERIOD, PERIOD);
    tokio::pin!(work);
    loop {
        tokio::select! {
            outcome = &mut work => return outcome,
            _ = ticks.tick() => println!("    ... {} s", start.elapsed().as_secs()),
        }
    }
}
