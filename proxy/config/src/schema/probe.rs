//! Learning a type's shape from its `Deserialize`: it is led down one path, and stopped at
//! whatever it asks for there. So no derive is needed, and no valid sample.
//!
//! A visitor that knows more can say so: in the alternate form (`{:#}`), its `expecting` writes
//! a JSON Schema.

use std::any::type_name;
use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Error, Expected, MapAccess, SeqAccess, Visitor,
};
use serde_json::{Value, json};

use crate::document::LOCATED;

pub(super) type Names = &'static [&'static str];
type Stopped<T> = Result<T, Asked>;

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Into the value of this key, or of this variant.
    Named(&'static str),
    /// Into any item of a list.
    Item,
    /// Into any key of a map.
    Key,
    /// Into any value of a map.
    Value,
}

#[derive(Debug, thiserror::Error)]
#[error("a probe always stops")]
pub(super) enum Asked {
    /// With its schema.
    Leaf(Value),
    /// With the name of its type.
    Branch(Shape, &'static str),
    /// A variant that holds nothing.
    Unit,
    /// It refused the key, and takes only these.
    Only(Names),
    /// There is no such path.
    Nothing,
}

#[derive(Debug)]
pub(super) enum Shape {
    Any,
    List,
    Tuple { length: usize, is_array: bool },
    Map,
    Struct(Names),
    Enum(Names),
}

pub(super) fn ask<T: DeserializeOwned>(path: &[Step]) -> Asked {
    T::deserialize(Probe(path)).err().unwrap_or(Asked::Nothing)
}

impl Error for Asked {
    fn custom<T: Display>(_: T) -> Self {
        Self::Nothing
    }

    fn unknown_field(_: &str, known: Names) -> Self {
        Self::Only(known)
    }

    fn unknown_variant(_: &str, known: Names) -> Self {
        Self::Only(known)
    }
}

struct Probe<'a>(&'a [Step]);

impl<'a> Probe<'a> {
    fn leaf(self, visitor: &dyn Expected, schema: Value) -> Asked {
        if self.0.is_empty() {
            Asked::Leaf(told(visitor).unwrap_or(schema))
        } else {
            Asked::Nothing
        }
    }

    fn below<'de, V: Visitor<'de>>(self, visitor: &V, shape: Shape) -> Stopped<Below<'a>> {
        let branch = Asked::Branch(shape, type_name::<V::Value>());
        let (&step, rest) =
            self.0.split_first().ok_or_else(|| told(visitor).map_or(branch, Asked::Leaf))?;
        Ok(Below { step, rest: Some(rest) })
    }
}

fn told(visitor: &dyn Expected) -> Option<Value> {
    serde_json::from_str(&format!("{visitor:#}")).ok().filter(Value::is_object)
}

macro_rules! leaves {
    ($($($method:ident)+ => $schema:tt,)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Stopped<V::Value> {
            Err(self.leaf(&visitor, json!($schema)))
        }
    )+)*};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Asked;

    leaves! {
        deserialize_bool => {"type": "boolean"},
        deserialize_u8 => {"type": "integer", "minimum": 0, "maximum": 255},
        deserialize_u16 => {"type": "integer", "minimum": 0, "maximum": 65535},
        deserialize_u32 deserialize_u64 => {"type": "integer", "minimum": 0},
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => {"type": "integer"},
        deserialize_f32 deserialize_f64 => {"type": "number"},
        deserialize_char deserialize_str deserialize_string => {"type": "string"},
        deserialize_bytes deserialize_byte_buf deserialize_identifier deserialize_ignored_any => {},
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Stopped<V::Value> {
        match self.below(&visitor, Shape::Any)? {
            below @ Below { step: Step::Item, .. } => visitor.visit_seq(below),
            below => visitor.visit_map(below),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Stopped<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Stopped<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, _: V) -> Stopped<V::Value> {
        Err(Asked::Unit)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, _: V) -> Stopped<V::Value> {
        Err(Asked::Unit)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Stopped<V::Value> {
        let below = self.below(&visitor, Shape::List)?;
        visitor.visit_seq(below)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Stopped<V::Value> {
        let is_array = type_name::<V::Value>().starts_with('[');
        let below = self.below(&visitor, Shape::Tuple { length, is_array })?;
        visitor.visit_seq(below)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &str,
        length: usize,
        visitor: V,
    ) -> Stopped<V::Value> {
        match name {
            LOCATED => visitor.visit_seq(Below { step: Step::Item, rest: Some(self.0) }),
            _ => self.deserialize_tuple(length, visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Stopped<V::Value> {
        let below = self.below(&visitor, Shape::Map)?;
        visitor.visit_map(below)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: Names,
        visitor: V,
    ) -> Stopped<V::Value> {
        let below = self.below(&visitor, Shape::Struct(keys))?;
        visitor.visit_map(below)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Stopped<V::Value> {
        let below = self.below(&visitor, Shape::Enum(names))?;
        visitor.visit_enum(MapAccessDeserializer::new(below))
    }
}

/// A list or a map with one thing in it.
struct Below<'a> {
    step: Step,
    rest: Option<&'a [Step]>,
}

impl<'a> Below<'a> {
    fn probe(&mut self) -> Stopped<Probe<'a>> {
        self.rest.take().map(Probe).ok_or(Asked::Nothing)
    }
}

impl<'de> SeqAccess<'de> for Below<'_> {
    type Error = Asked;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Stopped<Option<S::Value>> {
        seed.deserialize(self.probe()?).map(Some)
    }
}

impl<'de> MapAccess<'de> for Below<'_> {
    type Error = Asked;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Stopped<Option<S::Value>> {
        match self.step {
            Step::Named(name) => seed.deserialize(StrDeserializer::new(name)).map(Some),
            Step::Key => seed.deserialize(self.probe()?).map(Some),
            Step::Item | Step::Value => Err(Asked::Nothing),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Stopped<S::Value> {
        seed.deserialize(self.probe()?)
    }

    /// Maps ask for both at once, so their values can be reached without a valid key.
    fn next_entry_seed<K: DeserializeSeed<'de>, V: DeserializeSeed<'de>>(
        &mut self,
        key: K,
        value: V,
    ) -> Stopped<Option<(K::Value, V::Value)>> {
        if !matches!(self.step, Step::Value) {
            self.next_key_seed(key)?;
        }
        self.next_value_seed(value).and(Err(Asked::Nothing))
    }
}
