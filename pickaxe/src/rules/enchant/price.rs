//! What an enchant's levels cost.

use std::iter::successors;

use crate::prelude::*;
use crate::rules::Currency;

const MILLION: f64 = 1e6;

/// An enchant's `price` in the config.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Price {
    currency: Currency,
    base: Within<u64, 0, 1_000_000_000_000>,
    multiplier: Within<f64, 1, 100>,
}

impl Price {
    pub(super) fn curve(&self) -> Curve {
        let millionths = (*self.multiplier * MILLION).round() as u32;
        Curve { currency: self.currency, base: *self.base, millionths }
    }
}

/// A [`Price`] in whole numbers, which come back from the store exactly as they went in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Curve {
    pub(super) currency: Currency,
    base: u64,
    millionths: u32,
}

impl Curve {
    pub(super) const FREE: Self = Self { currency: Currency::Tokens, base: 0, millionths: 0 };

    /// The price of each level after `owned`, for as long as a balance could hold it.
    /// It multiplies step by step, since `powi` may differ from one machine to another.
    pub(super) fn after(self, owned: u32) -> impl Iterator<Item = u64> {
        let multiplier = f64::from(self.millionths) / MILLION;
        successors(Some(self.base as f64), move |price| Some(price * multiplier))
            .take_while(|&price| price < u64::MAX as f64)
            .skip(owned as usize)
            .map(|price| price.round() as u64)
    }
}
