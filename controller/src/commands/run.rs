//! `trestle-controller run`: start-up, and shutdown.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use tracing::{info, warn};
use trestle_telemetry::{Probes, StopSignals, dead_loop, supervised};

use super::{RealWorld, Selection, Socket, kube_client};
use crate::api::{Catalog, Provider};
use crate::bridge::GrpcBridge;
use crate::cluster::watch::{self, Watched};
use crate::cluster::{Address, Cluster, KubeServer, Lease, external, install, pods};
use crate::digest::Digest;
use crate::options::Options;
use crate::profile::Profiles;
use crate::queue::Queue;
use crate::reconcile::{Census, Reconciler};
use crate::shard::Shard;

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    socket: Socket,
    #[command(flatten)]
    selection: Selection,
    /// Replace CRDs of these kinds that are not Trestle's, such as upjet's, and keep their objects.
    #[arg(long, env = "TRESTLE_TAKE_OVER_CRDS")]
    take_over_crds: bool,
    /// Install no CRD, and serve each kind while its CRD exists, as when Crossplane installs them.
    #[arg(long, env = "TRESTLE_EXTERNAL_CRDS", conflicts_with = "take_over_crds")]
    external_crds: bool,
    /// Act only while holding a Lease, so that several replicas can run.
    #[arg(long, env = "TRESTLE_LEADER_ELECTION")]
    leader_election: bool,
    /// The Lease, in --namespace. By default it is named after --resources and --watch-selector.
    #[arg(long, env = "TRESTLE_LEASE", value_name = "NAME")]
    lease: Option<String>,
    /// Serve /healthz, /readyz and /metrics here, such as 0.0.0.0:8080.
    #[arg(long, env = "TRESTLE_HTTP_LISTEN", value_name = "ADDR")]
    http_listen: Option<std::net::SocketAddr>,
    #[command(flatten)]
    options: Options,
}

impl Run {
    /// A controller can restart at any time without harm, so it does not wait for a probe to notice a dead loop.
    pub async fn execute(self) -> anyhow::Result<()> {
        tokio::select! {
            ended = self.serve() => ended,
            death = dead_loop() => bail!("{death}; this is a bug, please report it with the log"),
        }
    }

    async fn serve(mut self) -> anyhow::Result<()> {
        let mut stop = StopSignals::listen()?;
        let probes = Probes::serve(self.http_listen).await?;
        let (reconciler, cluster) = tokio::select! {
            started = self.start() => started?,
            () = stop.next() => return Ok(()),
        };
        tokio::spawn(supervised("the reconciler", reconciler.clone().serve()));
        probes.register(|registry| registry.register_collector(Box::new(Census(reconciler.clone()))));
        probes.set_ready(true);
        info!("serving");
        if self.leader_election {
            let mut lease = Lease::new(&cluster, &self.lease_name(), self.identity());
            info!("standing by");
            let lead = |leading| {
                info!("{}", if leading { "leading" } else { "standing by" });
                reconciler.lead(leading);
            };
            tokio::select! {
                () = supervised("the leader election", lease.campaign(lead)) => return Err(anyhow!(dead_loop().await)),
                () = stop.next() => reconciler.lead(false),
            }
            // If the release fails, the Lease expires by itself.
            let _ = tokio::time::timeout(Duration::from_secs(3), lease.release()).await;
        } else {
            reconciler.lead(true);
            stop.next().await;
            reconciler.lead(false);
        }
        probes.set_ready(false);
        info!("stopping once the running operations are recorded; signal again to stop now");
        tokio::select! {
            () = reconciler.drain() => {}
            () = stop.next() => {}
        }
        Ok(())
    }

    /// Checks `--pod`, since other replicas count an operation as lost when they cannot find its pod.
    async fn check_pod(&self, cluster: &Cluster) -> anyhow::Result<()> {
        let Options { pod, namespace, lost_after, .. } = &self.options;
        match pod {
            Some(pod) => ensure!(
                cluster.get(&Address::pod(namespace, pod)).await?.is_some(),
                "--pod: there is no pod {pod} in {namespace}. Run in the namespace that --namespace names"
            ),
            None if self.leader_election && !self.options.pod_lease => {
                warn!(
                    "without --pod, another replica's operation counts as lost after {lost_after:?}, even if it still runs"
                );
            }
            None => {}
        }
        Ok(())
    }

    fn lease_name(&self) -> String {
        // Adding a data source must not give a deployment another Lease than its running pods hold.
        let Selection { resources, data_sources, .. } = &self.selection;
        let resources: BTreeSet<_> =
            if resources.is_empty() { data_sources } else { resources }.iter().collect();
        let default =
            || format!("trestle-{}", Digest::of((resources, self.options.shard.selector())).short());
        self.lease.clone().unwrap_or_else(default)
    }

    /// A pod has one controller at a time, so after a crash it may go on with its own Lease.
    fn identity(&self) -> String {
        self.options.pod.clone().unwrap_or_else(|| uuid::Uuid::new_v4().to_string())
    }

    async fn start(&mut self) -> anyhow::Result<(Arc<Reconciler>, Arc<Cluster>)> {
        let profiles = self.selection.profiles()?;
        let client = kube_client().await?;
        let bridge = Arc::new(GrpcBridge::new(&self.socket.bridge)?);
        let mut catalog = self
            .selection
            .catalog(&wait_for_providers(&bridge, &self.selection, &profiles).await, &profiles)?;

        let queue = Arc::new(Queue::default());
        let server = Arc::new(KubeServer(client.clone()));
        let cluster = Arc::new(Cluster::new(server, queue.clone(), self.options.namespace.clone()));
        // With --pod-lease it is the pod's own namespace, which the controller may have no right to read.
        if !self.options.pod_lease {
            install::namespace(&cluster, &self.options.namespace).await?;
        }
        self.check_pod(&cluster).await?;
        if !self.external_crds {
            match install::crds(&cluster, catalog.crds().collect(), self.take_over_crds).await {
                // Kinds named by rule have always run beside upjet, with these very flags.
                Err(install::InstallError::Foreign(crd))
                    if self.selection.api_groups.is_empty() && catalog.keep_by_rule() =>
                {
                    warn!(
                        "the CRD {crd} is not Trestle's, so of the types that have both, only the kinds named by rule are served"
                    );
                    install::crds(&cluster, catalog.crds().collect(), false).await?;
                }
                installed => installed?,
            }
        }
        for kind in catalog.kinds.iter().filter(|_| self.take_over_crds) {
            install::resume(&cluster, &kind.names, kind.versions()).await?;
        }
        self.watch(client, &cluster, &catalog).await;
        // After the watches, which wait for rights that come late: Crossplane grants them once the pod exists.
        if self.options.pod_lease {
            self.options.pod = Some(pods::register(&cluster).await?);
        }
        let (catalog, options) = (Arc::new(catalog), self.options.clone());
        let reconciler =
            Reconciler::new(catalog, options, cluster.clone(), queue, bridge, Arc::new(RealWorld));
        Ok((Arc::new(reconciler), cluster))
    }

    /// Returns once every watch has its first list.
    async fn watch(&self, client: kube::Client, cluster: &Arc<Cluster>, catalog: &Catalog) {
        let targets: BTreeSet<_> = catalog.kinds.iter().flat_map(|kind| kind.target_types()).collect();
        let configs = catalog.config_kinds.iter().map(|kind| Watched {
            names: kind.names.clone(),
            shard: Shard::default(),
            is_target: false,
        });
        let resources = catalog.kinds.iter().map(|kind| Watched {
            names: kind.names.clone(),
            shard: self.options.shard.clone(),
            is_target: !kind.is_lookup && targets.contains(kind.type_name.as_str()),
        });
        let (kinds, mut watches) = (configs.chain(resources), vec![watch::secrets(&client, cluster)]);
        match self.external_crds {
            true => external::follow(client, cluster.clone(), kinds).await,
            false => watches.extend(kinds.map(|kind| kind.watch(&client, cluster))),
        }
        for watch in &mut watches {
            watch.listed().await;
        }
    }
}

/// The bridge may start after the controller, and a provider's binary may arrive later still.
async fn wait_for_providers(
    bridge: &GrpcBridge,
    selection: &Selection,
    profiles: &Profiles,
) -> Vec<Provider> {
    let (is_chosen, mut last_error) = (selection.chooser(), String::new());
    loop {
        match bridge.schemas(profiles, &is_chosen).await {
            Ok(providers) => return providers,
            Err(status) if status.message() == last_error => {}
            Err(status) => {
                last_error = status.message().to_owned();
                warn!("waiting for the providers: {last_error}");
            }
        }
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
}
