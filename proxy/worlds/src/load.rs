//! How busy a world thread is, and whether it can take another world.
//!
//! Times are wall-clock, so a thread that other work crowds out counts as busier. They are averaged
//! over seconds, and no tick counts for more than its length, so that one stall changes little.

use std::time::Duration;

use super::schedule::TICK;
use crate::limits::{
    ASSURED_WORLDS, BUSY_SHARE, LEAST_WORLD_SHARE, LOAD_TICKS, NEW_WORLD_SHARE, PLAY_SHARE,
};

/// How the world threads are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Load {
    /// The share of its time that the busiest has lately been at work, from 0 to 1.
    pub busiest: f64,
    /// The ticks so far, on any of them, that ended after the next was due or were skipped.
    pub late_ticks: u64,
}

/// What one tick took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TickCost {
    /// Mail, players' actions and the worlds' own ticks.
    pub(super) play: Duration,
    /// They take the time that is left, and a new world wants hundreds just once.
    pub(super) chunks: Duration,
    pub(super) late_ticks: u64,
}

/// One thread's load. The shares are of a tick.
#[derive(Debug, Default)]
pub(super) struct Gauge {
    worlds: usize,
    /// The number of worlds, averaged as the shares are: those that the shares account for.
    measured: f64,
    play: f64,
    /// Play and chunks.
    busy: f64,
    late_ticks: u64,
}

impl Gauge {
    pub(super) fn open(&mut self) {
        self.worlds += 1;
    }

    pub(super) fn close(&mut self) {
        self.worlds -= 1;
        if self.worlds == 0 {
            // The thread now sleeps, and no tick would bring the averages down.
            *self = Self { late_ticks: self.late_ticks, ..Self::default() };
        }
    }

    pub(super) fn record(&mut self, TickCost { play, chunks, late_ticks }: TickCost) {
        let share = |time: Duration| time.div_duration_f64(TICK).min(1.0);
        let blend = |mean: &mut f64, value: f64| *mean += (value - *mean) / LOAD_TICKS;
        blend(&mut self.measured, self.worlds as f64);
        blend(&mut self.play, share(play));
        blend(&mut self.busy, share(play + chunks));
        self.late_ticks += late_ticks;
    }

    /// The share that play would take with one more world. Those that are too new to show in the
    /// average count already, so that a burst of starts cannot overshoot.
    pub(super) fn projected_share(&self) -> f64 {
        let each = self.play / self.measured.max(1.0);
        let unmeasured = (self.worlds + 1) as f64 - self.measured;
        let each = if unmeasured > 0.0 { each.max(NEW_WORLD_SHARE) } else { each };
        (self.play + unmeasured * each).max((self.worlds + 1) as f64 * LEAST_WORLD_SHARE)
    }

    pub(super) fn has_headroom(&self) -> bool {
        self.worlds < ASSURED_WORLDS
            || (self.projected_share() <= PLAY_SHARE && self.busy <= BUSY_SHARE)
    }

    pub(super) fn add_to(&self, load: Load) -> Load {
        Load { busiest: load.busiest.max(self.busy), late_ticks: load.late_ticks + self.late_ticks }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIGHT: Duration = Duration::from_micros(50);

    fn with_worlds(worlds: usize) -> Gauge {
        Gauge { worlds, ..Gauge::default() }
    }

    /// Lets time pass in which each world costs `each`.
    fn pass(gauge: &mut Gauge, ticks: u32, each: Duration) {
        let cost = TickCost { play: each * gauge.worlds as u32, ..TickCost::default() };
        (0..ticks).for_each(|_| gauge.record(cost));
    }

    fn fill(gauge: &mut Gauge) {
        while gauge.has_headroom() {
            gauge.open();
        }
    }

    #[test]
    fn an_endless_queue_fills_a_thread_to_its_share_and_no_further() {
        for each in [100, 250, 1000].map(Duration::from_micros) {
            let mut gauge = with_worlds(1);
            pass(&mut gauge, 400, each);
            for _ in 0..2400 {
                fill(&mut gauge);
                pass(&mut gauge, 1, each);
            }
            let share = (each * gauge.worlds as u32).div_duration_f64(TICK);
            assert!((0.9 * PLAY_SHARE..1.05 * PLAY_SHARE).contains(&share), "{each:?}: {share}");
        }
    }

    #[test]
    fn worlds_that_are_cheap_at_first_leave_room_to_grow() {
        let mut gauge = with_worlds(1);
        for _ in 0..2400 {
            fill(&mut gauge);
            pass(&mut gauge, 1, LIGHT / 10);
        }
        pass(&mut gauge, 1000, Duration::from_micros(150));
        assert!((PLAY_SHARE..0.8).contains(&gauge.play), "{gauge:?}");
    }

    #[test]
    fn a_burst_before_anything_is_measured_is_cut_short() {
        let mut gauge = Gauge::default();
        fill(&mut gauge);
        assert_eq!(gauge.worlds, (PLAY_SHARE / NEW_WORLD_SHARE) as usize);
    }

    #[test]
    fn a_stall_and_a_rush_of_chunks_refuse_nobody() {
        let mut gauge = with_worlds(50);
        pass(&mut gauge, 400, LIGHT);
        gauge.record(TickCost {
            play: Duration::from_secs(30),
            late_ticks: 600,
            ..TickCost::default()
        });
        assert!(gauge.has_headroom());
        let rush = TickCost { play: LIGHT * 50, chunks: TICK * 2 / 3, late_ticks: 0 };
        (0..100).for_each(|_| gauge.record(rush));
        assert!(gauge.has_headroom());
        assert_eq!(gauge.add_to(Load::default()).late_ticks, 600);

        // But chunks that never catch up are a full thread too.
        (0..200).for_each(|_| gauge.record(rush));
        assert!(!gauge.has_headroom());
    }

    #[test]
    fn a_few_worlds_are_let_in_however_slow_the_machine() {
        let mut gauge = with_worlds(1);
        pass(&mut gauge, 1000, TICK);
        fill(&mut gauge);
        assert_eq!(gauge.worlds, ASSURED_WORLDS);
        assert!(gauge.add_to(Load::default()).busiest > 0.99);
    }

    #[test]
    fn room_returns_as_worlds_close_and_an_empty_thread_has_no_load() {
        let mut gauge = with_worlds(110);
        pass(&mut gauge, 1000, Duration::from_micros(250));
        assert!(!gauge.has_headroom());
        (0..20).for_each(|_| gauge.close());
        assert!(gauge.has_headroom());
        (0..90).for_each(|_| gauge.close());
        assert_eq!(gauge.add_to(Load::default()), Load::default());
    }
}
