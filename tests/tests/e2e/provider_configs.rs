//! A ProviderConfig knows its users, and outlasts them.

use trestle_tests::examples;

use crate::world::{assert_mentions, story};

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
