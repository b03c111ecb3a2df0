//! Reading, from the API server or from what the watches have shown.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::api::ListParams;
use serde_json::{Value as Json, json};

use super::objects::Health;
use super::{Address, ApiError, Cluster, Freshness, Request, parse_secret};
use crate::api::{Names, SecretName};
use crate::object::{Key, Object};
use crate::record::RECORD_LABEL;
use crate::record::parts::PART_TYPE;

/// For a list that names no limit of its own.
const PAGE_SIZE: u32 = 500;

impl Cluster {
    pub async fn get(&self, address: &Address) -> Result<Option<Json>, ApiError> {
        match self.send(address, Request::Get).await {
            Err(ApiError::NotFound(_)) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Also true if it does not exist.
    pub async fn is_being_deleted(&self, address: &Address) -> Result<bool, ApiError> {
        Ok(self.get(address).await?.is_none_or(|found| Object(found).is_deleting()))
    }

    pub async fn is_namespace_terminating(&self, name: &str) -> Result<bool, ApiError> {
        match self.get(&Address::namespace(name)).await {
            Err(ApiError::Forbidden(_)) => {}
            answer => return Ok(answer?.is_some_and(|found| Object(found).is_deleting())),
        }
        // Crossplane lets no package read Namespaces. One that is being deleted takes nothing new, and says why.
        let probe = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"generateName": "trestle-"}});
        match self.send(&Address::secrets(name), Request::TryCreate(probe)).await {
            Ok(_) | Err(ApiError::NotFound(_)) => Ok(false),
            Err(ApiError::Forbidden(why)) => Ok(why.contains("because it is being terminated")),
            Err(error) => Err(error),
        }
    }

    /// Everything in the address's collection, whose name is left empty. A kind that is not installed has nothing.
    pub async fn list(&self, address: &Address, selector: Option<&str>) -> Result<Vec<Object>, ApiError> {
        self.pages(address, selector, false).await
    }

    /// The same with nothing but `metadata`, for kinds as large as CRDs.
    pub async fn list_metadata(&self, address: &Address) -> Result<Vec<Object>, ApiError> {
        self.pages(address, None, true).await
    }

    async fn pages(
        &self,
        address: &Address,
        selector: Option<&str>,
        only_metadata: bool,
    ) -> Result<Vec<Object>, ApiError> {
        let mut objects = Vec::new();
        let wanted = ListParams { label_selector: selector.map(str::to_owned), ..ListParams::default() };
        self.each_page(address, wanted, only_metadata, |page| objects.extend(page)).await?;
        Ok(objects)
    }

    pub async fn each_page(
        &self,
        address: &Address,
        mut wanted: ListParams,
        only_metadata: bool,
        mut take: impl FnMut(Vec<Object>),
    ) -> Result<(), ApiError> {
        wanted.limit.get_or_insert(PAGE_SIZE);
        loop {
            let request = Request::List { page: wanted.clone(), only_metadata };
            let mut page = match self.send(address, request).await {
                Err(ApiError::NotFound(_)) => return Ok(()),
                page => page?,
            };
            take(
                page["items"].as_array_mut().into_iter().flatten().map(|item| Object(item.take())).collect(),
            );
            wanted.continue_token =
                page["metadata"]["continue"].as_str().filter(|token| !token.is_empty()).map(str::to_owned);
            if wanted.continue_token.is_none() {
                return Ok(());
            }
        }
    }

    pub async fn records(&self, namespace: &str) -> Result<Vec<Arc<Secret>>, ApiError> {
        let secrets = self.list(&Address::secrets(namespace), Some(RECORD_LABEL)).await?;
        let secrets = secrets.into_iter().filter(|secret| secret.0["type"] != PART_TYPE);
        secrets.map(|secret| parse_secret(secret.0)).collect()
    }

    /// The object as the watch last showed it, abridged. One outside `--watch-selector` is absent.
    pub fn cached(&self, key: &Key) -> Option<Object> {
        self.view(|view| view.objects.own(key))?.unpack()
    }

    /// What a reference may read of an object, whichever shard has it.
    pub fn target(&self, key: &Key) -> Option<Object> {
        self.view(|view| view.objects.target(key))?.unpack()
    }

    /// Whether the watches show that it does not exist. They cannot for a kind that is not watched whole.
    pub fn lacks(&self, key: &Key) -> bool {
        self.view(|view| view.objects.lacks(key))
    }

    pub fn is_watched(&self, key: &Key) -> bool {
        self.view(|view| view.objects.own(key).is_some())
    }

    pub async fn object(
        &self,
        names: &Names,
        key: &Key,
        freshness: Freshness,
    ) -> Result<Option<Object>, ApiError> {
        if freshness == Freshness::Cached {
            return Ok(self.cached(key));
        }
        // What one pass has seen, no later pass may go back behind: it could be a ProviderConfig's old credentials.
        let found = self.get(&Address::of(names, key)).await?.map(Object);
        Ok(found.inspect(|object| self.answered(key, object)))
    }

    /// Every shard's objects of `scope`'s kind and namespace that carry all these labels, in order of name.
    pub fn select(&self, scope: &Key, labels: &[(String, String)], controller: Option<&str>) -> Vec<Key> {
        self.view(|view| view.objects.select(scope, labels, controller))
    }

    pub async fn secret(
        &self,
        name: &SecretName,
        freshness: Freshness,
    ) -> Result<Option<Arc<Secret>>, ApiError> {
        if freshness == Freshness::Cached
            && let Some(known) = self.view(|view| view.secrets.peek(name))
        {
            return Ok(known);
        }
        let seen = self.view(|view| view.secrets.track(name));
        let secret = self.fetch_secret(name).await?;
        self.fetched_secret(name, seen, secret.clone());
        Ok(secret)
    }

    /// From the cache if it is there, and otherwise without keeping it.
    pub async fn peek_secret(&self, name: &SecretName) -> Result<Option<Arc<Secret>>, ApiError> {
        match self.view(|view| view.secrets.peek(name)) {
            Some(known) => Ok(known),
            None => self.fetch_secret(name).await,
        }
    }

    /// From the API server, without keeping it.
    pub async fn fetch_secret(&self, name: &SecretName) -> Result<Option<Arc<Secret>>, ApiError> {
        self.get(&Address::secret(name)).await?.map(parse_secret).transpose()
    }

    /// The objects whose open operation names this pod or journal.
    pub fn run_by(&self, runner: &str) -> Vec<Key> {
        self.view(|view| view.records.run_by(&self.home, runner))
    }

    /// How many records name a ProviderConfig, and one of them in words.
    pub fn users(&self, config: &Key) -> (usize, Option<String>) {
        self.view(|view| view.records.users(config))
    }

    pub fn keys(&self, names: &Names) -> Vec<Key> {
        self.view(|view| view.objects.keys(names))
    }

    pub fn is_behind(&self, key: &Key) -> bool {
        self.view(|view| view.objects.health(key).is_some_and(|health| health.behind))
    }

    pub fn healths(&self, names: &Names) -> Vec<Health> {
        self.view(|view| view.objects.healths(names))
    }
}
