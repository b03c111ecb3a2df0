//! A record as a Terraform state file, so that nobody is locked in.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::Record;
use crate::api::DATA;

/// Stands for the attributes, which go in as the text that they are, so that numbers stay exact.
const ATTRIBUTES: &str = "\u{1}attributes";

impl Record {
    /// The error continues a sentence about the record.
    pub fn terraform_state(&self, source: Option<&str>) -> Result<String, &'static str> {
        if self.running().is_some() {
            return Err("has a running operation: let it end first");
        }
        if self.type_name.starts_with(DATA) {
            return Err("is that of a lookup, which manages nothing");
        }
        let resource = self.existing().ok_or("holds no resource")?;
        let provider = self.type_name.split('_').next().unwrap_or_default();
        let source = source.map_or_else(|| format!("hashicorp/{provider}"), str::to_owned);
        // An identifier has no dots, and does not start with a digit.
        let name = self.key.name.replace('.', "_");
        let name = if name.starts_with(|c: char| c.is_ascii_digit()) { format!("_{name}") } else { name };
        let mut instance = json!({
            "schema_version": resource.state.schema_version,
            "attributes": ATTRIBUTES,
            "private": BASE64_STANDARD.encode(&resource.state.private),
        });
        if resource.incomplete.is_some() {
            instance["status"] = json!("tainted");
        }
        let state = json!({
            "version": 4,
            "terraform_version": "1.0.0",
            "serial": 1,
            "lineage": self.uid,
            "outputs": {},
            "resources": [{
                "mode": "managed",
                "type": self.type_name,
                "name": name,
                "provider": format!("provider[{source:?}]"),
                "instances": [instance],
            }],
        });
        Ok(format!("{state:#}\n").replacen(&json!(ATTRIBUTES).to_string(), &resource.state.json, 1))
    }
}
