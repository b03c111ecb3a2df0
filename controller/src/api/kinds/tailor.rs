//! Fits a layout and a schema to what a profile says. Whatever names a missing attribute is left out, and
//! reported, since a provider's schema changes more often than its profile.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use trestle_proto::{Block, Schema, Shape};

use super::layout::{Member, Node, Role, SECRET_SUFFIX};
use super::names;
use crate::api::convert::reference::Link;
use crate::profile::{Entry, ProviderSettings, Ref, Source, Template};

/// The layout of a resource type. `entry` loses the rules that cannot work with this schema.
pub fn resource(
    schema: &Schema,
    entry: &mut Entry,
    shared_refs: &BTreeMap<String, Ref>,
    warn: &mut dyn FnMut(String),
) -> Node {
    let mut root = Node::of_block(&schema.block);
    // SDKv2 declares `id` optional, but never accepts a configured one.
    if schema.block.fields.get("id").is_some_and(|id| id.optional && id.computed) {
        edit(&mut root, "id", &mut |id| id.role = Role::Output);
    }
    let mut apply = |rule: &str, path: &str, change: &mut dyn FnMut(&mut Member)| {
        if !edit(&mut root, path, change) {
            warn(lacking(rule, path));
        }
    };
    if let Some(path) = entry.name_field() {
        // With `assigned` there is no external name before the create, so the spec may still set the attribute.
        let role = if entry.assigned { Role::Input } else { Role::Name };
        apply("name_field", path, &mut |member| member.role = role);
    }
    for path in &entry.status_only {
        apply("status_only", path, &mut |member| member.role = Role::Output);
    }
    for path in &entry.max_one {
        apply("max_one", path, &mut make_single);
    }
    for path in &entry.sensitive {
        apply("sensitive", path, &mut make_secret);
    }
    for path in &entry.sensitive_in_status {
        apply("sensitive_in_status", path, &mut |member| member.hidden = true);
    }
    for (path, keys) in &entry.merge_keys {
        apply("merge_keys", path, &mut |member| {
            if let Node::List(list) = &mut member.node {
                list.merge_keys =
                    keys.iter().map(|(key, default)| (names::field(key), default.clone())).collect();
            }
        });
    }
    for path in &entry.no_late_init {
        apply("no_late_init", path, &mut |_| ());
    }
    for (path, name) in &entry.field_names {
        apply("field_names", path, &mut |member| {
            member.name =
                name.strip_suffix(SECRET_SUFFIX).filter(|_| member.secret).unwrap_or(name).to_owned();
        });
    }
    for (path, rule) in &entry.refs {
        apply("refs", path, &mut |member| member.link = Some(Link::new(rule, member).into()));
    }
    for (path, rule) in shared_refs.iter().filter(|(path, _)| !entry.refs.contains_key(*path)) {
        edit(&mut root, path, &mut |member| member.link = Some(Link::new(rule, member).into()));
    }
    for path in entry.ignored_fields.iter().chain(entry.generated_passwords.values()) {
        let (parent, name) =
            path.rsplit_once('.').map_or((None, &**path), |(parent, name)| (Some(parent), name));
        let ignore = |node: &mut Node| {
            if let Some(object) = node.object_mut().filter(|object| !object.members.contains_key(name)) {
                object.ignored.insert(names::field(name));
            }
        };
        match parent {
            None => ignore(&mut root),
            Some(parent) if edit(&mut root, parent, &mut |member| ignore(&mut member.node)) => {}
            Some(_) => warn(lacking("ignored_fields", path)),
        }
    }

    let vars = &entry.vars;
    let mut fits = |rule: &str, template: &Template| {
        let missing = missing_attribute(&root, template.sources(vars));
        missing.map(|path| warn(lacking(rule, path))).is_none()
    };
    entry.id_if.retain(|_, id| fits("id_if", id));
    entry.lookup_id.take_if(|id| !fits("lookup_id", id));
    entry
        .connection_keys
        .retain(|key, rule| fits("connection_keys", key) && fits("connection_keys", &rule.value));
    entry.ignore_changes.retain(|attribute, rule| {
        let spelled = rule.reads_as.as_ref().and_then(|text| missing_attribute(&root, text.sources(vars)));
        let missing = (!schema.block.fields.contains_key(attribute))
            .then_some(attribute.as_str())
            .or(rule.when.keys().map(String::as_str).find(|path| root.member(path).is_none()))
            .or(spelled);
        missing.map(|path| warn(lacking("ignore_changes", path))).is_none()
    });
    let mut is_string = |rule: &str, name: &str, secret: bool| {
        let member = root.object().and_then(|root| root.members.get(name));
        let fits = member.is_some_and(|it| {
            matches!(it.node, Node::String) && it.role == Role::Input && it.secret == secret
        });
        if !fits {
            warn(lacking(rule, name));
        }
        fits
    };
    entry.defaults.retain(|name, _| is_string("defaults", name, false));
    entry.generated_passwords.retain(|name, _| is_string("generated_passwords", name, true));
    separate_names(&mut root, warn);
    root
}

/// Those of the paths that the schema has.
pub fn present<'a>(schema: &Schema, paths: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let has_attribute =
        |path: &&String| path.split('.').next().is_some_and(|it| schema.block.fields.contains_key(it));
    let paths = paths.into_iter().filter(has_attribute);
    paths.filter(|path| Node::of_block(&schema.block).member(path).is_some()).cloned().collect()
}

/// Reports the references that read what their target lacks. Their fields stay, so that manifests still apply.
pub fn check_targets(entry: &Entry, types: &BTreeMap<String, Arc<Schema>>, warn: &mut dyn FnMut(String)) {
    for (path, rule) in &entry.refs {
        if let Some((target, attribute)) = rule.to.split_once('.')
            && let Some(schema) = types.get(target)
            && !schema.block.fields.contains_key(attribute.split('.').next().unwrap_or(attribute))
        {
            warn(format!(
                "the reference for {path} reads {}, which this version of the provider lacks; give the value itself",
                rule.to
            ));
        }
    }
}

/// An attribute without which the entry's IDs cannot be made, and which the schema lacks.
pub fn missing_for_identity(schema: &Schema, entry: &Entry) -> Option<String> {
    let root = Node::of_block(&schema.block);
    let sources =
        entry.id.iter().chain(&entry.external_name).flat_map(|id| id.sources(&entry.vars)).collect();
    let name_field = entry.name_field().filter(|name| !schema.block.fields.contains_key(*name));
    name_field.or(missing_attribute(&root, sources)).map(str::to_owned)
}

/// The layout of the provider's own block.
pub fn provider(schema: &Schema, settings: &ProviderSettings, warn: &mut dyn FnMut(String)) -> Node {
    let mut root = Node::of_block(&schema.block);
    for path in &settings.max_one {
        if !edit(&mut root, path, &mut make_single) {
            warn(lacking("settings.max_one", path));
        }
    }
    for path in &settings.sensitive {
        if !edit(&mut root, path, &mut make_secret) {
            warn(lacking("settings.sensitive", path));
        }
    }
    separate_names(&mut root, warn);
    root
}

pub fn with_hidden(layout: &Node, paths: &[String]) -> Node {
    let mut layout = layout.clone();
    for path in paths {
        edit(&mut layout, path, &mut |member| member.hidden = true);
    }
    layout
}

/// The schema with more attributes marked sensitive, so that whatever masks or scrubs by schema covers them.
pub fn with_sensitive(schema: &Arc<Schema>, paths: &[String]) -> Arc<Schema> {
    fn mark(block: &mut Block, path: &str) {
        let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
        let Some(field) = block.fields.get_mut(name) else { return };
        match (&mut field.shape, rest) {
            (Shape::Nested(nested), Some(rest)) => mark(&mut nested.block, rest),
            // The parts of a plain attribute cannot be marked, so the whole attribute becomes sensitive.
            _ => field.sensitive = true,
        }
    }
    if paths.is_empty() {
        return schema.clone();
    }
    let mut block = schema.block.clone();
    paths.iter().for_each(|path| mark(&mut block, path));
    Arc::new(Schema::new(schema.version, block))
}

pub fn lacking(rule: &str, path: &str) -> String {
    format!("dropped the profile's {rule} rule for {path}, which this version of the provider lacks")
}

fn missing_attribute<'a>(root: &Node, sources: Vec<&'a Source>) -> Option<&'a str> {
    sources.into_iter().find_map(|source| match source {
        Source::Attr(path) | Source::Index(path) if root.member(path).is_none() => Some(path.as_str()),
        _ => None,
    })
}

fn make_secret(member: &mut Member) {
    (member.secret, member.hidden) = (true, true);
}

fn make_single(member: &mut Member) {
    if let Node::List(list) = &mut member.node {
        list.single = matches!(list.item, Node::Object(_));
    }
}

/// Changes the members at a dotted path, where `*` stands for every name. False if there is none.
fn edit(node: &mut Node, path: &str, change: &mut dyn FnMut(&mut Member)) -> bool {
    let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
    let Some(object) = node.object_mut() else { return false };
    let mut found = false;
    for (_, member) in object.members.iter_mut().filter(|(key, _)| name == "*" || *key == name) {
        match rest {
            Some(rest) => found |= edit(&mut member.node, rest, change),
            None => {
                change(member);
                found = true;
            }
        }
    }
    found
}

/// Where two attributes would share a field (`ip_v4` and `ip_v_4`), the later keeps its Terraform name.
fn separate_names(node: &mut Node, warn: &mut dyn FnMut(String)) {
    let Some(object) = node.object_mut() else { return };
    let mut taken = BTreeSet::new();
    for (attribute, member) in &mut object.members {
        if taken.contains(&member.name) || taken.contains(&member.key()) {
            warn(format!("the field {} is taken, so {attribute} keeps its Terraform name", member.key()));
            member.name = attribute.clone();
        }
        if member.keys().iter().skip(1).any(|key| taken.contains(key)) {
            warn(format!("dropped the reference for {attribute}, whose field names are taken"));
            member.link = None;
        }
        taken.extend(member.keys());
        taken.insert(member.name.clone());
        separate_names(&mut member.node, warn);
    }
}
