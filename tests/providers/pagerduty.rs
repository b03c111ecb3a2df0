//! A router always exists in PagerDuty, so its create and its delete are both a PUT.

use anyhow::Result;
use http::Method;
use serde_json::json;
use trestle_tests::stories::router;

use crate::World;

pub async fn a_router_keeps_its_lists(world: &World) -> Result<()> {
    let (cloud, trestle) = world.pagerduty("router", "pagerduty_event_orchestration_router").await?;
    router::configure(&world.stack, &cloud.url()).await?;
    let rules = || cloud.router("monitoring")["sets"][0]["rules"].take();

    let router = router::keeps_its_lists(&trestle, rules).await?;
    router.delete().await?;
    router.gone().await?;
    assert_eq!(rules(), json!([]));
    assert_eq!(cloud.traffic.writes(""), [Method::PUT, Method::PUT, Method::PUT]);
    trestle.terminate().await
}
