//! Manifests can be checked with no cluster and no credentials.

use std::fs;

use anyhow::Result;
use serde_json::{Value as Json, json};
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
async fn validate(trestle: &Pair<'_>, manifests: impl AsRef<[u8]>) -> Result<(Option<i32>, String)> {
    let scratch = Scratch::new()?;
    fs::write(scratch.path().join("app.yaml"), manifests)?;
    let mut controller = Command::new(tools::built("trestle-controller")?);
    controller.env_clear().current_dir(scratch.path());
    controller.args(["validate", "--resources", "azurerm_subnet,azurerm_resource_group", "-f", "app.yaml"]);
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

#[test]
fn validate_and_plan_give_the_verdict_of_a_server_side_dry_run() {
    story(async |stack, trestle| {
        let head = "apiVersion: azure.upbound.io/v1beta1\nkind: ResourceGroup\n";
        let group = |metadata: &str| {
            format!("{head}metadata: {{{metadata}}}\nspec: {{forProvider: {{location: westeurope}}}}\n")
        };
        let with = |more: &str| group(&format!("name: judged, {more}"));
        let json = |name| serde_saphyr::from_str::<Json>(&group(&format!("name: {name}"))).unwrap();
        let bare = json!({"metadata": {"name": "judged"}, "spec": json("judged")["spec"]});
        let list = json!({"apiVersion": "azure.upbound.io/v1beta1", "kind": "ResourceGroupList", "items": [json("judged"), bare]});
        let texts = [
            with("annotations: {crossplane.io/paused: true}"),
            with("annotations: {Example.org/Note: 'true', empty: ''}"),
            with("annotations: {'a b': c}"),
            with("annotation: {a: b}"),
            with("labels: {version: 1.10}"),
            with("labels: {team: a b}"),
            with("labels: {Example.org/team: a}"),
            with("labels: {on: a, 010: b, empty: ''}"),
            with("labels: {team: a, team: b}"),
            with("namespace: ignored"),
            with("finalizers: [example.org/a]"),
            with("finalizers: a"),
            with("creationTimestamp: null"),
            group("name: My_Group"),
            group("name: 7"),
            group("name: a..b"),
            group(&format!(
                "name: {}, annotations: {{crossplane.io/external-name: judged}}",
                "a".repeat(253)
            )),
            group(&format!("name: {}", "a".repeat(254))),
            group("generateName: a-"),
            with("") + "Spec: {}\n",
            with("") + "status: {}\n---\n",
            format!("{}\n{:#}", json("judged"), json("judged-too")),
            list.to_string(),
        ];
        let utf16 = Vec::from_iter(format!("\u{feff}{}", with("")).encode_utf16().flat_map(u16::to_le_bytes));
        let (file, mut accepted) = (stack.dir().join("judged.yaml"), 0);
        let name = file.to_string_lossy();
        for bytes in texts.into_iter().map(String::into_bytes).chain([utf16]) {
            fs::write(&file, &bytes)?;
            let theirs = stack.cluster.kubectl(&["apply", "--dry-run=server", "-f", &name]).await;
            let (validated, planned) =
                (validate(trestle, &bytes).await?, trestle.plan(&["-f", &name]).await?);
            let all = format!("{}\n{theirs:?}\n{validated:?}\n{planned:?}", String::from_utf8_lossy(&bytes));
            assert_eq!([validated.0 == Some(0), planned.0 != 1], [theirs.is_ok(); 2], "{all}");
            accepted += usize::from(theirs.is_ok());
        }
        assert_eq!(accepted, 11);

        fs::write(
            &file,
            with("").replace("westeurope", "westeurope, tags: {on: a, 010: b, 1.50: c, 'no': d}"),
        )?;
        let stored = stack
            .cluster
            .kubectl(&["apply", "--dry-run=server", "-f", &name, "-o=jsonpath={.spec.forProvider.tags}"])
            .await?;
        assert_mentions(&trestle.plan(&["-f", &name]).await?.1, &format!("tags: null -> {stored}"));
        Ok(())
    });
}
