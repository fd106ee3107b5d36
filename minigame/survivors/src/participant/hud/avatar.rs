//! What shows on the player's avatar: hearts, level, items and speed.

use super::bars::share;
use super::changed;
use crate::Config;
use crate::equipment::{Equipment, Loadout, Stats};
use crate::prelude::*;
use crate::survivor::{StatLine, Survivor};

/// The hills are all single steps, and nobody should have to jump up each one.
const STEP_HEIGHT: f64 = 1.1;

/// What the inventory last showed.
#[derive(Default)]
pub(super) struct AvatarView {
    shields: Option<u32>,
    loadout: Option<Loadout>,
}

impl AvatarView {
    pub(super) fn refresh(&mut self, avatar: &mut Avatar, survivor: &Survivor, config: &Config) {
        survivor.vitals.show(avatar);
        let [points, required] = survivor.experience.progress(&config.experience);
        (avatar.level, avatar.experience) = (survivor.experience.level, share(points, required));
        let shields = survivor.vitals.shields().ceil() as u32;
        if changed(&mut self.shields, &shields) {
            // They show as a stack in the other hand, beside the hearts.
            let stack = || Item::new(item!("heart_of_the_sea")).count(shields);
            let name = tr!("survivors.hotbar.shields", shields = shields);
            avatar.inventory.offhand = (shields > 0).then(|| stack().name(name));
        }
        if changed(&mut self.loadout, &survivor.loadout) {
            avatar.inventory.hotbar = hotbar(survivor, config);
            avatar.inventory.armor = armor(&survivor.loadout);
            set_movement(avatar, &survivor.stats);
        }
    }
}

fn set_movement(avatar: &mut Avatar, stats: &Stats) {
    let multiples = [
        (Attribute::MovementSpeed, stats.speed),
        (Attribute::JumpStrength, stats.jump),
        (Attribute::Gravity, stats.gravity),
    ];
    avatar.attributes.extend(multiples.map(|(it, times)| (it, it.base() * times)));
    avatar.attributes.insert(Attribute::StepHeight, STEP_HEIGHT);
}

/// In each place, the armour of the passive with the most levels.
fn armor(loadout: &Loadout) -> [Option<Item>; 4] {
    let slotted = loadout.pieces().filter_map(|(equipment, piece)| match equipment {
        Equipment::Passive(passive) => Some((piece.level, passive)),
        Equipment::Weapon(_) => None,
    });
    let mut passives: Vec<_> = loadout.charms().map(|charm| (0, charm)).chain(slotted).collect();
    passives.sort_unstable();
    let mut armor = [const { None }; 4];
    for (_, passive) in passives {
        let (place, piece) = passive.armor();
        armor[place] = Some(Item::new(piece).name(Equipment::Passive(passive).name()));
    }
    armor
}

/// Two slots for weapons, a gap, and six for passives. A stack's size is its level.
fn hotbar(survivor: &Survivor, config: &Config) -> [Option<Item>; 9] {
    let loadout = &survivor.loadout;
    let (weapons, passives): (Vec<_>, Vec<_>) =
        loadout.pieces().map(|(equipment, _)| equipment).partition(|piece| piece.is_weapon());
    let slot = |carried: &[Equipment], index: usize, open: usize, key: &'static str| {
        let carried = carried.get(index).map(|&equipment| describe(equipment, survivor, config));
        carried.or_else(|| (index >= open).then(|| locked(tr!(key))))
    };
    std::array::from_fn(|index| match index {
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
    survivor.stat_lines(equipment, config).into_iter().map(StatLine::text).fold(item, Item::lore)
}

fn locked(why: Text) -> Item {
    Item::new(item!("barrier")).name(tr!("survivors.hotbar.locked")).lore(why)
}
