//! Chest menus, as clients see them.

use crate::{Item, Localize, Reader, Text};

/// A menu without its callbacks: what the host shows.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct MenuView {
    pub title: Text,
    /// Nine for each row.
    pub slots: Vec<Option<Item>>,
}

impl Localize for MenuView {
    fn localize(&mut self, reader: &dyn Reader) {
        self.title.localize(reader);
        self.slots.localize(reader);
    }
}
