//! `trestle-controller import`: from a Terraform state to manifests, records and input Secrets.

mod item;
mod least;
mod links;
mod naming;
mod store;
mod summary;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use futures::{StreamExt, stream};

use self::item::Item;
use self::links::{Links, Source};
use self::store::{RENAME, Store};
use self::summary::Summary;
use super::Socket;
use super::plan::Planner;
use super::progress::Progress;
use crate::api::{Catalog, Composed, Provider, Scope};
use crate::object::Object;
use crate::options::Options;
use crate::profile::Profiles;
use crate::text;
use crate::tfstate::{Instance, Mode, Placement, StateFile};

const AT_ONCE: usize = 8;

#[derive(clap::Args)]
pub struct Import {
    #[command(flatten)]
    socket: Socket,
    /// A state of Terraform or OpenTofu; - is standard input.
    #[arg(long, value_name = "FILE", default_value = "-")]
    state: PathBuf,
    /// The namespace for the objects and their Secrets.
    #[arg(long, short = 'n', value_name = "NAME")]
    object_namespace: String,
    /// Write the records and the input Secrets. Without it the manifests are only printed.
    #[arg(long)]
    yes: bool,
    /// Where a profile has both, whether to make cluster-scoped objects. Otherwise they are namespaced.
    #[arg(long, env = "TRESTLE_SCOPE", value_enum, default_value = "both")]
    scope: Scope,
    /// Make only the kinds in these API groups and in those beneath them, such as aws.trestle.dev.
    // It takes no variable: in the chart's pod, a state may have types that are not served yet.
    #[arg(long, value_name = "GROUPS", value_delimiter = ',')]
    api_groups: Vec<String>,
    /// A profile to add, or to lay over a built-in one, or a folder of them. It may be given several times.
    #[arg(long, env = "TRESTLE_PROFILE", value_name = "FILE")]
    profile: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Import {
    pub async fn execute(self) -> anyhow::Result<ExitCode> {
        let name = if self.state == *"-" { "standard input".into() } else { self.state.to_string_lossy() };
        let text = text::read(&self.state).with_context(|| format!("cannot read {name}"))?;
        let state = StateFile::parse(&text).map_err(|why| anyhow!("{name} {why}"))?;
        drop(text);
        ensure!(state.resources.iter().any(|it| !it.instances.is_empty()), "{name} holds no resource");
        let profiles = Profiles::load(&self.profile)?;
        let types = BTreeSet::from_iter(state.resources.iter().map(|it| (it.mode, it.type_name.as_str())));
        let catalog = |providers: &[Provider]| self.catalog(&types, providers, &profiles);
        let is_chosen = |mode, name: &str| types.contains(&(mode, name));
        let planner =
            Planner::serving(&self.socket, self.options.clone(), &profiles, is_chosen, catalog).await?;
        let (home, namespace) = (&self.options.namespace, &self.object_namespace);
        let store = Store::load(&planner.client, home, namespace).await?;
        for name in [home, namespace].into_iter().filter(|_| self.yes) {
            store.check_namespace(name).await?;
        }

        let mut summary = Summary::default();
        let items = self.items(&state, &planner, &store, &mut summary).await?;
        let choices = each("planned", &items, async |item| least::least(item, &planner.bridge).await).await;
        let (links, mut made) = (Links::new(&items), Vec::new());
        for (item, chosen) in items.iter().zip(choices) {
            let (choice, remark) = chosen?;
            let (composed, left_out) = links.compose(item, &choice);
            let unordered =
                left_out.iter().map(|name| format!("{name} has too many instances for its dependsOn"));
            summary
                .remarks
                .extend(remark.into_iter().chain(unordered).map(|text| (item.address.clone(), text)));
            made.push((item, composed));
        }
        if self.yes {
            let written =
                each("written", &made, async |(item, it)| store.write(item, &it.secret_data).await).await;
            // The manifest is printed all the same: its object waits for a record, and others may wait for it.
            for ((item, _), error) in
                made.iter().zip(written).filter_map(|(it, done)| Some((it, done.err()?)))
            {
                summary.left_out.push((
                    item.address.clone(),
                    format!("it could not be written: {error:#}. Import again"),
                ));
            }
        }
        print(&made)?;
        eprintln!("{}", summary.text(&items, self.yes).trim_start());
        Ok(ExitCode::from(u8::from(!summary.left_out.is_empty())))
    }

    /// Of those of the state's types that a provider has.
    fn catalog(
        &self,
        types: &BTreeSet<(Mode, &str)>,
        providers: &[Provider],
        profiles: &Profiles,
    ) -> anyhow::Result<Catalog> {
        let served = |mode, has: fn(&Provider, &str) -> bool| {
            let served = types.iter().filter(|it| it.0 == mode && providers.iter().any(|p| has(p, it.1)));
            Vec::from_iter(served.map(|(_, name)| (*name).to_owned()))
        };
        let resources = served(Mode::Managed, |it, name| it.schema.resources.contains_key(name));
        let lookups =
            served(Mode::Data, |it, name| it.data_sources.as_ref().is_some_and(|all| all.contains_key(name)));
        let (mut catalog, scope) =
            (Catalog::default(), if self.scope == Scope::Both { Scope::Namespaced } else { self.scope });
        if !resources.is_empty() {
            catalog = Catalog::build(providers, profiles, &resources, scope)?;
        }
        if !lookups.is_empty() {
            catalog.add_lookups(providers, profiles, &lookups)?;
        }
        catalog.keep_groups(&self.api_groups)?;
        Ok(catalog)
    }

    /// The instances that can be imported, with their states in the running schema.
    async fn items(
        &self,
        state: &StateFile,
        planner: &Planner,
        store: &Store,
        summary: &mut Summary,
    ) -> anyhow::Result<Vec<Item>> {
        let objects = Arc::new(planner.estate().await?.cluster);
        let reconciler = planner.reconciler(objects.clone());
        let (mut named, mut sessions) = (self.named(state, &planner.catalog, summary), BTreeMap::new());
        for (item, _) in &mut named {
            let of = (item.kind.provider.clone(), item.config());
            if !sessions.contains_key(&of) {
                let session = reconciler.session(&item.kind, &item.key, Object(item.object())).await;
                let entry = (item.placement.provider.clone(), session.as_ref().err().cloned());
                summary.configs.extend(item.config().map(|config| (config, entry)));
                sessions.insert(of.clone(), session.ok());
            }
            item.session = sessions[&of].as_ref().map(|session| session.on_behalf_of(&item.kind, &item.key));
        }
        let load = async |(item, instance): &mut (Item, &Instance)| {
            store.check(item, &objects).await?;
            item.load(instance).await
        };
        let loaded = each("read", &mut named, load).await;
        let kept = named.into_iter().zip(loaded).filter_map(|((item, _), loaded)| {
            summary
                .left_out
                .extend(loaded.as_ref().err().map(|why| (item.address.clone(), format!("{why:#}"))));
            loaded.ok().map(|()| item)
        });
        Ok(kept.collect())
    }

    /// The current instances that have a kind, and a name of their own.
    fn named<'a>(
        &self,
        state: &'a StateFile,
        catalog: &Catalog,
        summary: &mut Summary,
    ) -> Vec<(Item, &'a Instance)> {
        let kinds = BTreeMap::from_iter(catalog.kinds.iter().map(|kind| (kind.qualified_type(), kind)));
        let (mut items, mut owners) = (Vec::new(), BTreeMap::new());
        for resource in state.resources.iter().filter(|it| it.mode != Mode::Other) {
            let type_name = resource.qualified_type();
            for instance in &resource.instances {
                let placement = Placement::of(&state.lineage, resource, instance);
                let (address, provider) = (placement.address(&type_name), placement.provider.clone());
                let why = match kinds
                    .get(&type_name)
                    .map(|kind| Item::new(kind, placement, &self.object_namespace))
                {
                    _ if !instance.deposed.is_empty() => {
                        format!(
                            "its deposed object {} is still to be destroyed. Apply, so that it is",
                            instance.deposed
                        )
                    }
                    None if provider.contains("builtin/terraform") => {
                        "it is built into Terraform, and stays there".to_owned()
                    }
                    None if !self.api_groups.is_empty() => format!(
                        "no kind in --api-groups has {type_name}. Add its group there, and give the bridge {provider}"
                    ),
                    None => format!("no provider of the bridge has {type_name}. Give the bridge {provider}"),
                    Some(item) => match owners.get(&item.key) {
                        Some(first) => format!("{first} becomes {} too. {RENAME}", item.key.in_words()),
                        None => {
                            owners.insert(item.key.clone(), address);
                            items.push((item, instance));
                            continue;
                        }
                    },
                };
                summary.left_out.push((address, why));
            }
        }
        items
    }
}

/// Works on several at once, and keeps their order.
async fn each<I: IntoIterator<IntoIter: ExactSizeIterator>, T>(
    verb: &'static str,
    all: I,
    work: impl AsyncFn(I::Item) -> T,
) -> Vec<T> {
    let all = all.into_iter();
    let (mut progress, mut done) = (Progress::new(verb, all.len()), Vec::new());
    let mut results = stream::iter(all).map(|one| work(one)).buffered(AT_ONCE);
    while let Some(result) = results.next().await {
        done.push(result);
        progress.at(done.len());
    }
    done
}

fn print(made: &[(&Item, Composed<Source>)]) -> anyhow::Result<()> {
    let sources = BTreeSet::from_iter(made.iter().flat_map(|(_, composed)| &composed.sources));
    let mut out = BufWriter::new(std::io::stdout().lock());
    for (index, (item, composed)) in made.iter().enumerate() {
        let mut object = item.object();
        composed
            .spec
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(name, it)| object["spec"][name] = it.clone());
        if sources.contains(&(index, true)) {
            object["spec"]["writeConnectionSecretToRef"] = item.kind.secret_reference(&item.outputs());
        }
        // Folding would make long values, such as IDs, hard to search for.
        let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
        write!(out, "---\n{}", serde_saphyr::to_string_with_options(&object, options)?)?;
    }
    Ok(out.flush()?)
}
