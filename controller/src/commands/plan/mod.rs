//! `trestle-controller plan`. It needs no CRD of ours, so it works beside a running upjet provider.

mod estate;
mod report;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::anyhow;

use self::estate::Estate;
pub use self::estate::Subject;
pub use self::report::Output;
use self::report::Report;
use super::progress::Progress;
use super::{RealWorld, Selection, Socket, kube_client, manifests};
use crate::api::{Catalog, Provider};
use crate::bridge::GrpcBridge;
use crate::cluster::{Cluster, KubeServer, ReadOnly};
use crate::options::Options;
use crate::profile::Profiles;
use crate::reconcile::{Preview, Prospect, Reconciler};
use crate::tfstate::Mode;

#[derive(clap::Args)]
pub struct Plan {
    #[command(flatten)]
    socket: Socket,
    #[command(flatten)]
    selection: Selection,
    /// Plan these manifests as if they were applied, in place of the cluster's objects; - is standard input.
    #[arg(long, short, value_name = "FILE", num_args = 1..)]
    filename: Vec<PathBuf>,
    /// Also plan the deletion of the objects that --selector matches and the files lack.
    #[arg(long, requires_all = ["filename", "selector"])]
    prune: bool,
    /// The labels of the objects that --prune may delete.
    #[arg(long, short = 'l', value_name = "LABELS", requires = "prune")]
    selector: Option<String>,
    /// How to print the result.
    #[arg(long, short, value_enum, default_value = "text")]
    output: Output,
    #[command(flatten)]
    options: Options,
}

impl Plan {
    pub async fn execute(self) -> anyhow::Result<ExitCode> {
        let files: Vec<_> =
            self.filename.iter().map(|file| manifests::read(file)).collect::<Result<_, _>>()?;
        let planner = Planner::connect(&self.socket, &self.selection, self.options).await?;
        let mut estate = planner.estate().await?;
        let mut subjects = match self.filename.is_empty() {
            true => estate.live(planner.options.shard.selector()).await?,
            false => estate.proposed(files.concat()).await?,
        };
        if let Some(selector) = &self.selector {
            subjects.extend(estate.pruned(selector, &subjects).await?);
        }
        Ok(planner.plan(estate, subjects, self.output).await?.into())
    }
}

/// A cluster, a bridge and the kinds that would be served.
pub struct Planner {
    pub client: kube::Client,
    pub catalog: Arc<Catalog>,
    pub bridge: Arc<GrpcBridge>,
    pub options: Options,
}

impl Planner {
    pub(super) async fn connect(
        socket: &Socket,
        selection: &Selection,
        options: Options,
    ) -> anyhow::Result<Self> {
        let profiles = selection.profiles()?;
        let catalog = |providers: &[Provider]| selection.catalog(providers, &profiles);
        Self::serving(socket, options, &profiles, selection.chooser(), catalog).await
    }

    pub(super) async fn serving(
        socket: &Socket,
        options: Options,
        profiles: &Profiles,
        is_chosen: impl Fn(Mode, &str) -> bool,
        catalog: impl FnOnce(&[Provider]) -> anyhow::Result<Catalog>,
    ) -> anyhow::Result<Self> {
        let client = kube_client().await?;
        let bridge = Arc::new(GrpcBridge::new(&socket.bridge)?);
        let providers =
            bridge.schemas(profiles, is_chosen).await.map_err(|status| anyhow!("{}", status.message()))?;
        Ok(Self { client, catalog: Arc::new(catalog(&providers)?), bridge, options })
    }

    pub async fn estate(&self) -> anyhow::Result<Estate<'_>> {
        let server = Arc::new(ReadOnly(KubeServer(self.client.clone())));
        let cluster = Cluster::new(server, Arc::default(), self.options.namespace.clone());
        Estate::load(cluster, &self.client, &self.catalog, &self.options.namespace).await
    }

    pub fn reconciler(&self, cluster: Arc<Cluster>) -> Reconciler {
        let (catalog, options, bridge) = (self.catalog.clone(), self.options.clone(), self.bridge.clone());
        Reconciler::new(catalog, options, cluster, Arc::default(), bridge, Arc::new(RealWorld))
    }

    /// Prints what would be done about each, and returns the exit code of `plan`.
    pub async fn plan(&self, estate: Estate<'_>, subjects: Vec<Subject>, output: Output) -> io::Result<u8> {
        let Estate { cluster, given, .. } = estate;
        let reconciler = self.reconciler(Arc::new(cluster));
        eprintln!("Planning {} objects", subjects.len());
        let (mut report, mut progress) = (Report::new(output), Progress::new("planned", subjects.len()));
        let (mut objects, mut unsupported, mut order) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for Subject { key, object } in subjects {
            order.push(key.clone());
            match object {
                Ok(object) => drop(objects.insert(key, object)),
                Err(why) => drop(unsupported.insert(key, Preview::of(Prospect::Unsupported, why))),
            }
        }
        let foresee = |cluster: &Cluster| given.into_iter().for_each(|it| it.foresee(cluster));
        let mut previews = reconciler.preview_all(&objects, foresee, move |done| progress.at(done)).await;
        previews.append(&mut unsupported);
        let listed: Vec<_> = order.iter().filter_map(|key| previews.remove_entry(key)).collect();
        listed.into_iter().chain(previews).try_for_each(|(key, preview)| report.add(key, preview))?;
        report.finish()
    }
}
