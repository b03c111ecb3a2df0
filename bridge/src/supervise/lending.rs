//! Getting a call a process: joining one, or waiting for a place, starting one there and configuring it.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use prost::Message;
use tokio::{
    sync::OwnedSemaphorePermit,
    time::{Instant, sleep, timeout},
};
use trestle_proto::{Problem, errors, tfplugin6::configure_provider};

use super::{
    Error, Lane, Lease, Process, Supervisor, Target,
    placement::{choose, last_resort},
    provider::{Provider, StartError},
    room::Waiter,
    slot::{Configuration, Slot},
};
use crate::{catalog::Binary, launch};

/// How often a call that waits for a place looks again.
const LOOK_AGAIN: Duration = Duration::from_millis(10);
/// How long a call waits for a process in its own lane, if it could share another.
const PATIENCE: Duration = Duration::from_secs(10);

/// Where a new process comes from.
enum Source {
    Spare(Arc<Process>),
    Place(OwnedSemaphorePermit),
}

impl Supervisor {
    /// A process for a call that needs no configuration. Never another instance's, which holds other credentials.
    pub(crate) async fn offline(&self, target: &Target, lane: Lane) -> Result<Lease, Error> {
        let provider = &self.providers[&target.provider];
        let join = |slot: &Slot, waiter: Option<&Waiter>| self.join(slot, lane, waiter);
        let own = |waiter: Option<&Waiter>| join(&*provider.instance(&target.instance)?, waiter);
        let (since, mut turn, mut waiter) = (Instant::now(), None, None);
        loop {
            if let Some(lease) = own(waiter.as_ref()).or_else(|| join(&provider.spare, waiter.as_ref())) {
                return Ok(lease);
            }
            provider.spare.look().may_start(Instant::now())?;
            // Another instance's call may keep the turn for long, while this one has a process to share.
            turn = turn.or_else(|| provider.spare.turns[lane as usize].try_lock().ok());
            if turn.is_some()
                && let Some(place) = self.find_place(waiter.get_or_insert_with(|| self.room.join()))
            {
                drop(waiter);
                let process = self.start(provider, &provider.spare, Source::Place(place)).await?;
                return Ok(provider.spare.look().install(process, lane));
            }
            let slot = provider.instance(&target.instance);
            if let Some(lease) = slot.and_then(|slot| self.share(&slot, lane, since, waiter.as_ref())) {
                return Ok(lease);
            }
            sleep(LOOK_AGAIN).await;
        }
    }

    /// A process that holds the instance's configuration.
    pub(crate) async fn configured(&self, target: &Target, lane: Lane) -> Result<Lease, Error> {
        let (provider, not_configured) =
            (&self.providers[&target.provider], || Error::NotConfigured(target.clone()));
        let slot = provider.instance(&target.instance).ok_or_else(not_configured)?;
        let _turn = slot.turns[lane as usize].lock().await;
        let mut waiter = None;
        loop {
            if slot.configuring.try_lock().is_err() {
                // The new configuration needs a place too, so this call must not stay ahead of it in the line.
                waiter = None;
                drop(slot.configuring.lock().await);
            }
            let configuration = slot.look().configuration.clone().ok_or_else(not_configured)?;
            if let Some(lease) = self.join(&slot, lane, waiter.as_ref()) {
                return Ok(lease);
            }
            slot.look().may_start(Instant::now())?;
            let waiting = waiter.get_or_insert_with(|| self.room.join());
            let Some(source) = self.find_source(provider, waiting) else {
                if let Some(lease) = self.share(&slot, lane, waiting.since, Some(waiting)) {
                    return Ok(lease);
                }
                sleep(LOOK_AGAIN).await;
                continue;
            };
            waiter = None;
            let started = self.start_configured(target, &slot, source, configuration.request.clone()).await;
            let mut occupancy = slot.look();
            if !occupancy.configuration.as_ref().is_some_and(|now| Arc::ptr_eq(now, &configuration)) {
                continue;
            }
            let (process, answer) = started?;
            if let Some(problem) = rejection(&answer) {
                occupancy.unconfigure();
                let problem = process.scrubber().scrub(&problem.to_string());
                return Err(Error::Rejected { target: target.clone(), problem });
            }
            return Ok(occupancy.install(process, lane));
        }
    }

    /// Serves ConfigureProvider, and returns the provider's answer.
    pub(crate) async fn configure(&self, target: &Target, request: Bytes) -> Result<Bytes, Error> {
        let provider = &self.providers[&target.provider];
        let slot = provider.instance_or_new(&target.instance);
        let _configuring = slot.configuring.lock().await;
        let present = slot.look().configuration.clone();
        if let Some(same) = present.filter(|present| present.is_same_as(&request)) {
            return Ok(same.answer.clone());
        }
        // However this ends, no later call may run under the credentials that the caller has just replaced.
        slot.look().unconfigure();
        slot.look().may_start(Instant::now())?;
        let mut waiter = self.room.join();
        let source = loop {
            match self.find_source(provider, &mut waiter) {
                Some(source) => break source,
                None => sleep(LOOK_AGAIN).await,
            }
        };
        drop(waiter);
        let (process, answer) = self.start_configured(target, &slot, source, request.clone()).await?;
        if rejection(&answer).is_none() {
            let Target { provider, instance } = target;
            tracing::info!(provider, instance, pid = process.plugin.pid, "configured");
            let (mut occupancy, schema) = (slot.look(), process.schema.clone());
            occupancy.configuration =
                Some(Arc::new(Configuration { request, answer: answer.clone(), schema }));
            occupancy.install(process, Lane::Reads);
        }
        Ok(answer)
    }

    fn join(&self, slot: &Slot, lane: Lane, waiter: Option<&Waiter>) -> Option<Lease> {
        slot.look().lease(lane, |loads| choose(lane, loads, self.room.ahead_of(waiter), Instant::now()))
    }

    /// Joins a process in another lane, once no place is likely to come.
    fn share(&self, slot: &Slot, lane: Lane, since: Instant, waiter: Option<&Waiter>) -> Option<Lease> {
        let is_hopeless = since.elapsed() > PATIENCE
            || self.slots().map(|slot| slot.look().applying()).sum::<usize>() >= self.room.size;
        let ahead = self.room.ahead_of(waiter);
        slot.look()
            .lease(lane, |loads| last_resort(lane, loads, ahead, Instant::now()).filter(|_| is_hopeless))
    }

    fn find_source(&self, provider: &Provider, waiter: &mut Waiter) -> Option<Source> {
        let spare = waiter.is_first().then(|| provider.spare.look().take_idle()).flatten();
        spare.map(Source::Spare).or_else(|| self.find_place(waiter).map(Source::Place))
    }

    /// If there is none, the first in line ends the process that has been idle for longest.
    fn find_place(&self, waiter: &mut Waiter) -> Option<OwnedSemaphorePermit> {
        let (place, now) = (waiter.take_place(), Instant::now());
        let one_is_ending = waiter.evicted.is_some_and(|at| now < at + launch::SHUTDOWN_GRACE * 2);
        if place.is_none() && waiter.is_first() && !one_is_ending {
            let all = self.slots().flat_map(|slot| {
                let loads: Vec<_> =
                    slot.look().processes.iter().map(|it| (it.load(), it.plugin.pid)).collect();
                loads.into_iter().map(move |(load, pid)| (load, pid, slot.clone()))
            });
            let (_, pid, slot) =
                all.filter(|(load, ..)| load.can_make_room(now)).min_by_key(|(load, ..)| load.since)?;
            slot.look().retire(|process| process.plugin.pid == pid);
            waiter.evicted = Some(now);
        }
        place
    }

    async fn start_configured(
        &self,
        target: &Target,
        slot: &Slot,
        source: Source,
        request: Bytes,
    ) -> Result<(Arc<Process>, Bytes), Error> {
        let process = self.start(&self.providers[&target.provider], slot, source).await?;
        let limit = self.launcher.start_timeout;
        let error = match timeout(limit, process.configure(request)).await {
            Ok(Ok(answer)) => return Ok((process, answer)),
            Ok(Err(status)) => {
                Error::Configure { target: target.clone(), cause: status.message().to_owned() }
            }
            Err(_) => Error::ConfigureTimeout(target.clone(), limit),
        };
        slot.look().fail(Instant::now(), error.to_string());
        Err(error)
    }

    async fn start(&self, provider: &Provider, slot: &Slot, source: Source) -> Result<Arc<Process>, Error> {
        let place = match source {
            Source::Spare(process) => return Ok(process),
            Source::Place(place) => place,
        };
        provider.start(&self.launcher, place).await.map_err(|cause| {
            // A binary that never ran gets no backoff: retrying is cheap, and works as soon as the file is fixed.
            let never_ran =
                matches!(cause, StartError::Launch(launch::Error::Missing | launch::Error::Spawn(_)));
            let Binary { name, path, .. } = &provider.binary;
            let error = Error::Start { name: name.clone(), path: path.clone(), cause };
            if !never_ran {
                slot.look().fail(Instant::now(), error.to_string());
            }
            error
        })
    }
}

/// The first error in an answer to ConfigureProvider.
fn rejection(answer: &Bytes) -> Option<Problem> {
    match configure_provider::Response::decode(answer.clone()) {
        Ok(answer) => errors(&answer.diagnostics).into_iter().next(),
        Err(error) => {
            Some(Problem { summary: "Malformed answer".into(), detail: error.to_string(), path: None })
        }
    }
}
