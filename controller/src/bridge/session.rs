//! Terraform's resource calls for one kind and one configuration, in values rather than bytes.

use std::sync::Arc;

use bytes::Bytes;
use trestle_proto::tfplugin6::{
    DynamicValue, RawState, ResourceIdentityData, apply_resource_change, import_resource_state,
    plan_resource_change, read_resource, upgrade_resource_state, validate_resource_config,
};
use trestle_proto::{
    CAPABILITIES, DeferralError, Path, Problem, Scrubber, Value, ValueError, plan, refuse_deferral,
};

use super::{Configuration, Instances, Route};
use crate::api::Kind;
use crate::object::Key;
use crate::record::{OperationId, Resource, TerraformId};

#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// The provider answered, with errors.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
    Problems(Vec<Problem>),
    #[error("{0}")]
    Failed(String),
}

impl CallError {
    pub(super) fn check(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self::Problems(problems)) }
    }

    pub(super) fn scrubbed(mut self, scrubber: &Scrubber) -> Self {
        let texts = match &mut self {
            Self::Problems(problems) => {
                problems.iter_mut().flat_map(|it| [&mut it.summary, &mut it.detail]).collect()
            }
            Self::Failed(why) => vec![why],
        };
        texts.into_iter().for_each(|text| *text = scrubber.scrub(text));
        self
    }
}

impl From<tonic::Status> for CallError {
    fn from(status: tonic::Status) -> Self {
        Self::Failed(status.message().to_owned())
    }
}

impl From<DeferralError> for CallError {
    fn from(error: DeferralError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<ValueError> for CallError {
    fn from(error: ValueError) -> Self {
        Self::Failed(format!("a value does not fit the provider's schema: {error}"))
    }
}

/// A resource as the provider sees it.
#[derive(Clone)]
pub struct State {
    pub value: Value,
    private: Bytes,
    identity: Bytes,
}

impl State {
    pub fn absent() -> Self {
        Self::bare(Value::Null)
    }

    pub fn bare(value: Value) -> Self {
        Self { value, private: Bytes::new(), identity: Bytes::new() }
    }

    pub fn from_wire(
        kind: &Kind,
        value: Option<&DynamicValue>,
        private: Bytes,
        identity: Option<ResourceIdentityData>,
    ) -> Result<Option<Self>, ValueError> {
        let value = Value::from_wire(value, kind.schema.ty())?;
        let identity = identity.and_then(|identity| identity.identity_data).unwrap_or_default().msgpack;
        Ok((!value.is_null()).then(|| Self { value: kind.schema.block.normalize(value), private, identity }))
    }

    pub fn id(&self) -> Option<TerraformId> {
        self.value.attr("id").as_str().filter(|id| !id.is_empty()).map(|id| TerraformId(id.to_owned()))
    }

    /// Lays this state over what the record held of the resource.
    pub fn store(&self, kind: &Kind, over: Resource) -> Result<Resource, ValueError> {
        Ok(Resource {
            id: self.id(),
            provider_version: kind.provider_version.clone(),
            schema_version: kind.schema.version,
            state: self.value.clone().unknowns_to_null().to_json(kind.schema.ty())?,
            private: self.private.to_vec(),
            identity: self.identity.to_vec(),
            missing: false,
            ..over
        })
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
    pub request: apply_resource_change::Request,
}

#[derive(Clone)]
pub struct Session {
    instances: Arc<Instances>,
    kind: Arc<Kind>,
    configuration: Arc<Configuration>,
    route: Route,
}

/// Sends a request on the session's instance.
macro_rules! call {
    ($session:ident . $method:ident ($request:expr)) => {{
        let (Session { instances, kind, configuration, route }, request) = ($session, $request);
        let send = || instances.bridge.$method(route, request.clone());
        instances.call(kind, configuration, send, |response| &response.diagnostics).await?
    }};
}

impl Session {
    pub fn new(instances: Arc<Instances>, kind: Arc<Kind>, configuration: Arc<Configuration>) -> Self {
        Self { route: configuration.route(&kind), instances, kind, configuration }
    }

    /// The recorded state, in the running provider's schema.
    pub async fn load(&self, resource: &Resource) -> Result<State, CallError> {
        let Kind { schema, provider_version, type_name, .. } = &*self.kind;
        if resource.schema_version > schema.version {
            return Err(CallError::Failed(format!(
                "the state was written by provider version {:?} in schema {}, newer than the running schema {}: \
                 go back to that provider version",
                resource.provider_version, resource.schema_version, schema.version
            )));
        }
        let private = Bytes::from(resource.private.clone());
        // The very provider that wrote a state has nothing to upgrade in it, which saves a call on each poll.
        if !provider_version.is_empty()
            && (&resource.provider_version, resource.schema_version) == (provider_version, schema.version)
            && let Ok(value) = Value::from_json(resource.state.as_bytes(), schema.ty())
        {
            return Ok(State { value, private, identity: resource.identity.clone().into() });
        }
        let json = match resource.schema_version == schema.version {
            true => schema.block.prune_state(&resource.state)?,
            false => resource.state.clone(),
        };
        let response = call!(self.upgrade(upgrade_resource_state::Request {
            type_name: type_name.clone(),
            version: resource.schema_version,
            raw_state: Some(RawState { json: json.into(), ..RawState::default() }),
        }));
        // The identity is left behind rather than upgraded: the next read brings it anew.
        State::from_wire(&self.kind, response.upgraded_state.as_ref(), private, None)?
            .ok_or_else(|| CallError::Failed("the provider upgraded the state to nothing".to_owned()))
    }

    /// `None` means that the resource is gone.
    pub async fn read(&self, state: &State) -> Result<Option<State>, CallError> {
        let response = call!(self.read(read_resource::Request {
            type_name: self.kind.type_name.clone(),
            current_state: self.wire(&state.value)?,
            private: state.private.clone(),
            provider_meta: self.provider_meta()?,
            client_capabilities: CAPABILITIES,
            current_identity: state.wire_identity(),
        }));
        refuse_deferral(response.deferred)?;
        Ok(State::from_wire(
            &self.kind,
            response.new_state.as_ref(),
            response.private,
            response.new_identity,
        )?)
    }

    /// Most providers only echo the ID, so a read must follow.
    pub async fn import(&self, id: &TerraformId) -> Result<Option<State>, CallError> {
        let response = call!(self.import(import_resource_state::Request {
            type_name: self.kind.type_name.clone(),
            id: id.0.clone(),
            client_capabilities: CAPABILITIES,
            identity: None,
        }));
        refuse_deferral(response.deferred)?;
        match response.imported_resources.into_iter().find(|found| found.type_name == self.kind.type_name) {
            Some(found) => {
                Ok(State::from_wire(&self.kind, found.state.as_ref(), found.private, found.identity)?)
            }
            None => Ok(None),
        }
    }

    pub async fn validate(&self, config: &Value) -> Result<(), CallError> {
        call!(self.validate(validate_resource_config::Request {
            type_name: self.kind.type_name.clone(),
            config: self.wire(config)?,
            client_capabilities: CAPABILITIES,
        }));
        Ok(())
    }

    /// Plans the way from `prior` to `config`; a null config plans a delete.
    /// `ignored` are the paths at which the config already holds the prior value.
    pub async fn plan(&self, prior: &State, config: &Value, ignored: &[Path]) -> Result<Planned, CallError> {
        let mut request = apply_resource_change::Request {
            type_name: self.kind.type_name.clone(),
            prior_state: self.wire(&prior.value)?,
            planned_state: self.wire(&Value::Null)?,
            config: self.wire(config)?,
            planned_private: prior.private.clone(),
            provider_meta: self.provider_meta()?,
            planned_identity: prior.wire_identity(),
        };
        let proposed = match config {
            Value::Null if !self.kind.plan_destroy => {
                return Ok(Planned { value: Value::Null, requires_replace: Vec::new(), request });
            }
            Value::Null => Value::Null,
            config => plan::proposed_new_state(&self.kind.schema.block, &prior.value, config),
        };
        let response = call!(self.plan(plan_resource_change::Request {
            type_name: request.type_name.clone(),
            prior_state: request.prior_state.clone(),
            proposed_new_state: self.wire(&proposed)?,
            config: request.config.clone(),
            prior_private: prior.private.clone(),
            provider_meta: request.provider_meta.clone(),
            client_capabilities: CAPABILITIES,
            prior_identity: prior.wire_identity(),
        }));
        refuse_deferral(response.deferred)?;
        let mut value = Value::from_wire(response.planned_state.as_ref(), self.kind.schema.ty())?;
        if value.is_null() != config.is_null() {
            return Err(CallError::Failed(
                "the provider's plan contradicts the request: report it there".to_owned(),
            ));
        }
        request.planned_state = response.planned_state.or(request.planned_state);
        request.planned_private = response.planned_private;
        request.planned_identity = response.planned_identity.or(request.planned_identity);
        // The older SDK fills in its defaults whatever the config says, so Terraform puts ignored values back.
        if response.legacy_type_system && !ignored.is_empty() {
            for path in ignored {
                value.put(path, prior.value.at(path).cloned().unwrap_or(Value::Null));
            }
            request.planned_state = self.wire(&value)?;
        }
        let requires_replace = response.requires_replace.iter().map(Path::from).collect();
        Ok(Planned { value: self.kind.schema.block.normalize(value), requires_replace, request })
    }

    pub async fn apply(
        &self,
        id: &OperationId,
        subject: &Key,
        request: apply_resource_change::Request,
    ) -> Result<(), CallError> {
        let apply = || self.instances.bridge.apply(&self.route, id, subject, request.clone());
        self.instances.call(&self.kind, &self.configuration, apply, |()| &[]).await
    }

    fn wire(&self, value: &Value) -> Result<Option<DynamicValue>, ValueError> {
        value.to_wire(self.kind.schema.ty()).map(Some)
    }

    fn provider_meta(&self) -> Result<Option<DynamicValue>, ValueError> {
        self.kind.provider_meta.as_ref().map(|schema| Value::Null.to_wire(schema.ty())).transpose()
    }
}
