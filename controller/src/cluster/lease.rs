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
const GIVE_UP: Duration = Duration::from_secs(13);
const RENEW_EVERY: Duration = Duration::from_secs(3);
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub struct Lease<'a> {
    cluster: &'a Cluster,
    address: Address,
    identity: String,
    /// The version last seen, and since when. Expiry uses this clock alone, so clocks need not agree.
    seen: Option<(Json, Instant)>,
    /// As we last wrote it, which spares a renewal the read.
    written: Option<Json>,
}

impl<'a> Lease<'a> {
    pub fn new(cluster: &'a Cluster, name: &str, identity: String) -> Self {
        let address = Address::lease(&cluster.home, name);
        Self { cluster, address, identity, seen: None, written: None }
    }

    /// Campaigns for as long as it is polled, and tells of each change.
    pub async fn campaign(&mut self, lead: impl Fn(bool)) -> ! {
        let (mut renewed, mut complained) = (None::<Instant>, false);
        loop {
            let (began, was_leading) = (Instant::now(), renewed.is_some());
            // A slow API server gets all the time that is left.
            let deadline = renewed.map_or(began + DURATION * 2, |renewed| renewed + GIVE_UP);
            let trouble = match tokio::time::timeout_at(deadline, self.try_hold()).await {
                Ok(Ok(sent)) => {
                    (renewed, complained) = (sent, false);
                    None
                }
                Ok(Err(ApiError::Conflict(_))) => None,
                Ok(Err(error)) => Some(error.to_string()),
                Err(_) => Some("the API server did not answer in time".to_owned()),
            };
            if let Some(error) = trouble.filter(|_| !std::mem::replace(&mut complained, true)) {
                warn!(error, "cannot use the Lease");
            }
            renewed = renewed.filter(|renewed| renewed.elapsed() < GIVE_UP);
            if renewed.is_some() != was_leading {
                lead(renewed.is_some());
            }
            match renewed.filter(|renewed| *renewed >= began) {
                Some(sent) if sent.elapsed() > RENEW_EVERY => {
                    warn!(took = ?sent.elapsed(), "renewing the Lease is slow")
                }
                Some(sent) => tokio::time::sleep_until(sent + RENEW_EVERY).await,
                None => tokio::time::sleep(LOOK_EVERY).await,
            }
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

    /// If the Lease is ours, returns when the write was sent: no other replica can have seen it earlier.
    async fn try_hold(&mut self) -> Result<Option<Instant>, ApiError> {
        let present = match self.written.take() {
            Some(written) => Some(written),
            None => self.cluster.get(&self.address).await?,
        };
        let now = format!("{:.6}", Timestamp::now());
        let mut spec = json!({
            "holderIdentity": self.identity,
            "leaseDurationSeconds": DURATION.as_secs(),
            "acquireTime": now,
            "renewTime": now,
        });
        let request = match present {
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
                    return Ok(None);
                }
                lease["spec"] = spec;
                Request::Replace(lease)
            }
        };
        let sent = Instant::now();
        self.written = Some(self.cluster.send(&self.address, request).await?);
        Ok(Some(sent))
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use parking_lot::Mutex;

    use super::*;
    use crate::cluster::ApiServer;

    /// Holds one object, and takes this long over each request.
    struct Slow(Mutex<Duration>, Mutex<Option<Json>>);

    #[tonic::async_trait]
    impl ApiServer for Slow {
        async fn send(&self, _: &Address, request: Request) -> Result<Json, ApiError> {
            let latency = *self.0.lock();
            tokio::time::sleep(latency).await;
            if let Request::Create(lease) | Request::Replace(lease) = request {
                *self.1.lock() = Some(lease);
            }
            self.1.lock().clone().ok_or(ApiError::NotFound(String::new()))
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_leader_outlasts_slow_renewals_steps_down_in_time_without_any_and_comes_back() {
        let server = Arc::new(Slow(Mutex::default(), Mutex::default()));
        let cluster = Cluster::new(server.clone(), Arc::default(), "home".to_owned());
        let (mut lease, changes) = (Lease::new(&cluster, "lease", "us".to_owned()), Mutex::new(Vec::new()));
        let after = async |latency: u64, span: Duration| {
            *server.0.lock() = Duration::from_secs(latency);
            tokio::time::sleep(span).await;
            changes.lock().clone()
        };
        let story = async {
            assert_eq!(after(0, DURATION).await, [true]);
            assert_eq!(after(5, DURATION * 10).await, [true]);
            assert_eq!(after(600, DURATION + Duration::from_secs(5)).await, [true, false]);
            assert_eq!(after(600, Duration::from_secs(600)).await, [true, false]);
            assert_eq!(after(5, DURATION * 4).await, [true, false, true]);
        };
        tokio::select! {
            _ = lease.campaign(|leading| changes.lock().push(leading)) => {}
            () = story => {}
        }
    }
}
