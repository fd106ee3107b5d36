//! Blows given and taken.

use vestibule_api::glam::{DVec3, Vec3Swizzles};
use vestibule_api::rand::Rng as _;
use vestibule_api::{Animation, Context, Entity, Shape, Sound, Stage, Title, sound, tr};
use vestibule_combat::{Hit, Target, horizontal};

use super::Run;
use super::ending::Ending;
use super::field::Field;
use crate::enemy::{Attack, Foe};
use crate::equipment::Equipment;
use crate::survivor::Blow;
use crate::weapon::{Fray, Strike};

/// The enemies that cry out in one tick. More would only be louder.
const MOST_CRIES: usize = 3;
const PLAYER_RADIUS: f64 = 0.3;

impl Run {
    pub(super) fn attack(&mut self, cx: &mut Context<Self>) {
        let stage = cx.stage();
        let Field { arsenal, effects, enemies, land, feet, facing, .. } = &mut self.field;
        let (feet, facing, area) = (*feet, *facing, self.survivor.stats.area);
        let mut fray = Fray { stage, effects, enemies, feet, facing, area, strikes: Vec::new() };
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
        let dealt = mob.take_hit(stage, &mut self.field.effects, hit);
        *self.tally.dealt.entry(weapon).or_default() += dealt;
        self.survivor.feed_on(dealt, &mut self.rng);
        if cry {
            stage.sound(mob.body.position(), mob.kind.cry(mob.is_alive()));
        }
    }

    pub(super) fn endure(&mut self, cx: &mut Context<Self>, landed: &[Attack]) {
        self.survivor.recover(&self.config.player);
        let before = self.survivor.vitals;
        let (foe, blow) =
            if !self.survivor.is_immune() && self.field.ghosts.touches(self.field.feet) {
                self.survivor.vitals.hurt(f64::INFINITY);
                (Foe::GhostArmy, Blow::Taken)
            } else if let Some((foe, damage)) = self.threat(cx.stage(), landed) {
                let grace = self.config.player.grace(self.wave_level());
                (foe, self.survivor.suffer(damage, grace, &mut self.rng))
            } else {
                return;
            };
        let after = self.survivor.vitals;
        if blow == Blow::Taken {
            *self.tally.taken.entry(foe).or_default() +=
                before.health() + before.shields() - after.health() - after.shields();
        }
        self.show_blow(cx, blow);
        if after.is_alive() {
            return;
        }
        if self.survivor.revive(&self.config.player) {
            self.show_second_wind(cx);
            self.detonate(cx, f64::INFINITY);
        } else {
            self.end(cx, Ending::Death(foe));
        }
    }

    /// What hits the player in this tick, and how hard. Only one thing can.
    fn threat(&mut self, stage: &mut Stage, landed: &[Attack]) -> Option<(Foe, f64)> {
        if !self.survivor.is_vulnerable() {
            return None;
        }
        let (feet, rest) = (self.field.feet, self.config.enemies.contact_seconds.ticks());
        if let Some(attack) = landed.iter().find(|a| a.area.covers(feet.xz(), PLAYER_RADIUS)) {
            return Some((attack.foe, attack.damage));
        }
        if let Some(((), orb)) = self.field.orbs.touch(&[Target { id: (), feet }], rest).pop() {
            return Some((Foe::DeathOrb, orb.kind));
        }
        let ((), enemy) = self.field.enemies.touch(&[Target { id: (), feet }], rest).pop()?;
        let foe = enemy.kind.foe()?;
        stage.animate(enemy.entity(), Animation::Swing);
        Some((foe, enemy.kind.contact_damage))
    }

    fn show_second_wind(&self, cx: &mut Context<Self>) {
        let lives = tr!("survivors.fight.lives", lives = self.survivor.perks.lives);
        let title = Title::new(tr!("survivors.fight.second-wind")).subtitle(lives);
        cx.screen(&self.player).title(title.timing(0, 30, 10)).sound(sound!("item.totem.use"));
    }

    fn show_blow(&mut self, cx: &mut Context<Self>, blow: Blow) {
        let sound = match blow {
            Blow::Taken => {
                cx.stage().animate_player(&self.player, Animation::Hurt);
                Sound::new(sound!("entity.player.hurt"))
            }
            Blow::Dodged => {
                let ahead = self.field.feet + horizontal(self.field.facing * 2.5) + DVec3::Y;
                let word = Entity::new(Shape::Text(tr!("survivors.fight.dodged")), ahead);
                self.field.effects.glide(cx.stage(), word, ahead + DVec3::Y, 0.0, 12);
                Sound::new(sound!("entity.breeze.deflect")).pitch(1.4)
            }
        };
        cx.screen(&self.player).sound(sound);
    }
}
