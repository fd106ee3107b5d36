//! The angel of death, who stands in the middle of the arena. Each tribute that the player
//! brings gives it a power, and makes it worth more.

use super::area_attack::AreaAttack;
use super::kind::{EnemyKind, walker};
use super::{AiContext, Attacker, BossRules, Enemy, Species, Strength};
use crate::prelude::*;
use crate::world::MIDDLE;

const ORB: BodyType = BodyType { radius: 0.6, height: 1.6, gait: Gait::Fly, immovable: false };
/// How far from the angel its minions and orbs appear.
const SUMMON_DISTANCE: f64 = 4.0;

/// The tributes at which it gains each power.
const HASTE: u32 = 1;
const MINIONS: u32 = 2;
const ORBS: u32 = 3;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct AngelRules {
    health: Health,
    interval_seconds: Seconds,
    sweep_range: Distance,
    sweep: AttackRules,
    pillars: AttackRules,
    pillar_lead_seconds: [Seconds; 3],
    haste: Share,
    minions: Minions,
    orbs: Orbs,
    echoes: Amount,
    echoes_per_tribute: Within<f64, 1, 10>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct AttackRules {
    radius: Distance,
    warning_seconds: Seconds,
    damage: Factor,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Minions {
    interval_seconds: Seconds,
    volatiles: Within<u32, 0, 20>,
    ghosts: Within<u32, 0, 20>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Orbs {
    count: Within<u32, 0, 20>,
    blocks_per_second: Distance,
    damage: Factor,
}

#[derive(Debug)]
pub(crate) struct Angel {
    tributes: u32,
    age: u32,
}

/// Puts it in the arena, with its orbs if it has any. An orb's data is the damage of its touch.
pub(crate) fn spawn(
    stage: &mut Stage,
    (crowd, orbs): (&mut Crowd<Enemy>, &mut Crowd<f64>),
    bosses: &BossRules,
    ordinary: Strength,
    tributes: u32,
    at: DVec3,
) {
    let rules = &bosses.angel;
    let strength = bosses.strength(ordinary).times(*rules.health, 1.0);
    let (body_type, mut look) = walker(entity!("wither_skeleton"), 3.5);
    (look.name, look.glowing) = (Some(Attacker::Angel.name()), true);
    look.held = Some(item!("netherite_hoe").into());
    look.armor[1] = Some(item!("elytra").into());
    let mut body = strength.body(body_type, at);
    (body.intent, body.kind.immovable) = (Intent::Watch, true);
    let enemy = Enemy::new(Species::Angel(Angel { tributes, age: 0 }), &strength);
    crowd.spawn(stage, enemy, body, strength.health, look);

    let speed = per_tick(*rules.orbs.blocks_per_second);
    for aside in around(if tributes >= ORBS { *rules.orbs.count } else { 0 }) {
        let look = Appearance::new(Shape::Item(item!("ender_eye").into())).with(|orb| {
            (orb.faces_viewer, orb.bright, orb.glowing, orb.glide) = (true, true, true, 2);
            orb.translation = Vec3::Y;
        });
        let body = Body::new(ORB, at + horizontal(aside), speed, speed);
        orbs.spawn(stage, strength.damage * *rules.orbs.damage, body, 1.0, look.scaled(1.6));
    }
}

/// Spawns no more than `room`.
pub(crate) fn summon_minions(
    ai: &mut AiContext<'_>,
    crowd: &mut Crowd<Enemy>,
    strength: Strength,
    room: u32,
) {
    let Minions { volatiles, ghosts, .. } = ai.bosses.angel.minions;
    for (index, aside) in (0..room).zip(around(*volatiles + *ghosts)) {
        let kind = if index < *volatiles { EnemyKind::Volatile } else { EnemyKind::Ghost };
        kind.spawn(ai.stage, crowd, ai.enemies, strength, ai.ground.point(MIDDLE + aside));
    }
    let call = Sound::new(sound!("entity.evoker.prepare_summon")).volume(4.0);
    ai.stage.sound(ai.ground.point(MIDDLE), call);
}

fn around(count: u32) -> impl Iterator<Item = DVec2> {
    let step = std::f64::consts::TAU / f64::from(count);
    (0..count).map(move |index| DVec2::from_angle(step * f64::from(index)) * SUMMON_DISTANCE)
}

impl AngelRules {
    pub(crate) fn echoes(&self, tributes: u32) -> u64 {
        (*self.echoes * self.echoes_per_tribute.powf(tributes.into())).round() as u64
    }

    fn interval(&self, tributes: u32) -> u32 {
        let share = if tributes >= HASTE { *self.haste } else { 1.0 };
        ((f64::from(self.interval_seconds.ticks()) * share).round() as u32).max(1)
    }
}

impl Angel {
    /// Returns whether it attacks.
    pub(super) fn tick(&mut self, ai: &mut AiContext<'_>, body: &Body, damage: f64) -> bool {
        let rules = &ai.bosses.angel;
        self.age += 1;
        ai.summons |= self.tributes >= MINIONS
            && self.age.is_multiple_of(rules.minions.interval_seconds.ticks());
        if !self.age.is_multiple_of(rules.interval(self.tributes)) {
            return false;
        }
        let place = ai.target.feet.xz();
        let sound = if place.distance(body.place()) < *rules.sweep_range {
            ai.area_attacks.enclose(ai.stage, ai.ground, rules.sweep.on(place, damage));
            sound!("entity.wither.ambient")
        } else {
            for lead in rules.pillar_lead_seconds {
                let ahead = ai.target.place_in(lead.ticks());
                ai.area_attacks.ignite(ai.ground, rules.pillars.on(ahead, damage));
            }
            sound!("entity.evoker.prepare_attack")
        };
        ai.stage.sound(body.position(), Sound::new(sound).volume(4.0));
        true
    }
}

impl AttackRules {
    fn on(&self, centre: DVec2, damage: f64) -> AreaAttack {
        let (radius, warning) = (*self.radius, self.warning_seconds.ticks());
        let damage = damage * *self.damage;
        AreaAttack { centre, radius, warning, damage, attacker: Attacker::Angel }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::defaults;

    #[test]
    fn tributes_hasten_it_and_raise_its_worth() {
        let rules = &defaults().bosses.angel;
        assert_eq!([0, 1, 2, 3].map(|tributes| rules.echoes(tributes)), [100, 150, 225, 338]);
        assert_eq!([0, 1, 3].map(|tributes| rules.interval(tributes)), [100, 50, 50]);
    }
}
