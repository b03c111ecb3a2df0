//! `trestle-controller crds`

use std::collections::BTreeSet;
use std::io::{ErrorKind, Write};

use serde_json::json;

use super::Selection;
use super::schemas::Schemas;
use crate::api::Catalog;

#[derive(clap::Args)]
pub struct Crds {
    #[command(flatten)]
    schemas: Schemas,
    #[command(flatten)]
    selection: Selection,
    /// How to print them.
    #[arg(long, short, value_enum, default_value = "yaml")]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    Yaml,
    /// One CRD a line.
    Json,
    /// In place of the CRDs, the chart's `resourceTypes`, `dataSources` and `apiGroups` for them.
    Values,
}

impl Crds {
    pub async fn execute(self) -> anyhow::Result<()> {
        let profiles = self.selection.profiles()?;
        let (providers, _) = self.schemas.load().await?;
        let catalog = self.selection.catalog(&providers, &profiles)?;
        let text = match self.output {
            Output::Yaml => documents(&catalog)?,
            Output::Json => catalog.crds().iter().map(|crd| format!("{crd}\n")).collect(),
            Output::Values => {
                let groups: BTreeSet<_> = catalog.names().map(|names| &names.group).collect();
                let types = |is_lookup| {
                    let kinds = catalog.kinds.iter().filter(|kind| kind.is_lookup == is_lookup);
                    BTreeSet::from_iter(kinds.map(|kind| &kind.type_name))
                };
                let mut values = json!({"resourceTypes": types(false), "apiGroups": groups});
                if !types(true).is_empty() {
                    values["dataSources"] = json!(types(true));
                }
                serde_saphyr::to_string(&values)?
            }
        };
        match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    }
}

/// The CRDs as a stream of YAML documents.
pub fn documents(catalog: &Catalog) -> anyhow::Result<String> {
    catalog.crds().iter().map(|crd| Ok(format!("---\n{}", serde_saphyr::to_string(crd)?))).collect()
}
