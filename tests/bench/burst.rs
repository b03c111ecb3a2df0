//! 1,000 new ResourceGroups, from the first request until all are Ready.

use anyhow::Result;

use crate::{
    bare::Bare,
    groups::{self, Groups},
    meter::Cost,
    site::Site,
    table::{Samples, compare, note},
};

const OBJECTS: usize = 1000;

struct Run {
    real: Cost,
    bare: Cost,
    /// Of the controller, and then of the bare client: reads and writes for each object.
    requests: [[f64; 2]; 2],
}

pub async fn measure(runs: usize) -> Result<()> {
    let mut all = Vec::new();
    for _ in 0..runs {
        all.push(run().await?);
    }
    let row = |name, figure: fn(&Cost) -> f64| {
        compare(
            name,
            &Samples::of(&all, |run| figure(&run.real)),
            &Samples::of(&all, |run| figure(&run.bare)),
        );
    };
    row("Time until all are Ready, s", |each| each.time * OBJECTS as f64 / 1e3);
    row("CPU of the API server and etcd for each, ms", |each| each.cpu.control_plane);
    note("CPU of azurerm for each, ms", &Samples::of(&all, |run| run.real.cpu.provider));
    note("CPU of controller and bridge for each, ms", &Samples::of(&all, |run| run.real.cpu.trestle()));
    note("API reads for each", &Samples::of(&all, |run| run.requests[0][0]));
    let [real, bare] = [0, 1].map(|client| Samples::of(&all, |run| run.requests[client][1]));
    compare("API writes for each", &real, &bare);
    Ok(())
}

async fn run() -> Result<Run> {
    let site = Site::new().await?;
    let trestle = site.trestle(groups::TYPE).await?;
    let (client, mut groups) = (Bare::copying(&site, &trestle).await?, Groups::new(&site));
    let mut seen = trestle.api_requests()?.len();
    let mut new_requests = || {
        let new = trestle.api_requests()?.split_off(seen);
        seen += new.len();
        let writes = new.iter().filter(|request| request.is_write()).count();
        anyhow::Ok([new.len() - writes, writes].map(|count| count as f64 / OBJECTS as f64))
    };
    let real = groups.add(OBJECTS).await?;
    trestle.terminate().await?;
    let by_controller = new_requests()?;
    let bare = groups.add_and(OBJECTS, async |group| client.pretend_to_create(group).await).await?;
    Ok(Run { real, bare, requests: [by_controller, new_requests()?] })
}
