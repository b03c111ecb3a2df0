//! Finding a resource by values that the cloud keeps unique, where the cloud assigns its ID.

use std::time::Duration;

use serde_json::Value as Json;
use trestle_proto::{Path, Step as PathStep};

use super::Step;
use super::ask::need;
use crate::api::{Match, Terms};
use crate::options::duration;
use crate::reconcile::facts::{Facts, Plan, Question};
use crate::record::TerraformId;

/// The key under which the older SDK keeps a resource's timeouts in its private data, in nanoseconds.
const SDK_TIMEOUTS: &str = "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0";
/// That SDK's default.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20 * 60);

/// What a resource made from the spec would be found by.
pub fn terms(facts: &Facts) -> Step<Option<Terms>> {
    let Some(finder) = &facts.kind.finder else { return Ok(None) };
    Ok(finder.terms(&facts.inputs()?.desired.config))
}

pub fn search(facts: &Facts, terms: &Terms) -> Step<Match> {
    if facts.kind.finder.is_none() {
        return Ok(Match::Unknown("the profile no longer has lookup_by for this kind".to_owned()));
    }
    facts.configuration()?;
    need(facts.learned.searches.get(terms), || Question::Search(terms.clone())).cloned()
}

pub fn describe(terms: &Terms) -> String {
    terms.iter().map(|(name, text)| format!("{name} {text:?}")).collect::<Vec<_>>().join(" and ")
}

/// What a create claims until it has an ID. Otherwise an object whose create was lost could find another's resource.
pub fn stand_in_id(facts: &Facts, terms: &Terms) -> Step<TerraformId> {
    let config = facts.place()?.config.as_ref().map(|config| format!(" under {config}"));
    Ok(TerraformId(format!("The resource with {}{}", describe(terms), config.unwrap_or_default())))
}

/// For how long the provider would wait for the cloud to carry out this create.
pub fn create_timeout(plan: &Plan) -> Duration {
    let path = Path::attr("timeouts").join(PathStep::Key("create".to_owned()));
    let given = plan.planned.value.at(&path).and_then(|it| duration(it.as_str()?).ok());
    let private: Json = serde_json::from_slice(&plan.planned.request.planned_private).unwrap_or_default();
    given.or(private[SDK_TIMEOUTS]["create"].as_u64().map(Duration::from_nanos)).unwrap_or(DEFAULT_TIMEOUT)
}
