//! All that a piece of text has besides its letters.

use std::sync::Arc;

use super::gradient::Gradient;
use super::{Style, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Look {
    pub(super) style: Style,
    /// Most text has none, and pays one word for them.
    pub(super) extras: Option<Arc<Extras>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Extras {
    pub hover: Option<Arc<Text>>,
    pub click: Option<(ClickKind, Arc<str>)>,
    /// Until the text is localized, and so its length is known.
    pub(super) gradient: Option<Arc<Gradient>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum ClickKind {
    RunCommand,
    SuggestCommand,
    OpenUrl,
    CopyToClipboard,
}

impl Look {
    /// This look, where it stands within text of the `outer` look.
    #[inline]
    pub(super) fn inside(&self, outer: &Self) -> Self {
        let mut style = self.style.inside(outer.style);
        if self.gradient().is_some() {
            style.color = self.style.color;
        }
        let extras = match (&self.extras, &outer.extras) {
            (Some(own), Some(outer)) => Some(Arc::new(own.inside(outer))),
            (own, outer) => own.as_ref().or(outer.as_ref()).cloned(),
        };
        Self { style, extras }
    }

    pub(super) fn gradient(&self) -> Option<&Arc<Gradient>> {
        self.extras.as_ref()?.gradient.as_ref()
    }

    pub(super) fn hover(&self) -> Option<&Text> {
        self.extras.as_ref()?.hover.as_deref()
    }

    pub(super) fn change_extras(&mut self, change: impl FnOnce(&mut Extras)) {
        let mut extras = self.extras.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut extras);
        self.extras = (extras != Extras::default()).then(|| Arc::new(extras));
    }

    /// Replaces the hover text, if it has anything to fill in.
    #[inline]
    pub(super) fn fill_hover(&mut self, fill: impl FnOnce(&Text) -> Text) {
        if let Some(filled) = self.hover().filter(|hover| !hover.is_literal()).map(fill) {
            self.change_extras(|extras| extras.hover = Some(Arc::new(filled)));
        }
    }
}

impl From<Style> for Look {
    fn from(style: Style) -> Self {
        Self { style, extras: None }
    }
}

impl Extras {
    fn inside(&self, outer: &Self) -> Self {
        Self {
            hover: self.hover.clone().or_else(|| outer.hover.clone()),
            click: self.click.clone().or_else(|| outer.click.clone()),
            gradient: self.gradient.clone().or_else(|| outer.gradient.clone()),
        }
    }
}
