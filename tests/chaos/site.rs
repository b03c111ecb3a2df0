//! Trestle in its stack, and what all parts of a run share.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
    time::Duration,
};

use anyhow::Result;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use serde_json::json;
use tokio_util::sync::CancellationToken;
use trestle_tests::{Pair, Stack};

use crate::{cloud::Cloud, manifest::Kind, tally::Tally};

pub const NAMESPACE: &str = "trestle-system";
pub const MAX_PROCESSES: usize = 16;
/// The users make their first objects within this time, and then the faults begin.
pub const ARRIVAL: Duration = Duration::from_secs(10);
const POD: &str = "trestle";

pub struct Site<'a> {
    pub stack: &'a Stack,
    pub pair: Pair<'a>,
    pub cloud: Cloud<'a>,
    pub tally: Tally,
    pub duration: Duration,
    /// Cancelled once the controller and the bridge have been killed for the last time, and are back.
    pub spared: CancellationToken,
    /// Cancelled once the last fault has ended.
    pub calm: CancellationToken,
    /// The objects whose users wait for them.
    pub awaited: RefCell<BTreeSet<String>>,
    seed: u32,
}

impl<'a> Site<'a> {
    pub async fn start(stack: &'a Stack, seed: u32, duration: Duration) -> Result<Site<'a>> {
        let pair = stack.pair("trestle", &Kind::ALL.map(Kind::terraform_type).join(",")).unsharded();
        let pair =
            pair.switch("--leader-election").flag("--pod", POD).flag("--poll", "20s").prepare().await?;
        pair.bridge.set_flag("--max-processes", MAX_PROCESSES);

        // No node runs the pod. With it, a restarted controller goes on with its Lease, as under the chart.
        let metadata = |name| json!({"namespace": NAMESPACE, "name": name});
        stack
            .apply(json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata("default")}))
            .await?;
        let spec = json!({"containers": [{"name": "controller", "image": "trestle"}]});
        stack
            .apply(json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata(POD), "spec": spec}))
            .await?;
        pair.start().await?;
        stack.configure_providers().await?;

        let (cloud, tally) = (Cloud::prepare(stack).await?, Tally::new(&stack.dir().join("chaos.log"))?);
        let (spared, calm, awaited) = Default::default();
        let site = Site { stack, pair, cloud, tally, duration, spared, calm, awaited, seed };
        stack.azure.weather.seed(site.dice("Azure's requests").random());
        stack.rest.weather.seed(site.dice("REST requests").random());
        Ok(site)
    }

    /// Each purpose has dice of its own, so that its choices do not depend on the timing of the others.
    pub fn dice(&self, purpose: impl Hash) -> SmallRng {
        let mut hasher = DefaultHasher::new();
        (self.seed, purpose).hash(&mut hasher);
        SmallRng::seed_from_u64(hasher.finish())
    }
}
