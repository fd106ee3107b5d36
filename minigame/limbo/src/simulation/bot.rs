//! A scripted player. It acts on what a player could see, through the inputs that a client has.

use std::f64::consts::TAU;

use vestibule_api::testkit::Kit;

use crate::Limbo;
use crate::dungeon::{Dungeon, Snapshot};
use crate::level::{FlowField, TileKind, middle};
use crate::prelude::*;

/// In blocks a tick. It walks, and never sprints or jumps.
const PACE: f64 = 0.215;
/// The distance that it keeps from an enemy: within the strike's reach, and out of the enemy's.
const FIGHT_GAP: f64 = 2.0;
const STRIKE_GAP: f64 = 3.0;
/// A player clicks less often than the blade could strike.
const CLICK_TICKS: u32 = 15;
const TIMEOUT_TICKS: u32 = 20 * 60 * TICKS_PER_SECOND;

pub(crate) struct Bot {
    reaction: u32,
    way: Option<(IVec2, FlowField)>,
    ticks: u32,
}

#[derive(Default)]
pub(crate) struct Attempt {
    pub(crate) won: bool,
    pub(crate) ticks: u32,
    pub(crate) damage_taken: f64,
}

impl Bot {
    pub(crate) fn new(reaction: u32) -> Self {
        Self { reaction, way: None, ticks: 0 }
    }

    /// Plays the level that the player is in, until they are out of it.
    pub(crate) fn play(mut self, kit: &mut Kit, player: &Player) -> Attempt {
        let (mut attempt, mut health) = (Attempt::default(), 0.0);
        while let Some(seen) = self.step(kit, player) {
            attempt.damage_taken += (health - seen.health).max(0.0);
            (health, attempt.won) = (seen.health, seen.won);
            if self.ticks == TIMEOUT_TICKS {
                kit.command(player, "limbo leave");
            }
        }
        Attempt { ticks: self.ticks, ..attempt }
    }

    /// Plays one tick, and returns what it saw before. `None` once the player is in no dungeon.
    pub(crate) fn step(&mut self, kit: &mut Kit, player: &Player) -> Option<Snapshot> {
        kit.module(|_: &mut Limbo, cx| cx.world_of::<Dungeon>(player))?;
        let seen = kit.world(player, |dungeon: &mut Dungeon, _| dungeon.snapshot(player))?;
        let speed = kit.stage(player).avatar(player)?.attribute(Attribute::MovementSpeed);
        let (place, stride) = (seen.feet.xz(), PACE * speed / Attribute::MovementSpeed.base());
        let gap = |(enemy, radius): &(DVec2, f64)| enemy.distance(place) - radius;
        let nearest = seen.enemies.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let heading = match seen.goal {
            Some(goal) => self.towards(&seen, goal),
            None => self.fight_heading(&seen, nearest.copied()),
        };
        let facing = nearest.map_or(heading, |(enemy, _)| *enemy - place);
        kit.walk(player, seen.scenario.level.point(place + heading * stride), yaw_of(facing));
        self.ticks += 1;
        if self.ticks.is_multiple_of(CLICK_TICKS) {
            let in_reach = nearest.is_some_and(|enemy| gap(enemy) < STRIKE_GAP);
            if in_reach {
                kit.input(player, Input::Swing);
            }
            if in_reach || (seen.room.is_some() && nearest.is_none()) {
                kit.input(player, Input::UseItem);
            }
        }
        kit.tick(1);
        Some(seen)
    }

    fn towards(&mut self, seen: &Snapshot, goal: DVec2) -> DVec2 {
        let (column, place) = (goal.floor().as_ivec2(), seen.feet.xz());
        self.way.take_if(|(known, _)| *known != column);
        let way = &self.way.get_or_insert_with(|| (column, seen.scenario.level.flow_to(column))).1;
        (way.path_from(place).next().map_or(goal, middle) - place).normalize_or_zero()
    }

    /// Of standing still and twelve directions, the one that looks best a few steps on.
    fn fight_heading(&self, seen: &Snapshot, target: Option<(DVec2, f64)>) -> DVec2 {
        let (level, place) = (&seen.scenario.level, seen.feet.xz());
        let Some(room) = seen.room else { return DVec2::ZERO };
        let noticed = seen.marks.iter().filter(|mark| mark.age() >= self.reaction);
        let cost = |heading: DVec2| {
            let is_open = |ahead: &f64| {
                let tile = level.tile(place + heading * *ahead);
                tile.is_some_and(|t| t.room == Some(room as u8) && t.kind != TileKind::Blocked)
            };
            if heading != DVec2::ZERO && ![PACE, 0.7].iter().all(is_open) {
                return f64::INFINITY;
            }
            let is_marked = |at| noticed.clone().any(|mark| mark.area().covers(at, 0.4));
            let steps_in_danger = (1..=12).map(|step| f64::from(step) * 0.6);
            let danger = steps_in_danger
                .take_while(|ahead| is_marked(place + heading * *ahead) || !is_open(ahead))
                .count() as f64;
            let next = place + heading * 0.6;
            let (aim, gap) = target.unwrap_or((level.rooms[room].centre(), 0.0));
            let crowding =
                seen.enemies.iter().map(|(at, r)| (1.3 + r - at.distance(next)).max(0.0));
            danger * 10.0
                + (next.distance(aim) - gap - FIGHT_GAP).abs()
                + crowding.sum::<f64>() * 2.0
                + if level.is_patch(next) { 0.5 } else { 0.0 }
                + seen.light.map_or(0.0, |light| (light.distance(next) - 5.0).max(0.0) * 1.5)
        };
        let compass = (0..12).map(|point| DVec2::from_angle(TAU * f64::from(point) / 12.0));
        let choices = [DVec2::ZERO].into_iter().chain(compass).map(|way| (cost(way), way));
        choices.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec2::ZERO, |(_, way)| way)
    }
}
