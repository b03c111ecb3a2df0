//! The fake Yandex Cloud's part in the run.

use std::{path::Path, time::Duration};

use anyhow::Result;
use serde_json::json;
use trestle_tests::{
    Pair, PairBuilder, Stack,
    fake::{
        Yandex,
        yandex::{Effect, Rule},
    },
};

use crate::{Cloud, Contents};

impl Cloud for Yandex {
    const NAME: &str = "yandex";

    async fn start(stack: &Stack) -> Result<Yandex> {
        let yandex = Yandex::start(stack.dir()).await?;
        yandex.seed("compute.v1.ImageService", json!({"id": "fake-image", "min_disk_size": 1 << 30})).await?;
        let federation = json!({"id": "fake-federation", "organization_id": "fake-organization"});
        yandex.seed("organizationmanager.v1.saml.FederationService", federation).await?;
        // Other operations end at once, which keeps the run short.
        let second = Duration::from_secs(1);
        yandex.steer(Rule::on("kafka.v1.ClusterService/", Effect::Slow(second))).await?;
        yandex.steer(Rule::on("kafka.v1.UserService/Create", Effect::Conflict(second)).times(1)).await?;
        Ok(yandex)
    }

    async fn serve<'a>(&self, pair: PairBuilder<'a>, provider: &Path) -> Result<Pair<'a>> {
        Yandex::serve(self, pair, provider).await
    }

    async fn configure(&self, stack: &Stack) -> Result<()> {
        let key = self.authorized_key("trestle").await?;
        Yandex::configure(self, stack, "default", &key.to_string()).await.map(drop)
    }

    async fn requests(&self) -> Result<Vec<(String, bool)>> {
        Ok(self
            .writes("")
            .await?
            .iter()
            .map(|call| (format!("{} {}", call.method, call.request), true))
            .collect())
    }

    async fn contents(&self) -> Result<Contents> {
        Ok(Contents { resources: Yandex::contents(self).await?, ..Contents::default() })
    }
}
