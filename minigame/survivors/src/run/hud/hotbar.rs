//! Two slots for weapons, a gap, and six for passives. A stack's size is its level.

use std::array;

use vestibule_api::{Item, Text, item, tr};

use crate::Config;
use crate::equipment::{Equipment, Reading};
use crate::survivor::Survivor;

pub(super) fn draw(survivor: &Survivor, config: &Config) -> [Option<Item>; 9] {
    let loadout = &survivor.loadout;
    let (weapons, passives): (Vec<_>, Vec<_>) =
        loadout.pieces().map(|(equipment, _)| equipment).partition(|piece| piece.is_weapon());
    let slot = |carried: &[Equipment], index: usize, open: usize, key: &'static str| {
        let carried = carried.get(index).map(|&equipment| describe(equipment, survivor, config));
        carried.or_else(|| (index >= open).then(|| locked(tr!(key))))
    };
    array::from_fn(|index| match index {
        0..2 => slot(&weapons, index, loadout.weapon_slots, "survivors.hotbar.weapon-slots"),
        2 => None,
        _ => slot(&passives, index - 3, loadout.passive_slots, "survivors.hotbar.passive-slots"),
    })
}

fn describe(equipment: Equipment, survivor: &Survivor, config: &Config) -> Item {
    let level = survivor.loadout.piece(equipment).level;
    let item = Item::new(equipment.icon())
        .count(level)
        .name(tr!("survivors.hotbar.item", name = equipment.name(), level = level))
        .lore(tr!("survivors.hotbar.about", about = equipment.about()));
    equipment.readings(survivor, config).into_iter().fold(item, |item, Reading { stat, value }| {
        item.lore(tr!("survivors.hotbar.stat", stat = stat, value = value))
    })
}

fn locked(why: Text) -> Item {
    Item::new(item!("barrier")).name(tr!("survivors.hotbar.locked")).lore(why)
}
