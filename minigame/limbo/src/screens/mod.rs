//! The dialogs and menus of `/limbo`.

mod bestiary;
mod crafting;
mod deck;
mod journal;
#[cfg(test)]
mod tests;
mod zones;

use vestibule_api::{Button, Context, Item, Menu, Player, Text, item, tr};

pub(crate) use self::bestiary::bestiary;
pub(crate) use self::crafting::crafting;
pub(crate) use self::deck::deck;
pub(crate) use self::journal::journal;
pub(crate) use self::zones::{way_in, zones};
use crate::Limbo;

/// A button that opens another screen.
fn link(
    label: Text,
    open: impl FnOnce(&Limbo, &mut Context<Limbo>, &Player) + Send + 'static,
) -> Button<Limbo> {
    Button::new(label, |limbo: &mut Limbo, cx, call| {
        open(limbo, cx, &call.player);
        Ok(())
    })
}

fn back_to_zones() -> Button<Limbo> {
    link(tr!("limbo.menu.back"), zones)
}

/// One page of a list, in the rows of a six-row menu from `first_slot` to the last but one.
#[derive(Clone, Copy)]
struct Page {
    number: usize,
    first_slot: usize,
}

impl Page {
    const FOOT: usize = 45;

    /// Its entries with their slots.
    fn of<T>(self, entries: Vec<T>) -> impl Iterator<Item = (usize, T)> {
        (self.first_slot..Self::FOOT).zip(entries.into_iter().skip(self.number * self.size()))
    }

    /// Adds the bottom row: the way back, and to the other pages of `entries`.
    fn foot(
        self,
        menu: Menu<Limbo>,
        entries: usize,
        open: fn(&Limbo, &mut Context<Limbo>, &Player, usize),
    ) -> Menu<Limbo> {
        let back = Item::new(item!("soul_lantern")).name(tr!("limbo.menu.back"));
        let menu = menu.button(Self::FOOT + 4, back, |limbo, cx, click| {
            zones(limbo, cx, &click.player);
            Ok(())
        });
        let earlier = self.number.checked_sub(1).map(|page| (Self::FOOT, page));
        let later = Some((Self::FOOT + 8, self.number + 1));
        let turns =
            earlier.into_iter().chain(later.filter(|(_, page)| page * self.size() < entries));
        turns.fold(menu, |menu, (slot, page)| {
            let arrow = Item::new(item!("arrow")).name(tr!("limbo.menu.page", page = page + 1));
            menu.button(slot, arrow, move |limbo, cx, click| {
                open(limbo, cx, &click.player, page);
                Ok(())
            })
        })
    }

    fn size(self) -> usize {
        Self::FOOT - self.first_slot
    }
}
