//! `trestle-controller plan`. It needs no CRD of ours, so it works beside a running upjet provider.

mod estate;
mod report;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::anyhow;
use futures::{StreamExt, stream};

use self::estate::Estate;
pub use self::estate::Subject;
pub use self::report::Output;
use self::report::Report;
use super::{RealWorld, Selection, Socket, kube_client, manifests};
use crate::api::Catalog;
use crate::bridge::GrpcBridge;
use crate::cluster::{Cluster, KubeServer, ReadOnly};
use crate::options::Options;
use crate::reconcile::{Preview, Prospect, Reconciler};

const READS_AT_ONCE: usize = 8;

#[derive(clap::Args)]
pub struct Plan {
    #[command(flatten)]
    socket: Socket,
    #[command(flatten)]
    selection: Selection,
    /// Plan these manifests as if they were applied, in place of the cluster's objects; - is standard input.
    #[arg(long, short, value_name = "FILE", num_args = 1..)]
    filename: Vec<PathBuf>,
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
        let estate = planner.estate().await?;
        let subjects = match self.filename.is_empty() {
            true => estate.live(planner.options.shard.selector()).await?,
            false => estate.proposed(files.concat()).await?,
        };
        Ok(planner.plan(estate, subjects, self.output).await?.into())
    }
}

/// A cluster, a bridge and the kinds that would be served.
pub struct Planner {
    pub client: kube::Client,
    pub catalog: Arc<Catalog>,
    bridge: Arc<GrpcBridge>,
    options: Options,
}

impl Planner {
    pub(super) async fn connect(
        socket: &Socket,
        selection: &Selection,
        options: Options,
    ) -> anyhow::Result<Self> {
        let profiles = selection.profiles()?;
        let client = kube_client().await?;
        let bridge = Arc::new(GrpcBridge::new(&socket.bridge)?);
        let providers = bridge.schemas().await.map_err(|status| anyhow!("{}", status.message()))?;
        Ok(Self { client, catalog: Arc::new(selection.catalog(&providers, &profiles)?), bridge, options })
    }

    pub async fn estate(&self) -> anyhow::Result<Estate<'_>> {
        let server = Arc::new(ReadOnly(KubeServer(self.client.clone())));
        let cluster = Cluster::new(server, Arc::default(), self.options.namespace.clone());
        Estate::load(cluster, &self.client, &self.catalog, &self.options.namespace).await
    }

    /// Prints what would be done about each, and returns the exit code of `plan`.
    pub async fn plan(&self, estate: Estate<'_>, subjects: Vec<Subject>, output: Output) -> io::Result<u8> {
        let reconciler = &Reconciler::new(
            self.catalog.clone(),
            self.options.clone(),
            Arc::new(estate.cluster),
            Arc::default(),
            self.bridge.clone(),
            Arc::new(RealWorld),
        );
        let mut report = Report::new(output, subjects.len());
        let previews = stream::iter(subjects).map(async |Subject { key, object }| match object {
            Ok(object) => (reconciler.preview(&key, object).await, key),
            Err(why) => (Preview::of(Prospect::Unsupported, why), key),
        });
        let mut previews = previews.buffered(READS_AT_ONCE);
        while let Some((preview, key)) = previews.next().await {
            report.add(key, preview)?;
        }
        report.finish()
    }
}
