//! A cloud's error is shown, without the secrets that it quotes.

use http::Method;
use serde_json::json;
use trestle_tests::{
    Mark, Process,
    fake::{Azure, Fault},
    tools,
};

use super::cluster;
use crate::world::{assert_mentions, story};

/// No escaping changes its first and last words, so a search for those finds every spelling.
const PASSWORD: &str = r#"Quokka7"<&>\ é/Wombat9"#;

#[test]
fn a_password_that_the_cloud_echoes_plain_or_escaped_shows_nowhere() {
    story(async |stack, trestle| {
        let client_secret = Azure::credentials()["clientSecret"].as_str().unwrap().to_owned();
        let echo = |opening: &str| {
            let body = json!({"adminPassword": PASSWORD});
            Fault::saying(&format!("{opening} {PASSWORD} in {body}, signed with {client_secret}."))
        };
        let grpcurl = |log: &str, method: &str, request: serde_json::Value| {
            let (socket, request) = (format!("unix://{}", trestle.socket().display()), request.to_string());
            let process = Process::new(tools::pinned("grpcurl")?, stack.dir().join(log));
            let process = process.args(["-plaintext", "-d", &request, &socket, method]);
            process.spawn().map(|()| process)
        };
        let (id, mut manifest) = cluster(stack, "echoing");
        stack.secret("echoing", "password", PASSWORD).await?;
        let password = json!({"namespace": "default", "name": "echoing", "key": "password"});
        manifest["spec"]["forProvider"]["windowsProfile"] =
            json!({"adminUsername": "operator", "adminPasswordSecretRef": password});
        let (traffic, path) = (&stack.azure.traffic, "/managedClusters/echoing$");

        let _refusal = traffic.fail(path, echo("Too weak:"));
        let watch = grpcurl("echoing-watch.log", "trestle.v1.Bridge/WatchOperations", json!({}))?;
        let cluster = trestle.apply(&manifest.to_string()).await?;
        let refused = cluster.condition("Ready", "False", "CreateFailed").await?;
        assert_mentions(&refused.condition("Ready").message, "Too weak: (sensitive)");
        assert_mentions(&cluster.event("CannotCreateExternalResource").await?.message, "Too weak:");
        watch.logged("Too weak:").await?;

        let on_reads = |fault| traffic.fail(path, Fault { method: Some(Method::GET), ..fault });
        let unreadable = on_reads(echo("Locked out:"));
        cluster
            .until("cannot be read", |now| now.condition("Synced").message.contains("Locked out:"))
            .await?;
        drop(unreadable);

        // A read by ID involves no object, so the credentials are the only secret in it.
        let _unreadable = on_reads(Fault::saying(&format!("Expired: {client_secret}.")));
        let instance = "ProviderConfig.azure.upbound.io/default";
        let request = json!({"type": "azurerm_kubernetes_cluster", "id": id, "instance": instance});
        let read = grpcurl("echoing-read.log", "trestle.v1.Debug/Read", request)?;
        read.exited().await?;
        assert_mentions(&read.logs()?, "Expired:");
        cluster.annotate("crossplane.io/paused", "true").await?;

        for (place, text) in [
            ("the object", format!("{:?}", cluster.versions_after(Mark::START).await?)),
            ("an event", format!("{:?}", cluster.events().await?)),
            ("the controller's log", trestle.controller.logs()?),
            ("the bridge's log", trestle.bridge.logs()?),
            ("the list of operations", watch.logs()?),
            ("the reply to a read", read.logs()?),
        ] {
            for word in ["Quokka7", "Wombat9", &client_secret] {
                let leak = text.lines().find(|line| line.contains(word));
                assert_eq!(leak, None, "{word} is in {place}");
            }
        }
        Ok(())
    });
}
