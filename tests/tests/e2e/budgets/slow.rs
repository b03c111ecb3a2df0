//! Hundreds of operations that the cloud does not finish.

use serde_json::json;
use trestle_tests::{Snapshot, examples};

use super::crowd::Crowd;
use crate::world::alone;

const SLOW: usize = 500;
/// The slots that the slow ones leave.
const SPARE: usize = 3;

fn waits_for_a_slot(object: &Snapshot) -> bool {
    object.is("Synced", "Unknown", "WaitingForSlot")
}

#[test]
fn five_hundred_slow_operations_delay_no_other_object_and_max_operations_is_respected() {
    alone("crowded", async |stack| {
        let limit = SLOW + SPARE;
        let pair = stack.pair("crowded", "restapi_object").unsharded();
        let trestle = pair.flag("--max-operations", &limit.to_string()).start().await?;
        // The provider must not give up on a held request, however busy the machine is.
        stack.configure_rest("default").await?.patch(json!({"spec": {"config": {"timeout": 3600}}})).await?;
        let (hold, short_hold) =
            (stack.rest.traffic.hold("^/(slow|late)$"), stack.rest.traffic.hold("^/brief$"));
        let slow = Crowd::create(stack, "slow", SLOW).await?;
        slow.until_started(SLOW).await?;

        let bystander = trestle.apply(&examples::rest_object("bystander")).await?;
        bystander.settled().await?;
        bystander.edit(json!({"data": json!({"colour": "blue"}).to_string()})).await?;
        bystander.settled().await?;
        assert_eq!(stack.rest.list("/bystander")[0]["colour"], "blue");
        assert_eq!(trestle.journal().await?.len(), SLOW);

        let brief = Crowd::create(stack, "brief", SPARE).await?;
        brief.until_started(SPARE).await?;
        let late = Crowd::create(stack, "late", 10).await?;
        late.until(10, "wait for a slot", waits_for_a_slot).await?;
        assert_eq!((late.started(), trestle.journal().await?.len()), (0, limit));
        // A pass that starts nothing needs no slot.
        assert!(bystander.reconcile().await?.is_settled());

        short_hold.release();
        brief.until(SPARE, "are Ready", Snapshot::is_settled).await?;
        late.until_started(SPARE).await?;
        late.until(10 - SPARE, "still wait", waits_for_a_slot).await?;
        assert_eq!((late.started(), trestle.journal().await?.len()), (SPARE, limit));

        hold.release();
        slow.until(SLOW, "are Ready", Snapshot::is_settled).await?;
        late.until(10, "are Ready", Snapshot::is_settled).await?;
        assert_eq!((slow.started(), late.started()), (SLOW, 10));
        Ok(())
    });
}
