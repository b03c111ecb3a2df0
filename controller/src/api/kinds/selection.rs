//! Which types and groups the flags choose, and whether their kinds can be served together.

use std::collections::{BTreeMap, BTreeSet};

use globset::Glob;

use super::catalog::Catalog;
use super::names;

/// A flag that chooses types, and its word for one.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    name: &'static str,
    noun: &'static str,
}

pub const RESOURCES: Flag = Flag { name: "--resources", noun: "resource type" };
pub const DATA_SOURCES: Flag = Flag { name: "--data-sources", noun: "data source" };

#[derive(Debug, thiserror::Error)]
pub enum CatalogError {
    #[error("{} is empty: name {}s, or globs such as 'random_*'", .0.name, .0.noun)]
    NoGlobs(Flag),
    #[error("{}: {}", .0.name, .1)]
    BadGlob(Flag, globset::Error),
    #[error("{}: no provider offers any {}, so '{}' matches nothing", .0.name, .0.noun, .1)]
    NoTypes(Flag, String),
    #[error("{}: '{glob}' matches no {}; the nearest are {}", flag.name, flag.noun, nearest.join(", "))]
    NoMatch { flag: Flag, glob: String, nearest: Vec<String> },
    #[error("--api-groups leaves no kind to serve; the kinds are beneath {}", .0.join(", "))]
    NoGroup(Vec<String>),
    #[error("{owner}: Kubernetes does not take the name '{name}'; give another in a profile")]
    BadName { owner: String, name: String },
    #[error(
        "{first} and {second} would both be '{name}' in {group}; leave one out of --resources, \
         or give it another kind in a profile"
    )]
    Collision { first: String, second: String, name: String, group: String },
}

impl Catalog {
    /// Leaves out the kinds that are in none of these groups, nor beneath one, unless there are no groups.
    pub fn keep_groups(&mut self, groups: &[String]) -> Result<(), CatalogError> {
        let groups =
            Vec::from_iter(groups.iter().map(|group| group.trim()).filter(|group| !group.is_empty()));
        if groups.is_empty() {
            return Ok(());
        }
        let roots = BTreeSet::from_iter(self.kinds.iter().map(|kind| kind.config_group.clone()));
        self.kinds.retain(|kind| groups.iter().any(|group| names::is_within(&kind.names.group, group)));
        self.drop_unused_configs();
        if self.kinds.is_empty() { Err(CatalogError::NoGroup(roots.into_iter().collect())) } else { Ok(()) }
    }

    /// Leaves out a profile's kinds for the types that are also served by rule. False if there are none.
    pub fn keep_by_rule(&mut self) -> bool {
        let before = self.kinds.len();
        self.kinds.retain(|kind| !kind.is_also_by_rule);
        self.drop_unused_configs();
        self.kinds.len() < before
    }

    fn drop_unused_configs(&mut self) {
        self.config_kinds
            .retain(|config| self.kinds.iter().any(|kind| kind.config_group == config.names.group));
    }

    /// The API server accepts a CRD whose names clash with another's, and then never serves it.
    pub(super) fn check_names(&self) -> Result<(), CatalogError> {
        let configs = self
            .config_kinds
            .iter()
            .map(|kind| (&kind.names, format!("the {} of {}", kind.names.kind, kind.provider)));
        let kinds = self.kinds.iter().map(|kind| match kind.entry.origin.as_str() {
            "" => (&kind.names, kind.qualified_type()),
            origin => (&kind.names, format!("{} ({origin})", kind.type_name)),
        });
        let mut owners = BTreeMap::new();
        for (names, owner) in configs.chain(kinds) {
            if let Some(name) = names.invalid() {
                return Err(CatalogError::BadName { owner, name: name.to_owned() });
            }
            let claims = [
                names.kind.clone(),
                format!("{}List", names.kind),
                names.kind.to_lowercase(),
                names.plural.clone(),
            ];
            for name in BTreeSet::from(claims) {
                if let Some(first) = owners.insert((&names.group, name.clone()), owner.clone()) {
                    return Err(CatalogError::Collision {
                        first,
                        second: owner,
                        name,
                        group: names.group.clone(),
                    });
                }
            }
        }
        Ok(())
    }
}

/// The types that each glob matches.
pub fn choose<'a>(
    types: impl Iterator<Item = &'a String> + Clone,
    globs: &'a [String],
    flag: Flag,
) -> Result<BTreeMap<&'a str, Vec<&'a str>>, CatalogError> {
    let types = || types.clone().map(String::as_str);
    let mut matches = BTreeMap::new();
    for glob in globs.iter().map(|glob| glob.trim()).filter(|glob| !glob.is_empty()) {
        let matcher = Glob::new(glob).map_err(|error| CatalogError::BadGlob(flag, error))?.compile_matcher();
        let found: Vec<_> = types().filter(|name| matcher.is_match(name)).collect();
        if found.is_empty() {
            let nearest: Vec<_> = names::nearest(glob, types(), 3).into_iter().map(str::to_owned).collect();
            let glob = glob.to_owned();
            return Err(if nearest.is_empty() {
                CatalogError::NoTypes(flag, glob)
            } else {
                CatalogError::NoMatch { flag, glob, nearest }
            });
        }
        matches.insert(glob, found);
    }
    if matches.is_empty() { Err(CatalogError::NoGlobs(flag)) } else { Ok(matches) }
}
