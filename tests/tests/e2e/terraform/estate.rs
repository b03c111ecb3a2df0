//! OpenTofu makes an estate, Trestle takes it over with no change, and OpenTofu takes it back with none.

use std::fs;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Ended, Stack, Tofu, fake::Azure, output, tools, until};

use super::{at, manifests};
use crate::world::{alone, assert_mentions};

const RESOURCES: &str = "azurerm_resource_group,azurerm_virtual_network,azurerm_subnet,azurerm_public_ip,\
    azurerm_application_gateway,azurerm_user_assigned_identity,azurerm_federated_identity_credential,\
    azurerm_kubernetes_cluster,azurerm_network_security_group,azurerm_network_security_rule,\
    postgresql_role,postgresql_database,postgresql_grant,\
    random_password,random_pet,random_id,tls_*";
const OBJECTS: usize = 50;

#[test]
fn an_estate_comes_from_opentofu_and_goes_back_with_nothing_changed() {
    alone("terraform", async |stack| {
        let pair = stack
            .pair("estate", RESOURCES)
            .unsharded()
            .flag("--data-sources", "tls_public_key,tls_certificate");
        let (trestle, tofu) = tokio::try_join!(pair.start(), applied(stack))?;
        let (state, file) = (tofu.path("terraform.tfstate"), tofu.path("manifests.yaml"));
        let kubectl = async |args: &[&str]| stack.cluster.kubectl(&[&["-n", "shop"], args].concat()).await;
        let apply = async |yaml: &str| {
            fs::write(&file, yaml)?;
            kubectl(&["apply", "-f", &file.to_string_lossy()]).await
        };
        let versions = async || {
            kubectl(&["get", "secrets", "-A", "-o=jsonpath={.items[*].metadata.resourceVersion}"]).await
        };
        let writes = || {
            let changes = ["ALTER", "CREATE", "GRANT", "REVOKE", "DROP"]
                .map(|verb| stack.postgres.statements("postgres", verb));
            anyhow::Ok((
                stack.azure.traffic.writes("^/subscriptions").len(),
                changes.into_iter().sum::<Result<usize>>()?,
            ))
        };
        let before = writes()?;
        assert!(before.0 > 20 && before.1 > 9, "{before:?}");
        kubectl(&["create", "namespace", "shop"]).await?;

        let tried = trestle.import(&state, &["-n", "shop"]).await?;
        assert_eq!((tried.code, versions().await?.as_str()), (0, ""), "{}", tried.stderr);
        for words in
            ["ClusterProviderConfig default (azure.m.upbound.io)", "ClusterProviderConfig admin (postgresql"]
        {
            assert_mentions(&tried.stderr, words);
        }
        // Applied too early, it must not become another password.
        apply(
            &at(&manifests(&tried.stdout)?, r#"module.database["stock"].random_password.this"#).to_string(),
        )
        .await?;
        kubectl(&["wait", "--for=condition=Stalled", "password/database-stock-this", "--timeout=120s"])
            .await?;

        configure(stack).await?;
        let imported = trestle.import(&state, &["-n", "shop", "--yes"]).await?;
        assert_eq!(imported.code, 0, "{}", imported.stderr);
        assert!(!imported.stderr.contains("To look at"), "{}", imported.stderr);
        check_manifests(&manifests(&imported.stdout)?);
        apply(&imported.stdout).await?;
        let controller = async |args: &[&str]| {
            let mut command = Command::new(tools::built("trestle-controller")?);
            Ended::of(command.env_clear().env("KUBECONFIG", stack.cluster.kubeconfig()).args(args)).await
        };
        let status = async || controller(&["status", "-n", "shop", "--not-ok", "--tree"]).await;
        if let Err(error) =
            until("all are Ready", async || Ok((status().await?.code == 0).then_some(()))).await
        {
            return Err(error.context(status().await?.stdout));
        }
        let shown = kubectl(&["get", "managed", "-o=json"]).await?;
        let objects: Json = serde_json::from_str(&shown)?;
        let objects = objects["items"].as_array().context("there is no list")?;
        assert_eq!(objects.len(), OBJECTS);
        assert_eq!(objects.iter().find(|it| !it["status"]["lastOperation"].is_null()), None);
        assert_eq!(writes()?, before);
        for secret in secrets(&tofu.state()?) {
            let secret = json!(secret).to_string();
            let printed = [&shown, &tried.stdout, &imported.stdout, &imported.stderr];
            assert!(printed.iter().all(|text| !text.contains(secret.trim_matches('"'))), "{secret} shows");
        }

        // So that any write is the import's.
        trestle.controller.terminate().await?;
        let (stored, again) = (versions().await?, trestle.import(&state, &["-n", "shop", "--yes"]).await?);
        assert_eq!(again.code, 0, "{}", again.stderr);
        assert_eq!(versions().await?, stored);
        let (first, second) = (manifests(&imported.stdout)?, manifests(&again.stdout)?);
        assert_eq!((second.len(), first.iter().zip(&second).find(|(old, new)| old != new)), (OBJECTS, None));

        let forget =
            imported.stderr.lines().find(|line| line.contains("state rm")).context("it tells no way")?;
        let mut shell = Command::new("/bin/sh");
        shell.env_clear().env("PATH", tools::prefix()?.join("bin")).env("CHECKPOINT_DISABLE", "1");
        output(shell.current_dir(tofu.path("")).args(["-c", forget])).await?;
        assert_eq!(tofu.state()?["resources"], json!([]));

        tofu.write("terraform.tfstate", &controller(&["records", "--export-all"]).await?.stdout)?;
        assert_mentions(&tofu.run(&["plan"]).await?, "No changes.");
        Ok(())
    });
}

fn check_manifests(all: &[Json]) {
    let from = |kind, name, field| json!({"apiVersion": "network.azure.m.upbound.io/v1beta1", "kind": kind, "name": name, "field": field});
    let subnet = at(all, r#"module.network["eu"].azurerm_subnet.tier[1]"#);
    assert_eq!(subnet["metadata"]["name"], "network-eu-tier-1");
    assert_eq!(
        subnet["spec"]["forProvider"],
        json!({"addressPrefixes": ["10.1.1.0/24"], "defaultOutboundAccessEnabled": false})
    );
    assert_eq!(
        subnet["spec"]["valuesFrom"][1],
        json!({"to": "virtualNetworkName", "from": from("VirtualNetwork", "network-eu-this", "name")})
    );

    let role = &at(all, r#"module.database["orders"].postgresql_role.owner"#)["spec"];
    assert_eq!(role["forProvider"], json!({"name": "orders_owner", "login": true}));
    let password = json!({"kind": "Secret", "name": "database-orders-this.random-password.outputs", "field": "attribute.result"});
    assert_eq!(role["valuesFrom"], json!([{"to": "password", "from": password}]));

    let licensed = &at(all, "azurerm_user_assigned_identity.licensed")["spec"];
    assert_eq!(licensed["forProvider"]["tags"], json!({"use": "licensed"}));
    assert_eq!(licensed["dependsOn"].as_array().map(Vec::len), Some(8), "{licensed}");
    assert_eq!(at(all, "random_id.key")["spec"]["valuesFrom"][0]["from"]["kind"], "CertificateLookup");
}

/// Every password and private key.
fn secrets(state: &Json) -> Vec<&str> {
    let instances = state["resources"]
        .as_array()
        .into_iter()
        .flatten()
        .flat_map(|it| it["instances"].as_array())
        .flatten();
    let of =
        instances.flat_map(|it| ["result", "private_key_pem"].map(|name| it["attributes"][name].as_str()));
    let all = Vec::from_iter(of.flatten().chain(["licence-key-0123456789"]));
    assert!(all.len() > 6);
    all
}

async fn applied(stack: &Stack) -> Result<Tofu> {
    let tofu = Tofu::azurerm(&stack.azure)?;
    let requirements = |names: &[&str]| {
        let each = names.iter().map(|name| Ok((*name, json!({"source": tools::source(name)?}))));
        anyhow::Ok(json!({"terraform": {"required_providers": each.collect::<Result<Json>>()?}}))
    };
    let mut root = requirements(&["azurerm", "postgresql", "random", "tls"])?;
    root["provider"] = json!({"azurerm": tofu.settings, "postgresql": postgres(stack)});
    root["provider"]["postgresql"]["alias"] = "admin".into();
    root["provider"]["postgresql"]["password"] = stack.postgres.password().into();
    tofu.write("provider.tf.json", &root.to_string())?;
    tofu.write("main.tf", include_str!("estate/main.tf"))?;
    for (module, text, providers) in [
        ("network", include_str!("estate/network.tf"), &["azurerm"][..]),
        ("platform", include_str!("../opentofu/azurerm.tf"), &["azurerm"]),
        ("database", include_str!("estate/database.tf"), &["postgresql", "random"]),
    ] {
        tofu.write(&format!("{module}/main.tf"), text)?;
        tofu.write(&format!("{module}/versions.tf.json"), &requirements(providers)?.to_string())?;
    }
    let tofu = tofu.direct().await?;
    assert_mentions(&tofu.run(&["apply", "-auto-approve"]).await?, &format!("{} added", OBJECTS - 2));
    Ok(tofu)
}

fn postgres(stack: &Stack) -> Json {
    json!({"host": "127.0.0.1", "port": stack.postgres.port(), "sslmode": "disable", "username": "postgres"})
}

async fn configure(stack: &Stack) -> Result<()> {
    let config = |api_version, name, spec| json!({"apiVersion": api_version, "kind": "ClusterProviderConfig", "metadata": {"name": name}, "spec": spec});
    let secret = |name| json!({"namespace": "default", "name": name, "key": "it"});
    stack.secret("azure", "it", &Azure::credentials().to_string()).await?;
    stack.secret("postgres", "it", stack.postgres.password()).await?;
    let azure = json!({"credentials": {"source": "Secret", "secretRef": secret("azure")}, "config": stack.azure.provider_config()});
    let mut admin = json!({"config": postgres(stack)});
    admin["config"]["passwordSecretRef"] = secret("postgres");
    stack.apply(config("azure.m.upbound.io/v1beta1", "default", azure)).await?;
    stack.apply(config("postgresql.trestle.dev/v1alpha1", "admin", admin)).await.map(drop)
}
