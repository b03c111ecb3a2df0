//! The subcommands, and the flags that they share.

mod crds;
mod run;
mod schemas;
mod validate;

use std::path::PathBuf;

pub use self::crds::Crds;
pub use self::run::Run;
pub use self::validate::Validate;
use crate::api::{Catalog, Provider, Scope};
use crate::profile::Profiles;

/// Which kinds are served, and under which names.
#[derive(clap::Args)]
struct Selection {
    /// The Terraform types to serve, such as 'azurerm_subnet,azurerm_virtual_*,random_*'.
    #[arg(long, env = "TRESTLE_RESOURCES", value_name = "GLOBS", required = true, value_delimiter = ',')]
    resources: Vec<String>,
    /// Where a profile has both, whether to serve the cluster-scoped kinds, the namespaced ones, or both.
    #[arg(long, env = "TRESTLE_SCOPE", value_enum, default_value = "both")]
    scope: Scope,
    /// A profile to add, or to lay over a built-in one. It may be given several times.
    #[arg(long, env = "TRESTLE_PROFILE", value_name = "FILE")]
    profile: Vec<PathBuf>,
}

impl Selection {
    fn profiles(&self) -> anyhow::Result<Profiles> {
        Ok(Profiles::load(&self.profile)?)
    }

    fn catalog(&self, providers: &[Provider], profiles: &Profiles) -> anyhow::Result<Catalog> {
        let catalog = Catalog::build(providers, profiles, &self.resources, self.scope)?;
        catalog.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        Ok(catalog)
    }
}
