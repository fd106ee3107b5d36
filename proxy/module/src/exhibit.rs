use std::sync::Arc;

use vestibule_model::{Color, Item, Text};

use crate::Player;

type PersonalIcon = Arc<dyn Fn(&Player) -> Option<Item> + Send + Sync>;

/// Something of a module's that the hub gives a place to, so that players find it without
/// knowing a command. How it looks there is up to the hub.
#[derive(Clone)]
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
    personal_icon: Option<PersonalIcon>,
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
    /// An item in each player's hotbar, to right-click with.
    Carried,
}

impl Exhibit {
    /// An exhibit with a name and nothing else.
    pub fn new(kind: ExhibitKind, title: impl Into<Text>) -> Self {
        let (title, description) = (title.into(), Text::default());
        Self {
            kind,
            title,
            description,
            icon: None,
            color: Color::WHITE,
            action: None,
            personal_icon: None,
        }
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

    /// Has the item that stands for it depend on the player. `icon` is asked about once a second.
    #[must_use]
    pub fn personal_icon(
        self,
        icon: impl Fn(&Player) -> Option<Item> + Send + Sync + 'static,
    ) -> Self {
        Self { personal_icon: Some(Arc::new(icon)), ..self }
    }

    /// The item that stands for it to one player.
    pub fn icon_for(&self, player: &Player) -> Option<Item> {
        self.personal_icon.as_ref().map_or_else(|| self.icon.clone(), |icon| icon(player))
    }

    /// Sets the named action that using it runs.
    #[must_use]
    pub fn action(self, action: &str) -> Self {
        Self { action: Some(action.to_owned()), ..self }
    }
}
