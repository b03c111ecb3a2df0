//! upjet merges some lists by `index`, and has written resolved references into their items. A later server-side
//! apply must leave those there.

use std::fs;

use anyhow::Result;
use kube::{
    Api,
    api::{ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams},
};
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Stack, output, tools, until};

use crate::world::alone;

/// The Terraform type, and its list with the manifest's name for it.
const LISTS: [(&str, &str, &str); 5] = [
    ("azurerm_application_gateway", "frontend_ip_configuration", "frontendIpConfiguration"),
    ("azurerm_application_gateway", "gateway_ip_configuration", "gatewayIpConfiguration"),
    ("yandex_compute_instance_group", "instance_template", "instanceTemplate"),
    ("yandex_kubernetes_cluster", "master", "master"),
    ("yandex_kubernetes_node_group", "instance_template", "instanceTemplate"),
];

/// What the built-in profile makes of a type that has little more than the list.
async fn our_crd(stack: &Stack, type_name: &str, list: &str) -> Result<Json> {
    let (provider, text) = (type_name.split('_').next(), json!({"type": "string", "optional": true}));
    let item = json!({"attributes": {"name": text, "subnet_id": text}});
    let blocks = json!({list: {"nesting_mode": "list", "block": item, "max_items": u8::from(provider == Some("yandex"))}});
    let block =
        json!({"attributes": {"id": text, "name": text, "resource_group_name": text}, "block_types": blocks});
    let schema = json!({"provider": {"block": {}}, "resource_schemas": {type_name: {"block": block}}});
    let file = stack.dir().join("schema.json");
    fs::write(&file, json!({"provider_schemas": {provider.unwrap_or_default(): schema}}).to_string())?;
    let mut crds = Command::new(tools::built("trestle-controller")?);
    crds.args(["crds", "--output=json", "--scope=cluster", "--resources", type_name, "--schema"]).arg(file);
    Ok(serde_json::from_str(output(&mut crds).await?.lines().last().unwrap_or_default())?)
}

/// With `index` as the only key, and a field by which to tell which of the two is in force.
fn upjets(mut crd: Json, field: &str) -> Json {
    for version in crd["spec"]["versions"].as_array_mut().into_iter().flatten() {
        let fields = &mut version["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]["forProvider"]
            ["properties"];
        let item = json!({"index": {"type": "string", "default": "default"}, "name": {"default": null}});
        let list = json!({"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["index"], "items": {"properties": item}});
        json_patch::merge(fields, &json!({field: list, "retired": {"type": "string"}}));
    }
    crd
}

#[test]
fn what_upjet_has_filled_into_an_item_survives_the_next_apply() {
    alone("merging", async |stack| {
        for (type_name, list, field) in LISTS {
            let ours = our_crd(stack, type_name, list).await?;
            let text = |pointer| ours.pointer(pointer).and_then(Json::as_str).unwrap_or_default();
            let kind = GroupVersionKind::gvk(
                text("/spec/group"),
                text("/spec/versions/0/name"),
                text("/spec/names/kind"),
            );
            let resource = ApiResource::from_gvk_with_plural(&kind, text("/spec/names/plural"));
            let api = Api::<DynamicObject>::all_with(stack.cluster.client(), &resource);
            let name = list.replace('_', "-");
            let apply = async |params: PatchParams, fields: Json| {
                let (metadata, spec) = (json!({"name": name}), json!({"forProvider": fields}));
                let manifest = json!({"apiVersion": resource.api_version, "kind": resource.kind, "metadata": metadata, "spec": spec});
                let applied = api.patch(&name, &params, &Patch::Apply(manifest)).await?;
                anyhow::Ok(applied.data["spec"]["forProvider"][field].clone())
            };
            let install = async |crd: Json, is_upjets: bool| {
                stack.apply(crd).await?;
                let probe = async || {
                    apply(PatchParams::apply("probe").dry_run(), json!({"retired": "x"})).await.is_ok()
                };
                until("the CRD is in force", async || Ok((probe().await == is_upjets).then_some(()))).await
            };

            install(upjets(ours.clone(), field), true).await?;
            let written = json!({field: [{"name": "first"}]});
            apply(PatchParams::apply("gitops"), written.clone()).await?;
            let resolver = PatchParams::apply("managed.crossplane.io/api-simple-reference-resolver").force();
            apply(resolver, json!({field: [{"index": "default", "subnetId": "resolved"}]})).await?;

            install(ours.clone(), false).await?;
            for _ in 0..2 {
                let items = apply(PatchParams::apply("gitops").force(), written.clone()).await?;
                assert_eq!(
                    items,
                    json!([{"index": "default", "name": "first", "subnetId": "resolved"}]),
                    "{type_name}"
                );
            }
            // upjet refuses these, and Trestle never has.
            if type_name.starts_with("azurerm") {
                let unnumbered = json!({field: [{"name": "first"}, {"name": "second"}]});
                assert_eq!(apply(PatchParams::apply("gitops"), unnumbered).await?[1]["name"], "second");
            }
        }
        Ok(())
    });
}
