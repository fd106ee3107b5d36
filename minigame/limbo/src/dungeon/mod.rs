//! One player's descent into one level of a zone.

mod ambience;
mod bounds;
mod cards;
mod encounter;
mod ending;
mod foe;
mod hazard;
mod hero;
mod hud;
mod lesson;
mod loot;
mod mark;
mod roster;
#[cfg(test)]
mod tests;
mod trip;
mod wave;

use std::collections::BTreeMap;
use std::sync::Arc;

use vestibule_api::glam::{DVec2, DVec3};
use vestibule_api::rand::SeedableRng;
use vestibule_api::{Attribute, Context, Input, Player, Rng, Scene, Title, World, tr};
use vestibule_combat::{Area, Crowd, Effects, Pickups, yaw_of};

use self::encounter::Encounter;
use self::foe::Foe;
use self::hero::Hero;
use self::loot::Loot;
use self::mark::Mark;
pub(crate) use self::trip::{Rotated, Trip};
use self::wave::Wave;
use crate::content::Atlas;
use crate::journey::Journey;
use crate::level::{Purpose, Room, Way};
use crate::{Config, Limbo};

/// Passages climb in single steps, and nobody should have to jump up each one.
const STEP_HEIGHT: f64 = 1.1;

pub(crate) struct Dungeon {
    config: Arc<Config>,
    atlas: Arc<Atlas>,
    player: Player,
    trip: Trip,
    way_to_boss: Way,
    rng: Rng,
    phase: Phase,
    /// For each room, whether it is done with.
    visited: Vec<bool>,
    hero: Hero,
    foes: Crowd<Foe>,
    marks: Vec<Mark>,
    effects: Effects,
    pickups: Pickups<Loot>,
    /// The materials picked up here, by the enemy that drops them.
    haul: BTreeMap<String, u32>,
    wave: Option<Wave>,
    in_colour: bool,
}

enum Phase {
    Exploring,
    Fighting(Encounter),
    /// The way out opens there once the colour has spread.
    Won {
        exit: Option<DVec3>,
    },
    Leaving,
}

impl World for Dungeon {
    type Module = Limbo;

    fn scene(&self) -> Scene {
        let start = &self.trip.level().rooms[0];
        let ahead = start.neighbours.first().map(|next| self.trip.level().rooms[*next].centre());
        let ahead = ahead.map_or(DVec2::Y, |next| next - start.centre());
        self.trip.scene(&self.config, self.trip.restored).facing(yaw_of(ahead))
    }

    fn on_enter(&mut self, cx: &mut Context<Self>, player: &Player) {
        if let Some(avatar) = cx.stage().avatar_mut(player) {
            avatar.attributes.insert(Attribute::StepHeight, STEP_HEIGHT);
            avatar.attributes.insert(Attribute::EntityReach, *self.config.strike.reach);
        }
        let zone = &self.trip.zone;
        let name = if self.in_colour { zone.name().color(zone.color) } else { zone.name() };
        cx.screen(player)
            .title(Title::new(name).subtitle(self.trip.caption()).timing(10, 50, 20))
            .message(tr!(
                "limbo.dungeon.arrival",
                lore = zone.text("lore"),
                hazard = zone.text("hazard")
            ));
        self.show(cx);
    }

    fn on_input(&mut self, cx: &mut Context<Self>, player: &Player, input: Input) {
        let Some(avatar) = cx.stage().avatar(player) else { return };
        self.hero.follow(avatar);
        let slot = avatar.held_slot();
        match input {
            _ if matches!(self.phase, Phase::Leaving) => {}
            Input::Swing | Input::Attack(_) => self.strike(cx),
            Input::UseItem | Input::UseBlock(_) | Input::Interact(_) => self.play_card(cx, slot),
            _ => {}
        }
    }

    fn tick(&mut self, cx: &mut Context<Self>) {
        let Some(avatar) = cx.stage().avatar(&self.player) else { return };
        self.hero.follow(avatar);
        self.effects.advance(cx.stage());
        if matches!(self.phase, Phase::Leaving) {
            return;
        }
        self.keep_in_bounds(cx);
        self.recover(cx);
        match self.phase {
            Phase::Exploring => self.explore(cx),
            Phase::Fighting(_) => self.fight(cx),
            Phase::Won { .. } => self.celebrate(cx),
            Phase::Leaving => {}
        }
        self.collect(cx);
        self.set_the_mood(cx);
        if !self.hero.vitals.is_alive() {
            self.fall(cx);
        }
        self.show(cx);
    }

    fn on_leave(&mut self, cx: &mut Context<Self>, _: &Player) {
        if self.has_won() {
            self.collect_the_rest(cx);
        }
    }
}

impl Dungeon {
    pub(crate) fn new(limbo: &Limbo, player: &Player, trip: Trip, seed: u64) -> Self {
        let (level, journey) = (trip.level(), player.record::<Journey>());
        let mut hero = Hero::new(&limbo.config.hero, &journey, level.rooms[0].heart());
        hero.hand.deal(&limbo.atlas, &journey);
        Self {
            config: Arc::clone(&limbo.config),
            atlas: Arc::clone(&limbo.atlas),
            player: player.clone(),
            way_to_boss: level.way_to(level.boss_room().column),
            rng: Rng::seed_from_u64(seed),
            phase: Phase::Exploring,
            visited: level.rooms.iter().map(|room| room.purpose == Purpose::Start).collect(),
            hero,
            foes: Crowd::default(),
            marks: Vec::new(),
            effects: Effects::default(),
            pickups: Pickups::default(),
            haul: BTreeMap::new(),
            wave: None,
            in_colour: trip.restored,
            trip,
        }
    }

    /// What a player can see of the moment, for the simulator to act on.
    pub(crate) fn sight(&self) -> Sight {
        let is_unvisited = |(room, visited): &(&Room, &bool)| {
            let can_enter = room.neighbours.iter().any(|next| self.visited[*next]);
            room.purpose == Purpose::Memory && !**visited && can_enter
        };
        let level = self.trip.level();
        let memory = level.rooms.iter().zip(&self.visited).find(is_unvisited);
        let foes = self.foes.iter().map(|foe| (foe.body.place(), foe.body.kind.radius));
        Sight {
            trip: self.trip.clone(),
            feet: self.hero.feet,
            health: self.hero.vitals.health(),
            foes: foes.collect(),
            marks: self.marks.iter().map(Mark::seen).collect(),
            won: self.has_won(),
            light: self.encounter().and_then(|fight| fight.light),
            room: self.encounter().map(|fight| fight.room),
            goal: match self.phase {
                Phase::Exploring => {
                    Some(memory.map_or(level.boss_room(), |found| found.0).centre())
                }
                Phase::Won { exit } => exit.map(|exit| DVec2::new(exit.x, exit.z)),
                Phase::Fighting(_) | Phase::Leaving => None,
            },
        }
    }

    fn encounter(&self) -> Option<&Encounter> {
        match &self.phase {
            Phase::Fighting(encounter) => Some(encounter),
            _ => None,
        }
    }

    fn encounter_mut(&mut self) -> Option<&mut Encounter> {
        match &mut self.phase {
            Phase::Fighting(encounter) => Some(encounter),
            _ => None,
        }
    }
}

pub(crate) struct Sight {
    pub(crate) trip: Trip,
    pub(crate) feet: DVec3,
    pub(crate) health: f64,
    /// Where each is, and its radius.
    pub(crate) foes: Vec<(DVec2, f64)>,
    /// Each with the ticks that it has been showing.
    pub(crate) marks: Vec<(Area, u32)>,
    pub(crate) won: bool,
    pub(crate) light: Option<DVec2>,
    /// The one that they are shut in.
    pub(crate) room: Option<usize>,
    pub(crate) goal: Option<DVec2>,
}
