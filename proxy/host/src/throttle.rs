use std::time::Duration;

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
