//! `spec.valuesFrom` and `spec.dependsOn`. They are only read here: fetching what they name takes the cluster.

use std::collections::{BTreeMap, BTreeSet};

use trestle_proto::{Path, Step, Value};

use super::field;
use super::input::Input;
use super::manifest::{Cursor, SpecError};
use super::secret::{Reach, SecretName, Wanted};
use crate::api::kinds::layout::Node;
use crate::api::{Json, Kind, Names};
use crate::object::Key;
use crate::profile::Template;

pub const VALUES_FROM: &str = "valuesFrom";
pub const DEPENDS_ON: &str = "dependsOn";
/// The most entries of each, and sources of both together. Each source may need a watch.
pub const MAX_ENTRIES: usize = 256;

/// The values that ConfigMaps and managed objects give, by [`Source::entry`].
pub type Offered = BTreeMap<String, Json>;

/// A managed object, a ConfigMap or a Secret that a spec names.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Such as `spec.valuesFrom[0].from`.
    pub entry: String,
    pub api_version: String,
    pub kind: String,
    /// The one that is given, or else that of the object which names it.
    namespace: Option<String>,
    name: String,
    /// A key of a ConfigMap or a Secret, or a path under `status.atProvider`. `dependsOn` has none.
    field: Option<String>,
}

/// One entry of `valuesFrom`.
#[derive(Clone, Debug)]
pub struct Supplied {
    pub entry: String,
    /// With none, there is one source, and its value keeps its type.
    pub template: Option<Template>,
    /// By variable.
    pub sources: BTreeMap<String, Source>,
}

impl Source {
    fn read(at: &Cursor, reach: Reach, has_field: bool) -> Result<Source, SpecError> {
        let known = ["apiVersion", "kind", "name", "namespace", "field"];
        at.only(&known[..known.len() - usize::from(!has_field)])?;
        let (kind, version, named) = (at.get("kind").name()?, at.get("apiVersion"), at.get("namespace"));
        let is_core = ["ConfigMap", "Secret"].contains(&kind.as_str());
        let api_version = match version.json {
            Json::Null if is_core => "v1",
            _ => version.string()?,
        };
        let has_group = api_version
            .split_once('/')
            .is_some_and(|(group, version)| !group.is_empty() && !version.is_empty());
        if !(has_group || (api_version == "v1" && is_core)) {
            return Err(
                at.error("must name a ConfigMap, a Secret, or a managed resource with its group and version")
            );
        }
        let namespace = match reach {
            Reach::Anywhere => named.given().map(|at| at.name()).transpose()?,
            Reach::Own(own) | Reach::Overridden(own) if named.json.is_null() || named.json == own => {
                Some(own.to_owned())
            }
            _ => {
                return Err(named.error(
                    "must be left out: a namespaced object reaches only its own namespace, and cluster-scoped managed resources",
                ));
            }
        };
        let field = has_field.then(|| at.get("field").name()).transpose()?;
        let (entry, name) = (at.path.clone(), at.get("name").name()?);
        let source = Source { entry, api_version: api_version.to_owned(), kind, namespace, name, field };
        match source.core_names() {
            Some(names) => source.key(&names).map(drop)?,
            None => source.steps().map(drop)?,
        }
        Ok(source)
    }

    pub fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }

    /// Of a ConfigMap or a Secret.
    pub fn core_names(&self) -> Option<Names> {
        let (group, kind, version) = (String::new(), self.kind.clone(), self.api_version.clone());
        let plural = format!("{}s", kind.to_lowercase());
        self.group().is_empty().then_some(Names { group, kind, plural, version, namespaced: true })
    }

    pub fn key(&self, names: &Names) -> Result<Key, SpecError> {
        if names.namespaced && self.namespace.is_none() {
            return Err(self.error("namespace", format!("is missing: a {} is in a namespace", self.kind)));
        }
        Ok(Key::new(names, self.namespace.as_deref(), &self.name))
    }

    pub(super) fn secret(&self) -> Option<(Wanted, Option<&String>)> {
        let secret = SecretName { namespace: self.namespace.clone()?, name: self.name.clone() };
        let wanted = Wanted { field: self.entry.clone(), secret };
        (self.api_version == "v1" && self.kind == "Secret").then_some((wanted, self.field.as_ref()))
    }

    /// Refuses a field that an object of this kind would never show.
    pub fn check_field(&self, kind: &Kind) -> Result<(), SpecError> {
        let path =
            field::locate(&kind.layout, &self.steps()?, |_| true).map_err(|why| self.error("field", why))?;
        match kind.layout.follow(&path).1.iter().any(|(_, member)| member.hidden) {
            false => Ok(()),
            true => Err(self.error(
                "field",
                format!(
                    "is sensitive: give the {} a writeConnectionSecretToRef, and name the key {} of that Secret here",
                    self.kind,
                    kind.connection_key(&path)
                ),
            )),
        }
    }

    /// Its value in the object, if it asks for one. An error continues a sentence about the object.
    pub fn value(&self, object: &Json) -> Result<Option<Json>, String> {
        let Some(text) = &self.field else { return Ok(None) };
        let found = match self.group() {
            "" => {
                field::pick(&object["data"], std::slice::from_ref(text)).map_err(|why| format!("data {why}"))
            }
            _ => field::pick(&object["status"]["atProvider"], &field::parse(text)?)
                .map_err(|why| format!("status.atProvider {why}")),
        };
        found.cloned().map(Some)
    }

    fn steps(&self) -> Result<Vec<String>, SpecError> {
        self.field.as_deref().map_or(Ok(Vec::new()), field::parse).map_err(|why| self.error("field", why))
    }

    fn error(&self, field: &str, problem: String) -> SpecError {
        SpecError::new(format!("{}.{field}", self.entry), problem)
    }
}

impl Supplied {
    /// With the path that it fills.
    fn read(root: &Node, at: &Cursor, reach: Reach) -> Result<(Path, Supplied), SpecError> {
        at.only(&["to", "from", "template", "vars"])?;
        let to = at.get("to");
        let located =
            field::parse(to.string()?).and_then(|steps| field::locate(root, &steps, field::is_input));
        let path = located.map_err(|why| to.error(why))?;
        let (template, sources) =
            match (at.get("from").given(), at.get("template").given(), at.get("vars").given()) {
                (Some(from), None, None) => {
                    (None, BTreeMap::from([(String::new(), Source::read(&from, reach, true)?)]))
                }
                (None, Some(text), _) => {
                    let (template, used) = field::template(&text)?;
                    (Some(template), variables(&at.get("vars"), &used, reach)?)
                }
                _ => return Err(at.error("must have either from, or template and vars")),
            };
        Ok((path, Supplied { entry: at.path.clone(), template, sources }))
    }

    pub fn is_secret(&self) -> bool {
        self.sources.values().any(|source| source.secret().is_some())
    }
}

fn variables(at: &Cursor, used: &[String], reach: Reach) -> Result<BTreeMap<String, Source>, SpecError> {
    if let Some(name) = used.iter().find(|name| at.json[name].is_null()) {
        return Err(at.error(format!(
            "lacks {name}, which the template uses: add it, or write {{{{ and }}}} for braces"
        )));
    }
    let given: Vec<_> =
        at.clone().given().map(|at| at.entries().map(Vec::from_iter)).transpose()?.unwrap_or_default();
    let used = BTreeSet::from_iter(used);
    let read = |(name, at): (&String, Cursor)| match used.contains(name) {
        true => Ok((name.clone(), Source::read(&at, reach, true)?)),
        false => Err(at.error(format!("is not used: put {{{name}}} into the template, or remove it"))),
    };
    given.into_iter().map(read).collect()
}

fn entries<'a>(spec: &Cursor<'a>, name: &str) -> Result<Vec<Cursor<'a>>, SpecError> {
    let Some(at) = spec.get(name).given() else { return Ok(Vec::new()) };
    let entries: Vec<_> = at.items()?.collect();
    match entries.len() {
        count if count > MAX_ENTRIES => {
            Err(at.error(format!("has {count} entries, but takes at most {MAX_ENTRIES}")))
        }
        _ => Ok(entries),
    }
}

/// Puts each entry of `valuesFrom` into the input. Returns every source that the spec names.
pub fn supply(root: &Node, input: &mut Input, spec: &Cursor, reach: Reach) -> Result<Vec<Source>, SpecError> {
    let mut sources = Vec::new();
    for at in entries(spec, VALUES_FROM)? {
        let (path, supplied) = Supplied::read(root, &at, reach)?;
        sources.extend(supplied.sources.values().cloned());
        let whole = insert(root, Some(input.clone()), &path.0, Input::Supplied(Box::new(supplied)));
        *input = whole.map_err(|why| at.get("to").error(why))?;
    }
    for at in entries(spec, DEPENDS_ON)? {
        sources.push(Source::read(&at, reach, false)?);
    }
    match sources.len() {
        count if count > MAX_ENTRIES => {
            Err(spec.error(format!("names {count} sources, but takes at most {MAX_ENTRIES}")))
        }
        _ => Ok(sources),
    }
}

/// Each entry that can be read, whatever else is wrong with the spec.
pub fn readable(root: &Node, spec: &Cursor, reach: Reach) -> Vec<(Path, Supplied)> {
    let entries = entries(spec, VALUES_FROM).unwrap_or_default();
    entries.iter().filter_map(|at| Supplied::read(root, at, reach).ok()).collect()
}

/// `given`, with the leaf at the end of these steps. An error continues a sentence about the path.
pub(super) fn insert(
    node: &Node,
    given: Option<Input>,
    steps: &[Step],
    leaf: Input,
) -> Result<Input, String> {
    const TWICE: &str = "names a path that is given twice: remove this entry, or the other value";
    let Some((step, rest)) = steps.split_first() else {
        return if given.is_none() { Ok(leaf) } else { Err(TWICE.to_owned()) };
    };
    let (child, _) = node.step(step).expect("the path was found in this layout");
    let empty = || if let Step::Index(_) = step { Input::Items(Vec::new()) } else { Input::none() };
    match (given.map_or_else(empty, opened), step) {
        (Input::Entries(mut entries), step) => {
            let key = match step {
                Step::Key(key) => key.clone(),
                Step::Index(index) => index.to_string(),
            };
            let entry = insert(child, entries.remove(&key), rest, leaf)?;
            entries.insert(key, entry);
            Ok(Input::Entries(entries))
        }
        (Input::Items(mut items), Step::Index(index)) => {
            let max = match node {
                Node::List(list) if list.single => 1,
                Node::List(list) if list.max > 0 => list.max,
                _ => usize::MAX,
            };
            if *index >= max {
                return Err(format!("has the index {index}, in a list that takes at most {max}"));
            }
            if *index > items.len() {
                return Err(format!(
                    "has the index {index}, in a list of {}: give the items before it first",
                    items.len()
                ));
            }
            let item = insert(child, (*index < items.len()).then(|| items.remove(*index)), rest, leaf)?;
            items.insert(*index, item);
            Ok(Input::Items(items))
        }
        _ => Err(TWICE.to_owned()),
    }
}

/// A value of no fixed type is read whole. To take a value into it, it is split by one level.
fn opened(input: Input) -> Input {
    let Input::Value(value @ Value::Dynamic(..)) = &input else { return input };
    let part = |json: &Json| Input::Value(Value::infer(json));
    match value.to_plain_json() {
        Json::Array(items) => Input::Items(items.iter().map(part).collect()),
        Json::Object(entries) => {
            Input::Entries(entries.iter().map(|(key, json)| (key.clone(), part(json))).collect())
        }
        _ => input,
    }
}
