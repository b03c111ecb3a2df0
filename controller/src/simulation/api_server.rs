//! As much of an API server as the controller leans on: versions, generations, finalizers, status and watches.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use kube::runtime::watcher::Event;
use serde_json::{Value as Json, json};
use tokio::sync::mpsc::UnboundedSender;
use tokio::time::Instant;

use super::pod::Life;
use super::{Fault, Outage, World};
use crate::cluster::{Address, ApiError, ApiServer, Request};
use crate::record::RECORD_TYPE;

#[derive(Default)]
pub struct Store {
    pub objects: BTreeMap<Address, Arc<Json>>,
    pub watchers: Vec<Watcher>,
    /// As a status that is too large, or an admission policy, would make it.
    pub refuses_at_provider: bool,
    revision: u64,
}

/// An event about one plural, and when it arrives.
pub type Delivery = (Instant, String, Event<Arc<Json>>);

pub struct Watcher {
    pub pod: usize,
    pub events: UnboundedSender<Delivery>,
    pub lag: Duration,
    /// It misses everything, until it lists again.
    pub broken: bool,
}

impl Store {
    pub fn get(&self, address: &Address) -> Option<Json> {
        self.objects.get(address).map(|object| Json::clone(object))
    }

    /// Stores an object as the server would, and removes one that only its finalizers were holding.
    pub fn put(&mut self, address: &Address, mut object: Json) -> Json {
        let old = self.objects.get(address).cloned();
        if old.as_deref() == Some(&object) {
            return object;
        }
        self.revision += 1;
        let generation = old.as_ref().map_or(0, |old| old["metadata"]["generation"].as_i64().unwrap_or(0));
        let deleted = |object: &Json| !object["metadata"]["deletionTimestamp"].is_null();
        let edited =
            old.as_ref().is_none_or(|old| old["spec"] != object["spec"] || deleted(old) != deleted(&object));
        let metadata = &mut object["metadata"];
        metadata["generation"] = json!(generation + i64::from(edited));
        metadata["resourceVersion"] = json!(self.revision.to_string());
        metadata["uid"] =
            old.map_or(json!(format!("uid-{}", self.revision)), |old| old["metadata"]["uid"].clone());
        let stored = Arc::new(object.clone());
        if deleted(&object) && object["metadata"]["finalizers"].as_array().is_none_or(Vec::is_empty) {
            self.objects.remove(address);
            self.announce(address, Event::Delete(stored));
        } else {
            self.objects.insert(address.clone(), stored.clone());
            self.announce(address, Event::Apply(stored));
        }
        object
    }

    pub fn delete(&mut self, address: &Address) {
        if let Some(mut object) = self.get(address) {
            object["metadata"]["deletionTimestamp"] = json!("2027-01-15T08:00:00Z");
            self.put(address, object);
        }
    }

    /// Gives a watcher everything anew, as after a broken watch.
    pub fn list_for(&self, watcher: &Watcher, plurals: &[&str]) {
        for plural in plurals {
            let objects = self.objects.iter().filter(|(address, _)| address.plural == *plural);
            let applied = objects.map(|(_, object)| Event::InitApply(object.clone()));
            for event in [Event::Init].into_iter().chain(applied).chain([Event::InitDone]) {
                let _ = watcher.events.send((Instant::now(), (*plural).to_owned(), event));
            }
        }
    }

    fn announce(&mut self, address: &Address, event: Event<Arc<Json>>) {
        for watcher in self.watchers.iter().filter(|watcher| !watcher.broken) {
            let _ =
                watcher.events.send((Instant::now() + watcher.lag, address.plural.clone(), event.clone()));
        }
    }
}

pub fn merge(target: &mut Json, patch: Json) {
    let Json::Object(members) = patch else { return *target = patch };
    if !target.is_object() {
        *target = json!({});
    }
    for (name, member) in members {
        match member {
            Json::Null => drop(target.as_object_mut().unwrap().remove(&name)),
            member => merge(&mut target[&name], member),
        }
    }
}

impl World {
    fn serve(&mut self, address: &Address, request: Request) -> Result<Json, ApiError> {
        if let Request::List { .. } = request {
            let records = self.store.objects.values().filter(|object| object["type"] == RECORD_TYPE);
            return Ok(json!({"items": Vec::from_iter(records)}));
        }
        self.memory.writes += usize::from(!matches!(request, Request::Get));
        if address.plural == "events" {
            return Ok(Json::Null);
        }
        let (old, conflict) = (self.store.get(address), Err(ApiError::Conflict("modified".to_owned())));
        let Some(old) = old else {
            return match request {
                Request::Create(new) => Ok(self.write(address, None, new)),
                _ => Err(ApiError::NotFound("not found".to_owned())),
            };
        };
        let (version, mut new) = (&old["metadata"]["resourceVersion"], old.clone());
        let is_stale =
            |body: &Json| body["metadata"].get("resourceVersion").is_some_and(|named| named != version);
        match request {
            Request::Get => return Ok(old),
            Request::Discover | Request::List { .. } | Request::TryCreate(_) | Request::Orphan { .. } => {
                unreachable!("no pass with the chart's rights sends it")
            }
            Request::Create(_) => return conflict,
            Request::Replace(body) | Request::ReplaceStatus(body) | Request::Merge(body)
                if is_stale(&body) =>
            {
                return conflict;
            }
            Request::Delete { version: named } if *version != named => return conflict,
            Request::Delete { .. } => new["metadata"]["deletionTimestamp"] = json!("2027-01-15T08:00:00Z"),
            Request::ReplaceStatus(body)
                if self.store.refuses_at_provider && body["status"]["atProvider"].is_object() =>
            {
                return Err(ApiError::Refused("too large".to_owned()));
            }
            Request::Replace(body) => new = body,
            Request::ReplaceStatus(mut body) => new["status"] = body["status"].take(),
            Request::Merge(patch) => merge(&mut new, patch),
        }
        Ok(self.write(address, Some(&old), new))
    }

    fn write(&mut self, address: &Address, old: Option<&Json>, new: Json) -> Json {
        self.check_write(address, old, &new);
        self.store.put(address, new)
    }
}

#[tonic::async_trait]
impl ApiServer for Life {
    async fn send(&self, address: &Address, request: Request) -> Result<Json, ApiError> {
        let verb =
            if matches!(request, Request::Get | Request::List { .. }) { "a read of" } else { "a write to" };
        let fault = self.effect(&format!("{verb} {}", address.plural)).await;
        let unreachable = Err(ApiError::Failed("connection reset".to_owned()));
        if fault == Some(Fault::FailsBefore) || self.sim.world().outage == Some(Outage::ApiServerIsAway) {
            return unreachable;
        }
        let answer = self.sim.world().serve(address, request);
        self.way_back().await;
        if fault == Some(Fault::ReplyLost) { unreachable } else { answer }
    }
}
