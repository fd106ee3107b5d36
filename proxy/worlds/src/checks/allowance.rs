use crate::Tick;
use crate::limits::LAG_TICKS;

/// A leaky bucket: a burst after lag passes, and a rate that stays too high does not.
#[derive(Debug, Default)]
pub(super) struct Allowance {
    /// In ticks' worth, as of `updated`. One leaks away in each tick.
    spent: f64,
    updated: Tick,
}

impl Allowance {
    /// Takes that many ticks' worth, if there is so much.
    pub(super) fn spend(&mut self, now: Tick, ticks: f64) -> bool {
        self.spent = (self.spent - (now - self.updated) as f64).max(0.0);
        self.updated = now;
        let affordable = self.spent + ticks <= LAG_TICKS as f64;
        if affordable {
            self.spent += ticks;
        }
        affordable
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_rest_buys_only_one_burst() {
        let mut allowance = Allowance::default();
        let burst = (0..1000).filter(|_| allowance.spend(10_000, 1.0)).count();
        assert_eq!(burst as u64, LAG_TICKS);
        assert!(allowance.spend(10_001, 1.0));
        assert!(!allowance.spend(10_001, 1.0));
    }
}
