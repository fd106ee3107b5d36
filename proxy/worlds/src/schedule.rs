use std::time::Duration;

use vestibule_api::TICKS_PER_SECOND;

use super::Tick;
use crate::limits::CATCH_UP_TICKS;

const TICK_MILLIS: u64 = 1000 / TICKS_PER_SECOND as u64;
pub(super) const TICK: Duration = Duration::from_millis(TICK_MILLIS);

/// When a thread's ticks are due. Times count from the thread's start.
#[derive(Debug, Default)]
pub(super) struct Schedule {
    next: Tick,
    /// Since the last tick that was finished.
    skipped: u64,
}

impl Schedule {
    /// The tick that `elapsed` lies in.
    pub(super) fn tick_at(elapsed: Duration) -> Tick {
        elapsed.as_millis() as u64 / TICK_MILLIS
    }

    pub(super) fn start_of(tick: Tick) -> Duration {
        Duration::from_millis(tick * TICK_MILLIS)
    }

    pub(super) fn next_due(&self) -> Duration {
        Self::start_of(self.next)
    }

    /// Passes over every tick before `now`, for a thread that had no world.
    pub(super) fn skip_to(&mut self, now: Tick) {
        self.next = self.next.max(now);
    }

    /// Whether to run a tick, which then counts as run.
    pub(super) fn take(&mut self, now: Tick) -> bool {
        let oldest = now.saturating_sub(CATCH_UP_TICKS);
        self.skipped += oldest.saturating_sub(self.next);
        self.skip_to(oldest);
        let due = self.next <= now;
        self.next += u64::from(due);
        due
    }

    /// The tick that was taken has ended. Counts it if it was late, and those skipped before it.
    pub(super) fn finish(&mut self, elapsed: Duration) -> u64 {
        std::mem::take(&mut self.skipped) + u64::from(elapsed >= self.next_due())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_run(schedule: &mut Schedule, millis: u64) -> u64 {
        let now = Schedule::tick_at(Duration::from_millis(millis));
        (0..100).filter(|_| schedule.take(now)).count() as u64
    }

    #[test]
    fn late_wakings_do_not_add_up() {
        let mut schedule = Schedule::default();
        let run: u64 = (0..1000).step_by(37).map(|millis| ticks_run(&mut schedule, millis)).sum();
        assert_eq!((run, schedule.next_due()), (20, Duration::from_secs(1)));
    }

    #[test]
    fn ticks_that_overrun_or_are_skipped_are_late() {
        let mut schedule = Schedule::default();
        let late = [(0, 49), (50, 100), (100, 110), (1000, 1001)].map(|(from, to)| {
            assert!(schedule.take(Schedule::tick_at(Duration::from_millis(from))));
            schedule.finish(Duration::from_millis(to))
        });
        assert_eq!(late, [0, 1, 0, 20 - CATCH_UP_TICKS - 3 + 1]);
    }

    #[test]
    fn a_short_stall_is_made_up_and_a_long_one_is_not() {
        let mut schedule = Schedule::default();
        assert_eq!(ticks_run(&mut schedule, 100), 3);
        assert_eq!(ticks_run(&mut schedule, 60_000), CATCH_UP_TICKS + 1);
    }
}
