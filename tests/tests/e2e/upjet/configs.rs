//! Whose credentials a resource is managed with.

use serde_json::json;
use trestle_tests::fake::Azure;

use super::{Manifest, id, in_azure, namespaced_config, seed_group};
use crate::world::{assert_mentions, story};

#[test]
fn a_revoked_client_secret_is_reported_and_its_successor_works_without_a_restart() {
    story(async |stack, trestle| {
        let credentials = |secret: &str| {
            let mut credentials = Azure::credentials();
            credentials["clientSecret"] = secret.into();
            credentials
        };
        stack.configure_azure("expiring").await?;
        let secret =
            stack.secret("azure-expiring", "credentials", &credentials("expiring-old").to_string()).await?;
        let group = Manifest::group("expiring").spec(json!({"providerConfigRef": {"name": "expiring"}}));
        let group = trestle.apply(&group.text()).await?;
        group.settled().await?;

        stack.azure.revoke("expiring-old");
        group.edit(json!({"tags": {"signed": "anew"}})).await?;
        let refused = group.condition("Synced", "False", "ReconcileError").await?;
        assert_mentions(&refused.condition("Synced").message, "was revoked");

        // Of several, the first is used.
        let several = json!([credentials("expiring-new"), credentials("expiring-old")]);
        secret.set_key("credentials", &several.to_string()).await?;
        assert_eq!(in_azure(stack, &group.settled().await?)["tags"]["signed"], "anew");
        Ok(())
    });
}

#[test]
fn a_team_adopts_by_name_through_its_own_config_once_its_namespace_is_trusted() {
    story(async |stack, _| {
        let pair = stack.pair("tenant", "azurerm_resource_group").switch("--adopt-by-name");
        let trestle = pair.start().await?;
        let here = json!({"namespace": "tenant"});
        stack.apply(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "tenant"}})).await?;
        let data = json!({"credentials": Azure::credentials().to_string()});
        let metadata = json!({"namespace": "tenant", "name": "tenant"});
        stack
            .apply(json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data}))
            .await?;
        // It names a Secret in `default`, and gets the one in its own namespace.
        let config = Manifest(namespaced_config(stack, "ProviderConfig", "tenant")).metadata(here.clone());
        let config = stack.apply(config.0).await?;

        seed_group(stack, "tenant");
        let group = Manifest::group("tenant")
            .with(json!({"apiVersion": "azure.m.upbound.io/v1beta1"}))
            .metadata(here)
            .spec(json!({"providerConfigRef": {"kind": "ProviderConfig", "name": "tenant"}}));
        let group = trestle.apply(&group.text()).await?;
        let refused = group.condition("Synced", "False", "ReconcileError").await?;
        assert_mentions(&refused.condition("Synced").message, "--trust-namespaces");
        assert!(stack.azure.traffic.requests("/tenant$").is_empty());

        trestle.controller.set_flag("--trust-namespaces", "ten*");
        trestle.restart_controller().await?;
        let adopted = group.settled().await?;
        assert_eq!((id(&adopted), adopted.external_name()), (Azure::group_id("tenant").as_str(), "tenant"));
        assert!(stack.azure.traffic.writes("/tenant$").is_empty());
        config.until("counts its user", |now| now.at("/status/users") == 1).await.map(drop)
    });
}
