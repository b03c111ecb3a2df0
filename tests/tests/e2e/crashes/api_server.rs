//! A result waits in the bridge for as long as it cannot be recorded.

use http::Method;
use trestle_tests::{Scratch, Stack};

use super::{applies_have_ended, assert_owns_the_only_resource, held_create, journal_is_empty, rest_writes};
use crate::world::run;

#[test]
fn a_create_that_ends_while_the_api_server_is_down_is_recorded_when_it_returns() {
    run(async {
        // The shared API server must stay up.
        let scratch = Scratch::new()?;
        let stack = Stack::start(scratch.path()).await?;
        let trestle = stack.pair("outage", "restapi_object").start().await?;
        stack.configure_rest("default").await?;
        let (widget, hold) = held_create(&stack, &trestle, "outage").await?;

        stack.cluster.stop_api_server().await?;
        hold.release();
        applies_have_ended(&trestle).await?;
        trestle.controller.logged("the pass failed").await?;
        assert_eq!(trestle.journal().await?.len(), 1, "the result is kept");

        stack.cluster.start_api_server().await?;
        assert_owns_the_only_resource(&stack, &widget.settled().await?);
        journal_is_empty(&trestle).await?;

        widget.delete().await?;
        widget.gone().await?;
        assert_eq!(rest_writes(&stack, "outage"), [Method::POST, Method::DELETE]);
        Ok(())
    });
}
