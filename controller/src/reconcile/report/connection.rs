//! The connection Secret, as a view of the state.

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;

use trestle_proto::Value;

use crate::api::SecretName;
use crate::reconcile::facts::Facts;
use crate::record::Origin;

const CONNECTION_TYPE: &str = "connection.crossplane.io/v1alpha1";

/// The Secret as it should be, unless it is so already.
pub fn connection_secret(
    facts: &Facts,
    name: &SecretName,
    present: Option<&Secret>,
    state: Option<&Value>,
) -> Result<Option<Secret>, String> {
    let object = &facts.object;
    let shape = facts.kind.secret_shape(&object.0).map_err(|why| why.to_string())?;
    let wanted_type = shape.as_ref().and_then(|shape| shape.secret_type.as_deref());
    let mut secret = present.cloned().unwrap_or_else(|| {
        let mut new =
            Secret { type_: Some(wanted_type.unwrap_or(CONNECTION_TYPE).to_owned()), ..Secret::default() };
        (new.metadata.namespace, new.metadata.name) = (Some(name.namespace.clone()), Some(name.name.clone()));
        new
    });
    let owners = secret.metadata.owner_references.get_or_insert_default();
    // A restored Secret may still name the object by the UID that it had.
    let is_former_self = |owner: &OwnerReference| {
        (owner.kind == facts.key.kind && owner.name == facts.key.name)
            && owner.api_version.split('/').next() == Some(&facts.key.group)
            && owner.uid != object.uid()
    };
    let is_ours = present.is_none() || owners.iter().any(is_former_self);
    owners.retain(|owner| !is_former_self(owner));
    match owners.iter().find(|owner| owner.controller == Some(true)) {
        Some(owner) if owner.uid == object.uid() => {}
        Some(owner) => {
            return Err(format!("it belongs to the {} {}; choose another name", owner.kind, owner.name));
        }
        None if !is_ours && secret.type_.as_deref() != Some(CONNECTION_TYPE) => {
            return Err("it exists and is not a connection Secret; choose another name".to_owned());
        }
        None => owners.push(OwnerReference {
            api_version: object.0["apiVersion"].as_str().unwrap_or_default().to_owned(),
            kind: facts.key.kind.to_string(),
            name: facts.key.name.to_string(),
            uid: object.uid().to_owned(),
            controller: Some(true),
            block_owner_deletion: None,
        }),
    }
    if let Some(wanted) = wanted_type.filter(|wanted| secret.type_.as_deref() != Some(wanted)) {
        return Err(format!("a Secret's type cannot change: delete it, and it is made anew as {wanted}"));
    }
    let details = state.map(|state| facts.connection_details(state));
    // An import cannot bring back what only the create returned, so a key is withdrawn only if this record has had
    // its value, or has the whole state. Keys that others have added stay, unless the spec shapes the Secret.
    let is_whole = facts.record.origin() == Some(Origin::Created);
    let published = &facts.record.exchanged().published;
    let mut data = secret.data.take().unwrap_or_default();
    data.retain(|key, _| !(published.contains(key) || is_whole && key.starts_with("attribute.")));
    data.retain(|key, _| shape.as_ref().is_none_or(|shape| shape.has_key(key)));
    for (key, value) in details.unwrap_or_default() {
        let held = data.entry(key).or_default();
        if !value.is_empty() {
            *held = ByteString(value);
        }
    }
    // The API server stores an empty map as none.
    secret.data = Some(data).filter(|data| !data.is_empty());
    Ok((present != Some(&secret)).then_some(secret))
}
