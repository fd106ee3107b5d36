use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};

/// A number in a config file that must lie from `MIN` to `MAX`.
/// Any other, and `nan`, is refused with its file and line.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, derive_more::Deref)]
pub struct Within<T, const MIN: i64, const MAX: i64>(T);

impl<'de, T: Number, const MIN: i64, const MAX: i64> Deserialize<'de> for Within<T, MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_f64(Bounds(PhantomData))
    }
}

impl<T: Number, const MIN: i64, const MAX: i64> JsonSchema for Within<T, MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        std::any::type_name::<Self>().into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        let kind = if T::exactly(0.5).is_some() { "number" } else { "integer" };
        json_schema!({"type": kind, "minimum": MIN, "maximum": MAX})
    }
}

struct Bounds<T, const MIN: i64, const MAX: i64>(PhantomData<T>);

impl<T: Number, const MIN: i64, const MAX: i64> Visitor<'_> for Bounds<T, MIN, MAX> {
    type Value = Within<T, MIN, MAX>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "between {MIN} and {MAX}")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        if !(MIN as f64..=MAX as f64).contains(&number) {
            return Err(E::custom(format_args!("{number} is not between {MIN} and {MAX}")));
        }
        let exact = T::exactly(number).map(Within);
        exact
            .ok_or_else(|| E::custom(format_args!("{number} is not a whole number that fits here")))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_f64(number as f64)
    }
}

/// Lets `5` and `5.0` stand for each other.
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
