//! Resources by ID. IDs compare without regard to case, and some children also show inside their parents.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::{computed::Holes, services::Service};

pub(super) const GROUP: &str = "microsoft.resources/resourcegroups";
pub(super) const ACCESS_POLICIES: &str = "microsoft.keyvault/vaults/accesspolicies";
pub(super) const GATEWAY: &str = "microsoft.network/applicationgateways";

pub(super) fn type_of(id: &str) -> String {
    let id = id.to_lowercase();
    let Some((_, tail)) = id.rsplit_once("/providers/") else { return GROUP.into() };
    let mut segments = tail.split('/');
    segments.next().into_iter().chain(segments.step_by(2)).collect::<Vec<_>>().join("/")
}

pub(super) fn parent_of(id: &str) -> String {
    let mut segments: Vec<_> = id.split('/').collect();
    // A setting may have no name after its type.
    segments.truncate(segments.len().saturating_sub(1 + segments.len() % 2));
    if let [.., "providers", _] = segments[..] {
        segments.truncate(segments.len() - 2);
    }
    segments.join("/")
}

#[derive(Default)]
pub(super) struct Store {
    /// What the hosts of its data planes end in.
    pub(super) domain: String,
    /// By ID in lower case. An item of a data plane is under `/HOST/PATH`.
    all: BTreeMap<String, Json>,
}

impl Store {
    /// The resource as Azure shows it.
    pub(super) fn view(&self, id: &str) -> Option<Json> {
        let service = Service::of(id);
        let mut resource = match self.all.get(&id.to_lowercase()) {
            Some(stored) => stored.clone(),
            None if service.always_has(id) && self.has_parent(id) => self.completed(id, json!({}), &service),
            None => return None,
        };
        for (field, embedded) in &service.embeds {
            let item = |mut child: Json| {
                if let Some(name) = &embedded.flat {
                    child["properties"][name] = child["name"].take();
                    return child["properties"].take();
                }
                child
            };
            let children = self.list(&format!("{id}/{}", embedded.collection));
            resource["properties"][field] = children.into_iter().map(item).collect();
        }
        Some(resource)
    }

    pub(super) fn has_parent(&self, id: &str) -> bool {
        let parent = parent_of(id);
        !parent.to_lowercase().contains("/resourcegroups/") || self.view(&parent).is_some()
    }

    /// The members of a collection such as `NETWORK_ID/subnets` or `GROUP_ID/resources`.
    pub(super) fn list(&self, collection: &str) -> Vec<Json> {
        let collection = collection.to_lowercase();
        let members: Vec<_> =
            match (collection.strip_suffix("/resources"), collection.split_once("/providers/")) {
                (Some(scope), _) => self
                    .below(scope)
                    .filter(|id| type_of(&parent_of(id)) == GROUP && type_of(id) != GROUP)
                    .collect(),
                // A subscription lists what its groups hold.
                (_, Some((scope, ty)))
                    if !scope.contains("/resourcegroups/") && ty.matches('/').count() == 1 =>
                {
                    self.below(scope).filter(|id| type_of(id) == ty).collect()
                }
                _ => self.below(&collection).filter(|id| !id[collection.len() + 1..].contains('/')).collect(),
            };
        members.into_iter().filter_map(|id| self.view(id)).collect()
    }

    pub(super) fn put(&mut self, id: &str, resource: Json) {
        let service = Service::of(id);
        let mut resource = self.completed(id, resource, &service);
        // As in Azure, a list of children replaces those that exist, and no list leaves them alone.
        for (field, embedded) in &service.embeds {
            let items = resource["properties"].as_object_mut().and_then(|it| it.remove(field));
            let Some(Json::Array(items)) = items else { continue };
            let collection = format!("{id}/{}", embedded.collection);
            self.remove(&collection);
            for item in items {
                let name = &item[embedded.flat.as_deref().unwrap_or("name")];
                let child = format!("{collection}/{}", name.as_str().unwrap_or_default());
                self.put(&child, if embedded.flat.is_some() { json!({"properties": item}) } else { item });
            }
        }
        self.all.insert(id.to_lowercase(), resource);
    }

    /// Applies a JSON merge patch, and says whether there was anything to patch.
    pub(super) fn merge(&mut self, id: &str, patch: &Json) -> bool {
        self.all.get_mut(&id.to_lowercase()).map(|resource| json_patch::merge(resource, patch)).is_some()
    }

    pub(super) fn set_state(&mut self, id: &str, state: &str) {
        let stored = self.all.get_mut(&id.to_lowercase());
        if let Some(shown) = stored.and_then(|it| it.pointer_mut("/properties/provisioningState")) {
            *shown = state.into();
        }
    }

    pub(super) fn remove(&mut self, id: &str) {
        let id = id.to_lowercase();
        for child in self.below(&id).cloned().collect::<Vec<_>>() {
            self.all.remove(&child);
        }
        self.all.remove(&id);
    }

    pub(super) fn below(&self, id: &str) -> impl Iterator<Item = &String> {
        // '0' is the character after '/'.
        self.all.range(format!("{id}/")..format!("{id}0")).map(|(id, _)| id)
    }

    /// An item of a data plane, which gets nothing added.
    pub(super) fn item(&self, id: &str) -> Option<Json> {
        self.all.get(&id.to_lowercase()).cloned()
    }

    pub(super) fn keep(&mut self, id: &str, item: Json) {
        self.all.insert(id.to_lowercase(), item);
    }

    fn completed(&self, id: &str, mut resource: Json, service: &Service) -> Json {
        resource["id"] = id.into();
        resource["name"] = id.rsplit('/').next().into();
        resource["properties"]["provisioningState"] = "Succeeded".into();
        let parent = self.all.get(&parent_of(id).to_lowercase()).unwrap_or(&Json::Null);
        Holes { id, domain: &self.domain, parent }.fill_in(&mut resource, service);
        resource
    }
}
