//! A change that destroys something waits for a person.

use http::Method;
use serde_json::json;
use trestle_tests::{Snapshot, examples, fake::Azure};

use crate::world::{assert_mentions, story};

const APPROVED_PLAN: &str = "trestle.dev/approved-plan";

#[test]
fn a_change_of_location_is_held_until_its_own_plan_is_approved() {
    story(async |stack, trestle| {
        let location = || stack.azure.get(&Azure::group_id("moving")).unwrap()["location"].clone();
        let is_held =
            |now: &Snapshot| now.is("Ready", "False", "ReplacementRequired") && now.is_current("Ready");
        let group = trestle.apply(&examples::resource_group("moving")).await?;
        group.settled().await?;

        group.edit(json!({"location": "northeurope"})).await?;
        let held = group.until("is held", is_held).await?;
        assert!(held.is("Synced", "False", "ReplacementRequired"), "{held:?}");
        assert_eq!(held.condition("Stalled").status, "True");
        assert_mentions(&held.condition("Ready").message, "spec.forProvider.location");
        let change = json!({
            "path": "spec.forProvider.location",
            "from": "westeurope",
            "to": "northeurope",
            "forcesReplacement": true,
        });
        assert!(held.items("/status/plan/changes").contains(&change), "{held:?}");
        assert_eq!(stack.azure.traffic.writes("/moving$"), [Method::PUT]);

        let plan = held.text("/status/plan/id");
        group.annotate(APPROVED_PLAN, plan).await?;
        let replaced = group.settled().await?;
        assert_eq!(location(), "northeurope");
        assert!(replaced.at("/status/plan").is_null(), "{replaced:?}");

        // The annotation is still there, and must not let the next replacement through.
        group.edit(json!({"location": "uksouth"})).await?;
        assert_ne!(group.until("is held again", is_held).await?.text("/status/plan/id"), plan);
        group.edit(json!({"location": "northeurope"})).await?;
        group.settled().await?;
        assert_eq!(stack.azure.traffic.writes("/moving$"), [Method::PUT, Method::DELETE, Method::PUT]);
        Ok(())
    });
}

#[test]
fn under_approval_always_a_create_and_an_update_wait_too() {
    story(async |stack, _| {
        let trestle = stack.pair("careful", "restapi_object").flag("--approval", "always").start().await?;
        let writes = || stack.rest.traffic.writes("^/careful");
        let has_plan = |now: &Snapshot| !now.text("/status/plan/id").is_empty() && now.is_current("Synced");

        let widget = trestle.apply(&examples::rest_object("careful")).await?;
        let waiting = widget.until("shows its plan", has_plan).await?;
        assert!(waiting.is("Ready", "False", "Waiting"), "{waiting:?}");
        assert!(writes().is_empty());
        widget.annotate(APPROVED_PLAN, waiting.text("/status/plan/id")).await?;
        widget.settled().await?;

        widget.edit(json!({"data": r#"{"colour": "green"}"#})).await?;
        let waiting = widget.until("shows its plan", has_plan).await?;
        assert_eq!(waiting.condition("Synced").status, "Unknown");
        assert_mentions(&waiting.condition("Synced").message, APPROVED_PLAN);
        assert_eq!(writes(), [Method::POST]);
        widget.annotate(APPROVED_PLAN, waiting.text("/status/plan/id")).await?;
        widget.settled().await?;
        assert_eq!(stack.rest.list("/careful")[0]["colour"], "green");
        Ok(())
    });
}
