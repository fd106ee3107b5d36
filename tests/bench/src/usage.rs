//! What a process uses, as Linux counts it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result};

/// The nanoseconds that each thread has run, in the program and in the kernel.
#[derive(Default)]
pub(crate) struct CpuTime(HashMap<OsString, u64>);

impl CpuTime {
    pub(crate) fn of(process: u32) -> Result<Self> {
        let threads = fs::read_dir(format!("/proc/{process}/task"))?.flatten();
        let times = threads.filter_map(|thread| {
            let statistics = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            Some((thread.file_name(), statistics.split(' ').next()?.parse().ok()?))
        });
        Ok(Self(times.collect()))
    }

    /// A thread that has ended meanwhile is left out. Those are idle ones, of a pool.
    pub(crate) fn seconds_since(&self, earlier: &Self) -> f64 {
        let spent = self.0.iter().map(|(thread, now)| now - earlier.0.get(thread).unwrap_or(&0));
        spent.sum::<u64>() as f64 / 1e9
    }
}

/// Resident memory that no file backs: the heap and the stacks.
pub(crate) fn resident_kib(process: u32) -> Result<f64> {
    let resident = field(&format!("/proc/{process}/status"), "RssAnon")?;
    Ok(resident.trim_end_matches(" kB").parse()?)
}

pub(crate) fn machine() -> Result<String> {
    let (cores, model) =
        (std::thread::available_parallelism()?, field("/proc/cpuinfo", "model name"));
    let kernel = fs::read_to_string("/proc/sys/kernel/osrelease")?;
    let kernel = kernel.trim().split('-').next().unwrap_or_default();
    let model = model.unwrap_or_else(|_| std::env::consts::ARCH.to_owned());
    Ok(format!("{cores} cores of {model}, Linux {kernel}"))
}

fn field(path: &str, name: &str) -> Result<String> {
    let text = fs::read_to_string(path)?;
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.split_once(':'));
    Ok(value.with_context(|| format!("{path} has no {name}"))?.1.trim().to_owned())
}
