//! The controller's side: from a manifest and a record to a plan, with the code that a reconcile uses.

use std::sync::Arc;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};
use tokio::time::Instant;
use trestle_proto::{Value, plan};
use trestle_tests::Tofu;

use super::cases::{Subject, Trial};
use super::{Action, Plan};
use crate::api::{Catalog, Kind, Scope};
use crate::bridge::{Configuration, GrpcBridge, Instances, Session, State};
use crate::profile::Profiles;
use crate::reconcile::prepare::inherit;
use crate::record::{Place, StoredState};

pub struct Controller {
    catalog: Catalog,
    instances: Arc<Instances>,
    configuration: Arc<Configuration>,
}

impl Controller {
    /// With no profile, since a profile departs from Terraform on purpose.
    pub async fn connect(tofu: &Tofu, subjects: &[Subject]) -> Result<Controller> {
        let bridge = GrpcBridge::new(&tofu.bridge_address())?;
        let providers = bridge.schemas(&Profiles::default(), |_, _| true).await?;
        let types: Vec<_> = subjects.iter().map(|subject| subject.r#type.clone()).collect();
        let catalog = Catalog::build(&providers, &Profiles::default(), &types, Scope::Both)?;
        let schema = &providers[0].schema.provider;
        let block =
            schema.block.normalize(Value::from_json(tofu.settings.to_string().as_bytes(), schema.ty())?);
        let configuration = Configuration::new(Place::default(), Some(block), Instant::now());
        let instances = Arc::new(Instances::new(Arc::new(bridge), Arc::default(), 100));
        Ok(Controller { catalog, instances, configuration: Arc::new(configuration) })
    }

    pub fn kind(&self, trial: &Trial) -> Result<&Arc<Kind>> {
        let mut kinds = self.catalog.kinds.iter();
        kinds.find(|kind| kind.type_name == trial.subject.r#type).context("the type is not served")
    }

    /// A plan for each way in which the prior state can be loaded.
    pub async fn plans(&self, trial: &Trial<'_>) -> Result<Vec<Plan>> {
        let kind = self.kind(trial)?;
        let session = Session::new(
            self.instances.clone(),
            kind.clone(),
            self.configuration.clone(),
            Default::default(),
        );
        let mut priors = Vec::new();
        match &trial.prior {
            None => priors.push(State::absent()),
            Some(instance) => {
                priors.push(session.load(&record(instance, "another version")?).await?);
                // A state that this very provider wrote is not sent for an upgrade.
                if trial.subject.assume.is_none() {
                    priors.push(session.load(&record(instance, &kind.provider_version)?).await?);
                }
            }
        }
        let mut plans = Vec::new();
        for prior in &priors {
            plans.push(plan(&session, kind, prior, trial).await?);
        }
        Ok(plans)
    }
}

async fn plan(session: &Session, kind: &Kind, prior: &State, trial: &Trial<'_>) -> Result<Plan> {
    let (block, ignored) = (&kind.schema.block, &trial.case.ignored_paths());
    let manifest = json!({
        "metadata": {"name": "subject", "namespace": "default"},
        "spec": {"forProvider": in_camel_case(&trial.config)},
    });
    let config = kind.arguments(&manifest)?.resolve(None, &Default::default())?.config;
    let planned =
        session.plan(prior, &inherit::apply(block, config.clone(), &prior.value, ignored), ignored).await?;
    let action = match plan::action(block, &prior.value, &planned.value, &planned.requires_replace) {
        plan::Action::NoOp => Action::NoOp,
        plan::Action::Create => Action::Create,
        plan::Action::Update => Action::Update,
        plan::Action::Replace(replace_paths) => {
            let successor = session.plan(&State::absent(), &config, &[]).await?;
            return Ok(Plan { action: Action::Replace, value: successor.value, replace_paths });
        }
    };
    Ok(Plan { action, value: planned.value, replace_paths: Vec::new() })
}

fn record(instance: &Json, provider_version: &str) -> Result<StoredState> {
    Ok(StoredState {
        provider_version: provider_version.to_owned(),
        schema_version: instance["schema_version"].as_i64().context("no schema version")?,
        json: instance["attributes"].to_string(),
        private: BASE64_STANDARD.decode(instance["private"].as_str().unwrap_or_default())?,
        ..StoredState::default()
    })
}

/// It cannot tell a map's keys from fields, so the cases put no underscore in a key.
fn in_camel_case(json: &Json) -> Json {
    let camel = |name: &str| {
        let mut words = name.split('_');
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |joined, word| joined + &word[..1].to_uppercase() + &word[1..])
    };
    match json {
        Json::Array(items) => items.iter().map(in_camel_case).collect(),
        Json::Object(entries) => {
            entries.iter().map(|(name, json)| (camel(name), in_camel_case(json))).collect()
        }
        scalar => scalar.clone(),
    }
}
