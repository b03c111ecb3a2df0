//! `trestle-controller crds`

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use trestle_proto::ProviderSchema;

use super::Selection;
use crate::api::Provider;
use crate::bridge::{GrpcBridge, address};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct Crds {
    /// The bridge to take the providers' schemas from.
    #[arg(long, value_name = "ADDR", group = "source", value_parser = address)]
    bridge: Option<String>,
    /// The output of `tofu providers schema -json`, in place of a bridge.
    #[arg(long, value_name = "FILE", group = "source")]
    schema: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

impl Crds {
    pub async fn execute(self) -> anyhow::Result<()> {
        let profiles = self.selection.profiles()?;
        let providers = match (&self.schema, &self.bridge) {
            (Some(file), _) => {
                from_file(file).with_context(|| format!("cannot read the schema {}", file.display()))?
            }
            (None, bridge) => {
                let bridge = GrpcBridge::new(bridge.as_deref().unwrap_or_default())?;
                bridge.schemas().await.map_err(|status| anyhow!("{}", status.message()))?
            }
        };
        let mut out = std::io::stdout().lock();
        for crd in self.selection.catalog(&providers, &profiles)?.crds() {
            match write!(out, "---\n{}", serde_saphyr::to_string(&crd)?) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
                written => written?,
            }
        }
        Ok(())
    }
}

fn from_file(file: &Path) -> anyhow::Result<Vec<Provider>> {
    let schemas = ProviderSchema::from_json(&std::fs::read(file)?)?;
    Ok(schemas.into_iter().map(|(name, schema)| Provider { name, version: String::new(), schema }).collect())
}
