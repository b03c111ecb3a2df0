//! The requests of a restart. The controller's simulation shows how the first reads fall over the whole interval.

use trestle_tests::{Snapshot, until};

use super::{crowd::Crowd, requests};
use crate::world::alone;

const OBJECTS: usize = 50;

#[test]
fn a_restart_with_settled_objects_lists_their_records_writes_nothing_and_leaves_their_reads_to_the_polls() {
    alone("rested", async |stack| {
        let pair = stack.pair("rested", "restapi_object").unsharded().flag("--poll", "1h");
        let trestle = pair.flag("--http-listen", "127.0.0.1:0").start().await?;
        let config = stack.configure_rest("default").await?;
        let crowd = Crowd::create(stack, "rested", OBJECTS).await?;
        crowd.until(OBJECTS, "are Ready", Snapshot::is_settled).await?;
        config.until("counts them all", |now| now.at("/status/users") == OBJECTS).await?;
        trestle.terminate().await?;

        let calls = || stack.rest.traffic.requests("^/rested").len();
        let (requests_before, calls_before) = (requests(&trestle)?.len(), calls());
        trestle.start().await?;
        let all_taken_up = async || {
            let (_, metrics) = trestle.controller.http_get("/metrics").await?;
            let lines = ["trestle_leader 1", "trestle_queue_depth{cause=\"startup\"} 0"];
            let asked = requests(&trestle)?.split_off(requests_before);
            let has_listed = asked.iter().any(|request| request.uri.contains("/trestle-system/secrets?"));
            Ok((has_listed && lines.iter().all(|line| metrics.contains(line))).then_some(()))
        };
        until("the records are listed, and each object's pass has begun", all_taken_up).await?;
        trestle.terminate().await?;

        let asked = requests(&trestle)?.split_off(requests_before);
        let writes = Vec::from_iter(asked.iter().filter(|request| request.is_write()));
        assert!(writes.is_empty(), "{writes:#?}");
        let for_records = asked.iter().filter(|request| request.uri.contains("/trestle-system/secrets"));
        let (lists, gets): (Vec<_>, Vec<_>) = for_records.partition(|request| request.verb == "list");
        assert!(lists.len() == 1 && gets.len() <= OBJECTS, "{lists:#?} {gets:#?}");
        // Spread over an hour, less than one of them falls into each minute.
        let reads = calls() - calls_before;
        assert!(reads <= OBJECTS / 5, "{reads} were read at once");
        Ok(())
    });
}
