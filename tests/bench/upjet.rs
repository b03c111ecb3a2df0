//! The same 1,000 networks under Trestle and under an upjet provider that has the same Terraform provider inside.

use std::{fs, os::unix::fs::symlink, path::Path};

use anyhow::{Result, ensure};
use serde_json::json;
use trestle_tests::{Process, Snapshot, fake::OpenStack};

use crate::{
    groups::as_applied,
    growth::restart,
    meter::{Cost, Shares, proportional_memory},
    site::{self, NEVER, Site},
    table::{Samples, compare, note},
};

const OBJECTS: usize = 1000;
const POLL: &str = "20s";
const GROUP: &str = "networking.openstack.crossplane.io";
const PEERS: [&str; 3] =
    ["bin/provider-openstack", "bin/terraform-provider-openstack", "src/provider-openstack/package/crds"];

/// When the polls begin.
#[derive(Clone, Copy, PartialEq)]
enum Polling {
    /// With a restart after the creates, on which they would weigh more for the slower side.
    Afterwards,
    Throughout,
}

impl Polling {
    fn first_interval(self) -> &'static str {
        if self == Self::Throughout { POLL } else { NEVER }
    }
}

struct Run {
    create: Cost,
    /// How many objects wait for a person in the end.
    stuck: usize,
    poll: Cost,
    memory: Shares,
}

pub fn check(peers: &Path) -> Result<()> {
    for path in PEERS.map(|path| peers.join(path)) {
        ensure!(path.exists(), "{} is missing: docs/peers.md says what PEERS holds", path.display());
    }
    Ok(())
}

pub async fn measure(runs: usize, peers: &Path) -> Result<()> {
    for polling in [Polling::Throughout, Polling::Afterwards] {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..runs {
            ours.push(trestle(peers, polling).await?);
            theirs.push(upjet(peers, polling).await?);
        }
        let when = if polling == Polling::Throughout { "throughout" } else { "only after a restart" };
        println!("| **With polls {when}** | | | |");
        report(&ours, &theirs);
    }
    Ok(())
}

fn report(ours: &[Run], theirs: &[Run]) {
    let row = |name, figure: fn(&Run) -> f64| {
        compare(name, &Samples::of(ours, figure), &Samples::of(theirs, figure))
    };
    row("Time until all are Ready, s", |run| run.create.time * OBJECTS as f64 / 1e3);
    row("CPU of a create, ms", |run| run.create.cpu.total());
    row("CPU of the API server and etcd for a create, ms", |run| run.create.cpu.control_plane);
    let [ours_stuck, theirs_stuck] = [ours, theirs].map(|runs| Samples::of(runs, |run| run.stuck as f64));
    println!("| Objects that need a person | {ours_stuck} | {theirs_stuck} | |");
    row("CPU of a poll, ms", |run| run.poll.cpu.total());
    row("CPU of the API server and etcd for a poll, ms", |run| run.poll.cpu.control_plane);
    row("Memory while it polls (PSS), MB", |run| run.memory.total());
    note("Of that, our provider's processes", &Samples::of(ours, |run| run.memory.provider));
    note("Their CPU in a create, ms", &Samples::of(ours, |run| run.create.cpu.provider));
    note("The same in a poll, ms", &Samples::of(ours, |run| run.poll.cpu.provider));
}

async fn trestle(peers: &Path, polling: Polling) -> Result<Run> {
    let site = Site::unaudited().await?;
    // With no version in the binary's name, each stored state would first be upgraded.
    let binary = site.stack.dir().join("terraform-provider-openstack_v3.4.0");
    symlink(peers.join(PEERS[1]), &binary)?;
    let pair = site.pair("trestle", "openstack_networking_network_v2").provider("openstack", &binary);
    let pair = pair.flag("--poll", polling.first_interval());
    let trestle = pair.profile(include_str!("../crossplane/openstack.yaml"))?.start().await?;
    run(&site, polling, site::is_ready, async || restart(&trestle, POLL).await.map(drop)).await
}

async fn upjet(peers: &Path, polling: Polling) -> Result<Run> {
    let site = Site::unaudited().await?;
    let cluster = &site.stack.cluster;
    for file in fs::read_dir(peers.join(PEERS[2]))? {
        let file = file?.path().display().to_string();
        if file.ends_with("_networkv2s.yaml") || file.contains("providerconfig") {
            cluster.kubectl(&["create", "-f", &file]).await?;
        }
    }
    cluster.kubectl(&["wait", "--for=condition=Established", "crd", "--all"]).await?;
    // An administrator's requests would skip authorization and the server's queues.
    cluster.kubectl(&["create", "serviceaccount", "upjet"]).await?;
    let rights = ["--clusterrole=cluster-admin", "--serviceaccount=default:upjet"];
    cluster.kubectl(&[&["create", "clusterrolebinding", "upjet"][..], &rights].concat()).await?;
    let upjet = Process::new(peers.join(PEERS[0]), site.stack.dir().join("upjet.log"))
        .env("KUBECONFIG", cluster.sign_in("default", "upjet").await?)
        .flag("--certs-dir", "")
        .flag("--max-reconcile-rate", 200)
        .flag("--poll-state-metric", NEVER)
        .flag("--poll", polling.first_interval());
    upjet.spawn()?;
    run(&site, polling, is_done_by_upjet, async || {
        upjet.terminate().await?;
        upjet.set_flag("--poll", POLL);
        upjet.spawn()
    })
    .await
}

/// Its Ready has no generation, and its Synced is False for a moment after a conflict.
fn is_done_by_upjet(object: &Snapshot) -> Result<bool> {
    Ok(["Ready", "Synced"].iter().all(|kind| object.condition(kind).status == "True") || is_given_up(object))
}

/// Under load upjet loses track of a few creates, and waits for a person.
fn is_given_up(object: &Snapshot) -> bool {
    object.condition("Synced").message.starts_with("cannot determine creation result")
}

async fn run(
    site: &Site,
    polling: Polling,
    is_done: fn(&Snapshot) -> Result<bool>,
    start_polling: impl AsyncFnOnce() -> Result<()>,
) -> Result<Run> {
    let (stack, cloud) = (&site.stack, OpenStack::start().await?);
    stack.secret("openstack", "config", &OpenStack::credentials(&cloud.url()).to_string()).await?;
    let secret = json!({"namespace": "default", "name": "openstack", "key": "config"});
    let config = json!({
        "apiVersion": "openstack.crossplane.io/v1beta1",
        "kind": "ProviderConfig",
        "metadata": {"name": "default"},
        "spec": {"credentials": {"source": "Secret", "secretRef": secret}},
    });
    stack.apply(config).await?;
    let api = site::api(stack.cluster.client(), GROUP, "v1alpha1", "NetworkV2");
    let network = |number| {
        let name = format!("network-{number}");
        let (version, spec) = (format!("{GROUP}/v1alpha1"), json!({"forProvider": {"name": name}}));
        as_applied(
            json!({"apiVersion": version, "kind": "NetworkV2", "metadata": {"name": name}, "spec": spec}),
        )
    };
    // The first waits for the start-up.
    site::create_all(&api, "", (0..1).map(network), async |_| Ok(()), is_done).await?;
    let create = site::create_all(&api, "", (1..OBJECTS + 1).map(network), async |_| Ok(()), is_done).await?;
    let made = cloud.traffic.writes("").len();
    let all = api.list(&Default::default()).await?.items;
    let stuck = all.into_iter().map(Into::into).filter(is_given_up).count();
    ensure!((OBJECTS - stuck..=OBJECTS).contains(&(made - 1)), "the cloud had {made} writes");

    if polling == Polling::Afterwards {
        start_polling().await?;
    }
    // The first round costs both sides more.
    site::polls(&cloud.traffic, OBJECTS).await?;
    let poll = site::polls(&cloud.traffic, OBJECTS).await?;
    Ok(Run { create, stuck, poll, memory: proportional_memory()? })
}
