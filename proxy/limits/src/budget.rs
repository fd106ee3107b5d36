//! A token bucket that is told the time, so that it works in the session core and its tests.

use std::time::Duration;

/// A steady allowance, and how much of it may be saved up.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// What comes back each second.
    pub per_second: f64,
    /// The most that can be spent at once.
    pub burst: f64,
}

/// What is left of a [`Rate`]. It starts full.
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    spent: f64,
    as_of: Duration,
}

impl Budget {
    /// Spends `amount`, unless there is not that much left.
    pub fn spend(&mut self, rate: Rate, amount: usize, now: Duration) -> bool {
        (self.spent, self.as_of) = (self.spent_at(rate, now), now);
        let affordable = self.spent + amount as f64 <= rate.burst;
        if affordable {
            self.spent += amount as f64;
        }
        affordable
    }

    /// Whether all that was spent has come back.
    pub fn is_full(&self, rate: Rate, now: Duration) -> bool {
        self.spent_at(rate, now) == 0.0
    }

    fn spent_at(&self, rate: Rate, now: Duration) -> f64 {
        (self.spent - now.saturating_sub(self.as_of).as_secs_f64() * rate.per_second).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_refills_at_its_rate_up_to_its_burst() {
        let rate = Rate { per_second: 2.0, burst: 10.0 };
        let mut budget = Budget::default();
        let mut spend = |amount, second| budget.spend(rate, amount, Duration::from_secs(second));
        assert!(spend(10, 0) && !spend(1, 0));
        assert!(!spend(3, 1) && spend(2, 1));
        assert!(!spend(11, 100) && spend(10, 100));
    }
}
