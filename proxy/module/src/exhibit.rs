use std::collections::BTreeSet;
use std::sync::Arc;

use vestibule_model::{Color, Item, Text, fold_name};

use crate::Player;

type PersonalIcon = Arc<dyn Fn(&Player) -> Option<Item> + Send + Sync>;

/// Something of a module's that the hub gives a place to, so that players find it without
/// knowing a command. How it looks there is up to the hub.
#[derive(Clone)]
pub struct Exhibit {
    /// What sort of thing it is.
    pub kind: ExhibitKind,
    /// What players know it as.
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
    name: String,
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

impl ExhibitKind {
    const fn usual_name(self) -> &'static str {
        match self {
            Self::Gate => "gate",
            Self::Shrine => "shrine",
            Self::Hologram => "board",
            Self::Carried => "item",
        }
    }
}

impl Exhibit {
    /// An exhibit with a title and nothing else.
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
            name: kind.usual_name().to_owned(),
        }
    }

    /// What owners place it by: its module's name, a `-`, and `gate`, `shrine`, `board` or `item`,
    /// unless it is [named](Self::named). A second of one name ends in `-2`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets the end of its [name](Self::name).
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// With its whole name, as one word that is not `taken`.
    pub(crate) fn of_module(self, module: &str, taken: &BTreeSet<String>) -> Self {
        let word = |text| fold_name(text).replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let (prefix, own) = (word(module) + "-", word(&self.name));
        let first = format!("{prefix}{}", own.strip_prefix(&prefix).unwrap_or(&own));
        let mut names = [first.clone()].into_iter().chain((2..).map(|it| format!("{first}-{it}")));
        Self { name: names.find(|name| !taken.contains(name)).unwrap_or_default(), ..self }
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
