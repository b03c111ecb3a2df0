//! A field that the spec leaves out follows the cloud, and is never lost without a word.

use anyhow::Result;
use http::Method;
use serde_json::{Value as Json, json};
use trestle_tests::{
    Object, Pair, Snapshot, Stack,
    fake::{Azure, Fault},
};

use crate::world::{assert_settled, story};

const TAGS: &str = "spec.forProvider.tags";

fn inherits(version: &Snapshot, path: &str) -> bool {
    version.items("/status/inherited").contains(&json!(path))
}

/// Adopts a group that has the tag `by: hand`, with a spec that has no tags.
async fn adopt_tagged_group(stack: &Stack, trestle: &Pair<'_>, name: &str) -> Result<Object> {
    stack.azure.seed(&Azure::group_id(name), json!({"location": "westeurope", "tags": {"by": "hand"}}));
    let manifest = json!({
        "apiVersion": "azure.upbound.io/v1beta1",
        "kind": "ResourceGroup",
        "metadata": {"name": name, "annotations": {"crossplane.io/external-name": name}},
        "spec": {"forProvider": {"location": "westeurope"}},
    });
    let group = trestle.apply(&manifest.to_string()).await?;
    assert!(inherits(&group.settled().await?, TAGS));
    Ok(group)
}

#[test]
fn inherited_tags_outlast_an_edit_that_the_cloud_refused_and_that_was_taken_back() {
    story(async |stack, trestle| {
        let group = adopt_tagged_group(stack, trestle, "second-thoughts").await?;
        let (traffic, path) = (&stack.azure.traffic, "/second-thoughts$");

        let lock = traffic.fail(path, Fault::saying("The scope is locked."));
        group.edit(json!({"tags": {"by": "spec"}})).await?;
        group.condition("Ready", "False", "UpdateFailed").await?;
        // The lock stays until the controller has seen this, so that no retry of the edit gets through.
        group.edit(json!({"tags": null})).await?;
        group.concluded().await?;
        drop(lock);

        group.reconcile().await?;
        let healed = group.settled().await?;
        assert_eq!(
            stack.azure.get(&Azure::group_id("second-thoughts")).unwrap()["tags"],
            json!({"by": "hand"})
        );
        assert!(inherits(&healed, TAGS), "{healed:?}");
        Ok(())
    });
}

#[test]
fn the_plan_of_a_replacement_shows_that_inherited_tags_will_be_lost() {
    story(async |stack, trestle| {
        let group = adopt_tagged_group(stack, trestle, "uprooted").await?;

        group.edit(json!({"location": "northeurope"})).await?;
        let held = group.condition("Ready", "False", "ReplacementRequired").await?;
        assert_eq!(held.text("/status/plan/action"), "Replace");
        let changes = held.items("/status/plan/changes");
        let change_to = |path: &str| {
            let found = changes.iter().find(|change| change["path"].as_str().unwrap().starts_with(path));
            found.unwrap_or_else(|| panic!("the plan does not mention {path}: {changes:?}"))
        };
        assert_eq!(change_to("spec.forProvider.location")["to"], "northeurope");
        let loss = change_to(TAGS);
        assert!(loss["from"].to_string().contains("hand") && loss["to"].is_null(), "{loss}");

        group.approve(&held).await?;
        group.settled().await?;
        let successor = stack.azure.get(&Azure::group_id("uprooted")).unwrap();
        assert_eq!(successor["location"], "northeurope");
        assert_eq!(successor["tags"]["by"], Json::Null);
        assert_eq!(stack.azure.traffic.writes("/uprooted$"), [Method::DELETE, Method::PUT]);
        Ok(())
    });
}

#[test]
fn a_sql_server_keeps_the_key_that_its_transparent_data_encryption_sets_later() {
    story(async |stack, _| {
        let trestle = stack.pair("encrypted", "azurerm_mssql_server").start().await?;
        let group = Azure::group_id("encrypted");
        let id = format!("{group}/providers/Microsoft.Sql/servers/encrypted");
        stack.azure.seed(&group, json!({"location": "westeurope"}));
        stack.secret("encrypted-login", "password", "Correct-Horse-7").await?;
        let manifest = json!({
            "apiVersion": "sql.azure.upbound.io/v1beta2",
            "kind": "MSSQLServer",
            "metadata": {"name": "encrypted"},
            "spec": {"forProvider": {
                "resourceGroupName": "encrypted",
                "location": "westeurope",
                "version": "12.0",
                "administratorLogin": "operator",
                "administratorLoginPasswordSecretRef":
                    {"namespace": "default", "name": "encrypted-login", "key": "password"},
            }},
        });
        let server = trestle.apply(&manifest.to_string()).await?;
        assert_settled(&server.concluded().await?);
        let writes = || stack.azure.traffic.writes("/servers/encrypted");
        let of_the_create = writes();

        let key = "https://keys.vault.invalid/keys/disk/0123456789abcdef0123456789abcdef";
        stack.azure.drift(&id, &json!({"properties": {"keyId": key}}));
        let followed = server.reconcile().await?;
        assert_settled(&followed);
        assert!(
            inherits(&followed, "spec.forProvider.transparentDataEncryptionKeyVaultKeyId"),
            "{followed:?}"
        );
        assert_eq!(followed.text("/status/atProvider/transparentDataEncryptionKeyVaultKeyId"), key);
        assert_eq!(writes(), of_the_create);

        server.edit(json!({"tags": {"team": "data"}})).await?;
        assert_settled(&server.concluded().await?);
        assert_eq!(stack.azure.get(&id).unwrap()["properties"]["keyId"], key);
        Ok(())
    });
}

#[test]
fn only_a_field_that_was_never_given_and_has_no_default_starts_to_follow_the_cloud() {
    story(async |stack, trestle| {
        stack.azure.seed(&Azure::group_id("latecomer"), json!({"location": "westeurope"}));
        let manifest = json!({
            "apiVersion": "network.azure.upbound.io/v1beta1",
            "kind": "PublicIP",
            "metadata": {"name": "latecomer"},
            "spec": {"forProvider": {
                "resourceGroupName": "latecomer", "location": "westeurope", "allocationMethod": "Static",
            }},
        });
        let address = trestle.apply(&manifest.to_string()).await?;
        let id = address.settled().await?.text("/status/atProvider/id").to_owned();
        let in_azure = || stack.azure.get(&id).unwrap();
        let drift = async |patch: Json| {
            stack.azure.drift(&id, &patch);
            address.reconcile().await?;
            address.settled().await
        };

        let followed = drift(json!({"tags": {"by": "policy"}})).await?;
        assert_eq!(in_azure()["tags"], json!({"by": "policy"}));
        assert_eq!(followed.items("/status/inherited"), [TAGS]);
        assert_eq!(stack.azure.traffic.writes("/publicIPAddresses/latecomer$"), [Method::PUT]);

        let repaired = drift(json!({"properties": {"idleTimeoutInMinutes": 20}})).await?;
        assert_eq!(in_azure()["properties"]["idleTimeoutInMinutes"], 4, "the provider's default");
        assert_eq!(in_azure()["tags"], json!({"by": "policy"}));
        assert_eq!(repaired.items("/status/inherited"), [TAGS]);

        for tags in [json!({"by": "spec"}), Json::Null] {
            address.edit(json!({"tags": tags})).await?;
            address.settled().await?;
        }
        assert_eq!(in_azure()["tags"], json!({}));
        let unset = drift(json!({"tags": {"by": "policy"}})).await?;
        assert_eq!(in_azure()["tags"], json!({}), "the spec has dropped them");
        assert!(!inherits(&unset, TAGS), "{unset:?}");
        Ok(())
    });
}
