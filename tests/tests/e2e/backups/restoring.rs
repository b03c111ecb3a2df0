use serde_json::json;
use trestle_tests::{Mark, Snapshot, examples};

use super::{configure_tls, disown, restore};
use crate::world::{assert_mentions, story};

fn through_own_config(manifests: &str, name: &str) -> String {
    format!("{manifests}  providerConfigRef: {{kind: ClusterProviderConfig, name: {name}}}\n")
}

#[test]
fn a_restored_object_finds_its_record_and_its_connection_secret() {
    story(async |stack, _| {
        let trestle = stack.pair("restored", "random_password,restapi_object").start().await?;
        let password = trestle.apply(&examples::random_password("restored")).await?;
        let widget = trestle.apply(&examples::rest_object("restored")).await?;
        password.settled().await?;
        let name = widget.settled().await?.external_name().to_owned();
        let value = stack.read_secret("restored-generated").await?.expect("a connection Secret");

        trestle.controller.terminate().await?;
        disown(stack, "restored-generated").await?;
        let (password, widget) = (restore(&trestle, &password).await?, restore(&trestle, &widget).await?);
        trestle.start_controller().await?;

        assert_eq!(widget.settled().await?.external_name(), name);
        assert_eq!(stack.rest.traffic.writes("^/restored"), ["POST"]);
        let settled = password.settled().await?;
        assert_eq!(stack.read_secret("restored-generated").await?, Some(value));
        let owners = "-o=jsonpath={.metadata.ownerReferences[*].uid}";
        let owners = stack.cluster.kubectl(&["get", "secret", "restored-generated", owners]).await?;
        assert_eq!(owners.trim(), settled.text("/metadata/uid"));

        widget.delete().await?;
        widget.gone().await?;
        assert_eq!(stack.rest.traffic.writes("^/restored"), ["POST", "DELETE"]);
        Ok(())
    });
}

#[test]
fn without_its_record_a_role_is_imported_and_its_unreadable_password_causes_no_update() {
    story(async |stack, _| {
        let admin = stack.configure_postgres("reborn").await?;
        let trestle = stack.pair("reborn", "postgresql_role").start().await?;
        for (name, field) in [("reborn", "passwordSecretRef"), ("reborn-unread", "passwordWoSecretRef")] {
            let manifests = examples::role(name).replace("passwordSecretRef", field);
            let [secret, role] = trestle.apply_all(&through_own_config(&manifests, "reborn")).await?;
            role.settled().await?;
            secret.set_key("password", "second-password").await?;
            role.reconcile().await?;
            let writes = || stack.postgres.statements(&admin, "PASSWORD");
            let before = writes()?;
            assert!(before >= 2);

            trestle.controller.terminate().await?;
            trestle.lose_records().await?;
            let role = restore(&trestle, &role).await?;
            trestle.start_controller().await?;
            let imported = role.settled().await?;
            assert!(imported.at("/status/lastOperation").is_null(), "{imported:?}");
            assert_eq!(writes()?, before);

            secret.set_key("password", "third-password").await?;
            role.reconcile().await?;
            assert!(stack.postgres.logs_in(name, "third-password").await?);
        }
        Ok(())
    });
}

/// PostgreSQL does not remember a database's template, and the provider's import guesses `template0`.
#[test]
fn an_unreadable_field_that_forces_replacement_causes_none_and_a_real_difference_waits() {
    story(async |stack, _| {
        let admin = stack.configure_postgres("templated").await?;
        stack.postgres.sql(&format!("ALTER ROLE {admin} CREATEDB")).await?;
        let trestle =
            stack.pair("templated", "postgresql_database").flag("--approval", "never").start().await?;
        let manifest = json!({
            "apiVersion": "postgresql.trestle.dev/v1alpha1",
            "kind": "Database",
            "metadata": {"name": "templated"},
            "spec": {
                "forProvider": {"name": "templated", "template": "template1", "connectionLimit": 5},
                "providerConfigRef": {"kind": "ClusterProviderConfig", "name": "templated"},
            },
        });
        let database = trestle.apply(&manifest.to_string()).await?;
        database.settled().await?;

        trestle.controller.terminate().await?;
        trestle.lose_records().await?;
        trestle.start_controller().await?;
        let with_status = database.reconcile().await?;
        assert!(with_status.is_settled(), "{with_status:?}");

        trestle.controller.terminate().await?;
        trestle.lose_records().await?;
        let database = restore(&trestle, &database).await?;
        stack.postgres.sql("ALTER DATABASE templated CONNECTION LIMIT 9").await?;
        trestle.start_controller().await?;
        let held = database.until("shows a plan", |now| !now.text("/status/plan/id").is_empty()).await?;
        let change = json!({"path": "spec.forProvider.connectionLimit", "from": 9, "to": 5, "forcesReplacement": false});
        assert_eq!(held.items("/status/plan/changes"), [change]);
        assert_eq!(stack.postgres.statements(&admin, "ALTER DATABASE")?, 0);

        database.annotate("trestle.dev/approved-plan", held.text("/status/plan/id")).await?;
        database.settled().await?;
        assert_eq!(stack.postgres.statements(&admin, "CREATE DATABASE")?, 1);
        Ok(())
    });
}

#[test]
fn a_password_and_a_private_key_are_made_anew_only_when_a_person_says_so() {
    story(async |stack, _| {
        let trestle = stack.pair("unique", "random_password,tls_private_key").start().await?;
        configure_tls(stack).await?;
        let key = json!({
            "apiVersion": "tls.trestle.dev/v1alpha1",
            "kind": "PrivateKey",
            "metadata": {"name": "unique"},
            "spec": {"forProvider": {"algorithm": "ED25519"}, "writeConnectionSecretToRef": {"name": "unique-key"}},
        });
        for (manifest, secret) in
            [(examples::random_password("unique"), "unique-generated"), (key.to_string(), "unique-key")]
        {
            let object = trestle.apply(&manifest).await?;
            object.settled().await?;
            let value = stack.read_secret(secret).await?.expect("a connection Secret");

            trestle.controller.terminate().await?;
            trestle.lose_records().await?;
            disown(stack, secret).await?;
            let object = restore(&trestle, &object).await?;
            let restored = Mark::at(&object.get().await?);
            trestle.start_controller().await?;
            let stalled = object.condition("Stalled", "True", "RecordLost").await?;
            assert_mentions(&stalled.condition("Ready").message, "Restore the record");
            object.reconcile().await?;
            assert!(!object.versions_after(restored).await?.iter().any(Snapshot::is_settled));
            assert_eq!(stack.read_secret(secret).await?.as_ref(), Some(&value));

            object.annotate("crossplane.io/external-create-pending", json!(null)).await?;
            object.annotate("crossplane.io/external-create-succeeded", json!(null)).await?;
            object.settled().await?;
            assert_ne!(stack.read_secret(secret).await?, Some(value));
        }
        Ok(())
    });
}
