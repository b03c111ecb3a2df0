//! A manifest's configuration with no cluster to take Secrets and references from.
//!
//! A reference to a neighbouring manifest gets a made-up value, where the profile tells what a real one looks
//! like. Everything else is unknown, as under `terraform validate`, so that no provider rejects a wrong guess.

use trestle_proto::{Path, Value};

use super::resolve::{Fetched, Resolved};
use crate::api::{By, Extract, InputError, Json, Kind, Reference};
use crate::profile::{Profile, Profiles, Source};

const NAME: &str = "example";
/// The settings that IDs are made from name an account.
const SETTING: &str = "00000000-0000-0000-0000-000000000000";
/// An ID may be made from its parent's, and a profile's references may go round in a circle.
const MOST_PARENTS: usize = 8;

/// A manifest that references may point to.
pub type Neighbour<'a> = (&'a Kind, &'a Json);

impl Kind {
    /// Refuses what the API server or the controller would, short of asking the provider.
    pub fn stubbed_config(
        &self,
        object: &Json,
        neighbours: &[Neighbour],
        profiles: &Profiles,
    ) -> Result<Value, InputError> {
        self.rights(object)?;
        let mut arguments = self.arguments(object)?;
        self.admit(object)?;

        let profile = profiles.get(&self.provider);
        let stub = |reference: Reference| {
            let attribute = match &reference.extract {
                Extract::ExternalName => None,
                Extract::Attribute(path) if *path == Path::attr("id") => Some("id"),
                Extract::Attribute(path) if *path == Path::attr("name") => Some("name"),
                Extract::Attribute(_) => return None,
            };
            let value = |(kind, target): Neighbour| {
                let name = target["spec"]["forProvider"]["name"].as_str().map(str::to_owned);
                let name = name.or_else(|| kind.chosen_name(target).filter(|_| kind.entry.is_named()));
                let name = name.as_deref().unwrap_or(NAME);
                Some(
                    reference.prefix.clone()
                        + &made_up(profile?, &kind.type_name, name, attribute, MOST_PARENTS)?,
                )
            };
            let values: Option<Vec<_>> = targets(&reference, neighbours).into_iter().map(value).collect();
            Some((reference.field, values.filter(|values| !values.is_empty())?))
        };
        let stubs: Resolved = arguments.references().into_iter().filter_map(stub).collect();
        arguments.input.leave_unknown(&stubs);
        Ok(arguments
            .resolve(
                self.chosen_name(object).as_deref(),
                &Fetched { references: stubs, ..Fetched::default() },
            )?
            .config)
    }

    fn chosen_name(&self, object: &Json) -> Option<String> {
        let annotated = object["metadata"]["annotations"]["crossplane.io/external-name"].as_str();
        annotated
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .or_else(|| self.default_external_name(object))
    }
}

/// Empty unless the neighbours hold all that the reference asks for, and leave no choice.
fn targets<'a>(reference: &Reference, neighbours: &[Neighbour<'a>]) -> Vec<Neighbour<'a>> {
    let only = |fits: &dyn Fn(&Json) -> bool| {
        let mut found = neighbours
            .iter()
            .filter(|(kind, object)| kind.is_resource(&reference.target_type) && fits(&object["metadata"]));
        found.next().filter(|_| found.next().is_none()).copied()
    };
    let found: Option<Vec<_>> = match &reference.by {
        By::Names(names) => {
            names.iter().map(|named| only(&|metadata| metadata["name"] == named.name)).collect()
        }
        By::Selector(selector) => {
            only(&|metadata| selector.labels.iter().all(|(key, value)| metadata["labels"][key] == *value))
                .map(|target| vec![target])
        }
    };
    found.unwrap_or_default()
}

/// A plausible attribute of the resource with this name or, with none asked for, its external name.
fn made_up(
    profile: &Profile,
    type_name: &str,
    name: &str,
    attribute: Option<&str>,
    parents: usize,
) -> Option<String> {
    let entry = profile.resources.get(type_name)?;
    match attribute {
        Some("id") => {}
        Some("name") => return Some(name.to_owned()),
        Some(_) => return None,
        None if entry.is_named() => return Some(name.to_owned()),
        None if entry.external_name.is_some() => return None,
        None => {}
    }
    let lookup = |source: &Source| match source {
        Source::ExternalName => entry.is_named().then(|| name.to_owned()),
        Source::Provider(_) => Some(SETTING.to_owned()),
        Source::Attr(path) if path == "name" => Some(name.to_owned()),
        Source::Attr(path) if path.ends_with("_name") => Some(NAME.to_owned()),
        Source::Attr(path) => {
            let rule = entry.refs.get(path).or(profile.refs.get(path))?;
            let (target, attribute) =
                rule.to.split_once('.').map_or((&*rule.to, None), |(target, path)| (target, Some(path)));
            Some(rule.prefix.clone() + &made_up(profile, target, NAME, attribute, parents.checked_sub(1)?)?)
        }
        Source::Index(_) | Source::Discovered(_) => None,
    };
    entry.id.as_ref().or(entry.lookup_id.as_ref())?.render(&entry.vars, &lookup).ok()
}
