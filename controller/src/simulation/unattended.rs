//! Faults that come with time, and that heal with nobody watching.

use serde_json::json;
use tokio::time::sleep;

use super::cast::{WEB, secret_address};
use super::history::{POLL, SECOND};
use super::stories::{BOTH, end, expect_reason, story, then, until};
use super::user::CREDENTIALS;
use super::{Outage, Sim, World};
use crate::status::{READY, SYNCED};

fn expect(sim: &Sim, what: &str, holds: impl FnOnce(&World) -> bool) {
    let mut world = sim.world();
    let holds = holds(&world);
    world.ensure(holds, what);
}

#[test]
fn a_pass_that_panics_marks_its_object_and_is_tried_again() {
    story(BOTH, WEB, async |sim| {
        sim.world().outage = Some(Outage::ReadsPanic);
        sleep(POLL).await;
        expect_reason(sim, WEB, READY, "InternalError");
        sim.world().outage = None;
        sleep(POLL / 2 + 20 * SECOND).await;
        expect_reason(sim, WEB, READY, "Available");
        end(sim, &[], &[]).await;
    });
}

#[test]
fn a_poll_that_hangs_shows_as_overdue_until_it_has_ended() {
    story(BOTH, WEB, async |sim| {
        sim.world().outage = Some(Outage::ReadsHang);
        sleep(POLL + 130 * SECOND).await;
        expect_reason(sim, WEB, SYNCED, "CheckOverdue");
        then(sim, |world| world.outage = None).await;
        expect_reason(sim, WEB, SYNCED, "ReconcileSuccess");
        end(sim, &[], &[]).await;
    });
}

#[test]
fn a_result_outlasts_ten_minutes_without_the_api_server_and_is_recorded_within_seconds() {
    story(BOTH, WEB, async |sim| {
        sim.world().edit(WEB, "size", "large");
        until(sim, |world| !world.memory.applies.is_empty()).await;
        sim.world().outage = Some(Outage::ApiServerIsAway);
        sleep(600 * SECOND).await;
        then(sim, |world| world.outage = None).await;
        expect_reason(sim, WEB, SYNCED, "ReconcileSuccess");
        end(sim, &["update"], &[]).await;
    });
}

#[test]
fn neither_a_label_nor_new_credentials_send_an_object_that_is_synced_to_the_cloud() {
    story(BOTH, WEB, async |sim| {
        sim.world().memory.first_reads.clear();
        then(sim, |world| {
            let address = secret_address(CREDENTIALS);
            let mut secret = world.store.get(&address).unwrap();
            secret["metadata"]["labels"] = json!({"team": "platform"});
            world.store.put(&address, secret);
        })
        .await;
        then(sim, |world| world.rotate_credentials()).await;
        expect(sim, "nothing is read", |world| world.memory.first_reads.is_empty());
        end(sim, &[], &[]).await;
    });
}

#[test]
fn credentials_that_are_replaced_or_deleted_leave_the_bridge_within_a_minute() {
    story(BOTH, WEB, async |sim| {
        let holds_credentials = |world: &World| !world.pods[0].sidecar.accounts.is_empty();
        sleep(61 * SECOND).await;
        expect(sim, "present credentials stay", holds_credentials);
        sim.world().rotate_credentials();
        sleep(61 * SECOND).await;
        expect(sim, "replaced credentials go", |world| !holds_credentials(world));

        then(sim, |world| world.request_a_pass(WEB)).await;
        expect(sim, "a pass brings the new ones", holds_credentials);
        sim.world().store.delete(&secret_address(CREDENTIALS));
        sleep(61 * SECOND).await;
        expect(sim, "deleted credentials go", |world| !holds_credentials(world));
        sim.world().rotate_credentials();
        end(sim, &[], &[]).await;
    });
}
