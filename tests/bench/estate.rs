//! One installation that grows to 200, 1,000 and 10,000 objects, beside 500 MB of other people's Secrets.

use anyhow::Result;

use crate::{
    groups::{self, Groups},
    growth::{Size, grow, restart},
    meter::{Cost, Shares, memory},
    site::{NEVER, Site},
    table::{Samples, compare, note},
    unrelated,
    urgent::Urgent,
};

pub async fn measure(runs: usize) -> Result<()> {
    let site = Site::unaudited().await?;
    unrelated::add_secrets(&site).await?;
    let trestle = site.trestle(&format!("{},postgresql_role", groups::TYPE)).await?;
    let (urgent, mut groups) = (Urgent::new(&site, &trestle).await?, Groups::new(&site));
    groups.add(1).await?;
    let idle_azurerm = memory()?.provider;

    let floor = grow(&site, &trestle, &mut groups, 200, runs).await?;
    let small = grow(&site, &trestle, &mut groups, 1000, runs).await?;
    let large = grow(&site, &trestle, &mut groups, 10_000, runs).await?;
    report_memory(idle_azurerm, &large);
    report_growth(&floor, &small, &large);
    note("Size of one object and its record, as JSON, KB", &Samples::one(groups.kilobytes(&site).await?));

    let busy = waits(&urgent, runs).await?;
    restart(&trestle, NEVER).await?;
    report_waits(&busy, &waits(&urgent, runs).await?);
    Ok(())
}

fn report_memory(idle_azurerm: f64, large: &Size) {
    let row = |name, figure| compare(name, &figure, &Samples::one(idle_azurerm));
    let rounds = Samples::of(&large.memory, Shares::trestle);
    row("Memory of controller and bridge over five rounds of polls, MB; beside idle azurerm", rounds);
    row(
        "The same, at its peak in a restart and those rounds",
        Samples::one(large.peak_while_polling.trestle()),
    );
    row("The same, at its peak while 9,000 are created", Samples::one(large.peak_while_creating.trestle()));
    let [first, last] = [0, large.memory.len() - 1].map(|round| Samples::one(large.memory[round].trestle()));
    compare("The same, after the fifth round; beside the first", &last, &first);
    note("Memory of the controller alone, MB", &Samples::of(&large.memory, |all| all.controller));
    note("Memory of azurerm, MB", &Samples::of(&large.memory, |all| all.provider));
    note("Time of a restart, s", &Samples::of(&large.restarts, |ms| ms / 1e3));
}

fn report_growth(floor: &Size, small: &Size, large: &Size) {
    let name = |figure| format!("{figure}; beside 1,000 objects");
    let each = |figure, samples: fn(&Size) -> Samples| {
        compare(&name(figure), &samples(large), &samples(small));
    };
    fn work(each: &Cost) -> f64 {
        each.cpu.total()
    }
    each("Time of a create, ms", |size| Samples::of(&size.creates, |each| each.time));
    each("CPU of a create, with azurerm's, ms", |size| Samples::of(&size.creates, work));
    each("CPU of a poll, with azurerm's, ms", |size| Samples::of(&size.polls, work));

    // Slopes, because a fixed cost would weigh on the small size and hide growth that is worse than linear.
    let added = |figure, totals: fn(&Size) -> Vec<f64>| {
        let slope = |from: &Size, to: &Size| {
            let base = Samples::from_iter(totals(from)).median();
            Samples::of(&totals(to), |total| (total - base) / (to.objects - from.objects) as f64)
        };
        compare(&name(figure), &slope(small, large), &slope(floor, small));
    };
    added("Time that an object adds to a restart, ms", |size| size.restarts.clone());
    added("Memory that an object adds, KB", |size| {
        size.memory.iter().map(|all| all.trestle() * 1e3).collect()
    });
}

async fn waits(urgent: &Urgent<'_>, runs: usize) -> Result<Vec<[Samples; 2]>> {
    let mut all = Vec::new();
    for _ in 0..runs {
        all.push([urgent.secret_edits().await?, urgent.imports().await?]);
    }
    Ok(all)
}

fn report_waits(busy: &[[Samples; 2]], idle: &[[Samples; 2]]) {
    for (index, wait) in ["Secret edit until Ongoing", "Observe-only import until Ready"].iter().enumerate() {
        let row = |name, statistic: fn(&Samples) -> f64| {
            let [busy, idle] = [busy, idle].map(|runs| Samples::of(runs, |run| statistic(&run[index])));
            compare(&format!("{wait} during polls, {name}, ms; beside idle"), &busy, &idle);
        };
        row("p99", Samples::p99);
        row("median", Samples::median);
    }
}
