//! A resource that exists already is taken over only when the user says so.

use serde_json::json;
use trestle_tests::{examples, fake::Azure};

use crate::world::{assert_mentions, story};

fn with_external_name(manifest: &str, name: &str) -> String {
    manifest.replace(
        "metadata:\n",
        &format!("metadata:\n  annotations: {{crossplane.io/external-name: {name}}}\n"),
    )
}

#[test]
fn an_external_name_imports_an_azure_resource_without_writing_to_it() {
    story(async |stack, trestle| {
        let id = Azure::group_id("heirloom");
        stack.azure.seed(&id, json!({"location": "westeurope", "tags": {"team": "platform"}}));

        let group =
            trestle.apply(&with_external_name(&examples::resource_group("importer"), "heirloom")).await?;
        assert_eq!(group.settled().await?.text("/status/atProvider/id"), id);
        assert!(stack.azure.traffic.writes("/(heirloom|importer)$").is_empty());

        group.edit(json!({"tags": {"team": "data"}})).await?;
        group.settled().await?;
        assert_eq!(stack.azure.get(&id).unwrap()["tags"]["team"], "data");
        Ok(())
    });
}

#[test]
fn with_no_profile_the_external_name_is_the_terraform_id() {
    story(async |stack, trestle| {
        let admin = "admin_default";
        stack.postgres.sql(&format!("SET ROLE {admin}; CREATE ROLE veteran LOGIN PASSWORD 'old'")).await?;
        let oid = async || stack.postgres.sql("SELECT oid FROM pg_roles WHERE rolname = 'veteran'").await;
        let original = oid().await?;

        let [_, role] = trestle.apply_all(&with_external_name(&examples::role("veteran"), "veteran")).await?;
        assert_eq!(role.settled().await?.text("/status/atProvider/id"), "veteran");
        assert_eq!(oid().await?, original);
        assert!(stack.postgres.logs_in("veteran", "first-password").await?);
        Ok(())
    });
}

#[test]
fn a_name_that_is_taken_is_a_conflict_and_deleting_the_object_spares_the_resource() {
    story(async |stack, trestle| {
        let id = Azure::group_id("taken");
        stack.azure.seed(&id, json!({"location": "westeurope", "tags": {"team": "theirs"}}));

        let group = trestle.apply(&examples::resource_group("taken")).await?;
        let conflict = group.condition("Ready", "False", "Conflict").await?;
        assert!(conflict.is("Synced", "False", "Conflict"), "{conflict:?}");
        assert_mentions(&conflict.condition("Ready").message, "crossplane.io/external-name");
        assert_eq!(conflict.external_name(), "", "setting it would read as consent to adopt");

        group.delete().await?;
        group.gone().await?;
        assert!(stack.azure.traffic.writes("/taken$").is_empty());
        Ok(())
    });
}

#[test]
fn setting_the_external_name_resolves_a_conflict() {
    story(async |stack, trestle| {
        let id = Azure::group_id("claimed");
        stack.azure.seed(&id, json!({"location": "westeurope", "tags": {"team": "theirs"}}));
        let group = trestle.apply(&examples::resource_group("claimed")).await?;
        group.condition("Ready", "False", "Conflict").await?;

        group.annotate("crossplane.io/external-name", "claimed").await?;
        group.settled().await?;
        assert_eq!(stack.azure.get(&id).unwrap()["tags"]["team"], "platform");
        Ok(())
    });
}
