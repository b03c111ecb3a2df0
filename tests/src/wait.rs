//! The one way to wait.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use tokio::time::{sleep, timeout};

/// Long enough for a busy machine. It bounds a failure and measures nothing.
const PATIENCE: Duration = Duration::from_secs(120);
const INTERVAL: Duration = Duration::from_millis(25);

/// Asks `probe` until it yields a value. An error from it ends the wait at once.
pub async fn until<T>(what: &str, mut probe: impl AsyncFnMut() -> Result<Option<T>>) -> Result<T> {
    let asking = async {
        loop {
            if let Some(value) = probe().await? {
                return anyhow::Ok(value);
            }
            sleep(INTERVAL).await;
        }
    };
    match timeout(PATIENCE, asking).await {
        Ok(outcome) => outcome.with_context(|| format!("while waiting until {what}")),
        Err(_) => bail!("gave up after {PATIENCE:?} of waiting until {what}"),
    }
}
