//! A create whose ID only the cloud's answer tells. Repeating it would make a second resource.

use anyhow::Result;
use http::Method;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Pair, Snapshot, Stack, fake::Azure};

use super::{
    applies_have_ended, assert_never_ready, assert_owns_the_only_resource, held_create, journal_is_empty,
    rest_writes,
};
use crate::world::{assert_mentions, story};

const EXTERNAL_NAME: &str = "crossplane.io/external-name";
const CREATE_PENDING: &str = "crossplane.io/external-create-pending";

/// Kills the bridge during a create. Returns the stalled object, and the ID that it never learnt.
async fn lose_create(stack: &Stack, trestle: &Pair<'_>, name: &str) -> Result<(Object, String)> {
    let (widget, hold) = held_create(stack, trestle, name).await?;
    trestle.bridge.kill().await?;
    hold.release();
    trestle.start_bridge().await?;

    let stalled = widget.condition("Stalled", "True", "CreateOutcomeUnknown").await?;
    let message = stalled.condition("Stalled").message;
    assert_mentions(
        &message,
        &format!("set the annotation {EXTERNAL_NAME} to the ID that the provider imports"),
    );
    assert_mentions(&message, &format!("remove the annotation {CREATE_PENDING}"));
    widget.reconcile().await?;
    assert_never_ready(&widget).await?;
    assert_eq!(rest_writes(stack, name), [Method::POST]);
    Ok((widget, stack.rest.list(&format!("/{name}"))[0]["id"].as_str().unwrap().to_owned()))
}

#[test]
fn a_create_that_ends_while_the_controller_is_dead_is_ready_after_one_post() {
    story(async |stack, _| {
        let trestle = stack.pair("unattended", "restapi_object").start().await?;
        let (widget, hold) = held_create(stack, &trestle, "unattended").await?;

        trestle.controller.kill().await?;
        hold.release();
        applies_have_ended(&trestle).await?;
        trestle.start_controller().await?;

        assert_owns_the_only_resource(stack, &widget.settled().await?);
        assert_eq!(rest_writes(stack, "unattended"), [Method::POST]);
        journal_is_empty(&trestle).await
    });
}

#[test]
fn a_lost_create_is_taken_up_once_a_person_names_its_resource() {
    story(async |stack, _| {
        let trestle = stack.pair("lost-found", "restapi_object").start().await?;
        let (widget, id) = lose_create(stack, &trestle, "lost-found").await?;

        // This provider imports by path. A bare ID is found only by a read, and this one is not.
        widget.annotate(EXTERNAL_NAME, format!("{id}0")).await?;
        let says = |words| move |now: &Snapshot| now.condition("Synced").message.contains(words);
        widget.until("gives the form of the name", says("must be /<full path")).await?;
        widget.annotate(EXTERNAL_NAME, "/lost-found/mistyped").await?;
        widget.until("names the mistake", says("/lost-found/mistyped")).await?;
        assert_never_ready(&widget).await?;

        widget.annotate(EXTERNAL_NAME, format!("/lost-found/{id}")).await?;
        assert_eq!(widget.settled().await?.text("/status/atProvider/id"), id);
        let posts = rest_writes(stack, "lost-found").into_iter().filter(|method| method == Method::POST);
        assert_eq!(posts.count(), 1);
        Ok(())
    });
}

#[test]
fn a_lost_create_is_repeated_once_a_person_says_that_it_left_nothing() {
    story(async |stack, _| {
        let trestle = stack.pair("lost-absent", "restapi_object").start().await?;
        let (widget, id) = lose_create(stack, &trestle, "lost-absent").await?;

        stack.rest.remove(&format!("/lost-absent/{id}"));
        widget.annotate(CREATE_PENDING, Json::Null).await?;
        assert_owns_the_only_resource(stack, &widget.settled().await?);
        assert_eq!(rest_writes(stack, "lost-absent"), [Method::POST, Method::POST]);
        Ok(())
    });
}

#[test]
fn a_lost_create_blocks_deletion_until_its_resource_is_named_and_then_deletes_it() {
    story(async |stack, _| {
        let trestle = stack.pair("lost-deleted", "restapi_object").start().await?;
        let (widget, id) = lose_create(stack, &trestle, "lost-deleted").await?;

        widget.delete().await?;
        let blocked = widget.reconcile().await?;
        assert!(blocked.is("Stalled", "True", "CreateOutcomeUnknown"), "{blocked:?}");
        assert_eq!(blocked.items("/metadata/finalizers").len(), 1);

        widget.annotate(EXTERNAL_NAME, format!("/lost-deleted/{id}")).await?;
        widget.gone().await?;
        assert_eq!(rest_writes(stack, "lost-deleted"), [Method::POST, Method::DELETE]);
        assert!(stack.rest.list("/lost-deleted").is_empty());
        Ok(())
    });
}

#[test]
fn a_lost_create_is_found_by_a_data_source_and_a_stranger_of_that_name_is_not_taken() {
    story(async |stack, _| {
        let profile = "{format: 1, provider: azurerm, api: {group: sought.example.org, version: v1}, not_found: was not found,
            resources: {azurerm_resource_group: {kind: Group, lookup_by: [name]}}}";
        let trestle = stack.pair("sought", "azurerm_resource_group").profile(profile)?.start().await?;
        let mut config = stack.configure_azure("sought").await?.get().await?.at("").clone();
        (config["apiVersion"], config["metadata"]) =
            ("sought.example.org/v1".into(), json!({"name": "default"}));
        stack.apply(config).await?;
        let group = async |name: &str| {
            let spec = json!({"forProvider": {"name": name, "location": "westeurope"}});
            let manifest = json!({"apiVersion": "sought.example.org/v1", "kind": "Group", "metadata": {"name": name}, "spec": spec});
            trestle.apply(&manifest.to_string()).await
        };

        let hold = stack.azure.traffic.hold("/sought$");
        let ours = group("sought").await?;
        hold.reached().await?;
        trestle.bridge.kill().await?;
        hold.release();
        trestle.start_bridge().await?;
        assert_eq!(ours.settled().await?.external_name(), Azure::group_id("sought"));
        assert_eq!(stack.azure.traffic.writes("/sought$"), [Method::PUT]);

        stack.azure.seed(&Azure::group_id("sought-too"), json!({"location": "westeurope"}));
        let refused = group("sought-too").await?.condition("Stalled", "True", "Conflict").await?;
        assert_mentions(&refused.condition("Stalled").message, &Azure::group_id("sought-too"));
        assert_eq!(stack.azure.traffic.writes("/sought-too$"), [Method::PUT; 0]);
        Ok(())
    });
}
