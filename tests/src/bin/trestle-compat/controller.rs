//! The controller's offline subcommands, run for every type of one provider.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value as Json;
use tokio::{net::UnixStream, process::Command};
use trestle_tests::{Process, Scratch, corpus::Example, output, tools};

use crate::report::Outcome;

const NOWHERE: &str = "http://127.0.0.1:9";

pub struct Controller {
    flags: [String; 2],
    _bridge: Option<Process>,
    scratch: Scratch,
}

/// An example, with what `validate` said of it.
pub struct Judged {
    pub example: Example,
    line: Line,
}

#[derive(Deserialize)]
struct Line {
    verdict: String,
    problems: Vec<String>,
}

impl Controller {
    pub async fn with_schema(provider: &str, archive: &Path) -> Result<Controller> {
        let scratch = Scratch::new()?;
        let schema = scratch.path().join("schema.json");
        fs::write(&schema, output(Command::new("xz").arg("-dc").arg(archive)).await?)?;
        let flags = [format!("--schema={}", schema.display()), format!("--resources={provider}_*")];
        Ok(Controller { flags, _bridge: None, scratch })
    }

    /// The provider is never configured, so it calls no cloud.
    pub async fn with_bridge(provider: &str, binary: &Path) -> Result<Controller> {
        let scratch = Scratch::new()?;
        let (dir, socket) = (scratch.path(), scratch.path().join("bridge.sock"));
        let address = format!("unix://{}", socket.display());
        let bridge = Process::new(tools::built("trestle-bridge")?, dir.join("bridge.log"))
            .args(["serve"])
            .flag("--provider", format!("{provider}={}", binary.display()))
            .flag("--listen", &address)
            .flag("--state-dir", dir.join("state").display())
            .env("HOME", dir)
            .env("AWS_EC2_METADATA_DISABLED", "true")
            .env("AWS_ENDPOINT_URL", NOWHERE)
            .env("HTTP_PROXY", NOWHERE)
            .env("HTTPS_PROXY", NOWHERE)
            .env("TMPDIR", dir)
            .env("CHECKPOINT_DISABLE", "1");
        bridge.spawn()?;
        bridge.until("the bridge listens", async || UnixStream::connect(&socket).await.is_ok()).await?;
        let flags = [format!("--bridge={address}"), format!("--resources={provider}_*")];
        Ok(Controller { flags, _bridge: Some(bridge), scratch })
    }

    pub async fn crds(&self) -> Result<Vec<Json>> {
        let printed = output(&mut self.command("crds")?).await?;
        printed.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
    }

    /// Leaves out repeats, and the examples that are no managed resources, such as Secrets.
    pub async fn validate(&self, files: Vec<Vec<Example>>) -> Result<Vec<Judged>> {
        let mut command = self.command("validate")?;
        for (number, examples) in files.iter().enumerate() {
            let file = self.scratch.path().join(format!("{number}.yaml"));
            let documents = examples.iter().map(|example| format!("---\n{}\n", example.manifest));
            fs::write(&file, documents.collect::<String>())?;
            command.arg("-f").arg(file);
        }
        let examples: Vec<_> = files.into_iter().flatten().collect();

        // It exits with 1 for an invalid object, so the number of lines tells whether it got through.
        let ended = command.kill_on_drop(true).output().await?;
        let lines = serde_json::Deserializer::from_slice(&ended.stdout).into_iter();
        let lines: Vec<Line> = lines.collect::<Result<_, _>>()?;
        ensure!(
            lines.len() == examples.len(),
            "validate broke off: {}",
            String::from_utf8_lossy(&ended.stderr)
        );
        let judged = examples.into_iter().zip(lines).map(|(example, line)| Judged { example, line });
        Ok(judged.filter(|judged| !judged.example.is_repeat && judged.line.verdict != "skipped").collect())
    }

    fn command(&self, subcommand: &str) -> Result<Command> {
        let mut command = Command::new(tools::built("trestle-controller")?);
        command.env_clear().args([subcommand, "--output=json"]).args(&self.flags);
        Ok(command)
    }
}

impl Judged {
    pub fn converts(&self) -> bool {
        self.line.verdict != "invalid"
    }

    pub fn conversion(&self) -> Outcome {
        self.outcome(self.converts())
    }

    pub fn validation(&self) -> Outcome {
        self.outcome(self.line.verdict == "valid")
    }

    fn outcome(&self, passed: bool) -> Outcome {
        Outcome {
            title: self.example.title.clone(),
            failure: (!passed).then(|| self.line.problems.join("; ")),
        }
    }
}

/// The Terraform types that the CRDs say they serve.
pub fn types(crds: &[Json]) -> Vec<Outcome> {
    let type_of = |crd: &Json| {
        let description = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["description"].as_str()?;
        Some(description.strip_prefix("The Terraform resource ")?.split_once('.')?.0.to_owned())
    };
    let types: BTreeSet<_> = crds.iter().filter_map(type_of).collect();
    types.into_iter().map(|title| Outcome { title, failure: None }).collect()
}
