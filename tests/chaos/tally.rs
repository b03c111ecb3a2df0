//! The run's story, in a log, and its figures.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs::File,
    io::Write,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;
use jiff::Timestamp;
use trestle_tests::{Snapshot, fake::Mishaps};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Users,
    Faults,
    Operations,
    Reasons,
    Person,
    Checks,
}

impl Topic {
    fn heading(self) -> &'static str {
        match self {
            Topic::Users => "What the users did",
            Topic::Faults => "Faults",
            Topic::Operations => "Operations that a status showed as ended",
            Topic::Reasons => "How often Synced took each reason",
            Topic::Person => "What a person had to do",
            Topic::Checks => "Checked against the cloud",
        }
    }
}

pub struct Tally {
    start: Instant,
    log: File,
    counts: RefCell<BTreeMap<Topic, BTreeMap<String, u64>>>,
}

impl Tally {
    pub fn new(log: &Path) -> Result<Tally> {
        Ok(Tally { start: Instant::now(), log: File::create(log)?, counts: RefCell::default() })
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn count(&self, topic: Topic, what: &str) {
        self.add(topic, what, 1);
    }

    /// Counts it, and logs it.
    pub fn note(&self, topic: Topic, what: &str, detail: &str) {
        self.count(topic, what);
        self.log(&format!("{what}: {detail}"));
    }

    /// Counts what is new in a version of an object.
    pub fn compare(&self, before: &Snapshot, now: &Snapshot) {
        let (name, synced) = (now.text("/metadata/name"), now.condition("Synced"));
        let [id, kind, state] = ["id", "type", "state"].map(|field| format!("/status/lastOperation/{field}"));
        let is_new = [&id, &state].iter().any(|field| before.at(field) != now.at(field));
        if is_new && !["", "Running"].contains(&now.text(&state)) {
            let what = format!("{}: {}", now.text(&state), now.text(&kind).to_lowercase());
            self.note(Topic::Operations, &what, &format!("{name} {}", now.text(&id)));
        }
        let (earlier, detail) = (before.condition("Synced"), format!("{name} {:?}", synced.message));
        if synced.reason != earlier.reason {
            self.note(Topic::Reasons, &synced.reason, &detail);
        } else if synced.message != earlier.message {
            self.log(&format!("{}: {detail}", synced.reason));
        }
    }

    /// Prints a line with the time into the run, and logs it.
    pub fn say(&self, line: &str) {
        let seconds = self.elapsed().as_secs();
        println!("{:3}:{:02}  {line}", seconds / 60, seconds % 60);
        self.log(line);
    }

    pub fn progress(&self) -> String {
        let counts = self.counts.borrow();
        let sum = |topic, prefix| -> u64 {
            let rows = counts.get(&topic).into_iter().flatten();
            rows.filter(|(what, _)| what.starts_with(prefix)).map(|(_, count)| count).sum()
        };
        format!(
            "{} changes, {} faults, {} operations ({} failed, {} lost), {} checks",
            sum(Topic::Users, ""),
            sum(Topic::Faults, ""),
            sum(Topic::Operations, ""),
            sum(Topic::Operations, "Failed"),
            sum(Topic::Operations, "Lost"),
            sum(Topic::Checks, "Ready") + sum(Topic::Checks, "Deleted"),
        )
    }

    pub fn print(&self, clouds: &[(&str, Mishaps)]) {
        for (cloud, Mishaps { throttled, timed_out, stale }) in clouds {
            self.add(Topic::Faults, &format!("{cloud}: requests answered 429"), *throttled);
            self.add(Topic::Faults, &format!("{cloud}: requests timed out"), *timed_out);
            self.add(Topic::Faults, &format!("{cloud}: reads answered stale"), *stale);
        }
        for (topic, rows) in self.counts.borrow().iter() {
            println!("\n{}", topic.heading());
            for (what, count) in rows {
                println!("  {what:<48}{count:>8}");
            }
        }
    }

    fn add(&self, topic: Topic, what: &str, count: u64) {
        *self.counts.borrow_mut().entry(topic).or_default().entry(what.into()).or_default() += count;
    }

    fn log(&self, line: &str) {
        // A story with a gap is no reason to end the run.
        let _ = (&self.log).write_all(format!("{:.6} {line}\n", Timestamp::now()).as_bytes());
    }
}
