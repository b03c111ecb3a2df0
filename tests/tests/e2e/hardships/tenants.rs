//! A namespaced object has what its namespace has, and no more.

use serde_json::json;
use trestle_tests::{Mark, examples, until};

use super::{namespace, password_in, role_in};
use crate::world::{assert_mentions, story};

#[test]
fn a_secret_in_another_namespace_is_out_of_reach() {
    story(async |stack, trestle| {
        namespace(stack, "landlord").await?;
        namespace(stack, "lodger").await?;
        password_in(stack, "landlord", "login", "the-landlords-own").await?;

        for field in ["/spec/forProvider/passwordSecretRef", "/spec/writeConnectionSecretToRef"] {
            let mut prying = role_in("lodger");
            prying["spec"]["writeConnectionSecretToRef"] = json!({"name": "login"});
            prying.pointer_mut(field).unwrap()["namespace"] = "landlord".into();
            let refusal = trestle.apply(&prying.to_string()).await.err().expect("the API server refuses it");
            assert_mentions(&format!("{refusal:#}"), &format!("{}.namespace", field.replace('/', ".")));
        }

        let role = trestle.apply(&role_in("lodger").to_string()).await?;
        let waiting = role.condition("Synced", "Unknown", "WaitingForSecret").await?;
        assert_mentions(&waiting.condition("Synced").message, "lodger/login");
        assert!(!stack.postgres.has_role("lodger").await?);
        assert!(!trestle.api_requests()?.iter().any(|request| request.uri.contains("/landlord/secrets")));
        Ok(())
    });
}

#[test]
fn the_connection_secret_of_another_object_is_not_overwritten() {
    story(async |stack, trestle| {
        trestle.establish(&examples::random_password("settler")).await?;
        let theirs = until("it is published", async || stack.read_secret("settler-generated").await).await?;

        let manifest =
            examples::random_password("squatter").replace("squatter-generated", "settler-generated");
        let squatter = trestle.apply(&manifest).await?;
        let refused = squatter.condition("Synced", "False", "ReconcileError").await?;
        assert_mentions(&refused.condition("Synced").message, "belongs to the Password settler");
        assert_eq!(stack.read_secret("settler-generated").await?, Some(theirs));
        Ok(())
    });
}

#[test]
fn a_config_in_an_untrusted_namespace_gets_neither_the_pods_identity_nor_its_files() {
    story(async |stack, trestle| {
        namespace(stack, "guest").await?;
        // Even if they were let through, the first could only reach the fake, and the second has nothing to read.
        let identity = json!({
            "credentials": {"source": "SystemAssignedManagedIdentity"},
            "msiEndpoint": format!("{}/guest-identity", stack.azure.url()),
            "config": {"metadataHost": stack.azure.provider_config()["metadataHost"], "useCli": false},
        });
        let file =
            json!({"credentials": {"source": "Filesystem", "fs": {"path": stack.dir().join("absent")}}});
        for (name, spec, complaint) in [
            ("guest-identity", identity, "is not allowed in a namespace that is not trusted"),
            ("guest-file", file, "spec.credentials.source"),
        ] {
            let manifest = |kind, spec| {
                let metadata = json!({"namespace": "guest", "name": name});
                json!({"apiVersion": "azure.m.upbound.io/v1beta1", "kind": kind, "metadata": metadata, "spec": spec})
            };
            stack.apply(manifest("ProviderConfig", spec)).await?;
            let config = json!({"kind": "ProviderConfig", "name": name});
            let spec = json!({"forProvider": {"location": "westeurope"}, "providerConfigRef": config});
            let group = trestle.apply(&manifest("ResourceGroup", spec).to_string()).await?;
            let refused = group.condition("Synced", "False", "ReconcileError").await?;
            assert_mentions(&refused.condition("Synced").message, complaint);
            assert_mentions(&refused.condition("Synced").message, "--trust-namespaces");
            assert!(!group.versions_after(Mark::START).await?.iter().any(|version| version.is_settled()));
            group.delete().await?;
            group.gone().await?;
        }
        assert!(stack.azure.traffic.requests("/guest-").is_empty());
        Ok(())
    });
}
