//! Which of a configuration's processes a call may join.
//!
//! A panic ends every call in its process. A read can be sent again and an apply cannot, so the two are kept apart.
//! Applies stay together, because a provider's locks work only within one process.

use std::time::Duration;

use tokio::time::Instant;

/// At `--max-processes`, a process takes calls for this long before it has to make room. Otherwise every call
/// would pay for a start.
const SLICE: Duration = Duration::from_secs(2);
/// Within its slice, a process that has been idle for less is probably between two calls of one client.
const LINGER: Duration = Duration::from_millis(250);

/// The calls that a call may share a process with. A process is in the last lane of those that its calls are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lane {
    /// Calls that leave something in a process for a later call, such as a state store's. They use the oldest.
    Pinned,
    /// Calls that change nothing.
    Reads,
    Applies,
    /// Applies of a type that is not known to be safe.
    Trial,
    /// A call that may have crashed a process before.
    Alone,
}

pub(super) const LANES: usize = Lane::Alone as usize + 1;

/// What a process is doing.
#[derive(Clone, Copy)]
pub(super) struct Load {
    /// None if it is idle.
    pub(super) lane: Option<Lane>,
    /// When its oldest call began or, if it is idle, its last one ended.
    pub(super) since: Instant,
    /// When it began to take calls.
    pub(super) opened: Instant,
    /// Its credentials may have expired.
    pub(super) aged: bool,
}

impl Load {
    /// Whether it takes no more calls, so that it falls idle for somebody who has been `waiting` for a place since
    /// then. While it still has a call from before that, closing it would gain nothing.
    fn is_closed(&self, waiting: Option<Instant>, now: Instant) -> bool {
        waiting
            .is_some_and(|waiting| now > self.opened + SLICE && (self.lane.is_none() || self.since > waiting))
    }

    pub(super) fn can_make_room(&self, now: Instant) -> bool {
        self.lane.is_none() && (now > self.opened + SLICE || now > self.since + LINGER)
    }
}

/// The process for a call, among a configuration's, oldest first.
pub(super) fn choose(lane: Lane, loads: &[Load], waiting: Option<Instant>, now: Instant) -> Option<usize> {
    let find = |fits: &dyn Fn(Option<Lane>) -> bool| {
        loads.iter().position(|load| fits(load.lane) && !load.aged && !load.is_closed(waiting, now))
    };
    let (idle, same) = (|| find(&|its| its.is_none()), || find(&|its| its == Some(lane)));
    match lane {
        Lane::Pinned => find(&|its| its != Some(Lane::Alone)),
        Lane::Reads | Lane::Applies => same().or_else(|| find(&|its| its <= Some(Lane::Pinned))),
        Lane::Trial => idle().or_else(same),
        Lane::Alone => idle(),
    }
}

/// The same when no other process can be had: sharing one with any lane is better than waiting for hours.
pub(super) fn last_resort(
    lane: Lane,
    loads: &[Load],
    waiting: Option<Instant>,
    now: Instant,
) -> Option<usize> {
    // A read beside an apply keeps the process from nobody.
    let is_open =
        |load: &Load| !load.is_closed(waiting, now) || (lane <= Lane::Reads && load.lane > Some(Lane::Reads));
    let fits = |load: &Load| load.lane != Some(Lane::Alone) && is_open(load);
    let candidates = loads.iter().enumerate().filter(|(_, load)| lane != Lane::Alone && fits(load));
    candidates.min_by_key(|(_, load)| (load.aged, load.lane)).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::{Lane::*, *};

    fn loads<const N: usize>(lanes: [Option<Lane>; N], since: Instant) -> [Load; N] {
        lanes.map(|lane| Load { lane, since, opened: since, aged: false })
    }

    #[test]
    fn a_call_joins_its_own_lane_or_an_idle_process_and_no_other() {
        let now = Instant::now();
        let chosen =
            |loads: &[Load]| [Pinned, Reads, Applies, Trial, Alone].map(|it| choose(it, loads, None, now));
        let busy = loads([Some(Alone), Some(Trial), Some(Applies), Some(Reads)], now);
        assert_eq!(chosen(&busy), [Some(1), Some(3), Some(2), Some(1), None]);
        assert_eq!(chosen(&loads([Some(Applies)], now)), [Some(0), None, Some(0), None, None]);
        assert_eq!(chosen(&loads([None, Some(Applies)], now)), [Some(0), Some(0), Some(1), Some(0), Some(0)]);
    }

    #[test]
    fn an_aged_process_is_only_a_last_resort_and_a_suspect_has_none() {
        let now = Instant::now();
        let aged = loads([Some(Applies)], now).map(|load| Load { aged: true, ..load });
        assert_eq!(choose(Applies, &aged, None, now), None);
        assert_eq!([Reads, Alone].map(|lane| last_resort(lane, &aged, None, now)), [Some(0), None]);
        assert_eq!(last_resort(Reads, &loads([Some(Alone)], now), None, now), None);
    }

    #[test]
    fn a_process_that_is_never_idle_closes_for_a_waiter_once_its_slice_and_its_earlier_calls_are_over() {
        let (opened, second) = (Instant::now(), Duration::from_secs(1));
        let takes = |oldest_call: u32, waiting: u32, now: u32| {
            let load = Load { lane: Some(Reads), since: opened + second * oldest_call, opened, aged: false };
            choose(Reads, &[load], Some(opened + second * waiting), opened + second * now).is_some()
        };
        assert_eq!([takes(1, 0, 1), takes(3, 4, 5), takes(5, 4, 5)], [true, true, false]);

        let applying = [Load { lane: Some(Applies), since: opened + second * 5, opened, aged: false }];
        let shares = |lane| last_resort(lane, &applying, Some(opened), opened + second * 9).is_some();
        assert_eq!([Reads, Applies].map(shares), [true, false]);
    }
}
