//! Works out which provider, instance, type or field a person means.

use std::sync::Arc;

use tonic::Status;
use trestle_proto::{ProviderSchema, Schema, metadata::Refusal};

/// Longer text is not a typo, and comparing it with every name would be slow.
const LONGEST_NAME: usize = 200;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("set \"provider\" to one of: {}", .0.join(", "))]
    Provider(Vec<String>),
    #[error("set \"instance\" to one of: {}", .0.join(", "))]
    Instance(Vec<String>),
    #[error(
        "the provider has no configured instance; the controller configures one when it first reconciles an \
         object of that provider"
    )]
    NoInstance,
    #[error("set \"type\" to a resource type; ListTypes lists them")]
    NoType,
    #[error("the provider has no resource type {name:?}{hint}")]
    Type { name: String, hint: String },
}

impl From<Error> for Status {
    fn from(error: Error) -> Status {
        let refusal =
            if matches!(error, Error::NoInstance) { Refusal::NotConfigured } else { Refusal::Invalid };
        refusal.status(error.to_string())
    }
}

/// As in Terraform, a type's first word names its provider unless another is named.
pub(super) fn provider<'a>(served: &'a [String], named: &'a str, type_name: &str) -> Result<&'a str, Error> {
    let implied = served.iter().find(|name| type_name.split('_').next() == Some(name));
    match (named, implied, served) {
        ("", Some(name), _) | ("", None, [name]) => Ok(name),
        ("", None, _) => Err(Error::Provider(served.to_vec())),
        _ => Ok(named),
    }
}

pub(super) fn instance<'a>(configured: &'a [String], named: &str) -> Result<&'a str, Error> {
    if let Some(exact) = configured.iter().find(|name| *name == named) {
        return Ok(exact);
    }
    let fits =
        |name: &&String| named.is_empty() || name.rsplit_once('@').is_some_and(|(stem, _)| stem == named);
    match configured.iter().filter(fits).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ if configured.is_empty() => Err(Error::NoInstance),
        _ => Err(Error::Instance(configured.to_vec())),
    }
}

pub(super) fn resource(provider: &ProviderSchema, name: &str) -> Result<Arc<Schema>, Error> {
    provider.resources.get(name).cloned().ok_or_else(|| match name {
        "" => Error::NoType,
        _ => Error::Type {
            name: format!("{name:.LONGEST_NAME$}"),
            hint: hint(name, provider.resources.keys()),
        },
    })
}

/// The end of a message about an unknown name. Case and underscores count for nothing, since a manifest's
/// camelCase is the likeliest mistake.
pub(super) fn hint<'a>(wanted: &str, known: impl IntoIterator<Item = &'a String>) -> String {
    let fold = |name: &str| format!("{name:.LONGEST_NAME$}").to_lowercase().replace(['_', '-'], "");
    let wanted = fold(wanted);
    let scored =
        known.into_iter().map(|name| (strsim::normalized_damerau_levenshtein(&wanted, &fold(name)), name));
    let nearest = scored.max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, name)| format!("; the nearest is {name:?}")).unwrap_or_default()
}
