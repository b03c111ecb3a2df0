//! Refuses requests that would crash a provider. Providers trust their caller, and one panic ends every call
//! that shares the process.

use bytes::Bytes;
use prost::{DecodeError, Message};
use tonic::Status;
use trestle_proto::{
    metadata::Refusal,
    tfplugin6::{self as v6, DynamicValue, RawState},
};

use super::{
    rpc::Rpc,
    schema::{Kind, Schema},
    walk,
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("the request is not a valid protobuf message: {0}")]
    Malformed(#[from] DecodeError),
    #[error("the request has no {0}; send one, even if it is null (the msgpack byte 0xc0)")]
    Missing(&'static str),
    #[error("the request has no {0}")]
    MissingState(&'static str),
    #[error("the request's {0} {1}")]
    Value(&'static str, walk::Error),
    #[error("the provider has no {0} {1:?}; GetMetadata or GetProviderSchema lists what it has")]
    UnknownType(Kind, String),
}

impl From<Error> for Status {
    fn from(error: Error) -> Status {
        Refusal::Invalid.status(error.to_string())
    }
}

/// What a request is about.
#[derive(Default)]
pub(crate) struct About {
    /// The type that the request names, to be checked against the provider's schema once there is a process.
    ty: Option<(Kind, String)>,
    pub(crate) values: Vec<DynamicValue>,
}

impl About {
    pub(crate) fn type_name(&self) -> &str {
        self.ty.as_ref().map_or("", |(_, name)| name)
    }

    pub(crate) fn confirm(&self, schema: &Schema) -> Result<(), Error> {
        match &self.ty {
            Some((kind, name)) if !schema.has(*kind, name) => Err(Error::UnknownType(*kind, name.clone())),
            _ => Ok(()),
        }
    }

    fn require(&mut self, field: &'static str, value: Option<DynamicValue>) -> Result<(), Error> {
        self.allow(field, Some(value.filter(is_encoded).ok_or(Error::Missing(field))?))
    }

    fn allow(&mut self, field: &'static str, value: Option<DynamicValue>) -> Result<(), Error> {
        if let Some(value) = value.filter(is_encoded) {
            walk::strings(&value, &mut |_| ()).map_err(|fault| Error::Value(field, fault))?;
            self.values.push(value);
        }
        Ok(())
    }

    /// Only its depth is checked, since it may be in an old schema that only the provider knows.
    fn require_state(&mut self, field: &'static str, state: Option<RawState>) -> Result<(), Error> {
        let value =
            DynamicValue { json: state.ok_or(Error::MissingState(field))?.json, ..Default::default() };
        if let Err(fault @ walk::Error::TooDeep) = walk::strings(&value, &mut |_| ()) {
            return Err(Error::Value(field, fault));
        }
        self.values.push(value);
        Ok(())
    }
}

/// Checks that a request has the values that providers use without looking, and that each can be parsed.
/// The values share the request's buffer, so nothing is copied.
pub(crate) fn request(rpc: Rpc, request: &Bytes) -> Result<About, Error> {
    macro_rules! needs {
        (
            $message:ident, [$($value:ident),* $(; $meta:ident)?] $(, $kind:ident($name:ident))?
            $(; $raw:ident)? $(=> $identity:ident)?
        ) => {{
            let request = v6::$message::Request::decode(request.clone())?;
            #[allow(unused_mut)]
            let mut about = About { ty: None $(.or(Some((Kind::$kind, request.$name))))?, values: Vec::new() };
            $(about.require(stringify!($value), request.$value)?;)*
            $(about.allow(stringify!($meta), request.$meta)?;)?
            $(about.require_state(stringify!($raw), request.$raw)?;)?
            $(about.allow(stringify!($identity), request.$identity.and_then(|it| it.identity_data))?;)?
            about
        }};
    }
    Ok(match rpc {
        Rpc::ValidateProviderConfig => needs!(validate_provider_config, [config]),
        Rpc::ConfigureProvider => needs!(configure_provider, [config]),
        Rpc::ValidateResourceConfig => needs!(validate_resource_config, [config], Resource(type_name)),
        Rpc::UpgradeResourceState => needs!(upgrade_resource_state, [], Resource(type_name); raw_state),
        Rpc::UpgradeResourceIdentity => {
            needs!(upgrade_resource_identity, [], Resource(type_name); raw_identity)
        }
        Rpc::ReadResource => {
            needs!(read_resource, [current_state; provider_meta], Resource(type_name) => current_identity)
        }
        Rpc::PlanResourceChange => {
            needs!(plan_resource_change, [prior_state, proposed_new_state, config; provider_meta],
                Resource(type_name) => prior_identity)
        }
        Rpc::ApplyResourceChange => {
            needs!(apply_resource_change, [prior_state, planned_state, config; provider_meta],
                Resource(type_name) => planned_identity)
        }
        Rpc::ImportResourceState => needs!(import_resource_state, [], Resource(type_name) => identity),
        Rpc::MoveResourceState => needs!(move_resource_state, [], Resource(target_type_name); source_state),
        Rpc::GenerateResourceConfig => needs!(generate_resource_config, [state], Resource(type_name)),
        Rpc::ValidateDataResourceConfig => {
            needs!(validate_data_resource_config, [config], DataSource(type_name))
        }
        Rpc::ReadDataSource => needs!(read_data_source, [config; provider_meta], DataSource(type_name)),
        Rpc::ValidateEphemeralResourceConfig => {
            needs!(validate_ephemeral_resource_config, [config], Ephemeral(type_name))
        }
        Rpc::OpenEphemeralResource => needs!(open_ephemeral_resource, [config], Ephemeral(type_name)),
        Rpc::RenewEphemeralResource => needs!(renew_ephemeral_resource, [], Ephemeral(type_name)),
        Rpc::CloseEphemeralResource => needs!(close_ephemeral_resource, [], Ephemeral(type_name)),
        Rpc::ValidateListResourceConfig => needs!(validate_list_resource_config, [config], List(type_name)),
        Rpc::ListResource => needs!(list_resource, [config], List(type_name)),
        Rpc::ValidateActionConfig => needs!(validate_action_config, [config], Action(action_type)),
        Rpc::PlanAction => needs!(plan_action, [config], Action(action_type)),
        Rpc::InvokeAction => needs!(invoke_action, [config], Action(action_type)),
        Rpc::ValidateStateStoreConfig => needs!(validate_state_store_config, [config], StateStore(type_name)),
        Rpc::ConfigureStateStore => needs!(configure_state_store, [config], StateStore(type_name)),
        Rpc::ReadStateBytes => needs!(read_state_bytes, [], StateStore(type_name)),
        Rpc::LockState => needs!(lock_state, [], StateStore(type_name)),
        Rpc::UnlockState => needs!(unlock_state, [], StateStore(type_name)),
        Rpc::GetStates => needs!(get_states, [], StateStore(type_name)),
        Rpc::DeleteState => needs!(delete_state, [], StateStore(type_name)),
        Rpc::WriteStateBytes => {
            let meta = v6::write_state_bytes::RequestChunk::decode(request.clone())?.meta;
            let name = meta.ok_or(Error::MissingState("meta"))?.type_name;
            About { ty: Some((Kind::StateStore, name)), values: Vec::new() }
        }
        Rpc::CallFunction => {
            let mut about = About::default();
            for argument in v6::call_function::Request::decode(request.clone())?.arguments {
                about.require("value for an argument", Some(argument))?;
            }
            about
        }
        Rpc::GetMetadata
        | Rpc::GetProviderSchema
        | Rpc::GetResourceIdentitySchemas
        | Rpc::GetFunctions
        | Rpc::StopProvider => About::default(),
    })
}

fn is_encoded(value: &DynamicValue) -> bool {
    !value.msgpack.is_empty() || !value.json.is_empty()
}
