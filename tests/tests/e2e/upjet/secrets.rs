//! Keys that only the cloud knows, and passwords that nobody has chosen.

use serde_json::json;
use trestle_tests::fake::Azure;

use super::{Manifest, in_azure, seed_group};
use crate::world::{assert_mentions, assert_settled, story};

#[test]
fn a_search_services_query_keys_are_in_its_connection_secret_alone() {
    story(async |stack, _| {
        let trestle = stack.pair("search", "azurerm_search_service").start().await?;
        seed_group(stack, "search");
        let fields = json!({"resourceGroupName": "search", "location": "westeurope", "sku": "basic"});
        let manifest = Manifest::new("search.azure.upbound.io/v1beta1", "Service", "search", fields)
            .spec(json!({"writeConnectionSecretToRef": {"namespace": "default", "name": "search"}}));
        let ready = trestle.apply(&manifest.text()).await?.concluded().await?;
        assert_settled(&ready);
        let key = &stack.read_secret("search").await?.unwrap()["attribute.query_keys.0.key"];
        assert_eq!(ready.text("/status/atProvider/queryKeys/0/name"), "first");
        assert!(!key.is_empty() && !format!("{ready:?}").contains(key), "{ready:?}");
        Ok(())
    });
}

#[test]
fn a_password_is_generated_once_and_only_into_a_plain_secret_that_has_none() {
    story(async |stack, _| {
        let trestle = stack.pair("generated", "azurerm_postgresql_flexible_server").start().await?;
        seed_group(stack, "generated");
        let server = |name: &str| {
            let fields = json!({
                "resourceGroupName": "generated",
                "location": "westeurope",
                "version": "16",
                "skuName": "B_Standard_B1ms",
                "administratorLogin": "operator",
                "autoGeneratePassword": true,
                "administratorPasswordSecretRef": {"namespace": "default", "name": name, "key": "password"},
            });
            Manifest::new("dbforpostgresql.azure.upbound.io/v1beta2", "FlexibleServer", name, fields)
        };
        stack.secret("generated-beside", "user", "operator").await?;
        stack.secret("generated-given", "password", "Chosen-By-Hand-7").await?;
        for name in ["generated-new", "generated-beside", "generated-given"] {
            let object = trestle.apply(&server(name).text()).await?;
            assert_settled(&object.concluded().await?);
            let again = object.reconcile().await?;
            let secret = stack.read_secret(name).await?.unwrap();
            assert_eq!(
                in_azure(stack, &again)["properties"]["administratorLoginPassword"],
                secret["password"]
            );
            assert_eq!(again.at("/status/lastOperation/sequence"), 1);
            assert_eq!(secret.contains_key("user"), name == "generated-beside");
            assert_eq!(secret["password"].len(), if name == "generated-given" { 16 } else { 27 });
        }

        let metadata = json!({"name": "generated-typed"});
        stack
            .apply(
                json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": "acme.test/own"}),
            )
            .await?;
        let refused = trestle.apply(&server("generated-typed").text()).await?.concluded().await?;
        assert_mentions(&refused.condition("Synced").message, "it has the type acme.test/own");

        let observer = server("generated-observer").importing("generated-new");
        let observer =
            trestle.apply(&observer.spec(json!({"managementPolicies": ["Observe"]})).text()).await?;
        observer.condition("Synced", "Unknown", "WaitingForSecret").await?;
        assert_eq!(stack.read_secret("generated-observer").await?, None);
        Ok(())
    });
}

#[test]
fn an_api_subscription_is_displayed_under_its_external_name_by_default() {
    story(async |stack, _| {
        let trestle = stack.pair("displayed", "azurerm_api_management_subscription").start().await?;
        seed_group(stack, "displayed");
        let service =
            format!("{}/providers/Microsoft.ApiManagement/service/apis", Azure::group_id("displayed"));
        stack.azure.seed(&service, json!({"location": "westeurope"}));
        let fields = json!({"resourceGroupName": "displayed", "apiManagementName": "apis"});
        let manifest =
            Manifest::new("apimanagement.azure.upbound.io/v1beta1", "Subscription", "displayed", fields);
        let ready = trestle.apply(&manifest.importing("partner").text()).await?.concluded().await?;
        assert_settled(&ready);
        assert_eq!(in_azure(stack, &ready)["properties"]["displayName"], "partner");
        Ok(())
    });
}
