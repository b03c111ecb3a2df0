//! Argo CD's health check, judged by Argo CD.

use std::{collections::BTreeMap, fs};

use anyhow::{Context, Result};
use regex::Regex;
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Mark, Scratch, Snapshot, examples, fake::Fault, output, tools};

use super::paint;
use crate::world::{assert_mentions, run, story};

const SCRIPT: &str = include_str!("../../../../deploy/argocd/health.lua");
const PATCH: &str = include_str!("../../../../deploy/argocd/argocd-cm.yaml");

/// `Status: message`, as Argo CD's command line works it out from our ConfigMap.
async fn health(object: &Json) -> Result<String> {
    let scratch = Scratch::new()?;
    let mut config: Json = serde_saphyr::from_str(PATCH)?;
    (config["apiVersion"], config["kind"]) = ("v1".into(), "ConfigMap".into());
    config["metadata"] = json!({"name": "argocd-cm"});
    fs::write(scratch.path().join("config.json"), config.to_string())?;
    fs::write(scratch.path().join("object.json"), object.to_string())?;
    let mut argocd = Command::new(tools::pinned("argocd")?);
    argocd.env_clear().env("HOME", scratch.path()).current_dir(scratch.path());
    argocd.args([
        "admin",
        "settings",
        "resource-overrides",
        "health",
        "object.json",
        "--argocd-cm-path=config.json",
    ]);
    Ok(output(&mut argocd).await?.trim_end_matches('\n').replace("STATUS: ", "").replace("\nMESSAGE:", ":"))
}

async fn assert_health(object: &Snapshot, start: &str) -> Result<String> {
    let health = health(object.at("")).await?;
    assert!(health.starts_with(start), "expected {start}, found {health} for {object:?}");
    Ok(health)
}

#[test]
fn health_follows_an_object_through_a_create_a_failure_a_repair_a_pause_and_a_stall() {
    story(async |stack, trestle| {
        let widget = trestle.apply(&examples::rest_object("argo")).await?;
        let created = widget.settled().await?;
        assert_health(&created, "Healthy").await?;
        for version in widget.versions_after(Mark::START).await?.iter().take_while(|it| !it.is_settled()) {
            assert_health(version, "Progressing").await?;
        }

        // Ready stays True through both of these.
        let hold = stack.rest.traffic.hold("^/argo/");
        assert_health(&paint(&widget, "green").await?, "Progressing: The controller has not yet").await?;
        hold.reached().await?;
        assert_health(&widget.get().await?, "Progressing: The update is running").await?;
        hold.release();
        assert_health(&widget.settled().await?, "Healthy").await?;

        let fault = stack.rest.traffic.fail("^/argo/", Fault::saying("no blue"));
        paint(&widget, "blue").await?;
        let failed = widget.condition("Ready", "False", "UpdateFailed").await?;
        widget.until("fails again", |now| now.finished_after(&failed)).await?;
        for version in widget.versions_after(Mark::at(&failed)).await? {
            assert_mentions(&assert_health(&version, "Degraded").await?, "no blue");
        }

        let edited = paint(&widget, "white").await?;
        drop(fault);
        let is_repairing = |now: &Snapshot| now.is("Synced", "Unknown", "ReconcilePending");
        let repairing = widget.first_after(Mark::at(&edited), "is being repaired", is_repairing).await?;
        assert_health(&repairing, "Progressing").await?;
        assert_health(&widget.settled().await?, "Healthy").await?;

        widget.annotate("crossplane.io/paused", "true").await?;
        assert_health(&widget.condition("Synced", "False", "ReconcilePaused").await?, "Suspended").await?;
        widget.annotate("crossplane.io/poll-interval", "often").await?;
        widget.annotate("crossplane.io/paused", Json::Null).await?;
        assert_health(&widget.condition("Stalled", "True", "InvalidSpec").await?, "Degraded").await?;
        Ok(())
    });
}

#[test]
fn provider_configs_are_healthy_with_a_status_and_without() {
    story(async |stack, _| {
        for config in [stack.configure_rest("argo").await?, stack.configure_azure("argo").await?] {
            config.until("has its users counted", |now| now.at("/status/users") == 0).await?;
            for version in config.versions_after(Mark::START).await? {
                assert_health(&version, "Healthy").await?;
            }
        }
        Ok(())
    });
}

#[test]
fn an_object_that_upjet_still_manages_is_judged_without_a_generation() {
    run(async {
        let (ready, synced) = (("Ready", "True", "Available"), ("Synced", "True", "ReconcileSuccess"));
        for (conditions, expected) in [
            (vec![], "Progressing: "),
            (vec![ready, synced], "Healthy: ReconcileSuccess"),
            (vec![ready, synced, ("AsyncOperation", "False", "Ongoing")], "Progressing: Ongoing"),
            (vec![ready, synced, ("LastAsyncOperation", "False", "ApplyFailure")], "Degraded: ApplyFailure"),
        ] {
            let spell = |(kind, status, reason)| json!({"type": kind, "status": status, "reason": reason});
            let status = json!({"conditions": Vec::from_iter(conditions.into_iter().map(spell))});
            let object = json!({"apiVersion": "network.azure.upbound.io/v1beta2", "kind": "Subnet", "metadata": {"generation": 2}, "status": status});
            assert_eq!(health(&object).await?, expected);
        }
        Ok(())
    });
}

#[test]
fn the_config_map_gives_this_script_to_our_groups_and_to_those_of_every_profile() -> Result<()> {
    let patch: Json = serde_saphyr::from_str(PATCH)?;
    let entries = patch["data"]["resource.customizations"].as_str().context("no customizations")?;
    let entries: BTreeMap<String, Json> = serde_saphyr::from_str(entries)?;
    for (pattern, entry) in &entries {
        assert_eq!(entry["health.lua"], SCRIPT, "copy health.lua into argocd-cm.yaml, for {pattern}");
    }

    let root_group = Regex::new(r"(?m)^  (?:namespaced_)?group: ([\w.-]+)$")?;
    let mut expected = vec!["*.trestle.dev/*".to_owned()];
    for profile in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../controller/profiles"))? {
        let profile = fs::read_to_string(profile?.path())?;
        expected.extend(root_group.captures_iter(&profile).map(|group| format!("*{}/*", &group[1])));
    }
    expected.sort();
    assert_eq!(Vec::from_iter(entries.into_keys()), expected);
    Ok(())
}
