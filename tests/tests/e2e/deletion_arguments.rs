//! An argument that governs deletion counts as the user left it, even if no update ever applied it.

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Pair, examples};

use crate::world::story;

/// A Ready role with this `skipDropRole`, after its password's Secret.
async fn role(trestle: &Pair<'_>, name: &str, skip_drop: Option<bool>) -> Result<[Object; 2]> {
    let argument = skip_drop.map(|skip| format!("    skipDropRole: {skip}\n")).unwrap_or_default();
    let manifests = examples::role(name).replace("  forProvider:\n", &format!("  forProvider:\n{argument}"));
    let [secret, role] = trestle.apply_all(&manifests).await?;
    role.settled().await?;
    Ok([secret, role])
}

/// Edits and deletes each role while the controller is down, and waits until all have gone.
async fn edit_and_delete(trestle: &Pair<'_>, edits: &[(&Object, Json)]) -> Result<()> {
    trestle.controller.terminate().await?;
    for (role, edit) in edits {
        role.edit(edit.clone()).await?;
        role.delete().await?;
    }
    trestle.start_controller().await?;
    for (role, _) in edits {
        role.gone().await?;
    }
    Ok(())
}

#[test]
fn skip_drop_role_that_is_set_just_before_the_delete_spares_the_role() {
    story(async |stack, _| {
        let trestle = stack.pair("spared", "postgresql_role").start().await?;
        let [_, plain] = role(&trestle, "spared", None).await?;
        let [_, invalid] = role(&trestle, "spared-invalid", Some(false)).await?;
        let [secret, secretless] = role(&trestle, "spared-secretless", None).await?;

        secret.delete().await?;
        let edits = [
            (&plain, json!({"skipDropRole": true})),
            (&invalid, json!({"skipDropRole": true, "connectionLimit": -5})),
            (&secretless, json!({"skipDropRole": true})),
        ];
        edit_and_delete(&trestle, &edits).await?;
        let left = "SELECT rolname FROM pg_roles WHERE rolname LIKE 'spared%' ORDER BY 1";
        assert_eq!(stack.postgres.sql(left).await?, "spared\nspared-invalid\nspared-secretless");
        Ok(())
    });
}

#[test]
fn skip_drop_role_that_is_withdrawn_just_before_the_delete_drops_the_role() {
    story(async |stack, _| {
        let trestle = stack.pair("unspared", "postgresql_role").start().await?;
        let [_, turned_off] = role(&trestle, "unspared", Some(true)).await?;
        let [_, removed] = role(&trestle, "unspared-removed", Some(true)).await?;
        let [_, invalid] = role(&trestle, "unspared-invalid", Some(true)).await?;
        let [secret, secretless] = role(&trestle, "unspared-secretless", Some(true)).await?;

        secret.delete().await?;
        let edits = [
            (&turned_off, json!({"skipDropRole": false})),
            (&removed, json!({"skipDropRole": null})),
            (&invalid, json!({"skipDropRole": false, "connectionLimit": -5})),
            (&secretless, json!({"skipDropRole": null})),
        ];
        edit_and_delete(&trestle, &edits).await?;
        let left = "SELECT rolname FROM pg_roles WHERE rolname LIKE 'unspared%' ORDER BY 1";
        assert_eq!(stack.postgres.sql(left).await?, "");
        Ok(())
    });
}

#[test]
fn a_rename_just_before_the_delete_drops_the_recorded_role_and_not_its_new_namesake() {
    story(async |stack, _| {
        let trestle = stack.pair("namesake", "postgresql_role").start().await?;
        let [_, plain] = role(&trestle, "namesake-plain", None).await?;
        let [_, guarded] = role(&trestle, "namesake-guarded", Some(true)).await?;
        // The provider's user makes them, so it could drop them too.
        stack.postgres.sql("SET ROLE admin_default; CREATE ROLE namesake_a; CREATE ROLE namesake_b").await?;

        let edits = [
            (&plain, json!({"name": "namesake_a"})),
            (&guarded, json!({"name": "namesake_b", "skipDropRole": false})),
        ];
        edit_and_delete(&trestle, &edits).await?;
        let left = "SELECT rolname FROM pg_roles WHERE rolname LIKE 'namesake%' ORDER BY 1";
        assert_eq!(stack.postgres.sql(left).await?, "namesake_a\nnamesake_b");
        Ok(())
    });
}
