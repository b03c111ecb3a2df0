//! `trestle-controller crds`

use std::io::{ErrorKind, Write};

use super::Selection;
use super::schemas::Schemas;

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
}

impl Crds {
    pub async fn execute(self) -> anyhow::Result<()> {
        let profiles = self.selection.profiles()?;
        let (providers, _) = self.schemas.load().await?;
        let mut out = std::io::stdout().lock();
        for crd in self.selection.catalog(&providers, &profiles)?.crds() {
            let text = match self.output {
                Output::Yaml => format!("---\n{}", serde_saphyr::to_string(&crd)?),
                Output::Json => serde_json::to_string(&crd)? + "\n",
            };
            match out.write_all(text.as_bytes()) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
                written => written?,
            }
        }
        Ok(())
    }
}
