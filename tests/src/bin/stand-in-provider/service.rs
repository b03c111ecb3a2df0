//! The calls of protocol 6 that managing a resource needs. The others are Unimplemented.

use std::{process, sync::OnceLock};

use anyhow::Result;
use tonic::{Request, Response, Status};
use trestle_proto::{
    ProviderSchema, Value,
    tfplugin6::{
        AttributePath, Diagnostic, DynamicValue, Schema, apply_resource_change, attribute_path,
        configure_provider, diagnostic::Severity, get_provider_schema, import_resource_state,
        plan_resource_change, provider_server::Provider, read_resource, upgrade_resource_state,
        validate_provider_config, validate_resource_config,
    },
};

use crate::{client::Client, resource::Resource, schemas::Model};

type Answer<T> = Result<Response<T>, Status>;

pub struct StandIn {
    description: get_provider_schema::Response,
    schemas: ProviderSchema,
    resources: Vec<Resource>,
    endpoint: &'static str,
    /// The first configuration holds for good, as in half of the yandex provider.
    cloud: OnceLock<Client>,
}

impl StandIn {
    pub fn new(Model { settings, endpoint, types }: Model) -> Result<StandIn> {
        let schema = |block| Schema { version: 0, block: Some(block) };
        let description = get_provider_schema::Response {
            provider: Some(schema(settings)),
            resource_schemas: types.iter().map(|ty| (ty.name.into(), schema(ty.block.clone()))).collect(),
            ..Default::default()
        };
        let schemas = ProviderSchema::from_wire(&description)?;
        let resources = types
            .iter()
            .map(|ty| Resource {
                name: ty.name,
                key: ty.key,
                life: ty.life,
                schema: schemas.resources[ty.name].clone(),
            })
            .collect();
        Ok(StandIn { description, schemas, resources, endpoint, cloud: OnceLock::new() })
    }

    fn resource(&self, name: &str) -> Result<&Resource, Status> {
        let found = self.resources.iter().find(|resource| resource.name == name);
        found.ok_or_else(|| Status::invalid_argument(format!("there is no resource type {name}")))
    }

    fn cloud(&self) -> Result<&Client, Status> {
        self.cloud.get().ok_or_else(|| Status::failed_precondition("the provider is not configured"))
    }
}

#[tonic::async_trait]
impl Provider for StandIn {
    async fn get_provider_schema(
        &self,
        _: Request<get_provider_schema::Request>,
    ) -> Answer<get_provider_schema::Response> {
        Ok(Response::new(self.description.clone()))
    }

    async fn validate_provider_config(
        &self,
        request: Request<validate_provider_config::Request>,
    ) -> Answer<validate_provider_config::Response> {
        decode(&self.schemas.provider, &request.get_ref().config)?;
        Ok(Response::new(Default::default()))
    }

    async fn configure_provider(
        &self,
        request: Request<configure_provider::Request>,
    ) -> Answer<configure_provider::Response> {
        let config = decode(&self.schemas.provider, &request.get_ref().config)?;
        let outcome = Client::new(&config, self.endpoint).map(|client| self.cloud.get_or_init(|| client));
        Ok(Response::new(configure_provider::Response { diagnostics: diagnostics(&outcome) }))
    }

    async fn validate_resource_config(
        &self,
        request: Request<validate_resource_config::Request>,
    ) -> Answer<validate_resource_config::Response> {
        let request = request.into_inner();
        let schema = &self.resource(&request.type_name)?.schema;
        let config = decode(schema, &request.config)?;
        let fields = schema.block.fields.iter();
        let missing = fields.filter(|(name, field)| field.required && config.attr(name).is_null());
        let diagnostics = missing.map(|(name, _)| error(format!("the argument {name} is required")));
        Ok(Response::new(validate_resource_config::Response { diagnostics: diagnostics.collect() }))
    }

    async fn upgrade_resource_state(
        &self,
        request: Request<upgrade_resource_state::Request>,
    ) -> Answer<upgrade_resource_state::Response> {
        let request = request.into_inner();
        let schema = &self.resource(&request.type_name)?.schema;
        let stored = request.raw_state.map(|raw| DynamicValue { json: raw.json, ..Default::default() });
        let upgraded_state = encode(schema, &decode(schema, &stored)?)?;
        Ok(Response::new(upgrade_resource_state::Response { upgraded_state, ..Default::default() }))
    }

    async fn import_resource_state(
        &self,
        request: Request<import_resource_state::Request>,
    ) -> Answer<import_resource_state::Response> {
        let import_resource_state::Request { type_name, id, .. } = request.into_inner();
        let resource = self.resource(&type_name)?;
        let state = encode(&resource.schema, &resource.import(&id))?;
        let imported = import_resource_state::ImportedResource { type_name, state, ..Default::default() };
        Ok(Response::new(import_resource_state::Response {
            imported_resources: vec![imported],
            ..Default::default()
        }))
    }

    async fn read_resource(
        &self,
        request: Request<read_resource::Request>,
    ) -> Answer<read_resource::Response> {
        let request = request.into_inner();
        let resource = self.resource(&request.type_name)?;
        let state = decode(&resource.schema, &request.current_state)?;
        let outcome = resource.read(self.cloud()?, &state).await;
        Ok(Response::new(read_resource::Response {
            diagnostics: diagnostics(&outcome),
            new_state: encode(&resource.schema, &outcome.unwrap_or(state))?,
            ..Default::default()
        }))
    }

    async fn plan_resource_change(
        &self,
        request: Request<plan_resource_change::Request>,
    ) -> Answer<plan_resource_change::Response> {
        let request = request.into_inner();
        let resource = self.resource(&request.type_name)?;
        let prior = decode(&resource.schema, &request.prior_state)?;
        let proposed = decode(&resource.schema, &request.proposed_new_state)?;
        if proposed.attr("cluster_id").as_str() == Some("crash-on-plan") {
            crash();
        }
        let (planned, forcing) = resource.plan(&prior, proposed);
        Ok(Response::new(plan_resource_change::Response {
            planned_state: encode(&resource.schema, &planned)?,
            requires_replace: forcing.into_iter().map(path).collect(),
            legacy_type_system: true,
            ..Default::default()
        }))
    }

    async fn apply_resource_change(
        &self,
        request: Request<apply_resource_change::Request>,
    ) -> Answer<apply_resource_change::Response> {
        let request = request.into_inner();
        let resource = self.resource(&request.type_name)?;
        let prior = decode(&resource.schema, &request.prior_state)?;
        let planned = decode(&resource.schema, &request.planned_state)?;
        let (state, outcome) = resource.apply(self.cloud()?, &prior, planned).await;
        Ok(Response::new(apply_resource_change::Response {
            new_state: encode(&resource.schema, &state)?,
            diagnostics: diagnostics(&outcome),
            legacy_type_system: true,
            ..Default::default()
        }))
    }
}

/// Ends as a Go program does when it panics.
fn crash() -> ! {
    eprintln!("panic: the test asked for it\n\ngoroutine 1 [running]:\nmain.plan()");
    process::exit(2)
}

fn decode(schema: &trestle_proto::Schema, wire: &Option<DynamicValue>) -> Result<Value, Status> {
    Value::from_wire(wire.as_ref(), schema.ty()).map_err(|error| Status::invalid_argument(error.to_string()))
}

fn encode(schema: &trestle_proto::Schema, value: &Value) -> Result<Option<DynamicValue>, Status> {
    value.to_wire(schema.ty()).map(Some).map_err(|error| Status::internal(error.to_string()))
}

fn path(name: &str) -> AttributePath {
    let selector = Some(attribute_path::step::Selector::AttributeName(name.into()));
    AttributePath { steps: vec![attribute_path::Step { selector }] }
}

fn diagnostics<T>(outcome: &Result<T>) -> Vec<Diagnostic> {
    outcome.as_ref().err().map(|cause| error(format!("{cause:#}"))).into_iter().collect()
}

fn error(summary: String) -> Diagnostic {
    Diagnostic { severity: Severity::Error.into(), summary, ..Default::default() }
}
