//! What goes wrong is named, and heals by itself once it is put right.

use std::os::unix::fs::symlink;

use serde_json::json;
use trestle_tests::{Snapshot, examples, tools};

use crate::world::{assert_mentions, story};

fn is_out_of_sync(version: &Snapshot) -> bool {
    version.condition("Synced").status == "False" && version.is_current("Synced")
}

#[test]
fn a_missing_secret_is_waited_for_and_never_read_as_empty() {
    story(async |stack, trestle| {
        let manifests = examples::role("early");
        let role = trestle.apply(manifests.split_once("---\n").unwrap().1).await?;
        let waiting = role.condition("Ready", "False", "Waiting").await?;
        assert_eq!(waiting.condition("Synced").status, "Unknown");
        assert_mentions(&waiting.condition("Synced").message, "early-password");

        let secret = stack.secret("early-password", "pasword", "misspelt").await?;
        let message = waiting.condition("Synced").message;
        let waiting = role.until("misses the key", |now| now.condition("Synced").message != message).await?;
        assert_mentions(&waiting.condition("Synced").message, "key");
        assert_eq!(stack.postgres.sql("SELECT count(*) FROM pg_roles WHERE rolname = 'early'").await?, "0");

        secret.set_key("password", "late-password").await?;
        role.settled().await?;
        assert!(stack.postgres.logs_in("early", "late-password").await?);
        Ok(())
    });
}

#[test]
fn an_invalid_value_is_named_as_the_manifest_spells_it() {
    story(async |stack, trestle| {
        let manifests = examples::role("invalid").replace("login: true", "connectionLimit: -5");
        let [_, role] = trestle.apply_all(&manifests).await?;
        let invalid = role.condition("Ready", "False", "InvalidSpec").await?;
        assert!(invalid.is("Synced", "False", "InvalidSpec"), "{invalid:?}");
        assert_mentions(&invalid.condition("Synced").message, "spec.forProvider.connectionLimit");
        assert_mentions(&invalid.condition("Synced").message, "at least");

        role.edit(json!({"connectionLimit": 5})).await?;
        assert_eq!(role.settled().await?.condition("Stalled").status, "");
        assert_eq!(
            stack.postgres.sql("SELECT rolconnlimit FROM pg_roles WHERE rolname = 'invalid'").await?,
            "5"
        );
        Ok(())
    });
}

#[test]
fn a_missing_provider_binary_is_named_at_start_up_and_later() {
    story(async |stack, _| {
        let real = tools::provider("random")?;
        let binary = stack.dir().join(real.file_name().unwrap());
        let path = binary.display().to_string();
        let trestle =
            stack.pair("unplugged", "random_password").provider("random", &binary).prepare().await?;
        trestle.start_bridge().await?;
        trestle.controller.spawn()?;
        trestle.controller.logged(&regex::escape(&path)).await?;

        symlink(&real, &binary)?;
        trestle.serving().await?;
        trestle.establish(&examples::random_password("unplugged-first")).await?;

        trestle.bridge.terminate().await?;
        std::fs::remove_file(&binary)?;
        trestle.start_bridge().await?;
        let password = trestle.apply(&examples::random_password("unplugged-second")).await?;
        let names_binary =
            |now: &Snapshot| is_out_of_sync(now) && now.condition("Synced").message.contains(&path);
        password.until("names the missing binary", names_binary).await?;

        symlink(&real, &binary)?;
        password.settled().await.map(drop)
    });
}

#[test]
fn an_unreachable_bridge_is_named_at_start_up_and_later() {
    story(async |stack, _| {
        let trestle = stack.pair("stranded", "restapi_object").prepare().await?;
        let socket = trestle.socket().display().to_string();
        trestle.controller.spawn()?;
        trestle.controller.logged(&format!("{}.*No such file", regex::escape(&socket))).await?;

        trestle.start_bridge().await?;
        trestle.serving().await?;
        let widget = trestle.apply(&examples::rest_object("stranded")).await?;
        widget.settled().await?;

        trestle.bridge.kill().await?;
        widget.edit(json!({"data": r#"{"colour": "green"}"#})).await?;
        let stranded = widget.until("is not Synced", is_out_of_sync).await?;
        assert_mentions(&stranded.condition("Synced").message, &socket);
        assert_eq!(stranded.condition("Ready").status, "False", "the edit was not applied");

        trestle.start_bridge().await?;
        widget.settled().await?;
        assert_eq!(stack.rest.list("/stranded")[0]["colour"], "green");
        Ok(())
    });
}
