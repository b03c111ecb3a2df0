//! The format of the case files. Configurations use Terraform's names; a list of objects stands for blocks.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use trestle_proto::{Path, Step};

use super::Action;

/// One resource, and the ways in which it is then changed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    pub r#type: String,
    pub config: Json,
    /// For a type that no fake can make: its state is the configuration with these attributes.
    pub assume: Option<Json>,
    /// The sensitive attributes of such a type. OpenTofu plans an update if its state does not list them.
    #[serde(default)]
    sensitive: Vec<String>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,
    /// A case that expects a create has no prior state.
    pub expect: Action,
    /// A JSON merge patch for the configuration.
    config: Option<Json>,
    /// A JSON merge patch for the prior state.
    state: Option<Json>,
    /// `ignore_changes` for OpenTofu, and inherited paths for the controller.
    #[serde(default)]
    pub ignore: Vec<String>,
}

/// What both planners are given for a case.
pub struct Trial<'a> {
    pub subject: &'a Subject,
    pub case: &'a Case,
    pub config: Json,
    /// A resource instance, as OpenTofu's state file has it.
    pub prior: Option<Json>,
}

impl Subject {
    pub fn assumed_instance(&self) -> Option<Json> {
        let attributes = patched(&self.config, Some(self.assume.as_ref()?));
        let marks: Json =
            self.sensitive.iter().map(|name| json!([{"type": "get_attr", "value": name}])).collect();
        Some(json!({"schema_version": 0, "attributes": attributes, "sensitive_attributes": marks}))
    }
}

impl Case {
    pub fn ignored_paths(&self) -> Vec<Path> {
        let step = |word: &str| word.parse().map_or_else(|_| Step::Key(word.to_owned()), Step::Index);
        let path = |text: &String| {
            Path(text.split(['.', '[', ']', '"']).filter(|word| !word.is_empty()).map(step).collect())
        };
        self.ignore.iter().map(path).collect()
    }
}

/// `instances` has one for each subject.
pub fn trials<'a>(subjects: &'a [Subject], instances: &[Json]) -> Vec<Trial<'a>> {
    let mut trials = Vec::new();
    for (subject, instance) in subjects.iter().zip(instances) {
        for case in &subject.cases {
            let mut prior = instance.clone();
            prior["attributes"] = patched(&instance["attributes"], case.state.as_ref());
            let config = patched(&subject.config, case.config.as_ref());
            trials.push(Trial {
                subject,
                case,
                config,
                prior: (case.expect != Action::Create).then_some(prior),
            });
        }
    }
    trials
}

fn patched(original: &Json, patch: Option<&Json>) -> Json {
    let mut json = original.clone();
    if let Some(patch) = patch {
        json_patch::merge(&mut json, patch);
    }
    json
}
