//! The time and memory that a plugin uses, over all of its VMs and threads.

use std::collections::VecDeque;
use std::time::Duration;

use parking_lot::Mutex;
use vestibule_api::{Consumption, Text, tr};

use crate::limits::{self, Allowance};
use crate::settings::Budget;

/// About how many ticks the time in a status is averaged over.
const AVERAGED_TICKS: f64 = 100.0;

pub(crate) struct Usage {
    plugin: String,
    pub(crate) budget: Budget,
    totals: Mutex<Totals>,
}

#[derive(Default)]
struct Totals {
    tick: u64,
    time: Duration,
    time_this_tick: Duration,
    mean_millis: f64,
    saturated_ticks: u32,
    memory: usize,
    /// The part of that which is builds.
    builds: usize,
    vms: usize,
    errors: u64,
    first_error: Option<String>,
    /// The ticks in which it passed a limit.
    strikes: VecDeque<u64>,
    is_stopped: bool,
    log: Allowance,
}

impl Usage {
    pub(crate) fn new(plugin: &str, budget: Budget) -> Self {
        Self { plugin: plugin.to_owned(), budget, totals: Mutex::default() }
    }

    /// Each VM calls this once a tick, with what it got the last time. Whichever finds that no
    /// other has moved on begins the plugin's next tick, so no clock is needed.
    pub(crate) fn tick(&self, seen: u64) -> u64 {
        let mut totals = self.totals.lock();
        if totals.tick == seen {
            let time = std::mem::take(&mut totals.time_this_tick);
            totals.tick += 1;
            totals.mean_millis += (time.as_secs_f64() * 1e3 - totals.mean_millis) / AVERAGED_TICKS;
            totals.saturated_ticks =
                if time >= self.budget.tick { totals.saturated_ticks + 1 } else { 0 };
            if totals.saturated_ticks >= limits::SATURATED_TICKS {
                self.halt(&mut totals, "it needs more time than `tick-ms` gives it");
            }
        }
        totals.tick
    }

    pub(crate) fn has_time(&self) -> bool {
        self.totals.lock().time_this_tick < self.budget.tick
    }

    /// Whether a new world would leave those that are open some memory to work with.
    pub(crate) fn has_room_for_vm(&self) -> bool {
        self.totals.lock().memory < self.budget.memory / 4 * 3
    }

    /// The most that a VM which holds `own` bytes may hold.
    pub(crate) fn memory_for(&self, own: usize) -> usize {
        let others = self.totals.lock().memory - own;
        // To the VM, 0 means no limit.
        self.budget.memory.saturating_sub(others).clamp(1, self.budget.memory / 4)
    }

    /// Counts a build, while no world is open. Returns whether they all fit a quarter of the memory.
    pub(crate) fn add_build(&self, bytes: usize) -> bool {
        let mut totals = self.totals.lock();
        totals.memory += bytes;
        totals.builds += bytes;
        totals.builds <= self.budget.memory / 4
    }

    /// Notes a call's time, and that its VM went from holding `before` bytes to `after`.
    pub(crate) fn record(&self, time: Duration, before: usize, after: usize) {
        let mut totals = self.totals.lock();
        totals.time += time;
        totals.time_this_tick += time;
        totals.memory = totals.memory - before + after;
        totals.vms = totals.vms - usize::from(before > 0) + usize::from(after > 0);
    }

    /// Logs an error. One that `is_over_limit` counts towards stopping the plugin.
    pub(crate) fn report(&self, error: &str, is_over_limit: bool) {
        let mut totals = self.totals.lock();
        totals.errors += 1;
        totals.first_error.get_or_insert_with(|| error.to_owned());
        if totals.may_log(error) {
            tracing::error!(plugin = self.plugin.as_str(), "{error}");
        }
        if is_over_limit {
            let tick = totals.tick;
            totals.strikes.retain(|strike| strike + limits::MINUTE_TICKS > tick);
            totals.strikes.push_back(tick);
            if totals.strikes.len() >= limits::STRIKES {
                self.halt(&mut totals, "it keeps passing its limits");
            }
        }
    }

    pub(crate) fn print(&self, line: &str) {
        let line = one_line(line);
        if self.totals.lock().may_log(&line) {
            tracing::info!(plugin = self.plugin.as_str(), "{line}");
        }
    }

    pub(crate) fn stop(&self, cause: &str) {
        self.halt(&mut self.totals.lock(), cause);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.totals.lock().is_stopped
    }

    /// Or else why it was stopped, if it was.
    pub(crate) fn first_error(&self) -> Option<String> {
        self.totals.lock().first_error.clone()
    }

    pub(crate) fn consumption(&self) -> Consumption {
        let Totals { time, memory, errors, .. } = *self.totals.lock();
        Consumption { time, memory, errors }
    }

    /// A line for staff, which lacks `{version}`.
    pub(crate) fn status(&self) -> Text {
        let totals = self.totals.lock();
        let key = if totals.is_stopped { "plugins.status.stopped" } else { "plugins.status.on" };
        tr!(key, name = self.plugin.as_str(), errors = totals.errors)
            .arg("time", format!("{:.2}", totals.mean_millis))
            .arg("memory", totals.memory >> 10)
            .arg("worlds", totals.vms.saturating_sub(1))
    }

    fn halt(&self, totals: &mut Totals, cause: &str) {
        if !std::mem::replace(&mut totals.is_stopped, true) {
            totals.first_error.get_or_insert_with(|| format!("it was stopped: {cause}"));
            let plugin = self.plugin.as_str();
            tracing::error!(plugin, "the plugin is stopped until the next reload: {cause}");
        }
    }
}

impl Totals {
    fn may_log(&mut self, line: &str) -> bool {
        self.log.spend(&limits::LOG, limits::CALL_COST + line.len(), self.tick).is_ok()
    }
}

/// What a plugin says may hold what a player typed, which must not pass for lines of the log.
pub(crate) fn one_line(text: &str) -> String {
    let chars = text.chars().take(limits::LOG_LINE_CHARS);
    chars.map(|c| if c.is_control() { ' ' } else { c }).collect()
}
