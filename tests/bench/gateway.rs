//! A large resource. Its listeners are a set, whose items must be matched in every plan.

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{Stack, examples};

use crate::{
    meter::{Cost, peak_memory},
    site::{self, Site, Versions},
    table::{Samples, compare},
};

struct Size {
    updates: Vec<Cost>,
    polls: Vec<Cost>,
    peak_memory: f64,
}

pub async fn measure(runs: usize) -> Result<()> {
    let (small, large) = (size(100, runs).await?, size(1000, runs).await?);
    let row = |name, figure: fn(&Size) -> Samples| compare(name, &figure(&large), &figure(&small));
    let ours = |costs: &[Cost]| Samples::of(costs, |each| each.cpu.trestle());
    compare("CPU of controller and bridge in a poll, ms", &ours(&large.polls), &ours(&small.polls));
    row("CPU of azurerm in it, ms", |size| Samples::of(&size.polls, |each| each.cpu.provider));
    let name = "CPU of controller and bridge in an update of one listener, ms";
    compare(name, &ours(&large.updates), &ours(&small.updates));
    row("CPU of azurerm in it, ms", |size| Samples::of(&size.updates, |each| each.cpu.provider));
    row("Peak memory of controller and bridge, MB", |size| Samples::from_iter([size.peak_memory]));
    Ok(())
}

async fn size(count: usize, runs: usize) -> Result<Size> {
    let site = Site::new().await?;
    let trestle = site.trestle(Stack::RESOURCES).await?;
    trestle.establish(&examples::resource_group("large")).await?;
    trestle.establish(&examples::network("large")).await?;
    let api =
        site::api(site.stack.cluster.client(), "network.azure.upbound.io", "v1beta2", "ApplicationGateway");
    let mut versions = Versions::from_now_on(&api, "").await?;

    let mut manifest: Json = serde_saphyr::from_str(&examples::gateway("large"))?;
    manifest["spec"]["forProvider"]["httpListener"] = listeners(count, 0);
    let gateway = trestle.apply(&manifest.to_string()).await?;
    versions.until(|version| version.is_settled()).await?;

    let mut updates = Vec::new();
    for edition in 1..=runs {
        let update = async {
            gateway.edit(json!({"httpListener": listeners(count, edition)})).await?;
            versions.until(|version| version.is_settled()).await.map(|_| 1)
        };
        updates.push(Cost::of_each(update).await?);
    }
    gateway.annotate("crossplane.io/poll-interval", "1s").await?;
    let mut polls = Vec::new();
    for _ in 0..runs {
        // The kernel counts in hundredths of a second, so a cheap poll is measured over several.
        polls.push(site.polls(1000 / count).await?);
    }
    Ok(Size { updates, polls, peak_memory: peak_memory()?.trestle() })
}

/// Editions differ in the host of the first listener.
fn listeners(count: usize, edition: usize) -> Json {
    let listener = |number| {
        let (name, site) = match number {
            0 => ("listener".to_owned(), format!("edition-{edition}")),
            _ => (format!("listener-{number}"), format!("site-{number}")),
        };
        json!({
            "name": name,
            "hostName": format!("{site}.example.com"),
            "frontendIpConfigurationName": "public",
            "frontendPortName": "http",
            "protocol": "Http",
        })
    };
    (0..count).map(listener).collect()
}
