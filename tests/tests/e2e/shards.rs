//! Two shards of one installation. No story here waits for a poll, which is an hour away.

use std::collections::BTreeSet;

use anyhow::Result;
use http::Method;
use serde_json::json;
use tokio::process::Command;
use trestle_tests::{Mark, Object, Pair, Snapshot, Stack, examples, tools};

use crate::world::{assert_mentions, story};

const RUNNER: &str = "/status/lastOperation/pod";
const AZURE_TYPES: &str = "azurerm_resource_group,azurerm_public_ip";

/// The shards `east` and `west`, both leading. With `in_pods`, each runs in a pod of its name.
async fn shards<'a>(stack: &'a Stack, name: &str, types: &str, in_pods: bool) -> Result<[Pair<'a>; 2]> {
    let start = async |side: &str| {
        let pair = stack.pair(&format!("{name}-{side}"), types).shard_of(name).switch("--leader-election");
        let pair = if in_pods { pair.flag("--pod", side) } else { pair }.prepare().await?;
        let metadata = |object| json!({"namespace": format!("trestle-{name}"), "name": object});
        stack
            .apply(json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata("default")}))
            .await?;
        // No node runs it: it only says that the shard exists.
        let spec = json!({"containers": [{"name": "controller", "image": "trestle"}]});
        stack
            .apply(json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata(side), "spec": spec}))
            .await?;
        pair.start().await?;
        pair.controller.logged("leading").await?;
        anyhow::Ok(pair)
    };
    Ok([start("east").await?, start("west").await?])
}

/// The names in one collection that a shard has asked the API server about, or written.
fn touched(shard: &Pair<'_>, plural: &str) -> Result<BTreeSet<String>> {
    let name =
        |uri: &str| Some(uri.split_once(&format!("/{plural}/"))?.1.split(['/', '?']).next()?.to_owned());
    Ok(shard.api_requests()?.iter().filter_map(|request| name(&request.uri)).collect())
}

fn operations_started(shard: &Pair<'_>) -> Result<usize> {
    Ok(shard.controller.logs()?.matches("operation started").count())
}

async fn waits_for_the_other_shard(widget: &Object, mark: Mark) -> Result<Snapshot> {
    let is_waiting = |now: &Snapshot| now.condition("Synced").message.contains("another bridge has it");
    widget.first_after(mark, "waits for the other shard", is_waiting).await
}

#[test]
fn each_shard_leads_with_a_lease_of_its_own_and_touches_only_its_own_objects() {
    story(async |stack, _| {
        let [east, west] = shards(stack, "apart", "restapi_object", true).await?;
        for (shard, side) in [(&east, "east"), (&west, "west")] {
            let widget = shard.apply(&examples::rest_object(&format!("apart-{side}"))).await?;
            assert_eq!(widget.settled().await?.text(RUNNER), side);
        }

        assert_eq!(Vec::from_iter(touched(&east, "objects")?), ["apart-east"]);
        assert_eq!(Vec::from_iter(touched(&west, "objects")?), ["apart-west"]);
        let (one, other) = (touched(&east, "leases")?, touched(&west, "leases")?);
        assert!(one.len() == 1 && other.len() == 1 && one != other, "{one:?} and {other:?}");
        Ok(())
    });
}

#[test]
fn references_by_name_and_by_selector_wait_for_a_target_in_another_shard() {
    story(async |stack, _| {
        let [east, west] = shards(stack, "afar", AZURE_TYPES, false).await?;
        let ways = [
            ("afar-named", "resourceGroupNameRef", json!({"name": "afar"})),
            ("afar-selected", "resourceGroupNameSelector", json!({"matchLabels": {"for": "afar"}})),
        ];
        let mut addresses = Vec::new();
        for (name, field, reference) in ways {
            let manifest = json!({
                "apiVersion": "network.azure.upbound.io/v1beta1",
                "kind": "PublicIP",
                "metadata": {"name": name},
                "spec": {"forProvider": {"location": "westeurope", "allocationMethod": "Static", field: reference}},
            });
            let address = east.apply(&manifest.to_string()).await?;
            address.condition("Synced", "Unknown", "WaitingForReference").await?;
            addresses.push(address);
        }

        let group = west.apply(&examples::resource_group("afar")).await?;
        assert_mentions(addresses[0].settled().await?.text("/status/atProvider/id"), "/resourceGroups/afar/");
        group.patch(json!({"metadata": {"labels": {"for": "afar"}}})).await?;
        assert_mentions(addresses[1].settled().await?.text("/status/atProvider/id"), "/resourceGroups/afar/");
        assert_eq!(touched(&east, "resourcegroups")?, BTreeSet::new());
        assert_eq!(touched(&west, "publicips")?, BTreeSet::new());

        let mut plan = Command::new(tools::built("trestle-controller")?);
        plan.args(["plan", "--resources", AZURE_TYPES, "--namespace", "trestle-afar"])
            .args(["--watch-selector", &east.selector()])
            .args(["--bridge", &format!("unix://{}", east.socket().display())])
            .env("KUBECONFIG", &east.kubeconfig);
        // A new object has no remembered value to fall back on.
        let new = examples::network("afar").rsplit("---").next().unwrap_or_default().to_owned();
        let file = stack.dir().join("afar.yaml");
        std::fs::write(&file, new)?;
        let planned = plan.arg("--filename").arg(file).output().await?;
        assert_mentions(&String::from_utf8(planned.stdout)?, "Summary: 1 create.");
        Ok(())
    });
}

#[test]
fn an_object_that_changes_shard_during_its_create_is_created_once() {
    story(async |stack, _| {
        let [east, west] = shards(stack, "moving", "restapi_object", true).await?;
        let hold = stack.rest.traffic.hold("^/moving$");
        let widget = east.apply(&examples::rest_object("moving")).await?;
        hold.reached().await?;

        west.receive(&widget).await?;
        waits_for_the_other_shard(&widget, Mark::START).await?;
        hold.release();
        let created = widget.settled().await?;
        assert_eq!(created.text(RUNNER), "east");
        let resources = stack.rest.list("/moving");
        assert_eq!(Vec::from_iter(resources.iter().map(|each| &each["id"])), [created.external_name()]);

        widget.edit(json!({"data": r#"{"colour": "green"}"#})).await?;
        assert_eq!(widget.settled().await?.text(RUNNER), "west");
        assert_eq!(stack.rest.traffic.writes("^/moving(/|$)"), [Method::POST, Method::PUT]);
        Ok(())
    });
}

#[test]
fn an_edit_that_moves_with_a_running_update_is_applied_by_the_new_shard_once_that_is_recorded() {
    story(async |stack, _| {
        let [east, west] = shards(stack, "roaming", "restapi_object", false).await?;
        let widget = east.apply(&examples::rest_object("roaming")).await?;
        let created = Mark::at(&widget.settled().await?);
        let hold = stack.rest.traffic.hold("^/roaming/");
        widget.edit(json!({"data": r#"{"colour": "green"}"#})).await?;
        hold.reached().await?;

        let edited = widget.edit(json!({"data": r#"{"colour": "blue"}"#})).await?;
        west.receive(&widget).await?;
        waits_for_the_other_shard(&widget, created).await?;
        assert_eq!(operations_started(&west)?, 0);
        hold.release();
        widget.settled().await?;

        let step = |now: &Snapshot| {
            format!(
                "{} {}",
                now.at("/status/lastOperation/sequence"),
                now.text("/status/lastOperation/state")
            )
        };
        let mut steps: Vec<_> = widget.versions_after(Mark::at(&edited)).await?.iter().map(step).collect();
        steps.dedup();
        assert_eq!(steps, ["2 Running", "2 Succeeded", "3 Running", "3 Succeeded"]);
        assert_eq!((operations_started(&east)?, operations_started(&west)?), (2, 1));
        assert_eq!(stack.rest.traffic.writes("^/roaming(/|$)"), [Method::POST, Method::PUT, Method::PUT]);
        assert_eq!(stack.rest.list("/roaming")[0]["colour"], "blue");
        Ok(())
    });
}
