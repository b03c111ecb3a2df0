//! The user of one seat, who makes an object, edits it, deletes it, and makes the next.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rand::{RngExt, rngs::SmallRng};
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};
use trestle_tests::Snapshot;

use crate::{
    api::Objects,
    manifest::{Kind, Manifest},
    oracle::{self, Oracle},
    person,
    site::{ARRIVAL, Site},
    tally::Topic,
    versions::{Inbox, News},
};

/// Longer than the longest wait between two retries.
const PATIENCE: Duration = Duration::from_secs(6 * 60);

pub struct User<'a> {
    site: &'a Site<'a>,
    seat: usize,
    inbox: Inbox,
    dice: SmallRng,
    objects: Objects,
    secrets: Objects,
    /// Whether the cloud answers stale for this seat. If so, no edit is taken back and no name is used again: a stale
    /// read would then match the spec, and the guarantees assume true reads.
    is_lagging: bool,
    /// The last mark that was handed out.
    marks: u32,
    manifest: Manifest,
    /// The marks before the latest edit of each.
    former: Manifest,
    oracle: Oracle,
    latest: Option<Snapshot>,
    is_deleting: bool,
}

impl<'a> User<'a> {
    pub fn new(site: &'a Site<'a>, seat: usize, inbox: Inbox) -> User<'a> {
        let (kind, client) = (Kind::at(seat), site.stack.cluster.client());
        let manifest = Manifest { kind, name: String::new(), mark: 0, password_mark: 0 };
        User {
            site,
            seat,
            inbox,
            dice: site.dice(seat),
            objects: Objects(kind.api(client.clone())),
            secrets: Objects::secrets(client),
            is_lagging: kind != Kind::Role && seat % 2 == 1,
            // A mark is also a role's limit on connections.
            marks: 10,
            former: manifest.clone(),
            manifest,
            oracle: Oracle::default(),
            latest: None,
            is_deleting: false,
        }
    }

    /// Returns once the faults are over and the object is Ready.
    pub async fn live(mut self) -> Result<(Manifest, Oracle)> {
        match self.work().await {
            Ok(()) => Ok((self.manifest, self.oracle)),
            Err(error) => {
                let path = self.site.stack.dir().join("object.json");
                std::fs::write(&path, self.latest.map(|it| format!("{it:?}")).unwrap_or_default())?;
                Err(error.context(format!("{}, last seen as in {}", self.manifest.name, path.display())))
            }
        }
    }

    async fn work(&mut self) -> Result<()> {
        sleep(ARRIVAL.mul_f64(self.dice.random())).await;
        self.create().await?;
        while self.idle().await? {
            // A green version must stay true for as long as it stands.
            self.check().await?;
            match (self.dice.random_range(0..100), self.manifest.kind) {
                (..20, _) => self.replace().await?,
                (..60, Kind::Role) => self.rotate().await?,
                _ => self.edit().await?,
            }
        }

        // The request shows that the object is still looked after, and comes only once it has healed by itself.
        self.until("is Ready", Self::is_green).await?;
        let request = json!({"crossplane.io/reconcile-requested-at": "the end"});
        self.objects.annotate(&self.manifest.name, None, request).await?;
        let has_echo = |it: &Snapshot| it.text("/status/lastHandledReconcileAt") == "the end";
        self.until("answers a request", |user| user.is_green() && user.latest.as_ref().is_some_and(has_echo))
            .await
    }

    /// Follows the object until the next deed is due, or returns false when there are to be no more.
    async fn idle(&mut self) -> Result<bool> {
        // A hasty deed meets the operation of the one before.
        let longest = Duration::from_secs(if self.dice.random_bool(0.35) { 2 } else { 120 });
        let due = Instant::now() + longest.mul_f64(self.dice.random());
        loop {
            tokio::select! {
                biased;
                () = self.site.calm.cancelled() => return Ok(false),
                Some(news) = self.inbox.recv() => self.hear(news).await?,
                () = sleep_until(due) => return Ok(true),
            }
        }
    }

    async fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> Result<()> {
        let deadline = Instant::now() + PATIENCE;
        self.site.awaited.borrow_mut().insert(self.manifest.name.clone());
        while !holds(self) {
            tokio::select! {
                Some(news) = self.inbox.recv() => self.hear(news).await?,
                () = sleep_until(deadline) => bail!("gave up after {PATIENCE:?} of waiting until it {what}"),
            }
        }
        self.site.awaited.borrow_mut().remove(&self.manifest.name);
        Ok(())
    }

    async fn create(&mut self) -> Result<()> {
        (self.manifest.mark, self.manifest.password_mark) = (self.new_mark(), self.new_mark());
        if self.manifest.name.is_empty() || self.is_lagging || self.dice.random_bool(0.7) {
            let word = if self.is_lagging { "lagging" } else { "prompt" };
            let kind = self.manifest.kind.terraform_type().rsplit('_').next().unwrap_or_default();
            self.manifest.name = format!("{kind}-{word}-{}-{}", self.manifest.mark, self.seat);
        }
        (self.former, self.oracle, self.is_deleting) = (self.manifest.clone(), Oracle::default(), false);
        self.site.tally.note(Topic::Users, "Creates", &self.manifest.name);
        if self.manifest.kind == Kind::Role {
            self.apply_secret().await?;
        }
        self.latest = Some(self.apply().await?);
        Ok(())
    }

    async fn edit(&mut self) -> Result<()> {
        let (mark, deed) = match self.takes_back() && self.former.mark != self.manifest.mark {
            true => (self.former.mark, "Edits taken back"),
            false => (self.new_mark(), "Edits"),
        };
        self.former.mark = std::mem::replace(&mut self.manifest.mark, mark);
        self.site.tally.note(Topic::Users, deed, &format!("{} to {mark}", self.manifest.name));
        self.apply().await.map(drop)
    }

    async fn rotate(&mut self) -> Result<()> {
        let (mark, deed) = match self.takes_back() && self.former.password_mark != self.manifest.password_mark
        {
            true => (self.former.password_mark, "Password rotations taken back"),
            false => (self.new_mark(), "Password rotations"),
        };
        self.former.password_mark = std::mem::replace(&mut self.manifest.password_mark, mark);
        self.site.tally.note(Topic::Users, deed, &format!("{} to {mark}", self.manifest.name));
        self.apply_secret().await
    }

    /// Deletes the object, and makes another once it is gone.
    async fn replace(&mut self) -> Result<()> {
        self.site.tally.note(Topic::Users, "Deletes", &self.manifest.name);
        (self.is_deleting, self.oracle.generation) = (true, None);
        self.objects.delete(&self.manifest.name).await?;
        if self.manifest.kind == Kind::Role {
            self.secrets.delete(&self.manifest.name).await?;
        }
        self.until("is gone", |user| user.latest.is_none()).await?;
        oracle::left_nothing(&self.site.cloud, &self.manifest).await?;
        self.site.tally.count(Topic::Checks, "Deleted objects that left nothing");
        self.create().await
    }

    async fn apply(&mut self) -> Result<Snapshot> {
        let applied = self.objects.apply(&self.manifest.name, &self.manifest.object()).await?;
        self.oracle.generation = applied.at("/metadata/generation").as_i64();
        Ok(applied)
    }

    async fn apply_secret(&mut self) -> Result<()> {
        let applied =
            self.secrets.apply_secret(&self.manifest.name, "password", &self.manifest.password()).await?;
        self.oracle.secret = Some(applied.text("/metadata/resourceVersion").into());
        Ok(())
    }

    async fn hear(&mut self, news: News) -> Result<()> {
        let version = match news {
            News::Version(version) => version,
            News::Doubt if !self.is_deleting => return Ok(()),
            News::Doubt => match self.objects.get(&self.manifest.name).await? {
                Some(version) => version,
                None => {
                    self.latest = None;
                    return Ok(());
                }
            },
        };
        let Some(before) = self.latest.take_if(|latest| latest.revision() < version.revision()) else {
            return Ok(());
        };
        let version = self.latest.insert(version);
        ensure!(version.at("/metadata/uid") == before.at("/metadata/uid"), "the object had vanished");
        self.site.tally.compare(&before, version);
        person::attend(self.site, &self.objects, &self.manifest, version).await?;
        self.check().await
    }

    async fn check(&mut self) -> Result<()> {
        let Some(version) = self.latest.as_ref().filter(|it| self.oracle.claims_spec(it)) else {
            return Ok(());
        };
        let with_password = self.manifest.kind == Kind::Role && self.oracle.claims_all(version);
        let judged = self.oracle.matches(&self.site.cloud, &self.manifest, with_password).await;
        judged.context("it is Ready and Synced, and the cloud disagrees")?;
        self.site.tally.count(Topic::Checks, "Ready samples");
        if with_password {
            self.site.tally.count(Topic::Checks, "Logins with a Ready role's password");
        }
        Ok(())
    }

    fn is_green(&self) -> bool {
        self.latest.as_ref().is_some_and(|latest| self.oracle.claims_all(latest))
    }

    fn takes_back(&mut self) -> bool {
        !self.is_lagging && self.dice.random_bool(0.35)
    }

    fn new_mark(&mut self) -> u32 {
        self.marks += 1;
        self.marks
    }
}
