//! An object goes only when its resource has.

use serde_json::json;
use trestle_tests::{
    examples,
    fake::{Azure, Fault},
};

use crate::world::{assert_mentions, story};

#[test]
fn a_refused_delete_keeps_the_finalizer_and_is_retried() {
    story(async |stack, trestle| {
        let group = trestle.apply(&examples::resource_group("locked")).await?;
        group.settled().await?;

        let lock = stack.azure.traffic.fail("/locked$", Fault::saying("The scope is locked."));
        group.delete().await?;
        let failed = group.condition("Ready", "False", "DeleteFailed").await?;
        assert!(failed.is("LastAsyncOperation", "False", "AsyncDeleteFailure"), "{failed:?}");
        assert_mentions(&failed.condition("Synced").message, "The scope is locked.");
        let retried = group.until("fails again", |now| now.finished_after(&failed)).await?;
        assert_eq!(retried.items("/metadata/finalizers"), [json!("finalizer.managedresource.crossplane.io")]);

        drop(lock);
        group.gone().await?;
        assert_eq!(stack.azure.get(&Azure::group_id("locked")), None);
        Ok(())
    });
}

#[test]
fn a_role_is_dropped_although_its_password_secret_went_first() {
    story(async |stack, trestle| {
        let roles =
            async || stack.postgres.sql("SELECT count(*) FROM pg_roles WHERE rolname = 'leaver'").await;
        let [secret, role] = trestle.apply_all(&examples::role("leaver")).await?;
        role.settled().await?;
        assert_eq!(roles().await?, "1");

        secret.delete().await?;
        role.delete().await?;
        role.gone().await?;
        assert_eq!(roles().await?, "0");
        Ok(())
    });
}
