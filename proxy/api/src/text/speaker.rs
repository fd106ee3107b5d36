//! Text that is about one player and read by another, as a line of chat is.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Language, Localize, Reader, Text};
use crate::Player;
use crate::runtime::Registry;

/// Whose placeholders a text has.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Speaker<'a> {
    Here(&'a Player),
    /// On another proxy.
    Elsewhere(&'a Placeholders),
}

/// A player's values for the placeholders of one text: markup, by language and name.
#[derive(Clone, Default, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Placeholders(BTreeMap<String, BTreeMap<String, String>>);

impl Placeholders {
    pub(crate) fn of(player: &Player, key: &str, registry: &Registry) -> Self {
        let in_language = |language: Language| {
            let reader = (registry, language);
            let reading = Reading { reader: &reader, language, speaker: Speaker::Here(player) };
            let names = registry.locales.get(language, key).map(|text| text.placeholders());
            let values = names.into_iter().flatten().filter_map(|name| {
                Some((name.to_owned(), markup(&player.placeholder(name)?.localized(&reading))))
            });
            (language.code().to_owned(), values.collect())
        };
        Self(Language::ALL.map(in_language).into())
    }
}

impl Speaker<'_> {
    /// `text` in the language of `reader`.
    pub fn read_by(self, reader: &Player, text: Text) -> Text {
        text.localized(&Reading { reader, language: reader.language(), speaker: self })
    }
}

struct Reading<'a> {
    reader: &'a dyn Reader,
    language: Language,
    speaker: Speaker<'a>,
}

impl Reader for Reading<'_> {
    fn translation(&self, key: &str) -> Option<Arc<Text>> {
        self.reader.translation(key)
    }

    fn placeholder(&self, name: &str) -> Option<Text> {
        match self.speaker {
            Speaker::Here(player) => player.placeholder(name),
            // What the other proxy did not send is left out.
            Speaker::Elsewhere(Placeholders(values)) => {
                let value = values.get(self.language.code()).and_then(|values| values.get(name));
                Some(value.map(|markup| Text::markup(markup)).unwrap_or_default())
            }
        }
    }
}

/// Markup for the letters, colours, decorations and fonts of a literal text.
pub(super) fn markup(text: &Text) -> String {
    let mut markup = String::new();
    for piece in text.pieces().filter(|piece| piece.object.is_none()) {
        let font = piece.extras.and_then(|extras| extras.font.as_ref());
        markup.extend(piece.style.color.map(|color| format!("<#{:06x}>", color.rgb())));
        markup.extend(piece.style.decorations().map(|name| format!("<{name}>")));
        markup.extend(font.map(|font| format!("<font:{font}>")));
        for letter in piece.text.chars() {
            match letter {
                '<' => markup.push_str(r"\<"),
                // These have no escape, but an empty tag parts them from what follows.
                '&' | '{' | '%' => markup.extend([letter].into_iter().chain("<b></b>".chars())),
                // Only one that stands before a `<` needs an escape, so each is given a `<`.
                '\\' => markup.push_str(r"\\<b></b>"),
                _ => markup.push(letter),
            }
        }
        markup.push_str("<reset>");
    }
    markup
}
