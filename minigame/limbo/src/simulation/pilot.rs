//! A scripted player. It acts on what a player could see, through the inputs that a client has.

use std::f64::consts::TAU;

use vestibule_api::glam::{DVec2, IVec2, Vec3Swizzles};
use vestibule_api::testkit::Kit;
use vestibule_api::{Attribute, Input, Player, TICKS_PER_SECOND};
use vestibule_combat::{Ground, yaw_of};

use crate::Limbo;
use crate::dungeon::{Dungeon, Sight};
use crate::level::{Footing, Way, middle};

/// In blocks a tick. It walks, and never sprints or jumps.
const PACE: f64 = 0.215;
/// From an enemy's side: within the strike's reach, and out of the enemy's.
const SPARRING_GAP: f64 = 2.0;
const STRIKE_GAP: f64 = 3.0;
/// A player clicks less often than the blade could strike.
const CLICK_TICKS: u32 = 15;
const GIVES_UP_AFTER: u32 = 20 * 60 * TICKS_PER_SECOND;

pub(crate) struct Pilot {
    reaction: u32,
    way: Option<(IVec2, Way)>,
    ticks: u32,
}

#[derive(Default)]
pub(crate) struct Flight {
    pub(crate) won: bool,
    pub(crate) ticks: u32,
    pub(crate) damage_taken: f64,
}

impl Pilot {
    pub(crate) fn new(reaction: u32) -> Self {
        Self { reaction, way: None, ticks: 0 }
    }

    /// Plays the level that the player is in, until they are out of it.
    pub(crate) fn play(mut self, kit: &mut Kit, player: &Player) -> Flight {
        let (mut flight, mut health) = (Flight::default(), 0.0);
        while let Some(sight) = self.step(kit, player) {
            flight.damage_taken += (health - sight.health).max(0.0);
            (health, flight.won) = (sight.health, sight.won);
            if self.ticks == GIVES_UP_AFTER {
                kit.command(player, "limbo leave");
            }
        }
        Flight { ticks: self.ticks, ..flight }
    }

    /// Plays one tick, and returns what it saw before. `None` once the player is in no dungeon.
    pub(crate) fn step(&mut self, kit: &mut Kit, player: &Player) -> Option<Sight> {
        kit.module(|_: &mut Limbo, cx| cx.world_of::<Dungeon>(player))?;
        let sight = kit.world(player, |dungeon: &mut Dungeon, _| dungeon.sight());
        let speed = kit.stage(player).avatar(player)?.attribute(Attribute::MovementSpeed);
        let (place, stride) = (sight.feet.xz(), PACE * speed / Attribute::MovementSpeed.base());
        let gap = |(foe, radius): &(DVec2, f64)| foe.distance(place) - radius;
        let nearest = sight.foes.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let heading = match sight.goal {
            Some(goal) => self.towards(&sight, goal),
            None => self.spar(&sight, nearest.copied()),
        };
        let facing = nearest.map_or(heading, |(foe, _)| *foe - place);
        kit.walk(player, sight.trip.level().point(place + heading * stride), yaw_of(facing));
        self.ticks += 1;
        if self.ticks.is_multiple_of(CLICK_TICKS) {
            let in_reach = nearest.is_some_and(|foe| gap(foe) < STRIKE_GAP);
            if in_reach {
                kit.input(player, Input::Swing);
            }
            if in_reach || (sight.room.is_some() && nearest.is_none()) {
                kit.input(player, Input::UseItem);
            }
        }
        kit.tick(1);
        Some(sight)
    }

    fn towards(&mut self, sight: &Sight, goal: DVec2) -> DVec2 {
        let (column, place) = (goal.floor().as_ivec2(), sight.feet.xz());
        self.way.take_if(|(known, _)| *known != column);
        let (_, way) = self.way.get_or_insert_with(|| (column, sight.trip.level().way_to(column)));
        (way.from(place).next().map_or(goal, middle) - place).normalize_or_zero()
    }

    /// Of standing still and twelve directions, the one that looks best a few steps on.
    fn spar(&self, sight: &Sight, target: Option<(DVec2, f64)>) -> DVec2 {
        let (level, place) = (sight.trip.level(), sight.feet.xz());
        let Some(room) = sight.room else { return DVec2::ZERO };
        let noticed = sight.marks.iter().filter(|(_, age)| *age >= self.reaction);
        let cost = |heading: DVec2| {
            let is_open = |ahead: &f64| {
                let tile = level.tile(place + heading * *ahead);
                tile.is_some_and(|t| t.room == Some(room as u8) && t.footing != Footing::Blocked)
            };
            if heading != DVec2::ZERO && ![PACE, 0.7].iter().all(is_open) {
                return f64::INFINITY;
            }
            let is_marked = |at| noticed.clone().any(|(area, _)| area.covers(at, 0.4));
            let steps_in_danger = (1..=12).map(|step| f64::from(step) * 0.6);
            let danger = steps_in_danger
                .take_while(|ahead| is_marked(place + heading * *ahead) || !is_open(ahead))
                .count() as f64;
            let next = place + heading * 0.6;
            let (aim, gap) = target.unwrap_or((level.rooms[room].centre(), 0.0));
            let crowding =
                sight.foes.iter().map(|(foe, r)| (1.3 + r - foe.distance(next)).max(0.0));
            let on_patch = level.tile(next).is_some_and(|tile| tile.footing == Footing::Patch);
            danger * 10.0
                + (next.distance(aim) - gap - SPARRING_GAP).abs()
                + crowding.sum::<f64>() * 2.0
                + if on_patch { 0.5 } else { 0.0 }
                + sight.light.map_or(0.0, |light| (light.distance(next) - 5.0).max(0.0) * 1.5)
        };
        let compass = (0..12).map(|point| DVec2::from_angle(TAU * f64::from(point) / 12.0));
        let choices = [DVec2::ZERO].into_iter().chain(compass).map(|way| (cost(way), way));
        choices.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec2::ZERO, |(_, way)| way)
    }
}
