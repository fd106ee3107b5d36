use serde::de::Error;
use serde::{Deserialize, Deserializer};

use vestibule_model::Text;

use crate::{PlayerExt, RconCommand, Value};

const LONGEST_WORD: usize = 64;

/// A command from an owner's file, such as `"give {player} apple {count}"`.
///
/// A slot takes a player, a number, a flag, or a [word](Self::is_word). None of those can end an
/// argument, a string or a list, or begin a selector, so the command keeps the shape that the
/// owner gave it. A name that could is [escaped](crate::RconValue). Braces around anything but a bare name are the command's own.
#[derive(Clone, Debug, schemars::JsonSchema)]
#[schemars(with = "String", inline)]
pub struct RconTemplate(Vec<Piece>);

#[derive(Clone, Debug)]
enum Piece {
    Literal(String),
    Slot(String),
}

/// The name of a slot that had no value, or one that may not stand in a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{{{0}}}` holds nothing that may stand in a backend command")]
pub struct UnfitSlot(pub String);

impl RconTemplate {
    /// Whether a string may fill a slot: 1 to 64 of the letters A to Z, digits, and `_ - . :`.
    pub fn is_word(text: &str) -> bool {
        (1..=LONGEST_WORD).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.:".contains(&byte))
    }

    /// The names of its slots, in order.
    pub fn slots(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Slot(name) => Some(name.as_str()),
            Piece::Literal(_) => None,
        })
    }

    /// The command, with a value in each slot.
    pub fn fill(&self, value_of: impl Fn(&str) -> Option<Value>) -> Result<RconCommand, UnfitSlot> {
        self.fill_with_texts(value_of, |_| None)
    }

    /// The same, where a slot may also take a text, which becomes an escaped component.
    pub fn fill_with_texts(
        &self,
        value_of: impl Fn(&str) -> Option<Value>,
        text_of: impl Fn(&str) -> Option<Text>,
    ) -> Result<RconCommand, UnfitSlot> {
        let mut command = RconCommand::default();
        for piece in &self.0 {
            match piece {
                Piece::Literal(text) => command.text.push_str(text),
                Piece::Slot(name) => match value_of(name) {
                    Some(Value::Integer(integer)) => command.push(&integer),
                    Some(Value::Number(number)) if number.is_finite() => command.push(&number),
                    Some(Value::Flag(flag)) => command.push(&flag),
                    Some(Value::Text(word)) if Self::is_word(&word) => command.text.push_str(&word),
                    // The console has no name that the backend could know.
                    Some(Value::Player(player)) if player.console().is_none() => {
                        command.push(&player)
                    }
                    _ => command.push(&text_of(name).ok_or_else(|| UnfitSlot(name.clone()))?),
                },
            }
        }
        Ok(command)
    }

    fn parse(source: &str) -> Result<Self, String> {
        let source = source.trim().trim_start_matches('/');
        if source.is_empty() || source.contains(char::is_control) {
            return Err("a backend command is one line, and not an empty one".to_owned());
        }
        if source.len() > RconCommand::MAX_BYTES {
            return Err(format!(
                "a backend command holds at most {} bytes",
                RconCommand::MAX_BYTES
            ));
        }
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (start, _) in source.match_indices('{') {
            let Some(name) = slot_name(&source[start + 1..]) else { continue };
            let finished_words = source[..start].rsplit_once(' ').map(|(words, _)| words);
            if finished_words.is_none_or(|words| words.ends_with(" run")) {
                return Err(format!("`{{{name}}}` may not choose which command runs"));
            }
            pieces.push(Piece::Literal(source[done..start].to_owned()));
            pieces.push(Piece::Slot(name.to_owned()));
            done = start + name.len() + 2;
        }
        pieces.push(Piece::Literal(source[done..].to_owned()));
        Ok(Self(pieces))
    }
}

fn slot_name(after_brace: &str) -> Option<&str> {
    let (name, _) = after_brace.split_once('}')?;
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    is_name.then_some(name)
}

impl<'de> Deserialize<'de> for RconTemplate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(source: &str, value: impl Into<Value>) -> Result<String, UnfitSlot> {
        let (template, value) = (RconTemplate::parse(source).unwrap(), value.into());
        template.fill(|_| Some(value.clone())).map(|command| command.to_string())
    }

    #[test]
    fn the_command_s_own_braces_stay() {
        let command = filled("/give @r a[b={},c={d:{n}}] {n}", 3).unwrap();
        assert_eq!(command, "give @r a[b={},c={d:3}] 3");
    }

    #[test]
    fn a_slot_takes_nothing_that_changes_the_command_s_shape() {
        assert_eq!(
            filled("say {it}", "minecraft:dark-oak_1.0").unwrap(),
            "say minecraft:dark-oak_1.0"
        );
        for text in ["", "two words", "@a", "a\"", "a]", "a,b", "a\n", "{it}", &"a".repeat(65)] {
            assert_eq!(filled("say {it}", text), Err(UnfitSlot("it".to_owned())), "{text}");
        }
        assert!(filled("say {it}", f64::NAN).is_err());
    }

    #[test]
    fn a_slot_may_not_name_the_command() {
        for source in ["{it} a", "de{it} a", "execute as @a run {it}"] {
            assert!(RconTemplate::parse(source).unwrap_err().contains("which command"), "{source}");
        }
    }
}
