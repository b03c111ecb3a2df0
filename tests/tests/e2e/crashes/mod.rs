//! Whatever crashes, no resource is lost, made twice, or shown as healthy when it is not.

mod api_server;
mod assigned_ids;
mod failed_create;
mod kills;
mod replicas;

use anyhow::Result;
use trestle_proto::v1::operation::State;
use trestle_tests::{Mark, Object, Pair, Snapshot, Stack, examples, fake::Hold, until};

/// A REST object whose POST has taken effect, and stays unanswered as long as the hold lasts.
async fn held_create(stack: &Stack, trestle: &Pair<'_>, name: &str) -> Result<(Object, Hold)> {
    let hold = stack.rest.traffic.hold(&format!("^/{name}$"));
    let widget = trestle.apply(&examples::rest_object(name)).await?;
    hold.reached().await?;
    Ok((widget, hold))
}

/// The methods of the writes to a REST collection and its members.
fn rest_writes(stack: &Stack, name: &str) -> Vec<http::Method> {
    stack.rest.traffic.writes(&format!("^/{name}(/|$)"))
}

#[track_caller]
fn assert_owns_the_only_resource(stack: &Stack, widget: &Snapshot) {
    let resources = stack.rest.list(widget.text("/spec/forProvider/path"));
    let ids: Vec<_> = resources.iter().map(|resource| &resource["id"]).collect();
    assert_eq!(ids, [widget.at("/status/atProvider/id")]);
    assert_eq!(ids, [widget.external_name()]);
}

async fn assert_never_ready(object: &Object) -> Result<()> {
    for version in object.versions_after(Mark::START).await? {
        assert_ne!(version.condition("Ready").status, "True", "{version:?}");
    }
    Ok(())
}

async fn applies_have_ended(trestle: &Pair<'_>) -> Result<()> {
    let have_ended = async || {
        Ok(trestle.journal().await?.iter().all(|apply| apply.state() != State::Running).then_some(()))
    };
    until("the bridge's applies have ended", have_ended).await
}

/// A result is acknowledged only once it is in a record.
async fn journal_is_empty(trestle: &Pair<'_>) -> Result<()> {
    until("the journal is empty", async || Ok(trestle.journal().await?.is_empty().then_some(()))).await
}
