//! An update that the cloud refuses, or never finishes, is not shown as healthy.

use serde_json::json;
use trestle_tests::{Mark, Snapshot, examples, fake::Azure};

use crate::world::{assert_mentions, story};

#[test]
fn a_rejected_gateway_update_stays_red_through_retries_and_a_restart_until_it_is_taken_back() {
    story(async |stack, _| {
        let resources = "azurerm_resource_group,azurerm_virtual_network,azurerm_subnet,azurerm_public_ip,\
            azurerm_application_gateway";
        let trestle = stack.pair("rejected", resources).start().await?;
        trestle.establish(&examples::resource_group("rejected")).await?;
        trestle.establish(&examples::network("rejected")).await?;
        let gateway = trestle.apply(&examples::gateway("rejected")).await?;
        let healthy = gateway.settled().await?;

        stack.secret("rejected-certificate", "data", "Y2VydGlmaWNhdGU=").await?;
        let edited = gateway.edit(examples::gateway_certificate("bad name!", "rejected-certificate")).await?;
        let failed = gateway.condition("Ready", "False", "UpdateFailed").await?;
        assert!(failed.is("Synced", "False", "ReconcileError"), "{failed:?}");
        assert!(failed.is("LastAsyncOperation", "False", "AsyncUpdateFailure"), "{failed:?}");
        assert!(failed.finished_after(&healthy), "{failed:?}");
        for kind in ["Ready", "Synced", "LastAsyncOperation"] {
            assert_mentions(&failed.condition(kind).message, "Resource name bad name! is invalid");
        }
        let warning = gateway.event("CannotUpdateExternalResource").await?;
        assert_eq!(warning.kind, "Warning");
        assert_mentions(&warning.message, "InvalidResourceName");

        let retried = gateway.until("fails again", |now| now.finished_after(&failed)).await?;
        assert_eq!(retried.text("/status/lastOperation/trigger"), "Retry");
        trestle.controller.terminate().await?;
        let stopped = gateway.get().await?;
        trestle.start_controller().await?;
        gateway.until("fails under the new controller", |now| now.finished_after(&stopped)).await?;

        for version in gateway.versions_after(Mark::at(&edited)).await? {
            assert!(!version.is_settled(), "{version:?}");
        }
        for version in gateway.versions_after(Mark::at(&failed)).await? {
            for kind in ["Ready", "Synced", "LastAsyncOperation"] {
                assert_eq!(version.condition(kind).status, "False", "{kind} flickered: {version:?}");
            }
        }

        gateway.edit(json!({"authenticationCertificate": null})).await?;
        let healed = gateway.settled().await?;
        assert_eq!(healed.condition("LastAsyncOperation").status, "True", "{healed:?}");
        let in_azure = stack.azure.get(healed.text("/status/atProvider/id")).unwrap();
        assert_eq!(in_azure.pointer("/properties/authenticationCertificates/0"), None);
        Ok(())
    });
}

#[test]
fn an_update_that_outlasts_its_timeout_fails_and_heals_once_the_cloud_answers() {
    story(async |stack, trestle| {
        let group = trestle.apply(&examples::resource_group("impatient")).await?;
        group.settled().await?;

        let hold = stack.azure.traffic.hold("/impatient$");
        let edited = group.edit(json!({"timeouts": {"update": "3s"}, "tags": {"team": "slow"}})).await?;
        let has_failed = |now: &Snapshot| now.is("Ready", "False", "UpdateFailed");
        let failed = group.first_after(Mark::at(&edited), "times out", has_failed).await?;
        // The default timeout is 90 minutes, and the cloud has not answered.
        assert_mentions(&failed.condition("Synced").message, "update failed: updating");

        hold.release();
        group.settled().await?;
        assert_eq!(stack.azure.get(&Azure::group_id("impatient")).unwrap()["tags"]["team"], "slow");
        Ok(())
    });
}
