//! Declaring tests, and comparing values.

use mlua::Function;

use super::harness::Harness;
use crate::convert::{Data, Handler};
use crate::error::{Result, fault};
use crate::vm::Api;

/// The tests of the file that is loading, by name.
#[derive(Default)]
pub(super) struct Declared(pub(super) Vec<(String, Function)>);

pub(super) fn add(api: &mut Api<Harness>) {
    api.topic("Tests");
    api.pure(
        "test(name, run)",
        "Declares a test. For each, the proxy starts afresh and the file runs again from its top.",
        |env, (name, run): (String, Handler<()>)| {
            let declared = env.lua.app_data_mut::<Declared>();
            declared.ok_or_else(|| fault("a test cannot hold another"))?.0.push((name, run.0));
            Ok(())
        },
    );
    api.pure(
        "expect.equal(actual, expected)",
        "Fails unless they are the same. Tables are compared by what they hold.",
        |_, (actual, expected): (Data, Data)| {
            let (actual, expected) = (describe(&actual), describe(&expected));
            require(actual == expected, || format!("expected {expected}, got {actual}"))
        },
    );
    api.pure(
        "expect.contains(within, part)",
        "Fails unless a string, or any string within a table, has `part` in it.",
        |_, (within, part): (Data, String)| {
            require(contains(&within, &part), || format!("no {part:?} in {}", describe(&within)))
        },
    );
    api.pure(
        "expect.lacks(within, part)",
        "Fails if one has.",
        |_, (within, part): (Data, String)| {
            require(!contains(&within, &part), || format!("{part:?} is in {}", describe(&within)))
        },
    );
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(fault(cause())) }
}

fn contains(data: &Data, part: &str) -> bool {
    match data {
        Data::String(string) => string.contains(part),
        Data::Table(entries) => entries.iter().any(|(_, value)| contains(value, part)),
        _ => false,
    }
}

/// As Luau, and the same for equal values.
fn describe(data: &Data) -> String {
    match data {
        Data::Nil => "nil".to_owned(),
        Data::Flag(flag) => flag.to_string(),
        // Adding 0 turns -0 into 0.
        Data::Number(number) => (number + 0.0).to_string(),
        Data::String(string) => format!("{string:?}"),
        Data::Vector(vector) => format!("vector {}", vector.as_vec3() + 0.0),
        Data::Player(player) => player.name().to_owned(),
        Data::Table(entries) if entries.is_empty() => "{}".to_owned(),
        Data::Table(entries) => {
            let entries = entries.iter().map(|(key, value)| (describe(key), describe(value)));
            let mut entries = Vec::from_iter(entries);
            entries.sort_by_cached_key(|(key, _)| (key.parse().unwrap_or(usize::MAX), key.clone()));
            let entries = (1..).zip(entries).map(|(place, (key, value)): (usize, _)| {
                if key == place.to_string() { value } else { format!("[{key}] = {value}") }
            });
            format!("{{ {} }}", Vec::from_iter(entries).join(", "))
        }
    }
}
