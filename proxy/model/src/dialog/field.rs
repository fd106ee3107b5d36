use std::ops::RangeInclusive;

use crate::{Localize, Reader, Text};

/// Something that a player fills in on a `Dialog`.
/// An answer that the field could not have given never reaches a callback.
#[derive(Clone, Debug, PartialEq, derive_more::Into)]
pub struct Field(FieldView);

/// A [`Field`], as the host reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldView {
    /// The name that its answer has in the callback.
    pub name: String,
    /// The text beside it.
    pub label: Text,
    /// What it takes.
    pub kind: FieldKind,
    passes_mute: bool,
}

/// What a client sends for a field.
#[derive(Clone, Debug, PartialEq)]
pub enum FieldValue {
    /// A line of text, or the id of a choice.
    Text(String),
    /// A check box.
    Flag(bool),
    /// A slider.
    Number(f64),
}

/// What a field takes.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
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
    /// A line of text, read with `Call::text`.
    pub fn text(name: &str, label: impl Into<Text>, initial: &str, max_length: u16) -> Self {
        let max_length = max_length.max(1);
        Self::new(name, label, FieldKind::Text { initial: initial.to_owned(), max_length })
    }

    /// A check box, read with `Call::flag`.
    pub fn flag(name: &str, label: impl Into<Text>, initial: bool) -> Self {
        Self::new(name, label, FieldKind::Flag { initial })
    }

    /// One of several `(id, label)` options; `Call::text` gives the id.
    pub fn choice<I: Into<String>>(
        name: &str,
        label: impl Into<Text>,
        options: impl IntoIterator<Item = (I, Text)>,
    ) -> Self {
        let options = options.into_iter().map(|(id, label)| (id.into(), label)).collect();
        Self::new(name, label, FieldKind::Choice { options })
    }

    /// A slider, read with `Call::number`.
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
    /// `Player::require_unmuted` first.
    #[must_use]
    pub fn even_if_muted(self) -> Self {
        Self(FieldView { passes_mute: true, ..self.0 })
    }

    fn new(name: &str, label: impl Into<Text>, kind: FieldKind) -> Self {
        Self(FieldView { name: name.to_owned(), label: label.into(), kind, passes_mute: false })
    }
}

impl FieldView {
    /// Its initial text, if a muted player may not change that.
    pub fn text_if_muted(&self) -> Option<&str> {
        match &self.kind {
            FieldKind::Text { initial, .. } if !self.passes_mute => Some(initial),
            _ => None,
        }
    }

    /// The name that the client knows the field by. It refuses any but letters, digits and `_`.
    pub fn key(&self) -> String {
        self.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    }

    pub(super) fn accepts(&self, answer: &FieldValue) -> bool {
        match (&self.kind, answer) {
            (FieldKind::Text { max_length, .. }, FieldValue::Text(text)) => {
                text.encode_utf16().count() <= usize::from(*max_length)
                    && !text.contains(char::is_control)
            }
            (FieldKind::Flag { .. }, FieldValue::Flag(_)) => true,
            (FieldKind::Choice { options }, FieldValue::Text(chosen)) => {
                options.iter().any(|(id, _)| id == chosen)
            }
            (FieldKind::Slider { start, end, .. }, FieldValue::Number(number)) => {
                (f64::from(start.min(*end))..=f64::from(start.max(*end))).contains(number)
            }
            _ => false,
        }
    }
}

impl Localize for FieldView {
    fn localize(&mut self, reader: &dyn Reader) {
        self.label.localize(reader);
        if let FieldKind::Choice { options } = &mut self.kind {
            options.iter_mut().for_each(|(_, label)| label.localize(reader));
        }
    }
}
