//! A named action, with the values that the owner gives it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use vestibule_api::{Call, Exhibit, Player, Value};

pub(crate) type Values = BTreeMap<String, Scalar>;

#[derive(Clone)]
pub(crate) struct Action {
    pub(crate) name: String,
    pub(crate) values: Values,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a value is text in quotes, a number, true or false")]
pub(crate) enum Scalar {
    Flag(bool),
    Integer(i64),
    Number(f64),
    Text(String),
}

impl Action {
    pub(crate) fn new(name: &str, values: &Values) -> Self {
        Self { name: name.trim().to_owned(), values: values.clone() }
    }

    pub(crate) fn of(exhibit: &Exhibit) -> Option<Self> {
        exhibit.action.as_deref().map(|name| Self::new(name, &Values::new()))
    }

    pub(crate) fn call(&self, player: &Player) -> Call {
        self.values.iter().fold(Call::new(player), |call, (name, value)| {
            let value = match value {
                Scalar::Flag(flag) => Value::Flag(*flag),
                Scalar::Integer(integer) => Value::Integer(*integer),
                Scalar::Number(number) => Value::Number(*number),
                Scalar::Text(text) => Value::Text(text.clone()),
            };
            call.with(name, value)
        })
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        if let Scalar::Text(text) = self.values.get(name)? { Some(text) } else { None }
    }
}
