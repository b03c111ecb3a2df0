//! The fake Azure's part in the run. Each has a subscription of its own, since IDs are claimed across ProviderConfigs.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
    path::Path,
    time::Duration,
};

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{
    Pair, PairBuilder, Stack,
    fake::{Azure, Quirks},
};
use uuid::Uuid;

use crate::{Cloud, Contents};

/// In place of the provider's half hour and more.
const TIMEOUT: &str = "150s";

pub struct Subscription {
    azure: Azure,
    id: String,
    /// How many requests earlier cases made.
    earlier: Cell<usize>,
}

impl Subscription {
    /// Moves the IDs in the text to this subscription.
    fn own(&self, text: &str) -> String {
        text.replace(&format!("/{}", Uuid::nil()), &format!("/{}", self.id))
    }
}

impl Cloud for Subscription {
    const NAME: &str = "azurerm";

    async fn start(stack: &Stack) -> Result<Subscription> {
        Ok(Subscription {
            azure: stack.azure.another().await?,
            id: Uuid::new_v4().to_string(),
            earlier: Cell::new(0),
        })
    }

    async fn serve<'a>(&self, pair: PairBuilder<'a>, provider: &Path) -> Result<Pair<'a>> {
        let trestle = pair.provider(Self::NAME, provider).prepare().await?;
        crate::start_slowly(&trestle).await?;
        Ok(trestle)
    }

    async fn configure(&self, stack: &Stack) -> Result<()> {
        let mut credentials = Azure::credentials();
        credentials["subscriptionId"] = self.id.as_str().into();
        stack.secret(&self.id, "credentials", &credentials.to_string()).await?;
        let mut config = self.azure.provider_config();
        // The fake keeps nothing that was deleted. A storage account would wait half a minute for its data planes.
        config["features"] = json!({
            "apiManagement": {"purgeSoftDeleteOnDestroy": false, "recoverSoftDeleted": false},
            "appConfiguration": {"purgeSoftDeleteOnDestroy": false, "recoverSoftDeleted": false},
            "cognitiveAccount": {"purgeSoftDeleteOnDestroy": false},
            "keyVault": {"purgeSoftDeleteOnDestroy": false, "recoverSoftDeletedKeyVaults": false, "purgeSoftDeletedCertificatesOnDestroy": false, "purgeSoftDeletedKeysOnDestroy": false, "purgeSoftDeletedSecretsOnDestroy": false},
            "netapp": {"preventVolumeDestruction": false},
            "storage": {"dataPlaneAvailable": false},
        });
        let secret = json!({"namespace": "default", "name": self.id, "key": "credentials"});
        let config = json!({
            "apiVersion": "azure.m.upbound.io/v1beta1",
            "kind": "ClusterProviderConfig",
            "metadata": {"name": self.id},
            "spec": {"credentials": {"source": "Secret", "secretRef": secret}, "config": config},
        });
        stack.apply(config).await.map(drop)
    }

    fn adapt(&self, manifest: &mut Json) {
        *manifest = serde_json::from_str(&self.own(&manifest.to_string())).expect("one ID for another");
        manifest["spec"]["providerConfigRef"] = json!({"kind": "ClusterProviderConfig", "name": self.id});
        manifest["spec"]["forProvider"]["timeouts"] =
            json!({"create": TIMEOUT, "read": "10s", "update": TIMEOUT, "delete": TIMEOUT});
    }

    fn set_awkward(&self, is_awkward: bool) {
        let plain = Quirks { slow_polls: true, ..Quirks::default() };
        let awkward = Quirks {
            recased_ids: true,
            late_reads: Duration::from_secs(2),
            throttle_every: 15,
            busy_siblings: true,
            reordered_lists: true,
            ..plain
        };
        self.azure.set_quirks(if is_awkward { awkward } else { plain });
    }

    fn reset(&self, given: &BTreeMap<String, Json>) {
        self.azure.remove("");
        given.iter().for_each(|(id, body)| self.azure.seed(&self.own(id), body.clone()));
        self.earlier.set(self.azure.traffic.total());
    }

    async fn requests(&self) -> Result<Vec<(String, bool)>> {
        let requests = self.azure.traffic.after(self.earlier.get()).into_iter();
        let body = |body: &Json| if body.is_null() { String::new() } else { body.to_string() };
        Ok(requests
            .map(|it| (format!("{} {} {}", it.method, it.path, body(&it.body)), it.is_write()))
            .collect())
    }

    async fn contents(&self) -> Result<Contents> {
        let mut contents = Contents::default();
        for id in self.azure.ids() {
            add_values(&self.azure.get(&id).unwrap_or_default(), id.clone(), &mut contents.values);
            contents.resources.extend(Some(id).filter(|id| !Azure::always_has(id)));
        }
        Ok(contents)
    }
}

fn add_values(json: &Json, at: String, values: &mut BTreeSet<String>) {
    match json {
        Json::Array(items) => items.iter().for_each(|item| add_values(item, at.clone(), values)),
        Json::Object(fields) => {
            fields.iter().for_each(|(name, it)| add_values(it, format!("{at} {name}"), values))
        }
        value => values.extend([format!("{at} = {value}").to_lowercase()]),
    }
}
