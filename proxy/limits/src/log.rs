//! Bounds on what is written to the log.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::budget::{Budget, Rate};

/// Lines about refused connections. The rest are counted.
const LOG_LINES: Rate = Rate { per_second: 1.0, burst: 20.0 };

/// Bytes of the log, for each level: 20,000 lines at once and 44 MB a day. The rest are counted.
const LOG_BYTES: Rate = Rate { per_second: 512.0, burst: 4e6 };

/// Bounds the log lines that peers can cause, such as those about refused connections.
pub struct LogThrottle {
    since: Instant,
    state: Mutex<(Budget, u64)>,
}

impl Default for LogThrottle {
    fn default() -> Self {
        Self { since: Instant::now(), state: Mutex::default() }
    }
}

impl LogThrottle {
    /// Whether one more line may be written.
    pub fn allows(&self) -> bool {
        let (budget, left_out) = &mut *self.state.lock();
        let allowed = budget.spend(LOG_LINES, 1, self.since.elapsed());
        *left_out += u64::from(!allowed);
        allowed
    }

    /// Logs how many lines were left out since the last call.
    pub fn report_left_out(&self) {
        if let left_out @ 1.. = std::mem::take(&mut self.state.lock().1) {
            tracing::warn!("{left_out} more connections were refused");
        }
    }
}

/// Bounds the log's size, whatever fills it. Each level has its own, so errors outlast chatter.
pub struct LogAllowance {
    since: Instant,
    budget: Budget,
    left_out: u64,
}

impl Default for LogAllowance {
    fn default() -> Self {
        Self { since: Instant::now(), budget: Budget::default(), left_out: 0 }
    }
}

impl LogAllowance {
    /// If a line of this size may be written, how many were left out since the last.
    pub fn admit(&mut self, bytes: usize) -> Option<u64> {
        self.admit_at(bytes, self.since.elapsed())
    }

    fn admit_at(&mut self, bytes: usize, now: Duration) -> Option<u64> {
        /// For the line that gives their number.
        const NOTICE_BYTES: usize = 64;
        let bytes = bytes + if self.left_out > 0 { NOTICE_BYTES } else { 0 };
        if self.budget.spend(LOG_BYTES, bytes, now) {
            return Some(std::mem::take(&mut self.left_out));
        }
        self.left_out += 1;
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_of_flooding_is_bounded_and_counted() {
        let mut allowance = LogAllowance::default();
        let seconds = 0..86_400;
        let written = Vec::from_iter(
            seconds.filter_map(|second| allowance.admit_at(32_000, Duration::from_secs(second))),
        );
        assert!((40_000_000..50_000_000).contains(&(written.len() * 32_000)));
        assert_eq!(written.len() as u64 + written.iter().sum::<u64>() + allowance.left_out, 86_400);
    }
}
