use std::fmt::Display;
use std::ops::Deref;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// A number in a config file that must lie from `MIN` to `MAX`.
/// Any other, and `nan`, is refused with its file and line.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Within<T, const MIN: i64, const MAX: i64>(T);

impl<T, const MIN: i64, const MAX: i64> Deref for Within<T, MIN, MAX> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<'de, T: Number, const MIN: i64, const MAX: i64> Deserialize<'de> for Within<T, MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let refuse = |rule: &dyn Display| D::Error::custom(format_args!("{number} is not {rule}"));
        if !(MIN as f64..=MAX as f64).contains(&number) {
            return Err(refuse(&format_args!("between {MIN} and {MAX}")));
        }
        T::exactly(number).map(Self).ok_or_else(|| refuse(&"a whole number that fits here"))
    }
}

/// Lets `5` and `5.0` stand for each other.
#[doc(hidden)]
pub trait Number: Sized {
    fn exactly(number: f64) -> Option<Self>;
}

impl Number for f64 {
    fn exactly(number: f64) -> Option<Self> {
        Some(number)
    }
}

impl Number for f32 {
    fn exactly(number: f64) -> Option<Self> {
        Some(number as f32)
    }
}

macro_rules! whole_numbers {
    ($($whole:ty),*) => {$(
        impl Number for $whole {
            fn exactly(number: f64) -> Option<Self> {
                Some(number as Self).filter(|&whole| whole as f64 == number)
            }
        }
    )*};
}

whole_numbers!(u8, u16, u32, u64, usize, i32, i64);
