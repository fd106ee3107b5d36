use super::{Cx, EnemyState, Harm, Hero, Mark, Scenario, Spawn, Tier, enemy};
use crate::content::Affliction;
use crate::journey::Journey;
use crate::level::Room;
use crate::prelude::*;

/// Only a boss or mini-boss spawns beyond this many.
const MAX_ENEMIES: usize = 16;
/// The nearest to a player that an enemy appears, if the room allows.
const SPAWN_DISTANCE: f64 = 6.0;
const DRAIN_BEAM_TICKS: u8 = 8;

/// The enemies, and the attacks that are marked on the ground.
pub(super) struct Arena {
    pub(super) scenario: Arc<Scenario>,
    pub(super) enemies: Crowd<EnemyState>,
    pub(super) marks: Vec<Mark>,
    pub(super) effects: Effects,
    /// The source of all the dungeon's randomness.
    pub(super) rng: Rng,
}

impl Arena {
    pub(super) fn new(scenario: &Arc<Scenario>, seed: u64) -> Self {
        let (scenario, rng) = (Arc::clone(scenario), Rng::seed_from_u64(seed));
        let (enemies, marks, effects) = Default::default();
        Self { scenario, enemies, marks, effects, rng }
    }

    pub(super) fn clear(&mut self, stage: &mut Stage) {
        self.enemies.clear(stage);
        self.marks.clear();
    }

    pub(super) fn spawn(
        &mut self,
        cx: &mut Cx,
        room: &Room,
        heroes: &[&mut Hero],
        (enemy, tier): Spawn,
    ) {
        let (scenario, is_boss) = (&self.scenario, tier > Tier::Common);
        if !is_boss && self.enemies.len() >= MAX_ENEMIES {
            return;
        }
        let spots: [_; 8] = std::array::from_fn(|_| room.random_point(&mut self.rng));
        let is_far = |at: &DVec2| heroes.iter().all(|it| at.distance(it.place()) >= SPAWN_DISTANCE);
        let (spot, kind) = (spots.into_iter().find(is_far), enemy.body_type(is_boss));
        let position = room.point(room.confine(spot.unwrap_or(spots[0]), kind.radius));
        let is_new = |hero: &Hero| hero.player.record::<Journey>().beaten(&enemy.id) == 0;
        let is_ghost = !scenario.restored || heroes.iter().any(|hero| is_new(hero));
        let look = enemy.appearance().with(|look| {
            (look.invisible, look.glowing) = (is_ghost, is_ghost);
            look.name = (is_boss || enemy.material.is_some()).then(|| enemy.name());
        });
        let rules = &scenario.config.levels;
        let share = if tier == Tier::MiniBoss { *rules.mini_boss_health } else { 1.0 };
        let health = (enemy.health * scenario.enemy_health_factor() * share).max(1.0);
        let body = Body::new(kind, position, enemy.speed / 4.0, enemy.speed);
        let state = EnemyState::new(enemy, tier, is_ghost, &mut self.rng);
        self.enemies.spawn(cx.stage(), state, body, health, look);
        let souls = Particles::new(particle!("soul")).cloud(12, Vec3::splat(0.4)).speed(0.03);
        cx.stage().particles(position + DVec3::Y, souls);
    }

    /// Each enemy moves, attacks and summons, with the nearest hero as its target.
    pub(super) fn move_enemies(&mut self, cx: &mut Cx, room: &Room, heroes: &[&mut Hero]) {
        let targets: Vec<_> = heroes.iter().map(|it| Target { id: &**it, feet: it.feet }).collect();
        let nearest = |body: &Body| Target::nearest(&targets, body.place()).map(|it| it.id);
        let (stage, mut summoned) = (cx.stage(), Vec::new());
        for mob in self.enemies.iter_mut() {
            let Some(hero) = nearest(&mob.body) else { return };
            enemy::advance_afflictions(stage, mob, &mut self.effects);
            mob.kind.steer(&mut mob.body, hero, &self.scenario.config.effects);
            let (owner, from, to) = (Some(mob.entity()), mob.body.place(), hero.place());
            let health = mob.health() / mob.max_health();
            if let Some(attack) = mob.kind.start_attack(health, from.distance(to)) {
                mob.body.intent = Intent::Hold;
                stage.sound(mob.body.position(), sound!("entity.evoker.prepare_attack"));
                self.marks.extend(Mark::volley(attack, owner, (from, to), room, &mut self.rng));
            }
            mob.wind_up(stage, self.marks.iter().any(|mark| mark.owner == owner));
            let content = &self.scenario.content;
            summoned.extend(mob.kind.summons().map(|id| Arc::clone(content.enemy(id))));
        }
        summoned.into_iter().for_each(|it| self.spawn(cx, room, heroes, (it, Tier::Minion)));
        self.enemies.advance(cx.stage(), room, &targets);
        for mob in self.enemies.iter_mut() {
            nearest(&mob.body).inspect(|hero| enemy::confine(cx.stage(), mob, room, hero.place()));
        }
    }

    /// Hurts a hero whom a moving enemy touches.
    pub(super) fn touch(&mut self, cx: &mut Cx, hero: &mut Hero) {
        let rest = self.scenario.config.hero.touch_seconds.ticks();
        let target = hero.is_vulnerable().then_some(Target { id: (), feet: hero.feet });
        for ((), mob) in self.enemies.touch(target.as_slice(), rest) {
            if !mob.kind.is_still() {
                cx.stage().animate(mob.entity(), Animation::Swing);
                let (damage, source) = (mob.kind.enemy.touch, mob.body.place());
                hero.hurt(cx, Harm { damage, effect: None, source });
            }
        }
    }

    /// Returns the marks that land in this tick. Those of a dead enemy are dropped.
    pub(super) fn advance_marks(&mut self, stage: &mut Stage, room: &Room) -> Vec<Mark> {
        let is_alive = |owner| self.enemies.iter().any(|mob| mob.entity() == owner);
        self.marks.retain(|mark| mark.owner.is_none_or(is_alive));
        self.marks.extract_if(.., |mark| mark.telegraph.advance(stage, room)).collect()
    }

    /// Hurts a hero on whom `mark` has landed. An attacker that drains is healed.
    pub(super) fn hurt(&mut self, cx: &mut Cx, mark: &Mark, hero: &mut Hero) {
        let taken = hero.hurt(cx, mark.harm());
        let drains = mark.harm().effect == Some(Affliction::Drain) && taken > 0.0;
        let Some(mob) = mark.attacker(&mut self.enemies).filter(|_| drains) else { return };
        mob.heal(taken * *self.scenario.config.effects.enemy_drain);
        let (wound, blood) = (hero.feet + DVec3::Y, block!("redstone_block"));
        self.effects.beam(cx.stage(), wound, mob.body.centre(), blood, DRAIN_BEAM_TICKS);
        cx.stage().particles(mob.body.centre() + DVec3::Y, particle!("heart"));
    }

    /// A player's attack on all enemies in `area`. Returns the damage dealt.
    pub(super) fn hit(&mut self, stage: &mut Stage, area: Area, harm: Harm) -> f64 {
        let (strike, rules) = (&self.scenario.config.strike, &self.scenario.config.effects);
        let struck: Vec<_> = self.enemies.within(area).map(|(index, _)| index).collect();
        let mut dealt = 0.0;
        for index in struck {
            let mob = &mut self.enemies[index];
            let critical = self.rng.random_bool(*strike.critical_chance);
            let damage = harm.damage * if critical { *strike.critical_multiplier } else { 1.0 };
            let knockback = match harm.effect {
                Some(Affliction::Push) => *rules.push,
                Some(Affliction::Pull) => (1.5 - mob.body.place().distance(harm.source)).min(0.0),
                _ => *strike.knockback,
            };
            let hit = Hit { damage, critical, source: harm.source, knockback };
            dealt += mob.take_hit(stage, &mut self.effects, hit);
            mob.kind.afflictions.apply(harm.effect, damage, rules);
            let cry = mob.kind.enemy.sound(if mob.is_alive() { "hurt" } else { "death" });
            stage.sound(mob.body.position(), Sound::new(cry).volume(0.7));
        }
        dealt
    }
}
