//! An object of any kind, as a list or a watch brings it.

use std::borrow::Cow;

use kube::Resource;
use kube::core::{ApiResource, DynamicResourceScope, ObjectMeta};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::object::Object;

/// It is parsed once. kube's `DynamicObject` would be buffered, typed, and then turned back into JSON.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Json")]
pub struct Seen {
    pub object: Object,
    /// Only the version, from which a broken watch goes on.
    metadata: ObjectMeta,
}

impl From<Json> for Seen {
    fn from(json: Json) -> Self {
        let object = Object(json);
        let resource_version = Some(object.version().to_owned());
        Self { object, metadata: ObjectMeta { resource_version, ..ObjectMeta::default() } }
    }
}

impl Resource for Seen {
    type DynamicType = ApiResource;
    type Scope = DynamicResourceScope;

    fn kind(resource: &ApiResource) -> Cow<'_, str> {
        resource.kind.as_str().into()
    }

    fn group(resource: &ApiResource) -> Cow<'_, str> {
        resource.group.as_str().into()
    }

    fn version(resource: &ApiResource) -> Cow<'_, str> {
        resource.version.as_str().into()
    }

    fn plural(resource: &ApiResource) -> Cow<'_, str> {
        resource.plural.as_str().into()
    }

    fn meta(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}
