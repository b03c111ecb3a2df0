//! SIGKILL and SIGSTOP, and the restarts that a kubelet would make.

use std::time::Duration;

use anyhow::Result;
use rand::seq::IndexedRandom;
use rustix::process::Signal;
use tokio::time::sleep;
use trestle_tests::{Process, until};

use super::Lane;
use crate::{family, site::Site, tally::Topic};

#[derive(Clone, Copy)]
enum Fault {
    Kill,
    Pause,
}

const BOTH: [Fault; 2] = [Fault::Kill, Fault::Pause];

pub async fn kill_controller(site: &Site<'_>, end: Duration) -> Result<()> {
    let (mut lane, controller) =
        (Lane { end, ..Lane::new(site, "Controller", 2.0, &BOTH) }, &site.pair.controller);
    while let Some(fault) = lane.next().await {
        match fault {
            Fault::Pause => freeze(&mut lane, controller).await?,
            Fault::Kill => {
                kill(&mut lane, controller).await?;
                until("the controller starts", async || start_controller(site).await).await?;
            }
        }
    }
    Ok(())
}

/// A controller that cannot reach the API server as it starts exits with 1.
async fn start_controller(site: &Site<'_>) -> Result<Option<()>> {
    let Err(error) = site.pair.start_controller().await else { return Ok(Some(())) };
    if site.pair.controller.pid().is_ok() || site.pair.controller.exited().await?.code() != Some(1) {
        return Err(error);
    }
    site.tally.note(Topic::Faults, "Controller: starts that failed", "see its log");
    sleep(Duration::from_secs(1)).await;
    Ok(None)
}

pub async fn kill_bridge(site: &Site<'_>, end: Duration) -> Result<()> {
    let (mut lane, bridge) = (Lane { end, ..Lane::new(site, "Bridge", 2.0, &BOTH) }, &site.pair.bridge);
    while let Some(fault) = lane.next().await {
        match fault {
            Fault::Pause => freeze(&mut lane, bridge).await?,
            Fault::Kill => {
                let providers = family::children(bridge.pid()?)?;
                kill(&mut lane, bridge).await?;
                let have_ended = async || Ok((!providers.iter().any(|it| it.is_alive())).then_some(()));
                until("the killed bridge's providers have ended", have_ended).await?;
                site.pair.start_bridge().await?;
            }
        }
    }
    Ok(())
}

pub async fn pause(site: &Site<'_>, name: &'static str, process: &Process) -> Result<()> {
    let mut lane = Lane::new(site, name, 5.0, &[Fault::Pause]);
    while lane.next().await.is_some() {
        freeze(&mut lane, process).await?;
    }
    Ok(())
}

pub async fn disturb_api_server(site: &Site<'_>) -> Result<()> {
    let (mut lane, cluster) = (Lane::new(site, "API server", 6.0, &BOTH), &site.stack.cluster);
    while let Some(fault) = lane.next().await {
        match fault {
            Fault::Pause => freeze(&mut lane, cluster.api_server()?).await?,
            Fault::Kill => {
                kill(&mut lane, cluster.api_server()?).await?;
                cluster.start_api_server().await?;
            }
        }
    }
    Ok(())
}

pub async fn disturb_providers(site: &Site<'_>) -> Result<()> {
    let mut lane = Lane::new(site, "Provider", 1.5, &BOTH);
    while let Some(fault) = lane.next().await {
        // The bridge may be down, or have started none yet.
        let listed = async || {
            let providers = site.pair.bridge.pid().ok().map(family::children).transpose()?;
            Ok(providers.filter(|providers| !providers.is_empty()))
        };
        let providers = until("the bridge has a provider", listed).await?;
        let Some(provider) = providers.choose(&mut lane.dice) else { continue };
        match fault {
            Fault::Kill => {
                site.tally.note(Topic::Faults, "Provider: killed", &format!("pid {}", provider.pid()));
                provider.signal(Signal::KILL);
            }
            Fault::Pause => {
                provider.signal(Signal::STOP);
                sleep(lane.begin("paused", 0.1, 1.0)).await;
                provider.signal(Signal::CONT);
            }
        }
    }
    Ok(())
}

/// Returns when it is time to start it again. Fails if it had ended by itself.
async fn kill(lane: &mut Lane<'_, Fault>, process: &Process) -> Result<()> {
    process.pid()?;
    let absence = lane.begin("killed", 0.0, 0.3);
    process.kill().await?;
    sleep(absence).await;
    Ok(())
}

async fn freeze(lane: &mut Lane<'_, Fault>, process: &Process) -> Result<()> {
    process.pid()?;
    process.signal(Signal::STOP)?;
    sleep(lane.begin("paused", 0.1, 1.0)).await;
    process.signal(Signal::CONT)
}
