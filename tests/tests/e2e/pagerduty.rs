//! A manifest written for provider-pagerduty, served through a stand-in for the pagerduty provider.

use http::Method;
use serde_json::json;
use trestle_tests::{
    fake::{Hosted, PagerDuty},
    stories::router,
};

use crate::world::{run, stack};

#[test]
fn a_router_with_two_indexed_rules_of_two_conditions_is_ready_with_every_item_in_its_status() {
    let stack = stack();
    run(async {
        let cloud = Hosted::start(json!({"token": PagerDuty::TOKEN})).await?;
        let pair = stack.pair("on-call", "pagerduty_event_orchestration_router");
        let trestle = pair.stand_in("pagerduty")?.start().await?;
        router::configure(stack, &format!("http://{}", cloud.address())).await?;

        let rules =
            || cloud.get("/pagerduty_event_orchestration_router/monitoring")["set"][0]["rule"].clone();
        router::keeps_its_lists(&trestle, rules).await?;
        assert_eq!(cloud.traffic.writes("monitoring"), [Method::PUT, Method::PUT]);
        Ok(())
    });
}
