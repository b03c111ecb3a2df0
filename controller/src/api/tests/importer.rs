//! Every ID template of the Azure profile, filled in and shown to the real provider's importer.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "a real provider is the judge")]

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde_json::json;
use tokio::time::Instant;
use trestle_proto::Value;
use trestle_tests::fake::Azure;
use trestle_tests::{Scratch, Tofu};

use crate::api::{Catalog, Cloud, Kind, Scope};
use crate::bridge::{CallError, Configuration, GrpcBridge, Instances, Session};
use crate::profile::{Gap, Profiles, Source, Template};
use crate::record::{Place, TerraformId};

/// Makes up IDs. A parent's comes from its own template, through the reference that names its type.
struct Filler<'a> {
    kinds: BTreeMap<&'a str, &'a Kind>,
    /// By `TYPE.attribute`, or by the attribute alone.
    samples: BTreeMap<String, String>,
    cloud: Cloud<'a>,
}

impl Filler<'_> {
    fn fill(&self, kind: &Kind, template: &Template) -> Result<String, Gap> {
        template.render(&kind.entry.vars, &|source| match source {
            Source::ExternalName => Some(self.value(kind, "external_name")),
            Source::Attr(path) => Some(self.value(kind, path)).filter(|text| !text.is_empty()),
            other => self.cloud.text(other),
        })
    }

    fn value(&self, kind: &Kind, path: &str) -> String {
        let own = self.samples.get(&format!("{}.{path}", kind.type_name));
        let of_parent = || {
            let (parent, attribute) = kind.entry.refs.get(path)?.to.split_once('.')?;
            ["id", "resource_manager_id"].contains(&attribute).then(|| self.id(parent))?
        };
        let sample = own.cloned().or_else(of_parent).or_else(|| self.samples.get(path).cloned());
        match sample {
            Some(parent) if self.kinds.contains_key(parent.as_str()) => self.id(&parent).unwrap_or_default(),
            Some(text) => text,
            None => "sample".to_owned(),
        }
    }

    fn id(&self, type_name: &str) -> Option<String> {
        let kind = self.kinds.get(type_name)?;
        self.fill(kind, kind.entry.id.as_ref().or(kind.entry.lookup_id.as_ref())?).ok()
    }
}

#[tokio::test]
async fn every_id_template_of_azurerm_passes_its_importer() -> Result<()> {
    let dir = Scratch::new()?;
    let azure = Azure::start(dir.path()).await?;
    let tofu = Tofu::azurerm(&azure)?.attached().await?;
    let bridge = GrpcBridge::new(&tofu.bridge_address())?;
    let (providers, profiles) =
        (bridge.schemas(&Profiles::default(), |_, _| true).await?, Profiles::load(&[])?);
    let listed: Vec<_> = profiles.get("azurerm").context("no profile")?.resources.keys().cloned().collect();
    let catalog = Catalog::build(&providers, &profiles, &listed, Scope::Cluster)?;
    assert_eq!(catalog.kinds.len(), listed.len());
    // Two references are for attributes of a later azurerm, as docs/compatibility.md says.
    assert_eq!(catalog.warnings.len(), 2, "{:#?}", catalog.warnings);

    let schema = &providers[0].schema.provider;
    let settings =
        schema.block.normalize(Value::from_json(tofu.settings.to_string().as_bytes(), schema.ty())?);
    let discovered = json!({"suffixes": {"keyVaultDns": format!("vault.{}", azure.domain()), "storage": format!("storage.{}", azure.domain())}});
    let filler = Filler {
        kinds: catalog.kinds.iter().map(|kind| (kind.type_name.as_str(), &**kind)).collect(),
        samples: serde_saphyr::from_str(include_str!("importer.yaml"))?,
        cloud: Cloud { settings: &settings, discovered: Some(&discovered) },
    };
    let configuration =
        Arc::new(Configuration::new(Place::default(), Some(settings.clone()), Instant::now()));
    let instances = Arc::new(Instances::new(Arc::new(bridge), Arc::default(), 10_000));

    let (mut faults, mut checked) = (Vec::new(), 0);
    for kind in &catalog.kinds {
        let session =
            Session::new(instances.clone(), kind.clone(), configuration.clone(), Default::default());
        let passes = async |id: String| {
            let before = azure.traffic.total();
            match session.import(&TerraformId(id.clone())).await {
                Ok(_) => Ok(()),
                // An importer that asks the cloud has understood the ID.
                Err(CallError::Problems(_)) if azure.traffic.total() > before => Ok(()),
                Err(error) => bail!("{id}: {}", error.to_string().lines().next().unwrap_or_default()),
            }
        };
        let entry = &kind.entry;
        let templates: Vec<_> = entry.id.iter().chain(entry.id_if.values()).chain(&entry.lookup_id).collect();
        checked += usize::from(!templates.is_empty());
        for template in templates {
            let fault = match filler.fill(kind, template) {
                Ok(id) => passes(id).await.err().map(|error| error.to_string()),
                Err(gap) => Some(format!("{gap:?}")),
            };
            faults.extend(fault.map(|fault| format!("{}: {fault}", kind.type_name)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(checked, 752, "docs/compatibility.md has this count");
    Ok(())
}
