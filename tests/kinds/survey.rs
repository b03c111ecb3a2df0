//! What is particular to one cloud's run: its kinds, what its examples lack, and the result to expect.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};
use trestle_tests::corpus;

use crate::steps::Step;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Survey {
    /// The folder of the examples in their archive.
    folder: String,
    pub namespaces: Vec<String>,
    /// Text that upstream's test runner, or its reader, is to replace.
    placeholders: BTreeMap<String, String>,
    /// JSON patches, by the example's title.
    overlays: BTreeMap<String, json_patch::Patch>,
    /// Manifests for the kinds that upstream has none of.
    additions: Vec<Json>,
    /// Kinds whose resource cannot be deleted by itself, and must go with the one that it belongs to.
    pub inseparable: Vec<String>,
    /// How many kinds must pass.
    pub floor: usize,
    /// Each kind whose name contains one of these must pass.
    pub required: Vec<String>,
    pub failures: BTreeMap<String, Known>,
    #[serde(skip)]
    profile: Profile,
}

/// A failure that is not Trestle's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Known {
    pub step: Step,
    /// Words of its message, so that another failure of the same kind is not taken for it.
    pub says: String,
    pub cause: Cause,
    pub why: String,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd)]
pub enum Cause {
    Fake,
    Example,
    Provider,
}

pub struct Example {
    /// Such as `vpc/Network`.
    pub kind: String,
    pub manifest: Json,
}

/// As much of a profile as names kinds.
#[derive(Default, Deserialize)]
struct Profile {
    api: Api,
    resources: BTreeMap<String, Resource>,
}

#[derive(Default, Deserialize)]
struct Api {
    group: String,
}

#[derive(Deserialize)]
struct Resource {
    kind: Option<String>,
}

impl Example {
    pub fn name(&self) -> &str {
        self.manifest["metadata"]["name"].as_str().unwrap_or_default()
    }

    pub fn title(&self) -> String {
        format!("{}/{}", self.kind, self.name())
    }
}

impl Survey {
    pub fn read(cloud: &str) -> Result<Survey> {
        let mut survey: Survey = read(&format!("kinds/{cloud}.yaml"))?;
        survey.profile = read(&format!("../controller/profiles/{cloud}.yaml"))?;
        survey.profile.resources.retain(|_, resource| resource.kind.is_some());
        Ok(survey)
    }

    /// The kinds that upjet's provider has too.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.profile.resources.values().filter_map(|resource| resource.kind.as_deref())
    }

    /// Their Terraform types, as `--resources` takes them.
    pub fn types(&self) -> String {
        self.profile.resources.keys().cloned().collect::<Vec<_>>().join(",")
    }

    /// The cluster-scoped examples of those kinds, and the Secrets that stand beside them.
    pub fn examples(&self, unpacked: &Path) -> Result<(Vec<Example>, Vec<Json>)> {
        let upstream = corpus::read(&unpacked.join(&self.folder))?.into_iter().flatten();
        let manifests = upstream.filter(|example| !example.is_repeat).map(|example| example.manifest);
        let (mut examples, mut secrets) = (Vec::new(), Vec::new());
        for manifest in manifests.chain(self.additions.iter().cloned()) {
            let fill = |text: String, (from, to): (&String, &String)| text.replace(from, to);
            let manifest: Json =
                serde_json::from_str(&self.placeholders.iter().fold(manifest.to_string(), fill))?;
            if manifest["kind"] == "Secret" {
                secrets.push(manifest);
            } else if let Some(kind) = self.kind_of(&manifest) {
                examples.push(Example { kind, manifest });
            }
        }
        for (title, overlay) in &self.overlays {
            let example = examples.iter_mut().find(|example| example.title() == *title);
            let example = example.with_context(|| format!("no example is {title}"))?;
            json_patch::patch(&mut example.manifest, overlay)
                .with_context(|| format!("cannot patch {title}"))?;
        }
        // A secret that the cloud shows once can come back only from a connection Secret, so each example gets one.
        for (index, example) in examples.iter_mut().enumerate() {
            let secret = &mut example.manifest["spec"]["writeConnectionSecretToRef"];
            if secret.is_null() {
                *secret = json!({"namespace": "default", "name": format!("connection-{index}")});
            }
        }
        let lacking: Vec<_> =
            self.kinds().filter(|kind| !examples.iter().any(|it| it.kind == *kind)).collect();
        ensure!(lacking.is_empty(), "these kinds have no example: {lacking:?}");
        Ok((examples, secrets))
    }

    fn kind_of(&self, manifest: &Json) -> Option<String> {
        let (group, _version) = manifest["apiVersion"].as_str()?.split_once('/')?;
        let service = group.strip_suffix(&self.profile.api.group)?.strip_suffix('.')?;
        let kind = format!("{service}/{}", manifest["kind"].as_str()?);
        self.kinds().any(|known| known == kind).then_some(kind)
    }
}

fn read<T: DeserializeOwned>(file: &str) -> Result<T> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let parse = || anyhow::Ok(serde_saphyr::from_str(&fs::read_to_string(&path)?)?);
    parse().with_context(|| format!("cannot read {}", path.display()))
}
