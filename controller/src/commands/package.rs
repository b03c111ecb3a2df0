//! `trestle-controller package`

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use super::schemas::Schemas;
use super::{Selection, crds};

#[derive(clap::Args)]
pub struct Package {
    #[command(flatten)]
    schemas: Schemas,
    #[command(flatten)]
    selection: Selection,
    /// The folder to write crossplane.yaml and crds.yaml into. It is created if it is missing.
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
}

impl Package {
    pub async fn execute(self) -> anyhow::Result<()> {
        let profiles = self.selection.profiles()?;
        let catalog =
            self.selection.catalog(&self.schemas.load(&self.selection, &profiles).await?.0, &profiles)?;
        let providers = BTreeSet::from_iter(catalog.kinds.iter().map(|kind| kind.provider.as_str()));
        let providers = Vec::from_iter(providers);
        let description =
            format!("Manages resources through these Terraform providers: {}.", providers.join(", "));
        let meta = json!({
            "apiVersion": "meta.pkg.crossplane.io/v1",
            "kind": "Provider",
            "metadata": {
                "name": "provider-trestle",
                "annotations": {"meta.crossplane.io/description": description},
            },
            // With this capability Crossplane installs only the CRDs that are activated, and lets the pod watch CRDs.
            "spec": {"capabilities": ["safe-start"], "crossplane": {"version": ">=v2.0.0-0"}},
        });
        let files = [
            ("crossplane.yaml", serde_saphyr::to_string(&meta)?),
            ("crds.yaml", crds::documents(&catalog).collect::<anyhow::Result<String>>()?),
        ];
        fs::create_dir_all(&self.output)
            .and_then(|()| files.iter().try_for_each(|(name, text)| fs::write(self.output.join(name), text)))
            .with_context(|| format!("cannot write into {}", self.output.display()))
    }
}
