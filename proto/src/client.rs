//! Terraform's calls for one resource type, in values rather than bytes.
//!
//! A [`Client`] builds each request and judges its answer. The caller passes in how to send it, because the
//! controller goes through the bridge while the bridge's `Debug` service talks to a process directly.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::tfplugin6::{
    Deferred, Diagnostic, DynamicValue, RawState, ResourceIdentityData, apply_resource_change,
    import_resource_state, plan_resource_change, read_data_source, read_resource, upgrade_resource_state,
    validate_resource_config,
};
use crate::{
    CAPABILITIES, DeferralError, Path, Problem, Schema, Value, ValueError, errors, plan, refuse_deferral,
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The call got no answer.
    #[error("{}", .0.message())]
    Call(#[from] tonic::Status),
    /// The provider answered with errors, or with a plan that Terraform would refuse.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
    Problems(Vec<Problem>),
    #[error(transparent)]
    Deferred(#[from] DeferralError),
    #[error("a value does not fit the provider's schema: {0}")]
    Value(#[from] ValueError),
    #[error("the provider upgraded the state to nothing")]
    UpgradedToNull,
    /// It planned a delete that was not asked for, or did not plan one that was.
    #[error("the provider's plan contradicts the request: report it there")]
    WrongAction,
}

/// What a provider imports a resource by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TerraformId(pub String);

/// A resource as the provider sees it. It has no `Debug`, because it holds secrets.
#[derive(Clone)]
pub struct State {
    pub value: Value,
    /// The provider's own data, to be passed back untouched.
    pub private: Bytes,
    /// The resource identity in msgpack, or empty.
    pub identity: Bytes,
}

impl State {
    /// That of a resource which does not exist.
    pub fn absent() -> Self {
        Self::bare(Value::Null)
    }

    /// With no private data and no identity.
    pub fn bare(value: Value) -> Self {
        Self { value, private: Bytes::new(), identity: Bytes::new() }
    }

    /// None for a null state.
    pub fn from_wire(
        schema: &Schema,
        value: Option<&DynamicValue>,
        private: Bytes,
        identity: Option<ResourceIdentityData>,
    ) -> Result<Option<Self>, ValueError> {
        let value = Value::from_wire(value, schema.ty())?;
        let identity = identity.and_then(|identity| identity.identity_data).unwrap_or_default().msgpack;
        Ok((!value.is_null()).then(|| Self { value: schema.block.normalize(value), private, identity }))
    }

    pub fn id(&self) -> Option<TerraformId> {
        self.value.attr("id").as_str().filter(|id| !id.is_empty()).map(|id| TerraformId(id.to_owned()))
    }

    fn wire_identity(&self) -> Option<ResourceIdentityData> {
        let data = DynamicValue { msgpack: self.identity.clone(), ..DynamicValue::default() };
        (!self.identity.is_empty()).then_some(ResourceIdentityData { identity_data: Some(data) })
    }
}

/// A provider's plan, with the request that carries it out.
#[derive(Clone)]
pub struct Planned {
    pub value: Value,
    pub requires_replace: Vec<Path>,
    /// The provider set `legacy_type_system`, so neither this plan nor its result is held to Terraform's checks.
    pub legacy: bool,
    pub request: apply_resource_change::Request,
}

/// Each method makes at most one call, through its `send`.
#[derive(Clone, Copy)]
pub struct Client<'a> {
    pub type_name: &'a str,
    pub schema: &'a Schema,
    pub provider_meta: Option<&'a Schema>,
    /// Whether the provider expects a plan before a delete.
    pub plan_destroy: bool,
}

impl Client<'_> {
    /// Brings a state, stored as JSON under the schema `version`, to the running schema. The result has no
    /// identity, which the next read returns.
    pub async fn upgrade<E: From<Error>, F: Future<Output = Result<upgrade_resource_state::Response, E>>>(
        self,
        json: &str,
        version: i64,
        private: Bytes,
        send: impl FnOnce(upgrade_resource_state::Request) -> F,
    ) -> Result<State, E> {
        let json = match version == self.schema.version {
            true => self.schema.block.prune_state(json).map_err(Error::Value)?,
            false => json.to_owned(),
        };
        let request = upgrade_resource_state::Request {
            type_name: self.type_name.to_owned(),
            version,
            raw_state: Some(RawState { json: json.into(), ..RawState::default() }),
        };
        let response = send(request).await?;
        accept(&response.diagnostics, None)?;
        Ok(self.state(response.upgraded_state, private, None)?.ok_or(Error::UpgradedToNull)?)
    }

    /// `None` means that the resource is gone.
    pub async fn read<E: From<Error>, F: Future<Output = Result<read_resource::Response, E>>>(
        self,
        state: &State,
        send: impl FnOnce(read_resource::Request) -> F,
    ) -> Result<Option<State>, E> {
        let request = read_resource::Request {
            type_name: self.type_name.to_owned(),
            current_state: self.wire(&state.value)?,
            private: state.private.clone(),
            provider_meta: self.wire_meta()?,
            client_capabilities: CAPABILITIES,
            current_identity: state.wire_identity(),
        };
        let response = send(request).await?;
        accept(&response.diagnostics, response.deferred)?;
        let read = self.state(response.new_state, response.private, response.new_identity)?;
        // An empty ID is how SDKv2 resources say "gone", and some that were ported to the framework still do.
        Ok(read.filter(|read| state.id().is_none() || read.value.attr("id").as_str() != Some("")))
    }

    /// Most providers only echo the ID, so a read must follow.
    pub async fn import<E: From<Error>, F: Future<Output = Result<import_resource_state::Response, E>>>(
        self,
        id: &TerraformId,
        send: impl FnOnce(import_resource_state::Request) -> F,
    ) -> Result<Option<State>, E> {
        let request = import_resource_state::Request {
            type_name: self.type_name.to_owned(),
            id: id.0.clone(),
            client_capabilities: CAPABILITIES,
            identity: None,
        };
        let response = send(request).await?;
        accept(&response.diagnostics, response.deferred)?;
        match response.imported_resources.into_iter().find(|found| found.type_name == self.type_name) {
            Some(found) => Ok(self.state(found.state, found.private, found.identity)?),
            None => Ok(None),
        }
    }

    /// For a client whose type and schema are a data source's.
    pub async fn read_data<E: From<Error>, F: Future<Output = Result<read_data_source::Response, E>>>(
        self,
        config: &Value,
        send: impl FnOnce(read_data_source::Request) -> F,
    ) -> Result<Value, E> {
        let request = read_data_source::Request {
            type_name: self.type_name.to_owned(),
            config: self.wire(config)?,
            provider_meta: self.wire_meta()?,
            client_capabilities: CAPABILITIES,
        };
        let response = send(request).await?;
        accept(&response.diagnostics, response.deferred)?;
        Ok(Value::from_wire(response.state.as_ref(), self.schema.ty()).map_err(Error::Value)?)
    }

    pub async fn validate<
        E: From<Error>,
        F: Future<Output = Result<validate_resource_config::Response, E>>,
    >(
        self,
        config: &Value,
        send: impl FnOnce(validate_resource_config::Request) -> F,
    ) -> Result<(), E> {
        let request = validate_resource_config::Request {
            type_name: self.type_name.to_owned(),
            config: self.wire(config)?,
            client_capabilities: CAPABILITIES,
        };
        Ok(accept(&send(request).await?.diagnostics, None)?)
    }

    /// Plans the change from `prior` to `config`; a null config plans a delete.
    /// `ignored` are the paths at which the config already holds the prior value, as with `ignore_changes`.
    pub async fn plan<E: From<Error>, F: Future<Output = Result<plan_resource_change::Response, E>>>(
        self,
        prior: &State,
        config: &Value,
        ignored: &[Path],
        send: impl FnOnce(plan_resource_change::Request) -> F,
    ) -> Result<Planned, E> {
        let block = &self.schema.block;
        let mut apply = apply_resource_change::Request {
            type_name: self.type_name.to_owned(),
            prior_state: self.wire(&prior.value)?,
            planned_state: self.wire(&Value::Null)?,
            config: self.wire(config)?,
            planned_private: prior.private.clone(),
            provider_meta: self.wire_meta()?,
            planned_identity: prior.wire_identity(),
        };
        if config.is_null() && !self.plan_destroy {
            return Ok(Planned {
                value: Value::Null,
                requires_replace: Vec::new(),
                legacy: false,
                request: apply,
            });
        }
        let request = plan_resource_change::Request {
            type_name: apply.type_name.clone(),
            prior_state: apply.prior_state.clone(),
            proposed_new_state: self.wire(&plan::proposed_new_state(block, &prior.value, config))?,
            config: apply.config.clone(),
            prior_private: prior.private.clone(),
            provider_meta: apply.provider_meta.clone(),
            client_capabilities: CAPABILITIES,
            prior_identity: prior.wire_identity(),
        };
        let response = send(request).await?;
        accept(&response.diagnostics, response.deferred)?;
        let mut value =
            Value::from_wire(response.planned_state.as_ref(), self.schema.ty()).map_err(Error::Value)?;
        if value.is_null() != config.is_null() {
            return Err(Error::WrongAction.into());
        }
        apply.planned_state = response.planned_state.or(apply.planned_state);
        apply.planned_private = response.planned_private;
        apply.planned_identity = response.planned_identity.or(apply.planned_identity);
        let legacy = response.legacy_type_system;
        // SDKv2 fills in its defaults whatever the config says, so Terraform puts ignored values back.
        if legacy && !ignored.is_empty() {
            for path in ignored {
                value.put(path, prior.value.at(path).cloned().unwrap_or(Value::Null));
            }
            apply.planned_state = self.wire(&value)?;
        }
        let value = block.normalize(value);
        if !legacy {
            refuse(plan::check_plan(block, &prior.value, config, &value))?;
        }
        let requires_replace = response.requires_replace.iter().map(Path::from).collect();
        Ok(Planned { value, requires_replace, legacy, request: apply })
    }

    fn state(
        self,
        value: Option<DynamicValue>,
        private: Bytes,
        identity: Option<ResourceIdentityData>,
    ) -> Result<Option<State>, Error> {
        Ok(State::from_wire(self.schema, value.as_ref(), private, identity)?)
    }

    fn wire(self, value: &Value) -> Result<Option<DynamicValue>, Error> {
        Ok(Some(value.to_wire(self.schema.ty())?))
    }

    fn wire_meta(self) -> Result<Option<DynamicValue>, Error> {
        Ok(self.provider_meta.map(|schema| Value::Null.to_wire(schema.ty())).transpose()?)
    }
}

fn accept(diagnostics: &[Diagnostic], deferred: Option<Deferred>) -> Result<(), Error> {
    refuse(errors(diagnostics))?;
    Ok(refuse_deferral(deferred)?)
}

fn refuse(problems: Vec<Problem>) -> Result<(), Error> {
    if problems.is_empty() { Ok(()) } else { Err(Error::Problems(problems)) }
}
