//! The `trestle.v1.Debug` service: a provider's answers in plain JSON, for people.
//!
//! [`config`] turns their JSON into a value, [`session`] asks the provider, and all that comes back leaves
//! through a [`screen`]. Nothing here can apply or configure.

mod choose;
mod config;
mod describe;
mod screen;
mod session;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use tonic::{Request, Response, Status, metadata::MetadataMap};
use trestle_proto::{
    ProviderSchema, Value,
    client::State,
    metadata::{self, Refusal},
    plan::{self, Action},
    v1::{self, debug_server::Debug, plan_response},
};

pub(crate) use self::screen::add_settings;
use self::{screen::Screen, session::Session};
use crate::{
    protocol::schema,
    supervise::{Lane, Supervisor, Target},
};

#[derive(Clone)]
pub(crate) struct DebugService {
    pub(crate) supervisor: Arc<Supervisor>,
}

type Reply<T> = Result<Response<T>, Status>;

#[tonic::async_trait]
impl Debug for DebugService {
    async fn list_types(&self, request: Request<v1::ListTypesRequest>) -> Reply<v1::ListTypesResponse> {
        let (headers, _, request) = request.into_parts();
        let schema = self.supervisor.schema(&self.provider(&headers, &request.provider, "")?).await?;
        let wanted = request.contains.to_lowercase();
        let types = parsed(&schema)?.resources.keys().filter(|name| name.contains(&wanted));
        Ok(Response::new(v1::ListTypesResponse { types: types.cloned().collect() }))
    }

    async fn describe(&self, request: Request<v1::DescribeRequest>) -> Reply<v1::DescribeResponse> {
        let (headers, _, request) = request.into_parts();
        let target = self.provider(&headers, &request.provider, &request.r#type)?;
        let schema = self.supervisor.schema(&target).await?;
        let resource = choose::resource(parsed(&schema)?, &request.r#type)?;
        Ok(Response::new(describe::resource(&resource.block)))
    }

    async fn read(&self, request: Request<v1::ReadRequest>) -> Reply<v1::ReadResponse> {
        let (headers, _, v1::ReadRequest { r#type, id, provider, instance }) = request.into_parts();
        if id.is_empty() {
            return Err(Refusal::Invalid.status("set \"id\" to the ID that `terraform import` takes"));
        }
        let (instance, mut session) = self.open(&headers, &provider, &instance, &r#type, &id).await?;
        let state = session.find(&id).await?;
        let (state, warnings) = (Some(session.screen.state(&state.value)), session.warnings());
        Ok(Response::new(v1::ReadResponse { instance, state, warnings }))
    }

    async fn plan(&self, request: Request<v1::PlanRequest>) -> Reply<v1::PlanResponse> {
        let (headers, _, v1::PlanRequest { r#type, config, id, provider, instance }) = request.into_parts();
        let config = config.ok_or_else(|| {
            Refusal::Invalid.status("set \"config\" to an object of the resource's arguments")
        })?;
        let (instance, mut session) = self.open(&headers, &provider, &instance, &r#type, &id).await?;
        let schema = session.schema.clone();
        let config = config::read(&schema, &config)?;
        session.validate(&config).await?;
        let prior = if id.is_empty() { State::absent() } else { session.find(&id).await? };

        let mut planned = session.plan(&prior, &config).await?;
        let (action, forcing) =
            match plan::action(&schema.block, &prior.value, &planned.value, &planned.requires_replace) {
                Action::NoOp => (plan_response::Action::NoOp, Vec::new()),
                Action::Create => (plan_response::Action::Create, Vec::new()),
                Action::Update => (plan_response::Action::Update, Vec::new()),
                Action::Replace(paths) => {
                    // The first plan carries over computed values that the new resource will not have.
                    planned = session.plan(&State::absent(), &config).await?;
                    (plan_response::Action::Replace, paths)
                }
            };
        let before = match prior.value {
            Value::Null => schema.block.omitted(),
            value => value,
        };
        Ok(Response::new(v1::PlanResponse {
            instance,
            action: action.into(),
            replace_paths: session.screen.paths(&forcing),
            changes: session.screen.changes(&before, &planned.value),
            warnings: session.warnings(),
        }))
    }
}

impl DebugService {
    fn provider(&self, headers: &MetadataMap, named: &str, type_name: &str) -> Result<Target, Status> {
        let served = self.supervisor.names();
        let name = choose::provider(&served, or_header(named, headers, metadata::PROVIDER), type_name)?;
        Ok(self.supervisor.target(Some(name), None)?)
    }

    /// Also returns the chosen instance's full name.
    async fn open(
        &self,
        headers: &MetadataMap,
        provider: &str,
        instance: &str,
        type_name: &str,
        id: &str,
    ) -> Result<(String, Session), Status> {
        let provider = self.provider(headers, provider, type_name)?.provider;
        let mut settings = self.supervisor.settings(&provider);
        let configured: Vec<_> = settings.iter().map(|(name, _)| name.clone()).collect();
        let instance = choose::instance(&configured, or_header(instance, headers, metadata::INSTANCE))?;
        let target = Target { provider, instance: instance.to_owned() };
        let process = self.supervisor.configured(&target, Lane::Reads).await;

        // Credentials may have rotated meanwhile, so the process holds either those from before or these.
        settings.extend(self.supervisor.settings(&target.provider));
        let mut scrubber = process.as_ref().map(|process| process.scrubber()).unwrap_or_default();
        for (_, settings) in settings.iter().filter(|(name, _)| name == instance) {
            add_settings(&mut scrubber, settings, id);
        }
        let process = process.map_err(|error| {
            let status = Status::from(error);
            Status::with_metadata(status.code(), scrubber.scrub(status.message()), status.metadata().clone())
        })?;
        let provider = parsed(&process.schema)?;
        let (schema, meta) = (choose::resource(provider, type_name)?, provider.provider_meta.clone());
        let screen = Screen::new(schema.clone(), scrubber, id);
        Ok((target.instance, Session::new(process, type_name, schema, meta, screen)))
    }
}

/// The metadata that steers provider calls works here too, rather than being silently ignored.
fn or_header<'a>(field: &'a str, headers: &'a MetadataMap, key: &str) -> &'a str {
    match field {
        "" => headers.get(key).and_then(|value| value.to_str().ok()).unwrap_or_default(),
        named => named,
    }
}

fn parsed(schema: &schema::Schema) -> Result<&ProviderSchema, Status> {
    schema.parsed().ok_or_else(|| Status::internal("the provider's schema has a type that cannot be read"))
}
