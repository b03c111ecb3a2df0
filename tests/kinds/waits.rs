//! Waiting for an object to get somewhere, or to have failed for good.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use serde_json::Value as Json;
use tokio::time::sleep;
use trestle_tests::{Object, Snapshot};

/// For how long one failure may last. An awkward cloud causes some that heal.
const RETRYING: Duration = Duration::from_secs(10);
/// The provider itself waits for minutes after some writes.
const PATIENCE: Duration = Duration::from_secs(170);

pub async fn settled(object: &Object) -> Result<Snapshot> {
    let reached = watch(object, |now| now.is_some_and(Snapshot::is_settled)).await?;
    reached.ok_or_else(|| anyhow!("it is gone"))
}

pub async fn gone(object: &Object) -> Result<()> {
    watch(object, |now| now.is_none()).await.map(drop)
}

pub async fn remove(object: &Object) -> Result<()> {
    object.annotate("crossplane.io/paused", Json::Null).await?;
    object.delete().await?;
    gone(object).await
}

async fn watch(object: &Object, is_there: impl Fn(Option<&Snapshot>) -> bool) -> Result<Option<Snapshot>> {
    let (started, mut first_failure) = (Instant::now(), None);
    let (mut since, mut failures) = (started, BTreeSet::new());
    loop {
        let now = object.get_opt().await?;
        let Some(now) = now.as_ref().filter(|_| !is_there(now.as_ref())) else { return Ok(now) };
        let synced = now.condition("Synced");
        let has_failed =
            now.is_current("Synced") && synced.status == "False" && synced.reason != "ReconcilePaused";
        // All that it refers to is there before it is.
        let is_stuck =
            has_failed || (synced.reason.starts_with("WaitingFor") && synced.reason != "WaitingForSlot");
        if is_stuck {
            let first = first_failure.get_or_insert_with(|| synced.message.clone());
            if failures.insert(synced.message.chars().take(60).collect::<String>()) {
                since = Instant::now();
            }
            let is_final =
                ["InvalidSpec", "ProviderCrashed", "ReplacementRequired"].contains(&synced.reason.as_str());
            // The failure of one try stays on show while the next runs.
            let is_trying = now.condition("AsyncOperation").reason == "Ongoing";
            if is_final || (since.elapsed() > RETRYING && !is_trying) {
                return give_up(object, now, first).await;
            }
        }
        if started.elapsed() > PATIENCE {
            return give_up(object, now, &synced.message).await;
        }
        sleep((started.elapsed() / 4).clamp(Duration::from_millis(250), Duration::from_secs(2))).await;
    }
}

/// Pauses the object, so that its retries are not taken for the next example's writes.
async fn give_up<T>(object: &Object, failed: &Snapshot, first: &str) -> Result<T> {
    object.annotate("crossplane.io/paused", "true").await?;
    let (synced, plan) = (failed.condition("Synced"), failed.at("/status/plan/changes"));
    let is_held = failed.condition("Stalled").status == "True" || synced.reason == "WaitingForApproval";
    let plan = if is_held && !plan.is_null() { format!(" Its plan: {plan}") } else { String::new() };
    let first = if synced.message.contains(first) { String::new() } else { format!(" At first: {first}") };
    Err(anyhow!("{}: {}{plan}{first}", synced.reason, synced.message))
}
