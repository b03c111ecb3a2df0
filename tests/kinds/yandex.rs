//! The fake Yandex Cloud's part in the run.

use std::{collections::BTreeSet, path::Path, time::Duration};

use anyhow::Result;
use serde_json::json;
use trestle_tests::{
    Pair, PairBuilder, Stack,
    fake::{
        Yandex,
        yandex::{Effect, Rule},
    },
};

use crate::Cloud;

impl Cloud for Yandex {
    const NAME: &str = "yandex";

    async fn start(dir: &Path) -> Result<Yandex> {
        let yandex = Yandex::start(dir).await?;
        yandex.seed("compute.v1.ImageService", json!({"id": "fake-image", "min_disk_size": 1 << 30})).await?;
        let federation = json!({"id": "fake-federation", "organization_id": "fake-organization"});
        yandex.seed("organizationmanager.v1.saml.FederationService", federation).await?;
        // Other operations end at once, which keeps the run short.
        let second = Duration::from_secs(1);
        yandex.steer(Rule::on("kafka.v1.ClusterService/", Effect::Slow(second))).await?;
        yandex.steer(Rule::on("kafka.v1.UserService/Create", Effect::Conflict(second)).times(1)).await?;
        Ok(yandex)
    }

    async fn connect<'a>(&self, stack: &Stack, pair: PairBuilder<'a>, provider: &Path) -> Result<Pair<'a>> {
        let trestle = self.serve(pair, provider).await?;
        let key = self.authorized_key("trestle").await?;
        self.configure(stack, "default", &key.to_string()).await?;
        Ok(trestle)
    }

    async fn changes(&self) -> Result<Vec<String>> {
        Ok(self.writes("").await?.iter().map(|call| format!("{} {}", call.method, call.request)).collect())
    }

    async fn things(&self) -> Result<BTreeSet<String>> {
        self.contents().await
    }
}
