//! An estate goes from upjet to Trestle and back, as `docs/migration.md` says.

use std::{fs, path::PathBuf, process::Stdio, time::Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
};
use trestle_tests::{
    Object, Pair,
    node::{self, run},
    output, tell, tools, until,
};

use crate::{
    World,
    crossplane::{kubectl, pods},
    package,
    registry::image,
    upjet::{self, PROFILE, Shape, TYPES, Upjet, WHOLE},
};

const KINDS: &str = "networkv2s.networking.openstack.crossplane.io,networkv2s.networking.openstack.m.crossplane.io,\
    routerv2s.networking.openstack.crossplane.io,routerv2s.networking.openstack.m.crossplane.io,\
    providerconfigs.openstack.crossplane.io,clusterproviderconfigs.openstack.m.crossplane.io";
const PAUSED: &str = "crossplane.io/paused";

struct Story<'a> {
    world: &'a World,
    upjet: Upjet<'a>,
    estate: Vec<Object>,
    trestle: Pair<'a>,
    binary: PathBuf,
    /// Of the objects and their CRDs, at the start.
    uids: Vec<String>,
}

pub async fn tell(world: &World, rounds: Option<usize>, swap: bool) -> Result<()> {
    let upjet = Upjet::publish(world).await?;
    upjet.install(Shape::Family).await?;
    let estate = upjet.build_estate().await?;
    let binary = world.registry.peers.join("bin/terraform-provider-openstack");
    let trestle = world.stack.pair("heir", TYPES).unsharded().provider("openstack", &binary);
    let trestle = trestle.flag("--profile", PROFILE).switch("--take-over-crds").prepare().await?;
    trestle.start_bridge().await?;
    let story = Story { world, upjet, estate, trestle, binary, uids: uids().await? };
    if rounds.is_some() {
        tell![story, without_yes_it_only_shows_its_steps, it_refuses_before_anything_changes];
    }

    let shapes = [Shape::Family, Shape::OnePackage, Shape::WithInactiveRevision];
    let rounds = rounds.unwrap_or(1);
    for round in 0..rounds {
        let (start, shape, kills) = (Instant::now(), shapes[round % 3], round % 2 == 1);
        let next = if round + 1 == rounds { Shape::OnePackage } else { shapes[(round + 1) % 3] };
        let killed =
            story.there_and_back(kills, next).await.with_context(|| format!("FAILED: round {round}"))?;
        let seconds = start.elapsed().as_secs();
        println!(
            "ok: there and back {} of {rounds}: {shape:?}, killed {killed} times ({seconds}s)",
            round + 1
        );
    }
    tell![story, upjet_deletes_what_it_was_handed];
    if swap {
        tell![story, changing_the_providers_package_moves_a_paused_estate_there_and_back];
    }
    Ok(())
}

/// Waits until it is Ready, with a field in its status that only Trestle writes.
async fn is_trestles(object: &Object) -> Result<()> {
    object
        .polled("is Trestle's", |now| now.is_settled() && now.at("/status/externalName").is_string())
        .await
        .map(drop)
}

async fn uids() -> Result<Vec<String>> {
    let mut all = node::list(&[KINDS, "--all-namespaces"]).await?;
    all.extend(
        node::list(&["crds"]).await?.into_iter().filter(|it| it.text("/spec/group").contains("openstack")),
    );
    ensure!(
        all.iter().all(|it| it.at("/metadata/deletionTimestamp").is_null()),
        "something is being deleted: {all:?}"
    );
    Ok(all.iter().map(|it| it.text("/metadata/uid").to_owned()).collect())
}

impl Story<'_> {
    fn command(&self, args: &[&str]) -> Result<Command> {
        let mut command = Command::new(tools::built("trestle-controller")?);
        command.args(args).arg(format!("--bridge=unix://{}", self.trestle.socket().display()));
        command.env("TRESTLE_RESOURCES", TYPES).env("TRESTLE_PROFILE", PROFILE).kill_on_drop(true);
        Ok(command)
    }

    async fn everything(&self) -> Result<(Vec<Json>, usize)> {
        let kinds = "managed,providers.pkg.crossplane.io,providerrevisions,managedresourcedefinitions,crds,deployments";
        Ok((upjet::versions(kinds).await?, self.upjet.writes()))
    }

    async fn without_yes_it_only_shows_its_steps(&self) -> Result<()> {
        let before = self.everything().await?;
        let said = output(&mut self.command(&["take-over"])?).await?;
        println!("{said}");
        let at = |words| said.find(words).unwrap_or_else(|| panic!("no {words:?} in {said}"));
        assert!(at("6 unchanged") < at("1. Pause the objects") && at("Scale upjet") < at("add --yes"));
        assert!(at("own: ProviderRevision/provider-networks") < at("own: Provider/tests-provider-family"));
        assert_eq!(self.everything().await?, before);
        Ok(())
    }

    async fn refusal(&self, args: &[&str], words: &[&str]) -> Result<()> {
        let before = self.everything().await?;
        let ended = self.command(&[&["take-over", "--yes"], args].concat())?.output().await?;
        let said = String::from_utf8([ended.stdout, ended.stderr].concat())?;
        assert_eq!(ended.status.code(), Some(1), "{said}");
        assert!(
            words.iter().chain(&["Nothing was changed"]).all(|it| said.contains(it)),
            "no {words:?} in {said}"
        );
        assert_eq!(self.everything().await?, before);
        Ok(())
    }

    async fn it_refuses_before_anything_changes(&self) -> Result<()> {
        let (crossplane, registry) = (&self.world.crossplane, &self.world.registry);
        let half = ["--resources=openstack_networking_network_v2"];
        self.refusal(&half, &["provider-routers depends on it", "add its types to --resources"]).await?;
        self.refusal(&["--scope=cluster"], &["m.crossplane.io/default/blue: unsupported"]).await?;

        let of = json!({"apiVersion": "pkg.crossplane.io/v1", "kind": "Provider", "resourceRef": {"name": "provider-routers"}});
        let (api, spec) = ("protection.crossplane.io/v1beta1", json!({"of": of, "reason": "It is in use"}));
        let usage =
            json!({"apiVersion": api, "kind": "ClusterUsage", "metadata": {"name": "keep"}, "spec": spec});
        let usage = crossplane.apply(usage).await?;
        usage.until("is Ready", |now| now.condition("Ready").status == "True").await?;
        self.refusal(&[], &["ClusterUsage/keep keeps Provider/provider-routers", "Delete it"]).await?;
        usage.delete().await?;
        usage.gone().await?;

        let routers = image("provider-routers", "");
        let needs = json!([{"provider": routers.trim_end_matches(':'), "version": ">=v1.0.0"}]);
        let (api, metadata) = ("meta.pkg.crossplane.io/v1", json!({"name": "platform"}));
        let meta = json!({"apiVersion": api, "kind": "Configuration", "metadata": metadata, "spec": {"dependsOn": needs}});
        registry.push_package(None, &meta, &[], &image("platform", "v1.0.0")).await?;
        let platform = crossplane.package("Configuration", "platform", &image("platform", "v1.0.0")).await?;
        platform.until("is Healthy", |now| now.condition("Healthy").status == "True").await?;
        self.refusal(&[], &["Provider/provider-routers would be installed again", "Configuration"]).await?;
        platform.delete().await?;
        let is_gone = async || Ok(node::list(&["configurationrevisions"]).await?.is_empty().then_some(()));
        until("its revision is gone", is_gone).await?;

        // upjet leaves a paused object's edit alone, so it is a change that Trestle would have to make.
        let network = &self.estate[0];
        network.annotate(PAUSED, "true").await?;
        network.condition("Synced", "False", "ReconcilePaused").await?;
        network.edit(json!({"description": "not applied"})).await?;
        self.refusal(&[], &["blue: update", "every object must be unchanged"]).await?;
        network.annotate(PAUSED, Json::Null).await?;
        self.upjet.edit(network).await
    }

    /// Returns how often `take-over` was killed.
    async fn there_and_back(&self, kills: bool, next: Shape) -> Result<usize> {
        let resting = &self.estate[1];
        resting.annotate(PAUSED, "true").await?;
        let writes = self.upjet.writes();
        let killed = if kills { self.kill_at_each_step().await? } else { 0 };
        let said = output(&mut self.command(&["take-over", "--yes"])?).await?;
        assert!(kills || said.contains("upjet is stopped"), "{said}");
        self.assert_crossplane_has_let_go().await?;

        self.trestle.start_controller().await?;
        assert_eq!(resting.get().await?.at("/metadata/annotations")[PAUSED], "true");
        assert_eq!(
            run("kubectl", &["get", KINDS, "-A", "-l", "trestle.dev/take-over", "-o=name"]).await?,
            ""
        );
        resting.annotate(PAUSED, Json::Null).await?;
        for object in &self.estate {
            is_trestles(object).await?;
        }
        assert_eq!((uids().await?, self.upjet.writes()), (self.uids.clone(), writes));
        self.upjet.edit(&self.estate[2]).await?;

        self.trestle.controller.terminate().await?;
        output(&mut self.command(&["hand-back", "--yes"])?).await?;
        self.upjet.install(next).await?;
        self.trestle.lose_records().await?;
        for object in [&self.estate[0], &self.estate[5]] {
            self.upjet.edit(object).await?;
        }
        assert_eq!((uids().await?, self.upjet.writes()), (self.uids.clone(), writes + 3));
        Ok(killed)
    }

    /// Kills each run as it announces a step that no run has been killed at, and starts it again.
    async fn kill_at_each_step(&self) -> Result<usize> {
        let mut killed_at: Vec<String> = Vec::new();
        'runs: loop {
            let mut run = self
                .command(&["take-over", "--yes"])?
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()?;
            let mut lines = BufReader::new(run.stdout.take().context("no output")?).lines();
            while let Some(line) = lines.next_line().await? {
                let is_step =
                    line.split(": ").next().is_some_and(|title| title.contains(' ')) && line.contains('/');
                if is_step && !killed_at.contains(&line) {
                    run.kill().await?;
                    killed_at.push(line);
                    assert_eq!(uids().await?, self.uids, "after {killed_at:#?}");
                    if killed_at.last().is_some_and(|line| line.starts_with("Protect")) {
                        self.an_edit_halfway_is_refused().await?;
                    }
                    continue 'runs;
                }
            }
            let ended = run.wait_with_output().await?;
            ensure!(
                ended.status.success(),
                "{}\nafter {killed_at:#?}",
                String::from_utf8_lossy(&ended.stderr)
            );
            for step in [
                "Pause the objects",
                "Protect",
                "Delete Providers",
                "Delete the definitions",
                "Scale",
                "Take the protection",
            ] {
                assert!(
                    killed_at.iter().any(|line| line.starts_with(step)),
                    "not killed at {step}: {killed_at:#?}"
                );
            }
            return Ok(killed_at.len());
        }
    }

    async fn an_edit_halfway_is_refused(&self) -> Result<()> {
        self.estate[3].edit(json!({"name": "renamed"})).await?;
        let refusal =
            output(&mut self.command(&["take-over", "--yes"])?).await.expect_err("it went on").to_string();
        assert!(refusal.contains("must be unchanged") && refusal.contains("run it again"), "{refusal}");
        self.estate[3].edit(json!({"name": "blue"})).await.map(drop)
    }

    async fn assert_crossplane_has_let_go(&self) -> Result<()> {
        let owners = "providers.pkg.crossplane.io,providerrevisions,managedresourcedefinitions";
        // A pod that has ended stays listed until the kubelet has cleaned up after it.
        let not_ended = "--field-selector=status.phase!=Succeeded,status.phase!=Failed";
        let pods = kubectl(&["get", "pods", not_ended, "--output=name"]).await?;
        let left = format!("{}\n{pods}", kubectl(&["get", owners, "--output=name"]).await?);
        assert!(left.lines().all(|it| !it.contains("provider-") && !it.contains("openstack")), "{left}");
        for crd in
            node::list(&["crds"]).await?.iter().filter(|it| it.text("/spec/group").contains("openstack"))
        {
            assert_eq!(
                crd.items("/metadata/ownerReferences"),
                [Json::Null; 0],
                "{}",
                crd.text("/metadata/name")
            );
        }
        let marked = ["get", "deployments", "-A", "-l", "trestle.dev/take-over", "-o=name"];
        assert_eq!(run("kubectl", &marked).await?, "");
        Ok(())
    }

    async fn upjet_deletes_what_it_was_handed(&self) -> Result<()> {
        for object in [&self.estate[1], &self.estate[4]] {
            let id = object.get().await?.external_name().to_owned();
            assert!(self.upjet.cloud.get(&id).is_some());
            object.delete().await?;
            object.gone().await?;
            assert_eq!(self.upjet.cloud.get(&id), None);
        }
        Ok(())
    }

    async fn changing_the_providers_package_moves_a_paused_estate_there_and_back(&self) -> Result<()> {
        let providers = node::folder("openstack")?;
        let folder = providers.join("example.com/openstack/openstack/3.4.0/linux_amd64");
        fs::create_dir_all(&folder)?;
        fs::copy(&self.binary, folder.join("terraform-provider-openstack"))?;
        let ours = image("trestle-openstack", "v1.0.0");
        self.world.registry.push_trestle(&providers, TYPES, PROFILE, &ours).await?;
        let estate = [0, 2, 3, 5].map(|index| &self.estate[index]);
        let (before, writes) = (uids().await?, self.upjet.writes());
        let pause = async |value: Json| {
            for object in estate {
                object.annotate(PAUSED, value.clone()).await?;
                object
                    .until("follows", |now| now.is("Synced", "False", "ReconcilePaused") != value.is_null())
                    .await?;
            }
            anyhow::Ok(())
        };
        let is_alone = async || Ok((pods(WHOLE).await?.len() == 1).then_some(()));

        output(&mut self.command(&["plan"])?).await?;
        pause("true".into()).await?;
        let provider = package::install(self.world, WHOLE, &ours).await?;
        let revision = self.world.crossplane.healthy(&provider).await?;
        until("upjet's pod has left", is_alone).await?;
        pause(Json::Null).await?;
        for object in estate {
            is_trestles(object).await?;
        }
        assert_eq!((uids().await?, self.upjet.writes()), (before.clone(), writes));
        self.upjet.edit(estate[0]).await?;
        assert!(estate[0].get().await?.text("/status/lastOperation/pod").starts_with(&revision));

        let runtime = "deploymentruntimeconfig/trestle";
        kubectl(&[
            "patch",
            runtime,
            "--type=merge",
            r#"-p={"spec":{"deploymentTemplate":{"spec":{"replicas":0}}}}"#,
        ])
        .await?;
        until("Trestle's pod has left", async || Ok(pods(WHOLE).await?.is_empty().then_some(()))).await?;
        output(&mut self.command(&["hand-back", "--namespace=crossplane-system", "--yes"])?).await?;
        self.upjet.install(Shape::OnePackage).await?;
        self.upjet.edit(estate[1]).await?;
        assert_eq!((uids().await?, self.upjet.writes()), (before, writes + 2));
        Ok(())
    }
}
