//! The verdict on one object.

use anyhow::anyhow;
use serde_json::Value as Json;
use trestle_proto::{Problem, Value, errors};

use crate::api::{Catalog, Kind, Neighbour};
use crate::bridge::{Bridge, GrpcBridge, Instance, Route};
use crate::object::Key;
use crate::profile::Profiles;

pub struct Judge {
    pub catalog: Catalog,
    pub profiles: Profiles,
    pub bridge: Option<GrpcBridge>,
}

pub enum Verdict {
    Valid,
    /// Not a managed resource of these providers.
    Skipped,
    /// The manifest cannot be converted to a Terraform configuration.
    Invalid(String),
    /// The provider rejects the configuration.
    Rejected(Vec<String>),
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        match self {
            Verdict::Valid => "valid",
            Verdict::Skipped => "skipped",
            Verdict::Invalid(_) => "invalid",
            Verdict::Rejected(_) => "rejected",
        }
    }

    pub fn problems(&self) -> &[String] {
        match self {
            Verdict::Valid | Verdict::Skipped => &[],
            Verdict::Invalid(problem) => std::slice::from_ref(problem),
            Verdict::Rejected(problems) => problems,
        }
    }
}

impl Judge {
    /// The managed resources among a file's objects.
    pub fn neighbours<'a>(&'a self, objects: &'a [Json]) -> Vec<Neighbour<'a>> {
        objects.iter().filter_map(|object| Some((self.catalog.kind_of(object).ok()??, object))).collect()
    }

    /// An error means that the provider could not be asked.
    pub async fn verdict(&self, object: &Json, neighbours: &[Neighbour<'_>]) -> anyhow::Result<Verdict> {
        let kind = match self.catalog.kind_of(object) {
            Ok(Some(kind)) => kind,
            Ok(None) => return Ok(Verdict::Skipped),
            Err(why) => return Ok(Verdict::Invalid(why.to_string())),
        };
        let config = match kind.stubbed_config(object, neighbours, &self.profiles) {
            Ok(config) => config,
            Err(why) => return Ok(Verdict::Invalid(why.to_string())),
        };
        // The arguments of an observe-only object never reach the provider.
        let plans = kind.is_lookup || kind.rights(object).is_ok_and(|rights| rights.plans());
        let Some(bridge) = self.bridge.as_ref().filter(|_| plans) else { return Ok(Verdict::Valid) };

        let problems = problems(bridge, kind, &config).await?;
        let describe = |problem: &Problem| problem.located(|path| kind.spell(path, object));
        let mut problems: Vec<_> = problems.iter().map(describe).collect();
        // Providers return diagnostics in a random order.
        problems.sort();
        Ok(if problems.is_empty() { Verdict::Valid } else { Verdict::Rejected(problems) })
    }
}

/// What the provider has against a configuration. It needs no credentials.
pub async fn problems(bridge: &GrpcBridge, kind: &Kind, config: &Value) -> anyhow::Result<Vec<Problem>> {
    let instance = Instance { provider: kind.provider.clone(), name: "default".to_owned() };
    let route = Route { instance, subject: Key::new(&kind.names, None, "validate") };
    let diagnostics = bridge.validate_as(kind, &route, Some(config.to_wire(kind.schema.ty())?)).await;
    Ok(errors(
        &diagnostics
            .map_err(|status| anyhow!("cannot validate a {}: {}", kind.type_name, status.message()))?,
    ))
}
