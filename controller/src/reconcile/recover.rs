//! What an object with no record says of a resource that it has had, under upjet, before a restore, or before its
//! record was deleted. This is the only place where a status or Crossplane's annotations stand in for the record.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use serde_json::Value as Json;

use super::facts::Facts;
use crate::object::{CREATE_FAILED, CREATE_PENDING, CREATE_SUCCEEDED, RELEASED};
use crate::record::{OperationKind, TerraformId};
use crate::status::OperationState;

pub struct Past<'a> {
    /// An annotation says that a controller has created or owned a resource, or tried to.
    pub created: bool,
    /// A create began, and no annotation says that it succeeded.
    pub create_pending: bool,
    /// The start of a create that the status shows as running.
    pub running_create: Option<&'a str>,
    pub id: Option<TerraformId>,
    /// The name in the status. Removing the annotation withdraws it.
    pub external_name: Option<&'a str>,
    pub at_provider: Option<&'a Json>,
}

pub fn recover(Facts { record, object, status, .. }: &Facts) -> Option<Past<'_>> {
    if !record.is_unknown() || object.annotation(RELEASED) == Some(object.uid()) {
        return None;
    }
    let [pending, succeeded, failed] =
        [CREATE_PENDING, CREATE_SUCCEEDED, CREATE_FAILED].map(|name| object.annotation(name).is_some());
    let running = status.last_operation.as_ref().filter(|shown| shown.state == OperationState::Running);
    let at_provider = status.at_provider.as_ref();
    let past = Past {
        created: pending || succeeded || failed,
        create_pending: pending && !succeeded,
        running_create: running
            .filter(|it| it.kind == OperationKind::Create)
            .map(|it| it.started_at.as_str()),
        id: at_provider.and_then(|state| state["id"].as_str()).map(|id| TerraformId(id.to_owned())),
        external_name: object.external_name().and(status.external_name.as_deref()),
        at_provider,
    };
    (past.created || past.running_create.is_some() || past.id.is_some()).then_some(past)
}
