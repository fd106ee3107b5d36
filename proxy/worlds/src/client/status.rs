use std::collections::BTreeMap;

use vestibule_api::{Attribute, Avatar, Effect, GameMode};

use crate::checks::Haste;
use crate::{OWN_ENTITY_ID, Out};

/// What a client has been told of its own body. The default is that of a fresh one.
#[derive(Default)]
pub(super) struct Status {
    mode: Option<GameMode>,
    skin_parts: Option<u8>,
    attributes: BTreeMap<Attribute, f64>,
    /// The speed attribute, and whether a sprint was added to it.
    speed: Option<(f64, bool)>,
    effects: BTreeMap<Effect, u8>,
    haste: Haste,
    health: Option<f32>,
    experience: Option<(u32, f32)>,
}

impl Status {
    pub(super) fn update(
        &mut self,
        avatar: &Avatar,
        skin_parts: u8,
        sprinting: bool,
        out: &mut Out<'_>,
    ) {
        if changes(&mut self.mode, avatar.mode) {
            out.game_mode(avatar.mode);
        }
        if changes(&mut self.skin_parts, skin_parts) {
            out.skin_parts(OWN_ENTITY_ID, skin_parts);
        }
        // Before the health, which the client cuts down to the maximum that it knows.
        if self.attributes != avatar.attributes {
            self.update_attributes(avatar, out);
        }
        self.update_speed(avatar.attribute(Attribute::MovementSpeed), sprinting, out);
        if self.effects != avatar.effects {
            self.update_effects(avatar, out);
        }
        self.update_haste(Haste::of(avatar), out);
        if changes(&mut self.health, avatar.health) {
            out.health(avatar.health);
        }
        if changes(&mut self.experience, (avatar.level, avatar.experience)) {
            out.experience(avatar.level, avatar.experience);
        }
    }

    fn update_attributes(&mut self, avatar: &Avatar, out: &mut Out<'_>) {
        let before = std::mem::replace(&mut self.attributes, avatar.attributes.clone());
        let dropped = before.keys().filter(|kind| !avatar.attributes.contains_key(kind));
        let changed = dropped
            .chain(avatar.attributes.keys())
            .map(|&kind| (kind, avatar.attribute(kind)))
            .filter(|(kind, now)| {
                !matches!(kind, Attribute::MovementSpeed | Attribute::BlockBreakSpeed)
                    && before.get(kind) != Some(now)
            });
        out.attributes(OWN_ENTITY_ID, changed);
        if before.get(&Attribute::MaxHealth) != avatar.attributes.get(&Attribute::MaxHealth) {
            self.health = None;
        }
    }

    /// The attribute replaces the client's own bonus for sprinting. So once it has been sent, it
    /// is sent again whenever a sprint starts or stops, as the game's server does.
    fn update_speed(&mut self, speed: f64, sprinting: bool, out: &mut Out<'_>) {
        let untouched = self.speed.is_none() && speed == Attribute::MovementSpeed.base();
        if !untouched && changes(&mut self.speed, (speed, sprinting)) {
            out.movement_speed(OWN_ENTITY_ID, speed, sprinting);
        }
    }

    fn update_effects(&mut self, avatar: &Avatar, out: &mut Out<'_>) {
        let before = std::mem::replace(&mut self.effects, avatar.effects.clone());
        let level = |effects: &BTreeMap<_, _>, effect| effects.get(&effect).copied().unwrap_or(0);
        let ended = before.keys().filter(|effect| !avatar.effects.contains_key(effect));
        for &effect in ended.chain(avatar.effects.keys()).filter(|it| **it != Effect::Haste) {
            set_effect(effect, level(&before, effect), level(&avatar.effects, effect), out);
        }
    }

    fn update_haste(&mut self, haste: Haste, out: &mut Out<'_>) {
        let before = std::mem::replace(&mut self.haste, haste);
        set_effect(Effect::Haste, before.level, haste.level, out);
        if before.multiplier != haste.multiplier {
            out.attributes(OWN_ENTITY_ID, [(Attribute::BlockBreakSpeed, haste.multiplier)]);
        }
    }
}

fn set_effect(effect: Effect, before: u8, now: u8, out: &mut Out<'_>) {
    match now {
        _ if now == before => {}
        0 => out.remove_effect(OWN_ENTITY_ID, effect),
        _ => out.add_effect(OWN_ENTITY_ID, effect, now),
    }
}

/// Notes the value that the client is to have, and returns whether it must be sent.
fn changes<T: Copy + PartialEq>(known: &mut Option<T>, value: T) -> bool {
    known.replace(value) != Some(value)
}
