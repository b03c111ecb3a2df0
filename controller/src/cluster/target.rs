//! What an object offers to those that refer to it.

use serde_json::json;

use crate::digest::Digest;
use crate::object::{EXTERNAL_NAME, Object};
use crate::status::READY;
use crate::status::reason::{CREATE_FAILED, CREATE_INCOMPLETE, CREATING, DELETING};

/// Changes when an object has something new for those who depend on it.
pub fn offer(object: &Object) -> Digest {
    let labels: Vec<_> = object.labels().collect();
    let identity = (object.uid(), object.generation(), object.controller(), object.present_external_name());
    Digest::of((identity, labels, exists_in_cloud(object), &object.0["status"]["atProvider"]))
}

/// The object with no more than a reference reads.
pub fn as_target(object: &Object) -> Object {
    if !exists_in_cloud(object) {
        return Object(json!({}));
    }
    Object(json!({
        "metadata": {"annotations": {EXTERNAL_NAME: object.present_external_name()}},
        "status": {"atProvider": object.0["status"]["atProvider"]},
    }))
}

pub fn exists_in_cloud(object: &Object) -> bool {
    let reason = object.condition(READY).and_then(|ready| ready["reason"].as_str());
    !object.0["status"]["atProvider"].is_null()
        && !object.is_deleting()
        && !matches!(reason, Some(CREATING | CREATE_FAILED | CREATE_INCOMPLETE | DELETING))
}
