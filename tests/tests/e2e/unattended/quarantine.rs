//! Objects that make their provider panic, among many that do not. Reads and applies crash the real azurerm. No
//! manifest is known to crash its plan, so the stand-in does that.

use std::time::Instant;

use anyhow::Result;
use futures::future::try_join_all;
use serde_json::{Value as Json, json};
use trestle_tests::{
    Pair, Snapshot, Stack, examples,
    fake::{Azure, Hosted},
};

use super::{
    census::{Census, starts},
    group,
    herd::{Herd, reads},
    herd_size,
};
use crate::world::crowded;

const NAME: &str = "quarantine";
const RESOURCES: &str =
    "azurerm_resource_group,azurerm_lb_probe,azurerm_virtual_network,yandex_mdb_kafka_topic";
const MAX_PROCESSES: usize = 6;

fn id_of(kind: &str, name: &str) -> String {
    format!("{}/providers/{kind}/{name}", Azure::group_id(NAME))
}

fn balancer(name: &str) -> String {
    id_of("Microsoft.Network/loadBalancers", name)
}

fn subnet(network: &str) -> String {
    format!("{}/subnets/nameless", id_of("Microsoft.Network/virtualNetworks", network))
}

fn manifest(api_version: &str, kind: &str, name: &str, fields: Json) -> Json {
    let spec = json!({"forProvider": fields, "providerConfigRef": {"name": NAME}});
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

/// Its create panics, because the load balancer has no `probes`.
fn probe(stack: &Stack, name: &str) -> Json {
    stack.azure.seed(&balancer(name), json!({"location": "westeurope"}));
    stack.azure.drift(&balancer(name), &json!({"properties": {"probes": null}}));
    let fields = json!({"loadbalancerId": balancer(name), "port": 80});
    manifest("network.azure.upbound.io/v1beta1", "LoadBalancerProbe", name, fields)
}

/// Its read panics once it has a subnet with no name.
fn network(name: &str) -> Json {
    let fields =
        json!({"resourceGroupName": NAME, "location": "westeurope", "addressSpace": ["10.0.0.0/16"]});
    manifest("network.azure.upbound.io/v1beta2", "VirtualNetwork", name, fields)
}

/// The stand-in's plan panics for the cluster `crash-on-plan`.
fn topic(name: &str, cluster: &str) -> Json {
    let fields = json!({"clusterId": cluster, "name": name, "partitions": 1, "replicationFactor": 1});
    manifest("mdb.yandex-cloud.jet.crossplane.io/v1alpha1", "KafkaTopic", name, fields)
}

async fn configure_stand_in(trestle: &Pair<'_>) -> Result<Hosted> {
    let settings = json!({"cloud_id": "your-cloud", "folder_id": "your-folder", "token": "t1.your.token"});
    let cloud = Hosted::start(settings).await?;
    let [_, config] = trestle.apply_all(&examples::yandex_config(NAME)).await?;
    config.patch(json!({"spec": {"credentials": {"endpoint": cloud.address()}}})).await?;
    Ok(cloud)
}

fn is_blamed(culprit: &Snapshot) -> bool {
    culprit.is("Synced", "False", "ProviderCrashed")
        && culprit.condition("Synced").message.contains("panic: ")
}

async fn remove_causes(stack: &Stack, [networks, topics, probes]: [&Herd; 3]) -> Result<()> {
    for name in probes.members() {
        stack.azure.drift(&balancer(name), &json!({"properties": {"probes": []}}));
    }
    for name in networks.members() {
        stack.azure.remove(&subnet(name));
    }
    topics.edit(json!({"clusterId": "mended"})).await
}

#[test]
fn objects_that_crash_the_provider_on_read_plan_or_apply_are_named_and_harm_no_other() {
    crowded(async |stack| {
        let (size, began) = (herd_size(), Instant::now());
        let (culprits, poll) = ((size / 50).max(6), format!("{}s", size.div_ceil(20)));
        let trestle = stack.pair(NAME, RESOURCES).stand_in("yandex")?.flag("--poll", &poll).prepare().await?;
        trestle.bridge.set_flag("--max-processes", MAX_PROCESSES);
        trestle.start().await?;
        let census = Census::begin(&trestle).await?;
        let kafka = configure_stand_in(&trestle).await?;
        stack.configure_azure(NAME).await?;
        stack.azure.seed(&Azure::group_id(NAME), json!({"location": "westeurope"}));

        let (third, tenth) = (culprits / 3, size / 10);
        let on_read = Herd::create(stack, &trestle, "bad-read", third, |name, _| Ok(network(name))).await?;
        on_read.settled().await?;
        for name in on_read.members() {
            stack.azure.seed(&subnet(name), json!({}));
            stack.azure.drift(&subnet(name), &json!({"name": null}));
        }
        let (on_apply, on_plan, topics, groups) = tokio::try_join!(
            Herd::create(stack, &trestle, "bad-apply", culprits - 2 * third, |name, _| Ok(probe(
                stack, name
            ))),
            Herd::create(stack, &trestle, "bad-plan", third, |name, _| Ok(topic(name, "crash-on-plan"))),
            Herd::create(stack, &trestle, "sound", tenth, |name, _| Ok(topic(name, "sound"))),
            Herd::create(stack, &trestle, "healthy", size - culprits - tenth, |name, _| group(name, NAME)),
        )?;
        let (healthy, faulty) = ([&groups, &topics], [&on_read, &on_plan, &on_apply]);
        let all_is_well = async || {
            try_join_all(healthy.map(Herd::settled)).await?;
            try_join_all(healthy.map(Herd::ensure_unharmed)).await.map(|_| began.elapsed())
        };
        let created = all_is_well().await?;
        groups.edit(json!({"tags": {"team": "edited"}})).await?;
        topics.edit(json!({"partitions": 2})).await?;
        let edited = all_is_well().await?;
        try_join_all(faulty.map(|herd| herd.until("say that they crash the provider", is_blamed))).await?;
        groups.polled(1, || reads(&stack.azure.traffic, "/healthy-")).await?;
        let polled = all_is_well().await?;

        remove_causes(stack, faulty).await?;
        try_join_all(faulty.map(Herd::settled)).await?;
        let (healed, starts, most) = (all_is_well().await?, starts(&trestle)?, census.most_at_once());
        println!(
            "{size} objects, {culprits} culprits: created at {created:.0?}, edited at {edited:.0?}, blamed and polled \
             at {polled:.0?}, healed at {healed:.0?}; {starts} process starts, at most {most} at once"
        );
        // One create and one update each.
        assert_eq!(stack.azure.traffic.writes("/healthy-").len(), 2 * groups.members().len());
        assert_eq!(kafka.traffic.writes("/sound:").len(), 2 * topics.members().len());
        assert!((1..=MAX_PROCESSES).contains(&most), "{most} processes ran at once");
        Ok(())
    });
}
