//! A Secret that only `initProvider` names is needed for the create, and not afterwards.

use anyhow::Result;
use serde_json::json;
use trestle_tests::{Pair, Snapshot, Stack};

use crate::world::{assert_mentions, assert_settled, story};

async fn outlive_the_secret(stack: &Stack, trestle: &Pair<'_>, name: &str, field: &str) -> Result<()> {
    let secret_name = format!("{name}-password");
    let manifest = json!({
        "apiVersion": "postgresql.trestle.dev/v1alpha1",
        "kind": "Role",
        "metadata": {"name": name},
        "spec": {
            "forProvider": {"name": name, "login": true, "skipReassignOwned": true},
            "initProvider": {field: {"name": secret_name, "key": "password"}},
        },
    });
    let role = trestle.apply(&manifest.to_string()).await?;
    let waiting = role.condition("Synced", "Unknown", "WaitingForSecret").await?;
    assert_mentions(&waiting.condition("Synced").message, &secret_name);
    assert!(!stack.postgres.has_role(name).await?);
    let secret = stack.secret(&secret_name, "password", "first-password").await?;
    let created = role.settled().await?;

    secret.delete().await?;
    // A requested pass reads Secrets afresh, so this one knows of the deletion.
    role.annotate("crossplane.io/reconcile-requested-at", "without-the-secret").await?;
    let is_answered = |now: &Snapshot| {
        now.text("/status/lastHandledReconcileAt") == "without-the-secret"
            || now.is("Synced", "Unknown", "WaitingForSecret")
    };
    let untouched = role.until("has been looked at", is_answered).await?;
    assert_settled(&untouched);
    assert_eq!(untouched.stamps(), created.stamps(), "the Secret's going is no change");

    role.edit(json!({"connectionLimit": 5})).await?;
    assert_settled(&role.concluded().await?);
    let edited = role.reconcile().await?;
    assert_eq!(edited.at("/status/lastOperation/sequence"), 2, "{edited:?}");
    assert_eq!(edited.items("/status/lastOperation/changed"), ["spec.forProvider.connectionLimit"]);
    let limit = format!("SELECT rolconnlimit FROM pg_roles WHERE rolname = '{name}'");
    assert_eq!(stack.postgres.sql(&limit).await?, "5");
    assert!(stack.postgres.logs_in(name, "first-password").await?);
    Ok(())
}

#[test]
fn a_role_is_still_edited_after_the_secret_of_its_initial_password_is_deleted() {
    story(async |stack, trestle| outlive_the_secret(stack, trestle, "seeded", "passwordSecretRef").await);
}

#[test]
fn a_write_only_initial_password_causes_no_update_when_its_secret_is_deleted() {
    story(async |stack, trestle| {
        outlive_the_secret(stack, trestle, "seeded-unread", "passwordWoSecretRef").await
    });
}
