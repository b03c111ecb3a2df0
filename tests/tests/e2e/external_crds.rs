//! Something else installs the CRDs, as Crossplane does for a package.

use std::fs;

use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{output, tools};

use crate::world::{assert_mentions, story};

const REQUEST: &str = "crossplane.io/reconcile-requested-at";
const GROUP: &str = "external.example.org";

#[test]
fn a_packages_kinds_are_served_while_their_crds_exist_and_are_trestles() {
    story(async |stack, _| {
        let profiles = stack.dir().join("external-profiles");
        fs::create_dir(&profiles)?;
        let profile = json!({
            "format": 1,
            "provider": "random",
            "api": {"namespaced_group": GROUP, "version": "v1"},
            "resources": {"random_pet": {"kind": "Pet"}, "random_uuid": {"kind": "Token"}},
        });
        fs::write(profiles.join("random.yaml"), serde_saphyr::to_string(&profile)?)?;
        fs::write(profiles.join("README.md"), "This is no profile.")?;
        let (types, profile) = ("random_pet,random_uuid", profiles.join("random.yaml").display().to_string());
        let trestle = stack
            .pair("external", types)
            .flag("--profile", &profile)
            .switch("--external-crds")
            .start()
            .await?;

        let package = stack.dir().join("external-package");
        let mut command = Command::new(tools::built("trestle-controller")?);
        command.env_clear().args(["package", "--resources", types, "--profile"]).arg(profiles);
        output(
            command.arg(format!("--bridge=unix://{}", trestle.socket().display())).arg("-o").arg(&package),
        )
        .await?;
        let meta: Json = serde_saphyr::from_str(&fs::read_to_string(package.join("crossplane.yaml"))?)?;
        assert_eq!(
            (&meta["kind"], &meta["spec"]["capabilities"]),
            (&json!("Provider"), &json!(["safe-start"]))
        );
        let crds: Vec<Json> = serde_saphyr::from_multiple(&fs::read_to_string(package.join("crds.yaml"))?)?;
        let crd = |kind| crds.iter().find(|crd| crd["spec"]["names"]["kind"] == kind).expect("a CRD").clone();
        let object = |kind| format!("{{apiVersion: {GROUP}/v1, kind: {kind}, metadata: {{name: external}}}}");
        let asked_for_tokens =
            || anyhow::Ok(trestle.api_requests()?.iter().any(|it| it.uri.contains("/v1/tokens")));

        let pets = stack.apply(crd("Pet")).await?;
        trestle.apply(&object("Pet")).await?.settled().await?;
        let mut foreign = crd("Token");
        foreign["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["status"] =
            json!({"type": "object"});
        stack.apply(foreign).await?;
        trestle.controller.logged("another controller's.*tokens").await?;
        assert!(!asked_for_tokens()?);
        stack.apply(crd("Token")).await?;
        let token = trestle.apply(&object("Token")).await?;
        let echo = "/status/lastHandledReconcileAt";
        token.annotate(REQUEST, "first").await?;
        token.polled("is Ready", |now| now.is_settled() && now.text(echo) == "first").await?;
        assert!(asked_for_tokens()?);

        // For a moment after an update of a CRD, the API server still prunes by the old schema.
        let mut former = crd("Token");
        let status = &mut former["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["status"];
        json_patch::merge(status, &json!({"properties": {"lastHandledReconcileAt": null}}));
        stack.apply(former).await?;
        token.polled("is read by the former schema", |now| now.at(echo).is_null()).await?;
        token.annotate(REQUEST, "second").await?;
        trestle.controller.logged(r"has dropped status\.lastHandledReconcileAt").await?;
        stack.apply(crd("Token")).await?;
        token.polled("has its whole status again", |now| now.text(echo) == "second").await?;

        pets.delete().await?;
        trestle.controller.logged("no longer watching.*pets").await?;
        stack.apply(crd("Pet")).await?;
        trestle.apply(&object("Pet").replace("name: external", "name: again")).await?.settled().await?;
        assert!(!trestle.may(&json!({"verb": "create", "group": "apiextensions.k8s.io", "resource": "customresourcedefinitions"})).await?);
        Ok(())
    });
}

#[test]
fn a_pod_lease_is_refused_outside_a_pod() {
    story(async |stack, _| {
        let trestle = stack.pair("podless", "random_password").switch("--pod-lease").prepare().await?;
        trestle.start_bridge().await?;
        trestle.controller.spawn()?;
        assert_eq!(trestle.controller.exited().await?.code(), Some(1));
        assert_mentions(&trestle.controller.logs()?, "Run it in a pod");
        Ok(())
    });
}
