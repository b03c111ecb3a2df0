//! Terraform's values and paths, as a manifest would spell them.

use trestle_proto::{MASK, Path, Scrubber, Step, Value};

use super::identity::EXTERNAL_NAME_PATH;
use super::manifest::join;
use crate::api::kinds::layout::{Node, Role};
use crate::api::{Json, Kind};
use crate::profile::Form;

#[derive(Clone, Copy)]
struct View<'a> {
    form: Form,
    /// Whether sensitive values are masked, rather than left out.
    masks: bool,
    /// A text that holds one of these secrets is left out.
    copies: &'a Scrubber,
}

impl Kind {
    /// The state without nulls, secrets or `copies` of them, in the form of the version that wrote the spec.
    pub fn at_provider(&self, state: &Value, object: &Json, copies: &Scrubber) -> Json {
        let view = View { form: self.written_form(object), masks: false, copies };
        let mut shown = view.of(&self.layout, state).unwrap_or_else(|| Json::Object(Default::default()));
        // Without it a lost record could not be rebuilt, and the external name shows it anyway.
        if let Some(id) = state.attr("id").as_str().filter(|_| {
            !self.from_secrets.is_empty() && self.layout.member("id").is_some_and(|id| !id.hidden)
        }) {
            shown["id"] = id.into();
        }
        shown
    }

    /// What an object's `atProvider` shows for a Terraform path. A list with no index stands for its first item, in
    /// either form.
    pub fn shown_at<'a>(&self, object: &'a Json, path: &Path) -> Option<&'a Json> {
        let (mut node, mut json) = (&*self.layout, &object["status"]["atProvider"]);
        for step in &path.0 {
            if let Node::List(list) = node {
                let index = if let Step::Index(index) = step { *index } else { 0 };
                (node, json) = (&list.item, if json.is_array() { &json[index] } else { json });
            }
            if let Step::Key(key) = step {
                let (next, member) = node.step(step)?;
                (node, json) = (next, &json[member.map_or_else(|| key.clone(), |member| member.key())]);
            }
        }
        Some(json).filter(|json| !json.is_null() && *json != "")
    }

    /// A value found at `path`, with secrets masked.
    pub fn show(&self, path: &Path, part: &Value) -> Json {
        let view =
            View { form: self.versions[&self.names.version], masks: true, copies: &Scrubber::default() };
        match self.layout.follow(path) {
            _ if part.is_null() => Json::Null,
            (Some(node), members) if !members.iter().any(|(_, member)| member.hidden) => {
                view.of(node, part).unwrap_or_default()
            }
            _ => MASK.into(),
        }
    }

    /// The place in `object` that `path` comes from, or would.
    pub fn spell(&self, path: &Path, object: &Json) -> String {
        let (_, members) = self.layout.follow(path);
        let form = self.written_form(object);
        let within = |root: &str, json| spell(&self.layout, path, root, json, form);
        match members.iter().map(|(_, member)| member.role).find(|role| *role != Role::Input) {
            Some(Role::Name) => EXTERNAL_NAME_PATH.to_owned(),
            Some(_) => within("status.atProvider", &object["status"]["atProvider"]).0,
            None => {
                let (wanted, is_wanted) = within("spec.forProvider", &object["spec"]["forProvider"]);
                let (initial, is_initial) = within("spec.initProvider", &object["spec"]["initProvider"]);
                if is_initial && !is_wanted { initial } else { wanted }
            }
        }
    }

    /// Objects are always read in the storage version, so only `managedFields` tells which version wrote the spec.
    fn written_form(&self, object: &Json) -> Form {
        let writers = object["metadata"]["managedFields"].as_array().into_iter().flatten();
        let last = writers.filter(|writer| writer["fieldsV1"]["f:spec"].is_object()).max_by_key(|writer| {
            (writer["fieldsV1"]["f:spec"]["f:forProvider"].is_object(), writer["time"].as_str())
        });
        let version = last.unwrap_or(object)["apiVersion"].as_str().and_then(|api| api.rsplit('/').next());
        *version.and_then(|version| self.versions.get(version)).unwrap_or(&self.versions[&self.names.version])
    }
}

impl View<'_> {
    fn of(self, node: &Node, value: &Value) -> Option<Json> {
        Some(match (value, node) {
            (Value::Null, _) => return None,
            (Value::String(text), _) if self.copies.scrub(text) != *text => return None,
            (Value::Dynamic(_, inner), _) => return self.of(node, inner),
            (Value::Map(entries), Node::Object(object)) => {
                let fields = object.members.iter().filter_map(|(name, member)| {
                    let value = entries.get(name).filter(|value| !value.is_null())?;
                    let shown = if member.hidden {
                        self.masks.then(|| MASK.into())
                    } else {
                        self.of(&member.node, value)
                    };
                    Some((member.key(), shown?))
                });
                Json::Object(fields.collect())
            }
            (Value::Map(entries), _) => {
                let item = if let Node::Map(item) = node { item } else { &Node::Dynamic };
                Json::Object(
                    entries
                        .iter()
                        .filter_map(|(key, value)| Some((key.clone(), self.of(item, value)?)))
                        .collect(),
                )
            }
            (Value::List(items) | Value::Set(items), Node::List(list))
                if list.single && self.form == Form::Object && items.len() <= 1 =>
            {
                return self.of(&list.item, items.first()?);
            }
            (Value::List(items) | Value::Set(items), _) => {
                let item = if let Node::List(list) = node { &list.item } else { &Node::Dynamic };
                items.iter().filter_map(|value| self.of(item, value)).collect()
            }
            (scalar, _) => scalar.to_plain_json(),
        })
    }
}

/// The path beneath `root`, and whether `json` has something there.
fn spell(layout: &Node, path: &Path, root: &str, mut json: &Json, form: Form) -> (String, bool) {
    let (mut text, mut node) = (root.to_owned(), layout);
    for step in &path.0 {
        let (next, member) = node.step(step).unwrap_or((&Node::Dynamic, None));
        match (step, member) {
            (Step::Key(_), Some(member)) => {
                let given = member.keys().into_iter().find(|key| !json[key].is_null());
                let key = given.unwrap_or_else(|| member.key());
                (text, json) = (join(&text, &key), &json[&key]);
                // What follows is inside a Secret or another object, not in this manifest.
                if member.secret || key != member.name {
                    break;
                }
            }
            (Step::Key(key), None) => (text, json) = (join(&text, key), &json[key]),
            (Step::Index(index), _) => {
                let single = matches!(node, Node::List(list) if list.single);
                if !single || json.is_array() || (json.is_null() && form == Form::List) {
                    (text, json) = (format!("{text}[{index}]"), &json[index]);
                }
            }
        }
        node = next;
    }
    (text, !json.is_null())
}
