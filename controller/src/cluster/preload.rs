//! Filling the cache of records from a list, which spares a new leader a request for each object.

use kube::api::ListParams;
use tracing::debug;

use super::{Address, Cluster, View, parse_secret, secret_name};
use crate::api::SecretName;
use crate::object::Object;
use crate::record::{RECORD_TYPE, record_name};

/// Fetching one record takes as long as listing about this many.
const LISTED_FOR_ONE_FETCH: usize = 10;
/// A page is in memory whole, and a record can hold 1 MiB.
const RECORDS_IN_A_PAGE: u32 = 50;

impl Cluster {
    /// Does nothing if those that this shard lacks are few among all. No pass waits for it: each fetches what it misses.
    pub async fn preload_records(&self) {
        let (lacking, all) = self.view(|view| {
            let all = Vec::from_iter(view.records.names().filter(|name| name.namespace == self.home));
            (all.iter().filter(|name| self.lacks_record(view, name)).count(), all.len())
        });
        if lacking * LISTED_FOR_ONE_FETCH <= all {
            return;
        }
        let keep = |page: Vec<Object>| {
            for secret in page.into_iter().flat_map(|Object(json)| parse_secret(json)) {
                let name = secret_name(&secret.metadata);
                self.view(|view| self.lacks_record(view, &name).then(|| view.secrets.listed(&name, secret)));
            }
        };
        let wanted = ListParams::default().fields(&format!("type={RECORD_TYPE}")).limit(RECORDS_IN_A_PAGE);
        if let Err(error) = self.each_page(&Address::secrets(&self.home), wanted, false, keep).await {
            debug!(%error, "cannot list the records; fetching them one by one");
        }
    }

    /// Whether an object of this shard has this record, and it is not in the cache.
    fn lacks_record(&self, view: &View, name: &SecretName) -> bool {
        let Some(owner) = view.records.outline(name).map(|outline| &outline.owner) else { return false };
        // A copy under another name would never be let go.
        view.objects.own(owner).is_some()
            && !view.secrets.has(name)
            && *name == record_name(&self.home, owner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use k8s_openapi::api::core::v1::Secret;
    use parking_lot::Mutex;
    use serde_json::{Value as Json, json};

    use super::*;
    use crate::cluster::{ApiError, ApiServer, Freshness, Request};
    use crate::object::Key;
    use crate::queue::Cause;
    use crate::record::Record;

    struct Server {
        records: Vec<Secret>,
        asked: Mutex<Vec<&'static str>>,
    }

    #[tonic::async_trait]
    impl ApiServer for Server {
        async fn send(&self, address: &Address, request: Request) -> Result<Json, ApiError> {
            let named = self.records.iter().find(|it| it.metadata.name.as_ref() == Some(&address.name));
            let is_list = matches!(request, Request::List { .. });
            self.asked.lock().push(if is_list { "list" } else { "get" });
            Ok(if is_list { json!({"items": self.records}) } else { json!(named) })
        }
    }

    /// The requests of two preloads, and then of reading the first three records, of which `own` are this shard's.
    async fn requests(own: usize, all: usize) -> Vec<&'static str> {
        let keys =
            Vec::from_iter((0..all).map(|n| Key::from_parts("acme.dev", "Disk", None, &n.to_string())));
        let stored = |key| Record::new(key, "uid", "acme_disk").to_secret("home", Some("7".into())).unwrap();
        let server = Arc::new(Server { records: keys.iter().map(stored).collect(), asked: Mutex::default() });
        let cluster = Cluster::new(server.clone(), Arc::default(), "home".to_owned());
        server.records.iter().for_each(|record| cluster.saw_secret(&record.metadata, false));
        keys[..own].iter().for_each(|key| cluster.saw_object(key, &Object(json!({})), Cause::Startup));

        cluster.preload_records().await;
        cluster.preload_records().await;
        for key in &keys[..3] {
            let found = cluster.record(&record_name("home", key), Freshness::Cached).await.unwrap().unwrap();
            assert_eq!(Record::from_secret(&found).unwrap().key(), key);
        }
        server.asked.lock().clone()
    }

    #[tokio::test]
    async fn one_list_brings_the_records_of_this_shard_and_no_others() {
        assert_eq!(requests(3, 3).await, ["list"]);
        assert_eq!(requests(2, 3).await, ["list", "get"]);
    }

    #[tokio::test]
    async fn a_few_records_among_many_are_fetched_one_by_one() {
        assert_eq!(requests(3, 100).await, ["get"; 3]);
    }
}
