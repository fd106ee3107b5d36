//! The pickaxe's chest menus.
//!
//! A page is drawn from the record alone, as [`Tile`]s that say what a click would do. After each
//! click it is drawn again.

mod buttons;
mod enchants;
mod gear;
mod layout;
mod powers;
mod stats;
mod tile;

use vestibule_api::{Click, Context, Item, Menu, Outcome, Player, Text, tr};

use self::layout::Page;
pub(crate) use self::layout::{FILE, Layout};
use self::tile::{Action, Painter, Tile};
use crate::change::Change;
use crate::commands::MENU;
use crate::enchant::Enchant;
use crate::{Pickaxe, mine};

/// What a player is looking at.
#[derive(Clone, Copy)]
struct Place {
    page: Page,
    /// The subject of [`Page::Enchant`].
    enchant: Option<Enchant>,
    /// Counts from 0, where the grid cannot hold everything.
    leaf: usize,
}

impl From<Page> for Place {
    fn from(page: Page) -> Self {
        Self { page, enchant: None, leaf: 0 }
    }
}

impl Pickaxe {
    pub(crate) fn open_menu(&self, cx: &mut Context<Self>, player: &Player) {
        if player.can(MENU) {
            self.show(cx, player, Page::Main.into());
        }
    }

    fn show(&self, cx: &mut Context<Self>, player: &Player, mut place: Place) {
        let painter = Painter::new(&self.config, self.layout.locked, player, cx.holds(player));
        let sheet = &self.layout.pages[&place.page];
        let mut leaves = sheet.deal(painter.contents(place));
        let last_leaf = leaves.len() - 1;
        place.leaf = place.leaf.min(last_leaf);
        let buttons = sheet.buttons().filter_map(|(button, slot, icon)| {
            Some((slot, painter.button(button, icon, place, last_leaf)?))
        });

        let filler = Item::new(self.layout.filler).name(" ");
        let mut menu = Menu::<Self>::new(place.title(), *sheet.rows);
        menu = (0..sheet.size()).fold(menu, |menu, slot| menu.item(slot, filler.clone()));
        for (slot, Tile { item, action }) in buttons.chain(leaves.swap_remove(place.leaf)) {
            menu = match action {
                Some(action) => menu.button(slot, item, move |pickaxe, cx, click| {
                    pickaxe.click(cx, place, &action, &click)
                }),
                None => menu.item(slot, item),
            };
        }
        cx.screen(player).menu(menu);
    }

    fn click(
        &mut self,
        cx: &mut Context<Self>,
        place: Place,
        action: &Action,
        click: &Click,
    ) -> Outcome {
        let player = &click.player;
        player.require(MENU)?;
        let change = match action.clone() {
            Action::Change(change) => change,
            Action::WithShift(change) if click.shift => change,
            Action::WithShift(_) => return Ok(()),
            Action::Crystal(crystal) if click.right => {
                Change::Fuse { crystal, most: if click.shift { u64::MAX } else { 1 } }
            }
            Action::Crystal(crystal) => Change::SetCrystal(crystal),
            Action::Go(place) => {
                self.show(cx, player, place);
                return Ok(());
            }
            Action::Close => {
                cx.screen(player).close();
                return Ok(());
            }
            Action::Travel => {
                cx.screen(player).close();
                return if cx.holds(player) {
                    mine::leave(cx, player)
                } else {
                    self.enter_mine(cx, player)
                };
            }
        };
        self.change(cx, player, &change);
        self.show(cx, player, place);
        Ok(())
    }
}

impl Place {
    fn title(self) -> Text {
        self.enchant.map_or_else(|| self.page.text("title"), Enchant::name)
    }
}

impl Page {
    /// A text of the locale's table for this page.
    fn text(self, key: &str) -> Text {
        let table = match self {
            Self::Main => "menu",
            Self::SkillTree => "skills",
            _ => self.id(),
        };
        tr!(format!("pickaxe.{table}.{key}"))
    }
}

impl Painter<'_> {
    /// What goes in a page's grid, in groups.
    fn contents(&self, place: Place) -> Vec<Vec<Tile>> {
        match place.page {
            Page::Main => vec![self.enchants()],
            Page::Enchant => place.enchant.map(|it| self.workbench(it)).unwrap_or_default(),
            Page::Masteries => vec![self.masteries()],
            Page::Skins => vec![self.skins()],
            Page::Crystals => vec![self.crystal_slots(), self.loose_crystals()],
            Page::Armour => self.armour(),
            Page::Abilities => vec![self.abilities()],
            Page::SkillTree => self.skill_tree(),
            Page::Pets => vec![self.pets()],
            Page::Stats => vec![self.stats()],
            Page::Settings => vec![self.settings()],
        }
    }
}
