//! The Crossplane package's container, in a Deployment and with rights like those that Crossplane gives it.

use std::fs;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{
    examples,
    node::{self, DEPLOY, run},
    output, until,
};

use crate::{RUNNER, Story, runner_of};

const NAMESPACE: &str = "--namespace=crossplane-system";

async fn kubectl(args: &[&str]) -> Result<String> {
    run("kubectl", &[&[NAMESPACE], args].concat()).await
}

impl Story {
    /// The chart leaves its CRDs and its ProviderConfig behind, as Crossplane would have installed them.
    pub async fn the_package_runs_with_the_rights_that_crossplane_grants(&self) -> Result<()> {
        self.release.uninstall().await?;
        let image = build_runtime().await?;
        node::apply(include_str!("package.yaml")).await?;
        node::apply(&deployment("first", &image)?.to_string()).await?;
        kubectl(&["rollout", "status", "--timeout=2m", "deployment/first"]).await?;

        let hold = self.cloud.rest.traffic.hold("^/packaged$");
        let widget = self.widget("packaged").await?;
        hold.reached().await?;
        let runner = runner_of(&widget).await?;

        // A crash of the controller leaves the bridge, and its apply, alone.
        crash("run")?;
        let starts = async || {
            Ok((kubectl(&["logs", &runner]).await?.matches(r#""leading""#).count() == 2).then_some(()))
        };
        until("the controller leads again", starts).await?;

        // Crossplane upgrades by deleting one Deployment and making another.
        kubectl(&["delete", "deployment/first"]).await?;
        node::apply(&deployment("second", &image)?.to_string()).await?;
        let leader = async || {
            let holder = kubectl(&[
                "get",
                "lease/trestle-provider-trestle",
                "--output=jsonpath={.spec.holderIdentity}",
            ])
            .await?;
            Ok(holder.starts_with("second-").then_some(()))
        };
        until("the new pod leads", leader).await?;
        let meanwhile = self.widget("packaged-meanwhile").await?.settled().await?;
        assert!(meanwhile.text(RUNNER).starts_with("second-"), "{meanwhile:?}");
        widget
            .until("waits for the old pod", |now| now.condition("Synced").message.contains("another bridge"))
            .await?;
        hold.release();
        let settled = widget.settled().await?;
        assert_eq!(settled.text(RUNNER), runner);
        self.cloud.assert_made_once(&settled);
        kubectl(&["wait", "--for=delete", "--timeout=2m", &format!("lease/trestle-pod-{runner}")]).await?;

        crash("serve")?;
        self.cloud.assert_made_once(&self.widget("packaged-after-crash").await?.settled().await?);
        let restarts = "--output=jsonpath={.items[*].status.containerStatuses[0].restartCount}";
        assert_eq!(kubectl(&["get", "pods", restarts]).await?, "0");

        self.a_lost_pods_create_is_given_up().await?;
        self.a_namespace_is_deleted_with_its_provider_config().await
    }

    async fn a_lost_pods_create_is_given_up(&self) -> Result<()> {
        let hold = self.cloud.rest.traffic.hold("^/packaged-lost$");
        let widget = self.widget("packaged-lost").await?;
        hold.reached().await?;
        kubectl(&["delete", "pod", "--grace-period=1", &runner_of(&widget).await?]).await?;
        widget.condition("Stalled", "True", "CreateOutcomeUnknown").await.map(drop)
    }

    /// The credentials go at once, and the controller may not read Namespaces to learn why.
    async fn a_namespace_is_deleted_with_its_provider_config(&self) -> Result<()> {
        run("kubectl", &["create", "namespace", "team"]).await?;
        run(
            "kubectl",
            &["create", "secret", "generic", "rest", "--namespace=team", "--from-literal=password=1"],
        )
        .await?;
        let mut config = self.cloud.provider_config();
        config["username"] = "team".into();
        config["passwordSecretRef"] = json!({"namespace": "team", "name": "rest", "key": "password"});
        let (kind, metadata) = ("ClusterProviderConfig", json!({"name": "team"}));
        self.apply(json!({"apiVersion": "restapi.trestle.dev/v1alpha1", "kind": kind, "metadata": metadata, "spec": {"config": config}})).await?;
        let mut manifest: Json = serde_saphyr::from_str(&examples::rest_object("packaged-team"))?;
        manifest["metadata"]["namespace"] = "team".into();
        // It holds the delete back until the Secret is gone.
        manifest["metadata"]["finalizers"] = json!(["tests.trestle.dev/hold"]);
        manifest["spec"]["providerConfigRef"] = json!({"kind": kind, "name": "team"});
        let widget = self.apply(manifest).await?;
        widget.settled().await?;

        run("kubectl", &["delete", "namespace", "team", "--wait=false"]).await?;
        run("kubectl", &["wait", "--for=delete", "--timeout=2m", "secret/rest", "--namespace=team"]).await?;
        widget.condition("Synced", "Unknown", "WaitingForFinalizers").await?;
        widget
            .patch(json!({"metadata": {"finalizers": ["finalizer.managedresource.crossplane.io"]}}))
            .await?;
        widget.gone().await?;
        assert_eq!(self.cloud.rest.list("/packaged-team"), [Json::Null; 0]);
        Ok(())
    }
}

/// Kills the one program of Trestle's with this subcommand. Only the node's own processes can be seen from here.
fn crash(subcommand: &str) -> Result<()> {
    let is_it = |args: Vec<String>| {
        args.len() > 1 && args[0].starts_with("/usr/local/bin/trestle-") && args[1] == subcommand
    };
    let found = procfs::process::all_processes()?.flatten().find(|it| it.cmdline().is_ok_and(is_it));
    Ok(kill_process(found.and_then(|it| Pid::from_raw(it.pid)).context("it does not run")?, Signal::KILL)?)
}

/// Returns the image's name.
async fn build_runtime() -> Result<String> {
    let dir = node::folder("package")?;
    let (providers, archive) = (dir.join("providers"), dir.join("runtime.tar").display().to_string());
    fs::create_dir(&providers)?;
    node::copy_providers(&["restapi"], &providers).await?;
    let mut build = Command::new(format!("{DEPLOY}/package/build.sh"));
    build.env("PROVIDERS", providers).env("RESOURCES", "restapi_*");
    let image =
        output(build.env("IMAGE", "localhost/trestle:test").env("CROSSPLANE", "")).await?.trim().to_owned();
    run("buildah", &["push", "--quiet", &image, &format!("docker-archive:{archive}:{image}")]).await?;
    run("ctr", &["images", "import", &archive]).await?;
    Ok(image)
}

/// The example's DeploymentRuntimeConfig, with what Crossplane adds to it.
fn deployment(revision: &str, image: &str) -> Result<Json> {
    let example: Vec<Json> =
        serde_saphyr::from_multiple(&fs::read_to_string(format!("{DEPLOY}/package/provider.yaml"))?)?;
    let mut spec = example[0]["spec"]["deploymentTemplate"]["spec"].clone();
    let labels = json!({"pkg.crossplane.io/revision": revision});
    let pod = json!({
        "serviceAccountName": "provider-trestle",
        "securityContext": {"runAsNonRoot": true, "runAsUser": 2000, "runAsGroup": 2000},
    });
    let added = json!({"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod}});
    json_patch::merge(&mut spec, &added);
    let env = json!([
        {"name": "POD_NAMESPACE", "value": "crossplane-system"},
        {"name": "PROVIDER_NAME", "value": "provider-trestle"},
    ]);
    let container = json!({"image": image, "imagePullPolicy": "Never", "env": env});
    json_patch::merge(&mut spec["template"]["spec"]["containers"][0], &container);
    let metadata = json!({"name": revision, "namespace": "crossplane-system"});
    Ok(json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": spec}))
}
