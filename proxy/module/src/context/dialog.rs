//! Dialogs: a screen of text, fields and buttons.

use vestibule_model::{
    ButtonView, DialogBody, DialogView, Field, FieldView, Item, Outcome, Text, tr,
};

use crate::{Call, Context};

pub(super) type OnPress<S> = Box<dyn FnOnce(&mut S, &mut Context<S>, Call) -> Outcome + Send>;

/// A dialog whose buttons call back into `S`, the module or world that opens it.
///
/// At most one callback runs, once, for the player that the dialog was shown to. The dialog
/// then closes, unless the callback opens another.
pub struct Dialog<S> {
    view: DialogView,
    on_press: Vec<OnPress<S>>,
    on_exit: Option<OnPress<S>>,
}

/// A button of a [`Dialog`].
pub struct Button<S> {
    view: ButtonView,
    on_press: OnPress<S>,
}

impl<S: 'static> Dialog<S> {
    /// An empty dialog, which Escape and a Close button dismiss.
    pub fn new(title: impl Into<Text>) -> Self {
        let view = DialogView {
            title: title.into(),
            body: Vec::new(),
            fields: Vec::new(),
            buttons: Vec::new(),
            exit: Some(ButtonView::new(tr!("vestibule.dialog.close"))),
            columns: 1,
            escapable: true,
        };
        Self { view, on_press: Vec::new(), on_exit: None }
    }

    /// Adds a paragraph.
    #[must_use]
    pub fn text(mut self, text: impl Into<Text>) -> Self {
        self.view.body.push(DialogBody::Text(text.into()));
        self
    }

    /// Adds an icon with text beside it.
    #[must_use]
    pub fn item(mut self, item: impl Into<Item>, description: impl Into<Text>) -> Self {
        self.view.body.push(DialogBody::Item(item.into(), description.into()));
        self
    }

    /// Adds a field. Its answer reaches the button's callback under the field's name.
    #[must_use]
    pub fn field(mut self, field: Field) -> Self {
        let field = FieldView::from(field);
        self.view.fields.retain(|other| other.name != field.name);
        self.view.fields.push(field);
        self
    }

    /// Adds a button.
    #[must_use]
    pub fn button(mut self, button: Button<S>) -> Self {
        self.view.buttons.push(button.view);
        self.on_press.push(button.on_press);
        self
    }

    /// Lays the buttons out in this many columns, not one.
    #[must_use]
    pub fn columns(mut self, columns: u8) -> Self {
        self.view.columns = columns.max(1);
        self
    }

    /// Replaces the Close button at the foot. Its callback gets no answers. It also runs on
    /// Escape, and when another module or the backend takes the screen.
    #[must_use]
    pub fn exit(mut self, button: Button<S>) -> Self {
        self.view.exit = Some(button.view);
        self.on_exit = Some(button.on_press);
        self
    }

    /// Leaves only the dialog's own buttons as a way out: no Escape and no Close.
    /// If something else takes the screen, this dialog returns when that is gone.
    #[must_use]
    pub fn without_escape(mut self) -> Self {
        self.view.escapable = false;
        self
    }

    pub(super) fn into_parts(mut self) -> (DialogView, Vec<OnPress<S>>, Option<OnPress<S>>) {
        // A dialog with no button at all keeps Close, or it would trap the player.
        if !self.view.escapable && self.on_exit.is_none() && !self.on_press.is_empty() {
            self.view.exit = None;
        }
        (self.view, self.on_press, self.on_exit)
    }
}

impl<S> Button<S> {
    /// A button that runs `on_press`.
    pub fn new(
        label: impl Into<Text>,
        on_press: impl FnOnce(&mut S, &mut Context<S>, Call) -> Outcome + Send + 'static,
    ) -> Self {
        Self { view: ButtonView::new(label.into()), on_press: Box::new(on_press) }
    }

    /// Adds text that shows under the pointer.
    #[must_use]
    pub fn tooltip(mut self, tooltip: impl Into<Text>) -> Self {
        self.view.tooltip = Some(tooltip.into());
        self
    }

    /// Sets its width in pixels, which is 150 otherwise.
    #[must_use]
    pub fn width(mut self, width: u16) -> Self {
        self.view.width = width.clamp(1, 1024);
        self
    }
}
