//! `import` and `status` on a large estate.

use std::{fs, time::Instant};

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use kube::api::{DynamicObject, PostParams};
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{examples, fake::Azure, output, tools};

use crate::{
    meter::ms_since,
    site::{self, Site},
    table::{Samples, compare},
};

const SIZES: [usize; 2] = [10_000, 1_000];

pub async fn measure(runs: usize) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        for (size, times) in SIZES.into_iter().zip(&mut times) {
            let site = Site::new().await?;
            let (trestle, file) =
                (site.trestle("azurerm_resource_group").await?, site.stack.dir().join("state"));
            fs::write(&file, state(size).to_string())?;
            let started = Instant::now();
            let ended = trestle.import(&file, &["-n", "default", "--scope", "cluster", "--yes"]).await?;
            ensure!(
                ended.code == 0 && ended.stdout.matches("valuesFrom").count() == size / 2,
                "{}",
                ended.stderr
            );
            times.push(ms_since(started) / size as f64);
        }
    }
    let [large, small] = times.map(Samples::from_iter);
    compare("`import --yes` of 10,000 resources, beside 1,000, ms for each", &large, &small);
    status(runs).await
}

/// Two resources with `count`, each instance of the second with the ID of one of the first.
fn state(size: usize) -> Json {
    let resource = |name: &str, source: Option<&str>| {
        let instance = |index| {
            let own = format!("{name}-{index}");
            let tags = source.map(|it| json!({"source": Azure::group_id(&format!("{it}-{index}"))}));
            let attributes =
                json!({"id": Azure::group_id(&own), "name": own, "location": "westeurope", "tags": tags});
            let dependencies = Vec::from_iter(source.map(|it| format!("azurerm_resource_group.{it}")));
            json!({"index_key": index, "attributes": attributes, "dependencies": dependencies})
        };
        json!({"type": "azurerm_resource_group", "name": name, "instances": Vec::from_iter((0..size / 2).map(instance))})
    };
    json!({"version": 4, "resources": [resource("first", None), resource("second", Some("first"))]})
}

/// The objects are copies of one that the controller has made Ready.
async fn status(runs: usize) -> Result<()> {
    let site = Site::new().await?;
    let (cluster, trestle) = (&site.stack.cluster, site.trestle("azurerm_resource_group").await?);
    trestle.apply(&examples::resource_group("model")).await?.settled().await?;
    trestle.terminate().await?;
    let api = &site::api(cluster.client(), "azure.upbound.io", "v1beta1", "ResourceGroup");
    let model = &api.get("model").await?;
    let copy = async |number| {
        let mut copy = model.clone();
        (copy.metadata.name, copy.metadata.resource_version) = (Some(format!("copy-{number}")), None);
        let made =
            DynamicObject { data: model.data.clone(), ..api.create(&PostParams::default(), &copy).await? };
        api.replace_status(&format!("copy-{number}"), &PostParams::default(), &made).await.map(drop)
    };
    stream::iter(1..SIZES[0]).map(copy).buffer_unordered(8).try_collect::<()>().await?;

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..runs {
        let started = Instant::now();
        cluster.kubectl(&["get", "managed", "-A"]).await?;
        theirs.push(started.elapsed().as_secs_f64());
        let (mut status, started) = (Command::new(tools::built("trestle-controller")?), Instant::now());
        let shown =
            output(status.env("KUBECONFIG", cluster.kubeconfig()).args(["status", "-A", "--tree"])).await?;
        ensure!(shown.contains("10000 Ready"), "{shown}");
        ours.push(started.elapsed().as_secs_f64());
    }
    let name = "`status -A --tree` of 10,000 objects, beside `kubectl get managed -A`, s";
    compare(name, &Samples::from_iter(ours), &Samples::from_iter(theirs));
    Ok(())
}
