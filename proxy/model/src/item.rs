use crate::{ItemKind, Localize, Reader, Text};

/// An item as it looks in a menu, a dialog or a hosted world. It is only ever a picture:
/// no player can carry one to the backend.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What it is.
    pub kind: ItemKind,
    /// The number in its corner, from 1 to 99.
    pub count: u8,
    /// Its name, in place of the game's.
    pub name: Option<Text>,
    /// The lines under its name. The game's own lines, such as attack damage, are hidden.
    pub lore: Vec<Text>,
    /// Whether it shimmers as if enchanted.
    pub glint: bool,
    /// Another item whose model it wears.
    pub model: Option<ItemKind>,
}

impl Item {
    /// One ordinary item.
    pub fn new(kind: ItemKind) -> Self {
        Self { kind, count: 1, name: None, lore: Vec::new(), glint: false, model: None }
    }

    /// Sets the number in its corner.
    #[must_use]
    pub fn count(self, count: u32) -> Self {
        Self { count: count.clamp(1, 99) as u8, ..self }
    }

    /// Names it.
    #[must_use]
    pub fn name(self, name: impl Into<Text>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Adds lore. Each line break starts a new line.
    #[must_use]
    pub fn lore(mut self, lore: impl Into<Text>) -> Self {
        self.lore.push(lore.into());
        self
    }

    /// Sets whether it shimmers.
    #[must_use]
    pub fn glint(self, glint: bool) -> Self {
        Self { glint, ..self }
    }

    /// Gives it the model of another item.
    #[must_use]
    pub fn model(self, model: ItemKind) -> Self {
        Self { model: Some(model), ..self }
    }
}

impl From<ItemKind> for Item {
    fn from(kind: ItemKind) -> Self {
        Self::new(kind)
    }
}

impl Localize for Item {
    fn localize(&mut self, reader: &dyn Reader) {
        self.name.localize(reader);
        self.lore.localize(reader);
        self.lore = self.lore.iter().flat_map(Text::lines).collect();
    }
}
