//! References and selectors are resolved in memory. No story here waits for a poll, which is an hour away.

use serde_json::{Value as Json, json};
use trestle_tests::{Mark, Snapshot, examples, until};

use super::{Manifest, id, in_azure, seed_group};
use crate::world::{assert_mentions, story};

fn resolved<'a>(object: &'a Snapshot, field: &str) -> &'a Json {
    let all = object.items("/status/resolvedReferences");
    let found = all.iter().find(|each| each["field"] == format!("spec.forProvider.{field}"));
    found.map_or(&Json::Null, |found| &found["values"])
}

#[test]
fn a_cluster_with_two_selectors_is_applied_again_and_again_and_its_spec_is_never_touched() {
    story(async |stack, trestle| {
        let (labels, selector) =
            (json!({"labels": {"for": "gitops"}}), json!({"matchLabels": {"for": "gitops"}}));
        let pool = json!({"name": "system", "vmSize": "Standard_D2s_v5", "vnetSubnetIdSelector": selector});
        let manifest = Manifest::cluster("gitops")
            .fields(json!({"resourceGroupNameSelector": selector, "defaultNodePool": [pool]}));
        let cluster = trestle.apply(&manifest.text()).await?;
        let applied = cluster.get().await?;
        let waiting = cluster.condition("Synced", "Unknown", "WaitingForReference").await?;
        assert_mentions(&waiting.condition("Synced").message, "[for=gitops]");

        // Applying uses no force, so a conflict over any field would end the story.
        let reapply = until("the cluster is Ready", async || {
            let now = trestle.apply(&manifest.text()).await?.get().await?;
            Ok(now.is_settled().then_some(now))
        });
        let targets = async {
            let [_, subnet, _] = trestle.apply_all(&examples::network("gitops")).await?;
            subnet.patch(json!({"metadata": labels})).await?;
            trestle.apply(&Manifest::group("gitops").metadata(labels.clone()).text()).await?;
            subnet.settled().await
        };
        let (ready, subnet) = tokio::try_join!(reapply, targets)?;
        trestle.apply(&manifest.text()).await?;

        assert_eq!(ready.text("/status/atProvider/defaultNodePool/0/name"), "system");
        assert_eq!(
            in_azure(stack, &ready)["properties"]["agentPoolProfiles"][0]["vnetSubnetID"],
            id(&subnet)
        );
        assert_eq!(resolved(&ready, "resourceGroupName"), &json!(["gitops"]));
        assert_eq!(resolved(&ready, "defaultNodePool[0].vnetSubnetId"), &json!([id(&subnet)]));
        for version in cluster.versions_after(Mark::START).await? {
            assert_eq!(version.at("/metadata/generation"), 1);
            assert_eq!(version.at("/spec"), applied.at("/spec"));
            assert_ne!(version.condition("Synced").status, "False", "{version:?}");
            let writers = version.items("/metadata/managedFields").iter();
            let owners: Vec<_> = writers.filter(|writer| writer["fieldsV1"]["f:spec"].is_object()).collect();
            assert!(matches!(owners[..], [owner] if owner["manager"] == "user"), "{owners:?}");
        }
        Ok(())
    });
}

#[test]
fn a_dependent_waits_for_its_sibling_to_exist_in_azure_and_then_starts_at_once() {
    story(async |stack, trestle| {
        let owned_by = async |name: &str| {
            let owner = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
            let uid = stack.apply(owner).await?.get().await?.at("/metadata/uid").clone();
            let owner = json!({"apiVersion": "v1", "kind": "Namespace", "name": name, "uid": uid, "controller": true});
            anyhow::Ok(json!({"ownerReferences": [owner]}))
        };
        let (ours, theirs) = (owned_by("family-ours").await?, owned_by("family-theirs").await?);
        trestle.establish(&Manifest::group("family-a-stranger").metadata(theirs).text()).await?;
        let selector = json!({"resourceGroupNameSelector": {"matchControllerRef": true}});
        let address = Manifest::address("family").metadata(ours.clone()).fields(selector);
        let address = trestle.apply(&address.text()).await?;
        let waiting = address.condition("Synced", "Unknown", "WaitingForReference").await?;
        assert_mentions(&waiting.condition("Synced").message, "the same controller");

        let hold = stack.azure.traffic.hold("/family-sibling$");
        trestle.apply(&Manifest::group("family-sibling").metadata(ours).text()).await?;
        hold.reached().await?;
        let waits = |now: &Snapshot| now.condition("Synced").message.contains("no resource in the cloud yet");
        address.until("waits for the create", waits).await?;
        assert!(stack.azure.traffic.requests("/publicIPAddresses/family$").is_empty());

        hold.release();
        assert_mentions(id(&address.settled().await?), "/resourceGroups/family-sibling/");
        Ok(())
    });
}

#[test]
fn a_selector_keeps_its_first_choice_unless_its_policy_is_always() {
    story(async |stack, trestle| {
        let candidate = async |name: &str| {
            let address = Manifest::address(name).metadata(json!({"labels": {"for": "fickle"}}));
            let address = address.fields(json!({"resourceGroupName": "fickle"}));
            let address = trestle.apply(&address.text()).await?;
            anyhow::Ok((id(&address.settled().await?).to_owned(), address))
        };
        let frontend = |policy: Json| {
            let selector = json!({"matchLabels": {"for": "fickle"}, "policy": policy});
            json!({"frontendIpConfiguration": [{"name": "public", "publicIpAddressIdSelector": selector}]})
        };
        let in_use = |gateway: &Snapshot| {
            in_azure(stack, gateway)["properties"]["frontendIPConfigurations"][0]["properties"]["publicIPAddress"]["id"].clone()
        };
        let subnet = format!("{}/virtualNetworks/fickle/subnets/fickle", seed_group(stack, "fickle"));
        let gateway = Manifest(serde_saphyr::from_str(&examples::gateway("fickle"))?)
            .fields(json!({"resourceGroupName": "fickle", "gatewayIpConfiguration": [{"name": "ip", "subnetId": subnet}]}))
            .fields(frontend(json!({})));
        let (first, first_object) = candidate("fickle-c").await?;
        let gateway = trestle.apply(&gateway.text()).await?;
        assert_eq!(in_use(&gateway.settled().await?), first);

        let (second, _) = candidate("fickle-b").await?;
        assert_eq!(in_use(&gateway.reconcile().await?), first);
        first_object.patch(json!({"spec": {"deletionPolicy": "Orphan"}})).await?;
        first_object.delete().await?;
        first_object.gone().await?;
        let bereft = gateway.reconcile().await?;
        assert!(bereft.is_settled(), "{bereft:?}");
        assert_eq!(in_use(&bereft), first);

        gateway.edit(frontend(json!({"resolve": "Always"}))).await?;
        let before = gateway.settled().await?;
        assert_eq!(in_use(&before), second);
        let (third, _) = candidate("fickle-a").await?;
        let moved = gateway.until("moves", |now| now.finished_after(&before) && now.is_settled()).await?;
        assert_eq!(in_use(&moved), third);
        assert_eq!(moved.text("/status/lastOperation/trigger"), "Reference");
        Ok(())
    });
}

#[test]
fn a_list_of_references_does_without_an_optional_target_until_it_comes() {
    story(async |stack, trestle| {
        seed_group(stack, "enumerated");
        let identity = async |name: &str| {
            let fields = json!({"name": name, "resourceGroupName": "enumerated", "location": "westeurope"});
            let manifest = Manifest::new(
                "managedidentity.azure.upbound.io/v1beta1",
                "UserAssignedIdentity",
                name,
                fields,
            );
            anyhow::Ok(id(&trestle.apply(&manifest.text()).await?.settled().await?).to_owned())
        };
        let refs =
            json!([{"name": "listed-spare", "policy": {"resolution": "Optional"}}, {"name": "listed-main"}]);
        let fields = json!({"resourceGroupName": "enumerated", "identity": [{"type": "UserAssigned", "identityIdsRefs": refs}]});
        let cluster = trestle.apply(&Manifest::cluster("enumerated").fields(fields).text()).await?;
        let waiting = cluster.condition("Synced", "Unknown", "WaitingForReference").await?;
        assert_mentions(&waiting.condition("Synced").message, "listed-main");

        let main = identity("listed-main").await?;
        let before = cluster.settled().await?;
        assert_eq!(resolved(&before, "identity[0].identityIds"), &json!([main]));

        let spare = identity("listed-spare").await?;
        let after = cluster.until("takes it", |now| now.finished_after(&before) && now.is_settled()).await?;
        let assigned = &in_azure(stack, &after)["identity"]["userAssignedIdentities"];
        assert_eq!(assigned.as_object().unwrap().keys().collect::<Vec<_>>(), [&main, &spare]);
        Ok(())
    });
}

#[test]
fn a_reference_to_a_kind_that_is_not_served_names_the_entry_to_add() {
    story(async |stack, trestle| {
        seed_group(stack, "unserved");
        let fields = json!({"resourceGroupName": "unserved", "privateDnsZoneIdRef": {"name": "zone"}});
        let cluster = trestle.apply(&Manifest::cluster("unserved").fields(fields).text()).await?;
        let message = cluster.condition("Synced", "False", "InvalidSpec").await?.condition("Synced").message;
        assert_mentions(&message, "spec.forProvider.privateDnsZoneId");
        assert_mentions(&message, "add azurerm_private_dns_zone to --resources");
        Ok(())
    });
}
