//! What crashes have shown about subjects and resource types, and so which lane a call belongs in.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use tokio::time::Instant;

use super::placement::Lane;

/// Longer than a controller's backoff, so that a subject which keeps crashing never returns to a shared process.
const REMEMBERED: Duration = Duration::from_secs(15 * 60);

/// What a call is for.
#[derive(Clone, Default)]
pub(crate) struct Errand {
    /// The caller's `trestle-subject`. Nothing is remembered of an empty one.
    pub(crate) subject: String,
    /// The resource type, if the call is an apply.
    pub(crate) applies: Option<String>,
    /// It has just been in a crash.
    pub(crate) is_repeat: bool,
}

#[derive(Default)]
pub(super) struct Quarantine {
    /// The types of which an apply has not crashed its process.
    proven: HashSet<String>,
    /// The types that were being applied in a crash, and the subjects of those applies. Each has the time.
    distrusted: HashMap<String, Instant>,
    suspects: HashMap<String, Instant>,
    /// The subjects that have crashed a process which nothing else used.
    culprits: HashMap<String, Instant>,
}

impl Quarantine {
    pub(super) fn lane(&self, Errand { subject, applies, is_repeat }: &Errand) -> Lane {
        match applies {
            _ if *is_repeat || self.culprits.contains_key(subject) => Lane::Alone,
            None => Lane::Reads,
            Some(_) if self.suspects.contains_key(subject) => Lane::Alone,
            Some(ty) if self.proven.contains(ty) && !self.distrusted.contains_key(ty) => Lane::Applies,
            Some(_) => Lane::Trial,
        }
    }

    pub(super) fn survived(&mut self, errand: &Errand) {
        self.proven.extend(errand.applies.clone());
    }

    pub(super) fn answered(&mut self, errand: &Errand) {
        if errand.applies.is_some() {
            self.survived(errand);
            self.suspects.remove(&errand.subject);
        }
    }

    /// Returns whether the call is to blame. `was_killed` is for SIGKILL, which comes from outside, and so is no
    /// reason to run hundreds of applies one by one.
    pub(super) fn crashed(&mut self, errand: &Errand, lane: Lane, was_killed: bool, now: Instant) -> bool {
        let subject = Some((errand.subject.clone(), now)).filter(|(subject, _)| !subject.is_empty());
        if lane == Lane::Alone {
            self.culprits.extend(subject.clone());
        }
        if let Some(ty) = errand.applies.as_ref().filter(|_| !was_killed) {
            self.distrusted.insert(ty.clone(), now);
            self.suspects.extend(subject);
        }
        lane == Lane::Alone
    }

    pub(super) fn forgive(&mut self, now: Instant) {
        for known in [&mut self.distrusted, &mut self.suspects, &mut self.culprits] {
            known.retain(|_, at| now < *at + REMEMBERED);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(subject: &str) -> Errand {
        Errand { subject: subject.to_owned(), ..Errand::default() }
    }

    fn apply(subject: &str, ty: &str) -> Errand {
        Errand { applies: Some(ty.to_owned()), ..read(subject) }
    }

    #[test]
    fn a_crash_parts_its_applies_until_one_is_to_blame_and_is_forgiven_in_the_end() {
        let (mut known, now) = (Quarantine::default(), Instant::now());
        let [guilty, innocent, newcomer] = ["guilty", "innocent", "new"].map(|name| apply(name, "probe"));
        assert_eq!(known.lane(&guilty), Lane::Trial);
        known.answered(&innocent);
        assert_eq!(
            [&guilty, &apply("other", "group")].map(|it| known.lane(it)),
            [Lane::Applies, Lane::Trial]
        );

        assert_eq!([&guilty, &innocent].map(|it| known.crashed(it, Lane::Applies, false, now)), [false; 2]);
        let lanes =
            |known: &Quarantine| [&guilty, &read("guilty"), &innocent, &newcomer].map(|it| known.lane(it));
        assert_eq!(lanes(&known), [Lane::Alone, Lane::Reads, Lane::Alone, Lane::Trial]);

        known.answered(&innocent);
        assert!(known.crashed(&guilty, Lane::Alone, false, now));
        assert_eq!(lanes(&known), [Lane::Alone, Lane::Alone, Lane::Trial, Lane::Trial]);

        known.forgive(now + REMEMBERED);
        assert_eq!(lanes(&known), [Lane::Applies, Lane::Reads, Lane::Applies, Lane::Applies]);
    }

    #[test]
    fn a_kill_makes_no_suspect_and_callers_without_a_subject_are_not_taken_for_one() {
        let (mut known, now, errand) = (Quarantine::default(), Instant::now(), apply("a", "group"));
        known.answered(&errand);
        known.crashed(&errand, Lane::Applies, true, now);
        known.crashed(&read(""), Lane::Alone, false, now);
        assert_eq!([&errand, &read("")].map(|it| known.lane(it)), [Lane::Applies, Lane::Reads]);
    }
}
