//! The chart's release on the node, driven with the programs that an operator would use.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use serde_json::json;
use tokio::process::Command;
use trestle_tests::{
    Snapshot,
    node::{self, run},
    output, tools, until,
};

const TESTS: &str = env!("CARGO_MANIFEST_DIR");
/// These two are also in `namespace.yaml`.
const NAMESPACE: &str = "--namespace=platform";
const MIRROR: &str = "/var/lib/mirror";

pub async fn kubectl(args: &[&str]) -> Result<String> {
    run("kubectl", &[&[NAMESPACE], args].concat()).await
}

pub async fn list(args: &[&str]) -> Result<Vec<Snapshot>> {
    node::list(&[&[NAMESPACE], args].concat()).await
}

pub struct Release {
    source: String,
    version: String,
}

impl Release {
    /// Makes the namespace and fills the mirror.
    pub async fn prepare() -> Result<Release> {
        let (providers, source) = (tools::mirror()?, tools::source("restapi")?);
        let version = fs::read_dir(providers.join(&source))?.next().context("restapi has no version")??;
        fs::create_dir(MIRROR)?;
        node::copy_providers(&["restapi"], Path::new(MIRROR)).await?;
        kubectl(&["apply", "--filename", &format!("{TESTS}/pod/namespace.yaml")]).await?;
        kubectl(&["wait", "--for=jsonpath={.status.phase}=Bound", "--timeout=2m", "pvc/mirror"]).await?;
        Ok(Release { source, version: version.file_name().display().to_string() })
    }

    /// The provider's hash, from a lock file that OpenTofu writes.
    pub async fn locked_hash(&self) -> Result<String> {
        let dir = tempfile::tempdir_in("/run")?;
        let required = json!({"restapi": {"source": self.source, "version": self.version}});
        let main = json!({"terraform": {"required_providers": required}});
        fs::write(dir.path().join("main.tf.json"), main.to_string())?;
        let mirror = format!("-fs-mirror={MIRROR}");
        output(Command::new("tofu").args(["providers", "lock", &mirror]).current_dir(&dir)).await?;
        let lock = fs::read_to_string(dir.path().join(".terraform.lock.hcl"))?;
        Ok(lock.split('"').find(|it| it.starts_with("h1:")).context("the lock file has no hash")?.into())
    }

    /// Installs or upgrades, without waiting for the pods.
    pub async fn deploy(&self, hash: Option<&str>) -> Result<()> {
        let mut provider = json!({"source": self.source, "version": self.version});
        if let Some(hash) = hash {
            provider["hashes"] = json!([hash]);
        }
        let mirror = json!({"volume": {"persistentVolumeClaim": {"claimName": "mirror", "readOnly": true}}});
        let values = json!({
            "image": {"repository": "localhost/trestle", "tag": "test", "pullPolicy": "Never"},
            "resourceTypes": ["restapi_object"],
            "apiGroups": ["restapi.trestle.dev"],
            "providers": {"download": [provider], "mirror": mirror},
        });
        let file = Path::new("/run/values.json");
        fs::write(file, values.to_string())?;
        let chart = format!("{TESTS}/../deploy/chart");
        let args = ["upgrade", "--install", "trestle", &chart, NAMESPACE, "--values"];
        output(Command::new("helm").args(args).arg(file)).await.map(drop)
    }

    pub async fn rolled_out(&self) -> Result<()> {
        kubectl(&["rollout", "status", "--timeout=2m", "deployment/trestle"]).await.map(drop)
    }

    /// Returns once the pods are gone.
    pub async fn uninstall(&self) -> Result<()> {
        run("helm", &["uninstall", "trestle", NAMESPACE]).await?;
        until("the pods are gone", async || Ok(list(&["pods"]).await?.is_empty().then_some(()))).await
    }
}
