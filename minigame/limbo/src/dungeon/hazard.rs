//! What a zone itself does to the player during a fight.

use std::f64::consts::TAU;

use vestibule_api::glam::{DVec2, DVec3, Vec3};
use vestibule_api::rand::Rng as _;
use vestibule_api::{Context, Particles, Sound, TICKS_PER_SECOND, sound, tr};
use vestibule_combat::{Area, Ground, horizontal};

use super::Dungeon;
use super::hero::Harm;
use super::mark::Mark;
use crate::content::{Attack, Form, Hazard, Peril};
use crate::level::{Footing, Room};

/// Between the lanes of one trap, which leaves room to stand.
const LANE_SPACING: f64 = 4.0;
/// Traps that come faster than they land would pile up without end.
const MOST_MARKS: usize = 32;
const GUST_WARNING: u32 = 30;
/// The ticks that the light takes to go round a room.
const LIGHT_LAP: f64 = 600.0;
/// Time to find the light.
const DUSK_TICKS: u32 = 3 * TICKS_PER_SECOND;

impl Dungeon {
    /// `age` is that of the fight. The first lessons are hard enough without a hazard.
    pub(super) fn menace(&mut self, cx: &mut Context<Self>, room: &Room, age: u32) {
        if !self.trip.restored && self.fights_won() < self.trip.zone.lessons.len() {
            return;
        }
        match self.trip.zone.hazard {
            Hazard::Patches(peril) => self.patches(cx, room, peril, age),
            Hazard::Traps(trap) if age.is_multiple_of(trap.every.ticks()) => {
                self.spring(room, trap)
            }
            Hazard::Traps(_) => {}
            Hazard::Wind(peril) => self.wind(cx, room, peril, age),
            Hazard::Gloom(peril) => self.gloom(cx, room, peril, age),
        }
    }

    fn patches(&mut self, cx: &mut Context<Self>, room: &Room, peril: Peril, age: u32) {
        let somewhere = room.anywhere(&mut self.rng);
        let is_patch = |at| self.trip.level().tile(at).is_some_and(|t| t.footing == Footing::Patch);
        if is_patch(somewhere) {
            let fumes = Particles::new(peril.particle).cloud(3, Vec3::splat(0.3));
            cx.stage().particles(room.point(somewhere) + DVec3::Y * 0.3, fumes);
        }
        let is_on_ground = self.hero.feet.y < f64::from(room.floor) + 0.3;
        if is_on_ground && is_patch(self.hero.place()) && age.is_multiple_of(peril.every.ticks()) {
            self.imperil(cx, peril, room.centre());
        }
    }

    fn spring(&mut self, room: &Room, trap: Attack) {
        if self.marks.len() >= MOST_MARKS {
            return;
        }
        let place = self.hero.place();
        if trap.form != Form::Lane {
            return self.marks.extend(Mark::volley(
                trap,
                None,
                (place, place),
                room,
                &mut self.rng,
            ));
        }
        let along = DVec2::from_angle(TAU / 4.0 * f64::from(self.rng.random_range(0..4)));
        let level_with_centre = place - along * (place - room.centre()).dot(along);
        for nth in 0..trap.count() {
            let aside = f64::from(nth.div_ceil(2)) * if nth.is_multiple_of(2) { -1.0 } else { 1.0 };
            let through = level_with_centre + along.perp() * aside * LANE_SPACING;
            self.marks.push(Mark::new(trap, None, through - along * *trap.size / 2.0, through));
        }
    }

    fn wind(&mut self, cx: &mut Context<Self>, room: &Room, peril: Peril, age: u32) {
        let period = peril.every.ticks().max(GUST_WARNING + 1);
        let to_go = period - 1 - age % period;
        // The golden angle, so that no gust blows the way of the last.
        let towards = DVec2::from_angle(room.radius + 2.4 * f64::from(age / period));
        if to_go == GUST_WARNING {
            let howl = Sound::new(sound!("entity.breeze.inhale")).pitch(0.6);
            cx.screen(&self.player).notice(tr!("limbo.dungeon.gust")).sound(howl);
        }
        if to_go <= GUST_WARNING {
            let front = self.hero.feet - horizontal(towards * f64::from(to_go) / 3.0) + DVec3::Y;
            let spread = horizontal(towards.perp().abs() * 3.0).with_y(0.6).as_vec3();
            cx.stage().particles(front, Particles::new(peril.particle).cloud(12, spread));
        }
        if to_go == 0 {
            cx.screen(&self.player).sound(sound!("entity.breeze.wind_burst"));
            if cx.stage().avatar(&self.player).is_some_and(|avatar| !avatar.is_sneaking()) {
                self.imperil(cx, peril, self.hero.place() - towards);
                self.throw(cx, towards * *peril.size);
            }
        }
    }

    fn gloom(&mut self, cx: &mut Context<Self>, room: &Room, peril: Peril, age: u32) {
        let bearing = DVec2::from_angle(TAU * f64::from(age) / LIGHT_LAP);
        let light = room.centre() + bearing * room.radius * 0.3;
        if let Some(fight) = self.encounter_mut() {
            fight.light = Some(light);
        }
        let lit = Area::circle(light, *peril.size);
        if age.is_multiple_of(10) {
            for rim in lit.outline(1.5) {
                cx.stage().particles(room.point(rim) + DVec3::Y * 0.3, peril.particle);
            }
            let pillar = Particles::new(peril.particle).cloud(8, Vec3::new(0.1, 1.2, 0.1));
            cx.stage().particles(room.point(light) + DVec3::Y * 2.0, pillar);
        }
        let is_due = age > DUSK_TICKS && age.is_multiple_of(peril.every.ticks());
        if is_due && !lit.covers(self.hero.place(), 0.0) {
            cx.screen(&self.player).notice(tr!("limbo.dungeon.gloom"));
            self.imperil(cx, peril, light);
        }
    }

    fn imperil(&mut self, cx: &mut Context<Self>, peril: Peril, source: DVec2) {
        self.hurt_hero(cx, Harm { damage: *peril.damage, effect: peril.effect, source });
    }
}
