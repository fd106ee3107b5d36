//! Players' bodies in a world. None of it follows them out.

use vestibule_api::glam::DVec3;
use vestibule_api::{
    Animation, Attribute, Avatar, Context, Effect, EntityId, GameMode, Item, Player,
};

use super::PluginWorld;
use crate::convert::{Returns, choice};
use crate::error::{Result, fault};
use crate::vm::{Api, Env};

/// In blocks a tick. A client's own limit is about this.
const FASTEST: f64 = 3.9;

choice! {
    /// Walk and click; dig as well; or fly through everything, unseen.
    GameMode {
        "adventure" => Adventure,
        "survival" => Survival,
        "spectator" => Spectator,
    }
}

choice! {
    /// A number that governs a player's body.
    Attribute {
        "max_health" => MaxHealth,
        "movement_speed" => MovementSpeed,
        "jump_strength" => JumpStrength,
        "gravity" => Gravity,
        "step_height" => StepHeight,
        "mining_efficiency" => MiningEfficiency,
        "block_break_speed" => BlockBreakSpeed,
        "block_reach" => BlockReach,
        "entity_reach" => EntityReach,
    }
}

choice! {
    /// A potion effect.
    Effect {
        "haste" => Haste,
        "night_vision" => NightVision,
        "blindness" => Blindness,
    }
}

pub(super) fn add(api: &mut Api<PluginWorld>) {
    api.topic("Players' bodies");
    getter(
        api,
        "Player:position()",
        "Where their feet are. Asking about one who is not here is an error; changing them does nothing.",
        Avatar::position,
    );
    getter(api, "Player:yaw()", "Where they face: 0 is towards +z and 90 towards -x.", Avatar::yaw);
    getter(api, "Player:gaze()", "The direction that they look in, one block long.", Avatar::gaze);
    getter(api, "Player:is_on_ground()", "Whether they stand on something.", Avatar::is_on_ground);
    getter(api, "Player:is_sneaking()", "Whether they hold the sneak key.", Avatar::is_sneaking);
    getter(api, "Player:held_slot()", "Their hotbar's slot, from 0 to 8.", Avatar::held_slot);
    api.call(
        "Player:teleport(to, yaw)",
        "Moves them, and perhaps turns them.",
        |env, cx, (player, to, yaw): (Player, DVec3, Option<f32>)| {
            change(env, cx, &player, |avatar| {
                avatar.teleport(to);
                yaw.into_iter().for_each(|yaw| avatar.turn(yaw));
            })
        },
    );
    api.call(
        "Player:launch(velocity)",
        "Throws them, in blocks a tick.",
        |env, cx, (player, velocity): (Player, DVec3)| {
            change(env, cx, &player, |avatar| avatar.launch(velocity.clamp_length_max(FASTEST)))
        },
    );
    api.call(
        "Player:set_mode(mode)",
        "They start in `\"adventure\"`.",
        |env, cx, (player, mode): (Player, GameMode)| {
            change(env, cx, &player, |avatar| avatar.mode = mode)
        },
    );
    api.call(
        "Player:set_item(slot, item)",
        "Slots 0 to 8 are the hotbar, 9 to 35 the rest, 36 to 39 go from feet to head, and 40 is the \
         other hand. They cannot move or drop any of it.",
        |env, cx, (player, slot, item): (Player, usize, Option<Item>)| {
            if slot > 40 {
                return Err(fault("slots go from 0 to 40"));
            }
            change(env, cx, &player, |Avatar { inventory, .. }| match slot {
                ..9 => inventory.hotbar[slot] = item,
                9..36 => inventory.storage[slot - 9] = item,
                36..40 => inventory.armor[39 - slot] = item,
                40.. => inventory.offhand = item,
            })
        },
    );
    api.call(
        "Player:set_attribute(attribute, value)",
        "`nil` gives it a new player's value.",
        |env, cx, (player, attribute, value): (Player, Attribute, Option<f64>)| {
            change(env, cx, &player, |avatar| {
                avatar.attributes.remove(&attribute);
                avatar.attributes.extend(value.map(|value| (attribute, value)));
            })
        },
    );
    api.call(
        "Player:set_effect(effect, level)",
        "Levels count from 1. `nil` ends it.",
        |env, cx, (player, effect, level): (Player, Effect, Option<u8>)| {
            change(env, cx, &player, |avatar| {
                avatar.effects.remove(&effect);
                avatar.effects.extend(level.filter(|it| *it > 0).map(|level| (effect, level)));
            })
        },
    );
    api.call(
        "Player:set_health(health)",
        "The hearts shown, in halves. The death screen never appears.",
        |env, cx, (player, health): (Player, f32)| {
            change(env, cx, &player, |it| it.health = health)
        },
    );
    api.call(
        "Player:set_experience(level, progress)",
        "The number above the experience bar, and how full that is, from 0 to 1.",
        |env, cx, (player, level, progress): (Player, u32, Option<f32>)| {
            let progress = progress.unwrap_or_default().clamp(0.0, 1.0);
            change(env, cx, &player, |it| (it.level, it.experience) = (level, progress))
        },
    );
    api.call(
        "Player:set_passenger(entity)",
        "Seats an entity on their head.",
        |env, cx, (player, entity): (Player, Option<EntityId>)| {
            change(env, cx, &player, |avatar| avatar.passenger = entity)
        },
    );
    api.call(
        "Player:animate(animation)",
        "Swings their arm, or has them flash red.",
        |env, cx, (player, animation): (Player, Animation)| {
            env.charge_stage(0).map(|()| cx.stage().animate_player(&player, animation))
        },
    );
}

fn getter<R: Returns>(
    api: &mut Api<PluginWorld>,
    signature: &'static str,
    doc: &'static str,
    get: fn(&Avatar) -> R,
) {
    api.call(signature, doc, move |_, cx, player: Player| {
        let absent = || fault(format!("{} is not in this world", player.name()));
        cx.stage().avatar(&player).map(get).ok_or_else(absent)
    });
}

fn change(
    env: &Env<'_>,
    cx: &mut Context<PluginWorld>,
    player: &Player,
    change: impl FnOnce(&mut Avatar),
) -> Result<()> {
    env.charge_screen(player)?;
    cx.stage().avatar_mut(player).map(change);
    Ok(())
}
