use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::budget::Budget;
use crate::limits;

/// Keeps strangers from filling the log.
#[derive(Default)]
pub(crate) struct LogThrottle(Mutex<(Budget, u64)>);

impl LogThrottle {
    /// Whether one more line may be written.
    pub(crate) fn allows(&self, now: Duration) -> bool {
        let (budget, left_out) = &mut *self.0.lock();
        let allowed = budget.spend(limits::LOG_LINES, 1, now);
        *left_out += u64::from(!allowed);
        allowed
    }

    pub(crate) fn report_left_out(&self) {
        if let left_out @ 1.. = std::mem::take(&mut self.0.lock().1) {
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
        if self.budget.spend(limits::LOG_BYTES, bytes, now) {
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
