//! The managed objects and ConfigMaps that `valuesFrom` and `dependsOn` name.
//!
//! Those of a kind that is watched whole come from that watch. Any other has a watch of its own for as long as
//! something names it, so that no cluster's ConfigMaps are all held in memory.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::objects::Packed;
use super::watch::{self, Watch};
use super::{Address, ApiError, Cluster, Freshness, Request, revision};
use crate::api::Names;
use crate::digest::Digest;
use crate::object::{Key, Object};
use crate::status::reason::RECONCILE_PAUSED;
use crate::status::{ASYNC_OPERATION, READY, STALLED, SYNCED};

/// What a dependent can tell of a source.
#[derive(Debug)]
pub struct Standing {
    /// Its `data`, `status.atProvider` and the id of its last operation. Null if it does not exist.
    pub values: Json,
    /// Why they may not be used now. It continues a sentence.
    pub hindrance: Option<String>,
    pub digest: Digest,
}

impl Standing {
    fn of(object: Option<&Object>) -> Self {
        let values = object.map_or(Json::Null, |Object(json)| {
            let (shown, last) = (&json["status"]["atProvider"], &json["status"]["lastOperation"]["id"]);
            json!({"data": json["data"], "status": {"atProvider": shown, "lastOperation": {"id": last}}})
        });
        let hindrance = object.map_or(Some("does not exist".to_owned()), hindrance);
        Self { digest: Digest::of((object.map(Object::uid), &values, &hindrance)), values, hindrance }
    }
}

fn hindrance(object: &Object) -> Option<String> {
    if object.0["apiVersion"] == "v1" {
        return None;
    }
    let [operation, ready, stalled, synced] =
        [ASYNC_OPERATION, READY, STALLED, SYNCED].map(|kind| object.condition(kind).unwrap_or(&Json::Null));
    // An older upjet does not say which generation it has seen.
    let is_behind = synced["observedGeneration"].as_i64().is_some_and(|seen| seen != object.generation());
    let is_waiting = synced["reason"].as_str().is_some_and(|reason| reason.starts_with("WaitingFor"));
    let why = match ready["status"] == "True" {
        _ if object.is_deleting() => "is being deleted",
        _ if stalled["status"] == "True" => "is stalled",
        _ if is_waiting => "is waiting too",
        true if is_behind || synced["status"] == "Unknown" || operation["reason"] == "Ongoing" => {
            "is being changed"
        }
        // Its values may be those of an earlier spec or source.
        true if synced["status"] == "False" && synced["reason"] != RECONCILE_PAUSED => "has an error",
        true => return None,
        false => "is not Ready",
    };
    Some(why.to_owned())
}

#[derive(Default)]
pub struct Sources {
    entries: HashMap<Key, Entry>,
    /// The managed kinds that other controllers serve, by `apiVersion` and kind.
    discovered: HashMap<(String, String), Names>,
}

#[derive(Default)]
struct Entry {
    revision: u64,
    /// None until an answer or a watch has shown it.
    standing: Option<Arc<Standing>>,
    watch: Option<Watch>,
}

impl Sources {
    /// Takes in a version of an object that is followed. Returns whether that is news to its dependents.
    pub fn saw(&mut self, key: &Key, object: Option<&Object>) -> bool {
        let Some(entry) = self.entries.get_mut(key) else { return false };
        let at = revision(object.map(Object::version));
        if object.is_some() && at < entry.revision {
            return false;
        }
        let standing = Standing::of(object);
        let is_news = entry.standing.as_ref().is_some_and(|old| old.digest != standing.digest);
        (entry.revision, entry.standing) = (at, Some(Arc::new(standing)));
        is_news
    }

    /// The watch of its kind shows it no more, which may mean only that it has left the shard.
    pub fn lost(&mut self, key: &Key) -> bool {
        self.entries.get(key).is_some_and(|entry| entry.watch.is_none()) && self.entries.remove(key).is_some()
    }

    /// Returns whether nothing is known of it yet.
    pub fn follow(&mut self, key: &Key) -> bool {
        self.entries.entry(key.clone()).or_default().standing.is_none()
    }

    pub fn forget(&mut self, key: &Key) {
        self.entries.remove(key).and_then(|entry| entry.watch).inspect(Watch::abort);
    }

    fn standing(&self, key: &Key) -> Option<Arc<Standing>> {
        self.entries.get(key)?.standing.clone()
    }
}

impl Cluster {
    /// From now on it is followed, so the caller must depend on it.
    pub async fn source(
        self: &Arc<Self>,
        names: &Names,
        key: &Key,
        freshness: Freshness,
    ) -> Result<Arc<Standing>, ApiError> {
        let (known, is_covered) = self.view(|view| {
            view.sources.follow(key);
            let (own, is_whole) = (view.objects.own(key), view.objects.is_whole(key));
            if view.sources.standing(key).is_none() && (own.is_some() || view.objects.lacks(key)) {
                let object = own.as_ref().and_then(Packed::unpack);
                view.sources.saw(key, object.as_ref());
            }
            (view.sources.standing(key), own.is_some() || is_whole)
        });
        if let (Some(known), Freshness::Cached) = (known, freshness) {
            return Ok(known);
        }
        let before = self.view(|view| view.sources.standing(key));
        let found = self.get(&Address::of(names, key)).await?.map(Object);
        // An answer that it is absent has no version by which to tell that a watch has overtaken it.
        let is_overtaken = self.view(|view| view.sources.standing(key)).map(|it| it.digest.clone())
            != before.map(|it| it.digest.clone());
        if found.is_some() || !is_overtaken {
            self.saw_source(key, found.as_ref());
        }
        if let Some(client) = self.server.client().filter(|_| !is_covered) {
            self.view(|view| {
                let entry = view.sources.entries.get_mut(key)?;
                entry.watch.get_or_insert_with(|| watch::one(client, self, names, key));
                Some(())
            });
        }
        Ok(self
            .view(|view| view.sources.standing(key))
            .unwrap_or_else(|| Arc::new(Standing::of(found.as_ref()))))
    }

    /// From the cache if it is there, and otherwise without following it.
    pub async fn peek_source(&self, names: &Names, key: &Key) -> Result<Arc<Standing>, ApiError> {
        match self.view(|view| view.sources.standing(key)) {
            Some(known) => Ok(known),
            None => {
                Ok(Arc::new(Standing::of(self.get(&Address::of(names, key)).await?.map(Object).as_ref())))
            }
        }
    }

    /// None unless the cluster has such a kind in the category `managed`.
    pub async fn managed_kind(&self, api_version: &str, kind: &str) -> Result<Option<Names>, ApiError> {
        let name = (api_version.to_owned(), kind.to_owned());
        if let Some(known) = self.view(|view| view.sources.discovered.get(&name).cloned()) {
            return Ok(Some(known));
        }
        let listed = match self.send(&Address::new(api_version, "", None, ""), Request::Discover).await {
            Err(ApiError::NotFound(_)) => return Ok(None),
            listed => listed?,
        };
        let is_it = |resource: &&Json| {
            resource["kind"] == kind
                && resource["categories"].as_array().is_some_and(|all| all.contains(&json!("managed")))
        };
        let names = listed["resources"].as_array().into_iter().flatten().find(is_it).and_then(|resource| {
            let (group, version) = api_version.split_once('/')?;
            Some(Names {
                group: group.to_owned(),
                kind: kind.to_owned(),
                plural: resource["name"].as_str()?.to_owned(),
                version: version.to_owned(),
                namespaced: resource["namespaced"] == true,
            })
        });
        self.view(|view| view.sources.discovered.extend(names.clone().map(|names| (name, names))));
        Ok(names)
    }
}
