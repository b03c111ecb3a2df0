//! Manifests can be checked with no cluster and no credentials.

use std::fs;

use anyhow::Result;
use tokio::process::Command;
use trestle_tests::{Pair, Scratch, tools};

use crate::world::{assert_mentions, story};

const MANIFESTS: &str = "\
apiVersion: v1
kind: Secret
metadata: {name: unrelated}
---
apiVersion: network.azure.upbound.io/v1beta1
kind: Subnet
metadata: {name: nodes}
spec:
  forProvider:
    resourceGroupNameRef: {name: elsewhere}
    virtualNetworkName: main
    addressPrefixes: [10.0.1.0/24]
    privateEndpointNetworkPolicies: Enabled
    delegation:
      - name: containers
        serviceDelegation: [{name: Microsoft.ContainerInstance/containerGroups}]
";

/// The exit code, and all that was printed.
async fn validate(trestle: &Pair<'_>, manifests: &str) -> Result<(Option<i32>, String)> {
    let scratch = Scratch::new()?;
    fs::write(scratch.path().join("app.yaml"), manifests)?;
    let mut controller = Command::new(tools::built("trestle-controller")?);
    controller.env_clear().current_dir(scratch.path());
    controller.args(["validate", "--resources", "azurerm_subnet", "-f", "app.yaml"]);
    let ended = controller.arg(format!("--bridge=unix://{}", trestle.socket().display())).output().await?;
    Ok((ended.status.code(), String::from_utf8([ended.stdout, ended.stderr].concat())?))
}

#[test]
fn sound_manifests_get_a_line_each_also_as_windows_saves_them() {
    story(async |_, trestle| {
        let from_windows = format!("\u{feff}---\n{MANIFESTS}---\n# the end\n").replace('\n', "\r\n");
        let lines = "app.yaml: Secret/unrelated: skipped\napp.yaml: Subnet/nodes: valid\n";
        assert_eq!(validate(trestle, &from_windows).await?, (Some(0), lines.to_owned()));
        Ok(())
    });
}

#[test]
fn mistakes_are_named_by_the_manifests_own_paths_whoever_finds_them() {
    story(async |_, trestle| {
        let typo = MANIFESTS.replace("[{name:", "[{nmae:");
        let unquoted = MANIFESTS.replace("name: containers", "name: 1.30");
        let unknown_to_azure = MANIFESTS.replace("Enabled", "Sometimes");
        let (code, printed) = validate(trestle, &[typo, unquoted, unknown_to_azure].join("---\n")).await?;
        assert_eq!(code, Some(1));
        for words in [
            "invalid: spec.forProvider.delegation[0].serviceDelegation[0].nmae is not a known field; the nearest is name",
            "invalid: spec.forProvider.delegation[0].name must be a string, but is a number: quote it",
            "rejected: spec.forProvider.privateEndpointNetworkPolicies: expected",
            "3 of 3 objects failed",
        ] {
            assert_mentions(&printed, words);
        }
        Ok(())
    });
}
