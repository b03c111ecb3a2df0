//! The one text pattern: for a profile's IDs, external names and connection keys, and for a manifest's templates.
//!
//! `{external_name}`, `{attr:PATH}`, `{provider:SETTING}`, `{index:LIST}` and `{VARIABLE}` are holes, each
//! with optional filters, as in `{attr:location|lower}`. `{{` and `}}` are braces.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use regex::Regex;
use serde::Deserialize;

use super::format::{Abridged, Short};

/// What any part of a URL must have escaped.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Template(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Text(String),
    Hole(Source, Vec<Filter>),
    Var(String, Vec<Filter>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    ExternalName,
    Attr(String),
    Provider(String),
    /// A path in the document at the profile's `discovery` URL.
    Discovered(String),
    Index(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Filter {
    Lower,
    NoSpaces,
    Base64,
    Base64Decode,
    Json,
    Url,
}

/// Why a template has no value.
#[derive(Debug, PartialEq)]
pub enum Gap {
    Missing(Source),
    /// The value that came from this source is not what a capture, a table or a filter takes.
    Unfit(Option<Source>, String),
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Vars(BTreeMap<String, Arc<Short<Var>>>);

/// A named template, optionally narrowed by a capture and then looked up in a table.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Var {
    from: Template,
    /// As `default`, but a template.
    otherwise: Option<Template>,
    /// The value is the first group, or the whole match.
    capture: Option<Pattern>,
    #[serde(default)]
    table: BTreeMap<String, String>,
    /// The value when a hole of `from` is empty.
    default: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(pub Regex);

type Lookup<'a> = &'a dyn Fn(&Source) -> Option<String>;

impl Template {
    pub fn render(&self, vars: &Vars, lookup: Lookup) -> Result<String, Gap> {
        let var = |name: &str| vars.0[name].render(vars, lookup);
        self.join(&var, lookup)?.ok_or_else(|| self.unfit(vars, "be text in base64".into()))
    }

    /// For a template that has only variables, each of which is given. None if one is not what its filter takes.
    pub fn fill(&self, values: &BTreeMap<&str, String>) -> Option<String> {
        self.join(&|name| Ok(values[name].clone()), &|_| None).ok()?
    }

    /// None if it has any other hole.
    pub fn variables(&self) -> Option<Vec<&str>> {
        let holes = self.0.iter().filter(|part| !matches!(part, Part::Text(_)));
        holes.map(|part| if let Part::Var(name, _) = part { Some(name.as_str()) } else { None }).collect()
    }

    fn join(&self, var: &dyn Fn(&str) -> Result<String, Gap>, lookup: Lookup) -> Result<Option<String>, Gap> {
        let each = self.0.iter().map(|part| {
            let (value, filters) = match part {
                Part::Text(literal) => (literal.clone(), &[][..]),
                Part::Hole(source, filters) => {
                    (lookup(source).ok_or_else(|| Gap::Missing(source.clone()))?, &filters[..])
                }
                Part::Var(name, filters) => (var(name)?, &filters[..]),
            };
            Ok(filters.iter().try_fold(value, |value, filter| filter.apply(&value)))
        });
        each.collect()
    }

    /// Every hole, those of variables included.
    pub fn sources<'a>(&'a self, vars: &'a Vars) -> Vec<&'a Source> {
        let of = |part: &'a Part| match part {
            Part::Text(_) => Vec::new(),
            Part::Hole(source, _) => vec![source],
            Part::Var(name, _) => vars.0[name].templates().flat_map(|it| it.sources(vars)).collect(),
        };
        self.0.iter().flat_map(of).collect()
    }

    pub fn uses(&self, source: &Source, vars: &Vars) -> bool {
        self.sources(vars).contains(&source)
    }

    /// The part of `id` that stands where this template has `{external_name}`. Clouds change the case of IDs.
    pub fn cut_external_name<'a>(&self, id: &'a str) -> Option<&'a str> {
        let at = self.0.iter().position(|part| matches!(part, Part::Hole(Source::ExternalName, _)))?;
        let folded = id.to_ascii_lowercase();
        let end = match self.0.get(at + 1) {
            None => id.len(),
            Some(Part::Text(after)) => folded.rfind(&after.to_ascii_lowercase())?,
            Some(_) => return None,
        };
        let start = match self.0[..at].last() {
            None => 0,
            Some(Part::Text(before)) => folded[..end].rfind(&before.to_ascii_lowercase())? + before.len(),
            Some(_) => return None,
        };
        Some(&id[start..end])
    }

    /// The other methods rely on this: each variable is defined, and none in terms of itself.
    pub(super) fn check(&self, vars: &Vars) -> Result<(), String> {
        self.check_within(vars, &[])
    }

    fn check_within(&self, vars: &Vars, within: &[&str]) -> Result<(), String> {
        for part in &self.0 {
            let Part::Var(name, _) = part else { continue };
            if within.contains(&name.as_str()) {
                return Err(format!("{{{name}}} is defined in terms of itself"));
            }
            let var = vars.0.get(name).ok_or_else(|| {
                format!("{{{name}}} is not defined under `vars`; for an attribute, write {{attr:{name}}}")
            })?;
            var.templates().try_for_each(|it| it.check_within(vars, &[within, &[name.as_str()]].concat()))?;
        }
        Ok(())
    }

    fn unfit(&self, vars: &Vars, wanted: String) -> Gap {
        Gap::Unfit(self.sources(vars).first().copied().cloned(), wanted)
    }
}

impl Var {
    fn templates(&self) -> impl Iterator<Item = &Template> {
        std::iter::once(&self.from).chain(&self.otherwise)
    }

    fn render(&self, vars: &Vars, lookup: Lookup) -> Result<String, Gap> {
        let mut value = match (self.from.render(vars, lookup), &self.otherwise, &self.default) {
            (Err(Gap::Missing(_)), Some(otherwise), _) => return otherwise.render(vars, lookup),
            (Err(Gap::Missing(_)), _, Some(default)) => return Ok(default.clone()),
            (rendered, ..) => rendered?,
        };
        if let Some(Pattern(regex)) = &self.capture {
            let found = regex.captures(&value).and_then(|groups| groups.get(1).or(groups.get(0)));
            value = found.ok_or_else(|| self.from.unfit(vars, format!("match {regex}")))?.as_str().to_owned();
        }
        if self.table.is_empty() {
            return Ok(value);
        }
        self.table.get(&value).cloned().ok_or_else(|| {
            let known: Vec<_> = self.table.keys().map(String::as_str).collect();
            self.from.unfit(vars, format!("be one of {}", known.join(", ")))
        })
    }
}

impl Vars {
    pub(super) fn extend(&mut self, over: Vars) {
        self.0.extend(over.0);
    }

    pub(super) fn inherit(&mut self, under: &Vars) {
        for (name, var) in &under.0 {
            self.0.entry(name.clone()).or_insert_with(|| var.clone());
        }
    }
}

impl Filter {
    fn apply(self, text: &str) -> Option<String> {
        Some(match self {
            Filter::Lower => text.to_lowercase(),
            Filter::NoSpaces => text.replace(' ', ""),
            Filter::Base64 => STANDARD.encode(text),
            Filter::Base64Decode => String::from_utf8(STANDARD.decode(text).ok()?).ok()?,
            Filter::Json => serde_json::Value::from(text).to_string(),
            Filter::Url => utf8_percent_encode(text, RESERVED).to_string(),
        })
    }
}

impl FromStr for Template {
    type Err = String;
    fn from_str(mut rest: &str) -> Result<Self, String> {
        let (mut parts, mut text) = (Vec::new(), String::new());
        while let Some(at) = rest.find(['{', '}']) {
            text += &rest[..at];
            rest = &rest[at..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                text += &rest[..1];
                rest = &rest[2..];
                continue;
            }
            let (inside, after) = rest
                .strip_prefix('{')
                .and_then(|opened| opened.split_once('}'))
                .ok_or("a brace has no partner; write {{ or }} for the brace itself")?;
            parts.extend((!text.is_empty()).then(|| Part::Text(std::mem::take(&mut text))));
            parts.push(hole(inside)?);
            rest = after;
        }
        text += rest;
        parts.extend((!text.is_empty()).then_some(Part::Text(text)));
        Ok(Template(parts))
    }
}

fn hole(inside: &str) -> Result<Part, String> {
    let mut words = inside.split('|').map(str::trim);
    let head = words.next().unwrap_or_default();
    let filter = |word| match word {
        "lower" => Ok(Filter::Lower),
        "no_spaces" => Ok(Filter::NoSpaces),
        "base64" => Ok(Filter::Base64),
        "base64_decode" => Ok(Filter::Base64Decode),
        "json" => Ok(Filter::Json),
        "url" => Ok(Filter::Url),
        _ => {
            Err(format!("`{word}` is not a filter; use lower, no_spaces, base64, base64_decode, json or url"))
        }
    };
    let filters = words.map(filter).collect::<Result<_, _>>()?;
    let source = match head.split_once(':').map(|(kind, path)| (kind.trim(), path.trim().to_owned())) {
        None if head == "external_name" => Source::ExternalName,
        None => return Ok(Part::Var(head.to_owned(), filters)),
        Some(("attr", path)) => Source::Attr(path),
        Some(("provider", path)) => Source::Provider(path),
        Some(("discovered", path)) => Source::Discovered(path),
        Some(("index", path)) => Source::Index(path),
        Some((kind, _)) => {
            return Err(format!("`{kind}:` is not known; use attr:, provider:, discovered: or index:"));
        }
    };
    Ok(Part::Hole(source, filters))
}

impl TryFrom<String> for Template {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl Abridged for Var {}

impl FromStr for Var {
    type Err = String;
    fn from_str(from: &str) -> Result<Self, String> {
        Ok(Var { from: from.parse()?, otherwise: None, capture: None, table: BTreeMap::new(), default: None })
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex::Error;
    fn try_from(text: String) -> Result<Self, regex::Error> {
        Regex::new(&text).map(Pattern)
    }
}
