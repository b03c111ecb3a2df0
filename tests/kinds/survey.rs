//! What is particular to one cloud's run: what its examples lack, and the result to expect.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};
use trestle_tests::corpus;

use crate::{profile::Profile, steps::Step};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Survey {
    /// The folder of the examples in their archive.
    folder: String,
    /// For examples that reuse each other's names. Each kind's own example then runs as the namespaced kind, with
    /// what it refers to, in a namespace and a cloud of its own. This many do at once.
    pub apart: Option<usize>,
    /// By service, the kinds that the fake has anything of, if that is not all.
    #[serde(default)]
    tried: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pub namespaces: Vec<String>,
    /// Text that upstream's test runner, or its reader, is to replace.
    placeholders: BTreeMap<String, String>,
    /// By the example's title, or by its kind.
    overlays: BTreeMap<String, Overlay>,
    /// Manifests for the kinds that upstream has none of.
    #[serde(default)]
    additions: Vec<Json>,
    /// Resources that examples take for granted, by ID.
    #[serde(default)]
    pub given: BTreeMap<String, Json>,
    /// Kinds of which a case has one, since examples from different files each bring their own.
    #[serde(default)]
    pub shared: Vec<String>,
    /// Kinds whose resource cannot be deleted by itself, and must go with the one that it belongs to.
    pub inseparable: Vec<String>,
    /// Whether the ID that the profile makes must be the provider's own, and not just one that it imports by.
    #[serde(default)]
    pub same_ids: bool,
    /// How many kinds must pass.
    pub floor: usize,
    /// Each kind whose name contains one of these must pass.
    #[serde(default)]
    pub required: Vec<String>,
    pub failures: Vec<Known>,
    #[serde(skip)]
    pub profile: Profile,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Overlay {
    Patch(json_patch::Patch),
    /// A merge patch of `spec.forProvider`.
    Fields(Json),
}

/// Failures that are not Trestle's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Known {
    pub cause: Cause,
    pub why: String,
    /// Each with the step, and words of the message, so that another failure is not taken for this one.
    pub kinds: BTreeMap<String, (Step, String)>,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd)]
pub enum Cause {
    Fake,
    Example,
    Provider,
}

#[derive(Clone)]
pub struct Example {
    /// Such as `vpc/Network`.
    pub kind: String,
    pub file: String,
    pub manifest: Json,
}

#[derive(Default)]
pub struct Examples {
    pub objects: Vec<Example>,
    pub secrets: Vec<Example>,
}

impl Example {
    pub fn name(&self) -> &str {
        self.manifest["metadata"]["name"].as_str().unwrap_or_default()
    }

    pub fn title(&self) -> String {
        format!("{}/{}", self.kind, self.name())
    }
}

impl Examples {
    /// The newest example in a file that is named after the kind, if there is one.
    pub fn main(&self, kind: &str) -> Option<&Example> {
        let file = format!("/{}.yaml", kind.rsplit('/').next().unwrap_or(kind).to_lowercase());
        let of_kind = self.objects.iter().rev().filter(|it| it.kind == kind);
        of_kind.max_by_key(|it| (it.file.ends_with(&file), it.file.contains("/namespaced/"), &it.file))
    }
}

impl Survey {
    pub fn read(cloud: &str) -> Result<Survey> {
        let mut survey: Survey = read(&format!("kinds/{cloud}.yaml"))?;
        survey.profile = read(&format!("../controller/profiles/{cloud}.yaml"))?;
        Ok(survey)
    }

    pub fn tries(&self, kind: &str) -> bool {
        let is_listed =
            |(service, kind)| self.tried.get(service).is_some_and(|all| all.iter().any(|it| it == kind));
        self.tried.is_empty() || kind.split_once('/').is_some_and(is_listed)
    }

    pub fn known(&self, kind: &str) -> Option<&Known> {
        self.failures.iter().find(|known| known.kinds.contains_key(kind))
    }

    /// The examples of the profile's kinds, and the Secrets that stand beside them.
    pub fn examples(&self, unpacked: &Path) -> Result<Examples> {
        let upstream = corpus::read(&unpacked.join(&self.folder))?.into_iter().flatten();
        let upstream =
            upstream.filter(|it| self.apart.is_some() || !it.is_repeat).map(|it| (it.file, it.manifest));
        let mut all = Examples::default();
        for (file, manifest) in upstream.chain(self.additions.iter().map(|it| (String::new(), it.clone()))) {
            let fill = |text: String, (from, to): (&String, &String)| text.replace(from, to);
            let manifest: Json =
                serde_json::from_str(&self.placeholders.iter().fold(manifest.to_string(), fill))?;
            if manifest["kind"] == "Secret" && manifest["apiVersion"] == "v1" {
                all.secrets.push(Example { kind: "Secret".into(), file, manifest });
            } else if let Some(kind) = self.profile.kind_of(&manifest, self.apart.is_some()) {
                all.objects.push(Example { kind, file, manifest });
            }
        }
        for (title, overlay) in &self.overlays {
            let is_meant = |it: &&mut Example| it.kind == *title || it.title() == *title;
            for Example { manifest, .. } in all.objects.iter_mut().filter(is_meant) {
                match overlay {
                    Overlay::Patch(patch) => {
                        json_patch::patch(manifest, patch)
                            .with_context(|| format!("cannot patch {title}"))?;
                    }
                    Overlay::Fields(fields) => {
                        json_patch::merge(&mut manifest["spec"]["forProvider"], fields)
                    }
                }
            }
        }
        // A secret that the cloud shows once can come back only from a connection Secret, so each example gets one.
        for (index, Example { manifest, .. }) in all.objects.iter_mut().enumerate() {
            let secret = &mut manifest["spec"]["writeConnectionSecretToRef"];
            if secret.is_null() {
                *secret = json!({"namespace": "default", "name": format!("connection-{index}")});
            }
        }
        Ok(all)
    }
}

fn read<T: DeserializeOwned>(file: &str) -> Result<T> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let parse = || anyhow::Ok(serde_saphyr::from_str(&fs::read_to_string(&path)?)?);
    parse().with_context(|| format!("cannot read {}", path.display()))
}
