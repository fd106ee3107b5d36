//! What the player's stats do to their avatar.

use vestibule_api::{Attribute, Avatar, Item, item, tr};

use crate::equipment::Stats;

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

/// Shields show as a stack in the other hand, beside the hearts.
pub(super) fn shield_token(shields: u32) -> Option<Item> {
    let name = tr!("survivors.hotbar.shields", shields = shields);
    (shields > 0).then(|| Item::new(item!("heart_of_the_sea")).count(shields).name(name))
}
