//! A large estate on two shards, measured once.

use anyhow::{Result, ensure};
use futures::future::try_join_all;
use procfs::{Current, Meminfo};
use serde_json::json;

use crate::{
    groups,
    growth::restart,
    meter::{memory, peak_memory},
    site::{self, Site},
    table::{Samples, compare, note},
};

const BATCH: usize = 5000;
/// A quarter of the default, which keeps the round short.
const POLL: &str = "150s";
/// It stops growing rather than let the machine run out of memory.
const RESERVE_BYTES: u64 = 3 << 30;

pub async fn measure(objects: usize) -> Result<()> {
    let site = Site::unaudited().await?;
    let mut shards = Vec::new();
    for name in ["0", "1"] {
        shards.push(
            site.pair(name, groups::TYPE).flag("--watch-selector", &format!("shard={name}")).start().await?,
        );
    }
    site.stack.configure_azure("default").await?;
    let (api, mut creates, mut made) = (groups::api(site.stack.cluster.client()), Vec::new(), 0);
    while made < objects && Meminfo::current()?.mem_available > Some(RESERVE_BYTES) {
        let (batch, numbers) = (made.to_string(), made..objects.min(made + BATCH));
        made = numbers.end;
        let group = |number: usize| {
            let spec = json!({"forProvider": {"location": "westeurope", "tags": {"team": "platform"}}});
            let mut group = groups::manifest(&format!("group-{number}"), &batch, spec)?;
            group.metadata.labels.get_or_insert_default().insert("shard".into(), (number % 2).to_string());
            Ok(group)
        };
        let each = site::create_all(
            &api,
            &format!("batch={batch}"),
            numbers.map(group),
            async |_| Ok(()),
            site::is_ready,
        )
        .await?;
        let now = memory()?;
        eprintln!(
            "{made} objects: {:.1} ms each, controllers {:.0} MB, cluster {:.0} MB",
            each.time, now.controller, now.control_plane
        );
        creates.push(each);
    }
    ensure!(!creates.is_empty(), "there is too little memory");
    let one = |name, value| note(name, &Samples::one(value));
    one("Objects", made as f64);
    let [first, last] = [0, creates.len() - 1].map(|batch| Samples::one(creates[batch].time));
    compare("Time of a create in the last 5,000; beside the first, ms", &last, &first);
    one("Peak memory of both controllers during the creates, MB", peak_memory()?.controller);

    let restarts = try_join_all(shards.iter().map(|shard| restart(shard, POLL))).await?;
    one("Restart of both at once, s", restarts.into_iter().fold(0.0, f64::max) / 1e3);
    site.polls(made).await?;
    one("CPU of a poll, with azurerm's, ms", site.polls(made / 10).await?.cpu.total());
    let peak = peak_memory()?;
    one("Peak memory of both controllers in that restart and a round of polls, MB", peak.controller);
    one("Peak memory of both bridges, MB", peak.bridge);
    one("Peak memory of their azurerm processes, MB", peak.provider);
    one("Peak memory of the API server and etcd, MB", peak.control_plane);
    Ok(())
}
