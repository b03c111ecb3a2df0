//! OpenTofu takes the bridge for a provider. It sends no metadata, and configures and stops as it likes.

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use trestle_tests::{
    Scratch, Tofu,
    fake::{Azure, Rest},
};

use crate::world::{assert_mentions, run};

#[test]
fn opentofu_manages_a_network_a_gateway_and_a_cluster_through_the_bridge() {
    run(async {
        let dir = Scratch::new()?;
        let azure = Azure::start(dir.path()).await?;
        let tofu = Tofu::azurerm(&azure)?;
        tofu.write("main.tf", include_str!("azurerm.tf"))?;
        let tofu = tofu.attached().await?;

        assert_mentions(&tofu.run(&["apply", "-auto-approve"]).await?, "9 added, 0 changed, 0 destroyed");
        let made = ids(&tofu)?;
        assert_eq!(made.iter().filter_map(|(_, id)| azure.get(id)).count(), 9);
        assert_mentions(&tofu.run(&["plan"]).await?, "No changes.");

        let addresses: Vec<_> = made.iter().map(|(address, _)| address.as_str()).collect();
        tofu.run(&[&["state", "rm"], addresses.as_slice()].concat()).await?;
        let imports: Vec<_> = made.iter().map(|(address, id)| json!({"to": address, "id": id})).collect();
        tofu.write("imports.tf.json", &json!({"import": imports}).to_string())?;
        let imported = tofu.run(&["apply", "-auto-approve"]).await?;
        assert_mentions(&imported, "9 imported, 0 added, 0 changed, 0 destroyed");
        assert_eq!(ids(&tofu)?, made);

        let updated = tofu.run(&["apply", "-auto-approve", "-var=rev=2"]).await?;
        assert_mentions(&updated, "0 added, 9 changed, 0 destroyed");
        assert_eq!(azure.get(&Azure::group_id("rg")).context("the group")?["tags"], json!({"rev": "2"}));

        assert_mentions(&tofu.run(&["destroy", "-auto-approve"]).await?, "9 destroyed");
        assert_eq!(made.iter().filter_map(|(_, id)| azure.get(id)).count(), 0);
        tofu.detach().await
    });
}

#[test]
fn opentofu_manages_a_rest_object_through_the_bridge() {
    run(async {
        let rest = Rest::start().await?;
        let tofu = Tofu::restapi(&rest)?;
        tofu.write("main.tf", include_str!("restapi.tf"))?;
        let tofu = tofu.attached().await?;

        tofu.run(&["apply", "-auto-approve"]).await?;
        let (address, id) = ids(&tofu)?.remove(0);
        assert_eq!(rest.list("/widgets"), [json!({"id": id, "colour": "red"})]);
        assert_mentions(&tofu.run(&["plan"]).await?, "No changes.");

        tofu.run(&["state", "rm", &address]).await?;
        tofu.run(&["import", &address, &format!("/widgets/{id}")]).await?;
        tofu.run(&["apply", "-auto-approve", "-var=colour=blue"]).await?;
        assert_eq!(rest.list("/widgets"), [json!({"id": id, "colour": "blue"})]);

        assert_mentions(&tofu.run(&["destroy", "-auto-approve"]).await?, "1 destroyed");
        assert_eq!(rest.list("/widgets"), [Json::Null; 0]);
        tofu.detach().await
    });
}

#[test]
fn a_protocol_5_schema_is_the_same_through_the_bridge_with_its_write_only_flags() {
    assert!(run(schema_both_ways("azurerm")).contains(r#""write_only":true"#));
}

#[test]
fn a_protocol_6_schema_is_the_same_through_the_bridge_with_its_nested_attributes() {
    assert!(run(schema_both_ways("restapi")).contains(r#""nested_type":"#));
}

/// The provider is never configured, so it needs no settings and no cloud.
async fn schema_both_ways(provider: &str) -> Result<String> {
    let command = ["providers", "schema", "-json"];
    let direct = Tofu::new(provider, json!({}))?.direct().await?.run(&command).await?;
    let bridged = Tofu::new(provider, json!({}))?.attached().await?.run(&command).await?;
    // Piece by piece, so that a failure does not print megabytes.
    for (direct, bridged) in direct.split_inclusive("}}").zip(bridged.split_inclusive("}}")) {
        assert_eq!(bridged, direct);
    }
    assert_eq!(bridged.len(), direct.len());
    Ok(bridged)
}

/// The address and the ID of each resource in the state.
fn ids(tofu: &Tofu) -> Result<Vec<(String, String)>> {
    let entry = |resource: &Json| {
        let address = format!("{}.{}", resource["type"].as_str()?, resource["name"].as_str()?);
        Some((address, resource["instances"][0]["attributes"]["id"].as_str()?.to_owned()))
    };
    let state = tofu.state()?;
    let entries = state["resources"].as_array().and_then(|all| all.iter().map(entry).collect());
    entries.context("the state has a resource with no ID")
}
