//! What the kernel has counted for the processes that this program started, and for theirs.

use std::time::Instant;

use anyhow::Result;
use procfs::process::{Process, all_processes};

/// One quantity, for each party.
#[derive(Clone, Copy, Default)]
pub struct Shares {
    pub controller: f64,
    pub bridge: f64,
    /// The Terraform provider that is measured: azurerm, aws or openstack.
    pub provider: f64,
    pub upjet: f64,
    /// kube-apiserver and etcd.
    pub control_plane: f64,
}

impl Shares {
    pub fn trestle(&self) -> f64 {
        self.controller + self.bridge
    }

    /// Of all that it takes to manage the resources, apart from the cluster.
    pub fn total(&self) -> f64 {
        self.trestle() + self.provider + self.upjet
    }

    fn read(quantity: impl Fn(&Process) -> Result<f64>) -> Result<Shares> {
        let mut shares = Shares::default();
        for process in descendants()? {
            // One that has ended since the listing has no program.
            let program = process.exe().unwrap_or_default();
            let share = match program.file_name().and_then(|name| name.to_str()).unwrap_or_default() {
                "trestle-controller" => &mut shares.controller,
                "trestle-bridge" => &mut shares.bridge,
                "kube-apiserver" | "etcd" => &mut shares.control_plane,
                "provider-openstack" => &mut shares.upjet,
                name if name.starts_with("terraform-provider-") && !name.contains("postgresql") => {
                    &mut shares.provider
                }
                _ => continue,
            };
            *share += quantity(&process)?;
        }
        Ok(shares)
    }
}

fn descendants() -> Result<Vec<Process>> {
    let mut strangers: Vec<_> = all_processes()?.flatten().collect();
    let (mut family, mut parents) = (Vec::new(), vec![Process::myself()?.pid]);
    while let Some(parent) = parents.pop() {
        for child in strangers.extract_if(.., |process| process.stat().is_ok_and(|stat| stat.ppid == parent))
        {
            parents.push(child.pid);
            family.push(child);
        }
    }
    Ok(family)
}

/// Resident memory now, in MB.
pub fn memory() -> Result<Shares> {
    Shares::read(|process| Ok(megabytes(process.status()?.vmrss)))
}

/// The same with each shared page divided among its processes (PSS), so that one binary counts once.
pub fn proportional_memory() -> Result<Shares> {
    Shares::read(|process| {
        let maps = process.smaps_rollup()?.memory_map_rollup;
        Ok(maps.iter().filter_map(|map| map.extension.map.get("Pss")).sum::<u64>() as f64 / 1e6)
    })
}

/// The most resident memory so far, in MB.
pub fn peak_memory() -> Result<Shares> {
    Shares::read(|process| Ok(megabytes(process.status()?.vmhwm)))
}

pub fn megabytes(kibibytes: Option<u64>) -> f64 {
    kibibytes.unwrap_or_default() as f64 * 1024.0 / 1e6
}

/// The CPU time of the programs that have run to their end, in ms.
pub fn cpu_of_ended() -> Result<f64> {
    let stat = Process::myself()?.stat()?;
    Ok(ticks_in_ms((stat.cutime + stat.cstime).try_into()?))
}

fn cpu() -> Result<Shares> {
    Shares::read(|process| Ok(process.stat().map(|stat| ticks_in_ms(stat.utime + stat.stime))?))
}

fn ticks_in_ms(ticks: u64) -> f64 {
    ticks as f64 * 1e3 / procfs::ticks_per_second() as f64
}

pub fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

/// What one of something took, in ms.
#[derive(Clone, Copy)]
pub struct Cost {
    pub time: f64,
    pub cpu: Shares,
}

impl Cost {
    /// Runs `work`, which returns how many it did.
    pub async fn of_each(work: impl Future<Output = Result<usize>>) -> Result<Cost> {
        let (before, start) = (cpu()?, Instant::now());
        let count = work.await? as f64;
        let (time, after) = (ms_since(start) / count, cpu()?);
        let each = |share: fn(&Shares) -> f64| (share(&after) - share(&before)) / count;
        let cpu = Shares {
            controller: each(|all| all.controller),
            bridge: each(|all| all.bridge),
            provider: each(|all| all.provider),
            upjet: each(|all| all.upjet),
            control_plane: each(|all| all.control_plane),
        };
        Ok(Cost { time, cpu })
    }
}
