use std::ops::RangeInclusive;

use crate::text::{Localize, Reader};
use crate::{Text, Value};

/// Something that a player fills in on a [`Dialog`](crate::Dialog).
/// An answer that the field could not have given never reaches a callback.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub label: Text,
    #[doc(hidden)]
    pub kind: FieldKind,
    passes_mute: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum FieldKind {
    Text {
        initial: String,
        max_length: u16,
    },
    Flag {
        initial: bool,
    },
    /// Ids and labels. The first is chosen at the start.
    Choice {
        options: Vec<(String, Text)>,
    },
    Slider {
        start: f32,
        end: f32,
        step: f32,
    },
}

impl Field {
    /// A line of text, read with [`Call::text`](crate::Call::text).
    pub fn text(name: &str, label: impl Into<Text>, initial: &str, max_length: u16) -> Self {
        let max_length = max_length.max(1);
        Self::new(name, label, FieldKind::Text { initial: initial.to_owned(), max_length })
    }

    /// A check box, read with [`Call::flag`](crate::Call::flag).
    pub fn flag(name: &str, label: impl Into<Text>, initial: bool) -> Self {
        Self::new(name, label, FieldKind::Flag { initial })
    }

    /// One of several `(id, label)` options; [`Call::text`](crate::Call::text) gives the id.
    pub fn choice<I: Into<String>>(
        name: &str,
        label: impl Into<Text>,
        options: impl IntoIterator<Item = (I, Text)>,
    ) -> Self {
        let options = options.into_iter().map(|(id, label)| (id.into(), label)).collect();
        Self::new(name, label, FieldKind::Choice { options })
    }

    /// A slider, read with [`Call::number`](crate::Call::number).
    pub fn slider(
        name: &str,
        label: impl Into<Text>,
        range: RangeInclusive<f32>,
        step: f32,
    ) -> Self {
        let (start, end) = range.into_inner();
        Self::new(name, label, FieldKind::Slider { start, end, step })
    }

    /// Takes a [`text`](Self::text) from a muted player too, whom the dialog otherwise refuses until
    /// they leave the field as it was. Either show it to nobody else, or ask
    /// [`Player::require_unmuted`](crate::Player::require_unmuted) first.
    #[must_use]
    pub fn even_if_muted(self) -> Self {
        Self { passes_mute: true, ..self }
    }

    /// If a mute holds this field back, what it starts with.
    pub(crate) fn unspoken(&self) -> Option<&str> {
        match &self.kind {
            FieldKind::Text { initial, .. } if !self.passes_mute => Some(initial),
            _ => None,
        }
    }

    fn new(name: &str, label: impl Into<Text>, kind: FieldKind) -> Self {
        Self { name: name.to_owned(), label: label.into(), kind, passes_mute: false }
    }

    /// The name that the client knows the field by. It refuses any but letters, digits and `_`.
    #[doc(hidden)]
    pub fn key(&self) -> String {
        self.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    }

    pub(super) fn accepts(&self, answer: &Value) -> bool {
        match (&self.kind, answer) {
            (FieldKind::Text { max_length, .. }, Value::Text(text)) => {
                text.encode_utf16().count() <= usize::from(*max_length)
                    && !text.contains(char::is_control)
            }
            (FieldKind::Flag { .. }, Value::Flag(_)) => true,
            (FieldKind::Choice { options }, Value::Text(chosen)) => {
                options.iter().any(|(id, _)| id == chosen)
            }
            (FieldKind::Slider { start, end, .. }, Value::Number(number)) => {
                (f64::from(start.min(*end))..=f64::from(start.max(*end))).contains(number)
            }
            _ => false,
        }
    }
}

impl Localize for Field {
    fn localize(&mut self, reader: &dyn Reader) {
        self.label.localize(reader);
        if let FieldKind::Choice { options } = &mut self.kind {
            options.iter_mut().for_each(|(_, label)| label.localize(reader));
        }
    }
}
