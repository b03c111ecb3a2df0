//! `helm --wait` judges an object by kstatus, the library that Flux judges by.

use std::fs;

use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Object, Scratch, examples, fake::Fault, output, tools};

use crate::world::{assert_mentions, story};

#[test]
fn helm_waits_for_a_create_and_for_a_running_update_and_fails_with_the_object() {
    story(async |stack, trestle| {
        let chart = Scratch::new()?;
        fs::create_dir(chart.path().join("templates"))?;
        fs::write(chart.path().join("Chart.yaml"), "{apiVersion: v2, name: widget, version: 1.0.0}")?;
        let mut manifest: Json = serde_saphyr::from_str(&examples::rest_object("helm"))?;
        let selector = trestle.selector();
        manifest["metadata"]["labels"] = selector.split_once('=').into_iter().collect();
        let upgrade = async |colour: &str, timeout: &str| {
            let mut manifest = manifest.clone();
            manifest["spec"]["forProvider"]["data"] = json!({"colour": colour}).to_string().into();
            fs::write(chart.path().join("templates/widget.yaml"), manifest.to_string())?;
            let mut helm = Command::new(tools::pinned("helm")?);
            helm.env_clear()
                .env("HOME", chart.path().join("home"))
                .env("KUBECONFIG", stack.cluster.kubeconfig());
            output(
                helm.args(["upgrade", "--install", "--wait", "--timeout", timeout, "widget"])
                    .arg(chart.path()),
            )
            .await
        };
        // Each state below lasts until the test ends it, so a short wait cannot succeed by chance.
        let verdict = async |colour| upgrade(colour, "3s").await.expect_err("helm did not wait").to_string();
        let widget =
            async || Object::find(stack.cluster.client(), &serde_json::from_value(manifest.clone())?).await;

        let hold = stack.rest.traffic.hold("^/helm$");
        assert_mentions(&verdict("red").await, "InProgress");
        hold.release();
        upgrade("red", "2m").await?;
        let widget = widget().await?;
        assert!(widget.get().await?.is_settled());

        let hold = stack.rest.traffic.hold("^/helm/");
        assert_mentions(&verdict("green").await, "InProgress");
        hold.reached().await?;
        assert_eq!(widget.get().await?.condition("Ready").status, "True");
        assert_mentions(&verdict("green").await, "InProgress");
        hold.release();
        upgrade("green", "2m").await?;
        assert!(widget.get().await?.is_settled());

        let fault = stack.rest.traffic.fail("^/helm/", Fault::saying("no blue"));
        verdict("blue").await;
        widget.condition("Ready", "False", "UpdateFailed").await?;
        assert_mentions(&verdict("blue").await, "InProgress");
        drop(fault);
        upgrade("white", "2m").await?;

        widget.annotate("crossplane.io/poll-interval", "often").await?;
        widget.condition("Stalled", "True", "InvalidSpec").await?;
        assert_mentions(&verdict("white").await, "Failed");
        Ok(())
    });
}
