//! Changing a Secret changes the password, and the object says when that has happened.

use anyhow::Result;
use serde_json::json;
use trestle_tests::{Mark, Object, Snapshot, Stack, examples, until};

use crate::world::{assert_mentions, story};

/// The example's role, managed through a ProviderConfig of the same name.
fn role_with_own_config(name: &str) -> String {
    format!("{}  providerConfigRef: {{kind: ClusterProviderConfig, name: {name}}}\n", examples::role(name))
}

/// Changes the password, and checks that it works by the time the stamps move.
async fn rotate(stack: &Stack, secret: &Object, role: &Object, password: &str) -> Result<()> {
    let before = role.settled().await?;
    secret.set_key("password", password).await?;

    let is_ongoing = |now: &Snapshot| now.is("AsyncOperation", "False", "Ongoing");
    let ongoing = role.first_after(Mark::at(&before), "is being updated", is_ongoing).await?;
    let done =
        role.first_after(Mark::at(&ongoing), "has new stamps", |now| now.finished_after(&before)).await?;
    assert!(stack.postgres.logs_in(done.text("/spec/forProvider/name"), password).await?, "{done:?}");
    assert!(done.is("LastAsyncOperation", "True", "Success"), "{done:?}");
    assert_eq!(done.text("/status/lastOperation/type"), "Update");
    assert_eq!(done.text("/status/lastOperation/trigger"), "Secret");
    assert_eq!(done.at("/metadata/generation"), 1);
    Ok(())
}

#[test]
fn each_of_three_rotations_is_seen_ongoing_and_then_gets_a_later_stamp() {
    story(async |stack, trestle| {
        let [secret, role] = trestle.apply_all(&examples::role("rotated")).await?;
        for password in ["second-password", "third-password", "fourth-password"] {
            rotate(stack, &secret, &role, password).await?;
        }
        assert!(!stack.postgres.logs_in("rotated", "third-password").await?);
        Ok(())
    });
}

#[test]
fn polls_and_restarts_move_no_stamp() {
    story(async |stack, _| {
        let admin = stack.configure_postgres("polled").await?;
        let trestle = stack.pair("polled", "postgresql_role").flag("--poll", "1s").start().await?;
        let [secret, role] = trestle.apply_all(&role_with_own_config("polled")).await?;
        rotate(stack, &secret, &role, "second-password").await?;
        let rotated = role.settled().await?;

        let three_more_reads = async || {
            let reads = || stack.postgres.statements(&admin, "rolconnlimit");
            let goal = reads()? + 3;
            until("the role is read three more times", async || Ok((reads()? >= goal).then_some(()))).await
        };
        three_more_reads().await?;
        trestle.restart_controller().await?;
        three_more_reads().await?;
        trestle.terminate().await?;
        trestle.start().await?;
        three_more_reads().await?;

        role.reconcile().await?;
        for version in role.versions_after(Mark::at(&rotated)).await? {
            assert_eq!(version.stamps(), rotated.stamps(), "{version:?}");
        }
        Ok(())
    });
}

#[test]
fn a_refused_password_change_is_retried_and_not_forgotten() {
    story(async |stack, trestle| {
        let admin = stack.configure_postgres("refused").await?;
        let [secret, role] = trestle.apply_all(&role_with_own_config("refused")).await?;
        let healthy = role.settled().await?;

        stack.postgres.sql(&format!("ALTER ROLE {admin} NOCREATEROLE")).await?;
        secret.set_key("password", "second-password").await?;
        let failed = role.condition("Ready", "False", "UpdateFailed").await?;
        assert_mentions(&failed.condition("Synced").message, "permission denied");
        let retried = role.until("fails again", |now| now.finished_after(&failed)).await?;
        assert!(retried.is("LastAsyncOperation", "False", "AsyncUpdateFailure"), "{retried:?}");
        assert_eq!(retried.at("/status/appliedSecrets"), healthy.at("/status/appliedSecrets"));
        assert!(stack.postgres.logs_in("refused", "first-password").await?);
        for version in role.versions_after(Mark::at(&failed)).await? {
            assert_eq!(version.condition("Ready").status, "False", "{version:?}");
        }

        stack.postgres.sql(&format!("ALTER ROLE {admin} CREATEROLE")).await?;
        role.settled().await?;
        assert!(stack.postgres.logs_in("refused", "second-password").await?);
        Ok(())
    });
}

#[test]
fn a_write_only_password_rotates_with_no_version_field_to_bump() {
    story(async |stack, trestle| {
        let manifests = examples::role("unread").replace("passwordSecretRef", "passwordWoSecretRef");
        let [secret, role] = trestle.apply_all(&manifests).await?;
        role.settled().await?;
        assert!(stack.postgres.logs_in("unread", "first-password").await?);

        for password in ["second-password", "third-password"] {
            rotate(stack, &secret, &role, password).await?;
        }
        let rotated = role.settled().await?;
        assert_eq!(role.reconcile().await?.stamps(), rotated.stamps());
        Ok(())
    });
}

#[test]
fn a_script_that_waits_for_its_request_to_be_echoed_finds_the_new_password_in_place() {
    story(async |stack, trestle| {
        let [secret, role] = trestle.apply_all(&examples::role("scripted")).await?;
        role.settled().await?;

        let changed = secret.set_key("password", "second-password").await?;
        let handled = role.reconcile().await?;
        assert!(stack.postgres.logs_in("scripted", "second-password").await?);
        let version = changed.text("/metadata/resourceVersion");
        let applied =
            json!({"namespace": "default", "name": "scripted-password", "resourceVersion": version});
        assert!(handled.items("/status/appliedSecrets").contains(&applied), "{handled:?}");
        Ok(())
    });
}
