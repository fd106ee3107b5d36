//! Plain data: what is stored, sent between VMs, or handed to other modules.

use std::collections::BTreeMap;

use mlua::{Lua, Value};
use serde_json::Value as Json;
use vestibule_api::glam::DVec3;
use vestibule_api::{Call, Player, Value as CallValue};

use super::primitives::named;
use super::{FromLuau, IntoLuau, Reader, Shape, Type, Types, expected};
use crate::error::{Result, fault};

/// A copy of a value, which belongs to no VM.
#[derive(Clone, Default)]
pub(crate) enum Data {
    #[default]
    Nil,
    Flag(bool),
    Number(f64),
    String(String),
    Vector(DVec3),
    Player(Player),
    Table(Vec<(Data, Data)>),
}

/// Named values, as commands, actions, events and dialogs have them.
#[derive(Clone, Default)]
pub(crate) struct Values(BTreeMap<String, CallValue>);

named!("any": Data, Json, CallValue);

impl FromLuau for Data {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        Ok(match value {
            Value::Nil => Self::Nil,
            Value::Boolean(flag) => Self::Flag(flag),
            Value::Integer(_) | Value::Number(_) => Self::Number(f64::from_luau(value, reader)?),
            Value::String(_) => Self::String(String::from_luau(value, reader)?),
            Value::Vector(_) => Self::Vector(DVec3::from_luau(value, reader)?),
            Value::UserData(_) => Self::Player(Player::from_luau(value, reader)?),
            Value::Table(table) if !reader.is_markup(&table) => {
                let mut entries = Vec::new();
                table.for_each(|key, value| {
                    entries.push((reader.read(key)?, reader.read(value)?));
                    Ok(())
                })?;
                Self::Table(entries)
            }
            Value::Table(_) => return Err(fault("expected plain data, got markup")),
            other => return expected("plain data", &other),
        })
    }
}

impl IntoLuau for Data {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        match self {
            Self::Nil => Ok(Value::Nil),
            Self::Flag(flag) => flag.into_luau(lua),
            Self::Number(number) => number.into_luau(lua),
            Self::String(string) => string.into_luau(lua),
            Self::Vector(vector) => vector.into_luau(lua),
            Self::Player(player) => player.into_luau(lua),
            Self::Table(entries) => {
                let table = lua.create_table()?;
                for (key, value) in entries {
                    table.raw_set(key.into_luau(lua)?, value.into_luau(lua)?)?;
                }
                Ok(Value::Table(table))
            }
        }
    }
}

impl Data {
    /// Refuses what would not come back as it was. An empty table is a list.
    fn into_json(self) -> Result<Json> {
        Ok(match self {
            Self::Nil => Json::Null,
            Self::Flag(flag) => flag.into(),
            Self::Number(number) => whole(number).map_or(number.into(), Json::from),
            Self::String(string) => string.into(),
            Self::Vector(_) => return Err(fault("a vector is not JSON; use its x, y and z")),
            Self::Player(_) => return Err(fault("a player is not JSON; use their `id`")),
            Self::Table(entries) if entries.iter().all(|it| matches!(it.0, Self::Number(_))) => {
                let mut items = vec![Json::Null; entries.len()];
                for (key, value) in entries {
                    let item = key.index().and_then(|index| items.get_mut(index));
                    *item.ok_or_else(|| fault(UNFIT_KEYS))? = value.into_json()?;
                }
                items.into()
            }
            Self::Table(entries) => {
                let field = |(key, value): (Self, Self)| match key {
                    Self::String(key) => Ok((key, value.into_json()?)),
                    _ => Err(fault(UNFIT_KEYS)),
                };
                Json::Object(entries.into_iter().map(field).collect::<Result<_>>()?)
            }
        })
    }

    /// Its place in a list, from 0, if it is a key of one.
    fn index(&self) -> Option<usize> {
        let Self::Number(number) = self else { return None };
        usize::try_from(whole(*number)? - 1).ok()
    }
}

const UNFIT_KEYS: &str = "a table must be a list with no gaps, or have only strings as keys";

impl From<Json> for Data {
    fn from(json: Json) -> Self {
        match json {
            Json::Null => Self::Nil,
            Json::Bool(flag) => Self::Flag(flag),
            Json::Number(number) => number.as_f64().map_or(Self::Nil, Self::Number),
            Json::String(string) => Self::String(string),
            Json::Array(items) => Self::Table(
                (1..).zip(items).map(|(at, it)| (Self::Number(f64::from(at)), it.into())).collect(),
            ),
            Json::Object(fields) => Self::Table(
                fields.into_iter().map(|(key, it)| (Self::String(key), it.into())).collect(),
            ),
        }
    }
}

impl FromLuau for Json {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        Data::from_luau(value, reader)?.into_json()
    }
}

impl IntoLuau for Json {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        Data::from(self).into_luau(lua)
    }
}

impl FromLuau for CallValue {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        match Data::from_luau(value.clone(), reader)? {
            Data::Flag(flag) => Ok(flag.into()),
            Data::Number(number) => Ok(whole(number).map_or(number.into(), Self::from)),
            Data::String(string) => Ok(string.into()),
            Data::Player(player) => Ok(player.into()),
            _ => expected("a string, a number, a boolean or a player", &value),
        }
    }
}

impl IntoLuau for CallValue {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        match self {
            Self::Text(text) => text.into_luau(lua),
            Self::Integer(integer) => integer.into_luau(lua),
            Self::Number(number) => number.into_luau(lua),
            Self::Flag(flag) => flag.into_luau(lua),
            Self::Player(player) => player.into_luau(lua),
            _ => Ok(Value::Nil),
        }
    }
}

impl Values {
    pub(crate) fn of(call: &Call) -> Self {
        Self(call.values().map(|(name, value)| (name.to_owned(), value.clone())).collect())
    }

    pub(crate) fn into_call(self, player: &Player) -> Call {
        self.0.into_iter().fold(Call::new(player), |call, (name, value)| call.with(&name, value))
    }
}

impl Type for Values {
    fn name(types: &mut Types) -> String {
        let doc = "Strings, numbers, booleans and players, by name.";
        types.alias("Values", doc, |_| Shape::Union("{ [string]: any }".to_owned()))
    }
}

impl FromLuau for Values {
    fn from_luau(value: Value, reader: &mut Reader<'_>) -> Result<Self> {
        BTreeMap::from_luau(value, reader).map(Self)
    }
}

impl IntoLuau for Values {
    fn into_luau(self, lua: &Lua) -> Result<Value> {
        self.0.into_luau(lua)
    }
}

fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < 1e18).then_some(number as i64)
}
