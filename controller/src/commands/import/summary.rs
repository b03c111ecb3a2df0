//! What `import` ends by saying.

use std::collections::{BTreeMap, BTreeSet};

use super::item::Item;
use super::naming::enclosing_modules;
use crate::api::ConfigRef;
use crate::tfstate::Placement;

/// Each has an address, and a sentence about it.
#[derive(Default)]
pub struct Summary {
    pub left_out: Vec<(String, String)>,
    pub remarks: Vec<(String, String)>,
    /// With Terraform's name for it, and why it cannot be used.
    pub configs: BTreeMap<ConfigRef, (String, Option<String>)>,
}

impl Summary {
    pub fn text(&self, items: &[Item], has_written: bool) -> String {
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
                "  Without its ProviderConfig a manifest is not planned, so it may say too much, or lack a 0."
                    .to_owned(),
            );
        }
        lines.push(format!(
            "\nOnce all are Ready, take them out of the Terraform configuration, and make Terraform forget them:\n  \
             tofu state rm {}\n\
             Do not apply or destroy in between: Terraform would delete what it still has in its state.",
            self.to_forget(items).join(" ")
        ));
        lines.join("\n")
    }

    /// For each item the widest address that has nothing which was left out, quoted for a shell.
    fn to_forget(&self, items: &[Item]) -> Vec<String> {
        let left_out = BTreeSet::from_iter(self.left_out.iter().map(|(address, _)| address.clone()));
        let is_whole =
            |wide: &String| left_out.range(wide.clone()..).next().is_none_or(|it| !it.starts_with(wide));
        let widest = |Item { placement, kind, address, .. }: &Item| {
            let modules = enclosing_modules(&placement.module).into_iter().rev().skip(1).map(str::to_owned);
            let resource = Placement { index_key: Default::default(), ..placement.clone() }
                .address(&kind.qualified_type());
            modules
                .chain([resource])
                .find(is_whole)
                .or(Some(address.clone()).filter(|it| !left_out.contains(it)))
        };
        let all = BTreeSet::from_iter(items.iter().filter_map(widest));
        all.iter().map(|address| format!("'{}'", address.replace('\'', r"'\''"))).collect()
    }
}
