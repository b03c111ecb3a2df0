//! Leader election on a Lease.
//!
//! It only spares work: every operation starts with a compare-and-swap of its record, so two leaders for a moment
//! do no harm. The crate for this sleeps until a lease expires and never steps down on errors, and a standby must
//! take over within a second of a release.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value as Json, json};
use tokio::time::Instant;
use tracing::warn;

use super::{Address, ApiError, Cluster, Request};

const DURATION: Duration = Duration::from_secs(15);
/// A leader that cannot renew for so long steps down, before anybody else steps up.
const GIVE_UP: Duration = Duration::from_secs(10);
const RENEW_EVERY: Duration = Duration::from_secs(3);
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub struct Lease<'a> {
    cluster: &'a Cluster,
    address: Address,
    identity: String,
    /// The version last seen, and since when. Expiry uses this clock alone, so clocks need not agree.
    seen: Option<(Json, Instant)>,
}

impl<'a> Lease<'a> {
    pub fn new(cluster: &'a Cluster, name: &str, identity: String) -> Self {
        let address = Address::lease(&cluster.home, name);
        Self { cluster, address, identity, seen: None }
    }

    /// Campaigns for as long as it is polled, and tells of each change.
    pub async fn campaign(&mut self, lead: impl Fn(bool)) -> ! {
        let (mut renewed, mut complained) = (None::<Instant>, false);
        loop {
            let (began, was_leading) = (Instant::now(), renewed.is_some());
            match tokio::time::timeout(RENEW_EVERY, self.try_hold()).await {
                Ok(Ok(held)) => (renewed, complained) = (held.then_some(began), false),
                Ok(Err(ApiError::Conflict(_))) | Err(_) => {}
                Ok(Err(error)) if !std::mem::replace(&mut complained, true) => {
                    warn!(%error, "cannot use the Lease")
                }
                Ok(Err(_)) => {}
            }
            renewed = renewed.filter(|renewed| renewed.elapsed() < GIVE_UP);
            if renewed.is_some() != was_leading {
                lead(renewed.is_some());
            }
            tokio::time::sleep(if renewed == Some(began) { RENEW_EVERY } else { LOOK_EVERY }).await;
        }
    }

    pub async fn release(&self) -> Result<(), ApiError> {
        let Some(mut lease) = self.cluster.get(&self.address).await?.filter(|lease| self.is_ours(lease))
        else {
            return Ok(());
        };
        lease["spec"]["holderIdentity"] = Json::Null;
        self.cluster.send(&self.address, Request::Replace(lease)).await.map(drop)
    }

    async fn try_hold(&mut self) -> Result<bool, ApiError> {
        let now = format!("{:.6}", Timestamp::now());
        let mut spec = json!({
            "holderIdentity": self.identity,
            "leaseDurationSeconds": DURATION.as_secs(),
            "acquireTime": now,
            "renewTime": now,
        });
        let request = match self.cluster.get(&self.address).await? {
            None => {
                let metadata = json!({"name": self.address.name});
                let api_version = &self.address.api_version;
                Request::Create(
                    json!({"apiVersion": api_version, "kind": "Lease", "metadata": metadata, "spec": spec}),
                )
            }
            Some(mut lease) => {
                if self.is_ours(&lease) {
                    spec["acquireTime"] = lease["spec"]["acquireTime"].take();
                } else if !self.is_free(&lease) {
                    return Ok(false);
                }
                lease["spec"] = spec;
                Request::Replace(lease)
            }
        };
        self.cluster.send(&self.address, request).await.map(|_| true)
    }

    fn is_ours(&self, lease: &Json) -> bool {
        lease["spec"]["holderIdentity"] == self.identity
    }

    fn is_free(&mut self, lease: &Json) -> bool {
        let version = &lease["metadata"]["resourceVersion"];
        self.seen.take_if(|(seen, _)| seen != version);
        let (_, since) = self.seen.get_or_insert_with(|| (version.clone(), Instant::now()));
        lease["spec"]["holderIdentity"].as_str().is_none_or(str::is_empty) || since.elapsed() >= DURATION
    }
}
