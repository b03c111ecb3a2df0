//! The `tfplugin6.Provider` service: checks each call, and routes it to the right process.

mod apply;

use std::{
    convert::Infallible,
    sync::Arc,
    task::{Context, Poll},
};

use bytes::Bytes;
use futures::{Stream, StreamExt, future::BoxFuture};
use tonic::{
    Code, Request, Response, Status, Streaming,
    body::Body,
    metadata::MetadataMap,
    server::{Grpc, NamedService},
};
use tower::{Service, service_fn};
use trestle_proto::{
    metadata::{self, MAX_MESSAGE_BYTES, Refusal},
    tfplugin6::provider_server::SERVICE_NAME,
};

use crate::{
    journal::{Journal, OperationId},
    protocol::{
        Protocol,
        check::{self, About},
        codec::Raw,
        rpc::{Route, Rpc},
    },
    supervise::{Broken, Errand, Lane, Lease, Supervisor, Target},
};

/// What a call's metadata says.
struct Call {
    target: Target,
    operation: Option<OperationId>,
    subject: String,
}

#[derive(Clone)]
pub(crate) struct Forwarder {
    pub(crate) supervisor: Arc<Supervisor>,
    pub(crate) journal: Arc<Journal>,
}

impl Forwarder {
    async fn unary(self, rpc: Rpc, request: Request<Bytes>) -> Result<Response<Bytes>, Status> {
        let call = self.read_metadata(request.metadata())?;
        let request = request.into_inner();
        let answer = match rpc.route() {
            Route::Schema => self.supervisor.schema(&call.target).await?.encoded.clone(),
            Route::Stop => Bytes::new(),
            Route::Configure => {
                check::request(rpc, &request)?;
                self.supervisor.configure(&call.target, request).await?
            }
            Route::Apply => {
                let about = check::request(rpc, &request)?;
                apply::start_or_join(self.supervisor, &self.journal, call, about, request).await?
            }
            Route::Offline | Route::Configured => self.repeatable(rpc, call, request).await?,
            Route::Pinned | Route::Stream => {
                self.pinned(rpc, &call.target, &request).await?.call(rpc, request).await?
            }
        };
        Ok(Response::new(answer))
    }

    /// Reads the one message itself, so that one past the size limit is a refusal like any other.
    async fn single(self, rpc: Rpc, request: Request<Streaming<Bytes>>) -> Result<Response<Bytes>, Status> {
        let (metadata, extensions, mut messages) = request.into_parts();
        let message = receive(&mut messages).await?;
        let message = message.ok_or_else(|| Refusal::Invalid.status("the call has no request message"))?;
        self.unary(rpc, Request::from_parts(metadata, extensions, message)).await
    }

    async fn stream(
        self,
        rpc: Rpc,
        request: Request<Streaming<Bytes>>,
    ) -> Result<Response<impl Stream<Item = Result<Bytes, Status>> + use<>>, Status> {
        let call = self.read_metadata(request.metadata())?;
        let requests = gather(request.into_inner()).await?;
        let process = self.pinned(rpc, &call.target, requests.first().unwrap_or(&Bytes::new())).await?;
        let answers =
            process.plugin.stream(rpc, requests).await.map_err(|status| process.scrub_error(&status))?;
        // The stream owns the lease, which keeps the process alive until the last message.
        Ok(Response::new(answers.map(move |answer| answer.map_err(|status| process.scrub_error(&status)))))
    }

    /// If its process dies, the call is sent again to one that nothing else uses.
    async fn repeatable(&self, rpc: Rpc, call: Call, request: Bytes) -> Result<Bytes, Status> {
        let about = self.check(rpc, &call.target, &request).await?;
        let mut errand = Errand { subject: call.subject, ..Errand::default() };
        loop {
            let loan = self.supervisor.lend(&call.target, rpc, errand.clone()).await?;
            about.confirm(&loan.process.schema)?;
            match loan.call(rpc, request.clone()).await {
                Ok(answer) => return Ok(answer),
                Err(Broken::Crash(_)) => errand.is_repeat = true,
                Err(Broken::OwnCrash(status)) => return Err(metadata::mark_crashed(status)),
                Err(Broken::Other(status)) => return Err(status),
            }
        }
    }

    async fn pinned(&self, rpc: Rpc, target: &Target, request: &Bytes) -> Result<Lease, Status> {
        let about = self.check(rpc, target, request).await?;
        let process = self.supervisor.configured(target, Lane::Pinned).await?;
        about.confirm(&process.schema)?;
        Ok(process)
    }

    async fn check(&self, rpc: Rpc, target: &Target, request: &Bytes) -> Result<About, Status> {
        // A call that the provider's protocol lacks is Unimplemented, whatever else is wrong with it.
        if rpc.path(Protocol::V5).is_none() {
            self.supervisor.offline(target, Lane::Reads).await?.plugin.path(rpc)?;
        }
        Ok(check::request(rpc, request)?)
    }

    fn read_metadata(&self, metadata: &MetadataMap) -> Result<Call, Status> {
        let text = |key: &'static str| {
            let not_ascii =
                |_| Refusal::Invalid.status(format!("the metadata {key} must be printable ASCII"));
            metadata.get(key).map(|value| value.to_str().map_err(not_ascii)).transpose()
        };
        Ok(Call {
            target: self.supervisor.target(text(metadata::PROVIDER)?, text(metadata::INSTANCE)?)?,
            operation: text(metadata::OPERATION)?.map(str::parse).transpose()?,
            subject: text(metadata::SUBJECT)?.unwrap_or_default().to_owned(),
        })
    }
}

/// Reads all of a caller's messages first, so that a provider never takes a broken upload for a whole one.
async fn gather(mut stream: Streaming<Bytes>) -> Result<Vec<Bytes>, Status> {
    let (mut messages, mut total) = (Vec::new(), 0);
    while let Some(message) = receive(&mut stream).await? {
        total += message.len() + size_of::<Bytes>();
        if total > MAX_MESSAGE_BYTES {
            return Err(too_large());
        }
        messages.push(message);
    }
    Ok(messages)
}

/// A message's header gives its size, so one that is too large is refused unread.
async fn receive(stream: &mut Streaming<Bytes>) -> Result<Option<Bytes>, Status> {
    stream
        .message()
        .await
        .map_err(|status| if status.code() == Code::OutOfRange { too_large() } else { status })
}

fn too_large() -> Status {
    Refusal::Invalid.status(format!("a call may send {} MiB at most", MAX_MESSAGE_BYTES >> 20))
}

impl NamedService for Forwarder {
    const NAME: &str = SERVICE_NAME;
}

impl Service<http::Request<Body>> for Forwarder {
    type Response = http::Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        let this = self.clone();
        Box::pin(async move {
            let method = request.uri().path().rsplit('/').next().unwrap_or_default();
            let Some(rpc) = Rpc::named(method) else {
                return Ok(Status::unimplemented(format!("{SERVICE_NAME} has no call {method}")).into_http());
            };
            let mut grpc = Grpc::new(Raw).max_decoding_message_size(MAX_MESSAGE_BYTES);
            Ok(match rpc.route() {
                Route::Stream => {
                    grpc.streaming(service_fn(|call| this.clone().stream(rpc, call)), request).await
                }
                _ => grpc.client_streaming(service_fn(|call| this.clone().single(rpc, call)), request).await,
            })
        })
    }
}
