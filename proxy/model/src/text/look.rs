//! All that a piece of text has besides its letters.

use std::sync::Arc;

use uuid::Uuid;

use super::gradient::Gradient;
use super::{Style, Text};
use crate::{EntityKind, ItemKind};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Look {
    pub(super) style: Style,
    /// Most text has none, and pays one word for them.
    pub(super) extras: Option<Arc<Extras>>,
}

/// What a piece of text may have besides its [`Style`].
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Extras {
    pub hover: Option<Arc<Hover>>,
    pub click: Option<(ClickKind, Arc<Text>)>,
    /// What a click with shift puts in the chat box.
    pub insertion: Option<Arc<Text>>,
    /// An identifier that the client can read.
    pub font: Option<Arc<str>>,
    /// As `0xaarrggbb`.
    pub shadow: Option<u32>,
    /// Until the text is localized, and so its length is known.
    pub(super) gradient: Option<Arc<Gradient>>,
}

/// What shows while the pointer is over a text.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Hover {
    Text(Text),
    /// With a count.
    Item(ItemKind, u8),
    /// With a name, unless that is empty.
    Entity(EntityKind, Uuid, Text),
}

/// What a click on a text does. It has the same name in a tag and in a component.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[expect(missing_docs, reason = "the names say it")]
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

    /// Its hover's, its click's and its insertion.
    pub(super) fn texts(&self) -> impl Iterator<Item = &Text> {
        self.extras.iter().flat_map(|extras| {
            let click = extras.click.as_ref().map(|(_, value)| &**value);
            let hover = extras.hover.as_deref().and_then(Hover::text);
            [hover, click, extras.insertion.as_deref()].into_iter().flatten()
        })
    }

    pub(super) fn change_extras(&mut self, change: impl FnOnce(&mut Extras)) {
        let mut extras = self.extras.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut extras);
        self.extras = (extras != Extras::default()).then(|| Arc::new(extras));
    }

    /// Replaces its [texts](Self::texts), if any has something to fill in.
    #[inline]
    pub(super) fn fill(&mut self, fill: impl Fn(&Text) -> Text) {
        if self.extras.is_none() || self.texts().all(Text::is_literal) {
            return;
        }
        self.change_extras(|Extras { hover, click, insertion, .. }| {
            if let Some(Hover::Text(text) | Hover::Entity(.., text)) =
                hover.as_mut().map(Arc::make_mut)
            {
                *text = fill(text);
            }
            for text in click.iter_mut().map(|(_, value)| value).chain(insertion) {
                *text = Arc::new(fill(text));
            }
        });
    }
}

impl Hover {
    fn text(&self) -> Option<&Text> {
        match self {
            Self::Text(text) | Self::Entity(.., text) => Some(text),
            Self::Item(..) => None,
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
            insertion: self.insertion.clone().or_else(|| outer.insertion.clone()),
            font: self.font.clone().or_else(|| outer.font.clone()),
            shadow: self.shadow.or(outer.shadow),
            gradient: self.gradient.clone().or_else(|| outer.gradient.clone()),
        }
    }
}
