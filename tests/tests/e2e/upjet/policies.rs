//! What Trestle may do to a resource, and which of its fields are left to the cloud.

use serde_json::json;
use trestle_tests::{Mark, fake::Azure};

use super::{Manifest, id, in_azure, seed_group};
use crate::world::{assert_mentions, story};

#[test]
fn each_management_policy_adds_one_right_and_an_orphan_outlives_its_object() {
    story(async |stack, trestle| {
        let allow = |policies: &[&str]| json!({"spec": {"managementPolicies": policies}});
        let manifest = Manifest::group("rights").fields(json!({"tags": {"step": "1"}}));
        let group = trestle.apply(&manifest.with(allow(&["Observe"])).text()).await?;
        group.condition("Ready", "False", "Unavailable").await?;
        group.patch(allow(&["Observe", "Update", "Delete"])).await?;
        let refused = group.condition("Synced", "False", "InvalidSpec").await?;
        assert_mentions(&refused.condition("Synced").message, "not a supported combination");
        group.patch(allow(&[])).await?;
        group.condition("Synced", "False", "ReconcilePaused").await?;
        assert!(stack.azure.traffic.writes("/rights$").is_empty());

        group.patch(allow(&["Observe", "Create"])).await?;
        group.settled().await?;
        group.edit(json!({"tags": {"step": "2"}})).await?;
        let differs = group.settled().await?;
        assert_eq!(differs.text("/status/plan/changes/0/path"), "spec.forProvider.tags.step");
        assert_eq!(in_azure(stack, &differs)["tags"]["step"], "1");
        group.patch(allow(&["Observe", "Create", "Update"])).await?;
        assert_eq!(in_azure(stack, &group.settled().await?)["tags"]["step"], "2");

        group.patch(json!({"spec": {"managementPolicies": ["*"], "deletionPolicy": "Orphan"}})).await?;
        group.delete().await?;
        group.gone().await?;
        assert!(stack.azure.get(id(&differs)).is_some());

        // A list that says Delete means it, whatever deletionPolicy says.
        let heir =
            Manifest::group("rights-heir").importing("rights").spec(json!({"deletionPolicy": "Orphan"}));
        let heir = trestle.apply(&heir.with(allow(&["Observe", "Delete"])).text()).await?;
        heir.settled().await?;
        heir.delete().await?;
        heir.gone().await?;
        assert_eq!(stack.azure.get(id(&differs)), None);
        Ok(())
    });
}

#[test]
fn what_only_init_provider_sets_is_used_once_and_then_left_to_the_cloud() {
    story(async |stack, trestle| {
        seed_group(stack, "initial");
        let initial =
            json!({"idleTimeoutInMinutes": 10, "tags": {"team": "ignored", "born": "here", "note": "new"}});
        let manifest = Manifest::address("initial")
            .fields(json!({"resourceGroupName": "initial", "tags": {"team": "web"}}))
            .spec(json!({"initProvider": initial}));
        let address = trestle.apply(&manifest.text()).await?;
        let created = address.settled().await?;
        assert_eq!(in_azure(stack, &created)["properties"]["idleTimeoutInMinutes"], 10);
        assert_eq!(in_azure(stack, &created)["tags"], json!({"team": "web", "born": "here", "note": "new"}));

        let drift =
            json!({"properties": {"idleTimeoutInMinutes": 20}, "tags": {"born": "there", "note": null}});
        stack.azure.drift(id(&created), &drift);
        let drifted = address.reconcile().await?;
        assert_eq!(drifted.at("/status/lastOperation/sequence"), 1, "{drifted:?}");
        let inherited = drifted.items("/status/inherited");
        assert!(inherited.contains(&json!("spec.initProvider.idleTimeoutInMinutes")), "{inherited:?}");

        address.edit(json!({"tags": {"team": "data"}})).await?;
        let updated = in_azure(stack, &address.settled().await?);
        assert_eq!(updated["properties"]["idleTimeoutInMinutes"], 20);
        assert_eq!(updated["tags"], json!({"team": "data", "born": "there"}));
        Ok(())
    });
}

#[test]
fn an_import_inherits_what_its_spec_leaves_out_until_the_spec_sets_it() {
    story(async |stack, trestle| {
        let address_id = format!("{}/publicIPAddresses/legacy", seed_group(stack, "legacy"));
        let properties = json!({
            "publicIPAllocationMethod": "Static", "publicIPAddressVersion": "IPv4", "idleTimeoutInMinutes": 15,
        });
        let sku = json!({"name": "Standard", "tier": "Regional"});
        let body =
            json!({"location": "westeurope", "sku": sku, "tags": {"by": "hand"}, "properties": properties});
        stack.azure.seed(&address_id, body);
        let manifest =
            Manifest::address("legacy").importing("legacy").fields(json!({"resourceGroupName": "legacy"}));
        let address = trestle.apply(&manifest.text()).await?;
        let imported = address.settled().await?;
        let both = json!(["spec.forProvider.idleTimeoutInMinutes", "spec.forProvider.tags"]);
        assert_eq!(imported.at("/status/inherited"), &both);

        stack.azure.drift(&address_id, &json!({"tags": {"by": "policy"}}));
        assert_eq!(address.reconcile().await?.text("/status/atProvider/tags/by"), "policy");
        assert!(stack.azure.traffic.writes("/legacy$").is_empty());
        for version in address.versions_after(Mark::START).await? {
            assert_eq!(version.at("/spec/forProvider"), &manifest.0["spec"]["forProvider"]);
        }

        address.edit(json!({"tags": {"by": "spec"}})).await?;
        let set = address.settled().await?;
        assert_eq!(set.items("/status/inherited"), ["spec.forProvider.idleTimeoutInMinutes"]);
        assert_eq!(in_azure(stack, &set)["tags"], json!({"by": "spec"}));
        address.edit(json!({"tags": null})).await?;
        let unset = in_azure(stack, &address.settled().await?);
        assert_eq!(unset["tags"], json!({}));
        assert_eq!(unset["properties"]["idleTimeoutInMinutes"], 15);
        Ok(())
    });
}

#[test]
fn without_late_initialize_an_import_is_made_to_match_its_spec_and_polled_as_annotated() {
    story(async |stack, trestle| {
        let id = Azure::group_id("exact");
        stack.azure.seed(&id, json!({"location": "westeurope", "tags": {"by": "hand"}}));
        let manifest = Manifest::group("exact")
            .importing("exact")
            .metadata(json!({"annotations": {"crossplane.io/poll-interval": "1s"}}))
            .spec(json!({"managementPolicies": ["Observe", "Create", "Update", "Delete"]}));
        let group = trestle.apply(&manifest.text()).await?;
        let imported = group.settled().await?;
        assert_eq!(in_azure(stack, &imported)["tags"], json!({}));

        stack.azure.drift(&id, &json!({"tags": {"by": "hand"}}));
        let polled =
            group.until("is polled", |now| now.finished_after(&imported) && now.is_settled()).await?;
        assert_eq!(polled.text("/status/lastOperation/trigger"), "Drift");
        assert_eq!(in_azure(stack, &polled)["tags"], json!({}));
        group.delete().await?;
        group.gone().await
    });
}
