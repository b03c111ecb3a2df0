//! The CPU time of a poll that finds nothing new, beside what the CLI takes for the same answer.

use anyhow::Result;
use trestle_tests::Tofu;

use crate::{
    groups::{self, Groups},
    meter::{Cost, cpu_of_ended},
    site::Site,
    table::{Goal, Samples, compare, note},
};

const OBJECTS: usize = 1000;
/// Twelve times what 10,000 objects cause at the default interval, which keeps the rounds short.
const POLLS_A_SECOND: usize = 200;

pub async fn measure(runs: usize) -> Result<()> {
    let site = Site::new().await?;
    let (alone, among_many) = (plans(&site, 1, runs).await?, plans(&site, OBJECTS, runs).await?);
    let trestle = site.trestle(groups::TYPE).await?;
    Groups::new(&site).add(OBJECTS).await?;
    trestle.controller.set_flag("--poll", interval(OBJECTS));
    trestle.restart_controller().await?;
    site.polls(OBJECTS).await?;
    let rounds = rounds(&site, OBJECTS, 3 * runs).await?;

    let total = Samples::of(&rounds, |poll| poll.cpu.trestle() + poll.cpu.azurerm);
    compare("CPU of a poll, ms; beside a plan of one resource", &total, &alone, Goal::TimesLess(300.0));
    compare("The same; beside a thousandth of a plan of 1,000", &total, &among_many, Goal::TimesLess(3.0));
    let [ours, provider] =
        [Samples::of(&rounds, |poll| poll.cpu.trestle()), Samples::of(&rounds, |poll| poll.cpu.azurerm)];
    compare("CPU of controller and bridge, ms; beside azurerm's", &ours, &provider, Goal::AtMost(0.25));
    note("CPU of the controller, ms", &Samples::of(&rounds, |poll| poll.cpu.controller));
    Ok(())
}

/// The `--poll` that gives the same rate of polls for any number of objects.
pub fn interval(objects: usize) -> String {
    format!("{}s", objects / POLLS_A_SECOND)
}

pub async fn rounds(site: &Site, objects: usize, count: usize) -> Result<Vec<Cost>> {
    let mut rounds = Vec::new();
    for _ in 0..count {
        rounds.push(site.polls(objects).await?);
    }
    Ok(rounds)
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
