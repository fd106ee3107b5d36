//! What values mean to a formula. A placeholder is always text, so text may stand for any of them.

use vestibule_api::{Amount, Text, Value, tr};

/// Every whole number up to this is exact as an `f64`.
pub(crate) const MAX_NUMBER: i64 = 1_000_000_000_000_000;

/// The type of a value, as far as the check can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Number,
    Flag,
    /// Text that may stand in a backend command.
    Word,
    Text,
    Player,
    Unknown,
}

/// So that `0.1 * 30` is 3, a number very near to a whole one is taken for it.
pub(crate) fn number(number: f64) -> Value {
    if (number - number.round()).abs() < 1e-9 {
        Value::Integer(number.round() as i64)
    } else {
        Value::Number(number)
    }
}

pub(super) fn bounded(written: f64) -> Result<Value, String> {
    if written.abs() <= MAX_NUMBER as f64 {
        Ok(number(written))
    } else {
        Err(format!("{written} is not between -{MAX_NUMBER} and {MAX_NUMBER}"))
    }
}

pub(crate) fn as_number(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(integer) => Some(*integer as f64),
        Value::Number(number) => Some(*number),
        Value::Text(text) => text.parse().ok().map(Amount::decimal),
        _ => None,
    }
}

pub(crate) fn as_flag(value: &Value) -> Option<bool> {
    match value {
        Value::Flag(flag) => Some(*flag),
        Value::Text(text) => text.parse().ok(),
        _ => None,
    }
}

pub(crate) fn to_plain(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::Integer(integer) => integer.to_string(),
        Value::Number(number) => ((number * 1e6).round() / 1e6).to_string(),
        Value::Flag(flag) => flag.to_string(),
        Value::Player(player) => player.name().to_owned(),
        _ => String::new(),
    }
}

/// Uses the reader's decimal mark, so that they can type a number back.
pub(crate) fn to_text(value: &Value) -> Text {
    let shown = to_plain(value);
    match (value, shown.split_once('.')) {
        (Value::Number(_), Some((whole, fraction))) => {
            Text::plain(whole) + tr!("vestibule.number.point") + fraction
        }
        _ => shown.into(),
    }
}

pub(super) fn equal(a: &Value, b: &Value) -> bool {
    let are_texts = matches!((a, b), (Value::Text(_), Value::Text(_)));
    match as_number(a).zip(as_number(b)) {
        Some((a, b)) if !are_texts => a == b,
        _ => to_plain(a).to_lowercase() == to_plain(b).to_lowercase(),
    }
}
