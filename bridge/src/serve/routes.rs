//! Which services each listener offers.

use tonic::service::Routes;
use tonic_health::{
    pb::health_server::{self, HealthServer},
    server::{HealthReporter, HealthService},
};
use tonic_reflection::server::{Builder, Error};
use trestle_proto::{
    FILE_DESCRIPTOR_SET,
    tfplugin6::provider_server,
    v1::{
        bridge_server::{self, BridgeServer},
        debug_server::{self, DebugServer},
    },
};

use super::{
    bridge::BridgeService,
    read_only::{NoProvider, ReadOnlyBridge},
};
use crate::{debug::DebugService, forward::Forwarder};

/// For the socket.
pub(super) fn full(bridge: &BridgeService, health: &HealthReporter) -> Result<Routes, Error> {
    let forwarder = Forwarder { supervisor: bridge.supervisor.clone(), journal: bridge.journal.clone() };
    let routes = shared(bridge, health, &[provider_server::SERVICE_NAME])?;
    Ok(routes.add_service(forwarder).add_service(BridgeServer::new(bridge.clone())))
}

/// For `--debug-listen`.
pub(super) fn read_only(bridge: &BridgeService, health: &HealthReporter) -> Result<Routes, Error> {
    let routes = shared(bridge, health, &[])?;
    Ok(routes.add_service(NoProvider).add_service(BridgeServer::new(ReadOnlyBridge(bridge.clone()))))
}

fn shared(bridge: &BridgeService, health: &HealthReporter, also_listed: &[&str]) -> Result<Routes, Error> {
    // Protocol 5 and the plugin services are described in the same set, but are not served.
    let listed = [bridge_server::SERVICE_NAME, debug_server::SERVICE_NAME, health_server::SERVICE_NAME];
    let reflection = || {
        let builder = Builder::configure()
            .register_encoded_file_descriptor_set(FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET);
        listed.iter().chain(also_listed).fold(builder, |builder, name| builder.with_service_name(*name))
    };
    Ok(Routes::new(DebugServer::new(DebugService { supervisor: bridge.supervisor.clone() }))
        .add_service(HealthServer::new(HealthService::from_health_reporter(health.clone())))
        .add_service(reflection().build_v1()?)
        .add_service(reflection().build_v1alpha()?))
}
