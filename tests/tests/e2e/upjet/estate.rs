//! The Azure examples as one estate, joined by references.

use futures::future::try_join_all;
use serde_json::{Value as Json, json};
use trestle_tests::{Mark, Object, Snapshot, examples, fake::Fault};

use super::{id, in_azure};
use crate::world::{assert_mentions, story};

#[test]
fn the_examples_come_up_in_any_order_take_updates_undo_drift_and_go_down() {
    story(async |stack, trestle| {
        let [nodes, cluster] = trestle.apply_all(&examples::kubernetes("estate")).await?;
        let gateway = trestle.apply(&examples::gateway("estate")).await?;
        let [identity, credential] = trestle.apply_all(&examples::identity("estate")).await?;
        let [network, subnet, address] = trestle.apply_all(&examples::network("estate")).await?;
        let group = trestle.apply(&examples::resource_group("estate")).await?;
        let tagged = [&cluster, &gateway, &identity, &address, &network, &group];
        let all = [[&credential, &nodes, &subnet].as_slice(), &tagged].concat();

        let up = try_join_all(all.iter().map(|object| object.settled())).await?;
        for (object, now) in all.iter().zip(&up) {
            assert_eq!(now.at("/status/lastOperation/sequence"), 1, "{now:?}");
            for version in object.versions_after(Mark::START).await? {
                assert_ne!(version.condition("Synced").status, "False", "{version:?}");
            }
        }
        let pool = &in_azure(stack, &cluster.get().await?)["properties"]["agentPoolProfiles"][0];
        assert_eq!(pool["vnetSubnetID"], id(&nodes.get().await?));
        let connection = stack.read_secret("estate-kubeconfig").await?.unwrap();
        assert_mentions(&connection["kubeconfig"], "https://estate.aks.invalid:443");
        assert_eq!(connection["kubeconfig.clientkey"], "fake key");
        assert_eq!(connection["attribute.kube_config.0.password"], "fake-token");
        assert!(!format!("{:?}", cluster.get().await?).contains("fake-token"));

        for object in tagged {
            object.edit(json!({"tags": {"revision": "2"}})).await?;
        }
        for now in try_join_all(tagged.map(Object::settled)).await? {
            assert_eq!(in_azure(stack, &now)["tags"]["revision"], "2", "{now:?}");
        }
        for subnet in [&nodes, &subnet] {
            assert!(
                stack.azure.get(id(&subnet.get().await?)).is_some(),
                "the network's update took a subnet"
            );
        }
        let edits = [
            (&nodes, json!({"serviceEndpoints": ["Microsoft.Storage"]}), "/serviceEndpoints/0/service"),
            (&credential, json!({"subject": "system:serviceaccount:default:next"}), "/subject"),
            (&cluster, json!({"defaultNodePool": {"nodeCount": 2}}), "/agentPoolProfiles/0/count"),
        ];
        let wanted = [json!("Microsoft.Storage"), json!("system:serviceaccount:default:next"), json!(2)];
        let property = |now: &Snapshot, path| in_azure(stack, now)["properties"].pointer(path).cloned();
        for ((object, edit, path), wanted) in edits.iter().zip(&wanted) {
            object.edit(edit.clone()).await?;
            assert_eq!(property(&object.settled().await?, path).as_ref(), Some(wanted));
        }

        let undo = async |object: &Object, drift: Json| {
            let before = object.get().await?;
            stack.azure.drift(id(&before), &drift);
            let after = object.reconcile().await?;
            assert!(after.is_settled() && after.finished_after(&before), "{after:?}");
            assert_eq!(after.text("/status/lastOperation/trigger"), "Drift");
            anyhow::Ok(after)
        };
        for now in try_join_all(tagged.map(|object| undo(object, json!({"tags": {"revision": "x"}})))).await?
        {
            assert_eq!(in_azure(stack, &now)["tags"]["revision"], "2", "{now:?}");
        }
        let drifts = [json!({"serviceEndpoints": []}), json!({"subject": "somebody-else"})];
        for (((object, _, path), wanted), drift) in edits.iter().zip(&wanted).zip(drifts) {
            let now = undo(object, json!({"properties": drift})).await?;
            assert_eq!(property(&now, path).as_ref(), Some(wanted));
        }

        for tier in [
            [&credential, &cluster, &gateway].as_slice(),
            &[&nodes, &subnet, &address, &identity],
            &[&network],
            &[&group],
        ] {
            let down = async |object: &Object| {
                let last = object.get().await?;
                object.delete().await?;
                object.gone().await?;
                assert_eq!(stack.azure.get(id(&last)), None);
                anyhow::Ok(())
            };
            try_join_all(tier.iter().map(|object| down(object))).await?;
        }
        Ok(())
    });
}

#[test]
fn a_rejected_update_of_a_federated_credential_stays_red_until_azure_takes_it() {
    story(async |stack, trestle| {
        trestle.apply(&examples::resource_group("federated")).await?;
        let [_, credential] = trestle.apply_all(&examples::identity("federated")).await?;
        let healthy = credential.settled().await?;

        let refusal = Fault::saying("The issuer and subject are already in use.");
        let fault = stack.azure.traffic.fail("/federatedIdentityCredentials/federated$", refusal);
        let edited = credential.edit(json!({"subject": "system:serviceaccount:default:taken"})).await?;
        let failed = credential.condition("Ready", "False", "UpdateFailed").await?;
        assert!(failed.is("Synced", "False", "ReconcileError"), "{failed:?}");
        assert!(failed.is("LastAsyncOperation", "False", "AsyncUpdateFailure"), "{failed:?}");
        assert_mentions(&failed.condition("Ready").message, "already in use");
        credential.until("fails again", |now| now.finished_after(&failed)).await?;
        for version in credential.versions_after(Mark::at(&edited)).await? {
            assert!(!version.is_settled(), "{version:?}");
        }
        assert_eq!(in_azure(stack, &healthy)["properties"]["subject"], "system:serviceaccount:default:app");

        drop(fault);
        credential.settled().await?;
        assert_eq!(in_azure(stack, &healthy)["properties"]["subject"], "system:serviceaccount:default:taken");
        Ok(())
    });
}
