//! An object keeps hold of its resource when a read loses the ID, when the ID changes, and when it is refused.

use anyhow::Result;
use http::{Method, StatusCode};
use serde_json::{Value as Json, json};
use trestle_tests::{
    Mark, Object, Snapshot,
    examples::{self, with_external_name},
    fake::Fault,
    until,
};

use crate::world::{assert_mentions, assert_settled, story};

const EXTERNAL_NAME: &str = "crossplane.io/external-name";

/// A REST object whose provider answers a 404 with a state that has an empty ID.
fn tolerant_widget(name: &str) -> Json {
    json!({
        "apiVersion": "restapi.trestle.dev/v1alpha1",
        "kind": "Object",
        "metadata": {"name": name},
        "spec": {"forProvider": {
            "path": format!("/{name}"), "data": r#"{"colour": "red"}"#, "ignoreServerAdditions": true,
        }},
    })
}

#[test]
fn an_object_that_its_server_hides_for_a_while_after_the_create_keeps_its_id() {
    story(async |stack, trestle| {
        let traffic = &stack.rest.traffic;
        let not_found =
            Fault { method: Some(Method::GET), status: StatusCode::NOT_FOUND, ..Fault::saying("Not yet.") };
        let lag = traffic.fail("^/lagging/", not_found);
        let widget = trestle.apply(&tolerant_widget("lagging").to_string()).await?;
        until("it is looked for twice, or judged", async || {
            let is_judged =
                ["True", "False"].contains(&widget.get().await?.condition("Synced").status.as_str());
            Ok((is_judged || traffic.requests("^/lagging/").len() >= 2).then_some(()))
        })
        .await?;
        for version in widget.versions_after(Mark::START).await? {
            assert_ne!(version.condition("Ready").status, "True", "no read has found it: {version:?}");
        }

        drop(lag);
        widget.reconcile().await?;
        let ready = widget.concluded().await?;
        assert_settled(&ready);
        let id = &stack.rest.list("/lagging")[0]["id"];
        assert_eq!(ready.at("/status/atProvider/id"), id);
        assert_eq!(ready.external_name(), id);

        widget.delete().await?;
        widget.gone().await?;
        assert_eq!(traffic.writes("^/lagging"), [Method::POST, Method::DELETE]);
        assert!(stack.rest.list("/lagging").is_empty());
        Ok(())
    });
}

/// Once Trestle has written the `present` name, puts the `pinned` one back as a GitOps tool does, and checks that
/// the object neither stalls nor fights over the annotation.
async fn assert_pin_is_tolerated(object: &Object, pinned: &str, present: &str) -> Result<()> {
    object.until("is annotated with its new name", |now| now.external_name() == present).await?;
    let put_back = object.annotate(EXTERNAL_NAME, pinned).await?;
    let ready = object.reconcile().await?;
    assert_settled(&ready);
    assert_eq!(ready.text("/status/externalName"), present);

    object.reconcile().await?;
    for version in object.versions_after(Mark::at(&put_back)).await? {
        assert_settled(&version);
        assert_eq!(version.external_name(), pinned);
    }
    Ok(())
}

#[test]
fn a_renamed_role_stays_ready_when_gitops_puts_its_first_name_back() {
    story(async |stack, trestle| {
        stack.postgres.sql("SET ROLE admin_default; CREATE ROLE maiden LOGIN; CREATE ROLE outsider").await?;
        let [_, role] = trestle.apply_all(&with_external_name(&examples::role("maiden"), "maiden")).await?;
        role.settled().await?;

        for name in ["married", "remarried"] {
            role.edit(json!({"name": name})).await?;
            assert_settled(&role.concluded().await?);
            assert_pin_is_tolerated(&role, "maiden", name).await?;
        }

        role.annotate(EXTERNAL_NAME, "outsider").await?;
        let stalled = role.reconcile().await?;
        assert!(stalled.is("Stalled", "True", "TargetChanged"), "{stalled:?}");
        role.annotate(EXTERNAL_NAME, "maiden").await?;
        assert_settled(&role.reconcile().await?);

        role.delete().await?;
        role.gone().await?;
        assert!(!stack.postgres.has_role("remarried").await?);
        assert!(stack.postgres.has_role("outsider").await?);
        Ok(())
    });
}

#[test]
fn a_replaced_object_stays_ready_when_gitops_puts_its_former_id_back() {
    story(async |stack, trestle| {
        let mut manifest = tolerant_widget("repainted");
        manifest["spec"]["forProvider"]["forceNew"] = json!(["colour"]);
        let widget = trestle.apply(&manifest.to_string()).await?;
        let first = widget.settled().await?;

        widget.edit(json!({"data": r#"{"colour": "green"}"#})).await?;
        let held = widget.concluded().await?;
        assert!(held.is("Ready", "False", "ReplacementRequired"), "{held:?}");
        widget.approve(&held).await?;
        let second = widget.settled().await?;
        assert_pin_is_tolerated(&widget, first.external_name(), second.text("/status/atProvider/id")).await?;
        assert_eq!(stack.rest.traffic.writes("^/repainted"), [Method::POST, Method::DELETE, Method::POST]);
        Ok(())
    });
}

#[test]
fn an_object_that_was_created_again_stays_ready_when_gitops_puts_its_former_id_back() {
    story(async |stack, trestle| {
        let widget = trestle.apply(&tolerant_widget("phoenix").to_string()).await?;
        let first = widget.settled().await?;

        stack.rest.remove(&format!("/phoenix/{}", first.external_name()));
        widget.reconcile().await?;
        let second = widget.concluded().await?;
        assert_settled(&second);
        assert!(second.finished_after(&first), "it was not created again: {second:?}");
        assert_pin_is_tolerated(&widget, first.external_name(), second.text("/status/atProvider/id")).await?;
        assert_eq!(stack.rest.traffic.writes("^/phoenix"), [Method::POST, Method::POST]);
        Ok(())
    });
}

#[test]
fn an_object_whose_id_the_importer_refuses_is_rebuilt_by_a_read_and_does_not_leak_while_that_fails() {
    story(async |stack, _| {
        let trestle = stack.pair("pathless", "restapi_object").start().await?;
        let widget = trestle.apply(&examples::rest_object("pathless")).await?;
        widget.settled().await?;
        let lose_records = async || {
            trestle.controller.terminate().await?;
            trestle.lose_records().await?;
            trestle.start_controller().await
        };
        lose_records().await?;
        assert_settled(&widget.reconcile().await?);

        let outage = Fault { method: Some(Method::GET), ..Fault::saying("Come back later.") };
        let outage = stack.rest.traffic.fail("^/pathless/", outage);
        lose_records().await?;
        let assert_lost = |version: &Snapshot| {
            assert!(version.is("Ready", "False", "RecordLost"), "{}: {version:?}", version.summary());
            assert_mentions(&version.condition("Ready").message, "must be /<full path");
            assert_mentions(&version.condition("Ready").message, "Come back later");
        };
        assert_lost(&widget.reconcile().await?);
        widget.delete().await?;
        assert_lost(&widget.reconcile().await?);
        assert_eq!(stack.rest.traffic.writes("^/pathless"), [Method::POST]);

        drop(outage);
        widget.gone().await?;
        assert_eq!(stack.rest.traffic.writes("^/pathless"), [Method::POST, Method::DELETE]);
        Ok(())
    });
}

#[test]
fn a_grant_has_no_importer_and_is_rebuilt_and_observed_and_then_revoked() {
    story(async |stack, _| {
        let setup = "CREATE ROLE grantee; CREATE SCHEMA granted AUTHORIZATION admin_default";
        stack.postgres.sql(setup).await?;
        let may_use =
            async || stack.postgres.sql("SELECT has_schema_privilege('grantee', 'granted', 'USAGE')").await;
        let trestle = stack.pair("granted", "postgresql_grant").start().await?;
        let mut manifest = json!({
            "apiVersion": "postgresql.trestle.dev/v1alpha1",
            "kind": "Grant",
            "metadata": {"name": "granted"},
            "spec": {"forProvider": {
                "database": "postgres", "role": "grantee", "schema": "granted", "objectType": "schema", "privileges": ["USAGE"],
            }},
        });
        let grant = trestle.apply(&manifest.to_string()).await?;
        let name = grant.settled().await?.external_name().to_owned();
        assert_eq!(may_use().await?.trim(), "t");

        trestle.controller.terminate().await?;
        trestle.lose_records().await?;
        trestle.start_controller().await?;
        let rebuilt = grant.reconcile().await?;
        assert_settled(&rebuilt);
        assert_eq!(rebuilt.at("/status/lastOperation"), &Json::Null);

        manifest["metadata"] = json!({"name": "granted-twin", "annotations": {EXTERNAL_NAME: name}});
        manifest["spec"]["managementPolicies"] = json!(["Observe"]);
        assert_settled(&trestle.apply(&manifest.to_string()).await?.concluded().await?);

        grant.delete().await?;
        grant.gone().await?;
        assert_eq!(may_use().await?.trim(), "f");
        Ok(())
    });
}

#[test]
fn a_resource_whose_read_asks_nobody_is_rebuilt_only_on_a_persons_word() {
    story(async |stack, _| {
        let trestle = stack.pair("unconfirmed", "tls_private_key");
        let trestle = trestle
            .profile("{format: 1, provider: tls, resources: {tls_private_key: {local_only: false}}}")?
            .start()
            .await?;
        let config = json!({"apiVersion": "tls.trestle.dev/v1alpha1", "kind": "ClusterProviderConfig", "metadata": {"name": "unconfirmed"}});
        stack.apply(config).await?;
        let manifest = json!({
            "apiVersion": "tls.trestle.dev/v1alpha1",
            "kind": "PrivateKey",
            "metadata": {"name": "unconfirmed"},
            "spec": {
                "forProvider": {"algorithm": "ED25519"},
                "providerConfigRef": {"kind": "ClusterProviderConfig", "name": "unconfirmed"},
                "writeConnectionSecretToRef": {"name": "unconfirmed"},
            },
        });
        let key = trestle.apply(&manifest.to_string()).await?;
        key.settled().await?;
        let published = stack.read_secret("unconfirmed").await?;

        trestle.controller.terminate().await?;
        trestle.lose_records().await?;
        trestle.start_controller().await?;
        let stalled = key.condition("Stalled", "True", "RecordLost").await?;
        assert_mentions(&stalled.condition("Stalled").message, "nothing confirms that it exists");
        key.approve(&stalled).await?;
        key.settled().await?;

        // Only the create returned the key, so the record can have it only from the connection Secret.
        stack.cluster.kubectl(&["delete", "secret", "unconfirmed"]).await?;
        let again = until("it is published again", async || stack.read_secret("unconfirmed").await).await?;
        assert!(
            again["attribute.private_key_pem"].contains("PRIVATE KEY") && Some(&again) == published.as_ref()
        );
        Ok(())
    });
}
