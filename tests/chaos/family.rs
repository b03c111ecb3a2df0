//! The bridge's provider processes, as the kernel lists them.

use anyhow::Result;
use procfs::process::{Process, Stat, all_processes};
use rustix::process::{Pid, Signal, kill_process};

pub struct Child(Stat);

/// Oldest first, and with those that have ended and were not waited for.
pub fn children(parent: Pid) -> Result<Vec<Child>> {
    let stats = all_processes()?.flatten().filter_map(|process| process.stat().ok());
    let mut children: Vec<_> = stats.filter(|stat| stat.ppid == parent.as_raw_pid()).map(Child).collect();
    children.sort_by_key(|child| child.0.starttime);
    Ok(children)
}

impl Child {
    pub fn pid(&self) -> i32 {
        self.0.pid
    }

    /// False for another process that has been given its id.
    pub fn is_alive(&self) -> bool {
        let now = Process::new(self.0.pid).and_then(|process| process.stat());
        now.is_ok_and(|now| now.starttime == self.0.starttime && now.state != 'Z')
    }

    /// Does nothing if it has ended, as it may at any time.
    pub fn signal(&self, signal: Signal) {
        if let Some(pid) = Pid::from_raw(self.0.pid).filter(|_| self.is_alive()) {
            let _ = kill_process(pid, signal);
        }
    }
}
