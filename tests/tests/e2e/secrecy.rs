//! Secret values go to Secrets, and nowhere else.

use anyhow::Result;
use serde_json::json;
use trestle_tests::{Mark, Stack, examples, until};

use crate::world::{assert_mentions, story};

async fn generated(stack: &Stack, name: &str) -> Result<String> {
    let secret = format!("{name}-generated");
    let value =
        async || Ok(stack.read_secret(&secret).await?.and_then(|mut data| data.remove("attribute.result")));
    until("the connection Secret holds the password", value).await
}

#[test]
fn a_random_password_survives_a_restart_of_both_processes_and_shows_nowhere() {
    story(async |stack, _| {
        let trestle = stack.pair("lasting", "random_password").start().await?;
        let password = trestle.apply(&examples::random_password("lasting")).await?;
        let created = password.settled().await?;
        let value = generated(stack, "lasting").await?;
        assert_eq!(value.len(), 32);
        // An event follows its status, and a kill between the two loses it.
        password.event("CreatedExternalResource").await?;

        trestle.controller.kill().await?;
        trestle.bridge.kill().await?;
        // With the Secret gone too, the value can only come from the controller's record.
        stack.cluster.kubectl(&["delete", "secret", "lasting-generated"]).await?;
        trestle.start().await?;
        assert_eq!(password.reconcile().await?.stamps(), created.stamps());
        assert_eq!(generated(stack, "lasting").await?, value);

        // A pending replacement puts a plan, with its old and new values, into the status.
        password.edit(json!({"length": 40})).await?;
        password.condition("Ready", "False", "ReplacementRequired").await?;
        for (place, text) in [
            ("the object", format!("{:?}", password.versions_after(Mark::START).await?)),
            ("an event", format!("{:?}", password.events().await?)),
            ("the controller's log", trestle.controller.logs()?),
            ("the bridge's log", trestle.bridge.logs()?),
        ] {
            assert!(!text.contains(&value), "the password is in {place}: {text}");
        }
        Ok(())
    });
}

#[test]
fn a_connection_secret_belongs_to_its_object_and_goes_with_it() {
    story(async |stack, trestle| {
        stack.cluster.collect_garbage().await?;
        let password = trestle.apply(&examples::random_password("connected")).await?;
        let created = password.settled().await?;
        generated(stack, "connected").await?;
        let template = "jsonpath={.type} {.metadata.ownerReferences[0].uid}";
        let about = stack.cluster.kubectl(&["get", "secret", "connected-generated", "-o", template]).await?;
        assert_eq!(about, format!("connection.crossplane.io/v1alpha1 {}", created.text("/metadata/uid")));

        password.delete().await?;
        let is_gone = async || Ok(stack.read_secret("connected-generated").await?.is_none().then_some(()));
        until("the connection Secret is collected", is_gone).await
    });
}

#[test]
fn a_secret_of_someone_else_is_not_overwritten_with_connection_details() {
    story(async |stack, trestle| {
        let theirs = stack.secret("occupied-generated", "token", "theirs").await?;
        let before = theirs.get().await?;
        let password = trestle.apply(&examples::random_password("occupied")).await?;
        let refused =
            password.until("is not Synced", |now| now.condition("Synced").status == "False").await?;
        assert_mentions(&refused.condition("Synced").message, "occupied-generated");
        assert_eq!(Mark::at(&theirs.get().await?), Mark::at(&before));
        Ok(())
    });
}
