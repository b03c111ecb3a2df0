//! The subcommands, and the flags that they share.

mod crds;
mod hand_back;
mod import;
mod manifests;
mod package;
mod plan;
mod progress;
mod records;
mod run;
mod run_package;
mod schemas;
mod status;
mod take_over;
mod validate;

use std::path::PathBuf;
use std::sync::Arc;

use globset::Glob;
use jiff::Timestamp;

pub use self::crds::Crds;
pub use self::hand_back::HandBack;
pub use self::import::Import;
pub use self::package::Package;
pub use self::plan::Plan;
pub use self::records::Records;
pub use self::run::Run;
pub use self::run_package::RunPackage;
pub use self::status::Status;
pub use self::take_over::TakeOver;
pub use self::validate::Validate;
use crate::api::{Catalog, Provider, Scope};
use crate::bridge::address;
use crate::cluster::{Cluster, KubeServer};
use crate::profile::Profiles;
use crate::reconcile::Surroundings;
use crate::tfstate::Mode;

/// Where the bridge is, for the commands that cannot do without one.
#[derive(clap::Args)]
struct Socket {
    /// The bridge's socket, such as unix:///run/trestle/bridge.sock.
    #[arg(long, env = "TRESTLE_BRIDGE", value_name = "ADDR", value_parser = address)]
    bridge: String,
}

/// Which kinds are served, and under which names.
#[derive(clap::Args)]
struct Selection {
    /// The Terraform types to serve, such as 'azurerm_subnet,azurerm_virtual_*,random_*'.
    #[arg(long, env = "TRESTLE_RESOURCES", value_name = "GLOBS", value_delimiter = ',')]
    #[arg(required_unless_present = "data_sources")]
    resources: Vec<String>,
    /// The data sources to serve, such as 'azurerm_subnet' for the kind SubnetLookup.
    #[arg(long, env = "TRESTLE_DATA_SOURCES", value_name = "GLOBS", value_delimiter = ',')]
    data_sources: Vec<String>,
    /// Where a profile has both, whether to serve the cluster-scoped kinds, the namespaced ones, or both.
    #[arg(long, env = "TRESTLE_SCOPE", value_enum, default_value = "both")]
    scope: Scope,
    /// Serve only the kinds in these API groups and in those beneath them, such as aws.m.upbound.io.
    #[arg(long, env = "TRESTLE_API_GROUPS", value_name = "GROUPS", value_delimiter = ',')]
    api_groups: Vec<String>,
    /// A profile to add, or to lay over a built-in one, or a folder of them. It may be given several times.
    #[arg(long, env = "TRESTLE_PROFILE", value_name = "FILE")]
    profile: Vec<PathBuf>,
}

impl Selection {
    fn profiles(&self) -> anyhow::Result<Profiles> {
        Ok(Profiles::load(&self.profile)?)
    }

    /// Says whether the flags choose a type. The catalog reports a glob that is malformed.
    fn chooser(&self) -> impl Fn(Mode, &str) -> bool + use<> {
        let [resources, data_sources] = [&self.resources, &self.data_sources].map(|globs| {
            Vec::from_iter(globs.iter().filter_map(|it| Some(Glob::new(it.trim()).ok()?.compile_matcher())))
        });
        move |mode, name| {
            if mode == Mode::Data { &data_sources } else { &resources }.iter().any(|glob| glob.is_match(name))
        }
    }

    fn catalog(&self, providers: &[Provider], profiles: &Profiles) -> anyhow::Result<Catalog> {
        let is_given = |globs: &[String]| globs.iter().any(|glob| !glob.trim().is_empty());
        let mut catalog = Catalog::default();
        if is_given(&self.resources) || !is_given(&self.data_sources) {
            catalog = Catalog::build(providers, profiles, &self.resources, self.scope)?;
        }
        if is_given(&self.data_sources) {
            catalog.add_lookups(providers, profiles, &self.data_sources)?;
        }
        catalog.keep_groups(&self.api_groups)?;
        catalog.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        Ok(catalog)
    }
}

/// Where the records are, for the commands that do not reconcile.
#[derive(clap::Args)]
struct Home {
    /// The controller's namespace, where the records are kept.
    #[arg(long, env = "TRESTLE_NAMESPACE", default_value = "trestle-system")]
    namespace: String,
}

impl Home {
    async fn connect(&self) -> anyhow::Result<(kube::Client, Arc<Cluster>)> {
        let client = kube_client().await?;
        let cluster =
            Cluster::new(Arc::new(KubeServer(client.clone())), Arc::default(), self.namespace.clone());
        Ok((client, Arc::new(cluster)))
    }
}

async fn kube_client() -> anyhow::Result<kube::Client> {
    // kube's error already includes its causes, so it is formatted rather than chained.
    kube::Client::try_default()
        .await
        .map_err(|error| anyhow::anyhow!("cannot find a cluster; set KUBECONFIG. {error}"))
}

struct RealWorld;

impl Surroundings for RealWorld {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn random(&self) -> u128 {
        rand::random()
    }
}
