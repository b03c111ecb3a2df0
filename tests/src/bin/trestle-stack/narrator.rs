//! An object's conditions, told as they change.

use anyhow::Result;
use trestle_tests::{Mark, Object, Snapshot};

use crate::progress::with_progress;

pub fn is_ongoing(version: &Snapshot) -> bool {
    version.is("AsyncOperation", "False", "Ongoing")
}

/// Prints a line for each change in an object's conditions.
pub struct Narrator<'a> {
    object: &'a Object,
    told_up_to: Mark,
    last_line: String,
}

impl Narrator<'_> {
    pub fn of(object: &Object) -> Narrator<'_> {
        Narrator { object, told_up_to: Mark::START, last_line: String::new() }
    }

    pub async fn until(&mut self, what: &str, holds: impl Fn(&Snapshot) -> bool) -> Result<Snapshot> {
        let (object, start) = (self.object, self.told_up_to);
        with_progress(object.first_after(start, what, |version| {
            self.tell(version);
            holds(version)
        }))
        .await
    }

    fn tell(&mut self, version: &Snapshot) {
        self.told_up_to = Mark::at(version);
        let cell = |kind| {
            let condition = version.condition(kind);
            (!condition.status.is_empty())
                .then(|| format!("{kind}={} ({})", condition.status, condition.reason))
        };
        let cells: Vec<_> = ["AsyncOperation", "Synced", "Ready"].into_iter().filter_map(cell).collect();
        let line = cells.join("  ");
        if line != self.last_line {
            println!("    {}  {line}", self.object.title());
            self.last_line = line;
        }
    }
}
