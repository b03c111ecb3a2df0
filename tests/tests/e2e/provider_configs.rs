//! A ProviderConfig knows its users, and outlasts them.

use serde_json::json;
use trestle_tests::{Mark, Snapshot, examples};

use crate::world::{alone, assert_mentions, assert_settled, story};

#[test]
fn a_config_that_is_in_use_stays_until_its_last_user_is_gone() {
    story(async |stack, trestle| {
        let config = stack.configure_azure("held").await?;
        let group = |name| examples::resource_group(name) + "  providerConfigRef: {name: held}\n";
        let user = trestle.apply(&group("held-user")).await?;
        user.settled().await?;
        config.until("has a user", |now| now.at("/status/users") == 1).await?;

        config.delete().await?;
        let held = config.condition("Terminating", "True", "InUse").await?;
        assert_mentions(&held.condition("Terminating").message, "held-user");
        let newcomer = trestle.apply(&group("held-newcomer")).await?;
        let turned_away = newcomer.condition("Synced", "Unknown", "WaitingForProviderConfig").await?;
        assert_mentions(&turned_away.condition("Synced").message, "is being deleted");

        user.delete().await?;
        user.gone().await?;
        config.gone().await
    });
}

#[test]
fn a_private_key_needs_no_config_but_waits_for_one_that_it_names() {
    // Other stories give the shared stack a default config for tls.
    alone("configless", async |stack| {
        let trestle = stack.pair("configless", "tls_private_key").start().await?;
        let key = |name: &str| {
            json!({
                "apiVersion": "tls.trestle.dev/v1alpha1",
                "kind": "PrivateKey",
                "metadata": {"name": name},
                "spec": {"forProvider": {"algorithm": "ED25519"}},
            })
        };
        let waits = |now: &Snapshot| now.is("Synced", "Unknown", "WaitingForProviderConfig");
        let settles_or_waits = |now: &Snapshot| now.is_settled() || waits(now);

        let plain = trestle.apply(&key("plain").to_string()).await?;
        let ready = plain.first_after(Mark::START, "is Ready or waits", settles_or_waits).await?;
        assert_settled(&ready);
        assert_mentions(ready.text("/status/atProvider/publicKeyPem"), "BEGIN PUBLIC KEY");
        plain.delete().await?;
        plain.gone().await?;

        let mut particular = key("particular");
        particular["spec"]["providerConfigRef"] = json!({"kind": "ClusterProviderConfig", "name": "proxied"});
        let particular = trestle.apply(&particular.to_string()).await?;
        let waiting = particular.until("is Ready or waits", settles_or_waits).await?;
        assert!(waits(&waiting), "{waiting:?}");
        assert_mentions(&waiting.condition("Synced").message, "proxied");
        Ok(())
    });
}
