//! What `import` ends by saying.

use std::collections::{BTreeMap, BTreeSet};

use super::item::Item;
use crate::api::ConfigRef;
use crate::object::TERRAFORM_ADDRESS;

/// Each has an address, and a sentence about it.
#[derive(Default)]
pub struct Summary {
    pub left_out: Vec<(String, String)>,
    pub remarks: Vec<(String, String)>,
    /// With Terraform's name for it, and why it cannot be used.
    pub configs: BTreeMap<ConfigRef, (String, Option<String>)>,
}

impl Summary {
    pub fn text(&self, items: &[Item], namespace: &str, has_written: bool) -> String {
        let mut lines = Vec::new();
        for (title, entries) in [("Not imported:", &self.left_out), ("To look at:", &self.remarks)] {
            lines.extend((!entries.is_empty()).then(|| format!("\n{title}")));
            lines.extend(
                entries.iter().map(|(address, text)| format!("  {address}: {}.", text.trim_end_matches('.'))),
            );
        }
        let of = |is_lookup| items.iter().filter(move |item| item.kind.is_lookup == is_lookup);
        let (resources, lookups) = (of(false).count(), of(true).count());
        lines.push(format!(
            "\nResources: {resources}. Lookups: {lookups}. Not imported: {}.",
            self.left_out.len()
        ));
        if items.is_empty() {
            return lines.join("\n");
        }
        lines.push(match has_written {
            true => "The records and input Secrets are written. Apply the manifests next.".to_owned(),
            false => "Nothing is written. Run it again with --yes before you apply the manifests.".to_owned(),
        });

        lines.push("\nThe controller must serve:".to_owned());
        for (flag, is_lookup) in [("--resources", false), ("--data-sources", true)] {
            let types =
                Vec::from_iter(BTreeSet::from_iter(of(is_lookup).map(|item| item.kind.type_name.as_str())));
            lines.extend((!types.is_empty()).then(|| format!("  {flag} {}", types.join(","))));
        }
        lines.extend((!self.configs.is_empty()).then(|| "\nThese ProviderConfigs are needed:".to_owned()));
        for (config, (provider, trouble)) in &self.configs {
            lines.push(format!("  {config}, for {provider}"));
            lines.extend(trouble.iter().map(|why| format!("    {why}")));
        }
        if self.configs.values().any(|(_, trouble)| trouble.is_some()) {
            lines.push(
                "  Without its ProviderConfig a manifest is not planned, and may say more than it needs to."
                    .to_owned(),
            );
        }
        let annotation = TERRAFORM_ADDRESS.replace('.', r"\.");
        lines.push(format!(
            "\nOnce all are Ready, take them out of the Terraform configuration, and make Terraform forget them:\n  \
             kubectl get managed -n {namespace} -o jsonpath='{{range .items[*]}}{{.metadata.annotations.{annotation}}}{{\"\\n\"}}{{end}}' \
             | grep . | tr '\\n' '\\0' | xargs -0 tofu state rm\n\
             Do not apply or destroy in between: Terraform would delete what it still has in its state."
        ));
        lines.join("\n")
    }
}
