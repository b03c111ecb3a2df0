//! Terraform's read-only calls for one resource type on one configured process.

use std::sync::Arc;

use bytes::Bytes;
use prost::Message;
use tonic::{Code, Status};
use trestle_proto::{
    CAPABILITIES, Path, Problem, Schema, Value, ValueError, errors, plan, refuse_deferral,
    tfplugin6::{
        Deferred, Diagnostic, DynamicValue, ResourceIdentityData, import_resource_state,
        plan_resource_change, read_resource, validate_resource_config,
    },
};

use super::screen::Screen;
use crate::{protocol::rpc::Rpc, supervise::Lease};

/// A resource as the provider sees it. The default is one that does not exist.
#[derive(Default)]
pub(super) struct State {
    pub(super) value: Value,
    private: Bytes,
    identity: Option<ResourceIdentityData>,
}

pub(super) struct Session {
    process: Lease,
    type_name: String,
    pub(super) schema: Arc<Schema>,
    provider_meta: Option<Arc<Schema>>,
    /// It learns each value's secrets as the value passes, before a message can quote them.
    pub(super) screen: Screen,
    warnings: Vec<String>,
}

impl Session {
    pub(super) fn new(
        process: Lease,
        type_name: &str,
        schema: Arc<Schema>,
        provider_meta: Option<Arc<Schema>>,
        screen: Screen,
    ) -> Session {
        Session {
            process,
            type_name: type_name.to_owned(),
            schema,
            provider_meta,
            screen,
            warnings: Vec::new(),
        }
    }

    /// Most providers only echo the ID on import, so the read gives the real answer.
    pub(super) async fn find(&mut self, id: &str) -> Result<State, Status> {
        let type_name = self.type_name.clone();
        let absent = || Status::not_found(format!("the provider finds no {type_name} with the ID {id:?}"));
        let request = import_resource_state::Request {
            type_name: type_name.clone(),
            id: id.to_owned(),
            client_capabilities: CAPABILITIES,
            identity: None,
        };
        let answer: import_resource_state::Response = self.call(Rpc::ImportResourceState, request).await?;
        let found = answer.imported_resources.into_iter().find(|found| found.type_name == type_name);
        let found = found.unwrap_or_default();
        let imported = self.receive(found.state.as_ref())?;
        self.judge(Code::Unknown, "cannot import", &answer.diagnostics, answer.deferred)?;
        if imported.is_null() {
            return Err(absent());
        }

        let request = read_resource::Request {
            type_name: type_name.clone(),
            current_state: self.wire(&imported)?,
            private: found.private,
            provider_meta: self.provider_meta()?,
            client_capabilities: CAPABILITIES,
            current_identity: found.identity,
        };
        let answer: read_resource::Response = self.call(Rpc::ReadResource, request).await?;
        let value = self.receive(answer.new_state.as_ref())?;
        self.judge(Code::Unknown, "cannot read", &answer.diagnostics, answer.deferred)?;
        if value.is_null() {
            return Err(absent());
        }
        Ok(State { value, private: answer.private, identity: answer.new_identity })
    }

    pub(super) async fn validate(&mut self, config: &Value) -> Result<(), Status> {
        self.screen.learn(config);
        let request = validate_resource_config::Request {
            type_name: self.type_name.clone(),
            config: self.wire(config)?,
            client_capabilities: CAPABILITIES,
        };
        let answer: validate_resource_config::Response =
            self.call(Rpc::ValidateResourceConfig, request).await?;
        self.judge(Code::InvalidArgument, "the provider rejects the config", &answer.diagnostics, None)
    }

    /// The planned value, and the paths that the provider says would force a replacement.
    pub(super) async fn plan(&mut self, prior: &State, config: &Value) -> Result<(Value, Vec<Path>), Status> {
        let proposed = plan::proposed_new_state(&self.schema.block, &prior.value, config);
        let request = plan_resource_change::Request {
            type_name: self.type_name.clone(),
            prior_state: self.wire(&prior.value)?,
            proposed_new_state: self.wire(&proposed)?,
            config: self.wire(config)?,
            prior_private: prior.private.clone(),
            provider_meta: self.provider_meta()?,
            client_capabilities: CAPABILITIES,
            prior_identity: prior.identity.clone(),
        };
        let answer: plan_resource_change::Response = self.call(Rpc::PlanResourceChange, request).await?;
        let planned = self.receive(answer.planned_state.as_ref())?;
        self.judge(Code::Unknown, "cannot plan", &answer.diagnostics, answer.deferred)?;
        if planned.is_null() {
            return Err(Status::internal("the provider planned nothing, and gave no reason"));
        }
        Ok((planned, answer.requires_replace.iter().map(Path::from).collect()))
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(|warning| self.screen.text(warning)).collect()
    }

    async fn call<T: Message + Default>(&self, rpc: Rpc, request: impl Message) -> Result<T, Status> {
        let answer = self.process.call(rpc, request.encode_to_vec().into()).await;
        let answer =
            answer.map_err(|status| Status::new(status.code(), self.screen.text(status.message())))?;
        T::decode(answer)
            .map_err(|error| Status::internal(format!("the provider's answer is malformed: {error}")))
    }

    /// Keeps an answer's warnings, and fails on its errors.
    fn judge(
        &mut self,
        code: Code,
        failure: &str,
        diagnostics: &[Diagnostic],
        deferred: Option<Deferred>,
    ) -> Result<(), Status> {
        for warning in diagnostics.iter().filter(|diagnostic| !diagnostic.is_error()) {
            let warning = spell(&warning.into());
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        let problems: Vec<_> = errors(diagnostics).iter().map(spell).collect();
        if !problems.is_empty() {
            return Err(Status::new(code, format!("{failure}: {}", self.screen.text(&problems.join("; ")))));
        }
        refuse_deferral(deferred).map_err(|error| Status::unavailable(error.to_string()))
    }

    fn receive(&mut self, wire: Option<&DynamicValue>) -> Result<Value, Status> {
        let value = Value::from_wire(wire, self.schema.ty()).map_err(|error| self.misfit(error))?;
        self.screen.learn(&value);
        Ok(self.schema.block.normalize(value))
    }

    fn wire(&self, value: &Value) -> Result<Option<DynamicValue>, Status> {
        value.to_wire(self.schema.ty()).map(Some).map_err(|error| self.misfit(error))
    }

    fn provider_meta(&self) -> Result<Option<DynamicValue>, Status> {
        let null = self.provider_meta.as_ref().map(|schema| Value::Null.to_wire(schema.ty()));
        null.transpose().map_err(|error| self.misfit(error))
    }

    fn misfit(&self, error: ValueError) -> Status {
        Status::internal(self.screen.text(&format!("a value does not fit the provider's schema: {error}")))
    }
}

fn spell(problem: &Problem) -> String {
    problem.located(Path::to_string)
}
