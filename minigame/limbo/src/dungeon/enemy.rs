//! One enemy in a fight: where it moves, and when it attacks.

use super::{Afflictions, FLAMES, Hero, count_down};
use crate::config::EffectRules;
use crate::content::{Attack, Behaviour, Enemy};
use crate::level::Room;
use crate::prelude::*;

/// Time to notice an enemy before it does anything.
const WAKING_TICKS: u32 = 25;
const KEEP_AWAY: (f64, f64) = (5.0, 9.0);
const CIRCLE_RADIUS: f64 = 4.5;
/// It circles for the first part of each period, and darts in for the rest.
const CIRCLE_TICKS: (u32, u32) = (50, 80);
/// The cosine of the angle within which a stalker counts as watched.
const WATCHED: f64 = 0.7;

pub(super) type Spawn = (Arc<Enemy>, Tier);

pub(super) struct EnemyState {
    pub(super) enemy: Arc<Enemy>,
    pub(super) tier: Tier,
    pub(super) afflictions: Afflictions,
    /// Its velocity while it charges, and for how many more ticks.
    pub(super) charge: (DVec2, u32),
    is_ghost: bool,
    age: u32,
    /// Which way round it circles: 1 or -1.
    spin: f64,
    next_attack: usize,
    /// The ticks until it moves again.
    still: u32,
    attack_cooldown: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    /// Summoned by another, and so worth no material.
    Minion,
    Common,
    MiniBoss,
    Boss,
}

impl EnemyState {
    pub(super) fn new(enemy: Arc<Enemy>, tier: Tier, is_ghost: bool, rng: &mut Rng) -> Self {
        Self {
            enemy,
            tier,
            afflictions: Afflictions::default(),
            charge: (DVec2::ZERO, 0),
            is_ghost,
            age: 0,
            spin: if rng.random() { 1.0 } else { -1.0 },
            next_attack: 0,
            still: WAKING_TICKS,
            attack_cooldown: WAKING_TICKS + rng.random_range(0..40),
        }
    }

    /// Blindness stuns any enemy but a boss or mini-boss.
    pub(super) fn is_still(&self) -> bool {
        self.still > 0 || (self.afflictions.blinded > 0 && self.tier <= Tier::Common)
    }

    pub(super) fn steer(&mut self, body: &mut Body, hero: &Hero, rules: &EffectRules) {
        self.age += 1;
        let speed = self.enemy.speed * self.afflictions.speed_factor(rules);
        let (towards, distance) = (hero.place() - body.place()).normalize_and_length();
        let around = towards.perp() * self.spin;
        body.top_speed = speed;
        body.intent = match self.enemy.behaviour {
            _ if self.charge.1 > 0 => Intent::Dash(self.charge.0),
            _ if self.is_still() => Intent::Hold,
            Behaviour::Stand => Intent::Hold,
            Behaviour::Stalk if hero.facing.dot(-towards) > WATCHED => Intent::Hold,
            Behaviour::KeepAway if distance < KEEP_AWAY.0 => {
                Intent::Dash((around * 0.5 - towards).normalize_or_zero() * speed)
            }
            Behaviour::KeepAway if distance < KEEP_AWAY.1 => Intent::Hold,
            Behaviour::Circle if self.age % CIRCLE_TICKS.1 < CIRCLE_TICKS.0 => {
                let inwards = towards * (distance - CIRCLE_RADIUS).clamp(-0.6, 1.5);
                Intent::Dash((around + inwards).normalize_or_zero() * speed)
            }
            _ => Intent::Chase,
        };
        count_down([&mut self.still, &mut self.attack_cooldown, &mut self.charge.1]);
    }

    /// Attacks are used in turn, skipping those that would not reach. `health` is from 0 to 1.
    pub(super) fn start_attack(&mut self, health: f64, distance: f64) -> Option<Attack> {
        if self.attack_cooldown > 0 || self.is_still() {
            return None;
        }
        let all = &self.enemy.attacks;
        let mut in_turn = all.iter().enumerate().cycle().skip(self.next_attack).take(all.len());
        let (index, &attack) = in_turn.find(|(_, attack)| attack.is_usable(health, distance))?;
        self.next_attack = index + 1;
        (self.still, self.attack_cooldown) = (attack.warning.ticks(), attack.every.ticks());
        Some(attack)
    }

    /// What it summons in this tick. Minions do not summon, or a fight might never end.
    pub(super) fn summons(&self) -> impl Iterator<Item = &str> {
        let summons = self.enemy.summons.iter().filter(|_| self.tier != Tier::Minion);
        let due = summons.filter(|it| self.age.is_multiple_of(it.every.ticks()));
        due.flat_map(|it| (0..*it.count).map(|_| it.enemy.as_str()))
    }
}

pub(super) fn advance_afflictions(stage: &mut Stage, mob: &mut Mob<EnemyState>, fx: &mut Effects) {
    if let Some(damage) = mob.kind.afflictions.advance() {
        stage.particles(mob.body.centre(), FLAMES);
        let hit = Hit { damage, critical: false, source: mob.body.place(), knockback: 0.0 };
        mob.take_hit(stage, fx, hit);
    }
    let aura = match &mob.kind.afflictions {
        Afflictions { blinded: 1.., .. } => Some(particle!("squid_ink")),
        Afflictions { slowed: 1.., .. } => Some(particle!("snowflake")),
        // An outline alone is easy to lose against grey.
        _ if mob.kind.is_ghost => Some(particle!("soul_fire_flame")),
        _ => mob.kind.enemy.aura,
    };
    if let Some(aura) = aura.filter(|_| mob.kind.age.is_multiple_of(8)) {
        let spread = Vec3::splat(mob.body.kind.radius as f32);
        stage.particles(mob.body.centre(), Particles::new(aura).cloud(4, spread));
    }
}

/// Keeps it in the room. One that stands, and is not winding up, turns to its target.
pub(super) fn confine(stage: &mut Stage, mob: &mut Mob<EnemyState>, room: &Room, target: DVec2) {
    let (place, stands) = (mob.body.place(), mob.body.intent == Intent::Hold);
    let within = room.confine(place, mob.body.kind.radius);
    if within != place {
        mob.body.relocate(room.point(within));
    }
    if let Some(entity) = stage.entity_mut(mob.entity()) {
        entity.position = mob.body.position();
        if stands && mob.kind.still == 0 {
            entity.face(horizontal(target - within));
        }
    }
}
