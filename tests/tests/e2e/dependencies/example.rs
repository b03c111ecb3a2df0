//! `deploy/examples/dependencies/shop.yaml`, on six real providers, PostgreSQL and Vault.

use std::{collections::BTreeMap, fs, time::Instant};

use anyhow::{Context, Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value as Json, json};
use trestle_tests::{Pair, Stack, Vault, until};

use crate::world::{alone, assert_mentions};

const EXAMPLE: &str = include_str!("../../../../deploy/examples/dependencies/shop.yaml");
const RESOURCES: &str = "tls_*,time_rotating,random_password,postgresql_role,postgresql_database,postgresql_schema,\
    vault_kv_secret_v2,kubernetes_secret_v1";
const OBJECTS: usize = 13;

struct Shop<'a> {
    stack: &'a Stack,
    trestle: Pair<'a>,
    vault: Vault,
    /// The example, with this stack's addresses and credentials.
    manifests: Vec<Json>,
}

#[test]
fn the_example_is_planned_applied_rotated_and_removed_in_order() {
    alone("dependencies", async |stack| {
        let mut shop = Shop::start(stack).await?;
        stack.cluster.collect_garbage().await?;
        shop.kubectl(&["create", "namespace", "shop"]).await?;
        let said = shop.plan().await?;
        assert_mentions(&said, "LocallySignedCert.tls.trestle.dev/shop/web: create");
        assert_mentions(&said, "Summary: 11 create, 1 read, 1 waiting.");

        shop.apply().await?;
        shop.check_results().await?;
        shop.check_changed_authority().await?;
        shop.kubectl(&["delete", "namespace", "shop", "--wait=false"]).await?;
        shop.check_nothing_is_left().await?;
        shop.kubectl(&["wait", "--for=delete", "namespace/shop", "--timeout=120s"]).await?;

        shop.kubectl(&["create", "namespace", "shop"]).await?;
        shop.manifests.reverse();
        let rotating = shop.manifest("Rotating");
        rotating["spec"]["forProvider"] = json!({"rotationMinutes": 1});
        rotating["metadata"]["annotations"] = json!({"crossplane.io/poll-interval": "1s"});
        shop.apply().await?;
        shop.check_rotation().await?;
        shop.manifests.reverse();
        shop.kubectl(&["delete", "--wait=false", "-f", &shop.file()?]).await?;
        shop.check_nothing_is_left().await
    });
}

impl<'a> Shop<'a> {
    async fn start(stack: &'a Stack) -> Result<Shop<'a>> {
        let pair = stack.pair("shop", RESOURCES).unsharded().flag("--data-sources", "vault_kv_secret_v2");
        let (trestle, vault) =
            tokio::try_join!(pair.flag("--trust-namespaces", "shop").start(), Vault::start(stack.dir()))?;
        let kubeconfig: Json = serde_saphyr::from_str(&fs::read_to_string(stack.cluster.kubeconfig())?)?;
        let mut manifests: Vec<Json> = serde_saphyr::from_multiple(EXAMPLE)?;
        json_patch::merge(
            &mut manifests[0]["data"],
            &json!({
                "postgresPort": stack.postgres.port().to_string(),
                "vaultAddress": vault.address(),
                "kubernetesHost": kubeconfig["clusters"][0]["cluster"]["server"],
                "kubernetesAuthority": fs::read_to_string(stack.dir().join("api.crt"))?,
            }),
        );
        manifests[1]["stringData"] = json!({
            "postgresPassword": stack.postgres.password(),
            "vaultToken": vault.token,
            "kubernetesToken": kubeconfig["users"][0]["user"]["token"],
        });
        manifests.iter_mut().for_each(|manifest| manifest["metadata"]["namespace"] = "shop".into());
        Ok(Shop { stack, trestle, vault, manifests })
    }

    async fn check_results(&self) -> Result<()> {
        let (tls, objects) = (self.secret("web-tls").await?, self.objects().await?);
        assert_eq!(
            self.kubectl(&["get", "secret", "web-tls", "-o=jsonpath={.type}"]).await?,
            "kubernetes.io/tls"
        );
        assert_eq!(Vec::from_iter(tls.keys()), ["ca.crt", "tls.crt", "tls.key"]);
        assert_eq!(tls["tls.key"], self.secret("web-key").await?["key"]);
        let signed = &objects["LocallySignedCert/web"]["status"]["atProvider"];
        assert_eq!([&signed["certPem"], &signed["caCertPem"]], [&tls["tls.crt"], &tls["ca.crt"]]);

        assert_eq!(self.stack.postgres.statements("shop", "CREATE SCHEMA")?, 1);
        let owner = "SELECT pg_get_userbyid(datdba) FROM pg_database WHERE datname = 'shop'";
        assert_eq!(self.stack.postgres.sql(owner).await?, "shop");
        let password = self.followed_password().await?.context("not all have the password")?;

        let events = self.kubectl(&["get", "events", "-o=json"]).await?;
        let shown =
            format!("{objects:?}{events}{}{}", self.trestle.controller.logs()?, self.trestle.bridge.logs()?);
        for secret in [&password, &self.vault.token, "PRIVATE KEY", "postgres://shop"] {
            assert!(!shown.contains(secret), "{secret} shows in {shown}");
        }
        Ok(())
    }

    /// The plan lists exactly the objects that then change, and each of them changes once.
    async fn check_changed_authority(&mut self) -> Result<()> {
        self.manifest("SelfSignedCert")["spec"]["forProvider"]["subject"][0]["commonName"] =
            "Another CA".into();
        self.manifest("SelfSignedCert")["metadata"]["annotations"] = json!({"trestle.dev/approval": "never"});
        let said = self.plan().await?;
        for line in [
            "SelfSignedCert.tls.trestle.dev/shop/ca: replace",
            "LocallySignedCert.tls.trestle.dev/shop/web: replace",
            "SecretV1.kubernetes.trestle.dev/shop/web-tls: update",
            "KvSecretV2.vault.trestle.dev/shop/app: update",
            "KvSecretV2Lookup.vault.trestle.dev/shop/app: read",
            "(known after apply)",
            "Summary: 1 read, 2 replace, 8 unchanged, 2 update.",
        ] {
            assert_mentions(&said, line);
        }

        let (before, authority) = (self.objects().await?, self.secret("web-tls").await?.remove("ca.crt"));
        self.apply().await?;
        until("the new CA has reached all", async || {
            let now = self.secret("web-tls").await?.remove("ca.crt");
            Ok((now != authority && self.vault.read("shop").await?["ca"] == json!(now)).then_some(()))
        })
        .await?;
        let operations = |object: &Json| object["status"]["lastOperation"]["sequence"].as_u64().unwrap_or(0);
        let after = self.settled().await?.into_iter();
        let made = after.map(|(name, object)| (operations(&object) - operations(&before[&name]), name));
        let made = Vec::from_iter(
            made.filter(|(count, _)| *count > 0).map(|(count, name)| format!("{name} {count}")),
        );
        assert_eq!(
            made,
            ["KvSecretV2/app 1", "LocallySignedCert/web 2", "SecretV1/web-tls 1", "SelfSignedCert/ca 2"]
        );
        Ok(())
    }

    /// Only the Rotating is polled.
    async fn check_rotation(&self) -> Result<()> {
        let first = self.followed_password().await?.context("not all have the password")?;
        self.kubectl(&[
            "wait",
            "rotating/app",
            "--for=jsonpath={.status.lastOperation.sequence}=2",
            "--timeout=120s",
        ])
        .await?;
        let rotated = Instant::now();
        until("all have a new password", async || {
            Ok(self.followed_password().await?.filter(|it| *it != first))
        })
        .await?;
        self.settled().await?;
        println!("Every dependent had followed {:.1?} after the rotation.", rotated.elapsed());
        assert!(!self.stack.postgres.logs_in("shop", &first).await?);
        Ok(())
    }

    /// The password, if the role, Vault and the lookup all have the present one.
    async fn followed_password(&self) -> Result<Option<String>> {
        let password =
            self.secret("app-password").await?.remove("password").context("there is no password")?;
        let url = self.secret("app-url").await?.remove("url").context("there is no URL")?;
        let port = self.stack.postgres.port();
        let escaped = url
            .strip_prefix("postgres://shop:")
            .and_then(|it| it.strip_suffix(&format!("@127.0.0.1:{port}/shop")));
        let is_in_url = percent_encoding::percent_decode_str(escaped.context("it is another URL")?)
            .decode_utf8()?
            == password;
        let has_followed = is_in_url
            && self.vault.read("shop").await?["url"] == url
            && self.stack.postgres.logs_in("shop", &password).await?;
        Ok(has_followed.then_some(password))
    }

    async fn check_nothing_is_left(&self) -> Result<()> {
        let kinds = "managed,secrets,providerconfigs.postgresql.trestle.dev,providerconfigs.vault.trestle.dev,providerconfigs.kubernetes.trestle.dev";
        let is_empty = async || Ok(self.kubectl(&["get", kinds, "-o=name"]).await?.is_empty().then_some(()));
        if let Err(error) = until("the namespace is empty", is_empty).await {
            return Err(error.context(self.summary().await?));
        }
        assert_eq!(
            self.stack.cluster.kubectl(&["get", "secrets", "-n", "trestle-system", "-o=name"]).await?,
            ""
        );
        assert!(!self.stack.postgres.has_role("shop").await?);
        assert_eq!(
            self.stack.postgres.sql("SELECT count(*) FROM pg_database WHERE datname = 'shop'").await?,
            "0"
        );
        assert_eq!(self.vault.read("shop").await?, Json::Null);
        // Out of order, a delete would have failed and been tried again.
        let log = self.trestle.controller.logs()?;
        // Kubernetes may delete a connection Secret before its object, and then refuses to let it be written again.
        let lines = log.lines().filter(|it| !it.contains("because it is being terminated"));
        let troubles = Vec::from_iter(lines.filter(|it| it.contains("failed") || it.contains("cannot")));
        assert!(troubles.is_empty(), "{troubles:#?}");
        Ok(())
    }

    fn manifest(&mut self, kind: &str) -> &mut Json {
        self.manifests.iter_mut().find(|it| it["kind"] == kind).expect("the example has one")
    }

    fn file(&self) -> Result<String> {
        let file = self.stack.dir().join("shop.yaml");
        fs::write(
            &file,
            Vec::from_iter(self.manifests.iter().map(|it| format!("---\n# \n{it}\n"))).concat(),
        )?;
        Ok(file.display().to_string())
    }

    async fn plan(&self) -> Result<String> {
        let (code, said) = self.trestle.plan(&["-f", &self.file()?]).await?;
        ensure!(code == 2, "{said}");
        Ok(said)
    }

    async fn apply(&self) -> Result<()> {
        self.kubectl(&["apply", "-f", &self.file()?]).await?;
        self.settled().await.map(drop)
    }

    async fn settled(&self) -> Result<BTreeMap<String, Json>> {
        let is_settled = |object: &Json| {
            let conditions = object["status"]["conditions"].as_array().into_iter().flatten();
            let holding = conditions.filter(|it| {
                it["status"] == "True" && it["observedGeneration"] == object["metadata"]["generation"]
            });
            holding.filter(|it| it["type"] == "Ready" || it["type"] == "Synced").count() == 2
        };
        let look = async || {
            Ok(Some(self.objects().await?).filter(|all| all.len() == OBJECTS && all.values().all(is_settled)))
        };
        match until("all are Ready and Synced", look).await {
            Err(error) => Err(error.context(self.summary().await?)),
            settled => settled,
        }
    }

    async fn summary(&self) -> Result<String> {
        let synced = ".status.conditions[?(@.type==\"Synced\")]";
        self.kubectl(&["get", "managed", &format!("-o=custom-columns=KIND:.kind,NAME:.metadata.name,REASON:{synced}.reason,MESSAGE:{synced}.message")]).await
    }

    async fn objects(&self) -> Result<BTreeMap<String, Json>> {
        let mut list: Json = serde_json::from_str(&self.kubectl(&["get", "managed", "-o=json"]).await?)?;
        let items: Vec<Json> = serde_json::from_value(list["items"].take())?;
        let title = |it: &Json| format!("{}/{}", it["kind"], it["metadata"]["name"]).replace('"', "");
        Ok(items.into_iter().map(|it| (title(&it), it)).collect())
    }

    async fn secret(&self, name: &str) -> Result<BTreeMap<String, String>> {
        let data: BTreeMap<String, String> =
            serde_json::from_str(&self.kubectl(&["get", "secret", name, "-o=jsonpath={.data}"]).await?)?;
        data.into_iter()
            .map(|(key, value)| Ok((key, String::from_utf8(BASE64_STANDARD.decode(value)?)?)))
            .collect()
    }

    async fn kubectl(&self, args: &[&str]) -> Result<String> {
        self.stack.cluster.kubectl(&[&["-n", "shop"], args].concat()).await
    }
}
