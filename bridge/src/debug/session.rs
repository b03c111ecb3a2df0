//! Terraform's read-only calls for one resource type on one configured process, with secrets screened out.

use std::sync::Arc;

use prost::Message;
use tonic::{Code, Status};
use trestle_proto::{
    Path, Problem, Schema, Value,
    client::{Client, Error, Planned, State, TerraformId},
    tfplugin6::{
        Diagnostic, DynamicValue, import_resource_state, plan_resource_change, read_resource,
        validate_resource_config,
    },
};

use super::screen::Screen;
use crate::{protocol::rpc::Rpc, supervise::Lease};

pub(super) struct Session {
    process: Lease,
    type_name: String,
    pub(super) schema: Arc<Schema>,
    provider_meta: Option<Arc<Schema>>,
    /// It is shown every value sent or received, so that it knows their secrets before a message can quote them.
    pub(super) screen: Screen,
    warnings: Vec<String>,
}

/// One call's transport: it notes the answer's secrets and warnings, even when the call then fails.
struct Call<'a> {
    process: &'a Lease,
    client: Client<'a>,
    screen: &'a mut Screen,
    warnings: &'a mut Vec<String>,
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
        let absent = format!("the provider finds no {} with the ID {id:?}", self.type_name);
        let call = self.call();
        let imported = call.client.import(&TerraformId(id.to_owned()), |request| call.import(request)).await;
        let imported = imported.map_err(|error| self.status(Code::Unknown, "cannot import", error))?;
        let imported = imported.ok_or_else(|| Status::not_found(&absent))?;

        let call = self.call();
        let read = call.client.read(&imported, |request| call.read(request)).await;
        read.map_err(|error| self.status(Code::Unknown, "cannot read", error))?
            .ok_or_else(|| Status::not_found(absent))
    }

    pub(super) async fn validate(&mut self, config: &Value) -> Result<(), Status> {
        self.screen.learn(config);
        let call = self.call();
        let result = call.client.validate(config, |request| call.validate(request)).await;
        result.map_err(|error| self.status(Code::InvalidArgument, "the provider rejects the config", error))
    }

    pub(super) async fn plan(&mut self, prior: &State, config: &Value) -> Result<Planned, Status> {
        let call = self.call();
        let planned = call.client.plan(prior, config, &[], |request| call.plan(request)).await;
        planned.map_err(|error| self.status(Code::Unknown, "cannot plan", error))
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(|warning| self.screen.text(warning)).collect()
    }

    fn call(&mut self) -> Call<'_> {
        let Session { process, type_name, schema, provider_meta, screen, warnings } = self;
        // Debug never plans a delete.
        let client =
            Client { type_name, schema, provider_meta: provider_meta.as_deref(), plan_destroy: false };
        Call { process, client, screen, warnings }
    }

    /// `code` and `failure` are for the errors that the provider reports.
    fn status(&self, code: Code, failure: &str, error: Error) -> Status {
        match error {
            Error::Call(status) => Status::new(status.code(), self.screen.text(status.message())),
            Error::Problems(problems) => {
                let problems: Vec<_> = problems.iter().map(spell).collect();
                Status::new(code, format!("{failure}: {}", self.screen.text(&problems.join("; "))))
            }
            Error::Deferred(error) => Status::unavailable(error.to_string()),
            Error::WrongAction => Status::internal("the provider planned nothing, and gave no reason"),
            Error::Value(_) | Error::UpgradedToNull => Status::internal(self.screen.text(&error.to_string())),
        }
    }
}

impl Call<'_> {
    async fn import(self, request: impl Message) -> Result<import_resource_state::Response, Error> {
        let answer: import_resource_state::Response = self.send(Rpc::ImportResourceState, request).await?;
        let found = answer.imported_resources.iter().find(|found| found.type_name == self.client.type_name);
        self.note(found.and_then(|found| found.state.as_ref()), &answer.diagnostics)?;
        Ok(answer)
    }

    async fn read(self, request: impl Message) -> Result<read_resource::Response, Error> {
        let answer: read_resource::Response = self.send(Rpc::ReadResource, request).await?;
        self.note(answer.new_state.as_ref(), &answer.diagnostics)?;
        Ok(answer)
    }

    async fn validate(self, request: impl Message) -> Result<validate_resource_config::Response, Error> {
        let answer: validate_resource_config::Response =
            self.send(Rpc::ValidateResourceConfig, request).await?;
        self.note(None, &answer.diagnostics)?;
        Ok(answer)
    }

    async fn plan(self, request: impl Message) -> Result<plan_resource_change::Response, Error> {
        let answer: plan_resource_change::Response = self.send(Rpc::PlanResourceChange, request).await?;
        self.note(answer.planned_state.as_ref(), &answer.diagnostics)?;
        Ok(answer)
    }

    async fn send<T: Message + Default>(&self, rpc: Rpc, request: impl Message) -> Result<T, Status> {
        T::decode(self.process.call(rpc, request.encode_to_vec().into()).await?)
            .map_err(|error| Status::internal(format!("the provider's answer is malformed: {error}")))
    }

    fn note(self, state: Option<&DynamicValue>, diagnostics: &[Diagnostic]) -> Result<(), Error> {
        self.screen.learn(&Value::from_wire(state, self.client.schema.ty())?);
        for warning in diagnostics.iter().filter(|diagnostic| !diagnostic.is_error()) {
            let warning = spell(&warning.into());
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        Ok(())
    }
}

fn spell(problem: &Problem) -> String {
    problem.located(Path::to_string)
}
