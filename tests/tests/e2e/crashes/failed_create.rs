//! Azure accepts a create and fails it later. The resource stays, and the provider returns no state for it.

use anyhow::Result;
use http::Method;
use serde_json::json;
use trestle_tests::{
    Object, Pair, Stack, examples,
    fake::{Azure, Fault},
};

use super::assert_never_ready;
use crate::world::{assert_mentions, story};

/// Returns the stalled PublicIP, and the ID of what it left.
async fn half_made_address(stack: &Stack, trestle: &Pair<'_>, name: &str) -> Result<(Object, String)> {
    trestle.establish(&examples::resource_group(name)).await?;
    let id = format!("{}/providers/Microsoft.Network/publicIPAddresses/{name}", Azure::group_id(name));
    let _fault = stack.azure.traffic.fail(&id, Fault { late: true, ..Fault::saying("No address is free.") });
    let address = trestle.apply(examples::network(name).rsplit_once("---\n").unwrap().1).await?;

    let stalled = address.condition("Stalled", "True", "CreateIncomplete").await?;
    assert_mentions(&stalled.condition("Stalled").message, "No address is free.");
    assert_eq!(stack.azure.get(&id).unwrap()["properties"]["provisioningState"], "Failed");
    // The provider sees no difference between a failed resource and a sound one.
    address.reconcile().await?;
    assert_never_ready(&address).await?;
    Ok((address, id))
}

#[test]
fn what_a_failed_create_left_is_never_ready_and_goes_with_its_object() {
    story(async |stack, trestle| {
        let (address, id) = half_made_address(stack, trestle, "half-made").await?;

        address.delete().await?;
        address.gone().await?;
        assert_eq!(stack.azure.get(&id), None);
        assert_eq!(stack.azure.traffic.writes(&id), [Method::PUT, Method::DELETE]);
        Ok(())
    });
}

#[test]
fn what_a_failed_create_left_is_ready_once_an_update_succeeds() {
    story(async |stack, trestle| {
        let (address, id) = half_made_address(stack, trestle, "half-mended").await?;

        address.edit(json!({"idleTimeoutInMinutes": 10})).await?;
        address.settled().await?;
        assert_eq!(stack.azure.get(&id).unwrap()["properties"]["provisioningState"], "Succeeded");
        assert_eq!(stack.azure.traffic.writes(&id), [Method::PUT, Method::PUT]);
        Ok(())
    });
}
