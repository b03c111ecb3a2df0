//! OpenTofu's side. Each run takes seconds, so one plan holds every case.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use trestle_proto::{Path, Type, Value};
use trestle_tests::Tofu;

use super::cases::{Subject, Trial};
use super::{Action, Plan};

/// Creates the subjects, and returns the instance in the state for each.
pub async fn establish(tofu: &Tofu, subjects: &[Subject]) -> Result<Vec<Json>> {
    let real = subjects.iter().enumerate().filter(|(_, subject)| subject.assume.is_none());
    let blocks = real.map(|(index, subject)| resource(&subject.r#type, index, &subject.config, &[]));
    tofu.write("main.tf", &blocks.collect::<String>())?;
    tofu.run(&["apply", "-auto-approve"]).await?;
    let made = Vec::<Json>::deserialize(&tofu.state()?["resources"])?;
    let instance = |(index, subject): (usize, &Subject)| match subject.assumed_instance() {
        Some(assumed) => Ok(assumed),
        None => Ok(named(&made, index)?["instances"][0].clone()),
    };
    subjects.iter().enumerate().map(instance).collect()
}

/// The planned change for each trial.
pub async fn plan(tofu: &Tofu, trials: &[Trial<'_>]) -> Result<Vec<Json>> {
    let (mut blocks, mut resources) = (String::new(), Vec::new());
    for (index, Trial { subject, case, config, prior }) in trials.iter().enumerate() {
        blocks += &resource(&subject.r#type, index, config, &case.ignore);
        resources.extend(prior.iter().map(|instance| {
            json!({
                "mode": "managed",
                "type": subject.r#type,
                "name": name(index),
                "provider": format!("provider[{:?}]", tofu.source),
                "instances": [instance],
            })
        }));
    }
    let mut state = tofu.state()?;
    state["resources"] = resources.into();
    tofu.write("terraform.tfstate", &state.to_string())?;
    tofu.write("main.tf", &blocks)?;
    let changes = tofu.plan(&["-refresh=false"]).await?;
    (0..trials.len()).map(|index| Ok(named(&changes, index)?["change"].clone())).collect()
}

pub fn read(change: &Json, ty: &Type) -> Result<Plan> {
    let action = match Vec::<&str>::deserialize(&change["actions"])?[..] {
        ["no-op"] => Action::NoOp,
        ["create"] => Action::Create,
        ["update"] => Action::Update,
        ["delete", "create"] => Action::Replace,
        _ => bail!("OpenTofu plans {}", change["actions"]),
    };
    let mut replace_paths = Option::<Vec<Path>>::deserialize(&change["replace_paths"])?.unwrap_or_default();
    replace_paths.sort();
    Ok(Plan { action, value: join(&change["after"], &change["after_unknown"]).conform(ty)?, replace_paths })
}

/// OpenTofu prints a value as two trees: what is known, and `true` wherever it is not.
fn join(known: &Json, unknown: &Json) -> Value {
    match (known, unknown) {
        (_, Json::Bool(true)) => Value::Unknown,
        (Json::Array(items), _) => {
            Value::List(items.iter().enumerate().map(|(index, item)| join(item, &unknown[index])).collect())
        }
        (Json::Object(entries), _) => {
            let keys = entries.keys().chain(unknown.as_object().into_iter().flat_map(|more| more.keys()));
            Value::Map(keys.map(|key| (key.clone(), join(&known[key], &unknown[key]))).collect())
        }
        (scalar, _) => Value::infer(scalar),
    }
}

fn name(index: usize) -> String {
    format!("r{index}")
}

fn named(resources: &[Json], index: usize) -> Result<&Json> {
    let name = name(index);
    resources.iter().find(|resource| resource["name"] == name).with_context(|| format!("{name} is missing"))
}

/// In the native syntax: only there can an attribute be written as blocks, with members left out.
fn resource(type_name: &str, index: usize, config: &Json, ignore: &[String]) -> String {
    let ignore = ignore.join(", ");
    let lifecycle = format!("lifecycle {{ ignore_changes = [{ignore}] }}");
    format!("resource {type_name:?} {:?} {{\n{}{lifecycle}\n}}\n", name(index), body(config))
}

fn body(object: &Json) -> String {
    let member = |(name, value): (&String, &Json)| match value {
        Json::Array(items) if value[0].is_object() => {
            items.iter().map(|item| format!("{name} {{\n{}}}\n", body(item))).collect()
        }
        _ => format!("{name} = {value}\n"),
    };
    object.as_object().into_iter().flatten().map(member).collect()
}
