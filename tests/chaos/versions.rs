//! Watches every kind, and passes each version of an object to the user whose object it is.

use std::time::Duration;

use futures::{StreamExt, future::join_all};
use kube::{
    Client, ResourceExt,
    runtime::watcher::{Config, Event, watcher},
};
use tokio::{sync::mpsc, time::sleep};
use trestle_tests::Snapshot;

use crate::manifest::Kind;

pub enum News {
    Version(Snapshot),
    /// The object may be gone: it was deleted, or the watch has missed something.
    Doubt,
}

pub type Inbox = mpsc::UnboundedReceiver<News>;

/// An inbox for each seat, and the future that fills them. An object's name ends in its seat.
pub fn watch(client: Client, seats: usize) -> (Vec<Inbox>, impl Future<Output = ()>) {
    let (senders, inboxes): (Vec<_>, _) = (0..seats).map(|_| mpsc::unbounded_channel()).unzip();
    let watches = async move {
        join_all(Kind::ALL.map(|kind| follow(client.clone(), kind, &senders))).await;
    };
    (inboxes, watches)
}

async fn follow(client: Client, kind: Kind, senders: &[mpsc::UnboundedSender<News>]) {
    let tell = |name: String, news| {
        let seat = name.rsplit('-').next().and_then(|seat| seat.parse::<usize>().ok());
        // A user who has finished reads no more.
        let _ = senders[seat.expect("a name that ends in a seat")].send(news);
    };
    let mut events = watcher(kind.api(client), Config::default()).boxed();
    while let Some(event) = events.next().await {
        match event {
            Ok(Event::Apply(object) | Event::InitApply(object)) => {
                tell(object.name_any(), News::Version(object.into()))
            }
            Ok(Event::Delete(object)) => tell(object.name_any(), News::Doubt),
            Ok(Event::InitDone) => {
                for (_, sender) in senders.iter().enumerate().filter(|(seat, _)| Kind::at(*seat) == kind) {
                    let _ = sender.send(News::Doubt);
                }
            }
            Ok(Event::Init) => {}
            Err(_) => sleep(Duration::from_millis(250)).await,
        }
    }
}
