//! Deleting needs little, and where even that is missing, the resource is not forgotten.

use anyhow::{Context, Result};
use serde_json::json;
use trestle_tests::{Object, Pair, Stack, examples};

use super::{namespace, password_in, role_in};
use crate::world::{assert_mentions, story};

#[test]
fn a_role_is_dropped_although_its_spec_has_become_invalid() {
    story(async |stack, trestle| {
        let [_, role] = trestle.apply_all(&examples::role("botched")).await?;
        role.settled().await?;
        role.edit(json!({"connectionLimit": -5})).await?;
        role.condition("Ready", "False", "InvalidSpec").await?;
        assert!(stack.postgres.has_role("botched").await?);

        role.delete().await?;
        role.gone().await?;
        assert!(!stack.postgres.has_role("botched").await?);
        Ok(())
    });
}

/// The provider would create the role `cut`, and fail every read of it.
#[test]
fn a_role_whose_name_holds_a_nul_is_refused_and_can_be_deleted() {
    story(async |stack, trestle| {
        let manifests = examples::role("cut").replace("    name: cut\n", "    name: \"cut\\0short\"\n");
        let [_, role] = trestle.apply_all(&manifests).await?;
        let refused = role.concluded().await?;
        assert!(!stack.postgres.has_role("cut").await?, "{refused:?}");
        assert!(refused.is("Stalled", "True", "InvalidSpec"), "{refused:?}");
        assert_mentions(&refused.condition("Synced").message, "spec.forProvider.name has a NUL");

        role.delete().await?;
        role.gone().await
    });
}

/// A namespace with a Role, its ProviderConfig and its credentials, which is being deleted. The credentials are
/// gone already, and a finalizer keeps the Role from starting to go.
struct Closing {
    role: Object,
    config: Object,
}

impl Closing {
    async fn begin(stack: &Stack, trestle: &Pair<'_>, name: &str) -> Result<Closing> {
        let user = stack.configure_postgres(name).await?;
        let admin = stack.read_secret(&format!("postgresql-{name}")).await?.context("no credentials")?;
        let home = namespace(stack, name).await?;
        let credentials = password_in(stack, name, "admin", &admin["password"]).await?;
        password_in(stack, name, "login", "role-password").await?;
        let config = json!({
            "apiVersion": "postgresql.trestle.dev/v1alpha1",
            "kind": "ProviderConfig",
            "metadata": {"namespace": name, "name": "own"},
            "spec": {"config": {
                "host": "127.0.0.1",
                "port": stack.postgres.port(),
                "sslmode": "disable",
                "username": user,
                "passwordSecretRef": {"name": "admin", "key": "password"},
                "superuser": false,
            }},
        });
        let config = stack.apply(config).await?;
        let mut role = role_in(name);
        role["metadata"]["finalizers"] = json!(["example.com/hold"]);
        role["spec"]["providerConfigRef"] = json!({"kind": "ProviderConfig", "name": "own"});
        let role = trestle.apply(&role.to_string()).await?;
        role.settled().await?;
        config.until("has a user", |now| now.at("/status/users") == 1).await?;
        assert!(stack.postgres.has_role(name).await?);

        home.delete().await?;
        credentials.gone().await?;
        role.condition("Synced", "Unknown", "WaitingForFinalizers").await?;
        Ok(Closing { role, config })
    }

    async fn let_go(&self) -> Result<()> {
        let ours = json!({"metadata": {"finalizers": ["finalizer.managedresource.crossplane.io"]}});
        self.role.patch(ours).await.map(drop)
    }

    async fn ended(&self) -> Result<()> {
        self.role.gone().await?;
        self.config.gone().await
    }
}

#[test]
fn a_namespace_takes_its_resources_along_with_the_last_credentials_that_worked() {
    story(async |stack, _| {
        stack.cluster.collect_garbage().await?;
        let pair = stack.pair("closing", "postgresql_role").flag("--trust-namespaces", "closing-*");
        let trestle = pair.start().await?;
        let begin = |name| Closing::begin(stack, &trestle, name);
        let (first, second, third) =
            tokio::try_join!(begin("closing-first"), begin("closing-second"), begin("closing-third"))?;

        first.let_go().await?;
        first.ended().await?;
        assert!(!stack.postgres.has_role("closing-first").await?);

        // Now only the bridge has the credentials.
        trestle.controller.kill().await?;
        second.let_go().await?;
        trestle.start_controller().await?;
        second.ended().await?;
        assert!(!stack.postgres.has_role("closing-second").await?);

        // And now nobody has.
        trestle.terminate().await?;
        third.let_go().await?;
        trestle.start().await?;
        let stuck = third.role.condition("Synced", "False", "ReconcileError").await?;
        assert_mentions(&stuck.condition("Synced").message, "spec.providerConfigRef");
        assert!(stack.postgres.has_role("closing-third").await?);

        let other = json!({"kind": "ClusterProviderConfig", "name": "closing-third"});
        third.role.patch(json!({"spec": {"providerConfigRef": other}})).await?;
        third.ended().await?;
        assert!(!stack.postgres.has_role("closing-third").await?);
        Ok(())
    });
}
