//! The `trestle.v1.Bridge` service.

use std::{sync::Arc, time::SystemTime};

use futures::{StreamExt, TryStreamExt, future, stream};
use tokio_stream::wrappers::BroadcastStream;
use tokio_util::sync::CancellationToken;
use tonic::{Request, Response, Status, codegen::BoxStream};
use trestle_proto::v1::{self, bridge_server::Bridge, operation::State};
use trestle_telemetry::blocking;

use crate::{
    journal::{Journal, OperationId},
    supervise::Supervisor,
};

#[derive(Clone)]
pub(super) struct BridgeService {
    pub(super) supervisor: Arc<Supervisor>,
    pub(super) journal: Arc<Journal>,
    /// Ends the watches, which would otherwise hold the server open.
    pub(super) closing: CancellationToken,
}

pub(super) type Reply<T> = Result<Response<T>, Status>;

#[tonic::async_trait]
impl Bridge for BridgeService {
    async fn list_providers(&self, _: Request<v1::ListProvidersRequest>) -> Reply<v1::ListProvidersResponse> {
        let (supervisor, journal_id) = (self.supervisor.clone(), self.journal.id.clone());
        let providers = blocking(move || supervisor.describe()).await;
        Ok(Response::new(v1::ListProvidersResponse { providers, journal_id }))
    }

    async fn list_operations(
        &self,
        _: Request<v1::ListOperationsRequest>,
    ) -> Reply<v1::ListOperationsResponse> {
        let operations = self.journal.watch(None).0.into_iter().map(with_age).collect();
        Ok(Response::new(v1::ListOperationsResponse { operations }))
    }

    async fn get_operation(
        &self,
        request: Request<v1::GetOperationRequest>,
    ) -> Reply<v1::GetOperationResponse> {
        let request = request.into_inner();
        let (operation, result) = self.journal.get(&request.id.parse()?, request.refuse_if_unknown).unzip();
        let operation = operation.map(with_age);
        let result = result.flatten().filter(|_| request.include_result).unwrap_or_default();
        Ok(Response::new(v1::GetOperationResponse { operation, journal_id: self.journal.id.clone(), result }))
    }

    async fn watch_operations(
        &self,
        request: Request<v1::WatchOperationsRequest>,
    ) -> Reply<BoxStream<v1::Operation>> {
        let id = request.into_inner().id;
        let only: Option<OperationId> = (!id.is_empty()).then(|| id.parse()).transpose()?;
        let (present, changes) = self.journal.watch(only.as_ref());
        let changes = BroadcastStream::new(changes)
            .map_err(|_| Status::aborted("this watch fell too far behind; start another"))
            .take_until(self.closing.clone().cancelled_owned());
        let changes = match only {
            None => changes.boxed(),
            // A running apply changes once more: it ends, or it is withdrawn and so becomes unknown.
            Some(_) if present.iter().any(|operation| operation.state() == State::Running) => changes
                .try_filter(move |operation| future::ready(operation.id == id))
                .take(1)
                .try_filter(|operation| future::ready(operation.state() != State::Unspecified))
                .boxed(),
            Some(_) => stream::empty().boxed(),
        };
        Ok(Response::new(stream::iter(present).map(Ok).chain(changes).map_ok(with_age).boxed()))
    }

    async fn acknowledge_operation(
        &self,
        request: Request<v1::AcknowledgeOperationRequest>,
    ) -> Reply<v1::AcknowledgeOperationResponse> {
        self.journal.acknowledge(request.get_ref().id.parse()?).await?;
        Ok(Response::new(v1::AcknowledgeOperationResponse {}))
    }

    async fn cancel_operation(
        &self,
        request: Request<v1::CancelOperationRequest>,
    ) -> Reply<v1::CancelOperationResponse> {
        self.journal.cancel(&request.get_ref().id.parse()?);
        Ok(Response::new(v1::CancelOperationResponse {}))
    }

    async fn forget_instance(
        &self,
        request: Request<v1::ForgetInstanceRequest>,
    ) -> Reply<v1::ForgetInstanceResponse> {
        let v1::ForgetInstanceRequest { provider, instance } = request.get_ref();
        let [provider, instance] =
            [provider, instance].map(|name| Some(name.as_str()).filter(|it| !it.is_empty()));
        self.supervisor.forget(&self.supervisor.target(provider, instance)?).await;
        Ok(Response::new(v1::ForgetInstanceResponse {}))
    }
}

fn with_age(operation: v1::Operation) -> v1::Operation {
    let started = operation.started_at.and_then(|at| SystemTime::try_from(at).ok());
    let seconds = started.map(|at| at.elapsed().unwrap_or_default().as_secs().cast_signed());
    v1::Operation { age: seconds.map(|seconds| prost_types::Duration { seconds, nanos: 0 }), ..operation }
}
