//! Text, the log and JSON.

use mlua::{Table, Value};
use serde_json::Value as Json;
use vestibule_api::{Language, Text, did_you_mean};

use crate::convert::{Bytes, Markup, Rest, Unread, Values};
use crate::error::fault;
use crate::vm::{Api, Host};

/// Each is read as a text. Luau's checker would refuse `{ count = 1 }` as a table of texts.
type Variables = Option<Unread<Values>>;

pub(super) fn add<S: Host>(api: &mut Api<S>) {
    api.topic("Text");
    api.pure(
        "text(markup, values)",
        "Text with `&` colours, tags, `%placeholders%` and `{values}`. Pass what a player typed as \
         a value, and never as part of `markup`.",
        |_, (markup, values): (String, Variables)| Ok(Markup::Source(markup, table(values))),
    );
    api.pure(
        "tr(key, values)",
        "The text under `key` in the plugin's `locales/`, in the language of whoever reads it.",
        |env, (key, values): (String, Variables)| {
            if env.plugin.texts.contains_key(&key) {
                return Ok(Markup::Key(key, table(values)));
            }
            let key = &key[..key.floor_char_boundary(100)];
            let hint = did_you_mean(key, env.plugin.texts.keys());
            Err(fault(format!("locales/en.toml has no text `{key}`{hint}")))
        },
    );
    api.pure(
        "vestibule.join(texts, separator)",
        "Several texts as one.",
        |_, (texts, separator): (Unread<Vec<Text>>, Option<String>)| {
            Ok(Markup::Joined(separator.unwrap_or_default(), table(Some(texts))))
        },
    );
    api.pure(
        "vestibule.read(text, language)",
        "A text without its colours, for somewhere other than a player's screen, in a language such \
         as `\"es\"` or else in English. Placeholders stay as they are.",
        |env, (text, language): (Text, Option<String>)| {
            let language = language.map_or(Language::English, |it| Language::of_client(&it));
            Ok(env.plugin.read(text, language).to_string())
        },
    );
    api.pure("print(...)", "Writes a line in the proxy's log.", |env, Rest(values): Rest| {
        let mut line = String::new();
        for value in values {
            if line.len() < crate::limits::LOG_LINE_CHARS {
                line += &value.to_string()?;
                line.push(' ');
            }
        }
        env.plugin.usage.print(line.trim_end());
        Ok(())
    });

    api.topic("JSON");
    api.pure("vestibule.encode_json(value)", "An empty table becomes a list.", |_, value: Json| {
        Ok(value.to_string())
    });
    api.pure(
        "vestibule.decode_json(json)",
        "Returns the value, or nothing and why it is not JSON. `null` becomes `nil`.",
        |_, Bytes(json): Bytes| {
            Ok(match serde_json::from_slice::<Json>(&json) {
                Ok(value) => (value, None),
                Err(error) => (Json::Null, Some(error.to_string())),
            })
        },
    );
}

fn table<T>(values: Option<Unread<T>>) -> Value {
    values.map_or(Value::Nil, |values| Value::Table(Table::from(values)))
}
