//! A dialog without its callbacks: what the host shows.

mod field;

use crate::{Item, Localize, Reader, Text};

pub use field::{Field, FieldKind, FieldValue, FieldView};

/// Buttons are numbered in order, with `exit` after the last.
///
/// A press leaves the dialog on the screen (`after_action: none`) until the host replaces or
/// clears it, so that a chain of dialogs does not flicker or move the pointer.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct DialogView {
    pub title: Text,
    pub body: Vec<DialogBody>,
    pub fields: Vec<FieldView>,
    pub buttons: Vec<ButtonView>,
    pub exit: Option<ButtonView>,
    pub columns: u8,
    pub escapable: bool,
}

/// A paragraph of a dialog.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum DialogBody {
    Text(Text),
    Item(Item, Text),
}

/// A button without its callback.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct ButtonView {
    pub label: Text,
    pub tooltip: Option<Text>,
    pub width: u16,
}

/// What became of a dialog or menu.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Answer {
    Button { index: usize, values: Vec<(String, FieldValue)> },
    Slot { index: usize, right: bool, shift: bool },
    Closed,
}

impl DialogView {
    /// What a press means, given the values that came with it by [`FieldView::key`].
    /// `None` if this dialog could not have sent it.
    pub fn answer(&self, button: usize, sent: &[(String, FieldValue)]) -> Option<Answer> {
        if button >= self.buttons.len() {
            return (button == self.buttons.len() && self.exit.is_some()).then_some(Answer::Closed);
        }
        let values = self.fields.iter().map(|field| {
            let key = field.key();
            let (_, value) = sent.iter().find(|(name, _)| *name == key)?;
            field.accepts(value).then(|| (field.name.clone(), value.clone()))
        });
        Some(Answer::Button { index: button, values: values.collect::<Option<_>>()? })
    }
}

impl ButtonView {
    /// A button of the usual width.
    pub fn new(label: Text) -> Self {
        Self { label, tooltip: None, width: 150 }
    }
}

impl Localize for DialogView {
    fn localize(&mut self, reader: &dyn Reader) {
        self.title.localize(reader);
        for body in &mut self.body {
            match body {
                DialogBody::Text(text) => text.localize(reader),
                DialogBody::Item(item, description) => {
                    item.localize(reader);
                    description.localize(reader);
                }
            }
        }
        self.fields.localize(reader);
        for button in self.buttons.iter_mut().chain(&mut self.exit) {
            button.label.localize(reader);
            button.tooltip.localize(reader);
        }
    }
}
