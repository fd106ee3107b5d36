use crate::Tick;
use crate::limits::{BATCHES_IN_FLIGHT, CHUNKS_PER_BATCH, TIMEOUT_TICKS};

/// How many chunks a client is ready for. It answers each batch with the rate that it wants.
#[derive(Debug)]
pub(super) struct Pacing {
    per_tick: f32,
    credit: f32,
    in_flight: u8,
    /// One batch, until the client has said how fast it is.
    window: u8,
    last_batch: Tick,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { per_tick: 9.0, credit: 0.0, in_flight: 0, window: 1, last_batch: 0 }
    }
}

impl Pacing {
    const SLOWEST: f32 = 0.01;

    /// The size of this tick's batch.
    pub(super) fn quota(&mut self, now: Tick) -> usize {
        if self.in_flight >= self.window {
            if now - self.last_batch < TIMEOUT_TICKS {
                return 0;
            }
            self.in_flight = 0;
        }
        self.credit = (self.credit + self.per_tick).min(self.per_tick.max(1.0));
        self.credit as usize
    }

    pub(super) fn sent(&mut self, now: Tick, chunks: usize) {
        self.credit = (self.credit - chunks as f32).max(0.0);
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

    fn batches(pacing: &mut Pacing, ticks: Range<Tick>) -> Vec<usize> {
        let batch =
            |now| Some(pacing.quota(now)).filter(|n| *n > 0).inspect(|n| pacing.sent(now, *n));
        ticks.filter_map(batch).collect()
    }

    #[test]
    fn one_batch_goes_before_the_first_answer_and_ten_after() {
        let mut pacing = Pacing::default();
        assert_eq!(batches(&mut pacing, 0..50), [9]);
        pacing.acknowledge(4.0);
        assert_eq!(batches(&mut pacing, 50..100), [4; 10]);
    }

    #[test]
    fn a_slow_client_gets_a_chunk_now_and_then() {
        let mut pacing = Pacing::default();
        pacing.acknowledge(0.25);
        assert_eq!(batches(&mut pacing, 0..12), [1; 3]);
    }

    #[test]
    fn absurd_rates_are_bounded() {
        for (rate, quota) in [(f32::INFINITY, 16), (f32::NAN, 0), (-5.0, 0)] {
            let mut pacing = Pacing::default();
            pacing.acknowledge(rate);
            assert_eq!(pacing.quota(0), quota);
        }
    }

    #[test]
    fn a_lost_answer_is_not_awaited_for_ever() {
        assert_eq!(batches(&mut Pacing::default(), 0..TIMEOUT_TICKS + 1), [9, 9]);
    }
}
