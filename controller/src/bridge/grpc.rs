//! The real bridge, over its socket.

use std::collections::BTreeSet;
use std::error::Error;
use std::time::Duration;

use tonic::client::Grpc;
use tonic::transport::{Channel, Endpoint};
use tonic::{Request, Response, Status};
use tonic_prost::ProstCodec;
use trestle_proto::metadata::{INSTANCE, MAX_MESSAGE_BYTES, OPERATION, PROVIDER, SUBJECT};
use trestle_proto::tfplugin6::provider_client::ProviderClient;
use trestle_proto::tfplugin6::{
    apply_resource_change, configure_provider, get_provider_schema, import_resource_state,
    plan_resource_change, read_data_source, read_resource, upgrade_resource_identity, upgrade_resource_state,
    validate_data_resource_config, validate_provider_config, validate_resource_config,
};
use trestle_proto::v1::bridge_client::BridgeClient;
use trestle_proto::{SchemaError, SchemaIndex, v1};

use super::{Bridge, Instance, Reply, Route};
use crate::api::Provider;
use crate::profile::Profiles;
use crate::record::OperationId;
use crate::tfstate::Mode;

/// Longer than the read timeouts that providers set themselves, so that their message wins.
const CALL_TIMEOUT: Duration = Duration::from_secs(600);

pub struct GrpcBridge {
    address: String,
    channel: Channel,
    provider: ProviderClient<Channel>,
    bridge: BridgeClient<Channel>,
}

/// Checks a `--bridge` flag. Calls carry credentials in the clear, so only a unix socket will do.
pub fn address(text: &str) -> Result<String, String> {
    match text.strip_prefix("unix://") {
        Some(path) if !path.is_empty() => Ok(text.to_owned()),
        _ => Err("give the bridge's --listen address, such as unix:///run/trestle/bridge.sock".to_owned()),
    }
}

impl GrpcBridge {
    /// Connects at the first call, and again whenever it must.
    pub fn new(address: &str) -> Result<Self, tonic::transport::Error> {
        let channel = Endpoint::from_shared(address.to_owned())?.connect_lazy();
        Ok(Self {
            address: address.to_owned(),
            channel: channel.clone(),
            provider: ProviderClient::new(channel.clone()).max_decoding_message_size(MAX_MESSAGE_BYTES),
            bridge: BridgeClient::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES),
        })
    }

    /// Every provider that the bridge lists. A type that is neither chosen, nor named by the profile of one that is,
    /// has its name and an empty schema.
    pub async fn schemas(
        &self,
        profiles: &Profiles,
        is_chosen: impl Fn(Mode, &str) -> bool,
    ) -> Reply<Vec<Provider>> {
        let mut providers = Vec::new();
        for v1::Provider { name, version, .. } in self.providers().await? {
            // A large profile is parsed while its provider starts.
            let (index, profile) = tokio::join!(self.schema_index(&name), async { profiles.get(&name) });
            let entries = profile.into_iter().flat_map(|profile| &profile.resources);
            let chosen = entries.filter(|(name, _)| is_chosen(Mode::Managed, name));
            let used = BTreeSet::from_iter(chosen.flat_map(|(name, entry)| entry.other_types(name)));
            let is_wanted = |mode, name: &str| is_chosen(mode, name) || used.contains(name);
            let parse = |index: SchemaIndex| {
                let schema = index.resources(|name| is_wanted(Mode::Managed, name))?;
                Ok::<_, SchemaError>((schema, index.data_sources(|name| is_wanted(Mode::Data, name))?))
            };
            let (schema, data_sources) = parse(index?)
                .map_err(|why| Status::internal(format!("the schema of provider {name}: {why}")))?;
            providers.push(Provider { name, version, schema, data_sources: Some(data_sources) });
        }
        Ok(providers)
    }

    async fn schema_index(&self, provider: &str) -> Reply<SchemaIndex> {
        let request = with_metadata(get_provider_schema::Request {}, &[(PROVIDER, provider)])?;
        let path = "/tfplugin6.Provider/GetProviderSchema".parse().expect("a path");
        let mut client = Grpc::new(self.channel.clone()).max_decoding_message_size(MAX_MESSAGE_BYTES);
        self.finish(async {
            client.ready().await.map_err(|error| Status::from_error(error.into()))?;
            client.unary(request, path, ProstCodec::default()).await
        })
        .await
    }

    async fn finish<T>(&self, call: impl Future<Output = Reply<Response<T>>>) -> Reply<T> {
        match tokio::time::timeout(CALL_TIMEOUT, call).await {
            Ok(reply) => reply.map(Response::into_inner).map_err(|status| self.explain(status)),
            Err(_) => Err(Status::deadline_exceeded("the provider did not answer within ten minutes")),
        }
    }

    /// A status with a source comes from our own transport, and its message names neither the bridge nor the cause.
    fn explain(&self, status: Status) -> Status {
        match std::iter::successors(status.source(), |&cause| cause.source()).last() {
            Some(cause) => Status::unavailable(format!(
                "cannot reach the bridge at {}: {cause}. Check that trestle-bridge runs and listens there",
                self.address
            )),
            None => status,
        }
    }
}

fn with_metadata<T>(message: T, entries: &[(&'static str, &str)]) -> Reply<Request<T>> {
    let mut request = Request::new(message);
    for (name, value) in entries {
        let parsed = value
            .parse()
            .map_err(|_| Status::invalid_argument(format!("{value:?} is not a valid {name}")))?;
        request.metadata_mut().insert(*name, parsed);
    }
    Ok(request)
}

fn routed<T>(Route { instance, subject }: &Route, message: T) -> Reply<Request<T>> {
    let subject = subject.to_string();
    with_metadata(message, &[(PROVIDER, &instance.provider), (INSTANCE, &instance.name), (SUBJECT, &subject)])
}

#[tonic::async_trait]
impl Bridge for GrpcBridge {
    async fn providers(&self) -> Reply<Vec<v1::Provider>> {
        Ok(self.finish(self.bridge.clone().list_providers(v1::ListProvidersRequest {})).await?.providers)
    }

    async fn validate_provider(
        &self,
        route: &Route,
        request: validate_provider_config::Request,
    ) -> Reply<validate_provider_config::Response> {
        self.finish(self.provider.clone().validate_provider_config(routed(route, request)?)).await
    }

    async fn configure(
        &self,
        route: &Route,
        request: configure_provider::Request,
    ) -> Reply<configure_provider::Response> {
        self.finish(self.provider.clone().configure_provider(routed(route, request)?)).await
    }

    async fn upgrade(
        &self,
        route: &Route,
        request: upgrade_resource_state::Request,
    ) -> Reply<upgrade_resource_state::Response> {
        self.finish(self.provider.clone().upgrade_resource_state(routed(route, request)?)).await
    }

    async fn upgrade_identity(
        &self,
        route: &Route,
        request: upgrade_resource_identity::Request,
    ) -> Reply<upgrade_resource_identity::Response> {
        self.finish(self.provider.clone().upgrade_resource_identity(routed(route, request)?)).await
    }

    async fn read(&self, route: &Route, request: read_resource::Request) -> Reply<read_resource::Response> {
        self.finish(self.provider.clone().read_resource(routed(route, request)?)).await
    }

    async fn read_data(
        &self,
        route: &Route,
        request: read_data_source::Request,
    ) -> Reply<read_data_source::Response> {
        self.finish(self.provider.clone().read_data_source(routed(route, request)?)).await
    }

    async fn import(
        &self,
        route: &Route,
        request: import_resource_state::Request,
    ) -> Reply<import_resource_state::Response> {
        self.finish(self.provider.clone().import_resource_state(routed(route, request)?)).await
    }

    async fn validate_data(
        &self,
        route: &Route,
        request: validate_data_resource_config::Request,
    ) -> Reply<validate_data_resource_config::Response> {
        self.finish(self.provider.clone().validate_data_resource_config(routed(route, request)?)).await
    }

    async fn validate(
        &self,
        route: &Route,
        request: validate_resource_config::Request,
    ) -> Reply<validate_resource_config::Response> {
        self.finish(self.provider.clone().validate_resource_config(routed(route, request)?)).await
    }

    async fn plan(
        &self,
        route: &Route,
        request: plan_resource_change::Request,
    ) -> Reply<plan_resource_change::Response> {
        self.finish(self.provider.clone().plan_resource_change(routed(route, request)?)).await
    }

    async fn apply(
        &self,
        route: &Route,
        id: &OperationId,
        request: apply_resource_change::Request,
    ) -> Reply<apply_resource_change::Response> {
        let (Instance { provider, name }, subject) = (&route.instance, route.subject.to_string());
        let entries = [(PROVIDER, provider), (INSTANCE, name), (OPERATION, &id.0), (SUBJECT, &subject)];
        let request = with_metadata(request, &entries.map(|(name, value)| (name, value.as_str())))?;
        // No timeout: the resource's own `timeouts` bound an apply.
        let reply = self.provider.clone().apply_resource_change(request).await;
        reply.map(Response::into_inner).map_err(|status| self.explain(status))
    }

    async fn operation(&self, request: v1::GetOperationRequest) -> Reply<v1::GetOperationResponse> {
        self.finish(self.bridge.clone().get_operation(request)).await
    }

    async fn operations(&self) -> Reply<Vec<v1::Operation>> {
        Ok(self.finish(self.bridge.clone().list_operations(v1::ListOperationsRequest {})).await?.operations)
    }

    async fn wait(&self, id: &OperationId) -> Reply<()> {
        let request = v1::WatchOperationsRequest { id: id.0.clone() };
        let mut changes = self.finish(self.bridge.clone().watch_operations(request)).await?;
        while changes.message().await?.is_some() {}
        Ok(())
    }

    async fn acknowledge(&self, id: &OperationId) -> Reply<()> {
        let request = v1::AcknowledgeOperationRequest { id: id.0.clone() };
        self.finish(self.bridge.clone().acknowledge_operation(request)).await.map(drop)
    }

    async fn cancel(&self, id: &OperationId) -> Reply<()> {
        let request = v1::CancelOperationRequest { id: id.0.clone() };
        self.finish(self.bridge.clone().cancel_operation(request)).await.map(drop)
    }

    async fn forget(&self, Instance { provider, name }: &Instance) -> Reply<()> {
        let request = v1::ForgetInstanceRequest { provider: provider.clone(), instance: name.clone() };
        self.finish(self.bridge.clone().forget_instance(request)).await.map(drop)
    }
}
