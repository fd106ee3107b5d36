use crate::{Color, Item, Text};

/// Something of a module's that the hub gives a place to, so that players find it without
/// knowing a command. How it looks there is up to the hub.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exhibit {
    /// What sort of thing it is.
    pub kind: ExhibitKind,
    /// Its name.
    pub title: Text,
    /// A line or a few about it. Placeholders in it are kept up to date.
    pub description: Text,
    /// An item that stands for it.
    pub icon: Option<Item>,
    /// Its colour.
    pub color: Color,
    /// The named action that using it runs.
    pub action: Option<String>,
}

/// The sorts of [`Exhibit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExhibitKind {
    /// A way to somewhere else, to walk into.
    Gate,
    /// Something to click.
    Shrine,
    /// Something to read.
    Hologram,
}

impl Exhibit {
    /// An exhibit with a name and nothing else.
    pub fn new(kind: ExhibitKind, title: impl Into<Text>) -> Self {
        let (title, description) = (title.into(), Text::default());
        Self { kind, title, description, icon: None, color: Color::WHITE, action: None }
    }

    /// Sets what is said about it.
    #[must_use]
    pub fn description(self, description: impl Into<Text>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Sets the item and the colour that stand for it.
    #[must_use]
    pub fn emblem(self, icon: impl Into<Item>, color: Color) -> Self {
        Self { icon: Some(icon.into()), color, ..self }
    }

    /// Sets the named action that using it runs.
    #[must_use]
    pub fn action(self, action: &str) -> Self {
        Self { action: Some(action.to_owned()), ..self }
    }
}
