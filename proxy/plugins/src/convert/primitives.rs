//! Numbers, strings, vectors and collections.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use mlua::{Lua, Table, Value, Vector};
use vestibule_api::glam::{DVec3, IVec3, Vec3};

use super::{FromLuau, IntoLuau, Reader, Type, Types, expected};
use crate::error::{Result, fault};
use crate::manifest::identifier;

/// Past this, Luau's numbers are no longer whole one by one.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;

/// The edge of the game's worlds.
const FURTHEST: f32 = 3e7;

/// A string that need not be text.
pub(crate) struct Bytes(pub(crate) Vec<u8>);

/// What a plugin calls something of its own, in lower case.
pub(crate) struct Name(pub(crate) String);

/// Any value, of the same type wherever one function has it.
pub(crate) struct Generic<T>(pub(crate) T);

macro_rules! named {
    ($name:literal: $($type:ty),+) => {$(
        impl Type for $type {
            fn name(_: &mut Types) -> String {
                $name.to_owned()
            }
        }
    )+};
}
pub(super) use named;

named!("boolean": bool);
named!("number": f32, f64, u8, u16, u32, u64, usize, i32, i64);
named!("string": String, &'static str, Bytes, Name);
named!("vector": Vec3, DVec3, IVec3);
named!("any": Value);

macro_rules! written_as_is {
    ($($type:ty),+) => {$(
        impl IntoLuau for $type {
            fn into_luau(self, lua: &Lua) -> Result<Value> {
                lua.pack(self)
            }
        }
    )+};
}

written_as_is!(bool, f32, f64, u16, u32, u64, usize, i32, i64, String, &'static str, Value);

macro_rules! whole {
    ($($type:ty),+) => {$(
        impl FromLuau for $type {
            fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
                let min = (Self::MIN as f64).max(-LARGEST_WHOLE);
                let max = (Self::MAX as f64).min(LARGEST_WHOLE);
                match f64::from_luau(value, reader)? {
                    number if number.fract() == 0.0 && (min..=max).contains(&number) => {
                        Ok(number as Self)
                    }
                    other => Err(fault(format!("{other} is not a whole number from {min} to {max}"))),
                }
            }
        }
    )+};
}

whole!(u8, u16, u32, u64, usize, i64);

impl FromLuau for f64 {
    fn from_luau(value: Value, _: &mut Reader<'_>) -> Result<Self> {
        match value {
            Value::Integer(integer) => Ok(integer as Self),
            Value::Number(number) if number.is_finite() => Ok(number),
            Value::Number(number) => Err(fault(format!("{number} is not a finite number"))),
            other => expected("a number", &other),
        }
    }
}

impl FromLuau for f32 {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        f64::from_luau(value, reader).map(|it| (it as Self).clamp(-FURTHEST, FURTHEST))
    }
}

impl FromLuau for bool {
    fn from_luau(value: Value, _: &mut Reader<'_>) -> Result<Self> {
        value.as_boolean().map_or_else(|| expected("true or false", &value), Ok)
    }
}

impl FromLuau for Value {
    fn from_luau(value: Value, _: &mut Reader<'_>) -> Result<Self> {
        Ok(value)
    }
}

impl FromLuau for Bytes {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        let Value::String(string) = value else { return expected("a string", &value) };
        let bytes = string.as_bytes();
        reader.count(bytes.len()).map(|()| Self(bytes.to_vec()))
    }
}

impl IntoLuau for Bytes {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        lua.create_string(self.0).map(Value::String)
    }
}

/// A script that cuts a string may cut a letter in two.
impl FromLuau for String {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        Bytes::from_luau(value, reader).map(|bytes| Self::from_utf8_lossy(&bytes.0).into_owned())
    }
}

impl FromLuau for Name {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        identifier(&String::from_luau(value, reader)?).map(Self).map_err(fault)
    }
}

impl FromLuau for Vec3 {
    fn from_luau(value: Value, _: &mut Reader<'_>) -> Result<Self> {
        let Value::Vector(it) = value else { return expected("a vector", &value) };
        let vector = Self::new(it.x(), it.y(), it.z());
        if vector.abs().cmple(Self::splat(FURTHEST)).all() {
            Ok(vector)
        } else {
            Err(fault(format!("{vector} is outside any world")))
        }
    }
}

impl FromLuau for DVec3 {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        Vec3::from_luau(value, reader).map(Self::from)
    }
}

/// The block that a position is in.
impl FromLuau for IVec3 {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        Vec3::from_luau(value, reader).map(|it| it.floor().as_ivec3())
    }
}

impl IntoLuau for DVec3 {
    fn into_luau(self, _: &Lua) -> Result<Value> {
        let Vec3 { x, y, z } = self.as_vec3();
        Ok(Value::Vector(Vector::new(x, y, z)))
    }
}

impl IntoLuau for IVec3 {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        self.as_dvec3().into_luau(lua)
    }
}

impl<T> Type for Generic<T> {
    fn name(_: &mut Types) -> String {
        "T".to_owned()
    }
}

impl<T: FromLuau> FromLuau for Generic<T> {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        T::from_luau(value, reader).map(Self)
    }
}

impl<T: IntoLuau> IntoLuau for Generic<T> {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        self.0.into_luau(lua)
    }
}

impl<T: Type> Type for Option<T> {
    fn name(types: &mut Types) -> String {
        let name = T::name(types);
        if name.starts_with('(') { format!("({name})?") } else { format!("{name}?") }
    }
}

impl<T: FromLuau> FromLuau for Option<T> {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        (!value.is_nil()).then(|| T::from_luau(value, reader)).transpose()
    }
}

impl<T: IntoLuau> IntoLuau for Option<T> {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        self.map_or(Ok(Value::Nil), |it| it.into_luau(lua))
    }
}

impl<T: Type> Type for Vec<T> {
    fn name(types: &mut Types) -> String {
        format!("{{ {} }}", T::name_in_table(types))
    }
}

impl<T: FromLuau> FromLuau for Vec<T> {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        let Value::Table(table) = value else { return expected("a list", &value) };
        if table.raw_len() == 0 && !table.is_empty() || reader.is_markup(&table) {
            return Err(fault("expected a list; put `{ }` around a single one"));
        }
        let read = |index: usize| reader.read_as(&index.to_string(), table.raw_get(index)?);
        (1..=table.raw_len()).map(read).collect()
    }
}

impl<T: IntoLuau> IntoLuau for Vec<T> {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        let list = lua.create_table_with_capacity(self.len(), 0)?;
        for (index, item) in (1..).zip(self) {
            list.raw_seti(index, item.into_luau(lua)?)?;
        }
        Ok(Value::Table(list))
    }
}

impl<T: Type> Type for BTreeMap<String, T> {
    fn name(types: &mut Types) -> String {
        format!("{{ [string]: {} }}", T::name_in_table(types))
    }
}

impl<T: FromLuau> FromLuau for BTreeMap<String, T> {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        let Value::Table(table) = value else { return expected("a table", &value) };
        let mut map = Self::new();
        table.for_each(|key, value| {
            let key: String = reader.read_as("a key", key)?;
            let value = reader.read_as(&key, value)?;
            map.insert(key, value);
            Ok(())
        })?;
        Ok(map)
    }
}

impl<T: IntoLuau> IntoLuau for BTreeMap<String, T> {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        let table = lua.create_table_with_capacity(0, self.len())?;
        for (key, value) in self {
            table.raw_set(key, value.into_luau(lua)?)?;
        }
        Ok(Value::Table(table))
    }
}

/// A table that will be read as a `T` later.
pub(crate) struct Unread<T>(Table, PhantomData<T>);

impl<T: Type> Type for Unread<T> {
    fn name(types: &mut Types) -> String {
        T::name(types)
    }
}

impl<T: Type> FromLuau for Unread<T> {
    fn from_luau(value: Value, _: &mut Reader<'_>) -> Result<Self> {
        match value {
            Value::Table(table) => Ok(Self(table, PhantomData)),
            other => expected("a table", &other),
        }
    }
}

impl<T> From<Unread<T>> for Table {
    fn from(unread: Unread<T>) -> Self {
        unread.0
    }
}
