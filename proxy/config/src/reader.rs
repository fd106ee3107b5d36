//! Deserializes a [`Node`]. It accepts any unambiguous spelling of a name or number.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::iter::Enumerate;
use std::slice::Iter;
use std::time::Duration;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, Error, Expected, IntoDeserializer, MapAccess, SeqAccess,
    Unexpected, Visitor,
};
use vestibule_model::{Amount, AmountError, TimeSpan, fold_name};

use crate::document::LOCATED;
use crate::read_error::ReadError;
use crate::tree::{Node, Value};

const TIME_UNITS: [(&str, Duration); 5] = [
    ("millis", Duration::from_millis(1)),
    ("seconds", Duration::from_secs(1)),
    ("minutes", Duration::from_mins(1)),
    ("hours", Duration::from_hours(1)),
    ("days", Duration::from_hours(24)),
];

type Names = &'static [&'static str];
type Read<T> = Result<T, ReadError>;

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    node: &'a Node,
    /// If it is a key, those that its table is known to take.
    known_keys: Option<Names>,
    /// If it is a value, the key that it stands under.
    key: &'a str,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(node: &'a Node) -> Self {
        Self { node, known_keys: None, key: "" }
    }

    /// Its text, in the spelling of whichever of `names` it stands for.
    fn name(self, names: Names) -> &'a str {
        let written = self.node.text();
        if names.contains(&written) {
            return written;
        }
        let folded = fold_name(written);
        names.iter().copied().find(|name| fold_name(name) == folded).unwrap_or(written)
    }

    fn number(self, expected: &dyn Expected) -> Read<f64> {
        let number = match &self.node.value {
            Value::Integer(whole) => Some(*whole as f64),
            Value::Float(number) => Some(*number),
            Value::Text(text) => Some(self.quantity(text)?),
            _ => None,
        };
        match number.ok_or_else(|| self.is_not("a number"))? {
            number if number.is_finite() => Ok(number),
            number => Err(ReadError::custom(format_args!("{number} is not {expected}"))),
        }
    }

    /// A number in quotes. Under a key that ends in a unit of time, it may have units of its own.
    fn quantity(self, text: &str) -> Read<f64> {
        let refuse = |cause: &dyn Display| ReadError::custom(format_args!("`{text}` {cause}"));
        let key = fold_name(self.key);
        let unit = TIME_UNITS.iter().find(|(name, _)| key.rsplit('-').next() == Some(name));
        match unit {
            Some((_, unit)) if text.contains(char::is_alphabetic) => {
                let span = text.parse::<TimeSpan>().map_err(|error| refuse(&error))?;
                let length = span.duration().ok_or_else(|| refuse(&"has no end"))?;
                Ok(length.div_duration_f64(*unit))
            }
            _ => text.parse().map(Amount::decimal).map_err(|error| match error {
                AmountError::Malformed => self.is_not("a number"),
                ambiguous => refuse(&ambiguous),
            }),
        }
    }

    fn whole(self, min: i64, max: i64) -> Read<i64> {
        let whole = match (&self.node.value, self.number(&"a whole number")?) {
            (Value::Integer(whole), _) => i128::from(*whole),
            (_, number) if number.fract() == 0.0 => number as i128,
            (_, number) => {
                return Err(ReadError::custom(format!("{number} is not a whole number")));
            }
        };
        let fitting = i64::try_from(whole).ok().filter(|whole| (min..=max).contains(whole));
        fitting.ok_or_else(|| ReadError::custom(format!("{whole} is not between {min} and {max}")))
    }

    fn entries(self, names: Names) -> Read<Entries<'a>> {
        let Value::Table(entries) = &self.node.value else { return Err(self.is_not("a table")) };
        Ok(Entries::new(entries.iter().enumerate().collect(), names))
    }

    /// The one entry that names an enum's variant. The owner's choice replaces the default's.
    fn variant(self, names: Names) -> Read<Entries<'a>> {
        let mut entries = Vec::from_iter(self.node.entries().iter().enumerate());
        if entries.len() > 1 {
            entries.retain(|(_, (_, value))| !value.is_default);
        }
        let choices = || names.join("`, `");
        match (&self.node.value, entries.as_slice()) {
            (_, [_]) => Ok(Entries::new(entries, names)),
            (Value::Table(_), _) => {
                Err(ReadError::custom(format!("this takes exactly one of `{}`", choices())))
            }
            _ => Err(self.is_not(&format!("one of `{}`", choices()))),
        }
    }

    fn is_not(self, expected: &str) -> ReadError {
        let found = match self.node.value {
            Value::Bool(flag) => Unexpected::Bool(flag),
            Value::Integer(_) | Value::Float(_) => Unexpected::Signed(0),
            Value::Text(_) => Unexpected::Str(""),
            Value::List(_) => Unexpected::Seq,
            Value::Table(_) => Unexpected::Map,
        };
        ReadError::invalid_type(found, &expected)
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            let max = i64::try_from(<$type>::MAX as u64).unwrap_or(i64::MAX);
            visitor.visit_i64(self.whole(<$type>::MIN as i64, max)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match &self.node.value {
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Integer(whole) => visitor.visit_i64(*whole),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(_) => visitor.visit_str(self.name(self.known_keys.unwrap_or_default())),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    whole_numbers!(deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_u64 u64);
    whole_numbers!(deserialize_i8 i8, deserialize_i16 i16, deserialize_i32 i32, deserialize_i64 i64);

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let number = self.number(&visitor)?;
        visitor.visit_f64(number)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let Value::Bool(flag) = self.node.value else { return Err(self.is_not("true or false")) };
        visitor.visit_bool(flag)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let Value::Text(text) = &self.node.value else { return Err(self.is_not("text in quotes")) };
        visitor.visit_str(text)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let Value::List(items) = &self.node.value else { return Err(self.is_not("a list in [ ]")) };
        visitor.visit_seq(Items(items.iter().enumerate()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        match &self.node.value {
            Value::List(items) if items.len() != length => {
                Err(ReadError::custom(format!("this takes {length} values, not {}", items.len())))
            }
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &str,
        length: usize,
        visitor: V,
    ) -> Read<V::Value> {
        if name != LOCATED {
            return self.deserialize_tuple(length, visitor);
        }
        visitor.visit_seq(SpanAccess(
            Some(self),
            [self.node.span.start, self.node.span.end].into_iter(),
        ))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(self.entries(&[])?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: Names,
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_map(self.entries(keys)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Read<V::Value> {
        match self.node.value {
            Value::Text(_) => visitor.visit_enum(StrDeserializer::new(self.name(names))),
            _ => visitor.visit_enum(MapAccessDeserializer::new(self.variant(names)?)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    /// As in `{ close = {} }`.
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match &self.node.value {
            Value::Table(entries) if entries.is_empty() => visitor.visit_unit(),
            _ => Err(self.is_not("{}")),
        }
    }

    serde::forward_to_deserialize_any!(i128 u128 char bytes byte_buf unit_struct identifier);
}

struct Items<'a>(Enumerate<Iter<'a, Node>>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Reader::new(item)).map(Some).map_err(|error| error.within(index))
    }
}

/// A value, then where it starts and ends.
struct SpanAccess<'a>(Option<Reader<'a>>, std::array::IntoIter<usize, 2>);

impl<'de> SeqAccess<'de> for SpanAccess<'_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        match self.0.take() {
            Some(value) => seed.deserialize(value).map(Some),
            None => self.1.next().map(|end| seed.deserialize(end.into_deserializer())).transpose(),
        }
    }
}

type Entry<'a> = (usize, &'a (Node, Node));

struct Entries<'a> {
    rest: std::vec::IntoIter<Entry<'a>>,
    current: Option<Entry<'a>>,
    names: Names,
    seen: BTreeSet<String>,
}

impl<'a> Entries<'a> {
    fn new(entries: Vec<Entry<'a>>, names: Names) -> Self {
        Self { rest: entries.into_iter(), current: None, names, seen: BTreeSet::new() }
    }

    fn advance(&mut self) -> Read<Option<(usize, Reader<'a>)>> {
        self.current = self.rest.next();
        let Some((index, (node, _))) = self.current else { return Ok(None) };
        // One-letter keys, such as the symbols of a map, are case-sensitive.
        if node.text().len() > 1 && !self.seen.insert(fold_name(node.text())) {
            let cause = format!("`{}` is given twice, in two spellings", node.text());
            return Err(ReadError::custom(cause).within_key(index));
        }
        Ok(Some((index, Reader { known_keys: Some(self.names), ..Reader::new(node) })))
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some((index, key)) = self.advance()? else { return Ok(None) };
        seed.deserialize(key).map(Some).map_err(|error| error.within_key(index))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let (index, (key, value)) =
            self.current.ok_or_else(|| ReadError::custom("a key is missing"))?;
        seed.deserialize(Reader { key: key.text(), ..Reader::new(value) })
            .map_err(|error| error.within(index))
    }
}
