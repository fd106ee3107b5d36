//! The damage that players deal and take.

use super::{Cx, Field, Participant};
use crate::enemy::{Attack, Attacker};
use crate::equipment::Equipment;
use crate::field::deaths;
use crate::prelude::*;
use crate::survivor::HitOutcome;
use crate::weapon::{WeaponContext, WeaponHit};

/// The hits in one tick that make a sound. More would only be louder.
const MAX_HURT_SOUNDS: usize = 3;

pub(super) fn announce_ghost_army(cx: &mut Cx, who: &Participant) {
    let title = Title::new(tr!("survivors.ghost-army.arrives"));
    let title = title.subtitle(tr!("survivors.ghost-army.hint"));
    cx.screen(&who.player).title(title).sound(sound!("entity.elder_guardian.curse"));
}

/// Lets one player's weapons act for a tick.
pub(super) fn attack(stage: &mut Stage, field: &mut Field, who: &mut Participant) {
    let Field { config, rng, land, horde, effects, .. } = field;
    let Participant { player, survivor, movement, arsenal, tally, .. } = who;
    let (feet, facing, stats) = (movement.feet, movement.facing, survivor.stats);
    let (enemies, rules, area, hits) = (&horde.enemies, &config.weapons, stats.area, Vec::new());
    let mut cx = WeaponContext { stage, effects, enemies, land, rules, feet, facing, area, hits };
    let swung = arsenal.advance(&mut cx, survivor.loadout.weapons(), stats.attack_speed);
    for (nth, WeaponHit { weapon, target }) in cx.hits.into_iter().enumerate() {
        let mob = &mut horde.enemies[target];
        if !mob.is_alive() {
            continue;
        }
        let critical = rng.random::<f64>() < stats.critical_chance;
        let multiplier = if critical { *config.player.critical_multiplier } else { 1.0 };
        let damage = survivor.loadout.piece(Equipment::Weapon(weapon)).power * multiplier;
        let knockback = rules.stats(weapon).knockback;
        let hit = Hit { damage, critical, source: feet.xz(), knockback };
        let dealt = mob.take_hit(stage, effects, hit);
        *tally.dealt.entry(weapon).or_default() += dealt;
        survivor.apply_vampirism(dealt, rng);
        if nth < MAX_HURT_SOUNDS {
            stage.sound(mob.body.position(), mob.kind.hurt_sound(mob.is_alive()));
        }
    }
    if swung {
        stage.animate_player(player, Animation::Swing);
    }
}

/// Applies whatever hits one player in this tick. Returns it if it kills them for good.
pub(super) fn take_damage(
    cx: &mut Cx,
    field: &mut Field,
    who: &mut Participant,
    landed: &[Attack],
) -> Option<Attacker> {
    let (config, survivor, feet) = (&field.config, &mut who.survivor, who.movement.feet);
    survivor.recover(&config.player);
    let before = survivor.vitals;
    let (attacker, outcome) = if !survivor.is_immune() && field.horde.ghosts.touches(feet) {
        survivor.vitals.hurt(f64::INFINITY);
        (Attacker::GhostArmy, HitOutcome::Taken)
    } else if survivor.is_vulnerable() {
        let rest = config.enemies.contact_seconds.ticks();
        let (attacker, damage) = field.horde.hit_on(cx.stage(), feet, landed, rest)?;
        let grace = config.player.grace(field.wave_level());
        (attacker, survivor.take_hit(damage, grace, &mut field.rng))
    } else {
        return None;
    };
    let after = survivor.vitals;
    if outcome == HitOutcome::Taken {
        *who.tally.taken.entry(attacker).or_default() +=
            before.health() + before.shields() - after.health() - after.shields();
    }
    show_hit(cx, &mut field.effects, who, outcome);
    if after.is_alive() {
        return None;
    } else if !who.survivor.revive(&config.player) {
        return Some(attacker);
    }
    let lives = tr!("survivors.fight.lives", lives = who.survivor.perks.lives);
    let title = Title::new(tr!("survivors.fight.second-wind")).subtitle(lives);
    cx.screen(&who.player).title(title.timing(0, 30, 10)).sound(sound!("item.totem.use"));
    who.survivor.kills += deaths::detonate(cx.stage(), field, feet, f64::INFINITY);
    None
}

fn show_hit(cx: &mut Cx, effects: &mut Effects, who: &Participant, outcome: HitOutcome) {
    let sound = match outcome {
        HitOutcome::Taken => {
            cx.stage().animate_player(&who.player, Animation::Hurt);
            Sound::new(sound!("entity.player.hurt"))
        }
        HitOutcome::Dodged => {
            let ahead = who.movement.feet + horizontal(who.movement.facing * 2.5) + DVec3::Y;
            let word = Entity::new(Shape::Text(tr!("survivors.fight.dodged")), ahead);
            effects.glide(cx.stage(), word, ahead + DVec3::Y, 0.0, 12);
            Sound::new(sound!("entity.breeze.deflect")).pitch(1.4)
        }
    };
    cx.screen(&who.player).sound(sound);
}
