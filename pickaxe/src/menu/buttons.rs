//! The buttons around a page's grid.

use vestibule_api::{ItemKind, Text, item, tr};

use super::layout::{Button, Page};
use super::{Action, Painter, Place, Tile};
use crate::change::Change;
use crate::economy::Currency;
use crate::settings::Setting;
use crate::{ACCENT, display, number};

impl Painter<'_> {
    /// `None` if it has nothing to do just now.
    pub(super) fn button(
        &self,
        button: Button,
        icon: Option<ItemKind>,
        place: Place,
        last_leaf: usize,
    ) -> Option<Tile> {
        let (on, icon) = (self.config.systems, icon.unwrap_or(item!("paper")));
        let tile = |key| Tile::new(icon, tr!(key));
        let turn = |key, leaf| tile(key).does(Action::Go(Place { leaf, ..place }));
        let door = |page: Page, is_on: bool| {
            let tile = Tile::new(icon, page.text("title").color(ACCENT)).line(page.text("about"));
            is_on.then(|| tile.does(Action::Go(page.into())))
        };
        match button {
            Button::Pickaxe => Some(display::item(self.config, &self.progress).into()),
            Button::Mine => Some(self.mine(icon)),
            Button::Wallet => on.currencies.then(|| {
                tile("pickaxe.menu.wallet").lines(Currency::ALL.map(|it| it.sum(self.balance(it))))
            }),
            Button::Backpack => on.currencies.then(|| self.backpack(icon)),
            Button::AutoSell => {
                (on.settings && on.currencies).then(|| self.setting(Setting::AutoSell, icon))
            }
            Button::ResetSkills => on.skill_tree.then(|| {
                let tile = tile("pickaxe.skills.reset").line(tr!("pickaxe.skills.reset-how"));
                tile.does(Action::WithShift(Change::ResetSkills))
            }),
            Button::Back => Some(tile("pickaxe.menu.back").does(Action::Go(Page::Main.into()))),
            Button::Close => Some(tile("pickaxe.menu.close").does(Action::Close)),
            Button::Previous => Some(turn("pickaxe.menu.previous", place.leaf.checked_sub(1)?)),
            Button::Next => {
                (place.leaf < last_leaf).then(|| turn("pickaxe.menu.next", place.leaf + 1))
            }
            Button::Skins => door(Page::Skins, on.skins),
            Button::Crystals => door(Page::Crystals, on.crystals),
            Button::Masteries => door(Page::Masteries, on.masteries && on.enchants),
            Button::Abilities => door(Page::Abilities, on.abilities),
            Button::SkillTree => door(Page::SkillTree, on.skill_tree).map(|it| self.points(it)),
            Button::Pets => door(Page::Pets, on.pets),
            Button::Armour => door(Page::Armour, on.armour),
            Button::Stats => door(Page::Stats, on.stats),
            Button::Settings => door(Page::Settings, on.settings),
        }
    }

    fn mine(&self, icon: ItemKind) -> Tile {
        let name = if self.is_in_mine { "pickaxe.menu.leave" } else { "pickaxe.menu.enter" };
        Tile::new(icon, tr!(name)).lines(self.describe_mine()).does(Action::Travel)
    }

    fn describe_mine(&self) -> [Text; 2] {
        let mines = &self.config.mine;
        let index = mines.tier_at(self.progress.level);
        let (width, depth) = (*mines.tiers[index].width, *mines.tiers[index].depth);
        let outlook = match mines.tiers.get(index + 1) {
            Some(next) => tr!("pickaxe.menu.next-tier", level = *next.level),
            None => tr!("pickaxe.menu.last-tier"),
        };
        [tr!("pickaxe.menu.tier", tier = index + 1, width = width, depth = depth), outlook]
    }

    fn backpack(&self, icon: ItemKind) -> Tile {
        let economy = &self.config.economy;
        let items = economy.saleable(&self.progress);
        let contents = tr!(
            "pickaxe.menu.contents",
            packed = number::whole(items.values().sum()),
            size = number::whole(economy.capacity(&self.stats)),
            worth = Currency::Money.sum(economy.worth(&self.stats, &items) as u64),
        );
        let tile = Tile::new(icon, tr!("pickaxe.menu.backpack")).line(contents);
        tile.footer(tr!("pickaxe.menu.sell")).changes(Change::SellBackpack)
    }
}
