//! Settings that exist as soon as their parent does, and resources that upjet names by their whole ID.

use http::Method;
use serde_json::{Value as Json, json};
use trestle_tests::fake::{Azure, Fault};

use super::{Manifest, NETWORK, id, seed_group};
use crate::world::{assert_mentions, assert_settled, story};

const IDENTITIES: &str = "managedidentity.azure.upbound.io/v1beta1";

fn dns_servers(name: &str, network: &str) -> String {
    let fields = json!({"virtualNetworkId": network, "dnsServers": ["10.0.0.53"]});
    Manifest::new(NETWORK, "VirtualNetworkDNSServers", name, fields).text()
}

fn identity(name: &str, group: &str) -> Manifest {
    let fields = json!({"name": "worker", "resourceGroupName": group, "location": "westeurope"});
    Manifest::new(IDENTITIES, "UserAssignedIdentity", name, fields)
}

fn identity_id(group: &str) -> String {
    format!("{}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/worker", Azure::group_id(group))
}

#[test]
fn a_setting_that_always_exists_is_set_by_one_object_and_reset_only_by_one_that_has_set_it() {
    story(async |stack, _| {
        let trestle = stack.pair("setting", "azurerm_virtual_network_dns_servers").start().await?;
        let network = format!("{}/virtualNetworks/setting", seed_group(stack, "setting"));
        let theirs = json!({"dhcpOptions": {"dnsServers": ["10.9.9.9"]}});
        stack.azure.seed(&network, json!({"location": "westeurope", "properties": theirs}));
        let servers = || stack.azure.get(&network).unwrap()["properties"]["dhcpOptions"]["dnsServers"].take();

        let refusal = stack.azure.traffic.fail("/virtualNetworks/setting$", Fault::saying("Not now."));
        let refused = trestle.apply(&dns_servers("setting-refused", &network)).await?;
        refused.until("has tried twice", |now| now.at("/status/lastOperation/sequence") == 2).await?;
        refused.delete().await?;
        refused.gone().await?;
        drop(refusal);
        assert_eq!(servers(), json!(["10.9.9.9"]));

        let first = trestle.apply(&dns_servers("setting", &network)).await?;
        assert_settled(&first.concluded().await?);
        assert_eq!(servers(), json!(["10.0.0.53"]));
        let second = trestle.apply(&dns_servers("setting-again", &network)).await?;
        assert_mentions(
            &second.condition("Stalled", "True", "Conflict").await?.condition("Stalled").message,
            "is managed by",
        );
        second.delete().await?;
        second.gone().await?;
        assert_eq!(servers(), json!(["10.0.0.53"]));

        first.delete().await?;
        first.gone().await?;
        assert!([json!([]), Json::Null].contains(&servers()), "{}", servers());
        Ok(())
    });
}

#[test]
fn a_lost_create_of_a_setting_is_repeated_although_a_read_finds_it() {
    story(async |stack, _| {
        let trestle = stack.pair("reset", "azurerm_virtual_network_dns_servers").start().await?;
        let network = format!("{}/virtualNetworks/reset", seed_group(stack, "reset"));
        stack.azure.seed(&network, json!({"location": "westeurope"}));
        let hold = stack.azure.traffic.hold("/virtualNetworks/reset$");
        let setting = trestle.apply(&dns_servers("reset", &network)).await?;
        hold.reached().await?;
        trestle.kill_provider().await?;
        hold.release();
        assert_eq!(setting.settled().await?.text("/status/lastOperation/type"), "Create");
        assert_eq!(stack.azure.traffic.writes("/virtualNetworks/reset$"), [Method::PUT, Method::PUT]);
        Ok(())
    });
}

#[test]
fn an_identity_is_observed_by_its_spec_its_short_name_or_its_id_in_another_subscription() {
    story(async |stack, trestle| {
        seed_group(stack, "short");
        let (here, body) = (identity_id("short"), json!({"location": "westeurope"}));
        let elsewhere = here.replace("/00000000-", "/99999999-");
        stack.azure.seed(&here, body.clone());
        stack.azure.seed(&elsewhere, body);
        let observer = |name| identity(name, "short").spec(json!({"managementPolicies": ["Observe"]}));
        let mut observers = Vec::new();
        for (manifest, expected) in [
            (observer("short-by-spec"), &here),
            (observer("short-by-name").importing("worker").fields(json!({"name": null})), &here),
            (observer("short-by-id").importing(&elsewhere), &elsewhere),
            (observer("short-misnamed").importing(&here).fields(json!({"name": "unused"})), &here),
        ] {
            let object = trestle.apply(&manifest.text()).await?;
            assert_settled(&object.concluded().await?);
            let seen = object.reconcile().await?;
            assert_settled(&seen);
            assert_eq!([id(&seen), seen.text("/status/externalName")], [expected; 2]);
            observers.push(object);
        }
        // The last one's spec has never named its resource.
        for (object, reason) in
            observers.iter().zip(["TargetChanged", "TargetChanged", "TargetChanged", "ReconcileSuccess"])
        {
            object.patch(json!({"spec": {"forProvider": {"resourceGroupName": "short-other"}}})).await?;
            assert_eq!(object.concluded().await?.condition("Synced").reason, reason);
        }
        assert_eq!(stack.azure.traffic.writes("/resourceGroups/short/"), [Method::GET; 0]);
        Ok(())
    });
}

#[test]
fn an_identity_that_somebody_else_has_made_is_not_taken_for_the_objects_own() {
    story(async |stack, trestle| {
        seed_group(stack, "stranger");
        stack.azure.seed(&identity_id("stranger"), json!({"location": "westeurope"}));
        let misnamed =
            trestle.apply(&identity("stranger-misnamed", "stranger").importing("absent").text()).await?;
        misnamed.condition("Stalled", "True", "Conflict").await?;
        misnamed.delete().await?;
        misnamed.gone().await?;

        // As upjet leaves an object whose create the provider refuses.
        let mut refused: Json = serde_json::from_str(&identity("stranger-refused", "stranger").text())?;
        refused["metadata"]["annotations"]["crossplane.io/external-create-failed"] =
            "2026-01-01T00:00:00Z".into();
        let refused = trestle.apply(&refused.to_string()).await?;
        let stalled = refused.condition("Stalled", "True", "RecordLost").await?;
        assert_mentions(&stalled.condition("Stalled").message, "nothing shows that this object has made");
        assert_eq!(stack.azure.traffic.writes("/resourceGroups/stranger/"), [Method::GET; 0]);
        Ok(())
    });
}

#[test]
fn a_lost_create_of_an_identity_is_found_without_a_person() {
    story(async |stack, _| {
        let trestle = stack.pair("unnamed", "azurerm_user_assigned_identity").start().await?;
        seed_group(stack, "unnamed");
        let hold = stack.azure.traffic.hold("/unnamed/.*/worker$");
        let object = trestle.apply(&identity("unnamed", "unnamed").text()).await?;
        hold.reached().await?;
        trestle.kill_provider().await?;
        assert_eq!(id(&object.settled().await?), identity_id("unnamed"));
        assert_eq!(stack.azure.traffic.writes("/unnamed/.*/worker$"), [Method::PUT]);
        Ok(())
    });
}

#[test]
fn a_url_in_an_id_has_the_domain_that_the_metadata_host_names() {
    story(async |stack, _| {
        let trestle = stack.pair("domain", "azurerm_key_vault_secret").start().await?;
        let vault = format!("{}/providers/Microsoft.KeyVault/vaults/safe", Azure::group_id("domain"));
        let manifest = Manifest::new(
            "keyvault.azure.upbound.io/v1beta1",
            "Secret",
            "domain",
            json!({"keyVaultId": vault}),
        );
        let manifest = manifest.importing("token/0123").spec(json!({"managementPolicies": ["Observe"]}));
        let missing = trestle.apply(&manifest.text()).await?.concluded().await?;
        assert_mentions(
            &missing.condition("Synced").message,
            &format!("https://safe.vault.{}/secrets/token/0123", stack.azure.domain()),
        );
        Ok(())
    });
}
