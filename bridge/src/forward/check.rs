//! Refuses requests that would crash a provider. Providers trust their caller, and one panic ends every call
//! that shares the process.

use bytes::Bytes;
use prost::{DecodeError, Message};
use tonic::Status;
use trestle_proto::{
    metadata::Refusal,
    tfplugin6::{self as v6, DynamicValue},
};

use crate::protocol::{
    rpc::Rpc,
    schema::{Kind, Schema},
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("the request is not a valid protobuf message: {0}")]
    Malformed(#[from] DecodeError),
    #[error("the request has no {0}; send one, even if it is null (the msgpack byte 0xc0)")]
    Missing(&'static str),
    #[error("the request has no {0}")]
    MissingState(&'static str),
    #[error("the provider has no {0} {1:?}; GetMetadata or GetProviderSchema lists what it has")]
    UnknownType(Kind, String),
}

impl From<Error> for Status {
    fn from(error: Error) -> Status {
        Refusal::Invalid.status(error.to_string())
    }
}

/// The type that a request is about, which only a process's schema can confirm.
#[derive(Default)]
pub(super) struct About(Option<(Kind, String)>);

impl About {
    pub(super) fn type_name(&self) -> &str {
        self.0.as_ref().map_or("", |(_, name)| name)
    }

    pub(super) fn confirm(self, schema: &Schema) -> Result<(), Error> {
        match self.0 {
            Some((kind, name)) if !schema.has(kind, &name) => Err(Error::UnknownType(kind, name)),
            _ => Ok(()),
        }
    }
}

/// Checks that a request has the values that providers use without looking. Decoding copies none of them.
pub(super) fn request(rpc: Rpc, request: &Bytes) -> Result<About, Error> {
    macro_rules! needs {
        ($message:ident, [$($value:ident),*] $(, $kind:ident($name:ident))? $(; $raw:ident)?) => {{
            let request = v6::$message::Request::decode(request.clone())?;
            $(present(stringify!($value), request.$value.as_ref())?;)*
            $(request.$raw.ok_or(Error::MissingState(stringify!($raw)))?;)?
            About(None $(.or(Some((Kind::$kind, request.$name))))?)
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
        Rpc::ReadResource => needs!(read_resource, [current_state], Resource(type_name)),
        Rpc::PlanResourceChange => {
            needs!(plan_resource_change, [prior_state, proposed_new_state, config], Resource(type_name))
        }
        Rpc::ApplyResourceChange => {
            needs!(apply_resource_change, [prior_state, planned_state, config], Resource(type_name))
        }
        Rpc::ImportResourceState => needs!(import_resource_state, [], Resource(type_name)),
        Rpc::MoveResourceState => needs!(move_resource_state, [], Resource(target_type_name); source_state),
        Rpc::GenerateResourceConfig => needs!(generate_resource_config, [state], Resource(type_name)),
        Rpc::ValidateDataResourceConfig => {
            needs!(validate_data_resource_config, [config], DataSource(type_name))
        }
        Rpc::ReadDataSource => needs!(read_data_source, [config], DataSource(type_name)),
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
            About(Some((Kind::StateStore, meta.ok_or(Error::MissingState("meta"))?.type_name)))
        }
        Rpc::CallFunction => {
            let arguments = v6::call_function::Request::decode(request.clone())?.arguments;
            arguments.iter().try_for_each(|argument| present("value for an argument", Some(argument)))?;
            About::default()
        }
        Rpc::GetMetadata
        | Rpc::GetProviderSchema
        | Rpc::GetResourceIdentitySchemas
        | Rpc::GetFunctions
        | Rpc::StopProvider => About::default(),
    })
}

fn present(field: &'static str, value: Option<&DynamicValue>) -> Result<(), Error> {
    let encoded = value.is_some_and(|value| !value.msgpack.is_empty() || !value.json.is_empty());
    if encoded { Ok(()) } else { Err(Error::Missing(field)) }
}
