//! A real upjet provider, packed alone and as a family, and the estate that it manages in a fake OpenStack.

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use trestle_tests::{
    Object, Snapshot,
    fake::OpenStack,
    node::{self, Relay},
    until,
};
use uuid::Uuid;

use crate::{
    World,
    crossplane::{kubectl, pods},
    registry::image,
};

pub const TYPES: &str = "openstack_networking_network_v2,openstack_networking_router_v2";
pub const PROFILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crossplane/openstack.yaml");
pub const WHOLE: &str = "provider-openstack";
/// Crossplane installs it as a dependency, and names it after its repository.
pub const FAMILY: &str = "tests-provider-family";
const MEMBERS: [&str; 2] = ["provider-networks", "provider-routers"];

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    OnePackage,
    WithInactiveRevision,
    /// Two packages, and the one that they depend on for their ProviderConfig.
    Family,
}

pub struct Upjet<'a> {
    world: &'a World,
    pub cloud: OpenStack,
    relay: Relay,
}

impl<'a> Upjet<'a> {
    pub async fn publish(world: &'a World) -> Result<Self> {
        // One binary serves every member of the family here, so only one of their pods may act.
        let registry = &world.registry;
        let runtime = registry.wrap("provider-openstack", &[], &["--env=LEADER_ELECTION=true"]).await?;
        let configs = ["_providerconfigs", "_providerconfigusages", "_clusterproviderconfigs"];
        let all = [&configs[..], &["_networkv2s", "_routerv2s", "_subnetv2s"]].concat();
        let family =
            json!([{"provider": image("provider-family", "").trim_end_matches(':'), "version": ">=v1.0.0"}]);
        for (name, tag, kinds, depends_on) in [
            (WHOLE, "v1.0.0", &all[..], json!([])),
            (WHOLE, "v2.0.0", &all, json!([])),
            ("provider-family", "v1.0.0", &configs, json!([])),
            (MEMBERS[0], "v1.0.0", &["_networkv2s", "_subnetv2s"], family.clone()),
            (MEMBERS[1], "v1.0.0", &["_routerv2s"], family),
        ] {
            let mut crds = Vec::new();
            for file in registry.peers.join("src/provider-openstack/package/crds").read_dir()? {
                let file = file?.path();
                crds.extend(
                    kinds
                        .iter()
                        .any(|it| file.display().to_string().ends_with(&format!("{it}.yaml")))
                        .then_some(file),
                );
            }
            let labels =
                (name != WHOLE).then(|| json!({"pkg.crossplane.io/provider-family": "provider-family"}));
            let meta = json!({
                "apiVersion": "meta.pkg.crossplane.io/v1",
                "kind": "Provider",
                "metadata": {"name": name, "labels": labels, "annotations": {"version": tag}},
                "spec": {"capabilities": ["SafeStart"], "dependsOn": depends_on},
            });
            registry.push_package(Some(&runtime), &meta, &crds, &image(name, tag)).await?;
        }
        let cloud = OpenStack::start().await?;
        Ok(Upjet { world, relay: Relay::to(&cloud.url()).await?, cloud })
    }

    pub async fn install(&self, shape: Shape) -> Result<()> {
        let crossplane = &self.world.crossplane;
        // It does not release its Lease, and its successor would wait a minute.
        let free_lease =
            ["delete", "lease", "--ignore-not-found", "crossplane-leader-election-provider-openstack"];
        kubectl(&free_lease).await?;
        let install = async |name, tag| crossplane.package("Provider", name, &image(name, tag)).await;
        match shape {
            Shape::OnePackage => drop(crossplane.healthy(&install(WHOLE, "v2.0.0").await?).await?),
            Shape::WithInactiveRevision => {
                crossplane.healthy(&install(WHOLE, "v1.0.0").await?).await?;
                crossplane.healthy(&install(WHOLE, "v2.0.0").await?).await?;
                until("the old pod has left", async || Ok((pods(WHOLE).await?.len() == 1).then_some(())))
                    .await?;
                kubectl(&free_lease).await?;
            }
            Shape::Family => {
                let members = [install(MEMBERS[0], "v1.0.0").await?, install(MEMBERS[1], "v1.0.0").await?];
                let family = crossplane.find("pkg.crossplane.io/v1", "Provider", FAMILY).await?;
                for package in members.iter().chain([&family]) {
                    crossplane.healthy(package).await?;
                }
            }
        }
        Ok(())
    }

    /// Networks and routers in both scopes, all Ready.
    pub async fn build_estate(&self) -> Result<Vec<Object>> {
        let stack = &self.world.stack;
        stack.secret("openstack", "config", &OpenStack::credentials(&self.relay.url).to_string()).await?;
        let secret = json!({"namespace": "default", "name": "openstack", "key": "config"});
        let spec = json!({"credentials": {"source": "Secret", "secretRef": secret}});
        let mut estate = Vec::new();
        for (root, config) in [("openstack", "ProviderConfig"), ("openstack.m", "ClusterProviderConfig")] {
            let api = format!("{root}.crossplane.io/v1beta1");
            stack
                .apply(
                    json!({"apiVersion": api, "kind": config, "metadata": {"name": "default"}, "spec": spec}),
                )
                .await?;
            for (kind, name) in [("NetworkV2", "blue"), ("NetworkV2", "green"), ("RouterV2", "edge")] {
                estate.push(self.object(root, kind, name).await?);
            }
        }
        for object in &estate {
            ready(object).await?;
        }
        Ok(estate)
    }

    pub async fn object(&self, root: &str, kind: &str, name: &str) -> Result<Object> {
        let api = format!("networking.{root}.crossplane.io/v1alpha1");
        let spec = json!({"forProvider": {"name": name}});
        self.world
            .stack
            .apply(json!({"apiVersion": api, "kind": kind, "metadata": {"name": name}, "spec": spec}))
            .await
    }

    /// Edits an object, and waits until whichever controller runs has told the cloud and read the result.
    pub async fn edit(&self, object: &Object) -> Result<()> {
        let text = Uuid::new_v4().to_string();
        let id = object.edit(json!({"description": text})).await?.external_name().to_owned();
        object.until("shows the edit", |now| now.text("/status/atProvider/description") == text).await?;
        assert_eq!(self.cloud.get(&id).context("the resource is gone")?["description"], text);
        ready(object).await.map(drop)
    }

    pub fn writes(&self) -> usize {
        self.cloud.traffic.writes("").len()
    }
}

/// upjet's Ready has no generation.
pub async fn ready(object: &Object) -> Result<Snapshot> {
    let is_ready = |now: &Snapshot| {
        now.is("Ready", "True", "Available")
            && now.is("Synced", "True", "ReconcileSuccess")
            && now.is_current("Synced")
    };
    object.until("is Ready and Synced", is_ready).await
}

/// All that `take-over` could change of each of a kind.
pub async fn versions(kinds: &str) -> Result<Vec<Json>> {
    let (all, parts) = (
        node::list(&[kinds, "--all-namespaces"]).await?,
        ["uid", "generation", "labels", "annotations", "ownerReferences"],
    );
    Ok(all.iter().map(|it| json!(parts.map(|part| &it.at("/metadata")[part]))).collect())
}
