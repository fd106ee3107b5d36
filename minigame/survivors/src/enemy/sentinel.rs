//! The laser sentinel. Its line follows the player, locks, and then burns whoever is still on it.

use super::{AiContext, Attack, Attacker};
use crate::prelude::*;

/// It aims at the waist, where the line shows without covering the view.
const WAIST: DVec3 = DVec3::new(0.0, 0.8, 0.0);
const FLASH_TICKS: u8 = 4;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct SentinelRules {
    pub(super) cost: Count,
    range: Distance,
    interval_seconds: Seconds,
    pub(crate) aim_seconds: Seconds,
    pub(crate) lock_seconds: Seconds,
    width: Distance,
    damage: Factor,
    most_at_once: Within<usize, 1, 50>,
}

#[derive(Debug, Default)]
pub(crate) struct Sentinel {
    resting: u32,
    aim: Option<Box<Aim>>,
}

#[derive(Debug)]
struct Aim {
    line: EntityId,
    ticks_left: u32,
    ends: [DVec3; 2],
    locked: Option<Area>,
}

impl Sentinel {
    /// Returns whether it fires.
    pub(super) fn tick(&mut self, ai: &mut AiContext<'_>, body: &mut Body, damage: f64) -> bool {
        let rules = &ai.enemies.sentinel;
        self.resting = self.resting.saturating_sub(1);
        if let Some(aim) = &mut self.aim {
            aim.ticks_left -= 1;
            if aim.ticks_left == 0 {
                aim.fire(ai, damage * *rules.damage);
                (self.aim, body.intent) = (None, Intent::Chase);
                return true;
            } else if aim.locked.is_none() {
                aim.follow(ai, body);
            }
        } else if self.resting == 0
            && ai.lasers < *rules.most_at_once
            && body.place().distance(ai.target.feet.xz()) <= *rules.range
        {
            ai.lasers += 1;
            (self.resting, body.intent) = (rules.interval_seconds.ticks(), Intent::Watch);
            let look = line(block!("yellow_concrete"), 0.04, rules);
            let line = ai.stage.spawn(Entity::new(look, body.centre()));
            let (ticks_left, ends) = (rules.aim_seconds.ticks(), [body.centre(); 2]);
            let aim = self.aim.insert(Box::new(Aim { line, ticks_left, ends, locked: None }));
            aim.follow(ai, body);
            let hum = Sound::new(sound!("block.beacon.activate")).volume(2.0).pitch(2.0);
            ai.stage.sound(body.position(), hum);
        }
        false
    }

    pub(super) fn is_aiming(&self) -> bool {
        self.aim.is_some()
    }

    pub(super) fn marked(&self) -> Option<Area> {
        self.aim.as_ref()?.locked
    }

    pub(super) fn despawn_line(&self, stage: &mut Stage) {
        if let Some(aim) = &self.aim {
            stage.remove(aim.line);
        }
    }
}

impl Aim {
    fn follow(&mut self, ai: &mut AiContext<'_>, body: &Body) {
        let rules = &ai.enemies.sentinel;
        let from = body.centre();
        let direction = (ai.target.feet + WAIST - from).normalize_or(DVec3::X);
        self.ends = [from, from + direction * length(rules)];
        let Some(entity) = ai.stage.entity_mut(self.line) else { return };
        entity.position = from;
        entity.face(direction);
        entity.pitch = -direction.y.asin().to_degrees() as f32;
        if self.ticks_left <= rules.lock_seconds.ticks() {
            self.locked = Some(Area::lane(from.xz(), self.ends[1].xz(), *rules.width));
            *entity.appearance_mut() = line(block!("red_concrete"), 0.14, rules);
        }
    }

    fn fire(&self, ai: &mut AiContext<'_>, damage: f64) {
        let [from, to] = self.ends;
        ai.stage.remove(self.line);
        ai.landed.extend(self.locked.map(|area| Attack {
            area,
            damage,
            attacker: Attacker::Sentinel,
        }));
        ai.effects.beam(ai.stage, from, to, block!("white_concrete"), FLASH_TICKS);
        for step in 1..=6 {
            ai.stage.particles(from.lerp(to, f64::from(step) / 6.0), particle!("end_rod"));
        }
        let zap = Sound::new(sound!("entity.warden.sonic_boom")).volume(1.5).pitch(2.0);
        ai.stage.sound(from, zap);
    }
}

/// It reaches well past a player at the edge of its range, so backing away is no way out.
fn length(rules: &SentinelRules) -> f64 {
    *rules.range * 1.5
}

fn line(block: Block, thickness: f32, rules: &SentinelRules) -> Appearance {
    Appearance::new(Shape::Block(block)).with(|line| {
        line.scale = Vec3::new(thickness, thickness, length(rules) as f32);
        line.translation = Vec3::new(-thickness, -thickness, 0.0) / 2.0;
        (line.bright, line.glide) = (true, 1);
    })
}
