//! The journal in memory, and its rules on which applies may start.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bytes::Bytes;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tonic::Status;

use super::{
    Error,
    entry::{End, Entry, OperationId, Start},
};

/// A delayed apply call arrives within moments or never, so only the latest ids need to be refused.
const MAX_FENCED: usize = 65_536;

pub(super) type Reply = Option<Result<Bytes, Status>>;

pub(super) struct Page {
    pub(super) entry: Entry,
    /// Callers hold receivers, so they get the reply even if the entry is acknowledged and removed first.
    pub(super) reply: watch::Sender<Reply>,
    pub(super) cancel: CancellationToken,
    /// Its end could not be written, and is in memory only.
    pub(super) unsaved: bool,
}

impl Page {
    fn new(entry: Entry, reply: watch::Sender<Reply>) -> Page {
        Page { entry, reply, cancel: CancellationToken::new(), unsaved: false }
    }
}

pub(super) enum Admission {
    New(watch::Receiver<Reply>, CancellationToken),
    Joined(watch::Receiver<Reply>),
}

#[derive(Default)]
pub(super) struct Book {
    pub(super) pages: BTreeMap<OperationId, Page>,
    pub(super) draining: bool,
    limit: usize,
    fenced: BTreeSet<OperationId>,
    fenced_in_order: VecDeque<OperationId>,
}

impl Book {
    /// No provider outlives a bridge, so a stored start without an end is lost.
    pub(super) fn recover(stored: Vec<(OperationId, Entry)>, limit: usize) -> Book {
        let pages = stored.into_iter().map(|(id, mut entry)| {
            let end =
                entry.end.get_or_insert_with(|| End::lost("the bridge ended before the provider answered"));
            let reply = watch::Sender::new(Some(end.reply()));
            (id, Page::new(entry, reply))
        });
        Book { pages: pages.collect(), limit, ..Book::default() }
    }

    pub(super) fn admit(&mut self, id: &OperationId, start: &Start) -> Result<Admission, Error> {
        if let Some(page) = self.pages.get(id) {
            let same = page.entry.start.as_ref().is_none_or(|first| first.is_same_call(start));
            return if same {
                Ok(Admission::Joined(page.reply.subscribe()))
            } else {
                Err(Error::Reused(id.clone()))
            };
        }
        if self.fenced.contains(id) {
            return Err(Error::Fenced(id.clone()));
        }
        if self.draining {
            return Err(Error::Draining);
        }
        if self.pages.len() >= self.limit {
            return Err(Error::Full(self.limit));
        }
        let (reply, receiver) = watch::channel(None);
        self.pages.insert(id.clone(), Page::new(Entry { start: Some(start.clone()), end: None }, reply));
        Ok(Admission::New(receiver, self.pages[id].cancel.clone()))
    }

    pub(super) fn fence(&mut self, id: &OperationId) {
        if self.fenced.insert(id.clone()) {
            self.fenced_in_order.push_back(id.clone());
        }
        if self.fenced.len() > MAX_FENCED
            && let Some(oldest) = self.fenced_in_order.pop_front()
        {
            self.fenced.remove(&oldest);
        }
    }

    pub(super) fn running(&self) -> usize {
        self.pages.values().filter(|page| page.entry.end.is_none()).count()
    }
}
