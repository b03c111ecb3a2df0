//! What a poll, a create, a restart and a crowd of slow operations may cost. All of it is counted, and none timed.
//!
//! Each story has a stack to itself. In the shared one, every controller keeps count of the users of other stories'
//! ProviderConfigs, and hundreds of objects would weigh on all.

mod creating;
mod crowd;
mod polling;
mod restarting;
mod slow;

use anyhow::Result;
use trestle_tests::{ApiRequest, Pair};

/// The controller's requests so far, but for the watches, which it renews now and then.
fn requests(trestle: &Pair) -> Result<Vec<ApiRequest>> {
    Ok(trestle.api_requests()?.into_iter().filter(|request| request.verb != "watch").collect())
}
