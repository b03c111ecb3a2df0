//! `trestle-controller status`. It reads managed objects alone, so the `view` role is enough.

mod estate;
mod row;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use futures::{StreamExt, stream};
use jiff::Timestamp;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::runtime::watcher::{Config, Event};
use parking_lot::Mutex;
use serde_json::json;

use self::estate::Estate;
use self::row::Row;
use super::kube_client;
use crate::api::Names;
use crate::cluster::discover::managed_kinds;
use crate::cluster::{Address, ApiError, Cluster, KubeServer, ReadOnly, watch};
use crate::object::{Key, Object};

const KINDS_AT_ONCE: usize = 16;
const REDRAW: Duration = Duration::from_secs(1);
const COLUMNS: usize = 80;
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(clap::Args)]
pub struct Status {
    /// Show this namespace, with the cluster-scoped objects that it depends on. By default, the current namespace and every cluster-scoped object.
    #[arg(long, short)]
    namespace: Option<String>,
    /// Show every namespace.
    #[arg(long, short = 'A', conflicts_with = "namespace")]
    all_namespaces: bool,
    /// Show only what is not Ready and Synced, and exit with 1 if there is any.
    #[arg(long)]
    not_ok: bool,
    /// Show each object beneath what it depends on, so that a root cause is above what waits for it.
    #[arg(long)]
    tree: bool,
    /// Show it again whenever it changes.
    #[arg(long, short)]
    watch: bool,
    /// How to print it.
    #[arg(long, short, value_enum, default_value = "text")]
    output: Output,
    /// The kubeconfig to use, as with kubectl.
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The context to use, as with kubectl.
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Output {
    Text,
    /// One document, with `objects` and `summary`.
    Json,
    /// A flowchart of the dependencies.
    Mermaid,
}

type Rows = BTreeMap<Key, Row>;

impl Status {
    pub async fn execute(self) -> anyhow::Result<ExitCode> {
        let client = self.client().await?;
        let own = self.namespace.as_deref().unwrap_or(client.default_namespace());
        let namespace = Some(own).filter(|_| !self.all_namespaces);
        let (kinds, rows, is_whole) = list(&client, namespace).await?;
        if self.watch {
            return self.follow(&client, &kinds, namespace).await;
        }
        let estate = self.estate(rows, &kinds, namespace);
        print(&self.render(&estate))?;
        Ok(ExitCode::from(u8::from(self.not_ok && !(estate.rows.is_empty() && is_whole))))
    }

    async fn client(&self) -> anyhow::Result<kube::Client> {
        let options = KubeConfigOptions { context: self.context.clone(), ..KubeConfigOptions::default() };
        let file = match &self.kubeconfig {
            None if self.context.is_none() => return kube_client().await,
            None => Kubeconfig::read(),
            Some(file) => Kubeconfig::read_from(file),
        };
        let unusable = |error| anyhow!("cannot use the kubeconfig: {error}");
        let config = kube::Config::from_custom_kubeconfig(file.map_err(unusable)?, &options).await;
        Ok(config.map_err(unusable)?.try_into()?)
    }

    fn estate(&self, rows: Rows, kinds: &[Names], namespace: Option<&str>) -> Estate {
        let mut estate = Estate::new(rows);
        if self.namespace.is_some() {
            estate.keep_with_sources(|row| row.key.namespace.is_some());
        }
        if self.tree || self.output == Output::Mermaid {
            let is_in_sight = |key: &Key| {
                namespace.is_none() || key.namespace.as_deref().is_none_or(|it| Some(it) == namespace)
            };
            estate.add_missing(|key| is_in_sight(key) && kinds.iter().any(|names| key.is_of(names)));
        }
        if self.not_ok {
            estate.hidden = estate.rows.extract_if(.., |_, row| row.is_ok()).count();
        }
        estate
    }

    fn render(&self, estate: &Estate) -> String {
        let on_terminal = std::io::stdout().is_terminal();
        let width = if on_terminal { textwrap::termwidth() } else { COLUMNS };
        let layout = table::Layout { width, namespaces: self.all_namespaces, now: Timestamp::now() };
        match self.output {
            Output::Json => {
                let objects = Vec::from_iter(estate.rows.values().map(Row::to_json));
                format!("{}\n", json!({"objects": objects, "summary": estate.summary()}))
            }
            Output::Mermaid => table::mermaid(estate, &layout),
            Output::Text if estate.rows.is_empty() && estate.hidden == 0 => {
                "There is no managed resource here.\n".to_owned()
            }
            Output::Text if estate.rows.is_empty() => format!("{} Ready.\n", estate.hidden),
            Output::Text => table::text(estate, self.tree, &layout),
        }
    }

    async fn follow(
        &self,
        client: &kube::Client,
        kinds: &[Names],
        namespace: Option<&str>,
    ) -> anyhow::Result<ExitCode> {
        let rows = Arc::new(Mutex::new(Rows::new()));
        let mut watches = Vec::new();
        for names in kinds {
            let api = watch::api(client, names, namespace.filter(|_| names.namespaced));
            let (rows, names, mut listed) = (rows.clone(), names.clone(), Rows::new());
            watches.push(watch::follow(api, Config::default(), move |event| {
                let entry = |object: Object| Row::entry(&names, &object);
                match event {
                    Event::Init => listed.clear(),
                    Event::InitApply(seen) => listed.extend([entry(seen.object)]),
                    Event::InitDone => {
                        let mut rows = rows.lock();
                        rows.retain(|key, _| !key.is_of(&names));
                        rows.append(&mut listed);
                    }
                    Event::Apply(seen) => rows.lock().extend([entry(seen.object)]),
                    Event::Delete(seen) => drop(rows.lock().remove(&entry(seen.object).0)),
                }
            }));
        }
        for watch in &mut watches {
            watch.listed().await;
        }
        let (redraws, mut shown) = (self.output == Output::Text && std::io::stdout().is_terminal(), None);
        loop {
            let estate = self.estate(rows.lock().clone(), kinds, namespace);
            if redraws || shown.as_ref() != Some(&estate) {
                let lead = if redraws { CLEAR_SCREEN } else { "" };
                if !print(&format!("{lead}{}", self.render(&estate)))? {
                    return Ok(ExitCode::SUCCESS);
                }
            }
            shown = Some(estate);
            tokio::time::sleep(REDRAW).await;
        }
    }
}

/// The kinds that may be read, their objects, and whether those are all.
async fn list(client: &kube::Client, namespace: Option<&str>) -> anyhow::Result<(Vec<Names>, Rows, bool)> {
    let kinds = managed_kinds(client, |_| true).await.context("cannot list the cluster's kinds")?;
    let cluster =
        &Cluster::new(Arc::new(ReadOnly(KubeServer(client.clone()))), Arc::default(), String::new());
    let of_kind = async |names: Names| {
        let (address, mut rows) = (Address::of(&names, &Key::new(&names, namespace, "")), Vec::new());
        let listed = cluster.each_page(&address, Default::default(), false, |page| {
            rows.extend(page.iter().map(|object| Row::entry(&names, object)));
        });
        let listed = listed.await;
        (names, listed.map(|()| rows))
    };
    let (mut readable, mut rows, mut refused) = (Vec::new(), Rows::new(), Vec::new());
    let mut lists = stream::iter(kinds).map(of_kind).buffered(KINDS_AT_ONCE);
    while let Some((names, listed)) = lists.next().await {
        match listed {
            // A role in one namespace never reaches cluster-scoped kinds.
            Err(ApiError::Forbidden(_)) if !names.namespaced && namespace.is_some() => {}
            Err(ApiError::Forbidden(why)) => refused.push(why),
            listed => {
                rows.extend(listed.with_context(|| format!("cannot list {}", names.crd()))?);
                readable.push(names);
            }
        }
    }
    if let Some(why) = refused.first() {
        ensure!(!readable.is_empty(), "{why}");
        eprintln!("{} kinds are left out. The first: {why}", refused.len());
    }
    Ok((readable, rows, refused.is_empty()))
}

/// Colours reach only a terminal. False if nobody reads on.
fn print(text: &str) -> std::io::Result<bool> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}
