//! The life of one release of the chart, and then of the Crossplane package, under a real kubelet. `make test-pod` runs it on the node of `run.sh`.

mod package;
mod release;

use std::env;

use anyhow::{Context, Result};
use kube::Client;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use trestle_tests::{
    Object, Process, Snapshot, examples,
    node::{RestCloud, run},
    tell, tools, until,
};

use crate::release::{Release, kubectl, list};

const RUNNER: &str = "/status/lastOperation/pod";

struct Story {
    client: Client,
    cloud: RestCloud,
    release: Release,
}

#[tokio::main]
async fn main() -> Result<()> {
    let story = Story {
        cloud: RestCloud::start().await?,
        client: Client::try_default().await?,
        release: Release::prepare().await?,
    };
    tell![
        story,
        a_resource_becomes_ready,
        only_the_controller_has_an_api_token,
        grpcurl_reaches_the_debug_port,
        killing_the_controller_during_an_apply_loses_nothing,
        a_rolling_upgrade_during_an_apply_loses_nothing,
        a_provider_with_another_hash_is_refused,
        uninstalling_deletes_no_crd_no_record_and_nothing_in_the_cloud,
        the_package_runs_with_the_rights_that_crossplane_grants,
    ];
    Ok(())
}

impl Story {
    async fn a_resource_becomes_ready(&self) -> Result<()> {
        self.release.deploy(None).await?;
        self.release.rolled_out().await?;
        self.apply(json!({
            "apiVersion": "restapi.trestle.dev/v1alpha1",
            "kind": "ClusterProviderConfig",
            "metadata": {"name": "default"},
            "spec": {"config": self.cloud.provider_config()},
        }))
        .await?;
        self.cloud.assert_made_once(&self.widget("first").await?.settled().await?);
        Ok(())
    }

    async fn only_the_controller_has_an_api_token(&self) -> Result<()> {
        let tokens_in = async |container| {
            let find = "find / ( -path /proc -o -path /sys ) -prune -o -name token -type l -print";
            let mut args = vec!["exec", "deployment/trestle", "--container", container, "--"];
            args.extend(find.split(' '));
            kubectl(&args).await
        };
        assert_eq!(tokens_in("controller").await?, "/var/run/secrets/kubernetes.io/serviceaccount/token\n");
        assert_eq!(tokens_in("bridge").await?, "");
        Ok(())
    }

    async fn grpcurl_reaches_the_debug_port(&self) -> Result<()> {
        let forward = Process::new(tools::pinned("kubectl")?, "/run/port-forward.log".into())
            .args(["port-forward", "--namespace=platform", "--address=127.0.0.1"])
            .args(["deployment/trestle", "9090"])
            .env("HOME", env::var("HOME")?)
            .env("KUBECONFIG", env::var("KUBECONFIG")?);
        forward.spawn()?;
        forward.logged("Forwarding from").await?;

        let answer = run("grpcurl", &["-plaintext", "127.0.0.1:9090", "trestle.v1.Bridge/ListProviders"]);
        let answer: Snapshot = serde_json::from_str(&answer.await?)?;
        assert_eq!(answer.text("/providers/0/name"), "restapi");
        assert!(answer.text("/providers/0/path").starts_with("/providers/.terraform/"), "{answer:?}");
        Ok(())
    }

    async fn killing_the_controller_during_an_apply_loses_nothing(&self) -> Result<()> {
        let hold = self.cloud.rest.traffic.hold("^/killed$");
        let widget = self.widget("killed").await?;
        hold.reached().await?;
        let runner = runner_of(&widget).await?;

        let running = pod(&runner).await?.context("the pod is gone")?;
        let id = container(&running, "controller").text("/containerID").replace("containerd://", "");
        run("ctr", &["tasks", "kill", "--signal=SIGKILL", &id]).await?;
        let was_killed =
            |pod: &Snapshot| container(pod, "controller").at("/lastState/terminated/exitCode") == 137;
        until("the kubelet has seen the kill", async || Ok(pod(&runner).await?.filter(was_killed))).await?;
        hold.release();

        let settled = widget.settled().await?;
        assert_eq!(settled.text(RUNNER), runner);
        self.cloud.assert_made_once(&settled);
        let survivor = pod(&runner).await?.context("the pod is gone")?;
        assert_eq!(container(&survivor, "bridge").at("/restartCount"), 0);
        Ok(())
    }

    async fn a_rolling_upgrade_during_an_apply_loses_nothing(&self) -> Result<()> {
        let old_pods = list(&["pods"]).await?;
        let hold = self.cloud.rest.traffic.hold("^/upgraded$");
        let widget = self.widget("upgraded").await?;
        hold.reached().await?;
        let runner = runner_of(&widget).await?;

        self.release.deploy(Some(&self.release.locked_hash().await?)).await?;
        self.release.rolled_out().await?;
        let is_new = |name: &String| old_pods.iter().all(|old| old.text("/metadata/name") != name);
        let new_leader = async || {
            let holder =
                kubectl(&["get", "lease/trestle", "--output=jsonpath={.spec.holderIdentity}"]).await?;
            Ok(Some(holder).filter(|name| !name.is_empty() && is_new(name)))
        };
        let leader = until("a new pod leads", new_leader).await?;
        assert_eq!(self.widget("meanwhile").await?.settled().await?.text(RUNNER), leader);
        let leaving = pod(&runner).await?.context("the old pod left before its apply had ended")?;
        assert!(leaving.at("/metadata/deletionTimestamp").is_string(), "{leaving:?}");
        let waiting = widget.get().await?;
        assert!(waiting.is("AsyncOperation", "False", "Ongoing"), "{waiting:?}");

        hold.release();
        until("the old pod has left", async || Ok(pod(&runner).await?.is_none().then_some(()))).await?;
        let settled = widget.settled().await?;
        assert_eq!(settled.text(RUNNER), runner);
        self.cloud.assert_made_once(&settled);
        Ok(())
    }

    async fn a_provider_with_another_hash_is_refused(&self) -> Result<()> {
        self.release.deploy(Some(&format!("h1:{}=", "A".repeat(43)))).await?;
        let refusal = async || {
            let fetches = list(&["pods"]).await?.into_iter().map(|pod| container(&pod, "fetch-providers"));
            let ends = fetches.flat_map(|fetch| {
                ["/state", "/lastState"].map(|at| fetch.text(&format!("{at}/terminated/message")).to_owned())
            });
            Ok(ends.into_iter().find(|message| !message.is_empty()))
        };
        let message = until("a new pod says why it cannot fetch its providers", refusal).await?;
        assert!(message.contains("checksums"), "{message}");
        self.cloud.assert_made_once(&self.widget("still-served").await?.settled().await?);
        Ok(())
    }

    async fn uninstalling_deletes_no_crd_no_record_and_nothing_in_the_cloud(&self) -> Result<()> {
        let kept = async |what: &[&str]| {
            let living =
                list(what).await?.into_iter().filter(|it| it.at("/metadata/deletionTimestamp").is_null());
            anyhow::Ok(living.map(|it| it.text("/metadata/uid").to_owned()).collect::<Vec<_>>())
        };
        let inventory = async || {
            let records = kept(&["secrets", "--field-selector=type=trestle.dev/record"]).await?;
            let objects = kept(&["objects.restapi.trestle.dev", "--all-namespaces"]).await?;
            anyhow::Ok([kept(&["crds"]).await?, records, objects])
        };
        let (before, writes) = (inventory().await?, self.cloud.rest.traffic.writes(""));
        assert!(before.iter().all(|uids| !uids.is_empty()), "{before:?}");

        self.release.uninstall().await?;
        assert_eq!(inventory().await?, before);

        // What was kept is enough for the next release to carry on.
        self.release.deploy(None).await?;
        self.release.rolled_out().await?;
        let widget = self.widget("first").await?;
        widget.reconcile().await?;
        self.cloud.assert_made_once(&widget.settled().await?);
        assert_eq!(self.cloud.rest.traffic.writes(""), writes);
        Ok(())
    }

    async fn apply(&self, manifest: Json) -> Result<Object> {
        Object::apply(self.client.clone(), &serde_json::from_value(manifest)?, Vec::new()).await
    }

    async fn widget(&self, name: &str) -> Result<Object> {
        self.apply(serde_saphyr::from_str(&examples::rest_object(name))?).await
    }
}

async fn runner_of(widget: &Object) -> Result<String> {
    let running = widget.until("names the pod of its operation", |now| !now.text(RUNNER).is_empty()).await?;
    Ok(running.text(RUNNER).into())
}

async fn pod(name: &str) -> Result<Option<Snapshot>> {
    Ok(list(&["pods"]).await?.into_iter().find(|pod| pod.text("/metadata/name") == name))
}

/// A container's status, which is null until the kubelet reports it.
fn container(pod: &Snapshot, name: &str) -> Snapshot {
    let statuses = [pod.items("/status/initContainerStatuses"), pod.items("/status/containerStatuses")];
    let status = statuses.into_iter().flatten().find(|status| status["name"] == name);
    Snapshot::deserialize(status.unwrap_or(&Json::Null)).expect("any JSON is a snapshot")
}
