//! A cloud of servers in several accounts, and whose each of them is.
//!
//! It rejects the size "bad", and the deletion of a server that has `deletion_protection`.

use std::collections::BTreeMap;

use tokio::time::Instant;
use trestle_proto::{Path, Value};

/// The tags that somebody else sets. No spec gives them, so a value says where it came from.
pub const FOREIGN_TAGS: &str = "foreign";

/// Each account numbers its servers from one, so an ID alone names none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub account: String,
    pub id: String,
}

/// What the invariants know of a server. The controller is never told.
#[derive(Clone, Debug, PartialEq)]
pub enum Keeper {
    Nobody,
    /// This object made it, changed it, or reported it as in order.
    Object(String),
    /// This object has abandoned it, or only names it.
    SparedBy(String),
}

#[derive(Clone)]
pub struct Server {
    pub site: Site,
    pub value: Value,
    pub keeper: Keeper,
    /// None for one that was there before the history began.
    pub made: Option<Instant>,
    /// The provider refused the last attempt to import it.
    pub import_refused: bool,
}

impl Server {
    pub fn is_kept_by(&self, name: &str) -> bool {
        matches!(&self.keeper, Keeper::Object(keeper) if keeper == name)
    }

    pub fn text(&self, name: &str) -> &str {
        text(&self.value, name)
    }
}

pub fn text<'a>(server: &'a Value, name: &str) -> &'a str {
    server.attr(name).as_str().unwrap_or_default()
}

pub fn is_on(server: &Value, name: &str) -> bool {
    *server.attr(name) == Value::Bool(true)
}

pub fn with(mut server: Value, name: &str, value: Value) -> Value {
    server.put(&Path::attr(name), value);
    server
}

pub fn string(text: &str) -> Value {
    Value::String(text.to_owned())
}

/// The attributes that are set, for the story.
pub fn describe(server: &Value) -> String {
    let Value::Map(attributes) = server else { return "nothing".to_owned() };
    let each = attributes.iter().filter_map(|(name, value)| match value {
        Value::String(text) => Some(format!("{name}={text}")),
        Value::Bool(true) => Some(name.clone()),
        _ => None,
    });
    format!("[{}]", each.collect::<Vec<_>>().join(" "))
}

#[derive(Default)]
pub struct Cloud {
    pub servers: BTreeMap<Site, Server>,
    /// What a server was until the given time.
    pub past: Vec<(Instant, Server)>,
    /// How many each account has made.
    made: BTreeMap<String, u32>,
}

impl Cloud {
    pub fn kept_by(&self, name: &str) -> Vec<&Server> {
        self.servers.values().filter(|server| server.is_kept_by(name)).collect()
    }

    pub fn add(&mut self, site: Site, value: Value, keeper: Keeper, made: Option<Instant>) {
        let value = with(value, "id", string(&site.id));
        self.servers.insert(site.clone(), Server { site, value, keeper, made, import_refused: false });
    }

    pub fn change(&mut self, site: &Site, name: &str, value: Value) {
        if let Some(server) = self.servers.get_mut(site) {
            self.past.push((Instant::now(), server.clone()));
            server.value.put(&Path::attr(name), value);
        }
    }

    pub fn remove(&mut self, which: impl Fn(&Server) -> bool) {
        let removed = self.servers.extract_if(.., |_, server| which(server));
        self.past.extend(removed.map(|(_, server)| (Instant::now(), server)));
    }

    /// With no `id`, the cloud assigns one.
    pub fn create(
        &mut self,
        account: &str,
        id: Option<String>,
        value: &Value,
        maker: &str,
    ) -> Result<&Server, String> {
        check_size(value)?;
        let made = self.made.entry(account.to_owned()).or_default();
        *made += 1;
        let site = Site { account: account.to_owned(), id: id.unwrap_or(format!("#{made}")) };
        let value = with(value.clone(), "token", string(&format!("token-{made}")));
        if self.servers.contains_key(&site) {
            return Err(format!("{} exists already", site.id));
        }
        self.add(site.clone(), value, Keeper::Object(maker.to_owned()), Some(Instant::now()));
        Ok(&self.servers[&site])
    }

    /// Takes the named attributes from `wanted`, and leaves the rest.
    pub fn update(&mut self, site: &Site, wanted: &Value, names: &[&str]) -> Result<&Server, String> {
        check_size(wanted)?;
        names.iter().for_each(|name| self.change(site, name, wanted.attr(name).clone()));
        self.servers.get(site).ok_or("it is gone".to_owned())
    }

    pub fn delete(&mut self, site: &Site) -> Result<(), String> {
        if self.servers.get(site).is_some_and(|server| is_on(&server.value, "deletion_protection")) {
            return Err("it is protected".to_owned());
        }
        self.remove(|server| server.site == *site);
        Ok(())
    }
}

fn check_size(server: &Value) -> Result<(), String> {
    if text(server, "size") == "bad" { Err("there is no such size".to_owned()) } else { Ok(()) }
}
