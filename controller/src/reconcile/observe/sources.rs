//! What `valuesFrom` and `dependsOn` name: whether it may be used now, its values, and who depends on this object.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::api::{Names, Offered, Source};
use crate::cluster::{Dependency, Dependent, Freshness, Purpose, Standing};
use crate::object::Key;
use crate::queue::Cause;
use crate::reconcile::Reconciler;
use crate::reconcile::effects::Halt;
use crate::reconcile::facts::{Answer, Followed, NAMED_DEPENDENTS, Obstacle, Wait};
use crate::reconcile::pass::Pass;

/// A source, and where it is in the cluster.
pub type Located<'a> = (&'a Source, Names, Key);

impl Reconciler {
    pub(in crate::reconcile) async fn locate<'a>(&self, sources: &'a [Source]) -> Answer<Vec<Located<'a>>> {
        let mut located = Vec::new();
        for source in sources {
            let Source { entry, api_version, kind, .. } = source;
            let mut served = self.catalog.kinds.iter();
            let names = match served.find(|it| it.names.kind == *kind && it.names.group == source.group()) {
                Some(served) => source.check_field(served).map(|()| Some(served.names.clone()))?,
                None if source.group().is_empty() => source.core_names(),
                None => self.cluster.managed_kind(api_version, kind).await?,
            };
            // Its CRD may yet be installed, so this is tried again.
            let names = names.ok_or_else(|| {
                Obstacle::Failed(format!(
                    "{entry} names the kind {kind} of {api_version}, and the cluster has no such managed resource: \
                     correct that, or install its provider"
                ))
            })?;
            located.push((source, names.clone(), source.key(&names)?));
        }
        Ok(located)
    }

    /// The sources' values as they are, Ready or not, for a caller that is not to be woken.
    pub(in crate::reconcile) async fn peek_values(&self, sources: &[Source]) -> Answer<Offered> {
        let mut offered = Offered::new();
        for (source, names, key) in self.locate(sources).await?.iter().filter(|(.., key)| !key.is_secret()) {
            take_value(source, key, &*self.cluster.peek_source(names, key).await?, &mut offered)?;
        }
        Ok(offered)
    }
}

impl Pass<'_> {
    /// The sources' values, once all are Ready. An object that is being deleted takes them as they are.
    ///
    /// `followed` is set as soon as it is known what they are, so that an object which waits still holds its sources.
    pub(super) async fn values(
        &self,
        sources: &[Source],
        purpose: Purpose,
        followed: &mut Option<Followed>,
    ) -> Answer<Offered> {
        let (located, is_deleting) = (self.world.locate(sources).await?, self.facts.object.is_deleting());
        let followed = followed.insert(Followed::default());
        let keys = located.iter().map(|(.., key)| key).filter(|key| key.is_secret() || !key.group.is_empty());
        followed.edges.named = keys.cloned().collect();

        let (mut offered, mut first) = (Offered::new(), Ok(()));
        for (source, names, key) in &located {
            let waits = |what: String| {
                Obstacle::Waiting(Wait::Reference, format!("{} waits for {what}.", source.entry))
            };
            let mut outcome = Ok(());
            if key.is_secret() {
                // Of several objects that name one connection Secret, one has it and the others fail.
                let mut hindrances = Vec::new();
                for writer in self.world.cluster.graph(|graph| graph.writers(key)) {
                    let Some(kind) = self.world.kind(&writer) else { continue };
                    let standing = self.follow(source, &kind.names, &writer, purpose, followed).await?;
                    let words =
                        |why| format!("{}, which writes the {} and {why}", writer.in_words(), key.in_words());
                    hindrances
                        .extend((!standing.values.is_null()).then(|| standing.hindrance.as_ref().map(words)));
                }
                if let Some([why, ..]) =
                    hindrances.into_iter().collect::<Option<Vec<_>>>().as_deref().filter(|_| !is_deleting)
                {
                    outcome = Err(waits(why.clone()));
                }
            } else {
                let standing = self.follow(source, names, key, purpose, followed).await?;
                outcome = match standing.hindrance.as_ref().filter(|_| !is_deleting) {
                    Some(why) if standing.values.is_null() => {
                        Err(waits(format!("{}, which {why}: create it, or correct the name", key.in_words())))
                    }
                    Some(why) => Err(waits(format!("{}, which {why}", key.in_words()))),
                    None => take_value(source, key, &standing, &mut offered),
                };
            }
            first = first.and(outcome);
        }
        if !is_deleting {
            self.refuse_cycle(&located, &followed.edges.named)?;
        }
        first.map(|()| offered)
    }

    async fn follow(
        &self,
        source: &Source,
        names: &Names,
        key: &Key,
        purpose: Purpose,
        followed: &mut Followed,
    ) -> Answer<Arc<Standing>> {
        self.world.cluster.depend(&self.facts.key, Dependency::Source(key.clone(), purpose));
        let standing = self.world.cluster.source(names, key, Freshness::Cached).await.map_err(|error| {
            Obstacle::Failed(format!(
                "cannot read the {}, which {} names: {error}",
                key.in_words(),
                source.entry
            ))
        })?;
        if !followed.read.iter().any(|(_, known, _)| known == key) {
            followed.read.push((names.clone(), key.clone(), standing.clone()));
        }
        Ok(standing)
    }

    fn refuse_cycle(&self, located: &[Located], named: &BTreeSet<Key>) -> Answer<()> {
        let own = &self.facts.key;
        let written = self.facts.kind.settings(&self.facts.object.0).connection_secret;
        let ends = Vec::from_iter([own.clone()].into_iter().chain(written.as_ref().map(Key::from)));
        let Some(way) = self.world.cluster.graph(|graph| graph.way(named, &ends)) else { return Ok(()) };
        let entry =
            located.iter().find(|(.., key)| *key == way[0]).map_or("spec", |(source, ..)| &source.entry);
        let members = [own].into_iter().chain(way.iter().filter(|key| *key != own)).chain([own]);
        Err(Obstacle::Invalid(format!(
            "{entry} closes a cycle: {}. Remove one of these dependencies; an object also has those of its ProviderConfig.",
            Vec::from_iter(members.map(Key::in_words)).join(" -> ")
        )))
    }

    /// Before an operation starts: fails unless the sources are still as they were read, and nothing is about to
    /// change one. A change reaches an object sooner by a short way than by a long one, and it must not see a mixture.
    pub(in crate::reconcile) async fn check_sources(&self) -> Result<(), Halt> {
        let (Reconciler { cluster, queue, .. }, facts) = (self.world, &self.facts);
        let followed = [&facts.learned.sources_of_spec, &facts.learned.sources_of_config];
        let read = || followed.into_iter().flatten().flat_map(|it| &it.read);
        if facts.object.is_deleting() || read().next().is_none() {
            return Ok(());
        }
        let is_early = || {
            queue.wake_behind(
                &facts.key,
                cluster.graph(|graph| graph.upstream(&facts.key)).iter().filter(|it| **it != facts.key),
            )
        };
        for freshness in [Freshness::Fresh, Freshness::Cached] {
            if freshness == Freshness::Cached && is_early() {
                return Err(Halt::Early);
            }
            for (names, key, standing) in read() {
                if cluster.source(names, key, freshness).await?.digest != standing.digest {
                    return Err(Halt::Stale);
                }
            }
        }
        Ok(())
    }

    /// Those that exist. It stops at more than a message would name.
    pub(super) async fn dependents(&self) -> Answer<Vec<Dependent>> {
        let (cluster, own) = (&self.world.cluster, &self.facts.key);
        let (mut found, mut is_terminating) = (Vec::<Dependent>::new(), None);
        let mut holding = 0;
        for mut dependent in cluster.graph(|graph| graph.dependents(own)) {
            let key = &dependent.key;
            // A record outlives an object whose finalizer was removed by hand. Another controller's must be believed.
            let object = match (cluster.cached(key), self.world.kind(key)) {
                _ if cluster.lacks(key) => continue,
                (None, Some(kind)) if found.len() <= NAMED_DEPENDENTS => {
                    let Some(object) = cluster.object(&kind.names, key, Freshness::Fresh).await? else {
                        continue;
                    };
                    Some(object)
                }
                (cached, _) => cached,
            };
            dependent.is_deleting = object.map_or(dependent.is_deleting, |object| object.is_deleting());
            // A namespace is emptied kind by kind, which can take long.
            if let Some(namespace) = own.namespace.as_ref().filter(|it| key.namespace.as_ref() == Some(it))
                && !(dependent.is_deleting || dependent.names_it)
            {
                if is_terminating.is_none() {
                    is_terminating = Some(cluster.is_namespace_terminating(namespace).await?);
                }
                dependent.is_deleting = is_terminating == Some(true);
            }
            holding += usize::from(dependent.holds());
            if dependent.holds() || found.len() <= NAMED_DEPENDENTS {
                cluster.depend(own, Dependency::Dependent(key.clone()));
                found.push(dependent);
            }
            if holding > NAMED_DEPENDENTS {
                break;
            }
        }
        // One may have gone before this object came to depend on it.
        let remaining = cluster.graph(|graph| graph.dependents(own));
        if found.iter().any(|it| cluster.lacks(&it.key) || !remaining.iter().any(|other| other.key == it.key))
        {
            self.world.queue.wake(own, Cause::Change);
        }
        Ok(found)
    }
}

fn take_value(source: &Source, key: &Key, standing: &Standing, offered: &mut Offered) -> Answer<()> {
    let value = source.value(&standing.values).map_err(|why| {
        Obstacle::Waiting(
            Wait::Reference,
            format!("{} waits for {}, whose {why}.", source.entry, key.in_words()),
        )
    })?;
    offered.extend(value.map(|value| (source.entry.clone(), value)));
    Ok(())
}
