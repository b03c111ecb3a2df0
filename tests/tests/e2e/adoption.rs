//! A resource that exists already is taken over only when the user says so.

use anyhow::Result;
use http::Method;
use serde_json::json;
use trestle_tests::{
    Object, Pair, Snapshot, Stack,
    examples::{self, with_external_name},
    fake::Azure,
};

use crate::world::{assert_mentions, story};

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

const CREATE_SUCCEEDED: &str = "/metadata/annotations/crossplane.io~1external-create-succeeded";

/// Imports a group in northeurope with a spec that says westeurope. Returns the object, and its stalled version.
async fn import_misfit(
    stack: &Stack,
    trestle: &Pair<'_>,
    name: &str,
    approval: &str,
) -> Result<(Object, Snapshot)> {
    stack
        .azure
        .seed(&Azure::group_id(name), json!({"location": "northeurope", "tags": {"team": "platform"}}));
    let manifest = json!({
        "apiVersion": "azure.upbound.io/v1beta1",
        "kind": "ResourceGroup",
        "metadata": {
            "name": name,
            "annotations": {"crossplane.io/external-name": name, "trestle.dev/approval": approval},
        },
        "spec": {"forProvider": {"location": "westeurope", "tags": {"team": "platform"}}},
    });
    let group = trestle.apply(&manifest.to_string()).await?;
    let stalled = group.concluded().await?;
    assert_eq!(stack.azure.traffic.writes(&format!("/{name}$")), [""; 0], "it was written to unasked");
    assert!(stalled.is("Stalled", "True", "ReplacementRequired"), "{stalled:?}");
    Ok((group, stalled))
}

#[test]
fn deleting_an_import_that_does_not_fit_its_spec_spares_the_resource() {
    story(async |stack, trestle| {
        let (group, stalled) = import_misfit(stack, trestle, "misfit", "replace").await?;
        assert_mentions(&stalled.condition("Ready").message, "spec.forProvider.location");
        let last = group.reconcile().await?;

        group.delete().await?;
        group.gone().await?;
        assert_eq!(stack.azure.traffic.writes("/misfit$"), [""; 0], "it never was the object's");
        // Either would tell a controller with no record that the resource is this object's.
        assert!(last.at(CREATE_SUCCEEDED).is_null(), "{last:?}");
        assert!(last.at("/status/atProvider").is_null(), "{last:?}");
        Ok(())
    });
}

#[test]
fn an_import_that_does_not_fit_its_spec_is_replaced_only_when_approved_even_under_approval_never() {
    story(async |stack, trestle| {
        let (group, stalled) = import_misfit(stack, trestle, "misplaced", "never").await?;

        group.approve(&stalled).await?;
        group.settled().await?;
        assert_eq!(stack.azure.get(&Azure::group_id("misplaced")).unwrap()["location"], "westeurope");
        assert_eq!(stack.azure.traffic.writes("/misplaced$"), [Method::DELETE, Method::PUT]);
        Ok(())
    });
}

#[test]
fn an_import_owns_its_resource_once_its_spec_is_corrected_to_fit() {
    story(async |stack, trestle| {
        let (group, stalled) = import_misfit(stack, trestle, "refitted", "replace").await?;
        assert!(stalled.at(CREATE_SUCCEEDED).is_null(), "it is owned too early: {stalled:?}");

        group.edit(json!({"location": "northeurope"})).await?;
        assert_eq!(group.settled().await?.text("/status/atProvider/id"), Azure::group_id("refitted"));
        group.until("says that it owns the resource", |now| now.at(CREATE_SUCCEEDED).is_string()).await?;
        group.delete().await?;
        group.gone().await?;
        assert_eq!(stack.azure.traffic.writes("/refitted$"), [Method::DELETE]);
        Ok(())
    });
}
