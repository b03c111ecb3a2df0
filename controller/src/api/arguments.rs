//! A managed resource's arguments: `forProvider` over `initProvider`.

use std::collections::BTreeSet;
use std::sync::Arc;

use trestle_proto::{Path, Schema, Value};

use super::input::Input;
use super::layout::Node;
use super::manifest::{Cursor, SpecError};
use super::resolve::{InputError, Resolved, resolve};
use super::secret::{Reach, SecretName, Secrets};
use super::{Json, Kind, Reference};

pub struct Arguments {
    layout: Arc<Node>,
    schema: Arc<Schema>,
    pub(super) input: Input,
    name_field: Option<Path>,
}

/// It has no `Debug`, since the configuration holds secrets.
#[derive(Clone)]
pub struct Desired {
    /// Whole, with omitted fields filled as the protocol wants.
    pub config: Value,
    /// Given only in `initProvider`.
    pub init_only: Vec<Path>,
}

impl Kind {
    /// Required fields are asked only of an object that may create or update.
    pub fn arguments(&self, object: &Json) -> Result<Arguments, SpecError> {
        let (spec, reach) = (Cursor::spec(object), Reach::of(object, self.names.namespaced));
        let initial = Input::block(&self.layout, spec.get("initProvider"), reach)?;
        let input = Input::block(&self.layout, spec.get("forProvider"), reach)?
            .over(initial, |input| Input::Initial(Box::new(input)));
        if self.rights(object).is_ok_and(|rights| rights.create || rights.update) {
            input.check_complete(&self.layout, &spec.get("forProvider"))?;
        }
        Ok(Arguments {
            layout: self.layout.clone(),
            schema: self.schema.clone(),
            input,
            name_field: self.entry.name_field().map(Path::attr),
        })
    }

    /// Whether the pattern of the ID depends on which arguments are set, so that it cannot be made without them.
    pub fn arguments_choose_id(&self) -> bool {
        !self.entry.id_if.is_empty()
    }
}

impl Arguments {
    pub fn secrets(&self) -> BTreeSet<SecretName> {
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

    /// `references` holds final values, prefix included. A required reference with none is waited for.
    pub fn resolve(
        &self,
        external_name: Option<&str>,
        secrets: &Secrets,
        references: &Resolved,
    ) -> Result<Desired, InputError> {
        let mut desired = resolve(&self.layout, &self.input, secrets, references)?;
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
