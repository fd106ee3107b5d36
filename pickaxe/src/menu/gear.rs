//! The pages of skins, crystals and armour.

use super::{Action, Painter, Tile};
use crate::number;
use crate::prelude::*;
use crate::rules::{ArmourSet, Change, Crystal, Currency, FUSED, Piece};

impl Painter<'_> {
    pub(super) fn skins(&self) -> Vec<Tile> {
        let tiles = self.config.skins.iter().enumerate().map(|(index, skin)| {
            let is_on = self.progress.skin.as_ref() == Some(&skin.id);
            let tile = Tile::new(skin.model, skin.name()).bonus(&skin.bonus, 1.0);
            self.unlocked(skin.level, tile, |tile| tile.choice(is_on, Change::Skin(index)))
        });
        tiles.collect()
    }

    pub(super) fn crystal_slots(&self) -> Vec<Tile> {
        let (levels, set) = (&self.config.crystals.slot_levels, &self.progress.crystals.set);
        let filled = set.iter().enumerate().map(|(slot, crystal)| {
            let tile = self.crystal(crystal).glint(true).footer(tr!("pickaxe.crystals.unset"));
            tile.changes(Change::UnsetCrystal { slot })
        });
        let empty = levels.iter().skip(set.len()).map(|&level| {
            let tile = Tile::new(item!("item_frame"), tr!("pickaxe.crystals.slot"));
            self.unlocked(level, tile, |tile| tile)
        });
        filled.chain(empty).collect()
    }

    pub(super) fn loose_crystals(&self) -> Vec<Tile> {
        let tiles = self.progress.crystals.loose().map(|(crystal, count)| {
            let can_rise = crystal.tier < self.config.crystals.tiers.len();
            self.crystal(&crystal)
                .count(count)
                .line(tr!("pickaxe.crystals.count", count = number::whole(count)))
                .footer(tr!("pickaxe.crystals.set"))
                .lines(can_rise.then(|| tr!("pickaxe.crystals.fuse", needed = FUSED)))
                .does(Action::Crystal(crystal))
        });
        tiles.collect()
    }

    fn crystal(&self, crystal: &Crystal) -> Tile {
        let crystals = &self.config.crystals;
        let icon = crystals.kind_of(crystal).map_or(self.locked, |kind| kind.icon);
        let bonus = crystals.bonus_of(crystal).into_iter();
        bonus.fold(Tile::new(icon, crystal.name()), |tile, (bonus, times)| tile.bonus(bonus, times))
    }

    pub(super) fn armour(&self) -> Vec<Vec<Tile>> {
        let sets = self.config.armour.iter().enumerate();
        sets.map(|(index, set)| Piece::ALL.map(|piece| self.piece(index, set, piece)).into())
            .collect()
    }

    fn piece(&self, index: usize, set: &ArmourSet, piece: Piece) -> Tile {
        let (armour, pick) = (&self.progress.armour, Change::Armour(index, piece));
        let tile = Tile::new(set.items[piece as usize], set.name_of(piece))
            .bonus(&set.piece_bonus, 1.0)
            .line(tr!("pickaxe.armour.set", worn = armour.pieces_worn(set)))
            .bonus(&set.set_bonus, 1.0);
        if armour.owns(set, piece) {
            return tile.choice(armour.wears(set, piece), pick);
        }
        self.unlocked(set.level, tile, |tile| {
            let price = self.price(Currency::Money, *set.piece_price);
            tile.footer(price).line(tr!("pickaxe.armour.buy")).changes(pick)
        })
    }
}
