//! From a Terraform state to objects, and back.

mod estate;
mod shapes;

use anyhow::Result;
use serde_json::Value as Json;

fn manifests(yaml: &str) -> Result<Vec<Json>> {
    Ok(serde_saphyr::from_multiple(yaml)?)
}

#[track_caller]
fn at<'a>(manifests: &'a [Json], address: &str) -> &'a Json {
    let found =
        manifests.iter().find(|it| it["metadata"]["annotations"]["trestle.dev/terraform-address"] == address);
    found.unwrap_or_else(|| panic!("there is no manifest for {address}"))
}
