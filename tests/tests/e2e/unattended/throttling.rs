//! A cloud that answers 429. restapi does not retry by itself, so each request is one call.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use anyhow::Result;
use http::{Method, StatusCode};
use serde_json::json;
use trestle_tests::{fake::Fault, until};

use super::{
    herd::{Herd, reads},
    herd_size, rest_object,
};
use crate::world::crowded;

const NAME: &str = "throttled";
const HERD_PATHS: &str = r"^/throttled-\d+/";
/// The cloud is calm once it has had no more than so many calls in so long. A busy machine only makes it calmer.
const CALM: (usize, Duration) = (6, Duration::from_secs(3));
/// The calls that may be under way when the first is refused, and those that it takes to slow down.
const MOST_REFUSED: usize = 80;
/// The polls that may slip in while an edit is read, planned and applied. All the others are waiting too.
const MOST_AHEAD: usize = 15;

/// Waits for a first call, and then for calm.
async fn until_calm(calls: impl Fn() -> usize) -> Result<()> {
    let (most, span) = CALM;
    until("a call is refused", async || Ok((calls() > 0).then_some(()))).await?;
    let mut samples = VecDeque::new();
    let is_calm = async || {
        let now = calls();
        samples.push_back((Instant::now(), now));
        samples.retain(|(_, then)| now - then <= most);
        Ok((samples[0].0.elapsed() >= span).then_some(()))
    };
    until("the calls have slowed down", is_calm).await
}

#[test]
fn a_cloud_that_throttles_sees_the_polls_slow_down_and_an_edit_go_first() {
    crowded(async |stack| {
        let trestle = stack.pair(NAME, "restapi_object").start().await?;
        stack.configure_rest(NAME).await?;
        let herd =
            Herd::create(stack, &trestle, NAME, herd_size(), |name, _| rest_object(name, NAME)).await?;
        herd.settled().await?;
        let traffic = &stack.rest.traffic;
        let polls = || reads(traffic, HERD_PATHS);
        let mut urgent = rest_object("throttled-urgent", NAME)?;
        urgent["metadata"]["annotations"] = json!({"crossplane.io/poll-interval": "1h"});
        let urgent = trestle.apply(&urgent.to_string()).await?;
        urgent.settled().await?;
        trestle.controller.set_flag("--poll", "1s");
        trestle.restart_controller().await?;
        herd.polled(1, polls).await?;

        let (method, status) = (Some(Method::GET), StatusCode::TOO_MANY_REQUESTS);
        let throttle = traffic.fail(HERD_PATHS, Fault { method, status, ..Fault::saying("Not now.") });
        let (before, began) = (polls().len(), Instant::now());
        until_calm(|| polls().len() - before).await?;
        let (refused, calm) = (polls().len() - before, began.elapsed());

        urgent.edit(json!({"data": r#"{"colour": "blue"}"#})).await?;
        let (before, began) = (traffic.requests("^/throttled-").len(), Instant::now());
        urgent.settled().await?;
        let since = traffic.requests("^/throttled-").split_off(before);
        let ahead =
            since.iter().take_while(|it| !it.is_write()).filter(|it| !it.path.contains("urgent")).count();
        println!(
            "{refused} calls refused until calm, at {calm:.1?}; {ahead} polls ahead of an edit, which took {:.1?}",
            began.elapsed()
        );
        assert_eq!(stack.rest.list("/throttled-urgent")[0]["colour"], "blue");
        assert!(refused <= MOST_REFUSED, "{refused} calls were refused before they slowed down");
        assert!(ahead <= MOST_AHEAD, "{ahead} polls went ahead of the edit");

        drop(throttle);
        let began = Instant::now();
        herd.polled(1, polls).await?;
        herd.settled().await?;
        println!("all read and Synced again {:.1?} after the throttling", began.elapsed());
        Ok(())
    });
}
