//! A cluster that upjet has run in, with the eight Azure types in the fake cloud.

use anyhow::{Context, Result};
use futures::future::try_join_all;
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Object, Pair, Snapshot, Stack, examples, tools, until};

use super::upjet::{Kind, REVISION, stand_in, text};

pub const TYPES: &str = "azurerm_resource_group,azurerm_virtual_network,azurerm_subnet,azurerm_public_ip,\
    azurerm_application_gateway,azurerm_user_assigned_identity,azurerm_federated_identity_credential,\
    azurerm_kubernetes_cluster";
pub const CERTIFICATE: &str = "bmV2ZXIgcmV0dXJuZWQgYnkgdGhlIGNsb3Vk";
pub const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
pub const DEFINITIONS: &str = "/apis/apiextensions.crossplane.io/v1alpha1/managedresourcedefinitions";
pub const REVISIONS: &str = "/apis/pkg.crossplane.io/v1/providerrevisions";

pub struct Estate<'a> {
    pub stack: &'a Stack,
    /// It made the resources. Its controller is stopped and may not take CRDs over; its bridge serves every command.
    pub maker: Pair<'a>,
    pub kinds: Vec<Kind>,
    /// The objects as the maker had them.
    pub made: Vec<Json>,
}

impl<'a> Estate<'a> {
    pub async fn build(stack: &'a Stack) -> Result<Self> {
        let maker = stack.pair("maker", TYPES).flag("--scope", "cluster").start().await?;
        let config = stack.configure_azure("default").await?.get().await?;
        stack.secret("certificate", "data", CERTIFICATE).await?;
        let mut gateway: Json = serde_saphyr::from_str(&examples::gateway("shop"))?;
        json_patch::merge(
            &mut gateway["spec"]["forProvider"],
            &examples::gateway_certificate("backend", "certificate"),
        );
        let rest = [examples::resource_group, examples::network, examples::identity, examples::kubernetes];
        let manifests = format!("{gateway}\n---\n{}", rest.map(|example| example("shop")).join("---\n"));
        let objects: [Object; 9] = maker.apply_all(&manifests).await?;
        let made = try_join_all(objects.iter().map(Object::settled)).await?;
        maker.controller.terminate().await?;

        let made = made.iter().map(|object| object.at("").clone()).collect();
        let mut estate = Estate { stack, maker, kinds: Vec::new(), made };
        let crds = estate.get(CRDS).await?;
        estate.kinds = crds["items"].as_array().into_iter().flatten().cloned().map(Kind).collect();
        estate.forget_the_maker().await?;
        estate.install_crossplane().await?;
        let config = json!({
            "apiVersion": config.at("/apiVersion"),
            "kind": "ProviderConfig",
            "metadata": {"name": "default", "finalizers": ["in-use.crossplane.io"]},
            "spec": config.at("/spec"),
        });
        estate.create(&estate.kind("ProviderConfig").path("v1beta1"), &config).await?;
        for made in &estate.made {
            estate.leave(made, estate.kind(text(&made["kind"])).storage()).await?;
        }
        Ok(estate)
    }

    async fn forget_the_maker(&self) -> Result<()> {
        for kind in &self.kinds {
            let path = kind.path(kind.storage());
            for object in self.get(&path).await?["items"].as_array().into_iter().flatten() {
                self.remove(&format!("{path}/{}", text(&object["metadata"]["name"]))).await?;
            }
        }
        self.delete(CRDS).await?;
        self.delete("/api/v1/namespaces/trestle-maker/secrets").await?;
        until("the CRDs are gone", async || Ok((self.get(CRDS).await?["items"] == json!([])).then_some(())))
            .await
    }

    /// A revision holds everything. It owns the ProviderConfig's CRD, and the others through a definition each.
    async fn install_crossplane(&self) -> Result<()> {
        let (packages, extensions) = ("pkg.crossplane.io", "apiextensions.crossplane.io");
        self.create(CRDS, &stand_in(packages, "v1", "ProviderRevision", &[])).await?;
        self.create(CRDS, &stand_in(extensions, "v1alpha1", "ManagedResourceDefinition", &[])).await?;
        let held: Vec<_> = self.kinds.iter().map(|kind| json!({"name": kind.name()})).collect();
        let revision = json!({
            "apiVersion": format!("{packages}/v1"),
            "kind": "ProviderRevision",
            "metadata": {"name": REVISION},
            "status": {"objectRefs": held},
        });
        let revision = self.create(REVISIONS, &revision).await?;
        for kind in &self.kinds {
            let mut metadata = json!({"name": kind.name(), "ownerReferences": owned_by(&revision)});
            if kind.is_managed() {
                let api = format!("{extensions}/v1alpha1");
                let definition =
                    json!({"apiVersion": api, "kind": "ManagedResourceDefinition", "metadata": metadata});
                metadata["ownerReferences"] = owned_by(&self.create(DEFINITIONS, &definition).await?);
            }
            self.create(CRDS, &json!({"metadata": metadata, "spec": kind.strict_spec(kind.storage())}))
                .await?;
        }
        Ok(())
    }

    /// Stores an object as upjet would have. With the webhook dead, that works in the storage version only.
    pub async fn leave(&self, made: &Json, version: &str) -> Result<Json> {
        let kind = self.kind(text(&made["kind"]));
        let left = self.create_with_status(&kind.path(version), &kind.left_by_upjet(made, version)).await?;
        if let Some(name) = made["spec"]["writeConnectionSecretToRef"]["name"].as_str() {
            let secret = format!("/api/v1/namespaces/default/secrets/{name}");
            self.patch(&secret, json!({"metadata": {"ownerReferences": owned_by(&left)}})).await?;
        }
        Ok(left)
    }

    /// Applies upjet's schema to a CRD. As with Crossplane's own apply, the labels and annotations stay.
    pub async fn put_strict(&self, kind: &Kind, storage: &str) -> Result<()> {
        let patch = json!({"spec": kind.strict_spec(storage)});
        self.patch(&format!("{CRDS}/{}", kind.name()), patch).await.map(drop)
    }

    pub fn kind(&self, name: &str) -> &Kind {
        self.kinds
            .iter()
            .find(|kind| kind.0["spec"]["names"]["kind"] == name)
            .expect("one of the eight kinds")
    }

    /// Where the object `shop` of this kind is.
    pub fn path(&self, kind: &str) -> String {
        format!("{}/shop", self.kind(kind).path(self.kind(kind).storage()))
    }

    /// Every managed resource, in the storage version.
    pub async fn objects(&self) -> Result<Vec<Snapshot>> {
        let mut objects = Vec::new();
        for kind in self.kinds.iter().filter(|kind| kind.is_managed()) {
            let items = self.get(&kind.path(kind.storage())).await?["items"].take();
            objects.extend(serde_json::from_value::<Vec<Snapshot>>(items)?);
        }
        Ok(objects)
    }

    /// The exit code and the output of a subcommand that has the rights of the maker's controller.
    pub async fn command(&self, args: &[&str]) -> Result<(i32, String)> {
        let mut command = Command::new(tools::built("trestle-controller")?);
        command.args(args).env_clear().env("TRESTLE_RESOURCES", TYPES).env("TRESTLE_SCOPE", "cluster");
        // Only an administrator may list Leases.
        let is_plan = args[0] == "plan";
        command.env(
            "KUBECONFIG",
            if is_plan { self.maker.kubeconfig.clone() } else { self.stack.cluster.kubeconfig() },
        );
        if args[0] != "records" {
            command.args(["--bridge", &self.bridge()]);
        }
        let ended = command.kill_on_drop(true).output().await?;
        let (said, logged) = (String::from_utf8(ended.stdout)?, String::from_utf8(ended.stderr)?);
        assert!(!format!("{said}{logged}").contains(CERTIFICATE), "{said}{logged}");
        Ok((ended.status.code().context("it was killed")?, if said.is_empty() { logged } else { said }))
    }

    pub fn bridge(&self) -> String {
        format!("unix://{}", self.maker.socket().display())
    }

    pub async fn get(&self, path: &str) -> Result<Json> {
        self.send("GET", path, None).await
    }

    pub async fn patch(&self, path: &str, patch: Json) -> Result<Json> {
        self.send("PATCH", path, Some(&patch)).await
    }

    pub async fn delete(&self, path: &str) -> Result<()> {
        self.send("DELETE", path, None).await.map(drop)
    }

    /// Deletes an object that no controller attends to.
    pub async fn remove(&self, path: &str) -> Result<()> {
        self.patch(path, json!({"metadata": {"finalizers": null}})).await?;
        self.delete(path).await
    }

    /// Tries until the server has caught up with the CRD, but not once it has judged the object.
    pub async fn create(&self, path: &str, object: &Json) -> Result<Json> {
        let is_verdict = |error: &anyhow::Error| matches!(error.downcast_ref(), Some(kube::Error::Api(it)) if [400, 409, 422].contains(&it.code));
        until(&format!("{path} takes an object"), async || {
            match self.send("POST", path, Some(object)).await {
                Err(error) if is_verdict(&error) => Err(error),
                created => Ok(created.ok()),
            }
        })
        .await
    }

    pub async fn create_with_status(&self, path: &str, object: &Json) -> Result<Json> {
        self.create(path, object).await?;
        let status = format!("{path}/{}/status", text(&object["metadata"]["name"]));
        self.patch(&status, json!({"status": object["status"]})).await
    }

    async fn send(&self, method: &str, path: &str, body: Option<&Json>) -> Result<Json> {
        let media = if method == "PATCH" { "application/merge-patch+json" } else { "application/json" };
        let request = http::Request::builder().method(method).uri(format!("{path}?fieldValidation=Strict"));
        let request = request
            .header("content-type", media)
            .body(body.map(Json::to_string).unwrap_or_default().into_bytes())?;
        self.stack.cluster.client().request(request).await.with_context(|| format!("{method} {path}"))
    }
}

fn owned_by(owner: &Json) -> Json {
    let (name, uid) = (&owner["metadata"]["name"], &owner["metadata"]["uid"]);
    json!([{"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": name, "uid": uid, "controller": true}])
}
