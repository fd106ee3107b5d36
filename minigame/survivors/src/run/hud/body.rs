//! What the player's stats do to their avatar.

use vestibule_api::{Attribute, Avatar, Item, item, tr};

use crate::equipment::{Equipment, Loadout, Stats};

/// The hills are all single steps, and nobody should have to jump up each one.
const STEP_HEIGHT: f64 = 1.1;

pub(super) fn set_movement(avatar: &mut Avatar, stats: &Stats) {
    let multiples = [
        (Attribute::MovementSpeed, stats.speed),
        (Attribute::JumpStrength, stats.jump),
        (Attribute::Gravity, stats.gravity),
    ];
    avatar
        .attributes
        .extend(multiples.map(|(attribute, times)| (attribute, attribute.base() * times)));
    avatar.attributes.insert(Attribute::StepHeight, STEP_HEIGHT);
}

/// In each place, the armour of the passive with the most levels.
pub(super) fn armor(loadout: &Loadout) -> [Option<Item>; 4] {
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

/// Shields show as a stack in the other hand, beside the hearts.
pub(super) fn shield_token(shields: u32) -> Option<Item> {
    let name = tr!("survivors.hotbar.shields", shields = shields);
    (shields > 0).then(|| Item::new(item!("heart_of_the_sea")).count(shields).name(name))
}
