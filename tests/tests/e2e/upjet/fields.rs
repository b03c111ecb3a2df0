//! Fields reach Azure as they were typed, or the object says which one is wrong.

use serde_json::{Value as Json, json};
use trestle_tests::examples;

use super::{Manifest, NETWORK, in_azure, seed_group};
use crate::world::{assert_mentions, story};

#[test]
fn map_keys_arrive_as_typed_and_a_field_that_is_removed_is_unset() {
    story(async |stack, trestle| {
        seed_group(stack, "typed");
        let tags = json!({"app.kubernetes.io/name": "shop", "CostCenter": "7", "snake_case": "${kept}", "camelCase": ""});
        let fields = json!({"resourceGroupName": "typed", "tags": tags, "idleTimeoutInMinutes": 10, "domainNameLabel": "shop"});
        let manifest = Manifest::address("typed").fields(fields);
        let address = trestle.apply(&manifest.text()).await?;
        let created = address.settled().await?;
        assert_eq!(in_azure(stack, &created)["tags"], tags);
        assert_eq!(created.at("/status/atProvider/tags"), &tags);

        let less = json!({"idleTimeoutInMinutes": null, "tags": {"app.kubernetes.io/name": null}});
        trestle.apply(&manifest.fields(less).text()).await?;
        let trimmed = in_azure(stack, &address.settled().await?);
        assert_eq!(trimmed["properties"]["idleTimeoutInMinutes"], 4, "the provider's default");
        assert_eq!(trimmed["tags"], json!({"CostCenter": "7", "snake_case": "${kept}", "camelCase": ""}));
        Ok(())
    });
}

#[test]
fn a_v1beta1_gateway_shows_all_its_indexed_ip_configurations_and_loses_a_field_that_is_no_longer_applied() {
    story(async |stack, trestle| {
        let network = seed_group(stack, "indexed");
        let subnet = format!("{network}/virtualNetworks/indexed/subnets/indexed");
        let gateway = Manifest(serde_saphyr::from_str(&examples::gateway("indexed"))?)
            .with(json!({"apiVersion": NETWORK}))
            .fields(json!({
                "resourceGroupName": "indexed",
                "sku": [{"name": "Standard_v2", "tier": "Standard_v2", "capacity": 1}],
                "gatewayIpConfiguration": [
                    {"index": "0", "name": "first", "subnetId": subnet},
                    {"index": "1", "name": "second", "subnetId": subnet},
                ],
                "frontendIpConfiguration": [
                    {"index": "0", "name": "public", "publicIpAddressId": format!("{network}/publicIPAddresses/indexed")},
                    {"index": "1", "name": "private", "subnetId": subnet},
                ],
            }));
        let tagged = Manifest(gateway.0.clone()).fields(json!({"tags": {"stage": "trial"}}));
        let ready = trestle.apply(&tagged.text()).await?.settled().await?;
        let names = |list| ready.items(list).iter().map(|item| item["name"].clone()).collect::<Json>();
        assert_eq!(names("/status/atProvider/gatewayIpConfiguration"), json!(["first", "second"]));
        assert_eq!(names("/status/atProvider/frontendIpConfiguration"), json!(["public", "private"]));
        assert_eq!(ready.at("/status/lastOperation/sequence"), 1);

        // The controller writes through v1beta2, and the API server must still know whose field this is.
        let untagged = trestle.apply(&gateway.text()).await?.settled().await?;
        assert_eq!(in_azure(stack, &untagged)["tags"], json!({}));
        assert_eq!(untagged.text("/status/atProvider/sku/0/tier"), "Standard_v2");
        Ok(())
    });
}

#[test]
fn a_slip_inside_a_list_or_object_block_is_named_by_its_own_path() {
    story(async |stack, trestle| {
        seed_group(stack, "slip");
        let misspelt = json!({"name": "system", "vmSise": "Standard_D2s_v5"});
        let unquoted = json!({"name": "system", "vmSize": "Standard_D2s_v5", "orchestratorVersion": 1.30});
        for (name, pool, path, advice) in [
            ("slip-list", json!([misspelt]), "defaultNodePool[0].vmSise", "vmSize"),
            ("slip-object", misspelt, "defaultNodePool.vmSise", "vmSize"),
            ("slip-number", json!([unquoted]), "defaultNodePool[0].orchestratorVersion", "quote"),
        ] {
            let manifest =
                Manifest::cluster(name).fields(json!({"resourceGroupName": "slip", "defaultNodePool": pool}));
            let cluster = trestle.apply(&manifest.text()).await?;
            let message =
                cluster.condition("Ready", "False", "InvalidSpec").await?.condition("Ready").message;
            assert_mentions(&message, &format!("spec.forProvider.{path}"));
            assert_mentions(&message, advice);
        }
        assert!(stack.azure.traffic.requests("/resourceGroups/slip/").is_empty());
        Ok(())
    });
}
