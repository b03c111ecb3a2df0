//! Creates beside objects whose reads crash azurerm, and without them.

use anyhow::Result;
use serde_json::json;
use trestle_tests::fake::Azure;

use crate::{
    groups::{self, Groups},
    site::Site,
    table::{Samples, compare},
};

const OBJECTS: usize = 250;
const CULPRITS: usize = 3;

pub async fn measure(runs: usize) -> Result<()> {
    let (mut calm, mut crashing) = (Vec::new(), Vec::new());
    for _ in 0..runs {
        let site = Site::unaudited().await?;
        let trestle = site.trestle(&format!("{},azurerm_virtual_network", groups::TYPE)).await?;
        let mut groups = Groups::new(&site);
        groups.add(10).await?;
        calm.push(groups.add(OBJECTS).await?.time);
        for name in (0..CULPRITS).map(|number| format!("culprit-{number}")) {
            let fields = json!({"resourceGroupName": "group-0", "location": "westeurope", "addressSpace": ["10.0.0.0/16"]});
            let network = json!({
                "apiVersion": "network.azure.upbound.io/v1beta2",
                "kind": "VirtualNetwork",
                "metadata": {"name": name},
                "spec": {"forProvider": fields},
            });
            let network = trestle.apply(&network.to_string()).await?;
            network.settled().await?;
            // azurerm's read panics at a subnet with no name.
            let subnet = format!(
                "{}/providers/Microsoft.Network/virtualNetworks/{name}/subnets/it",
                Azure::group_id("group-0")
            );
            site.stack.azure.seed(&subnet, json!({}));
            site.stack.azure.drift(&subnet, &json!({"name": null}));
            network.annotate("crossplane.io/poll-interval", "1s").await?;
            network.condition("Synced", "False", "ProviderCrashed").await?;
        }
        crashing.push(groups.add(OBJECTS).await?.time);
    }
    compare("Time of a create, ms", &Samples::from_iter(crashing), &Samples::from_iter(calm));
    Ok(())
}
