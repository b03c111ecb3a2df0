//! The requests and provider calls of a poll that finds nothing new.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use regex::Regex;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Pair, Stack, examples, fake::Azure, until};

use super::requests;
use crate::{
    probes::{Port, observable},
    world::alone,
};

const RESOURCES: &str = "azurerm_resource_group,azurerm_virtual_network,azurerm_subnet,azurerm_public_ip,\
    azurerm_application_gateway";
const POLL_INTERVAL: &str = "crossplane.io/poll-interval";
const READ: &str = "ReadResource";
const PLAN: &str = "PlanResourceChange";

/// Has one object polled again and again while the others rest, and checks that each poll makes these calls, once
/// each, and no request to the API server.
async fn assert_poll_costs(stack: &Stack, trestle: &Pair<'_>, object: &Object, calls: &[&str]) -> Result<()> {
    let (bridge, title) = (Port(&trestle.bridge), object.title());
    let path = format!("^{}$", object.get().await?.text("/status/atProvider/id"));
    let polls = || stack.azure.traffic.requests(&path).len();
    let more_polls = async |count: usize| {
        let goal = polls() + count;
        until(&format!("{title} is polled"), async || Ok((polls() >= goal).then_some(()))).await
    };
    object.annotate(POLL_INTERVAL, "1s").await?;
    // The pass that the annotation causes is no poll.
    more_polls(2).await?;

    let requests_before = requests(trestle)?.len();
    let (first, before, after_first) = (polls(), provider_calls(&bridge).await?, polls());
    more_polls(4).await?;
    let (before_last, mut made, last) = (polls(), provider_calls(&bridge).await?, polls());
    let asked = requests(trestle)?.split_off(requests_before);
    assert!(asked.is_empty(), "polls of {title} asked the API server: {asked:#?}");

    made.iter_mut().for_each(|(call, count)| *count -= before.get(call).unwrap_or(&0));
    made.retain(|_, count| *count > 0);
    assert_eq!(Vec::from_iter(made.keys()), calls, "{title}");
    // A poll may be under way at either scrape.
    let once_each = before_last - after_first - 1..=last - first + 1;
    assert!(made.values().all(|count| once_each.contains(count)), "{title}: {made:?} in {once_each:?} polls");

    object.annotate(POLL_INTERVAL, Json::Null).await?;
    object.reconcile().await?;
    object.event("ReconcileRequestHandled").await.map(drop)
}

async fn provider_calls(bridge: &Port<'_>) -> Result<BTreeMap<String, usize>> {
    let sample = Regex::new(r#"trestle_provider_calls_total\{.*call="(\w+)".*\} (\d+)"#)?;
    let mut calls = BTreeMap::new();
    for found in sample.captures_iter(&bridge.metrics().await?) {
        *calls.entry(found[1].to_owned()).or_default() += found[2].parse::<usize>()?;
    }
    Ok(calls)
}

/// An object for a resource group that somebody else made, for `team`.
async fn import(stack: &Stack, trestle: &Pair<'_>, name: &str, team: &str, policies: &str) -> Result<Object> {
    stack.azure.seed(&Azure::group_id(name), json!({"location": "westeurope", "tags": {"team": team}}));
    let manifest = examples::resource_group(name)
        .replace(
            "metadata:\n",
            &format!("metadata:\n  annotations: {{crossplane.io/external-name: {name}}}\n"),
        )
        .replace("spec:\n", &format!("spec:\n  managementPolicies: [{policies}]\n"));
    let group = trestle.apply(&manifest).await?;
    group.until("shows the resource", |now| now.text("/status/atProvider/tags/team") == team).await?;
    Ok(group)
}

#[test]
fn a_poll_that_finds_nothing_new_is_a_read_and_no_request_to_the_api_server() {
    alone("polled", async |stack| {
        let trestle = observable(stack, "polled", RESOURCES).await?;
        trestle.start().await?;
        let config = stack.configure_azure("default").await?;
        let plain = trestle.apply(&examples::resource_group("polled")).await?;
        let referring =
            trestle.establish(&examples::network("polled")).await?.pop().context("no PublicIP")?;

        stack.secret("polled-certificate", "data", "Y2VydGlmaWNhdGU=").await?;
        let mut gateway: Json = serde_saphyr::from_str(&examples::gateway("polled"))?;
        let spec = json!({
            "forProvider": examples::gateway_certificate("backend", "polled-certificate"),
            "writeConnectionSecretToRef": {"namespace": "default", "name": "polled-connection"},
        });
        json_patch::merge(&mut gateway["spec"], &spec);
        let with_secrets = trestle.apply(&gateway.to_string()).await?;
        with_secrets.event("CreatedExternalResource").await?;
        assert!(stack.read_secret("polled-connection").await?.is_some_and(|keys| !keys.is_empty()));

        let adopted = import(stack, &trestle, "polled-adopted", "platform", "'*'").await?;
        let observed = import(stack, &trestle, "polled-observed", "theirs", "Observe").await?;
        let differing =
            import(stack, &trestle, "polled-differing", "theirs", "Observe, Create, Delete").await?;
        assert_eq!(differing.get().await?.text("/status/plan/action"), "Update");
        config.until("counts them all", |now| now.at("/status/users") == 8).await?;

        for object in [observed, plain, referring, with_secrets, adopted] {
            assert_poll_costs(stack, &trestle, &object, &[READ]).await?;
        }
        assert_poll_costs(stack, &trestle, &differing, &[PLAN, READ]).await?;
        Ok(())
    });
}
