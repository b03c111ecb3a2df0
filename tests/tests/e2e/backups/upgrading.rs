//! Two real versions of a provider. These stories change CRDs, so no other may use their kinds.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use tokio::process::Command;
use trestle_tests::{Pair, Tofu, output, tools};

use super::{configure_tls, exported};
use crate::world::{assert_mentions, story};

async fn former(provider: &str) -> Result<PathBuf> {
    let prefix =
        output(Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tools.sh")).arg("--former")).await?;
    tools::provider_under(Path::new(prefix.trim()), provider)
}

/// Starts the stopped pair's bridge with another binary.
async fn serve(trestle: &Pair<'_>, provider: &str, binary: &Path) -> Result<()> {
    trestle.bridge.set_flag("--provider", format!("{provider}={}", binary.display()));
    trestle.start_bridge().await
}

async fn switch(trestle: &Pair<'_>, provider: &str, binary: &Path) -> Result<()> {
    trestle.terminate().await?;
    serve(trestle, provider, binary).await?;
    trestle.start_controller().await
}

#[test]
fn a_state_crosses_a_schema_version_and_comes_back_whole_until_an_operation_has_run() {
    story(async |stack, _| {
        let (old, new) = (former("random").await?, tools::provider("random")?);
        let trestle = stack.pair("aging", "random_string").provider("random", &old).start().await?;
        let state = async || exported(stack, "aging", "String.random.trestle.dev/default/aging").await;
        let manifest = json!({
            "apiVersion": "random.trestle.dev/v1alpha1",
            "kind": "String",
            "metadata": {"name": "aging"},
            "spec": {"forProvider": {"length": 12}},
        });
        let string = trestle.apply(&manifest.to_string()).await?;
        let (created, first) = (string.settled().await?, state().await?);
        assert_eq!(first["schema_version"], 1);

        switch(&trestle, "random", &new).await?;
        string.until("shows the new field", |now| now.at("/status/atProvider/numeric") == true).await?;
        let upgraded = state().await?;
        assert_eq!(upgraded["schema_version"], 2);
        assert_eq!(upgraded["attributes"]["result"], first["attributes"]["result"]);

        switch(&trestle, "random", &old).await?;
        let back = string.reconcile().await?;
        assert!(back.is_settled() && back.stamps() == created.stamps(), "{back:?}");
        assert_eq!(back.at("/status/atProvider"), created.at("/status/atProvider"));

        switch(&trestle, "random", &new).await?;
        string.reconcile().await?;
        string.annotate("trestle.dev/approval", "never").await?;
        string.edit(json!({"length": 16})).await?;
        string.settled().await?;
        let replaced = state().await?;
        switch(&trestle, "random", &old).await?;
        assert_mentions(
            &string.reconcile().await?.condition("Synced").message,
            "go back to that provider version",
        );
        assert_eq!(state().await?, replaced);
        Ok(())
    });
}

/// tls 3 requires `key_algorithm` and keeps a hash of the key. tls 4 computes the one and keeps the other whole.
#[test]
fn an_upgrade_drops_no_field_in_use_and_replaces_nothing_unapproved() {
    story(async |stack, _| {
        let tofu = Tofu::new("tls", json!({}))?;
        tofu.write("main.tf", r#"resource "tls_private_key" "key" { algorithm = "ECDSA" }"#)?;
        let tofu = tofu.direct().await?;
        tofu.run(&["apply", "-auto-approve"]).await?;
        let key = &tofu.state()?["resources"][0]["instances"][0]["attributes"]["private_key_pem"];
        stack.secret("signing", "key", key.as_str().context("no key")?).await?;

        let (old, new) = (former("tls").await?, tools::provider("tls")?);
        let pair = stack.pair("signing", "tls_cert_request").provider("tls", &old);
        let trestle = pair.flag("--approval", "never").start().await?;
        let manifest = json!({
            "apiVersion": "tls.trestle.dev/v1alpha1",
            "kind": "CertRequest",
            "metadata": {"name": "signing"},
            "spec": {"forProvider": {
                "keyAlgorithm": "ECDSA",
                "privateKeyPemSecretRef": {"name": "signing", "key": "key"},
                "subject": [{"commonName": "example.org"}],
            }},
        });
        let request = trestle.apply(&manifest.to_string()).await?;
        let created = request.settled().await?;

        trestle.terminate().await?;
        serve(&trestle, "tls", &new).await?;
        trestle.controller.spawn()?;
        assert_eq!(trestle.controller.exited().await?.code(), Some(1));
        assert_mentions(&trestle.controller.logs()?, "default/signing (spec.forProvider.keyAlgorithm)");
        assert_eq!(request.get().await?.at("/spec"), created.at("/spec"));

        request.edit(json!({"keyAlgorithm": null})).await?;
        trestle.start_controller().await?;
        configure_tls(stack).await?;
        let held = request.condition("Stalled", "True", "ReplacementRequired").await?;
        assert_mentions(&held.condition("Ready").message, "from version 3.1.0 to 4.3.0");
        let pem = "/status/atProvider/certRequestPem";
        assert_eq!(held.text(pem), created.text(pem));

        request.annotate("trestle.dev/approved-plan", held.text("/status/plan/id")).await?;
        assert_ne!(request.settled().await?.text(pem), created.text(pem));
        Ok(())
    });
}
