//! Records as a Terraform state file, so that nobody is locked in.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::Record;
use crate::api::DATA;
use crate::tfstate::{Instance, Placement, Resource, StateFile, TAINTED, VERSION};

/// Each at the address that `import` found it at, or else under its object's name, with the namespace first if the
/// records are of several. `source` gives the source of a provider by its name.
pub fn terraform_state(
    records: &[Record],
    source: impl Fn(&str) -> Option<String>,
) -> Result<String, String> {
    let mut namespaces = records.iter().filter_map(|record| record.key.namespace.as_ref());
    let is_mixed = namespaces.next().is_some_and(|first| namespaces.any(|other| other != first));
    let (mut resources, mut owners) = (BTreeMap::<_, Resource>::new(), BTreeMap::new());
    for record in records {
        let placement = record.terraform.clone().unwrap_or_else(|| record.own_placement(is_mixed, &source));
        let address = placement.address(&record.type_name);
        if let Some(other) = owners.insert(address.clone(), &record.key) {
            return Err(format!(
                "{other} and {} would both be {address}: export one namespace, or one record",
                record.key
            ));
        }
        let instance =
            record.instance(&placement).map_err(|why| format!("the record of {} {why}", record.key))?;
        let Placement { module, name, provider, has_own_provider, .. } = placement;
        let (type_name, provider) =
            (record.type_name.clone(), if has_own_provider { String::new() } else { provider });
        let resource = resources.entry((module.clone(), type_name.clone(), name.clone()));
        let resource =
            resource.or_insert(Resource { module, type_name, name, provider, ..Resource::default() });
        resource.instances.push(instance);
    }
    let lineage = |record: &Record| record.terraform.as_ref().map_or(&record.uid, |it| &it.lineage).clone();
    let state = StateFile {
        version: VERSION,
        terraform_version: "1.0.0".to_owned(),
        serial: 1,
        lineage: records.first().map(lineage).unwrap_or_default(),
        resources: resources.into_values().collect(),
    };
    Ok(serde_json::to_string_pretty(&state).expect("a state is plain data") + "\n")
}

impl Record {
    /// False where there is certainly nothing for Terraform to manage.
    pub fn may_have_resource(&self) -> bool {
        !self.type_name.starts_with(DATA)
            && (self.existing().is_some()
                || self.awaited().is_some()
                || matches!(self.binding, super::Binding::Attempted(_)))
    }

    fn own_placement(&self, with_namespace: bool, source: impl Fn(&str) -> Option<String>) -> Placement {
        let provider = self.type_name.split('_').next().unwrap_or_default();
        let source = source(provider).unwrap_or_else(|| format!("hashicorp/{provider}"));
        let namespace = self.key.namespace.as_ref().filter(|_| with_namespace).map(|it| format!("{it}_"));
        // An identifier has no dots, and does not start with a digit.
        let name = namespace.unwrap_or_default() + &self.key.name.replace('.', "_");
        let name = if name.starts_with(|c: char| c.is_ascii_digit()) { format!("_{name}") } else { name };
        Placement { name, provider: format!("provider[{source:?}]"), ..Placement::default() }
    }

    /// The error continues a sentence about the record.
    fn instance(&self, placement: &Placement) -> Result<Instance, &'static str> {
        if self.running().is_some() {
            return Err("has a running operation: let it end first");
        }
        if self.type_name.starts_with(DATA) {
            return Err("is that of a lookup, which manages nothing");
        }
        let resource = self.existing().ok_or(match self.may_have_resource() {
            true => "has a create that may have left a resource: see to its object first",
            false => "holds no resource",
        })?;
        Ok(Instance {
            index_key: placement.index_key.clone(),
            status: resource.incomplete.as_ref().map_or("", |_| TAINTED).to_owned(),
            provider: if placement.has_own_provider { placement.provider.clone() } else { String::new() },
            schema_version: resource.state.schema_version,
            attributes: Some(RawValue::from_string(resource.state.json.clone()).map_err(|_| "is damaged")?),
            sensitive_attributes: placement.sensitive_attributes.clone(),
            private: resource.state.private.clone(),
            dependencies: placement.dependencies.clone(),
            create_before_destroy: placement.create_before_destroy,
            ..Instance::default()
        })
    }
}
