//! An observe-only import is done in one pass.

use serde_json::{Value as Json, json};
use trestle_tests::{Mark, Object, Snapshot, fake::Azure};

use super::{Manifest, id, namespaced_config, seed_group};
use crate::world::story;

async fn first_status(object: &Object) -> anyhow::Result<Snapshot> {
    object.first_after(Mark::START, "has a status", |now| !now.items("/status/conditions").is_empty()).await
}

#[test]
fn observed_networks_and_subnets_are_ready_in_their_first_status_in_the_shape_of_their_version() {
    story(async |stack, trestle| {
        let network_id = format!("{}/virtualNetworks/hub", seed_group(stack, "spectated"));
        let delegation = json!({"name": "web", "properties": {"serviceName": "Microsoft.Web/serverFarms"}});
        let properties = json!({
            "addressSpace": {"addressPrefixes": ["10.1.0.0/16"]},
            "encryption": {"enabled": true, "enforcement": "AllowUnencrypted"},
            "subnets": [{"name": "apps", "properties": {"addressPrefix": "10.1.0.0/24", "delegations": [delegation]}}],
        });
        let tags = json!({"owner": "another-team"});
        stack
            .azure
            .seed(&network_id, json!({"location": "westeurope", "tags": tags, "properties": properties}));
        stack.secret("spectated", "credentials", &Azure::credentials().to_string()).await?;
        let config = stack.apply(namespaced_config(stack, "ClusterProviderConfig", "spectated")).await?;
        // An import that overtook its config would rightly say first that it waits.
        config.until("is known to the controller", |now| now.at("/status/users") == 0).await?;

        let shared = json!({"kind": "ClusterProviderConfig", "name": "spectated"});
        for (name, version, config, item) in [
            ("spectated-list", "network.azure.upbound.io/v1beta1", Json::Null, "/0"),
            ("spectated-object", "network.azure.upbound.io/v1beta2", Json::Null, ""),
            ("spectated-namespaced", "network.azure.m.upbound.io/v1beta1", shared, ""),
        ] {
            let observe = async |kind, external_name, fields| {
                let spec = json!({"managementPolicies": ["Observe"], "providerConfigRef": config});
                let manifest = Manifest::new(version, kind, name, fields).importing(external_name).spec(spec);
                trestle.apply(&manifest.text()).await
            };
            let network = observe("VirtualNetwork", "hub", json!({"resourceGroupName": "spectated"})).await?;
            let fields = json!({"resourceGroupName": "spectated", "virtualNetworkName": "hub"});
            let subnet = observe("Subnet", "apps", fields).await?;

            let first = first_status(&network).await?;
            assert!(first.is_settled(), "{first:?}");
            assert_eq!((id(&first), first.at("/status/atProvider/tags")), (network_id.as_str(), &tags));
            let enforcement = format!("/status/atProvider/encryption{item}/enforcement");
            assert_eq!(first.text(&enforcement), "AllowUnencrypted", "{first:?}");
            let first = first_status(&subnet).await?;
            assert!(first.is_settled(), "{first:?}");
            let service = format!("/status/atProvider/delegation/0/serviceDelegation{item}/name");
            assert_eq!(first.text(&service), "Microsoft.Web/serverFarms", "{first:?}");

            for object in [subnet, network] {
                object.delete().await?;
                object.gone().await?;
            }
        }
        assert!(stack.azure.traffic.writes("/resourceGroups/spectated(/|$)").is_empty());
        Ok(())
    });
}

#[test]
fn a_resource_whose_read_calls_its_absence_an_error_is_created_and_deleted() {
    story(async |stack, _| {
        let trestle = stack.pair("hub", "azurerm_web_pubsub_hub").start().await?;
        seed_group(stack, "hub");
        let service = format!("{}/providers/Microsoft.SignalRService/webPubSub/chat", Azure::group_id("hub"));
        stack.azure.seed(&service, json!({}));
        let fields = json!({"name": "hub", "webPubsubId": service});
        let manifest =
            Manifest::new("signalrservice.azure.upbound.io/v1beta1", "WebPubsubHub", "hub", fields);
        let hub = trestle.apply(&manifest.text()).await?;
        assert_eq!(id(&hub.settled().await?), format!("{service}/hubs/hub"));
        hub.delete().await?;
        hub.gone().await?;
        assert_eq!(stack.azure.get(&format!("{service}/hubs/hub")), None);
        Ok(())
    });
}
