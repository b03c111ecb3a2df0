//! Ten times as many configurations as there may be processes.

use std::time::Instant;

use serde_json::json;

use super::{
    census::{Census, starts},
    herd::Herd,
    rest_object,
};
use crate::world::crowded;

const MAX_PROCESSES: usize = 4;
const CONFIGS: usize = 40;
const OBJECTS: usize = 80;

#[test]
fn creates_wait_their_turn_for_a_process_among_the_polls_and_show_no_error() {
    crowded(async |stack| {
        let trestle = stack.pair("queued", "restapi_object").flag("--poll", "2s").prepare().await?;
        trestle.bridge.set_flag("--max-processes", MAX_PROCESSES);
        trestle.start().await?;
        let census = Census::begin(&trestle).await?;
        let config = |n| format!("queued-{}", n % CONFIGS);
        for n in 0..CONFIGS {
            let settings = json!({"spec": {"config": {"timeout": 3600 + n}}});
            stack.configure_rest(&config(n)).await?.patch(settings).await?;
        }

        let began = Instant::now();
        let herd =
            Herd::create(stack, &trestle, "queued", OBJECTS, |name, n| rest_object(name, &config(n))).await?;
        let outcome = herd.settled().await;
        let (starts, most) = (starts(&trestle)?, census.most_at_once());
        let creates = stack.rest.traffic.writes("^/queued-").len();
        println!(
            "{creates} creates in {:.0?}, with {starts} process starts, at most {most} at once",
            began.elapsed()
        );
        outcome?;
        herd.ensure_unharmed().await?;
        assert_eq!(creates, OBJECTS);
        assert!((1..=MAX_PROCESSES).contains(&most), "{most} processes ran at once");
        Ok(())
    });
}
