//! Resources by ID. IDs compare without regard to case, and some children also show inside their parents.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::computed;

pub(super) const GROUP: &str = "microsoft.resources/resourcegroups";
pub(super) const NETWORK: &str = "microsoft.network/virtualnetworks";
pub(super) const PUBLIC_IP: &str = "microsoft.network/publicipaddresses";
pub(super) const GATEWAY: &str = "microsoft.network/applicationgateways";
pub(super) const IDENTITY: &str = "microsoft.managedidentity/userassignedidentities";
pub(super) const CLUSTER: &str = "microsoft.containerservice/managedclusters";
pub(super) const AGENT_POOL: &str = "microsoft.containerservice/managedclusters/agentpools";
const SQL_SERVER: &str = "microsoft.sql/servers";

pub(super) fn type_of(id: &str) -> String {
    let id = id.to_lowercase();
    let Some((_, tail)) = id.rsplit_once("/providers/") else { return GROUP.into() };
    let mut segments = tail.split('/');
    segments.next().into_iter().chain(segments.step_by(2)).collect::<Vec<_>>().join("/")
}

pub(super) fn parent_of(id: &str) -> String {
    let mut segments: Vec<_> = id.split('/').collect();
    segments.truncate(segments.len().saturating_sub(2));
    if let [.., "providers", _] = segments[..] {
        segments.truncate(segments.len() - 2);
    }
    segments.join("/")
}

#[derive(Default)]
pub(super) struct Store(BTreeMap<String, Json>);

impl Store {
    /// The resource as Azure shows it.
    pub(super) fn view(&self, id: &str) -> Option<Json> {
        let mut resource = self.0.get(&id.to_lowercase())?.clone();
        match type_of(id).as_str() {
            NETWORK => resource["properties"]["subnets"] = self.list(&format!("{id}/subnets")).into(),
            CLUSTER => {
                let profile = |mut pool: Json| {
                    pool["properties"]["name"] = pool["name"].take();
                    pool["properties"].take()
                };
                let pools = self.list(&format!("{id}/agentPools"));
                resource["properties"]["agentPoolProfiles"] = pools.into_iter().map(profile).collect();
            }
            _ => {}
        }
        Some(resource)
    }

    /// The members of a collection such as `NETWORK_ID/subnets` or `GROUP_ID/resources`.
    pub(super) fn list(&self, collection: &str) -> Vec<Json> {
        let collection = collection.to_lowercase();
        let members: Vec<_> = match collection.strip_suffix("/resources") {
            Some(group) => self.below(group).filter(|id| parent_of(id) == group).collect(),
            None => self.below(&collection).filter(|id| !id[collection.len() + 1..].contains('/')).collect(),
        };
        members.into_iter().filter_map(|id| self.view(id)).collect()
    }

    pub(super) fn put(&mut self, id: &str, mut resource: Json) {
        resource["id"] = id.into();
        resource["name"] = id.rsplit('/').next().into();
        resource["properties"]["provisioningState"] = "Succeeded".into();
        computed::fill_in(id, &mut resource);

        let mut take = |field| resource["properties"].as_object_mut()?.remove(field)?.as_array().cloned();
        let name = |child: &Json| child["name"].as_str().unwrap_or_default().to_owned();
        match type_of(id).as_str() {
            // As in Azure, a list of subnets replaces those that exist, and no list leaves them alone.
            NETWORK => {
                if let Some(subnets) = take("subnets") {
                    self.remove(&format!("{id}/subnets"));
                    for subnet in subnets {
                        self.put(&format!("{id}/subnets/{}", name(&subnet)), subnet);
                    }
                }
            }
            CLUSTER => {
                for pool in take("agentPoolProfiles").unwrap_or_default() {
                    self.put(&format!("{id}/agentPools/{}", name(&pool)), json!({"properties": pool}));
                }
            }
            // Every server starts with these children, and the provider counts on them.
            SQL_SERVER if self.view(id).is_none() => {
                for (child, properties) in [
                    ("connectionPolicies", json!({"connectionType": "Default"})),
                    ("sqlVulnerabilityAssessments", json!({"state": "Disabled"})),
                ] {
                    self.put(&format!("{id}/{child}/default"), json!({"properties": properties}));
                }
            }
            _ => {}
        }
        self.0.insert(id.to_lowercase(), resource);
    }

    /// Applies a JSON merge patch, and says whether there was anything to patch.
    pub(super) fn merge(&mut self, id: &str, patch: &Json) -> bool {
        self.0.get_mut(&id.to_lowercase()).map(|resource| json_patch::merge(resource, patch)).is_some()
    }

    pub(super) fn set_state(&mut self, id: &str, state: &str) {
        self.merge(id, &json!({"properties": {"provisioningState": state}}));
    }

    pub(super) fn remove(&mut self, id: &str) {
        let id = id.to_lowercase();
        for child in self.below(&id).cloned().collect::<Vec<_>>() {
            self.0.remove(&child);
        }
        self.0.remove(&id);
    }

    pub(super) fn below(&self, id: &str) -> impl Iterator<Item = &String> {
        // '0' is the character after '/'.
        self.0.range(format!("{id}/")..format!("{id}0")).map(|(id, _)| id)
    }
}
