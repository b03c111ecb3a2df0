//! An admitted apply. Its holder must record how it ends, or withdraw it.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;
use tonic::Status;
use trestle_proto::v1::{Operation, operation::State};

use super::{
    Error, Journal,
    entry::{End, Entry, OperationId, Start},
};

pub(crate) struct Ticket {
    pub(super) journal: Arc<Journal>,
    pub(super) id: OperationId,
    pub(super) start: Start,
    /// False for an apply that came without an id: nobody could ask about it later.
    pub(super) durable: bool,
    pub(super) settled: bool,
    pub(crate) cancel: CancellationToken,
}

impl Ticket {
    /// Must succeed before the provider hears of the apply.
    pub(crate) async fn record_start(&self) -> Result<(), Error> {
        let written = self.write(None).await;
        if let Some(error) = written.err().or(self.cancel.is_cancelled().then_some(Error::Cancelled)) {
            let id = self.id.clone();
            // If the file cannot be removed, the apply only counts as lost after a restart.
            let _ = self.journal.on_disk(move |store| store.remove(&id)).await;
            return Err(error);
        }
        let Start { provider, instance, type_name, subject, .. } = &self.start;
        tracing::info!(operation = %self.id, provider, instance, type_name, object = subject, "apply started");
        Ok(())
    }

    /// Takes back an apply that never reached a provider, which leaves its id free.
    pub(crate) fn withdraw(mut self, refusal: Status) {
        self.settled = true;
        self.journal.update(|book| {
            let Some(page) = book.pages.remove(&self.id) else { return };
            self.journal
                .announce(Operation { state: State::Unspecified.into(), ..page.entry.describe(&self.id) });
            page.reply.send_replace(Some(Err(refusal)));
        });
    }

    pub(crate) async fn finish(mut self, end: End) {
        // The result is returned even if it cannot be stored, since otherwise nobody would ever see it.
        let written = self.write(Some(end.clone())).await;
        if let Err(error) = &written {
            tracing::error!(operation = %self.id, object = self.start.subject, %error, "the result is held in memory until it can be written");
        }
        self.settle(end, written.is_err());
    }

    async fn write(&self, end: Option<End>) -> Result<(), Error> {
        if !self.durable {
            return Ok(());
        }
        let (id, entry) = (self.id.clone(), Entry { start: Some(self.start.clone()), end });
        self.journal.on_disk(move |store| store.write(&id, &entry)).await
    }

    fn settle(&mut self, end: End, unsaved: bool) {
        self.settled = true;
        self.journal.update(|book| {
            let Some(page) = book.pages.get_mut(&self.id) else { return };
            page.reply.send_replace(Some(end.reply()));
            (page.entry.end, page.unsaved) = (Some(end), unsaved);
            let operation = page.entry.describe(&self.id);
            tracing::info!(operation = %self.id, object = self.start.subject, state = operation.state().as_str_name(), "apply ended");
            self.journal.announce(operation);
            if !self.durable {
                book.pages.remove(&self.id);
            }
        });
    }
}

impl Drop for Ticket {
    /// A panic must not leave an apply running for ever, which would also block draining.
    fn drop(&mut self) {
        if !self.settled {
            self.settle(End::lost("the bridge gave it up before the provider answered"), false);
        }
    }
}
