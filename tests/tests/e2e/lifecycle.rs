//! The ordinary life of a resource, and what a user sees of it.

use http::Method;
use serde_json::json;
use trestle_tests::{Mark, examples, fake::Azure};

use crate::world::story;

#[test]
fn a_protocol_6_object_is_created_updated_repaired_and_deleted() {
    story(async |stack, _| {
        let (rest, traffic) = (&stack.rest, &stack.rest.traffic);
        let trestle = stack.pair("widgets", "restapi_object").flag("--poll", "1s").start().await?;
        let widget = trestle.apply(&examples::rest_object("widgets")).await?;
        let created = widget.settled().await?;
        assert_eq!(rest.list("/widgets"), [json!({"id": created.external_name(), "colour": "red"})]);
        let path = format!("/widgets/{}", created.external_name());

        widget.edit(json!({"data": r#"{"colour": "green"}"#})).await?;
        let updated = widget.settled().await?;
        assert_eq!(rest.get(&path).unwrap()["colour"], "green");
        assert_eq!(updated.text("/status/lastOperation/trigger"), "Spec");

        rest.put(&path, json!({"colour": "blue"}));
        let repaired = widget.until("is repaired", |now| now.finished_after(&updated)).await?;
        assert_eq!(rest.get(&path).unwrap()["colour"], "green");
        assert_eq!(repaired.text("/status/lastOperation/trigger"), "Drift");

        widget.delete().await?;
        widget.gone().await?;
        assert_eq!(rest.get(&path), None);
        assert_eq!(traffic.writes("^/widgets"), [Method::POST, Method::PUT, Method::PUT, Method::DELETE]);
        Ok(())
    });
}

#[test]
fn each_operation_shows_as_ongoing_for_as_long_as_the_cloud_works_on_it() {
    story(async |stack, trestle| {
        let hold = stack.azure.traffic.hold("/watched$");
        let group = trestle.apply(&examples::resource_group("watched")).await?;
        hold.reached().await?;
        let creating = group.get().await?;
        assert!(creating.is("AsyncOperation", "False", "Ongoing"), "{creating:?}");
        assert!(creating.is("Synced", "Unknown", "ReconcilePending"), "{creating:?}");
        assert!(creating.is("Ready", "False", "Creating"), "{creating:?}");
        assert_eq!(creating.condition("Reconciling").status, "True");
        assert_eq!(creating.text("/status/lastOperation/state"), "Running");
        hold.release();
        let created = group.settled().await?;
        assert!(created.is("AsyncOperation", "True", "Finished"), "{created:?}");
        assert_eq!(created.text("/status/lastOperation/state"), "Succeeded");
        assert_eq!(created.items("/status/conditions").last().unwrap()["type"], "Ready");
        assert_eq!(group.versions_after(Mark::START).await?[0].at("/status/observedGeneration"), -1);

        let hold = stack.azure.traffic.hold("/watched$");
        group.edit(json!({"tags": {"team": "data"}})).await?;
        hold.reached().await?;
        let updating = group.get().await?;
        assert!(updating.is("AsyncOperation", "False", "Ongoing"), "{updating:?}");
        assert_eq!(
            updating.condition("Ready"),
            created.condition("Ready"),
            "Ready must speak of the old spec"
        );
        hold.release();
        stack
            .cluster
            .kubectl(&[
                "wait",
                "--for=condition=Ready",
                "--timeout=2m",
                "resourcegroup.azure.upbound.io/watched",
            ])
            .await?;
        assert_eq!(group.get().await?.text("/status/atProvider/tags/team"), "data");

        let hold = stack.azure.traffic.hold("/watched$");
        group.delete().await?;
        hold.reached().await?;
        let deleting = group.get().await?;
        assert!(deleting.is("Ready", "False", "Deleting"), "{deleting:?}");
        hold.release();
        group.gone().await?;
        assert_eq!(stack.azure.get(&Azure::group_id("watched")), None);
        Ok(())
    });
}

#[test]
fn a_create_an_update_and_a_delete_each_leave_an_event() {
    story(async |_, trestle| {
        let group = trestle.apply(&examples::resource_group("eventful")).await?;
        group.settled().await?;
        group.edit(json!({"tags": {"team": "data"}})).await?;
        group.settled().await?;
        group.delete().await?;
        group.gone().await?;
        for reason in ["CreatedExternalResource", "UpdatedExternalResource", "DeletedExternalResource"] {
            assert_eq!(group.event(reason).await?.kind, "Normal");
        }
        Ok(())
    });
}

#[test]
fn kubectl_get_shows_synced_ready_and_the_external_name() {
    story(async |stack, trestle| {
        trestle.establish(&examples::resource_group("listed")).await?;
        let table = stack.cluster.kubectl(&["get", "resourcegroups.azure.upbound.io", "listed"]).await?;
        let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
        assert_eq!(rows[0], ["NAME", "SYNCED", "READY", "EXTERNAL-NAME", "AGE", "REASON"]);
        assert_eq!(rows[1][..4], ["listed", "True", "True", "listed"]);
        Ok(())
    });
}

#[test]
fn a_paused_object_changes_nothing_until_it_is_resumed() {
    story(async |stack, trestle| {
        let group = trestle.apply(&examples::resource_group("paused")).await?;
        let healthy = group.settled().await?;

        group.annotate("crossplane.io/paused", "true").await?;
        group.condition("Synced", "False", "ReconcilePaused").await?;
        group.edit(json!({"tags": {"team": "data"}})).await?;
        let seen = group.until("has seen the edit", |now| now.is_current("Synced")).await?;
        assert!(seen.is("Synced", "False", "ReconcilePaused"), "{seen:?}");
        assert_eq!(seen.condition("Ready"), healthy.condition("Ready"));
        assert_eq!(stack.azure.traffic.writes("/paused$"), [Method::PUT]);

        group.annotate("crossplane.io/paused", json!(null)).await?;
        group.settled().await?;
        assert_eq!(stack.azure.get(&Azure::group_id("paused")).unwrap()["tags"]["team"], "data");
        Ok(())
    });
}

#[test]
fn a_requested_pass_undoes_a_change_or_a_deletion_made_in_the_cloud() {
    story(async |stack, trestle| {
        let id = Azure::group_id("meddled");
        let group = trestle.apply(&examples::resource_group("meddled")).await?;
        group.settled().await?;

        stack.azure.drift(&id, &json!({"tags": {"team": "other"}}));
        group.reconcile().await?;
        assert_eq!(stack.azure.get(&id).unwrap()["tags"]["team"], "platform");

        group.settled().await?;
        stack.azure.remove(&id);
        let recreated = group.reconcile().await?;
        assert_eq!(recreated.text("/status/lastOperation/type"), "Create");
        assert!(stack.azure.get(&id).is_some());
        Ok(())
    });
}
