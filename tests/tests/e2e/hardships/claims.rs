//! A resource has one manager.

use http::Method;
use serde_json::json;
use trestle_tests::{examples, until};

use crate::world::{assert_mentions, story};

#[test]
fn of_two_objects_that_claim_one_resource_at_once_one_is_a_conflict_and_deleting_it_spares_the_resource() {
    story(async |stack, trestle| {
        let rival = async |name: &str| {
            let manifest = json!({
                "apiVersion": "network.azure.upbound.io/v1beta1",
                "kind": "PublicIP",
                "metadata": {"name": name, "annotations": {"crossplane.io/external-name": "contested"}},
                "spec": {"forProvider": {
                    "resourceGroupNameRef": {"name": "contested"},
                    "location": "westeurope",
                    "allocationMethod": "Static",
                    "tags": {"owner": name},
                }},
            });
            let address = trestle.apply(&manifest.to_string()).await?;
            address.condition("Synced", "Unknown", "WaitingForReference").await?;
            anyhow::Ok(address)
        };
        let (first, second) = (rival("contested-a").await?, rival("contested-b").await?);

        // The group's arrival starts both in the same instant.
        let path = "/publicIPAddresses/contested$";
        let creating = stack.azure.traffic.hold(path);
        trestle.apply(&examples::resource_group("contested")).await?;
        let (winner, loser) = until("one of the two has a conflict", async || {
            for (winner, loser) in [(&first, &second), (&second, &first)] {
                if loser.get().await?.is("Ready", "False", "Conflict") {
                    return Ok(Some((winner, loser)));
                }
            }
            Ok(None)
        })
        .await?;
        creating.release();
        let won = winner.settled().await?;
        let (name, id) = (won.text("/metadata/name"), won.text("/status/atProvider/id"));
        let lost = loser.reconcile().await?;
        assert!(lost.is("Synced", "False", "Conflict"), "{lost:?}");
        assert_mentions(&lost.condition("Synced").message, name);

        loser.delete().await?;
        loser.gone().await?;
        assert_eq!(stack.azure.traffic.writes(path), [Method::PUT]);
        assert_eq!(stack.azure.get(id).unwrap()["tags"]["owner"], name);
        Ok(())
    });
}
