//! Chest menus.

use std::collections::BTreeMap;
use std::sync::Arc;

use vestibule_model::{Item, MenuView, Outcome, Text};

use crate::{Context, Player};

pub(super) type OnClick<S> = Arc<dyn Fn(&mut S, &mut Context<S>, Click) -> Outcome + Send + Sync>;

/// A chest whose items call back into `S`, the module or world that opens it.
///
/// No item can be taken out. It stays open after a click; to redraw it, open it again.
pub struct Menu<S> {
    pub(super) view: MenuView,
    pub(super) on_click: BTreeMap<usize, OnClick<S>>,
}

/// A click on an item of a [`Menu`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Click {
    /// Who clicked.
    pub player: Player,
    /// Whether it was the right button.
    pub right: bool,
    /// Whether Shift was down.
    pub shift: bool,
}

impl<S> Menu<S> {
    /// An empty chest of one to six rows of nine.
    pub fn new(title: impl Into<Text>, rows: u8) -> Self {
        let slots = vec![None; usize::from(rows.clamp(1, 6)) * 9];
        Self { view: MenuView { title: title.into(), slots }, on_click: BTreeMap::new() }
    }

    /// Shows an item. Slots count from 0 at the top left; one outside the chest is ignored.
    #[must_use]
    pub fn item(mut self, slot: usize, item: impl Into<Item>) -> Self {
        if let Some(place) = self.view.slots.get_mut(slot) {
            *place = Some(item.into());
        }
        self.on_click.remove(&slot);
        self
    }

    /// Shows an item that runs `on_click`.
    #[must_use]
    pub fn button(
        self,
        slot: usize,
        item: impl Into<Item>,
        on_click: impl Fn(&mut S, &mut Context<S>, Click) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        let mut menu = self.item(slot, item);
        menu.on_click.insert(slot, Arc::new(on_click));
        menu
    }
}
