//! Amounts and lengths of time, as people write them. Commands, dialogs, formulas and config
//! files all read them here.

mod adjustment;
mod amount;
#[cfg(test)]
mod tests;
mod time;

pub use adjustment::Adjustment;
pub use amount::{Amount, AmountError};
pub use time::{TimeSpan, TimeSpanError};
