use std::fmt;

use serde_json::{Value, json};
use vestibule_model::Text;

use crate::text::put_text;
use crate::{decode::Reader, encode::truncate, nbt};

/// Enough for a log line or a chat message.
const MAX_PLAIN: usize = 1024;

/// Why a player is disconnected. A backend's reason keeps its bytes, so the client still
/// translates and styles it. It displays as plain English.
#[derive(Clone, PartialEq, Eq, derive_more::Debug)]
#[debug("Reason({:?})", self.to_string())]
pub struct Reason(Vec<u8>);

impl Reason {
    /// One of the game's own texts, which the client shows in its language.
    pub fn translated(key: &str) -> Self {
        Self::from_value(&json!({"translate": key}))
    }

    /// Literal text.
    pub fn plain(text: &str) -> Self {
        Self::from_value(&json!(text))
    }

    /// A ban, in the game's own words.
    pub fn banned(why: Option<&str>, until: Option<&str>) -> Self {
        let key = "multiplayer.disconnect.banned";
        let mut text = match why {
            Some(why) => json!({"translate": format!("{key}.reason"), "with": [why]}),
            None => json!({"translate": key}),
        };
        if let Some(until) = until {
            text["extra"] = json!([{"translate": format!("{key}.expiration"), "with": [until]}]);
        }
        Self::from_value(&text)
    }

    /// Whether it is the game's own text for a stop. Paper's is whatever its owner wrote.
    pub fn is_shutdown(&self) -> bool {
        self.translate_key().as_deref() == Some("multiplayer.disconnect.server_shutdown")
    }

    /// Whether it is one of the game's own texts about a player, such as a ban or a time-out.
    /// An operator's kick is not, since scripts kick everyone before they stop a server.
    pub fn is_about_the_player(&self) -> bool {
        let key = self.translate_key().unwrap_or_default();
        (key.starts_with("multiplayer.") || key.starts_with("disconnect."))
            && key != "multiplayer.disconnect.kicked"
            && !self.is_shutdown()
    }

    /// Whether it is the game's text for another version, or Paper's by default.
    pub fn is_version_mismatch(&self) -> bool {
        let key = self.translate_key().unwrap_or_default();
        let (cause, text) = (key.strip_prefix("multiplayer.disconnect."), self.to_string());
        matches!(cause, Some("incompatible" | "outdated_client" | "outdated_server"))
            || ["Outdated client!", "Outdated server!"].iter().any(|it| text.starts_with(it))
    }

    /// The game's key for it, such as `multiplayer.disconnect.banned`, unless it is literal text.
    pub fn translate_key(&self) -> Option<String> {
        Some(self.to_json().get("translate")?.as_str()?.to_owned())
    }

    pub(crate) fn from_nbt(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }

    /// The login phase has text in JSON, where the others have NBT.
    pub(crate) fn from_json(source: &str) -> Self {
        Self::from_value(&serde_json::from_str(source).unwrap_or_else(|_| json!(source)))
    }

    pub(crate) fn from_value(text: &Value) -> Self {
        let mut bytes = Vec::new();
        nbt::put_json(&mut bytes, text);
        Self(bytes)
    }

    pub(crate) fn nbt(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn to_json(&self) -> Value {
        let unreadable = |_| json!({"translate": "multiplayer.disconnect.generic"});
        nbt::read(&mut Reader::new(&self.0)).unwrap_or_else(unreadable)
    }
}

impl From<&Text> for Reason {
    fn from(text: &Text) -> Self {
        let mut bytes = Vec::new();
        put_text(&mut bytes, text);
        Self(bytes)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plain = String::new();
        flatten(&self.to_json(), &mut plain);
        f.write_str(&truncate(&plain, MAX_PLAIN).replace(char::is_control, " "))
    }
}

/// Recurses no deeper than the NBT reader did, and visits each value at most once.
fn flatten(component: &Value, plain: &mut String) {
    match component {
        Value::Null => {}
        Value::String(text) => plain.push_str(text),
        Value::Bool(_) | Value::Number(_) => plain.push_str(&component.to_string()),
        Value::Array(parts) => parts.iter().for_each(|part| flatten(part, plain)),
        Value::Object(_) => {
            flatten(&component["text"], plain);
            if let Some(key) = component["translate"].as_str() {
                let template = azalea_language::get(key).or(component["fallback"].as_str());
                fill(template.unwrap_or(key), &component["with"], plain);
            }
            flatten(&component["extra"], plain);
        }
    }
}

fn fill(template: &str, arguments: &Value, plain: &mut String) {
    for (index, piece) in template.split("%s").enumerate() {
        if let Some(previous) = index.checked_sub(1) {
            flatten(&arguments[previous], plain);
        }
        plain.push_str(piece);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_keeps_its_key_and_reads_as_one_line() {
        let source = json!({
            "translate": "multiplayer.disconnect.banned.reason",
            "with": ["griefing"],
            "extra": [{"text": "!", "bold": true}],
        });
        let reason = Reason::from_json(&source.to_string());
        assert_eq!(reason.to_json(), source);
        assert_eq!(reason.to_string(), "You are banned from this server. Reason: griefing!");
        assert!(!reason.is_shutdown());
    }

    #[test]
    fn a_shutdown_is_told_by_its_key_and_not_its_words() {
        let key = "multiplayer.disconnect.server_shutdown";
        assert!(Reason::from_json(&json!({"translate": key}).to_string()).is_shutdown());
        assert!(!Reason::from(&Text::plain(key)).is_shutdown());
    }

    #[test]
    fn what_cannot_be_read_still_displays() {
        assert_eq!(Reason::from_json("Go away").to_string(), "Go away");
        assert_eq!(Reason::from_nbt(&[10, 99]).to_string(), "Disconnected");
    }
}
