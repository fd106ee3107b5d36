//! Which way the bot steps: towards its destination, and away from what it has noticed.

use std::f64::consts::TAU;

use super::destination::Destination;
use super::{Plan, REACTION_TICKS};
use crate::equipment::Equipment;
use crate::field::Field;
use crate::participant::Participant;
use crate::prelude::*;
use crate::weapon::Weapon;

/// In blocks a tick. The game lets a player sprint only forwards.
const WALK: f64 = 0.216;
const SPRINT: f64 = 0.28;
const DIRECTIONS: u32 = 12;
/// How many ticks ahead it weighs a step, and a way out of a marked area.
const FORESIGHT: f64 = 6.0;
const ESCAPE: f64 = 18.0;
/// Its safety margin from an enemy, and how early it turns for a swing of the scythe, in ticks.
const CAUTION: f64 = 5.0;
const WIND_UP: f64 = REACTION_TICKS as f64 + 4.0;
const SIGHT: f64 = 14.0;
/// Within this distance it notices what is behind it too.
const EARSHOT: f64 = 7.0;

pub(super) fn steer(field: &Field, who: &Participant, place: DVec2, goal: &Destination) -> Plan {
    let is_noticed = |body: &&Body| {
        let offset = body.place() - who.movement.feet.xz();
        offset.length() < if offset.dot(who.movement.facing) > 0.0 { SIGHT } else { EARSHOT }
    };
    let enemies = field.horde.enemies.iter().map(|mob| &mob.body);
    let orbs = field.horde.orbs.iter().map(|orb| &orb.body);
    let bodies: Vec<_> =
        enemies.chain(orbs).chain(field.horde.ghosts.bodies()).filter(is_noticed).collect();
    // A laser's line counts as marked even before it locks.
    let marks = field.horde.enemies.iter().filter_map(|mob| {
        let line = || Area::lane(mob.body.place(), mob.body.place().lerp(place, 2.0), 1.0);
        mob.kind.marked().or_else(|| mob.kind.is_aiming().then(line))
    });
    let marks: Vec<_> = marks.chain(field.horde.area_attacks.areas()).collect();

    // A scythe only cuts what its bearer faces, so it turns in good time for each swing.
    let has_scythe = who.survivor.loadout.piece(Equipment::Weapon(Weapon::Scythe)).level > 0;
    let is_due = has_scythe && who.arsenal.cooldown(Weapon::Scythe) <= WIND_UP;
    let gaze = is_due.then(|| densest_direction(field, place)).flatten();

    let turn = TAU / f64::from(DIRECTIONS);
    let directions = (0..DIRECTIONS).map(|index| DVec2::from_angle(turn * f64::from(index)));
    let still =
        Plan { step: DVec2::ZERO, facing: gaze.unwrap_or(who.movement.facing), click: None };
    let plans = directions.map(|direction| {
        let facing = gaze.unwrap_or(direction);
        let speed = if facing.dot(direction) > 0.5 { SPRINT } else { WALK };
        Plan { step: direction * speed * who.survivor.stats.speed, facing, click: None }
    });
    let costs = [still].into_iter().chain(plans).map(|plan| {
        let ahead = place + plan.step * FORESIGHT;
        let detour = (ahead.distance(goal.target) - goal.stand_off).max(0.0);
        (plan, detour + crowding(&bodies, ahead) + exposure(&marks, place, plan.step))
    });
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(still, |(plan, _)| plan)
}

/// The way in which most of the enemies stand that a scythe could soon reach.
fn densest_direction(field: &Field, place: DVec2) -> Option<DVec2> {
    let reach = Area::circle(place, field.config.weapons.reach(Weapon::Scythe) + 2.0);
    let offsets = field.horde.enemies.within(reach).map(|(_, mob)| mob.body.place() - place);
    offsets.map(DVec2::normalize_or_zero).sum::<DVec2>().try_normalize()
}

fn crowding(bodies: &[&Body], place: DVec2) -> f64 {
    let overlaps = bodies.iter().map(|body| {
        let lunge = body.top_speed * (REACTION_TICKS as f64 + FORESIGHT + CAUTION);
        (body.kind.radius + TOUCH_REACH + lunge - body.place().distance(place)).max(0.0)
    });
    4.0 * overlaps.sum::<f64>()
}

fn exposure(marks: &[Area], place: DVec2, step: DVec2) -> f64 {
    let covered =
        |ticks| marks.iter().filter(|area| area.covers(place + step * ticks, 0.6)).count();
    5.0 * [FORESIGHT, ESCAPE, 2.0 * ESCAPE].map(covered).iter().sum::<usize>() as f64
}
