//! A protocol 6 plugin that stands in for the yandex and pagerduty providers, whose binaries `make test` lacks.
//!
//! It has their schemas for a few resource types and the habits of their SDK, and its cloud is
//! `trestle_tests::fake::Hosted`. It is the provider that its file is named after, so run it through a link.
//! `make test-peers` compares its schemas with the real ones, and tells its stories on the real binaries.

mod client;
mod resource;
mod schemas;
mod service;

use std::{env, path::PathBuf, process};

use anyhow::{Context, Result, bail};
use tokio::net::UnixListener;
use tokio_stream::wrappers::UnixListenerStream;
use tonic::{Request, Response, Status, transport::Server};
use trestle_proto::{
    plugin::{
        Empty,
        grpc_controller_server::{GrpcController, GrpcControllerServer},
    },
    tfplugin6::provider_server::ProviderServer,
};

use crate::service::StandIn;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let model = match env::args().next().unwrap_or_default() {
        name if name.ends_with("yandex") => schemas::yandex(),
        name if name.ends_with("pagerduty") => schemas::pagerduty(),
        _ => bail!("run it through a link named terraform-provider-yandex or terraform-provider-pagerduty"),
    };
    let provider = StandIn::new(model)?;

    let dir = env::var_os("PLUGIN_UNIX_SOCKET_DIR").context("it is a plugin: give it to trestle-bridge")?;
    let socket = PathBuf::from(dir).join(format!("plugin{}", process::id()));
    let listener = UnixListener::bind(&socket)?;
    println!("1|6|unix|{}|grpc|", socket.display());
    Server::builder()
        .add_service(ProviderServer::new(provider))
        .add_service(GrpcControllerServer::new(Exit))
        .serve_with_incoming(UnixListenerStream::new(listener))
        .await?;
    Ok(())
}

struct Exit;

#[tonic::async_trait]
impl GrpcController for Exit {
    /// Like a real plugin, it is gone before it replies.
    async fn shutdown(&self, _: Request<Empty>) -> Result<Response<Empty>, Status> {
        process::exit(0)
    }
}
