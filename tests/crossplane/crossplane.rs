//! Crossplane from its own Helm chart: its RBAC manager, its webhooks and its roles.

use std::fs;

use anyhow::Result;
use kube::Client;
use serde_json::{Value as Json, json};
use trestle_tests::{
    Object, Snapshot,
    node::{self, run},
};

use crate::registry::{Registry, image};

const NAMESPACE: &str = "--namespace=crossplane-system";

pub struct Crossplane {
    client: Client,
}

/// In Crossplane's namespace.
pub async fn kubectl(args: &[&str]) -> Result<String> {
    run("kubectl", &[&[NAMESPACE], args].concat()).await
}

/// The pods of a Provider's revisions.
pub async fn pods(provider: &str) -> Result<Vec<Snapshot>> {
    node::list(&["pods", NAMESPACE, "--selector", &format!("pkg.crossplane.io/provider={provider}")]).await
}

impl Crossplane {
    pub async fn install(registry: &Registry, client: Client) -> Result<Crossplane> {
        let folders = ["crossplane/cluster/crds", "crossplane/cluster/webhookconfigurations"];
        let name = image("crossplane", "latest");
        registry.push_image(&registry.wrap("crossplane", &folders, &[]).await?, &name).await?;
        let resources = json!({"limits": {"cpu": 2}});
        let values = json!({
            "image": {"repository": name, "ignoreTag": true},
            // It pulls packages from the node's loopback, so two of its pods would want the same ports.
            "hostNetwork": true,
            "deploymentStrategy": "Recreate",
            "leaderElection": false,
            "rbacManager": {"leaderElection": false},
            "provider": {"defaultActivations": ["*.openstack.crossplane.io", "*.openstack.m.crossplane.io"]},
            "resourcesCrossplane": resources,
            "resourcesRBACManager": resources,
        });
        fs::write("/run/crossplane.json", values.to_string())?;
        let chart = registry.peers.join("src/crossplane/cluster/charts/crossplane").display().to_string();
        let install = ["install", "crossplane", &chart, NAMESPACE, "--create-namespace", "--wait"];
        run("helm", &[&install[..], &["--values=/run/crossplane.json"]].concat()).await?;
        Ok(Crossplane { client })
    }

    pub async fn install_functions(&self, registry: &Registry, names: &[&str]) -> Result<()> {
        let mut aliases = Vec::new();
        for name in names {
            let meta = json!({"apiVersion": "meta.pkg.crossplane.io/v1", "kind": "Function", "metadata": {"name": name}});
            registry
                .push_package(Some(&registry.wrap(name, &[], &[]).await?), &meta, &[], &image(name, "v1.0.0"))
                .await?;
            self.healthy(&self.package("Function", name, &image(name, "v1.0.0")).await?).await?;
            let selector = format!("pkg.crossplane.io/function={name}");
            let address =
                kubectl(&["get", "pods", "-l", &selector, "-o=jsonpath={.items[0].status.podIP}"]).await?;
            aliases.push(json!({"ip": address, "hostnames": [format!("{name}.crossplane-system")]}));
        }
        // The node has no DNS.
        let patch = json!({"spec": {"template": {"spec": {"hostAliases": aliases}}}});
        kubectl(&["patch", "deployment/crossplane", "--patch", &patch.to_string()]).await?;
        kubectl(&["rollout", "status", "--timeout=2m", "deployment/crossplane"]).await.map(drop)
    }

    /// Installs a package, or moves it to another image.
    pub async fn package(&self, kind: &str, name: &str, image: &str) -> Result<Object> {
        let (metadata, spec) = (json!({"name": name}), json!({"package": image}));
        self.apply(
            json!({"apiVersion": "pkg.crossplane.io/v1", "kind": kind, "metadata": metadata, "spec": spec}),
        )
        .await
    }

    /// Waits until the revision of the package's present image is healthy, and returns its name.
    pub async fn healthy(&self, package: &Object) -> Result<String> {
        let is_current = |now: &Snapshot| now.at("/status/currentIdentifier") == now.at("/spec/package");
        let now = package.until("has a revision for its image", is_current).await?;
        let (kind, name) = (format!("{}Revision", now.text("/kind")), now.text("/status/currentRevision"));
        let revision = self.find("pkg.crossplane.io/v1", &kind, name).await?;
        revision.until("runs", |now| now.condition("RuntimeHealthy").status == "True").await?;
        package.until("is Healthy", |now| now.condition("Healthy").status == "True").await?;
        Ok(name.to_owned())
    }

    pub async fn apply(&self, manifest: Json) -> Result<Object> {
        Object::apply(self.client.clone(), &serde_json::from_value(manifest)?, Vec::new()).await
    }

    /// Waits for an object that Crossplane makes, in the namespace `default` if it has one.
    pub async fn find(&self, api_version: &str, kind: &str, name: &str) -> Result<Object> {
        let manifest = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}});
        Object::find(self.client.clone(), &serde_json::from_value(manifest)?).await
    }
}
