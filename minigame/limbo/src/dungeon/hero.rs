//! The player's body: what hurts it, and what wears off.

use vestibule_api::glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use vestibule_api::{
    Animation, Avatar, Context, Particles, Sound, TICKS_PER_SECOND, particle, sound,
};
use vestibule_combat::{Vitals, direction_of, horizontal};

use super::Dungeon;
use super::cards::Hand;
use crate::config::HeroRules;
use crate::content::Affliction;
use crate::journey::Journey;

/// The speed, in blocks a tick, that a thrown player needs for each block that they should go.
const THROW: f64 = 0.17;
const THROW_LIFT: f64 = 0.3;

pub(super) struct Hero {
    pub(super) vitals: Vitals,
    /// What their damage is multiplied by.
    pub(super) might: f64,
    pub(super) hand: Hand,
    pub(super) feet: DVec3,
    pub(super) facing: DVec2,
    /// Where they last stood within bounds.
    pub(super) foothold: DVec3,
    pub(super) ticks_astray: u32,
    pub(super) ailments: Ailments,
    /// The rest are ticks to go.
    pub(super) winded: u32,
    pub(super) grace: u32,
    pub(super) warded: u32,
}

/// The lasting afflictions of a player or an enemy, as ticks to go.
#[derive(Default)]
pub(super) struct Ailments {
    pub(super) slowed: u32,
    pub(super) blinded: u32,
    burning: u32,
    /// The damage of each second of burning.
    heat: f64,
}

impl Ailments {
    /// Those that do not last are ignored.
    pub(super) fn catch(&mut self, affliction: Affliction, ticks: u32, heat: f64) {
        match affliction {
            Affliction::Burn => (self.burning, self.heat) = (ticks, heat),
            Affliction::Slow => self.slowed = ticks,
            Affliction::Blind => self.blinded = ticks,
            Affliction::Drain | Affliction::Push | Affliction::Pull => {}
        }
    }

    /// Lets one tick pass, and returns the damage of any burn that is due.
    pub(super) fn advance(&mut self) -> Option<f64> {
        let is_due = self.burning % TICKS_PER_SECOND == 1;
        count_down([&mut self.slowed, &mut self.blinded, &mut self.burning]);
        is_due.then_some(self.heat)
    }
}

pub(super) fn count_down<'a>(timers: impl IntoIterator<Item = &'a mut u32>) {
    timers.into_iter().for_each(|ticks| *ticks = ticks.saturating_sub(1));
}

/// A blow that is about to land, on the player or on an enemy.
#[derive(Clone, Copy)]
pub(super) struct Harm {
    pub(super) damage: f64,
    pub(super) effect: Option<Affliction>,
    /// What it pushes from or pulls to.
    pub(super) source: DVec2,
}

pub(super) const FLAMES: Particles = Particles::new(particle!("flame")).cloud(8, Vec3::splat(0.3));

impl Hero {
    pub(super) fn new(rules: &HeroRules, journey: &Journey, spawn: DVec3) -> Self {
        let restored = journey.restored_ever() as f64;
        Self {
            vitals: Vitals::new(*rules.health + *rules.health_per_zone * restored, 0.0),
            might: 1.0 + *rules.damage_per_zone * restored,
            hand: Hand::default(),
            feet: spawn,
            facing: DVec2::Y,
            foothold: spawn,
            ticks_astray: 0,
            ailments: Ailments::default(),
            winded: 0,
            grace: 0,
            warded: 0,
        }
    }

    pub(super) fn follow(&mut self, avatar: &Avatar) {
        (self.feet, self.facing) = (avatar.position(), direction_of(avatar.yaw()));
    }

    pub(super) fn place(&self) -> DVec2 {
        self.feet.xz()
    }

    pub(super) fn is_vulnerable(&self) -> bool {
        self.grace == 0 && self.warded == 0
    }
}

impl Dungeon {
    pub(super) fn recover(&mut self, cx: &mut Context<Self>) {
        let hero = &mut self.hero;
        count_down([&mut hero.winded, &mut hero.grace, &mut hero.warded]);
        hero.hand.cool();
        if let Some(heat) = hero.ailments.advance().filter(|_| hero.warded == 0) {
            cx.stage().particles(hero.feet + DVec3::Y, FLAMES);
            self.wound(cx, heat);
        }
    }

    /// Returns the damage that they took, after the level's ferocity.
    pub(super) fn hurt_hero(&mut self, cx: &mut Context<Self>, harm: Harm) -> f64 {
        if self.hero.warded > 0 {
            cx.screen(&self.player).sound(Sound::new(sound!("item.shield.block")).volume(0.6));
        }
        if !self.hero.is_vulnerable() {
            return 0.0;
        }
        let (rules, away) = (&self.config.effects, self.hero.place() - harm.source);
        let damage = harm.damage * self.trip.ferocity(&self.config.levels);
        match harm.effect {
            Some(Affliction::Push) => self.throw(cx, away.normalize_or(DVec2::X) * *rules.push),
            Some(Affliction::Pull) => self.throw(cx, -away.clamp_length_max(*rules.push)),
            Some(other) => {
                self.hero.ailments.catch(other, rules.seconds.ticks(), damage * *rules.burn)
            }
            None => {}
        }
        if damage > 0.0 {
            self.hero.grace = self.config.hero.grace_seconds.ticks();
            self.wound(cx, damage);
        }
        damage
    }

    /// Sends them about that far.
    pub(super) fn throw(&self, cx: &mut Context<Self>, distance: DVec2) {
        if let Some(avatar) = cx.stage().avatar_mut(&self.player) {
            avatar.launch(horizontal(distance * THROW).with_y(THROW_LIFT));
        }
    }

    pub(super) fn wound(&mut self, cx: &mut Context<Self>, damage: f64) {
        self.hero.vitals.hurt(damage);
        cx.stage().animate_player(&self.player, Animation::Hurt);
        cx.screen(&self.player).sound(sound!("entity.player.hurt"));
    }

    pub(super) fn heal(&mut self, cx: &mut Context<Self>, health: f64) {
        self.hero.vitals.heal(health);
        let hearts = Particles::new(particle!("heart")).cloud(3, Vec3::splat(0.5));
        cx.stage().particles(self.hero.feet + horizontal(self.hero.facing) + DVec3::Y, hearts);
    }
}
