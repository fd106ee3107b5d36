//! Blows given and taken.

use vestibule_api::glam::{DVec3, Vec3Swizzles};
use vestibule_api::rand::Rng as _;
use vestibule_api::{Animation, Context, Entity, Shape, Sound, Stage, sound, tr};
use vestibule_combat::{Hit, level};

use super::Run;
use super::field::Field;
use crate::equipment::Equipment;
use crate::survivor::Blow;
use crate::weapon::{Fray, Strike};

/// The enemies that cry out in one tick. More would only be louder.
const MOST_CRIES: usize = 3;

impl Run {
    pub(super) fn attack(&mut self, cx: &mut Context<Self>) {
        let stage = cx.stage();
        let Field { arsenal, effects, enemies, land, feet, facing, .. } = &mut self.field;
        let (feet, facing) = (*feet, *facing);
        let mut fray = Fray { stage, effects, enemies, feet, facing, strikes: Vec::new() };
        let swung = arsenal.advance(&mut fray, &**land, &self.survivor, &self.config.weapons);
        for (nth, strike) in fray.strikes.into_iter().enumerate() {
            self.land_strike(stage, strike, nth < MOST_CRIES);
        }
        if swung {
            stage.animate_player(&self.player, Animation::Swing);
        }
    }

    fn land_strike(&mut self, stage: &mut Stage, Strike { weapon, target }: Strike, cry: bool) {
        let mob = &mut self.field.enemies[target];
        if !mob.is_alive() {
            return;
        }
        let critical = self.rng.random::<f64>() < self.survivor.stats.critical_chance;
        let multiplier = if critical { *self.config.player.critical_multiplier } else { 1.0 };
        let damage = self.survivor.loadout.piece(Equipment::Weapon(weapon)).power * multiplier;
        let knockback = self.config.weapons.basics(weapon).knockback;
        let hit = Hit { damage, critical, source: self.field.feet.xz(), knockback };
        mob.suffer(stage, &mut self.field.effects, hit);
        self.survivor.feed_on(damage, &mut self.rng);
        if cry {
            stage.sound(mob.body.position(), mob.kind.cry(mob.is_alive()));
        }
    }

    pub(super) fn endure(&mut self, cx: &mut Context<Self>) {
        let (rules, feet) = (&self.config.player, self.field.feet);
        self.survivor.recover(rules);
        let rest = self.config.enemies.contact_seconds.ticks();
        if self.field.ghosts.touches(feet) {
            self.survivor.vitals.hurt(f64::INFINITY);
            self.show_blow(cx, Blow::Taken);
        } else if self.survivor.is_vulnerable()
            && let Some(mob) = self.field.enemies.touch(feet, rest)
        {
            let blow = self.survivor.suffer(mob.kind.contact_damage, rules, &mut self.rng);
            self.show_blow(cx, blow);
        }
    }

    fn show_blow(&mut self, cx: &mut Context<Self>, blow: Blow) {
        let sound = match blow {
            Blow::Taken => {
                cx.stage().animate_player(&self.player, Animation::Hurt);
                Sound::new(sound!("entity.player.hurt"))
            }
            Blow::Dodged => {
                let ahead = self.field.feet + level(self.field.facing * 2.5) + DVec3::Y;
                let word = Entity::new(Shape::Text(tr!("survivors.fight.dodged")), ahead);
                self.field.effects.glide(cx.stage(), word, ahead + DVec3::Y, 0.0, 12);
                Sound::new(sound!("entity.breeze.deflect")).pitch(1.4)
            }
        };
        cx.screen(&self.player).sound(sound);
    }
}
