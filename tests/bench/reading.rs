//! One read, sent by turns through the bridge and straight to the very process that the bridge would use.

use std::{ffi::OsStr, fs, path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use http::uri::PathAndQuery;
use tonic::{
    Request,
    client::Grpc,
    transport::{Channel, Endpoint},
};
use tonic_prost::ProstCodec;
use trestle_proto::{
    errors,
    metadata::INSTANCE,
    tfplugin6::{import_resource_state, read_resource},
    v1::{ListProvidersRequest, bridge_client::BridgeClient},
};
use trestle_tests::fake::Azure;

use crate::{
    groups::{self, Groups},
    meter::ms_since,
    site::Site,
    table::{Samples, compare},
};

const READS: usize = 1000;

pub async fn measure(runs: usize) -> Result<()> {
    let site = Site::new().await?;
    let trestle = site.trestle(groups::TYPE).await?;
    Groups::new(&site).add(1).await?;
    let channel = connect(&trestle.socket()).await?;
    let listed = BridgeClient::new(channel.clone()).list_providers(ListProvidersRequest {}).await?;
    let mut processes = listed.into_inner().providers.into_iter().flat_map(|provider| provider.processes);
    let process = processes.find(|process| !process.instance.is_empty()).context("none is configured")?;

    let mut bridge = Door { channel, service: "tfplugin6.Provider", instance: process.instance.clone() };
    // These messages are the same in both protocols.
    let channel = connect(&socket_of(process.pid)?).await?;
    let mut provider = Door { channel, service: "tfplugin5.Provider", instance: process.instance };

    let (type_name, id) = (groups::TYPE.to_owned(), Azure::group_id("group-0"));
    let import = import_resource_state::Request { type_name: type_name.clone(), id, ..Default::default() };
    let mut imported: import_resource_state::Response = bridge.call("ImportResourceState", import).await?;
    let current_state = imported.imported_resources.pop().context("nothing was imported")?.state;
    let mut read = read_resource::Request { type_name, current_state, ..Default::default() };
    read.current_state = bridge.read(read.clone()).await?.new_state;

    let mut medians = Vec::new();
    for _ in 0..runs {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..READS {
            for (door, times) in [&mut bridge, &mut provider].into_iter().zip(&mut times) {
                let start = Instant::now();
                door.read(read.clone()).await?;
                times.push(ms_since(start));
            }
        }
        medians.push(times.map(|times| Samples::from_iter(times).median()));
    }
    let [through, straight] = [0, 1].map(|door| Samples::of(&medians, |run| run[door]));
    compare("Latency of a read, ms", &through, &straight);
    Ok(())
}

struct Door {
    channel: Channel,
    service: &'static str,
    instance: String,
}

impl Door {
    async fn read(&mut self, request: read_resource::Request) -> Result<read_resource::Response> {
        let response: read_resource::Response = self.call("ReadResource", request).await?;
        ensure!(errors(&response.diagnostics).is_empty(), "the read failed: {:?}", response.diagnostics);
        Ok(response)
    }

    async fn call<Q, A>(&mut self, method: &str, message: Q) -> Result<A>
    where
        Q: prost::Message + 'static,
        A: prost::Message + Default + 'static,
    {
        let (mut client, mut request) = (Grpc::new(self.channel.clone()), Request::new(message));
        request.metadata_mut().insert(INSTANCE, self.instance.parse()?);
        let path = PathAndQuery::try_from(format!("/{}/{method}", self.service))?;
        client.ready().await?;
        Ok(client.unary(request, path, ProstCodec::default()).await?.into_inner())
    }
}

async fn connect(socket: &Path) -> Result<Channel> {
    Ok(Endpoint::from_shared(format!("unix://{}", socket.display()))?.connect().await?)
}

/// The bridge gives each provider a folder for its socket alone.
fn socket_of(provider: u32) -> Result<std::path::PathBuf> {
    let environment = procfs::process::Process::new(provider.try_into()?)?.environ()?;
    let dir = environment.get(OsStr::new("PLUGIN_UNIX_SOCKET_DIR")).context("the provider has no folder")?;
    Ok(fs::read_dir(dir)?.next().context("the provider has no socket")??.path())
}
