//! The objects of a history, and the accounts that they reach. All are of one kind.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value as Json;

use super::World;
use super::cloud::Site;
use super::provider::{IMPORT_PREFIX, Quirk};
use crate::cluster::Address;
use crate::object::Object;

pub const API_VERSION: &str = "sim.trestle.dev/v1alpha1";
pub const NAMESPACE: &str = "team";

/// An ordinary object.
pub const WEB: &str = "web";
/// Its `peer` refers to `web`.
pub const APP: &str = "app";
/// Its `size` comes from `web`'s.
pub const MIDDLE: &str = "middle";
/// Its `size` comes from `middle`'s and its `tier` from `web`'s size, so that the two are always to be the same.
pub const TOP: &str = "top";
/// Its external name is `web`'s. It has the second ProviderConfig, which may reach the same account.
pub const TWIN: &str = "twin";
/// It imports a server that somebody else made.
pub const HEIR: &str = "heir";
/// It only observes a server that somebody else made.
pub const ONLOOKER: &str = "onlooker";

pub const HOME_ACCOUNT: &str = "home";
pub const AWAY_ACCOUNT: &str = "away";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ids {
    Derivable,
    Assigned,
}

pub struct Cast {
    pub ids: Ids,
    /// Where the second ProviderConfig leads.
    pub second_account: &'static str,
    /// The latest object of each name, which may be gone.
    pub actors: BTreeMap<String, Actor>,
}

/// What has happened to one object since it was created.
#[derive(Default)]
pub struct Actor {
    /// By generation.
    pub specs: BTreeMap<i64, Json>,
    /// The generation that its deletion began.
    pub deleted_at: Option<i64>,
    /// The ids of plans.
    pub approved: BTreeSet<String>,
    /// The external name that a manifest in git would pin: the first that the controller wrote.
    pub pinned_name: Option<String>,
    /// A person has approved the destruction of what it names now, which makes that its own.
    pub may_destroy: bool,
    pub lost_its_record: bool,
    /// Tags from its spec have reached the cloud, or may have.
    pub gave_tags: bool,
    /// An update has failed or was lost, so the controller cannot know whether it took effect.
    pub update_failed: bool,
    /// The controller has removed its record while its policy was to leave the resource.
    pub orphaned: bool,
}

impl Actor {
    pub fn spec_at(&self, generation: i64) -> &Json {
        self.specs.range(..=generation).next_back().map_or(&Json::Null, |(_, spec)| spec)
    }
}

impl Cast {
    pub fn new(ids: Ids) -> Self {
        Self { ids, second_account: HOME_ACCOUNT, actors: BTreeMap::new() }
    }

    /// The kind, and its plural.
    pub fn kind(&self) -> (&'static str, &'static str) {
        if self.ids == Ids::Derivable { ("Named", "nameds") } else { ("Numbered", "numbereds") }
    }

    pub fn address(&self, name: &str) -> Address {
        Address::new(API_VERSION, self.kind().1, Some(NAMESPACE), name)
    }

    pub fn account(&self, name: &str) -> &'static str {
        if name == TWIN { self.second_account } else { HOME_ACCOUNT }
    }

    pub fn site(&self, name: &str, id: &str) -> Site {
        Site { account: self.account(name).to_owned(), id: id.to_owned() }
    }

    pub fn id_of(&self, external_name: &str) -> String {
        match self.ids {
            Ids::Derivable => format!("/{external_name}"),
            Ids::Assigned => external_name.trim_start_matches(IMPORT_PREFIX).to_owned(),
        }
    }

    /// The other object that has named the same resource, in the same account.
    pub fn rival(&self, name: &str) -> Option<&'static str> {
        let other = [(WEB, TWIN), (TWIN, WEB)].into_iter().find(|(one, _)| *one == name)?.1;
        (self.second_account == HOME_ACCOUNT && self.actors.contains_key(TWIN)).then_some(other)
    }
}

impl World {
    pub fn object(&self, name: &str) -> Option<Object> {
        self.store.get(&self.cast.address(name)).map(Object)
    }

    pub fn actor(&mut self, name: &str) -> &mut Actor {
        self.cast.actors.entry(name.to_owned()).or_default()
    }

    pub fn names(&self) -> Vec<String> {
        self.cast.actors.keys().cloned().collect()
    }

    /// The external name by which a person imports the server with this ID.
    pub fn external_name_of(&self, id: &str) -> String {
        let prefix = if self.provider.has(Quirk::ImportsByPath) { IMPORT_PREFIX } else { "" };
        format!("{prefix}{}", id.trim_start_matches('/'))
    }

    pub fn record_of(&self, name: &str) -> Option<Address> {
        let owner = format!("/{NAMESPACE}/{name}");
        let is_record = |secret: &Json| {
            secret["metadata"]["annotations"]["trestle.dev/object"]
                .as_str()
                .is_some_and(|of| of.ends_with(&owner))
        };
        self.store.objects.iter().find(|(_, secret)| is_record(secret)).map(|(address, _)| address.clone())
    }
}

pub fn secret_address(name: &str) -> Address {
    Address::new("v1", "secrets", Some(NAMESPACE), name)
}

pub fn connection_address(object: &str) -> Address {
    secret_address(&format!("{object}-connection"))
}

/// Each argument that the object takes from another's size, with that other.
pub fn sources(object: &str) -> &'static [(&'static str, &'static str)] {
    match object {
        MIDDLE => &[("size", WEB)],
        TOP => &[("size", MIDDLE), ("tier", WEB)],
        _ => &[],
    }
}
