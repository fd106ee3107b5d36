//! An enemy in a fight: where it goes, and when it attacks.

use std::sync::Arc;

use vestibule_api::glam::{DVec2, DVec3, Vec3};
use vestibule_api::rand::Rng as _;
use vestibule_api::{Animation, Context, Particles, Stage, particle, sound};
use vestibule_combat::{Body, Ground, Hit, Intent, Mob, Target, horizontal};

use super::Dungeon;
use super::hero::{Ailments, FLAMES, Harm, Hero, count_down};
use super::mark::Mark;
use super::roster::Recruit;
use crate::content::{Attack, Behaviour, Enemy};
use crate::journey::Journey;
use crate::level::Room;

/// No wave or summons brings a room above this.
pub(super) const MOST_FOES: usize = 16;
/// Time to notice an enemy before it does anything.
const WAKING_TICKS: u32 = 25;
/// The nearest to the player that one appears, if the room allows.
const SPAWN_DISTANCE: f64 = 6.0;
const KEEP_AWAY: (f64, f64) = (5.0, 9.0);
const CIRCLE_RADIUS: f64 = 4.5;
/// It circles for the first part of each period, and darts in for the rest.
const CIRCLE_TICKS: (u32, u32) = (50, 80);
/// The cosine of the angle within which a stalker feels watched.
const WATCHED: f64 = 0.7;

pub(super) struct Foe {
    pub(super) enemy: Arc<Enemy>,
    pub(super) rank: Rank,
    pub(super) ailments: Ailments,
    /// Its velocity while it charges, and for how many more ticks.
    pub(super) charge: (DVec2, u32),
    is_ghost: bool,
    age: u32,
    /// Which way round it circles.
    spin: f64,
    /// The attack to try first.
    turn: usize,
    /// The rest are ticks to go.
    still: u32,
    resting: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// Called by another, and so worth no loot.
    Minion,
    Common,
    MiniBoss,
    Boss,
}

impl Dungeon {
    pub(super) fn spawn(
        &mut self,
        stage: &mut Stage,
        room: &Room,
        Recruit { enemy, rank }: Recruit,
    ) {
        let (rules, is_leader) = (&self.config.levels, rank > Rank::Common);
        let spots: [_; 8] = std::array::from_fn(|_| room.anywhere(&mut self.rng));
        let far = spots.iter().find(|spot| spot.distance(self.hero.place()) >= SPAWN_DISTANCE);
        let build = enemy.build(is_leader);
        let position = room.point(room.confine(*far.unwrap_or(&spots[0]), build.radius));
        let is_ghost = !self.in_colour || self.player.record::<Journey>().beaten(&enemy.id) == 0;
        let look = enemy.appearance().with(|look| {
            (look.invisible, look.glowing) = (is_ghost, is_ghost);
            look.name = (is_leader || enemy.material.is_some()).then(|| enemy.name());
        });
        let share = if rank == Rank::MiniBoss { *rules.mini_boss_health } else { 1.0 };
        let health = (enemy.health * self.trip.toughness(rules) * share).max(1.0);
        let body = Body::new(build, position, enemy.speed / 4.0, enemy.speed);
        let foe = Foe {
            enemy,
            rank,
            ailments: Ailments::default(),
            charge: (DVec2::ZERO, 0),
            is_ghost,
            age: 0,
            spin: if self.rng.random() { 1.0 } else { -1.0 },
            turn: 0,
            still: WAKING_TICKS,
            resting: WAKING_TICKS + self.rng.random_range(0..40),
        };
        self.foes.spawn(stage, foe, body, health, look);
        let souls = Particles::new(particle!("soul")).cloud(12, Vec3::splat(0.4)).speed(0.03);
        stage.particles(position + DVec3::Y, souls);
    }

    pub(super) fn move_foes(&mut self, cx: &mut Context<Self>, room: &Room) {
        let mut summoned = Vec::new();
        for index in 0..self.foes.len() {
            self.suffer_ailments(cx.stage(), index);
            let foe = &mut self.foes[index];
            foe.kind.age += 1;
            steer(foe, &self.hero, *self.config.effects.slow);
            if let Some(attack) = choose_attack(foe, self.hero.place()) {
                let (owner, from) = (Some(foe.entity()), foe.body.place());
                cx.stage().sound(foe.body.position(), sound!("entity.evoker.prepare_attack"));
                let aim = (from, self.hero.place());
                self.marks.extend(Mark::volley(attack, owner, aim, room, &mut self.rng));
            }
            foe.wind_up(cx.stage(), self.marks.iter().any(|mark| mark.is_by(foe.entity())));
            summoned.extend(summons(&foe.kind).map(|id| Arc::clone(self.atlas.enemy(id))));
        }
        for enemy in summoned.into_iter().take(MOST_FOES.saturating_sub(self.foes.len())) {
            self.spawn(cx.stage(), room, Recruit { enemy, rank: Rank::Minion });
        }
        self.foes.advance(cx.stage(), room, &[Target { id: (), feet: self.hero.feet }]);
        self.foes.iter_mut().for_each(|foe| settle(cx.stage(), foe, room, self.hero.place()));
        self.touch(cx);
    }

    fn suffer_ailments(&mut self, stage: &mut Stage, index: usize) {
        let foe = &mut self.foes[index];
        if let Some(damage) = foe.kind.ailments.advance() {
            stage.particles(foe.body.centre(), FLAMES);
            let hit = Hit { damage, critical: false, source: foe.body.place(), knockback: 0.0 };
            foe.take_hit(stage, &mut self.effects, hit);
        }
        let aura = match &foe.kind.ailments {
            Ailments { blinded: 1.., .. } => Some(particle!("squid_ink")),
            Ailments { slowed: 1.., .. } => Some(particle!("snowflake")),
            // An outline alone is easy to lose against grey.
            _ if foe.kind.is_ghost => Some(particle!("soul_fire_flame")),
            _ => foe.kind.enemy.aura,
        };
        if let Some(aura) = aura.filter(|_| foe.kind.age.is_multiple_of(8)) {
            let spread = Vec3::splat(foe.body.kind.radius as f32);
            stage.particles(foe.body.centre(), Particles::new(aura).cloud(4, spread));
        }
    }

    fn touch(&mut self, cx: &mut Context<Self>) {
        let rest = self.config.hero.touch_seconds.ticks();
        if self.hero.is_vulnerable()
            && let Some(((), foe)) =
                self.foes.touch(&[Target { id: (), feet: self.hero.feet }], rest).pop()
            && !foe.kind.is_still()
        {
            cx.stage().animate(foe.entity(), Animation::Swing);
            let harm =
                Harm { damage: foe.kind.enemy.touch, effect: None, source: foe.body.place() };
            self.hurt_hero(cx, harm);
        }
    }
}

impl Foe {
    /// Bosses shrug blindness off.
    fn is_still(&self) -> bool {
        self.still > 0 || (self.ailments.blinded > 0 && self.rank <= Rank::Common)
    }
}

fn steer(Mob { kind: foe, body, .. }: &mut Mob<Foe>, hero: &Hero, slow: f64) {
    let speed = foe.enemy.speed * if foe.ailments.slowed > 0 { slow } else { 1.0 };
    let (towards, distance) = (hero.place() - body.place()).normalize_and_length();
    let around = towards.perp() * foe.spin;
    body.top_speed = speed;
    body.intent = match foe.enemy.behaviour {
        _ if foe.charge.1 > 0 => Intent::Dash(foe.charge.0),
        _ if foe.is_still() => Intent::Hold,
        Behaviour::Stand => Intent::Hold,
        Behaviour::Stalk if hero.facing.dot(-towards) > WATCHED => Intent::Hold,
        Behaviour::KeepAway if distance < KEEP_AWAY.0 => {
            Intent::Dash((around * 0.5 - towards).normalize_or_zero() * speed)
        }
        Behaviour::KeepAway if distance < KEEP_AWAY.1 => Intent::Hold,
        Behaviour::Circle if foe.age % CIRCLE_TICKS.1 < CIRCLE_TICKS.0 => {
            let inwards = towards * (distance - CIRCLE_RADIUS).clamp(-0.6, 1.5);
            Intent::Dash((around + inwards).normalize_or_zero() * speed)
        }
        _ => Intent::Chase,
    };
    count_down([&mut foe.still, &mut foe.resting, &mut foe.charge.1]);
}

/// Its attacks take turns, passing over those that would not reach.
fn choose_attack(mob: &mut Mob<Foe>, target: DVec2) -> Option<Attack> {
    let (health, distance) = (mob.health() / mob.max_health(), mob.body.place().distance(target));
    let foe = &mut mob.kind;
    if foe.resting > 0 || foe.is_still() {
        return None;
    }
    let attacks = &foe.enemy.attacks;
    let mut in_turn = attacks.iter().enumerate().cycle().skip(foe.turn).take(attacks.len());
    let (index, &attack) = in_turn.find(|(_, attack)| {
        attack.is_used_at(health) && attack.form.reaches(distance, *attack.size)
    })?;
    (foe.turn, foe.still, foe.resting) = (index + 1, attack.warning.ticks(), attack.every.ticks());
    mob.body.intent = Intent::Hold;
    Some(attack)
}

/// Whom it calls in this tick. Those who were called do not call in turn, or it might never end.
fn summons(foe: &Foe) -> impl Iterator<Item = &str> {
    let call = foe.enemy.summons.as_ref();
    let due =
        call.filter(|call| foe.rank != Rank::Minion && foe.age.is_multiple_of(call.every.ticks()));
    due.into_iter().flat_map(|call| (0..*call.count).map(|_| call.enemy.as_str()))
}

/// Keeps it in the room, and has one that stands face the player.
fn settle(stage: &mut Stage, foe: &mut Mob<Foe>, room: &Room, quarry: DVec2) {
    let (place, stands) = (foe.body.place(), foe.body.intent == Intent::Hold);
    let within = room.confine(place, foe.body.kind.radius);
    if within != place {
        foe.body.relocate(room.point(within));
    }
    if let Some(entity) = stage.entity_mut(foe.entity()) {
        entity.position = foe.body.position();
        if stands && foe.kind.still == 0 {
            entity.face(horizontal(quarry - within));
        }
    }
}
