use std::ops::RangeInclusive;

use crate::{Amount, Refusal, tr};

/// What staff typed for a number that they set: `100` replaces it, `+100` adds, and `-100` takes.
/// It comes from `Argument::adjustment`.
#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    amount: i64,
    is_relative: bool,
    range: RangeInclusive<u64>,
}

impl Adjustment {
    /// `None` if it is not whole, or sets a number outside `range`.
    pub fn new(amount: Amount, range: RangeInclusive<u64>) -> Option<Self> {
        let (amount, is_relative) = (amount.whole()?, amount.has_sign());
        let may_fit = is_relative || range.contains(&amount.unsigned_abs());
        may_fit.then_some(Self { amount, is_relative, range })
    }

    /// What `current` becomes. It is refused if that is outside the argument's range.
    pub fn apply(&self, current: u64) -> Result<u64, Refusal> {
        let base = if self.is_relative { current } else { 0 };
        let result = base.checked_add_signed(self.amount).filter(|it| self.range.contains(it));
        result.ok_or_else(|| {
            let (min, max) = (*self.range.start(), *self.range.end());
            match self.amount < 0 && current >= min {
                true => tr!("vestibule.number.too-low", current = current, min = min),
                false => tr!("vestibule.number.too-high", current = current, max = max),
            }
            .into()
        })
    }
}
