//! `trestle-controller validate`

mod judge;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use futures::{StreamExt, stream};
use serde_json::{Value as Json, json};

pub use self::judge::problems;
use self::judge::{Judge, Verdict};
use super::schemas::Schemas;
use super::{Selection, manifests};

const CALLS_AT_ONCE: usize = 4;

#[derive(clap::Args)]
pub struct Validate {
    #[command(flatten)]
    schemas: Schemas,
    #[command(flatten)]
    selection: Selection,
    /// Manifests in YAML or JSON; - is standard input.
    #[arg(long, short, value_name = "FILE", required = true, num_args = 1..)]
    filename: Vec<PathBuf>,
    /// How to print each object's line.
    #[arg(long, short, value_enum, default_value = "text")]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Output {
    Text,
    Json,
}

impl Validate {
    pub async fn execute(self) -> anyhow::Result<()> {
        let mut files = Vec::new();
        for file in &self.filename {
            files.push((file, manifests::read(file)?));
        }
        let profiles = self.selection.profiles()?;
        let (providers, bridge) = self.schemas.load(&self.selection, &profiles).await?;
        let judge = Judge { catalog: self.selection.catalog(&providers, &profiles)?, profiles, bridge };

        let neighbours: Vec<_> = files.iter().map(|(_, objects)| judge.neighbours(objects)).collect();
        let judge = &judge;
        let verdicts = files.iter().zip(&neighbours).flat_map(|((file, objects), neighbours)| {
            objects
                .iter()
                .map(move |object| async move { (file, object, judge.verdict(object, neighbours).await) })
        });
        let mut verdicts = stream::iter(verdicts).buffered(CALLS_AT_ONCE);
        let (mut checked, mut failed) = (0, 0);
        while let Some((file, object, verdict)) = verdicts.next().await {
            let verdict = verdict?;
            checked += usize::from(!matches!(verdict, Verdict::Skipped));
            failed += usize::from(!verdict.problems().is_empty());
            writeln!(std::io::stdout(), "{}", self.output.line(file, object, &verdict))?;
        }
        ensure!(checked > 0, "the files hold no managed resource of the kinds in --resources");
        ensure!(failed == 0, "{failed} of {checked} objects failed");
        Ok(())
    }
}

impl Output {
    fn line(self, file: &Path, object: &Json, verdict: &Verdict) -> String {
        let (file, kind, name) = (file.display(), &object["kind"], &object["metadata"]["name"]);
        match self {
            Output::Json => json!({
                "file": file.to_string(),
                "apiVersion": object["apiVersion"],
                "kind": kind,
                "namespace": object["metadata"]["namespace"],
                "name": name,
                "verdict": verdict.word(),
                "problems": verdict.problems(),
            })
            .to_string(),
            Output::Text => {
                let [kind, name] = [kind, name].map(|text| text.as_str().unwrap_or("?"));
                let line = format!("{file}: {kind}/{name}: {}", verdict.word());
                match verdict.problems() {
                    [] => line,
                    problems => format!("{line}: {}", problems.join("; ").replace('\n', " ")),
                }
            }
        }
    }
}
