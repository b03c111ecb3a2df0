//! `trestle-controller plan`. It needs no CRD of ours, so it works beside a running upjet provider.

mod estate;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::anyhow;
use futures::{StreamExt, stream};

use self::estate::{Estate, Subject};
use self::report::{Output, Report};
use super::{RealWorld, Selection, Socket, kube_client, manifests};
use crate::bridge::GrpcBridge;
use crate::cluster::{Cluster, KubeServer, ReadOnly};
use crate::options::Options;
use crate::queue::Queue;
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
        let profiles = self.selection.profiles()?;
        let client = kube_client().await?;
        let bridge = Arc::new(GrpcBridge::new(&self.socket.bridge)?);
        let providers = bridge.schemas().await.map_err(|status| anyhow!("{}", status.message()))?;
        let catalog = Arc::new(self.selection.catalog(&providers, &profiles)?);

        let (queue, server) = (Arc::new(Queue::default()), Arc::new(ReadOnly(KubeServer(client.clone()))));
        let cluster = Arc::new(Cluster::new(server, queue.clone(), self.options.namespace.clone()));
        let estate = Estate::load(&cluster, &catalog, &self.options.namespace).await?;
        let subjects = match self.filename.is_empty() {
            true => estate.live(&client, self.options.shard.selector()).await?,
            false => estate.proposed(files.concat(), client.default_namespace()).await?,
        };

        let reconciler = &Reconciler::new(
            catalog.clone(),
            self.options,
            cluster.clone(),
            queue,
            bridge,
            Arc::new(RealWorld),
        );
        let mut report = Report::new(self.output, subjects.len());
        let previews = stream::iter(subjects).map(async |Subject { key, object }| match object {
            Ok(object) => (reconciler.preview(&key, object).await, key),
            Err(why) => (Preview::of(Prospect::Unsupported, why), key),
        });
        let mut previews = previews.buffered(READS_AT_ONCE);
        while let Some((preview, key)) = previews.next().await {
            report.add(key, preview)?;
        }
        Ok(report.finish()?)
    }
}
