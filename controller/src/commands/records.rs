//! `trestle-controller records`

use std::collections::{HashMap, HashSet};
use std::io::Write;

use anyhow::{Context, anyhow, ensure};

use super::Home;
use crate::api::SecretName;
use crate::cluster::{Address, Cluster, secret_name};
use crate::object::Key;
use crate::record::{Binding, Outline, Record, record_name, terraform_state};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("exports").args(["export", "export_all"]))]
pub struct Records {
    #[command(flatten)]
    home: Home,
    /// Print this record as Terraform state, secrets included. Name its object or its Secret, as the list does.
    #[arg(long, value_name = "RECORD")]
    export: Option<String>,
    /// Print every record as one Terraform state, secrets included.
    #[arg(long)]
    export_all: bool,
    /// Export only the records of this namespace's objects.
    #[arg(long, short = 'n', value_name = "NAME", requires = "export_all")]
    object_namespace: Option<String>,
    /// A provider's source in your `required_providers`. By default, hashicorp/ and the type's first word.
    #[arg(long, value_name = "SOURCE", requires = "exports")]
    source: Vec<String>,
}

impl Records {
    pub async fn execute(self) -> anyhow::Result<()> {
        let (client, cluster) = self.home.connect().await?;
        let text = match &self.export {
            Some(name) => self.export(&cluster, name).await?,
            None if self.export_all => self.export_all(&cluster).await?,
            None => self.table(&client, &cluster).await?,
        };
        Ok(std::io::stdout().write_all(text.as_bytes())?)
    }

    async fn export(&self, cluster: &Cluster, name: &str) -> anyhow::Result<String> {
        let namespace = self.home.namespace.clone();
        let of_object = Key::parse(name).map(|key| record_name(&namespace, &key));
        let secret = of_object.unwrap_or(SecretName { namespace, name: name.to_owned() });
        let stored = cluster.fetch_record(&secret).await?;
        let stored = stored
            .with_context(|| format!("{} has no record {name}: `records` lists them", secret.namespace))?;
        let record = Record::from_secret(&stored)
            .map_err(|why| anyhow!("the record {secret} cannot be read: {why}"))?;
        terraform_state(&[record], |_| self.source.last().cloned()).map_err(|why| anyhow!(why))
    }

    /// All or nothing, since Terraform would create again whatever a state lacks.
    async fn export_all(&self, cluster: &Cluster) -> anyhow::Result<String> {
        let mut records = Vec::new();
        for secret in cluster.records(&self.home.namespace).await.context("cannot list the records")? {
            let owner = Outline::of(&secret.metadata).and_then(|outline| outline.owner.namespace.clone());
            if self.object_namespace.is_some()
                && owner.is_some()
                && owner.as_deref() != self.object_namespace.as_deref()
            {
                continue;
            }
            let name = secret_name(&secret.metadata);
            let record = Record::from_secret(&*cluster.whole(secret).await?)
                .map_err(|why| anyhow!("the record {name} cannot be read: {why}"))?;
            records.extend(Some(record).filter(Record::may_have_resource));
        }
        let lineage = |record: &Record| record.terraform().as_ref().map(|it| it.lineage.clone());
        let is_asked = |record: &Record| self.object_namespace.is_none() || record.key().namespace.is_some();
        let states: HashSet<_> = records.iter().filter(|it| is_asked(it)).filter_map(lineage).collect();
        // Cluster-scoped objects may have come from the same state as those of the namespace.
        records.retain(|record| is_asked(record) || lineage(record).is_some_and(|it| states.contains(&it)));
        // Terraform would destroy it.
        for record in records.extract_if(.., |record| matches!(record.binding(), Binding::Imported(_))) {
            eprintln!("{} is left out: it does not own its resource.", record.key());
        }
        ensure!(
            !records.is_empty(),
            "no such record in {} holds a resource: `records` lists them",
            self.home.namespace
        );
        let source =
            |provider: &str| self.source.iter().find(|it| it.rsplit('/').next() == Some(provider)).cloned();
        terraform_state(&records, source).map_err(|why| anyhow!(why))
    }

    async fn table(&self, client: &kube::Client, cluster: &Cluster) -> anyhow::Result<String> {
        let mut rows = vec![["OBJECT", "STATE", "EXTERNAL-NAME", "SECRET"].map(str::to_owned)];
        let mut living: HashMap<_, HashSet<Key>> = HashMap::new();
        for secret in cluster.records(&self.home.namespace).await.context("cannot list the records")? {
            let name = secret.metadata.name.clone().unwrap_or_default();
            let Ok(record) = Record::from_secret(&*cluster.whole(secret.clone()).await?) else {
                let owner =
                    Outline::of(&secret.metadata).map_or("?".to_owned(), |outline| outline.owner.to_string());
                rows.push([owner, "unreadable".to_owned(), "-".to_owned(), name]);
                continue;
            };
            let kind = (record.key().group.clone(), record.key().kind.clone());
            if !living.contains_key(&kind) {
                living.insert(kind.clone(), objects_like(client, cluster, record.key()).await?);
            }
            let state = match (record.running(), record.existing()) {
                _ if !living[&kind].contains(record.key()) => "no-object",
                (Some(_), _) => "operating",
                (None, Some(_)) => "managed",
                (None, None) => "no-resource",
            };
            rows.push([
                record.key().to_string(),
                state.to_owned(),
                record.target().external_name.clone().unwrap_or("-".to_owned()),
                name,
            ]);
        }
        rows[1..].sort();
        let widths: [usize; 3] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
        let [a, b, c] = widths;
        Ok(rows
            .iter()
            .map(|[object, state, name, secret]| format!("{object:a$}  {state:b$}  {name:c$}  {secret}\n"))
            .collect())
    }
}

/// Every object of this key's kind. With its CRD gone, there is none.
async fn objects_like(client: &kube::Client, cluster: &Cluster, key: &Key) -> anyhow::Result<HashSet<Key>> {
    let groups = client.list_api_groups().await?.groups.into_iter();
    for version in groups.filter(|group| group.name == key.group).flat_map(|group| group.versions) {
        let resources = client.list_api_group_resources(&version.group_version).await?.resources;
        if let Some(resource) =
            resources.iter().find(|resource| resource.kind == key.kind && !resource.name.contains('/'))
        {
            let objects =
                cluster.list(&Address::new(&version.group_version, &resource.name, None, ""), None).await?;
            let keys = objects.iter().map(|object| key.sibling(object.namespace(), object.name()));
            return Ok(keys.collect());
        }
    }
    Ok(HashSet::new())
}
