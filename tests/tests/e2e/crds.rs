//! CRDs can be printed from a schema file, with no bridge and no cluster; and another's CRD is left alone.

use std::fs;

use anyhow::Result;
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Scratch, output, tools};

use crate::world::{alone, assert_mentions, run, stack};

/// What `trestle-controller crds` prints, given the schema that OpenTofu reports for the time provider.
async fn crds(resources: &str) -> Result<String> {
    let scratch = Scratch::new()?;
    let dir = scratch.path();
    let time = json!({"source": tools::source("time")?});
    fs::write(
        dir.join("main.tf.json"),
        json!({"terraform": {"required_providers": {"time": time}}}).to_string(),
    )?;
    let tofu = async |args: &[&str]| {
        let mut tofu = Command::new(tools::pinned("tofu")?);
        output(tofu.args(args).current_dir(dir).env_clear().env("HOME", dir).env("CHECKPOINT_DISABLE", "1"))
            .await
    };
    tofu(&["init", &format!("-plugin-dir={}", tools::mirror()?.display())]).await?;
    fs::write(dir.join("schema.json"), tofu(&["providers", "schema", "-json"]).await?)?;

    let mut controller = Command::new(tools::built("trestle-controller")?);
    controller.env_clear().current_dir(dir);
    output(controller.args(["crds", "--schema", "schema.json", "--resources", resources])).await
}

#[test]
fn crds_printed_from_a_schema_file_are_accepted_by_the_api_server() {
    let stack = stack();
    run(async {
        let printed = crds("time_s*").await?;
        let documents: Vec<Json> = serde_saphyr::from_multiple(&printed)?;
        let kinds: Vec<_> =
            documents.iter().filter_map(|crd| crd["spec"]["names"]["kind"].as_str()).collect();
        assert!(
            kinds.contains(&"Sleep") && kinds.contains(&"Static") && !kinds.contains(&"Offset"),
            "{kinds:?}"
        );
        assert_mentions(&printed, "createDuration");

        let file = stack.dir().join("time-crds.yaml").display().to_string();
        fs::write(&file, printed)?;
        let applied =
            stack.cluster.kubectl(&["apply", "--server-side", "--dry-run=server", "-f", &file]).await?;
        assert_mentions(&applied, "sleeps.time.trestle.dev");
        Ok(())
    });
}

#[test]
fn a_glob_that_matches_nothing_is_refused_with_the_nearest_type() {
    run(async {
        assert_mentions(&crds("time_slep").await.unwrap_err().to_string(), "time_sleep");
        Ok(())
    });
}

#[test]
fn beside_anothers_crd_a_type_that_has_two_kinds_is_served_by_rule_alone() {
    alone("two-kinds", async |stack| {
        let schema = json!({"openAPIV3Schema": {"type": "object"}});
        let theirs = json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": "things.rest.example.org"},
            "spec": {
                "group": "rest.example.org",
                "scope": "Namespaced",
                "names": {"kind": "Thing", "plural": "things"},
                "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
            },
        });
        stack.apply(theirs).await?;
        let profile = "{format: 1, provider: restapi, also_by_rule: true, \
            api: {namespaced_group: rest.example.org, version: v1}, resources: {restapi_object: {kind: Thing}}}";
        let trestle = stack.pair("two-kinds", "restapi_object").profile(profile)?.start().await?;
        trestle.controller.logged("only the kinds named by rule are served").await?;
        let ours = ["get", "crds", "-o=name", "-l=app.kubernetes.io/managed-by=trestle"];
        let ours = stack.cluster.kubectl(&ours).await?;
        assert!(ours.contains("objects.restapi.trestle.dev") && !ours.contains("example.org"), "{ours}");
        Ok(())
    });
}
