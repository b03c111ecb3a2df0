//! The life of the bridge: open the journal, serve until told to stop, drain, end the providers.

mod bridge;
mod read_only;
mod routes;
mod socket;

use std::{fs, io, os::unix::ffi::OsStrExt, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, bail};
use tokio::{task::JoinSet, time::timeout};
use tokio_stream::wrappers::UnixListenerStream;
use tokio_util::sync::CancellationToken;
use tonic::transport::Server;
use tonic_health::{ServingStatus, server::HealthReporter};
use trestle_proto::{
    tfplugin6::provider_server,
    v1::{bridge_server, debug_server},
};
use trestle_telemetry::{Probes, StopSignals, supervised};
use uuid::Uuid;

use self::bridge::BridgeService;
use crate::{catalog, journal::Journal, launch::Launcher, metrics, options::Options, supervise::Supervisor};

/// How long results wait to be acknowledged once nothing runs. The state directory may vanish with the pod.
const ACKNOWLEDGE_GRACE: Duration = Duration::from_secs(5);
/// How long other calls then get to finish.
const CALL_GRACE: Duration = Duration::from_secs(2);

/// The names under which health is reported. Terraform's plugin client asks for "plugin".
const HEALTH_NAMES: [&str; 5] =
    ["", "plugin", provider_server::SERVICE_NAME, bridge_server::SERVICE_NAME, debug_server::SERVICE_NAME];

pub(crate) async fn run(options: Options) -> anyhow::Result<()> {
    let mut stop = StopSignals::listen().context("cannot handle signals")?;
    let probes = Probes::serve(options.http_listen).await?;
    let binaries = catalog::discover(&options.provider, &options.provider_dir)?;
    for binary in binaries.iter().filter(|binary| !binary.path.exists()) {
        let path = binary.path.display();
        tracing::warn!(provider = binary.name, %path, "the binary is missing; calls are refused until it is there");
    }
    let journal = Arc::new(Journal::open(&options.state_dir, options.max_operations)?);
    let debug_listener = options.debug_listen.map(socket::bind_debug).transpose()?;
    let listener = socket::bind(&options.listen)?;
    let owner = scratch_owner(&options.state_dir, &journal)?;
    let launcher = Launcher::new(&owner, options.start_timeout, options.provider_logs)?;
    let supervisor = Arc::new(Supervisor::new(binaries, launcher, options.max_processes.get().into()));
    let upkeep = supervisor.clone().keep_up(options.idle_timeout, options.max_process_age);
    tokio::spawn(supervised("the upkeep of processes", upkeep));
    tokio::spawn(supervised("the upkeep of the journal", journal.clone().keep_saving()));

    let (health, closing) = (HealthReporter::new(), CancellationToken::new());
    report(&health, ServingStatus::Serving).await;
    let bridge =
        BridgeService { supervisor: supervisor.clone(), journal: journal.clone(), closing: closing.clone() };
    let mut servers = JoinSet::new();
    let server = Server::builder().add_routes(routes::full(&bridge, &health)?);
    let closed = || closing.clone().cancelled_owned();
    servers.spawn(server.serve_with_incoming_shutdown(UnixListenerStream::new(listener), closed()));
    if let Some(listener) = debug_listener {
        tracing::info!(address = %listener.local_addr()?, "serving read-only calls");
        let server = Server::builder().add_routes(routes::read_only(&bridge, &health)?);
        servers.spawn(server.serve_with_incoming_shutdown(listener, closed()));
    }
    probes.register(|registry| metrics::register(registry, supervisor.clone(), journal.clone()));
    probes.set_ready(true);
    tracing::info!(socket = %options.listen.display(), journal = journal.id, "serving");
    tokio::select! {
        () = stop.next() => {}
        ended = servers.join_next() => bail!("the server stopped by itself: {ended:?}"),
    }

    let running = journal.begin_draining();
    probes.set_ready(false);
    report(&health, ServingStatus::NotServing).await;
    tracing::info!(running, "draining; a second signal ends running applies, which are then lost");
    let drained = async {
        journal.nothing_runs().await;
        let _ = timeout(ACKNOWLEDGE_GRACE, journal.all_acknowledged()).await;
        for id in journal.unsaved() {
            tracing::error!(operation = %id, "waiting until this result is acknowledged, or --state-dir has room for it");
        }
        journal.all_saved().await;
    };
    tokio::select! {
        () = drained => {}
        () = stop.next() => {}
    }

    let _ = fs::remove_file(&options.listen);
    closing.cancel();
    let _ = timeout(CALL_GRACE, servers.join_all()).await;
    supervisor.close().await;
    tracing::info!("stopped");
    Ok(())
}

async fn report(health: &HealthReporter, status: ServingStatus) {
    for name in HEALTH_NAMES {
        health.set_service_status(name, status).await;
    }
}

/// A short name that the state directory's lock makes ours alone, even if the directory was copied.
fn scratch_owner(state_dir: &Path, journal: &Journal) -> io::Result<String> {
    let identity = [state_dir.canonicalize()?.as_os_str().as_bytes(), journal.id.as_bytes()].concat();
    Ok(format!("{:.12}", Uuid::new_v5(&Uuid::nil(), &identity).simple().to_string()))
}
