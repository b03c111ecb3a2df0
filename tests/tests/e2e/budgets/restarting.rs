//! The requests of a restart. The controller's simulation shows how the first reads fall over the whole interval.

use trestle_tests::{Snapshot, until};

use super::{crowd::Crowd, requests};
use crate::world::alone;

const OBJECTS: usize = 50;

#[test]
fn a_restart_with_settled_objects_writes_nothing_and_leaves_their_reads_to_the_polls() {
    alone("rested", async |stack| {
        let trestle = stack.pair("rested", "restapi_object").unsharded().flag("--poll", "1h").start().await?;
        let config = stack.configure_rest("default").await?;
        let crowd = Crowd::create(stack, "rested", OBJECTS).await?;
        crowd.until(OBJECTS, "are Ready", Snapshot::is_settled).await?;
        config.until("counts them all", |now| now.at("/status/users") == OBJECTS).await?;
        trestle.terminate().await?;

        let calls = || stack.rest.traffic.requests("^/rested").len();
        let (requests_before, calls_before) = (requests(&trestle)?.len(), calls());
        trestle.start().await?;
        let all_taken_up = async || {
            let asked = requests(&trestle)?.split_off(requests_before);
            let records = asked.iter().filter(|request| request.uri.contains("/trestle-system/secrets/"));
            Ok((records.count() >= OBJECTS).then_some(()))
        };
        until("each object's pass has fetched its record", all_taken_up).await?;
        trestle.terminate().await?;

        let mut writes = requests(&trestle)?.split_off(requests_before);
        writes.retain(|request| request.is_write());
        assert!(writes.is_empty(), "{writes:#?}");
        // Spread over an hour, less than one of them falls into each minute.
        let reads = calls() - calls_before;
        assert!(reads <= OBJECTS / 5, "{reads} were read at once");
        Ok(())
    });
}
