//! One installation that grows to 1,000 objects and then to 10,000, beside 500 MB of other people's Secrets.

use std::time::Instant;

use anyhow::Result;
use futures::{StreamExt, TryStreamExt, stream};
use k8s_openapi::api::core::v1::Secret;
use kube::{
    Api,
    api::{ListParams, PostParams},
};
use serde_json::json;
use trestle_tests::Pair;

use crate::{
    groups::{self, Groups},
    meter::{Cost, Shares, memory, ms_since, peak_memory},
    polling,
    site::Site,
    table::{Goal, Samples, compare, note},
    urgent::Urgent,
};

pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

const SMALL: usize = 1000;
const LARGE: usize = 10_000;
const SECRETS: usize = 5000;
const SECRET_BYTES: usize = 100_000;
const ROUNDS: usize = 10;
/// How many objects are created for one sample of a create's cost.
const BATCH: usize = 250;

/// What was measured at one size.
struct Size {
    objects: f64,
    creates: Vec<Cost>,
    /// Right after the creates, before any restart.
    memory_as_grown: Shares,
    /// From the start of the process until it has looked at every object, in ms.
    restarts: Vec<f64>,
    polls: Vec<Cost>,
    /// After each round of polls.
    memory: Vec<Shares>,
}

pub async fn measure(runs: usize) -> Result<()> {
    let site = Site::new().await?;
    add_unrelated_secrets(&site).await?;
    let trestle = site.trestle(&format!("{},postgresql_role", groups::TYPE)).await?;
    let (urgent, mut groups) = (Urgent::new(&site, &trestle).await?, Groups::new(&site));
    groups.add(1).await?;
    let empty = memory()?;
    let idle = waits(&urgent, runs).await?;

    let small = grow(&site, &trestle, &mut groups, SMALL, runs).await?;
    trestle.controller.set_flag("--poll", "8000h");
    restart(&trestle).await?;
    let large = grow(&site, &trestle, &mut groups, LARGE, runs).await?;
    let peak = peak_memory()?;
    let busy = waits(&urgent, runs).await?;

    for (index, wait) in ["Secret edit until Ongoing", "Observe-only import until Ready"].iter().enumerate() {
        for (name, statistic, goal) in [
            ("p99", Samples::p99 as fn(&Samples) -> f64, Goal::AtMost(3.0)),
            ("median", Samples::median, Goal::Unset),
        ] {
            let [busy, idle] = [&busy, &idle].map(|runs| Samples::of(runs, |run| statistic(&run[index])));
            compare(&format!("{wait} during polls, {name}, ms; beside idle"), &busy, &idle, goal);
        }
    }
    report_memory(&empty, &large, &peak);
    report_growth(&empty, &small, &large);
    note(
        "Size of one object and its record, as JSON, KB",
        &Samples::from_iter([size(&site, &groups).await?]),
    );
    Ok(())
}

fn report_memory(empty: &Shares, large: &Size, peak: &Shares) {
    let one = |megabytes| Samples::from_iter([megabytes]);
    let row = |name, figure| compare(name, &figure, &one(empty.azurerm), Goal::AtMost(0.75));
    row(
        "Memory of controller and bridge over ten rounds, MB; beside idle azurerm",
        Samples::of(&large.memory, Shares::trestle),
    );
    row("The same, right after the creates", one(large.memory_as_grown.trestle()));
    row("The same, at its peak from the restart on", one(peak.trestle()));
    let [first, last] = [0, ROUNDS - 1].map(|round| one(large.memory[round].trestle()));
    compare("The same, after the tenth round; beside the first", &last, &first, Goal::AtMost(1.05));
    note("The same, with one ResourceGroup", &one(empty.trestle()));
    note("Memory of the controller, MB", &Samples::of(&large.memory, |all| all.controller));
    note("Memory of azurerm, MB", &Samples::of(&large.memory, |all| all.azurerm));
}

fn report_growth(empty: &Shares, small: &Size, large: &Size) {
    let row = |name: &str, figure: &dyn Fn(&Size) -> Samples| {
        compare(&format!("{name}; beside 1,000 objects"), &figure(large), &figure(small), Goal::AtMost(1.2));
    };
    let work = |each: &Cost| each.cpu.trestle() + each.cpu.azurerm;
    row("Time of a create, ms", &|size| Samples::of(&size.creates, |each| each.time));
    row("CPU of a create, with azurerm's, ms", &|size| Samples::of(&size.creates, work));
    row("CPU of a poll, with azurerm's, ms", &|size| Samples::of(&size.polls, work));
    row("Time of a restart for each object, ms", &|size| {
        Samples::of(&size.restarts, |all| all / size.objects)
    });
    row("Memory that each object adds, KB", &|size| {
        Samples::of(&size.memory, |all| (all.trestle() - empty.trestle()) * 1e3 / size.objects)
    });
}

async fn grow(
    site: &Site,
    trestle: &Pair<'_>,
    groups: &mut Groups,
    objects: usize,
    runs: usize,
) -> Result<Size> {
    let batch = BATCH.min((SMALL - 2) / runs);
    groups.add(objects - groups.count - runs * batch).await?;
    let mut creates = Vec::new();
    for _ in 0..runs {
        creates.push(groups.add(batch).await?);
    }
    let memory_as_grown = memory()?;

    let mut restarts = Vec::new();
    for _ in 0..runs {
        restarts.push(restart(trestle).await?);
    }
    trestle.controller.set_flag("--poll", polling::interval(objects));
    restart(trestle).await?;
    let (mut polls, mut after_rounds) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        polls.push(site.polls(objects).await?);
        after_rounds.push(memory()?);
    }
    Ok(Size { objects: objects as f64, creates, memory_as_grown, restarts, polls, memory: after_rounds })
}

async fn restart(trestle: &Pair<'_>) -> Result<f64> {
    trestle.controller.terminate().await?;
    let start = Instant::now();
    trestle.start_controller().await?;
    let has_resumed = async || {
        let metrics = trestle.controller.http_get("/metrics").await;
        metrics.is_ok_and(|(_, text)| text.contains("trestle_queue_depth{cause=\"startup\"} 0"))
    };
    trestle.controller.until("every object has been looked at", has_resumed).await?;
    Ok(ms_since(start))
}

async fn size(site: &Site, groups: &Groups) -> Result<f64> {
    let records = Api::<Secret>::namespaced(site.stack.cluster.client(), "trestle-system");
    let record = records.list(&ListParams::default().limit(1)).await?.items;
    Ok(json!([groups.api.get("group-0").await?, record]).to_string().len() as f64 / 1e3)
}

async fn waits(urgent: &Urgent<'_>, runs: usize) -> Result<Vec<[Samples; 2]>> {
    let mut all = Vec::new();
    for _ in 0..runs {
        all.push([urgent.secret_edits().await?, urgent.imports().await?]);
    }
    Ok(all)
}

/// A tenth are as `kubectl apply` leaves them, with a copy of the data in an annotation. Those sort together,
/// so they fill whole pages of even a list of metadata.
async fn add_unrelated_secrets(site: &Site) -> Result<()> {
    let (api, data) =
        (Api::<Secret>::namespaced(site.stack.cluster.client(), "default"), "x".repeat(SECRET_BYTES));
    let secrets = stream::iter(0..SECRETS).map(Ok);
    secrets
        .try_for_each_concurrent(8, async |number| {
            let mut secret =
                json!({"metadata": {"name": format!("unrelated-{number:04}")}, "stringData": {"data": data}});
            if number < SECRETS / 10 {
                secret["metadata"]["annotations"][LAST_APPLIED] = secret.to_string().into();
            }
            api.create(&PostParams::default(), &serde_json::from_value(secret)?).await?;
            Ok(())
        })
        .await
}
