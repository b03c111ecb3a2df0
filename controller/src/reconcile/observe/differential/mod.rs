//! Gives OpenTofu and the controller the same configurations and prior states, and compares their plans.
//! Both ask the real provider. The cases are in the YAML files beside this one.

mod cases;
mod ours;
mod theirs;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;
use trestle_proto::{Path, Value, plan};
use trestle_tests::fake::{Azure, Rest};
use trestle_tests::{Scratch, Tofu};

use self::cases::Subject;
use self::ours::Controller;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Action {
    NoOp,
    Create,
    Update,
    Replace,
}

struct Plan {
    action: Action,
    /// With its unknowns. For a replacement, that of the new resource.
    value: Value,
    replace_paths: Vec<Path>,
}

#[tokio::test]
async fn the_controller_plans_azure_resources_as_opentofu_does() -> Result<()> {
    let dir = Scratch::new()?;
    let azure = Azure::start(dir.path()).await?;
    azure.seed(&Azure::group_id("rg"), json!({"location": "westeurope"}));
    compare(Tofu::azurerm(&azure)?, include_str!("azurerm.yaml")).await
}

#[tokio::test]
async fn the_controller_plans_nested_attributes_as_opentofu_does() -> Result<()> {
    let rest = Rest::start().await?;
    compare(Tofu::restapi(&rest)?, include_str!("restapi.yaml")).await
}

#[tokio::test]
async fn the_controller_plans_large_integers_as_opentofu_does() -> Result<()> {
    compare(Tofu::new("random", json!({}))?, include_str!("random.yaml")).await
}

async fn compare(tofu: Tofu, yaml: &str) -> Result<()> {
    let subjects: Vec<Subject> = serde_saphyr::from_str(yaml)?;
    let tofu = tofu.attached().await?;
    let trials = cases::trials(&subjects, &theirs::establish(&tofu, &subjects).await?);
    let changes = theirs::plan(&tofu, &trials).await?;
    let controller = Controller::connect(&tofu, &subjects).await?;

    let mut faults = Vec::new();
    for (trial, change) in trials.iter().zip(&changes) {
        let name = format!("{}, {}", trial.subject.r#type, trial.case.name);
        let theirs = theirs::read(change, controller.kind(trial)?.schema.ty()).context(name.clone())?;
        // Otherwise a case could stop covering what its name says, and both sides would still agree.
        if theirs.action != trial.case.expect {
            faults.push(format!("{name}: OpenTofu plans {:?}, not {:?}", theirs.action, trial.case.expect));
        }
        for ours in controller.plans(trial).await.context(name.clone())? {
            faults.extend(differences(&theirs, &ours).iter().map(|fault| format!("{name}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn differences(theirs: &Plan, ours: &Plan) -> Vec<String> {
    let mut found = Vec::new();
    let [their_verdict, our_verdict] = [theirs, ours].map(|plan| (plan.action, &plan.replace_paths));
    if their_verdict != our_verdict {
        found.push(format!("OpenTofu plans {their_verdict:?}, the controller {our_verdict:?}"));
    }
    if theirs.value != ours.value {
        let mut parts = plan::changes(&theirs.value, &ours.value);
        parts.retain(|part| part.from != part.to);
        found.push(format!("the values differ, from OpenTofu's to the controller's: {parts:?}"));
    }
    found
}
