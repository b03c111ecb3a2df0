//! Trestle as a Crossplane package, installed as the manual says.

use std::fs;

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{
    Object, examples,
    node::{self, DEPLOY, RestCloud},
    tell, until,
};

use crate::{
    World,
    crossplane::{kubectl, pods},
    registry::image,
};

const NAME: &str = "provider-trestle";
const RUNNER: &str = "/status/lastOperation/pod";

struct Story<'a> {
    world: &'a World,
    cloud: RestCloud,
    provider: Object,
}

pub async fn tell(world: &World) -> Result<()> {
    let providers = node::folder("package-providers")?;
    node::copy_providers(&["restapi", "time"], &providers).await?;
    for (tag, resources) in [("v1.0.0", "restapi_*,time_static"), ("v2.0.0", "restapi_*,time_*")] {
        world.registry.push_trestle(&providers, resources, "", &image(NAME, tag)).await?;
    }
    let provider = install(world, NAME, &image(NAME, "v1.0.0")).await?;
    let story = Story { world, cloud: RestCloud::start().await?, provider };
    tell![
        story,
        the_package_turns_healthy_and_watches_only_the_kinds_that_are_activated,
        an_upgrade_during_a_slow_create_loses_nothing,
        deleting_the_provider_deletes_nothing_in_the_cloud,
    ];
    Ok(())
}

/// Applies the example, for a Provider of this name and image.
pub async fn install(world: &World, name: &str, image: &str) -> Result<Object> {
    let example = fs::read_to_string(format!("{DEPLOY}/package/provider.yaml"))?.replace(NAME, name);
    let [config, mut provider]: [Json; 2] =
        serde_saphyr::from_multiple(&example)?.try_into().expect("two documents");
    provider["spec"]["package"] = image.into();
    world.crossplane.apply(config).await?;
    world.crossplane.apply(provider).await
}

impl Story<'_> {
    async fn the_package_turns_healthy_and_watches_only_the_kinds_that_are_activated(&self) -> Result<()> {
        let crossplane = &self.world.crossplane;
        crossplane.healthy(&self.provider).await?;
        assert_eq!(watched().await?, [""; 0]);

        self.activate("objects.restapi.trestle.dev").await?;
        let (metadata, spec) = (json!({"name": "default"}), json!({"config": self.cloud.provider_config()}));
        let (api, kind) = ("restapi.trestle.dev/v1alpha1", "ClusterProviderConfig");
        crossplane
            .apply(json!({"apiVersion": api, "kind": kind, "metadata": metadata, "spec": spec}))
            .await?;
        self.cloud.assert_made_once(&self.widget("first").await?.settled().await?);
        assert_eq!(watched().await?, ["objects.restapi.trestle.dev"]);

        self.activate("statics.time.trestle.dev").await?;
        let moment =
            json!({"apiVersion": "time.trestle.dev/v1alpha1", "kind": "Static", "metadata": {"name": "now"}});
        crossplane.apply(moment).await?.settled().await?;
        assert_eq!(watched().await?, ["objects.restapi.trestle.dev", "statics.time.trestle.dev"]);
        assert_eq!(pods(NAME).await?[0].at("/status/containerStatuses/0/restartCount"), 0);
        Ok(())
    }

    async fn an_upgrade_during_a_slow_create_loses_nothing(&self) -> Result<()> {
        let hold = self.cloud.rest.traffic.hold("^/slow$");
        let widget = self.widget("slow").await?;
        hold.reached().await?;
        let running = widget.until("names its pod", |now| !now.text(RUNNER).is_empty()).await?;

        self.provider.patch(json!({"spec": {"package": image(NAME, "v2.0.0")}})).await?;
        let revision = self.world.crossplane.healthy(&self.provider).await?;
        let meanwhile = self.widget("meanwhile").await?.settled().await?;
        assert!(meanwhile.text(RUNNER).starts_with(&revision), "{meanwhile:?}");
        widget
            .until("waits for the old pod", |now| now.condition("Synced").message.contains("another bridge"))
            .await?;

        hold.release();
        let settled = widget.settled().await?;
        assert_eq!(settled.text(RUNNER), running.text(RUNNER));
        self.cloud.assert_made_once(&settled);
        until("the old pod has left", async || Ok((pods(NAME).await?.len() == 1).then_some(()))).await?;

        // The new revision carries on from the old one's records, and so need not import.
        let first = self.widget("first").await?;
        let reconciled = first.reconcile().await?;
        assert!(
            reconciled.is_settled() && reconciled.text("/status/lastOperation/type") == "Create",
            "{reconciled:?}"
        );
        self.cloud.assert_made_once(&reconciled);
        Ok(())
    }

    async fn deleting_the_provider_deletes_nothing_in_the_cloud(&self) -> Result<()> {
        let writes = self.cloud.rest.traffic.writes("");
        self.provider.delete().await?;
        until("its pod is gone", async || Ok(pods(NAME).await?.is_empty().then_some(()))).await?;
        assert_eq!(self.cloud.rest.traffic.writes(""), writes);
        let records = kubectl(&["get", "secrets", "--selector=trestle.dev/record", "--output=name"]).await?;
        assert_eq!(records.lines().count(), 4, "{records}");
        Ok(())
    }

    async fn activate(&self, crd: &str) -> Result<()> {
        let (api, kind) = ("apiextensions.crossplane.io/v1alpha1", "ManagedResourceActivationPolicy");
        let policy =
            json!({"apiVersion": api, "kind": kind, "metadata": {"name": crd}, "spec": {"activate": [crd]}});
        self.world.crossplane.apply(policy).await.map(drop)
    }

    async fn widget(&self, name: &str) -> Result<Object> {
        self.world.crossplane.apply(serde_saphyr::from_str(&examples::rest_object(name))?).await
    }
}

/// The managed kinds that the package's pod says it watches. No watch of it may have failed for a missing CRD.
async fn watched() -> Result<Vec<String>> {
    let log = kubectl(&["logs", pods(NAME).await?[0].text("/metadata/name")]).await?;
    assert!(!log.lines().any(|line| line.contains("a watch failed") && !line.contains("orbidden")), "{log}");
    let lines = log.lines().map(serde_json::from_str::<Json>).collect::<Result<Vec<_>, _>>()?;
    let crds =
        lines.iter().filter(|line| line["message"] == "watching").filter_map(|line| line["crd"].as_str());
    Ok(crds.filter(|crd| !crd.contains("providerconfigs.")).map(str::to_owned).collect())
}
