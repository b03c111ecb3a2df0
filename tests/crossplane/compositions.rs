//! What users build on managed resources. Trestle has the chart's roles, and Crossplane those that aggregate to its own.

use std::{fs, time::Instant};

use anyhow::Result;
use http::Method;
use regex::Regex;
use serde_json::{Value as Json, json};
use trestle_tests::{
    Mark, Object, Pair, Snapshot, Stack, examples,
    fake::{Azure, Fault},
    node::{self, DEPLOY, run},
    tell, until,
};

use crate::World;

const API: &str = "example.org/v1";
const NETWORK: &str = "network.azure.upbound.io/v1beta2";
const ROUNDS: u64 = 50;

struct Story<'a> {
    world: &'a World,
    stack: &'a Stack,
    trestle: Pair<'a>,
}

pub async fn tell(world: &World) -> Result<()> {
    let stack = &world.stack;
    let functions = ["function-patch-and-transform", "function-go-templating"];
    world.crossplane.install_functions(&world.registry, &functions).await?;
    let types: Vec<_> = Stack::RESOURCES.split(',').filter(|name| name.starts_with("azurerm")).collect();
    let trestle = stack.pair("composed", &types.join(",")).unsharded().start().await?;
    let mut config = stack.configure_azure("default").await?.get().await?.at("").clone();
    config["metadata"] = json!({"name": "default"});
    (config["apiVersion"], config["kind"]) =
        ("azure.m.upbound.io/v1beta1".into(), "ClusterProviderConfig".into());
    stack.apply(config).await?;
    for example in [examples::resource_group("base"), examples::network("base")] {
        trestle.establish(&example).await?;
    }
    let story = Story { world, stack, trestle };
    tell![
        story,
        crossplanes_roles_cover_the_kinds,
        a_rejected_gateway_update_turns_two_nested_composites_not_ready_and_a_fix_brings_them_back,
        a_composed_cluster_with_a_selector_is_reapplied_with_no_rejected_write_and_no_new_generation,
        a_namespaced_composite_is_paused_and_resumed_and_then_deleted_in_the_order_of_its_usage,
        a_composition_that_tests_ready_drops_a_resource_and_the_manuals_pattern_does_not,
    ];
    story.trestle.terminate().await
}

fn is_ready(now: &Snapshot) -> bool {
    now.condition("Ready").status == "True" && now.is_current("Ready")
}

/// A resource of function-patch-and-transform, named after the composite.
fn composed(name: &str, mut base: Json, patches: &[(&str, &str)]) -> Json {
    base["metadata"] = json!({});
    let named = ("metadata.name", "metadata.name");
    let patch = |(from, to): &(&str, &str)| json!({"fromFieldPath": from, "toFieldPath": to});
    json!({"name": name, "base": base, "patches": Vec::from_iter(patches.iter().chain([&named]).map(patch))})
}

fn manifest(api: &str, kind: &str, for_provider: Json) -> Json {
    json!({"apiVersion": api, "kind": kind, "spec": {"forProvider": for_provider}})
}

impl Story<'_> {
    /// Defines a composite whose spec has the string `value`, and its one composition.
    async fn define(&self, kind: &str, scope: &str, mut input: Json) -> Result<()> {
        let name = format!("{}s.example.org", kind.to_lowercase());
        let spec = json!({"type": "object", "properties": {"value": {"type": "string"}}});
        let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
        let version = if scope == "LegacyCluster" { "v1" } else { "v2" };
        let definition = json!({
            "apiVersion": format!("apiextensions.crossplane.io/{version}"),
            "kind": "CompositeResourceDefinition",
            "metadata": {"name": name},
            "spec": {
                "group": "example.org",
                "scope": scope,
                "names": {"kind": kind, "plural": name.split('.').next()},
                "versions": [{"name": "v1", "served": true, "referenceable": true, "schema": schema}],
            },
        });
        self.stack
            .apply(definition)
            .await?
            .until("is served", |now| now.condition("Established").status == "True")
            .await?;
        (input["apiVersion"], input["kind"]) = ("pt.fn.crossplane.io/v1beta1".into(), "Resources".into());
        let step = json!({"step": "render", "functionRef": {"name": "function-patch-and-transform"}, "input": input});
        let spec = json!({"compositeTypeRef": {"apiVersion": API, "kind": kind}, "mode": "Pipeline", "pipeline": [step]});
        let api = "apiextensions.crossplane.io/v1";
        self.stack
            .apply(
                json!({"apiVersion": api, "kind": "Composition", "metadata": {"name": name}, "spec": spec}),
            )
            .await?;
        Ok(())
    }

    async fn composite(&self, kind: &str, name: &str, spec: Json) -> Result<Object> {
        self.stack
            .apply(json!({"apiVersion": API, "kind": kind, "metadata": {"name": name}, "spec": spec}))
            .await
    }

    async fn find(&self, api: &str, kind: &str, name: &str) -> Result<Object> {
        self.world.crossplane.find(api, kind, name).await
    }

    async fn crossplanes_roles_cover_the_kinds(&self) -> Result<()> {
        for (role, may_write) in
            [("crossplane-admin", true), ("crossplane-edit", true), ("crossplane-view", false)]
        {
            run(
                "kubectl",
                &[
                    "create",
                    "clusterrolebinding",
                    &format!("user-{role}"),
                    "--clusterrole",
                    role,
                    "--user",
                    role,
                ],
            )
            .await?;
            let may = async |verb| {
                run("kubectl", &["auth", "can-i", verb, "subnets.network.azure.upbound.io", "--as", role])
                    .await
                    .is_ok()
            };
            until(&format!("{role} may read"), async || Ok(may("list").await.then_some(()))).await?;
            assert_eq!(may("create").await, may_write, "{role}");
        }
        let as_crossplane = "--as=system:serviceaccount:crossplane-system:crossplane";
        assert!(
            run("kubectl", &["auth", "can-i", "*", "*", as_crossplane]).await.is_err(),
            "it is an administrator"
        );
        Ok(())
    }

    async fn a_rejected_gateway_update_turns_two_nested_composites_not_ready_and_a_fix_brings_them_back(
        &self,
    ) -> Result<()> {
        self.stack.secret("certificate", "data", "Y2VydGlmaWNhdGU=").await?;
        let mut gateway: Json = serde_saphyr::from_str(&examples::gateway("base"))?;
        json_patch::merge(
            &mut gateway["spec"]["forProvider"],
            &examples::gateway_certificate("", "certificate"),
        );
        let gateway = composed(
            "gateway",
            gateway,
            &[("spec.value", "spec.forProvider.authenticationCertificate[0].name")],
        );
        self.define("Ingress", "Cluster", json!({"resources": [gateway]})).await?;
        let ingress = composed(
            "ingress",
            json!({"apiVersion": API, "kind": "Ingress"}),
            &[("spec.value", "spec.value")],
        );
        self.define("Platform", "Cluster", json!({"resources": [ingress]})).await?;

        let platform = self.composite("Platform", "shop", json!({"value": "good"})).await?;
        platform.until("is Ready", is_ready).await?;
        let (ingress, gateway) = (
            self.find(API, "Ingress", "shop").await?,
            self.find(NETWORK, "ApplicationGateway", "shop").await?,
        );

        platform.patch(json!({"spec": {"value": "bad name!"}})).await?;
        let (failed, since) = (gateway.condition("Ready", "False", "UpdateFailed").await?, Instant::now());
        assert!(failed.condition("Ready").message.contains("bad name! is invalid"), "{failed:?}");
        let mut marks = Vec::new();
        for composite in [&ingress, &platform] {
            marks.push(Mark::at(
                &composite.until("is not Ready", |now| now.condition("Ready").status == "False").await?,
            ));
        }
        println!("both composites were not Ready {:.1?} after the gateway", since.elapsed());
        gateway.until("fails again", |now| now.finished_after(&failed)).await?;
        for (composite, mark) in [&ingress, &platform].into_iter().zip(marks) {
            let versions = composite.versions_after(mark).await?;
            assert!(
                versions.iter().all(|it| it.condition("Ready").status == "False"),
                "it flickered: {versions:?}"
            );
        }

        platform.patch(json!({"spec": {"value": "better"}})).await?;
        platform.until("is Ready again", is_ready).await?;
        let in_azure = self.stack.azure.get(gateway.settled().await?.text("/status/atProvider/id")).unwrap();
        assert_eq!(in_azure["properties"]["authenticationCertificates"][0]["name"], "better");
        Ok(())
    }

    /// In v1beta1 the block is a list, which an apply replaces whole. upjet writes what it resolves into that list.
    async fn a_composed_cluster_with_a_selector_is_reapplied_with_no_rejected_write_and_no_new_generation(
        &self,
    ) -> Result<()> {
        let mut all = Vec::new();
        for (index, (kind, version)) in
            [("ListCluster", "v1beta1"), ("ObjectCluster", "v1beta2")].into_iter().enumerate()
        {
            let (api, name) = (format!("containerservice.azure.upbound.io/{version}"), kind.to_lowercase());
            let block = |it: Json| if version == "v1beta1" { json!([it]) } else { it };
            let (base, ours) = (json!({"name": "base"}), json!({"matchControllerRef": true}));
            let range = format!("10.0.{}.0/24", 10 + index);
            let subnet = json!({"resourceGroupNameRef": base, "virtualNetworkNameRef": base, "addressPrefixes": [range]});
            let pool = json!({"name": "system", "vmSize": "Standard_D2s_v5", "nodeCount": 1, "vnetSubnetIdSelector": ours});
            let mut cluster = manifest(
                &api,
                "KubernetesCluster",
                json!({
                    "resourceGroupNameRef": base,
                    "location": "westeurope",
                    "dnsPrefix": name,
                    "defaultNodePool": block(pool),
                    "identity": block(json!({"type": "SystemAssigned"})),
                }),
            );
            let secret = |suffix| json!({"namespace": "default", "name": format!("{name}-{suffix}")});
            cluster["spec"]["writeConnectionSecretToRef"] = secret("raw");
            let mut cluster = composed("cluster", cluster, &[]);
            cluster["connectionDetails"] = json!([{"name": "config", "type": "FromConnectionSecretKey", "fromConnectionSecretKey": "kubeconfig"}]);
            let mut input =
                json!({"resources": [composed("subnet", manifest(NETWORK, "Subnet", subnet), &[]), cluster]});
            // Crossplane writes a legacy composite's connection Secret, and the function composes any other's.
            let (mut spec, is_legacy) = (json!({}), index == 0);
            (if is_legacy { &mut spec } else { &mut input })["writeConnectionSecretToRef"] =
                secret("composite");
            self.define(kind, if is_legacy { "LegacyCluster" } else { "Cluster" }, input).await?;
            all.push((
                self.composite(kind, &name, spec).await?,
                self.find(&api, "KubernetesCluster", &name).await?,
                name,
            ));
        }
        for (composite, cluster, name) in &all {
            composite.until("is Ready", is_ready).await?;
            let settled = cluster.settled().await?;
            let in_azure = self.stack.azure.get(settled.text("/status/atProvider/id")).unwrap();
            let subnet =
                in_azure["properties"]["agentPoolProfiles"][0]["vnetSubnetID"].as_str().unwrap_or_default();
            assert!(subnet.ends_with(&format!("/subnets/{name}")), "matchControllerRef chose {subnet}");
            let key = async |suffix, key| {
                anyhow::Ok(
                    self.stack
                        .read_secret(&format!("{name}-{suffix}"))
                        .await?
                        .and_then(|mut data| data.remove(key)),
                )
            };
            let published =
                until("the composite's Secret is written", async || key("composite", "config").await).await?;
            assert!(published.contains(&format!("{name}.aks")), "{published}");
            assert_eq!(Some(published), key("raw", "kubeconfig").await?);

            let (writes, before) = (self.stack.azure.traffic.writes(name), cluster_writes().await?);
            for round in 0..ROUNDS {
                let applied = cluster_writes().await?.applied;
                composite.annotate("example.org/round", round.to_string()).await?;
                until("Crossplane applies it", async || {
                    Ok((cluster_writes().await?.applied > applied).then_some(()))
                })
                .await?;
            }
            let after = cluster_writes().await?;
            assert!(after.applied >= before.applied + ROUNDS && after.rejected == 0, "{after:?}");
            let now = cluster.reconcile().await?;
            assert!(now.is_settled() && now.at("/metadata/generation") == 1, "{now:?}");
            assert_eq!((now.stamps(), self.stack.azure.traffic.writes(name)), (settled.stamps(), writes));
        }
        Ok(())
    }

    async fn a_namespaced_composite_is_paused_and_resumed_and_then_deleted_in_the_order_of_its_usage(
        &self,
    ) -> Result<()> {
        let (groups, identities) =
            ("azure.m.upbound.io/v1beta1", "managedidentity.azure.m.upbound.io/v1beta1");
        let ours = json!({"matchControllerRef": true});
        let group = manifest(groups, "ResourceGroup", json!({"location": "westeurope"}));
        let identity = json!({"name": "app", "location": "westeurope", "resourceGroupNameSelector": ours});
        let usage = json!({"apiVersion": "protection.crossplane.io/v1beta1", "kind": "Usage", "spec": {
            "replayDeletion": true,
            "of": {"apiVersion": groups, "kind": "ResourceGroup", "resourceSelector": ours},
            "by": {"apiVersion": identities, "kind": "UserAssignedIdentity", "resourceSelector": ours},
        }});
        let resources = [
            composed("group", group, &[("spec.value", "spec.forProvider.tags.team")]),
            composed("identity", manifest(identities, "UserAssignedIdentity", identity), &[]),
            composed("usage", usage, &[]),
        ];
        self.define("App", "Namespaced", json!({"resources": resources})).await?;
        let app = self.composite("App", "tenant", json!({"value": "red"})).await?;
        app.until("is Ready", is_ready).await?;
        let (group, identity) = (
            self.find(groups, "ResourceGroup", "tenant").await?,
            self.find(identities, "UserAssignedIdentity", "tenant").await?,
        );
        let (azure, id) = (&self.stack.azure, Azure::group_id("tenant"));
        let is_tagged = async |team| {
            until("the cloud has the tag", async || {
                Ok(azure.get(&id).filter(|it| it["tags"]["team"] == team))
            })
            .await
        };

        // A pause holds the composite's edits back. Its resources are not paused, so drift is still repaired.
        app.annotate("crossplane.io/paused", "true").await?;
        app.patch(json!({"spec": {"value": "blue"}})).await?;
        app.until("is paused", |now| {
            now.is("Synced", "False", "ReconcilePaused") && now.is_current("Synced")
        })
        .await?;
        azure.drift(&id, &json!({"tags": {"team": "drifted"}}));
        group.reconcile().await?;
        is_tagged("red").await?;
        app.annotate("crossplane.io/paused", Json::Null).await?;
        is_tagged("blue").await?;
        group.settled().await?;

        let hold = azure.traffic.hold("/tenant/.*/app$");
        app.delete().await?;
        hold.reached().await?;
        let attempt = "/metadata/annotations/usage.crossplane.io~1deletion-attempt-with-policy";
        let kept = group.until("has been spared", |now| now.at(attempt).is_string()).await?;
        assert!(kept.at("/metadata/deletionTimestamp").is_null(), "{kept:?}");
        hold.release();
        identity.gone().await?;
        group.gone().await?;
        let requests = azure.traffic.requests("/resourceGroups/tenant").into_iter();
        let deleted: Vec<_> =
            requests.filter(|it| it.method == Method::DELETE).map(|it| it.path.len() == id.len()).collect();
        assert_eq!(
            (deleted, azure.get(&id)),
            (vec![false, true], None),
            "the identity goes first, and then the group"
        );
        Ok(())
    }

    async fn a_composition_that_tests_ready_drops_a_resource_and_the_manuals_pattern_does_not(
        &self,
    ) -> Result<()> {
        let safe = fs::read_to_string(format!("{DEPLOY}/examples/crossplane/keep-once-observed.yaml"))?;
        let careless = safe
            .replace("keep-once-observed", "careless")
            .replace(r#"(hasKey $observed "network")"#, "false");
        for (name, manifests, survives) in [("keep-once-observed", safe, true), ("careless", careless, false)]
        {
            node::apply(&manifests).await?;
            let site = self
                .composite(
                    "Site",
                    name,
                    json!({"team": "red", "crossplane": {"compositionRef": {"name": name}}}),
                )
                .await?;
            let (group, network) = (
                self.find("azure.upbound.io/v1beta1", "ResourceGroup", name).await?,
                self.find(NETWORK, "VirtualNetwork", name).await?,
            );
            let id = network.settled().await?.text("/status/atProvider/id").to_owned();

            let _fault =
                self.stack.azure.traffic.fail(&format!("/resourceGroups/{name}$"), Fault::saying("not now"));
            site.patch(json!({"spec": {"team": "blue"}})).await?;
            group.condition("Ready", "False", "UpdateFailed").await?;
            // Once this edit has come through, the composition has been rendered with the group not Ready.
            site.patch(json!({"spec": {"team": "green"}})).await?;
            group
                .until("has the next edit", |now| now.text("/spec/forProvider/tags/team") == "green")
                .await?;
            match survives {
                true => assert!(network.reconcile().await?.is_settled()),
                false => network.gone().await?,
            }
            assert_eq!(self.stack.azure.get(&id).is_some(), survives, "{name}");
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
struct Writes {
    applied: u64,
    rejected: u64,
}

/// The API server's count of requests for KubernetesClusters. Only Crossplane applies them.
async fn cluster_writes() -> Result<Writes> {
    let series = Regex::new(
        r#"(?m)^apiserver_request_total\{code="(\d+)".*,resource="kubernetesclusters".*,verb="(\w+)".* (\d+)$"#,
    )?;
    let mut writes = Writes::default();
    for row in series.captures_iter(&run("kubectl", &["get", "--raw=/metrics"]).await?) {
        match (&row[2], &row[1]) {
            ("APPLY", "200" | "201") => writes.applied += row[3].parse::<u64>()?,
            ("APPLY", _) | (_, "400" | "403" | "422" | "500") => writes.rejected += row[3].parse::<u64>()?,
            _ => {}
        }
    }
    Ok(writes)
}
