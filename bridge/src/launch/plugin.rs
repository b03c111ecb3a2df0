//! A running plugin, seen as a protocol 6 server whichever protocol it speaks.

use std::{fmt, sync::Arc, time::Duration};

use bytes::Bytes;
use futures::{Stream, StreamExt};
use http::uri::PathAndQuery;
use parking_lot::Mutex;
use tokio::{
    sync::watch,
    time::{Instant, timeout},
};
use tokio_util::sync::DropGuard;
use tonic::{Code, Request, Status, client::Grpc, transport::Channel};
use trestle_proto::metadata::MAX_MESSAGE_BYTES;

use super::secrets::Secrets;
use crate::protocol::{Protocol, codec::Raw, rpc::Rpc, upgrade};

/// A connection breaks a moment before the process's exit can be seen.
pub(super) const EXIT_NOTICE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub(crate) at: Instant,
    /// The bridge ended it.
    pub(crate) was_asked: bool,
    /// By SIGKILL, as from the kernel when memory runs out.
    pub(crate) was_killed: bool,
    pub(super) status: String,
    /// Already masked.
    pub(super) tail: String,
}

impl fmt::Display for Exit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.tail.is_empty() { "" } else { ": " };
        write!(formatter, "the provider's process ended ({}){separator}{}", self.status, self.tail)
    }
}

/// Dropping it ends the process.
pub(crate) struct Plugin {
    pub(crate) provider: String,
    pub(crate) pid: u32,
    pub(crate) protocol: Protocol,
    pub(super) channel: Channel,
    pub(super) exit: watch::Receiver<Option<Exit>>,
    pub(super) secrets: Arc<Mutex<Secrets>>,
    pub(super) stop: DropGuard,
}

impl Plugin {
    pub(crate) fn exit(&self) -> Option<Exit> {
        self.exit.borrow().clone()
    }

    /// Ends the process, whatever calls it has.
    pub(crate) fn end(&self) {
        self.stop.token().cancel();
    }

    /// The caller's deadline and metadata are not forwarded. Dropping this future cancels the call.
    pub(crate) async fn unary(&self, rpc: Rpc, request: Bytes) -> Result<Bytes, Status> {
        let (mut client, path) = self.client(rpc).await?;
        let _told = self.secrets.lock().remember(rpc, &request);
        let answer = match client.unary(Request::new(request), path, Raw).await {
            Ok(answer) => answer.into_inner(),
            Err(status) => return Err(explain(self.exit.clone(), status).await),
        };
        match self.protocol {
            Protocol::V6 => Ok(answer),
            Protocol::V5 => upgrade::answer(rpc, answer)
                .map_err(|error| Status::internal(format!("the provider's answer is malformed: {error}"))),
        }
    }

    pub(crate) async fn stream(
        &self,
        rpc: Rpc,
        requests: Vec<Bytes>,
    ) -> Result<impl Stream<Item = Result<Bytes, Status>> + use<>, Status> {
        let (mut client, path) = self.client(rpc).await?;
        let told = requests.first().map(|first| self.secrets.lock().remember(rpc, first));
        let exit = self.exit.clone();
        let answers = match client.streaming(Request::new(futures::stream::iter(requests)), path, Raw).await {
            Ok(answers) => answers.into_inner(),
            Err(status) => return Err(explain(exit, status).await),
        };
        Ok(answers.then(move |answer| {
            // The request's secrets must stay maskable for as long as the stream lives.
            let (exit, _told) = (exit.clone(), &told);
            async move {
                match answer {
                    Ok(answer) => Ok(answer),
                    Err(status) => Err(explain(exit, status).await),
                }
            }
        }))
    }

    pub(crate) fn path(&self, rpc: Rpc) -> Result<PathAndQuery, Status> {
        let absent =
            || Status::unimplemented(format!("the provider speaks protocol 5, which has no {rpc:?}"));
        rpc.path(self.protocol).ok_or_else(absent)
    }

    async fn client(&self, rpc: Rpc) -> Result<(Grpc<Channel>, PathAndQuery), Status> {
        let path = self.path(rpc)?;
        let mut client = Grpc::new(self.channel.clone()).max_decoding_message_size(MAX_MESSAGE_BYTES);
        client.ready().await.map_err(|error| Status::unavailable(error.to_string()))?;
        Ok((client, path))
    }
}

/// Turns "connection reset" into how the process ended. Metadata is dropped, so this is never a refusal.
async fn explain(exit: watch::Receiver<Option<Exit>>, status: Status) -> Status {
    if matches!(status.code(), Code::Unavailable | Code::Unknown | Code::Internal | Code::Cancelled)
        && let Some(exit) = await_exit(exit).await
    {
        return Status::unavailable(exit.to_string());
    }
    Status::new(status.code(), status.message())
}

pub(super) async fn await_exit(mut exit: watch::Receiver<Option<Exit>>) -> Option<Exit> {
    timeout(EXIT_NOTICE, exit.wait_for(Option::is_some)).await.ok()?.ok()?.clone()
}
