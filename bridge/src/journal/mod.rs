//! Remembers each apply from the moment it is accepted until its result is acknowledged.
//!
//! A caller that crashed can therefore always learn which of four things happened to its apply: it never started,
//! it still runs, it has this result, or it was lost.

mod book;
mod entry;
mod store;
mod ticket;

use std::{path::Path, sync::Arc, time::Duration};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::{broadcast, watch};
use tonic::Status;
use trestle_proto::{metadata::Refusal, v1::Operation};
use trestle_telemetry::{blocking, brief};

use self::{
    book::{Admission, Book},
    entry::MAX_ID_BYTES,
    store::Store,
};
pub(crate) use self::{
    entry::{Answer, End, OperationId, Outcome, Start},
    ticket::Ticket,
};

/// How many changes a watcher may fall behind.
const WATCH_BACKLOG: usize = 4096;
/// How often a result that the disk has refused is offered to it again.
const SAVE_AGAIN: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("an operation's id is 1 to {MAX_ID_BYTES} letters, digits, '-', '_', '.' or ':'")]
    BadId,
    #[error("operation {0} was started with another request; give each apply an id of its own")]
    Reused(OperationId),
    #[error("operation {0} was already acknowledged, or declared never started; use a new id")]
    Fenced(OperationId),
    #[error("operation {0} is still running; acknowledge it once it has ended")]
    StillRunning(OperationId),
    #[error("the bridge is shutting down, and starts no more applies")]
    Draining,
    #[error("it was cancelled before it began")]
    Cancelled,
    #[error(
        "{0} applies are running or unacknowledged; call AcknowledgeOperation, or raise --max-operations"
    )]
    Full(usize),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl From<Error> for Status {
    fn from(error: Error) -> Status {
        let refusal = match error {
            Error::BadId | Error::Reused(_) | Error::Fenced(_) | Error::StillRunning(_) => Refusal::Invalid,
            Error::Draining => Refusal::Draining,
            Error::Cancelled | Error::Full(_) | Error::Store(_) => Refusal::Unavailable,
        };
        refusal.status(error.to_string())
    }
}

pub(crate) struct Journal {
    pub(crate) id: String,
    store: Store,
    /// Held while an ended entry is written or removed, so that a late write cannot bring one back.
    tidying: Mutex<()>,
    book: watch::Sender<Book>,
    changes: broadcast::Sender<Operation>,
}

impl Journal {
    /// Locks the state directory for as long as the journal lives.
    pub(crate) fn open(state_dir: &Path, limit: usize) -> Result<Journal, Error> {
        let store = Store::open(state_dir)?;
        let book = watch::Sender::new(Book::recover(store.load()?, limit));
        Ok(Journal {
            id: store.journal_id()?,
            store,
            tidying: Mutex::new(()),
            book,
            changes: broadcast::Sender::new(WATCH_BACKLOG),
        })
    }

    /// Accepts an apply, or joins the one with its id. Whoever gets the ticket must carry the apply out.
    pub(crate) fn admit(
        self: &Arc<Self>,
        id: Option<OperationId>,
        start: Start,
    ) -> Result<(Option<Ticket>, impl Future<Output = Result<Bytes, Status>> + use<>), Error> {
        let (durable, id) = (id.is_some(), id.unwrap_or_else(OperationId::random));
        let admission = self.update(|book| {
            let admission = book.admit(&id, &start)?;
            if let Admission::New(..) = admission {
                self.announce(book.pages[&id].entry.describe(&id));
            }
            Ok::<_, Error>(admission)
        })?;
        let (ticket, mut reply) = match admission {
            Admission::New(reply, cancel) => {
                (Some(Ticket { journal: self.clone(), id, start, durable, settled: false, cancel }), reply)
            }
            Admission::Joined(reply) => (None, reply),
        };
        Ok((ticket, async move {
            let reply = reply.wait_for(Option::is_some).await.ok().and_then(|reply| reply.clone());
            reply.unwrap_or_else(|| Err(Status::aborted("the bridge ended before the provider answered")))
        }))
    }

    /// An apply, with the provider's answer if there is one.
    pub(crate) fn get(&self, id: &OperationId, fence_if_unknown: bool) -> Option<(Operation, Option<Bytes>)> {
        self.update(|book| {
            let entry = book.pages.get(id).map(|page| &page.entry);
            let found =
                entry.map(|entry| (entry.describe(id), entry.end.as_ref().and_then(|end| end.reply().ok())));
            if found.is_none() && fence_if_unknown {
                book.fence(id);
            }
            found
        })
    }

    /// The applies, oldest first, and every change from that moment on.
    pub(crate) fn watch(
        &self,
        only: Option<&OperationId>,
    ) -> (Vec<Operation>, broadcast::Receiver<Operation>) {
        let book = self.book.borrow();
        let pages = book.pages.iter().filter(|(id, _)| only.is_none_or(|only| only == *id));
        let mut operations: Vec<_> = pages.map(|(id, page)| page.entry.describe(id)).collect();
        operations.sort_by_key(|operation| operation.started_at.map(|at| (at.seconds, at.nanos)));
        (operations, self.changes.subscribe())
    }

    pub(crate) async fn acknowledge(self: &Arc<Self>, id: OperationId) -> Result<(), Error> {
        let ended = self.book.borrow().pages.get(&id).map(|page| page.entry.end.is_some());
        match ended {
            None => return Ok(()),
            Some(false) => return Err(Error::StillRunning(id)),
            Some(true) => {}
        }
        let journal = self.clone();
        // One step, so that a caller who hangs up cannot leave disk and memory at odds.
        self.on_disk(move |store| {
            let _tidying = journal.tidying.lock();
            store.remove(&id)?;
            journal.update(|book| {
                book.pages.remove(&id);
                // A delayed copy of the call must not apply a second time.
                book.fence(&id);
            });
            Ok(())
        })
        .await
    }

    pub(crate) fn cancel(&self, id: &OperationId) {
        let book = self.book.borrow();
        if let Some(page) =
            book.pages.get(id).filter(|it| it.entry.end.is_none() && !it.cancel.is_cancelled())
        {
            tracing::info!(operation = %id, "cancelling an apply");
            page.cancel.cancel();
        }
    }

    /// Writes the results that the disk has refused, once it takes them. Runs until it is dropped.
    pub(crate) async fn keep_saving(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SAVE_AGAIN).await;
            for id in self.unsaved() {
                let journal = self.clone();
                brief("a write to the journal", blocking(move || journal.save(&id))).await;
            }
        }
    }

    fn save(&self, id: &OperationId) {
        let _tidying = self.tidying.lock();
        let entry = self.book.borrow().pages.get(id).map(|page| page.entry.clone());
        if entry.is_some_and(|entry| self.store.write(id, &entry).is_ok()) {
            self.update(|book| book.pages.get_mut(id).map(|page| page.unsaved = false));
            tracing::info!(operation = %id, "the result that was held in memory is written");
        }
    }

    pub(crate) fn unsaved(&self) -> Vec<OperationId> {
        self.book.borrow().pages.iter().filter(|(_, page)| page.unsaved).map(|(id, _)| id.clone()).collect()
    }

    pub(crate) async fn all_saved(&self) {
        let _ = self.book.subscribe().wait_for(|book| book.pages.values().all(|page| !page.unsaved)).await;
    }

    /// Refuses new applies from now on, and says how many still run.
    pub(crate) fn begin_draining(&self) -> usize {
        self.update(|book| {
            book.draining = true;
            book.running()
        })
    }

    pub(crate) async fn nothing_runs(&self) {
        let _ = self.book.subscribe().wait_for(|book| book.running() == 0).await;
    }

    pub(crate) async fn all_acknowledged(&self) {
        let _ = self.book.subscribe().wait_for(|book| book.pages.is_empty()).await;
    }

    fn update<T>(&self, change: impl FnOnce(&mut Book) -> T) -> T {
        let mut result = None;
        self.book.send_modify(|book| result = Some(change(book)));
        result.expect("send_modify runs its closure")
    }

    /// Called within `update`, so that watchers see changes in order and miss none.
    fn announce(&self, operation: Operation) {
        let _ = self.changes.send(operation);
    }

    async fn on_disk(
        self: &Arc<Self>,
        work: impl FnOnce(&Store) -> Result<(), store::Error> + Send + 'static,
    ) -> Result<(), Error> {
        let journal = self.clone();
        Ok(blocking(move || work(&journal.store)).await?)
    }
}
