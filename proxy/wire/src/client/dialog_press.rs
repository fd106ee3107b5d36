//! The presses that come back from dialogs.

use serde_json::Value as Json;
use vestibule_model::FieldValue;

use super::FromClientPlay;
use crate::nbt;
use crate::prelude::*;
use crate::show::ACTION_PREFIX;

const MAX_ANSWER_BYTES: usize = 65_536;

/// A press of a button of one of the proxy's dialogs. The client may have made all of it up.
#[derive(Clone, Debug, PartialEq)]
pub struct DialogPress {
    /// As given to [`Writer::show_dialog`](crate::Writer::show_dialog).
    pub token: u64,
    /// For `DialogView::answer`.
    pub button: usize,
    /// For `DialogView::answer`.
    pub values: Vec<(String, FieldValue)>,
}

impl DialogPress {
    /// The action may be ours or the backend's. azalea misses the length before the payload.
    pub(crate) fn read(body: &mut Reader<'_>) -> Decoded<FromClientPlay> {
        let (action, payload) = (body.string(MAX_STRING)?, body.prefixed()?);
        if payload.len() > MAX_ANSWER_BYTES {
            return Err(Malformed::TooLong("payload"));
        }
        let Some((token, button)) = parse_action(action) else {
            return Ok(FromClientPlay::BackendPress { has_text: has_text(payload) });
        };
        let values = match nbt::read(&mut Reader::new(payload))? {
            Json::Object(fields) => fields.into_iter().filter_map(answer).collect(),
            _ => Vec::new(),
        };
        Ok(FromClientPlay::DialogPress(Self { token, button, values }))
    }
}

/// A payload that we cannot read may have some.
fn has_text(payload: &[u8]) -> bool {
    let is_text = |input: &Json| input.as_str().is_some_and(|text| !text.is_empty());
    match nbt::read(&mut Reader::new(payload)) {
        Ok(Json::Object(inputs)) => inputs.values().any(is_text),
        other => other.is_err(),
    }
}

fn parse_action(action: &str) -> Option<(u64, usize)> {
    let (token, button) = action.strip_prefix(ACTION_PREFIX)?.split_once('/')?;
    Some((token.parse().ok()?, button.parse().ok()?))
}

fn answer((key, value): (String, Json)) -> Option<(String, FieldValue)> {
    let value = match value {
        Json::String(text) => FieldValue::Text(text),
        Json::Bool(flag) => FieldValue::Flag(flag),
        other => FieldValue::Number(other.as_f64()?),
    };
    Some((key, value))
}
