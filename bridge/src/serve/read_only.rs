//! What `--debug-listen` offers. Every local user can reach a TCP port, so nothing here changes anything or
//! shows a secret.

use std::{
    convert::Infallible,
    future::{Ready, ready},
    sync::Arc,
    task::{Context, Poll},
};

use futures::{StreamExt, TryStreamExt};
use tonic::{Code, Request, Response, Status, body::Body, codegen::BoxStream, server::NamedService};
use tower::Service;
use trestle_proto::{
    Scrubber,
    metadata::Refusal,
    tfplugin6::provider_server,
    v1::{self, bridge_server::Bridge},
};

use super::bridge::{BridgeService, Reply};
use crate::{debug::add_settings, supervise::Supervisor};

fn refuse(what: &str, why: &str) -> Status {
    let message = format!(
        "{what} is refused on --debug-listen, because {why}; use trestle.v1.Debug here, or the --listen socket"
    );
    Status::with_metadata(Code::PermissionDenied, message, Refusal::Invalid.status("").metadata().clone())
}

/// `trestle.v1.Bridge`, less what writes or reveals.
pub(super) struct ReadOnlyBridge(pub(super) BridgeService);

#[tonic::async_trait]
impl Bridge for ReadOnlyBridge {
    async fn list_providers(
        &self,
        request: Request<v1::ListProvidersRequest>,
    ) -> Reply<v1::ListProvidersResponse> {
        let mut reply = self.0.list_providers(request).await?;
        for provider in &mut reply.get_mut().providers {
            let errors = provider.processes.iter_mut().map(|process| &mut process.last_error);
            scrub(&self.0.supervisor, &provider.name, errors);
        }
        Ok(reply)
    }

    async fn list_operations(
        &self,
        request: Request<v1::ListOperationsRequest>,
    ) -> Reply<v1::ListOperationsResponse> {
        let operations = self.0.list_operations(request).await?.into_inner().operations;
        let operations = operations.into_iter().map(scrubbing(self.0.supervisor.clone())).collect();
        Ok(Response::new(v1::ListOperationsResponse { operations }))
    }

    async fn get_operation(
        &self,
        request: Request<v1::GetOperationRequest>,
    ) -> Reply<v1::GetOperationResponse> {
        if request.get_ref().include_result {
            return Err(refuse("include_result", "a result holds secrets"));
        }
        if request.get_ref().refuse_if_unknown {
            return Err(refuse("refuse_if_unknown", "it blocks a later apply"));
        }
        let mut found = self.0.get_operation(request).await?.into_inner();
        found.operation = found.operation.map(scrubbing(self.0.supervisor.clone()));
        Ok(Response::new(found))
    }

    async fn watch_operations(
        &self,
        request: Request<v1::WatchOperationsRequest>,
    ) -> Reply<BoxStream<v1::Operation>> {
        let operations = self.0.watch_operations(request).await?.into_inner();
        Ok(Response::new(operations.map_ok(scrubbing(self.0.supervisor.clone())).boxed()))
    }

    async fn acknowledge_operation(
        &self,
        _: Request<v1::AcknowledgeOperationRequest>,
    ) -> Reply<v1::AcknowledgeOperationResponse> {
        Err(refuse("AcknowledgeOperation", "it discards a result that the controller may still need"))
    }

    async fn cancel_operation(
        &self,
        _: Request<v1::CancelOperationRequest>,
    ) -> Reply<v1::CancelOperationResponse> {
        Err(refuse("CancelOperation", "it ends an apply"))
    }

    async fn forget_instance(
        &self,
        _: Request<v1::ForgetInstanceRequest>,
    ) -> Reply<v1::ForgetInstanceResponse> {
        Err(refuse("ForgetInstance", "it discards a configuration"))
    }
}

fn scrubbing(supervisor: Arc<Supervisor>) -> impl Fn(v1::Operation) -> v1::Operation {
    move |mut operation| {
        scrub(&supervisor, &operation.provider, operation.diagnostics.iter_mut());
        operation
    }
}

/// Sensitive values are masked already. This also masks the provider's other long settings, which may be credentials
/// that the schema does not mark.
fn scrub<'a>(supervisor: &Supervisor, provider: &str, texts: impl Iterator<Item = &'a mut String>) {
    let mut texts = texts.filter(|text| !text.is_empty()).peekable();
    if texts.peek().is_some() {
        let mut scrubber = Scrubber::default();
        supervisor
            .settings(provider)
            .iter()
            .for_each(|(_, settings)| add_settings(&mut scrubber, settings, ""));
        texts.for_each(|text| *text = scrubber.scrub(text));
    }
}

/// Stands where `tfplugin6.Provider` would, so that a caller learns more than "unimplemented".
#[derive(Clone)]
pub(super) struct NoProvider;

impl NamedService for NoProvider {
    const NAME: &str = provider_server::SERVICE_NAME;
}

impl Service<http::Request<Body>> for NoProvider {
    type Response = http::Response<Body>;
    type Error = Infallible;
    type Future = Ready<Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        let method = request.uri().path().rsplit('/').next().unwrap_or_default();
        ready(Ok(refuse(method, "provider calls can change resources and show secrets").into_http()))
    }
}
