//! A plugin's `config.toml`, laid over the defaults in its script.

use std::collections::BTreeSet;

use serde_json::Value as Json;
use vestibule_api::did_you_mean;
use vestibule_api::glam::DVec3;

use crate::convert::{Data, Generic};
use crate::error::{Result, fault};
use crate::vm::{Api, Host};

/// A sentence about each key of the file that has no default, in a VM that collects them.
#[derive(Default)]
pub(crate) struct UnreadKeys(pub(crate) BTreeSet<String>);

pub(super) fn add<S: Host>(api: &mut Api<S>) {
    api.topic("Config");
    api.pure(
        "vestibule.config(defaults)",
        "Returns `defaults`, with the values of the plugin's `config.toml` in their place. Each must \
         have its default's type; a vector is written as `[x, y, z]`.",
        |env, Generic(defaults): Generic<Data>| {
            let mut unread = UnreadKeys::default();
            let config = overlay(defaults, &env.plugin.config, "", &mut unread)?;
            if let Some(mut collected) = env.lua.app_data_mut::<UnreadKeys>() {
                *collected = unread;
            }
            Ok(Generic(config))
        },
    );
}

fn overlay(default: Data, written: &Json, path: &str, unread: &mut UnreadKeys) -> Result<Data> {
    let wrong = |what| Err(fault(format!("`{path}` in config.toml must be {what}")));
    match (default, written) {
        (default, Json::Null) => Ok(default),
        (Data::Flag(_), Json::Bool(_))
        | (Data::Number(_), Json::Number(_))
        | (Data::String(_), Json::String(_)) => Ok(written.clone().into()),
        (Data::Flag(_), _) => wrong("true or false, without quotes"),
        (Data::Number(_), _) => wrong("a number, without quotes"),
        (Data::String(_), _) => wrong("text in quotes"),
        (Data::Vector(_), _) => match serde_json::from_value::<[f64; 3]>(written.clone()) {
            Ok(parts) => Ok(Data::Vector(DVec3::from(parts))),
            Err(_) => wrong("three numbers, as in [0, 64, 0]"),
        },
        (Data::Table(defaults), _) => match (defaults.first(), written) {
            (None, Json::Array(_) | Json::Object(_)) => Ok(written.clone().into()),
            (Some((Data::String(_), _)), Json::Object(fields)) => {
                overlay_fields(defaults, fields, path, unread)
            }
            (Some((Data::String(_), _)), _) => wrong("a table"),
            // The first of a list is the default of each that is written.
            (Some((_, first)), Json::Array(items)) => {
                let item = |(at, item): (i32, &Json)| {
                    let item = overlay(first.clone(), item, &format!("{path}.{at}"), unread)?;
                    Ok((Data::Number(at.into()), item))
                };
                (1..).zip(items).map(item).collect::<Result<_>>().map(Data::Table)
            }
            _ => wrong("a list"),
        },
        (Data::Nil | Data::Player(_), _) => Err(fault("the defaults must be plain data")),
    }
}

fn overlay_fields(
    mut fields: Vec<(Data, Data)>,
    written: &serde_json::Map<String, Json>,
    path: &str,
    unread: &mut UnreadKeys,
) -> Result<Data> {
    let name = |key: &Data| if let Data::String(name) = key { name.clone() } else { String::new() };
    let names = Vec::from_iter(fields.iter().map(|(key, _)| name(key)));
    let mut seen = BTreeSet::new();
    for (key, value) in written {
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        match names.iter().position(|name| fold(name) == fold(key)) {
            Some(index) if !seen.insert(index) => {
                return Err(fault(format!("config.toml has `{path}` twice, in two spellings")));
            }
            Some(index) => {
                fields[index].1 =
                    overlay(std::mem::take(&mut fields[index].1), value, &path, unread)?;
            }
            None => {
                unread.0.insert(format!("nothing reads `{path}`{}", did_you_mean(key, &names)));
            }
        }
    }
    Ok(Data::Table(fields))
}

/// `max-players`, `max_players` and `maxPlayers` are one key.
fn fold(key: &str) -> String {
    key.replace(['-', '_', ' '], "").to_lowercase()
}
