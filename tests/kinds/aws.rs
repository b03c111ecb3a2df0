//! moto's part in the run. One server holds an account for each lane.

use std::{
    cell::Cell,
    collections::BTreeMap,
    env,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
};

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use tokio::sync::Mutex;
use trestle_tests::{Pair, PairBuilder, Stack, fake::moto::Moto};
use uuid::Uuid;

use crate::{Cloud, Contents};

const EXTERNAL_NAME: &str = "crossplane.io/external-name";
/// What the survey puts in the place of upstream's account.
const SOME_ACCOUNT: &str = "123456789012";
/// The provider's own region, which no example is in.
const HOME: &str = "ap-south-1";
/// In place of the provider's minutes and hours.
const TIMEOUT: &str = "90s";

pub struct Account {
    moto: Arc<Moto>,
    id: String,
    is_to_be_emptied: Cell<bool>,
}

impl Cloud for Account {
    const NAME: &str = "aws";

    async fn start(stack: &Stack) -> Result<Account> {
        static SERVER: Mutex<Weak<Moto>> = Mutex::const_new(Weak::new());
        let prefix = |name| env::var_os(name).map(PathBuf::from).context("run this with `make aws-kinds`");
        let mut server = SERVER.lock().await;
        let moto = match server.upgrade() {
            Some(moto) => moto,
            None => Arc::new(Moto::start(&prefix("MOTO")?, &prefix("AWS_PROVIDER")?, stack.dir()).await?),
        };
        *server = Arc::downgrade(&moto);
        let id = format!("1{:011}", Uuid::new_v4().as_u128() % 10u128.pow(11));
        Ok(Account { moto, id, is_to_be_emptied: Cell::new(false) })
    }

    fn provider() -> Result<PathBuf> {
        trestle_tests::tools::provider_under(Path::new(&env::var("AWS_PROVIDER")?), Self::NAME)
    }

    async fn serve<'a>(&self, pair: PairBuilder<'a>, provider: &Path) -> Result<Pair<'a>> {
        let pair = pair.flag("--api-groups", "aws.m.upbound.io");
        let trestle = self.moto.prepare(pair, provider).await?;
        crate::start_slowly(&trestle).await?;
        Ok(trestle)
    }

    async fn configure(&self, stack: &Stack) -> Result<()> {
        let name = format!("account-{}", self.id);
        let ini =
            format!("[default]\naws_access_key_id = {}\naws_secret_access_key = not-a-secret\n", self.id);
        stack.secret(&name, "credentials", &ini).await?;
        let config = json!({
            "apiVersion": "aws.m.upbound.io/v1beta1",
            "kind": "ClusterProviderConfig",
            "metadata": {"name": name},
            "spec": {
                "credentials": {"source": "Secret", "secretRef": {"namespace": "default", "name": name, "key": "credentials"}},
                "endpoint": {"url": {"type": "Static", "static": self.moto.url()}},
                "s3_use_path_style": true,
                "skip_metadata_api_check": true,
                // moto answers 500 to what it has not implemented.
                "config": {"region": HOME, "maxRetries": 1},
            },
        });
        stack.apply(config).await.map(drop)
    }

    fn adapt(&self, manifest: &mut Json) {
        let own = manifest.to_string().replace(SOME_ACCOUNT, &self.id);
        *manifest = serde_json::from_str(&own).expect("one ID for another");
        // A bucket's name is unique across accounts.
        if manifest["kind"] == "Bucket" {
            let metadata = &mut manifest["metadata"];
            let name = metadata["annotations"][EXTERNAL_NAME].as_str().or(metadata["name"].as_str());
            metadata["annotations"][EXTERNAL_NAME] =
                format!("{}-{}", name.unwrap_or_default(), self.id).into();
        }
        let config = json!({"kind": "ClusterProviderConfig", "name": format!("account-{}", self.id)});
        manifest["spec"]["providerConfigRef"] = config;
        manifest["spec"]["forProvider"]["timeouts"] =
            json!({"create": TIMEOUT, "update": TIMEOUT, "delete": TIMEOUT});
    }

    fn reset(&self, _given: &BTreeMap<String, Json>) {
        self.is_to_be_emptied.set(true);
    }

    async fn requests(&self) -> Result<Vec<(String, bool)>> {
        Ok(serde_json::from_value(self.moto.control(&self.id, "requests").await?)?)
    }

    /// moto keeps much of what is deleted, in another state. So only values are compared.
    async fn contents(&self) -> Result<Contents> {
        if self.is_to_be_emptied.take() {
            self.moto.control(&self.id, "reset").await?;
        }
        let values = serde_json::from_value(self.moto.control(&self.id, "contents").await?)?;
        Ok(Contents { values, ..Contents::default() })
    }
}
