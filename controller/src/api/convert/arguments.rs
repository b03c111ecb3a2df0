//! A managed resource's arguments: `forProvider` over `initProvider`.

use std::sync::Arc;

use trestle_proto::{Field, Path, Schema, Value};

use super::identity::EXTERNAL_NAME_PATH;
use super::input::Input;
use super::manifest::{Cursor, SpecError};
use super::resolve::{Fetched, InputError, NUL, Resolved, is_cut, resolve};
use super::secret::{Reach, SecretKeys, SecretName, Wanted};
use super::source::{self, Source};
use crate::api::kinds::layout::Node;
use crate::api::kinds::names;
use crate::api::{Json, Kind, Reference};
use crate::object::EXTERNAL_NAME;
use crate::profile;

pub struct Arguments {
    layout: Arc<Node>,
    schema: Arc<Schema>,
    pub(in crate::api) input: Input,
    name_field: Option<Path>,
    /// What `valuesFrom` and `dependsOn` name.
    pub sources: Vec<Source>,
}

/// It has no `Debug`, since the configuration holds secrets.
#[derive(Clone)]
pub struct Desired {
    /// Whole, with omitted fields filled as the protocol wants.
    pub config: Value,
    /// Given only in `initProvider`.
    pub init_only: Vec<Path>,
    /// The parts of `init_only` that are null because a Secret or a reference is missing, each with what it waits for.
    pub unavailable: Vec<(Path, String)>,
    /// The texts that `valuesFrom` has taken from Secrets.
    pub from_secrets: Vec<String>,
}

impl Kind {
    /// Required fields are asked only of an object that may create or update.
    pub fn arguments(&self, object: &Json) -> Result<Arguments, SpecError> {
        let (spec, reach) = (Cursor::spec(object), Reach::of(object, self.names.namespaced));
        let initial = Input::block(&self.layout, spec.get("initProvider"), reach)?;
        let mut input = Input::block(&self.layout, spec.get("forProvider"), reach)?;
        let sources = source::supply(&self.layout, &mut input, &spec, reach)?;
        let mut input = input.over(initial, |input| Input::Initial(Box::new(input)));
        self.secret_shape(object)?;
        let name = &object["metadata"]["annotations"][EXTERNAL_NAME];
        self.fill_in_defaults(
            &mut input,
            name.as_str().map(str::to_owned).or_else(|| self.default_external_name(object)),
        );
        for at in [spec.get("forProvider"), spec.get("initProvider"), Cursor::new(name, EXTERNAL_NAME_PATH)] {
            refuse_nul(&at)?;
        }
        if self.is_lookup || self.rights(object).is_ok_and(|rights| rights.plans()) {
            input.check_complete(&self.layout, &spec.get("forProvider"))?;
        }
        Ok(Arguments {
            layout: self.layout.clone(),
            schema: self.schema.clone(),
            input,
            name_field: self.entry.name_field().map(Path::attr),
            sources,
        })
    }

    fn fill_in_defaults(&self, input: &mut Input, external_name: Option<String>) {
        let Input::Entries(given) = input else { return };
        let lookup =
            |hole: &profile::Source| external_name.clone().filter(|_| *hole == profile::Source::ExternalName);
        for (name, default) in &self.entry.defaults {
            if given.get(name).is_none_or(Input::is_blank)
                && let Ok(text) = default.render(&self.entry.vars, &lookup)
            {
                given.insert(name.clone(), Input::Value(Value::String(text)));
            }
        }
    }

    /// The keys of Secrets that are to get a password if they have none.
    pub fn generated_passwords(&self, object: &Json) -> Vec<(SecretName, String)> {
        let (fields, reach) =
            (Cursor::spec(object).get("forProvider"), Reach::of(object, self.names.namespaced));
        let key = |(attribute, flag): (&String, &String)| {
            let member = self.layout.member(attribute).filter(|_| fields.json[names::field(flag)] == true)?;
            Wanted::key(&fields.get(&member.key()), reach).ok().map(|(wanted, key)| (wanted.secret, key))
        };
        self.entry.generated_passwords.iter().filter_map(key).collect()
    }

    /// The configuration as far as `forProvider` spells it out, for a delete: by then the spec may be invalid and
    /// its Secrets gone. It is always an object, and whatever cannot be told is unknown.
    pub fn literal_config(&self, object: &Json) -> Value {
        let (spec, reach) = (Cursor::spec(object), Reach::of(object, self.names.namespaced));
        let read = |block| Input::lenient_block(&self.layout, &spec.get(block), reach);
        let mut input = read("forProvider");
        for (path, _) in source::readable(&self.layout, &spec, reach) {
            input =
                source::insert(&self.layout, Some(input.clone()), &path.0, Input::UNKNOWN).unwrap_or(input);
        }
        let mut input = input.over(read("initProvider"), |_| Input::UNKNOWN);
        input.leave_unknown(&Resolved::new());
        let resolved = resolve(&self.layout, &input, &Fetched::default());
        let config = resolved.map(|desired| desired.config);
        let field = |(name, field): (&String, &Field)| {
            let config = config.as_ref().ok().filter(|_| self.entry.name_field() != Some(name));
            let value = config.and_then(|config| config.attr(name).conform(&field.ty()).ok());
            (name.clone(), value.unwrap_or(Value::Unknown))
        };
        Value::Map(self.schema.block.fields.iter().map(field).collect())
    }

    /// Whether the pattern of the ID depends on which arguments are set, so that it cannot be made without them.
    pub fn arguments_choose_id(&self) -> bool {
        !self.entry.id_if.is_empty() || self.has_location()
    }
}

fn refuse_nul(at: &Cursor) -> Result<(), SpecError> {
    let refusal = || Err(at.error(NUL));
    match at.json {
        Json::String(text) if is_cut(text) => refusal(),
        Json::Object(entries) if entries.keys().any(|key| is_cut(key)) => refusal(),
        Json::Object(_) => at.entries()?.try_for_each(|(_, entry)| refuse_nul(&entry)),
        Json::Array(_) => at.items()?.try_for_each(|item| refuse_nul(&item)),
        _ => Ok(()),
    }
}

impl Arguments {
    pub fn secrets(&self) -> SecretKeys {
        self.input.secrets()
    }

    /// Those whose field has no value of its own, or whose policy is `Always`.
    pub fn references(&self) -> Vec<Reference> {
        let reference = |input: &Input| match input {
            Input::Reference(reference, _) => Some(Reference::clone(reference)),
            _ => None,
        };
        self.input.leaves().into_iter().filter_map(reference).collect()
    }

    /// References hold final values, prefix included. A required one with none is waited for.
    pub fn resolve(&self, external_name: Option<&str>, fetched: &Fetched) -> Result<Desired, InputError> {
        let mut desired = resolve(&self.layout, &self.input, fetched)?;
        if let (Some(field), Some(name)) = (&self.name_field, external_name) {
            desired.config.put(field, Value::String(name.to_owned()));
        }
        // As the provider will see it, so that it compares equal with what comes back.
        let unfit =
            |error| SpecError::new("spec.forProvider", format!("cannot be sent to the provider: {error}"));
        desired.config = desired.config.conform(self.schema.ty()).map_err(unfit)?;
        Ok(desired)
    }
}
