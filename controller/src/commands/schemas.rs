//! Where the subcommands that need no cluster take the providers' schemas from.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use trestle_proto::{ProviderSchema, Schema};

use super::Selection;
use crate::api::Provider;
use crate::bridge::{GrpcBridge, address};
use crate::profile::Profiles;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Schemas {
    /// The bridge to take the providers' schemas from.
    #[arg(long, value_name = "ADDR", value_parser = address)]
    bridge: Option<String>,
    /// The output of `tofu providers schema -json`, in place of a bridge.
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
}

impl Schemas {
    /// The providers, and the bridge if they came from one.
    pub async fn load(
        &self,
        selection: &Selection,
        profiles: &Profiles,
    ) -> anyhow::Result<(Vec<Provider>, Option<GrpcBridge>)> {
        if let Some(file) = &self.schema {
            let providers =
                from_file(file).with_context(|| format!("cannot read the schema {}", file.display()))?;
            return Ok((providers, None));
        }
        let bridge = GrpcBridge::new(self.bridge.as_deref().unwrap_or_default())?;
        let providers = bridge
            .schemas(profiles, selection.chooser())
            .await
            .map_err(|status| anyhow!("{}", status.message()))?;
        Ok((providers, Some(bridge)))
    }
}

fn from_file(file: &Path) -> anyhow::Result<Vec<Provider>> {
    let bytes = std::fs::read(file)?;
    let mut data_sources = Schema::of_data_sources_in_json(&bytes)?;
    Ok(ProviderSchema::from_json(&bytes)?
        .into_iter()
        .map(|(name, schema)| Provider {
            data_sources: data_sources.remove(&name),
            name,
            version: String::new(),
            schema,
        })
        .collect())
}
