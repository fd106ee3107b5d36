use crate::Tick;
use crate::limits::{BATCHES_IN_FLIGHT, CHUNKS_PER_BATCH, TIMEOUT_TICKS};

/// How many chunks a client is ready for. It answers each batch with the rate that it wants.
#[derive(Debug)]
pub(super) struct Pace {
    per_tick: f32,
    saved: f32,
    in_flight: u8,
    /// One batch, until the client has said how fast it is.
    window: u8,
    last_batch: Tick,
}

impl Default for Pace {
    fn default() -> Self {
        Self { per_tick: 9.0, saved: 0.0, in_flight: 0, window: 1, last_batch: 0 }
    }
}

impl Pace {
    const SLOWEST: f32 = 0.01;

    /// The size of this tick's batch.
    pub(super) fn quota(&mut self, now: Tick) -> usize {
        if self.in_flight >= self.window {
            if now - self.last_batch < TIMEOUT_TICKS {
                return 0;
            }
            self.in_flight = 0;
        }
        self.saved = (self.saved + self.per_tick).min(self.per_tick.max(1.0));
        self.saved as usize
    }

    pub(super) fn sent(&mut self, now: Tick, chunks: usize) {
        self.saved = (self.saved - chunks as f32).max(0.0);
        self.in_flight = self.in_flight.saturating_add(1);
        self.last_batch = now;
    }

    pub(super) fn acknowledge(&mut self, per_tick: f32) {
        let per_tick = if per_tick.is_nan() { Self::SLOWEST } else { per_tick };
        self.per_tick = per_tick.clamp(Self::SLOWEST, CHUNKS_PER_BATCH);
        self.in_flight = self.in_flight.saturating_sub(1);
        self.window = BATCHES_IN_FLIGHT;
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    fn batches(pace: &mut Pace, ticks: Range<Tick>) -> Vec<usize> {
        let batch = |now| Some(pace.quota(now)).filter(|n| *n > 0).inspect(|n| pace.sent(now, *n));
        ticks.filter_map(batch).collect()
    }

    #[test]
    fn one_batch_goes_before_the_first_answer_and_ten_after() {
        let mut pace = Pace::default();
        assert_eq!(batches(&mut pace, 0..50), [9]);
        pace.acknowledge(4.0);
        assert_eq!(batches(&mut pace, 50..100), [4; 10]);
    }

    #[test]
    fn a_slow_client_gets_a_chunk_now_and_then() {
        let mut pace = Pace::default();
        pace.acknowledge(0.25);
        assert_eq!(batches(&mut pace, 0..12), [1; 3]);
    }

    #[test]
    fn absurd_rates_are_bounded() {
        for (rate, quota) in [(f32::INFINITY, 16), (f32::NAN, 0), (-5.0, 0)] {
            let mut pace = Pace::default();
            pace.acknowledge(rate);
            assert_eq!(pace.quota(0), quota);
        }
    }

    #[test]
    fn a_lost_answer_is_not_awaited_for_ever() {
        assert_eq!(batches(&mut Pace::default(), 0..TIMEOUT_TICKS + 1), [9, 9]);
    }
}
