//! The CPU time of a poll that finds nothing new, beside what the CLI takes for the same answer.

use anyhow::Result;
use trestle_tests::Tofu;

use crate::{
    groups::{self, Groups},
    meter::{Shares, cpu_of_ended},
    site::Site,
    table::{Samples, compare, note},
};

const OBJECTS: usize = 1000;

pub async fn measure(runs: usize) -> Result<()> {
    let site = Site::new().await?;
    let (alone, among_many) = (plans(&site, 1, runs).await?, plans(&site, OBJECTS, runs).await?);
    let trestle = site.trestle(groups::TYPE).await?;
    Groups::new(&site).add(OBJECTS).await?;
    // Frequent polls are cheaper each. The slower rate is that of 10,000 objects at the default interval.
    for (rate, interval, polls) in [(200, "5s", OBJECTS), (17, "60s", OBJECTS / 4)] {
        trestle.controller.set_flag("--poll", interval);
        trestle.restart_controller().await?;
        // The first poll after a restart plans.
        site.polls(OBJECTS + polls / 10).await?;
        let mut all = Vec::new();
        for _ in 0..runs {
            all.push(site.polls(polls).await?.cpu);
        }
        let total = Samples::of(&all, Shares::total);
        let name = format!("CPU of a poll at {rate} a second, ms; beside a plan of one resource");
        compare(&name, &total, &alone);
        compare("The same; beside a thousandth of a plan of 1,000", &total, &among_many);
        let (ours, provider) = (Samples::of(&all, Shares::trestle), Samples::of(&all, |cpu| cpu.provider));
        compare("Of that, controller and bridge; beside azurerm", &ours, &provider);
        note("Of that, the controller", &Samples::of(&all, |cpu| cpu.controller));
    }
    Ok(())
}

/// The CPU time of `tofu plan` and its providers, for each resource.
async fn plans(site: &Site, resources: usize, runs: usize) -> Result<Samples> {
    let tofu = Tofu::azurerm(&site.stack.azure)?.direct().await?;
    let group = serde_json::json!({
        "count": resources,
        "name": format!("tofu-{resources}-${{count.index}}"),
        "location": "westeurope",
        "tags": {"team": "platform"},
    });
    tofu.write("main.tf.json", &serde_json::json!({"resource": {groups::TYPE: {"all": group}}}).to_string())?;
    tofu.run(&["apply", "-auto-approve", "-parallelism=50"]).await?;
    let mut samples = Vec::new();
    for _ in 0..runs {
        let before = cpu_of_ended()?;
        // It fails unless the plan is empty.
        tofu.run(&["plan", "-detailed-exitcode"]).await?;
        samples.push((cpu_of_ended()? - before) / resources as f64);
    }
    Ok(samples.into_iter().collect())
}
