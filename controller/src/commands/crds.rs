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
        let catalog =
            self.selection.catalog(&self.schemas.load(&self.selection, &profiles).await?.0, &profiles)?;
        // One at a time, since all of a large provider's would fill a gigabyte.
        let texts: Box<dyn Iterator<Item = anyhow::Result<String>>> = match self.output {
            Output::Yaml => Box::new(documents(&catalog)),
            Output::Json => Box::new(catalog.crds().map(|crd| Ok(format!("{crd}\n")))),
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
                Box::new(std::iter::once(Ok(serde_saphyr::to_string(&values)?)))
            }
        };
        for text in texts {
            match std::io::stdout().write_all(text?.as_bytes()) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
                written => written?,
            }
        }
        Ok(())
    }
}

/// The CRDs as a stream of YAML documents.
pub fn documents(catalog: &Catalog) -> impl Iterator<Item = anyhow::Result<String>> {
    catalog.crds().map(|crd| Ok(format!("---\n{}", serde_saphyr::to_string(&crd)?)))
}
