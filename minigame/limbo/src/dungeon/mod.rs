//! One run through one level of a zone.
//!
//! All players share the `rooms`, the `arena` with its enemies, and the current `encounter`.
//! Each has a `participant` of their own, of which the shared parts see only the `hero`.

mod afflictions;
mod arena;
mod encounter;
mod enemy;
mod exit;
mod hero;
mod mark;
mod participant;
mod rooms;
mod scenario;
#[cfg(test)]
mod tests;

use self::afflictions::{Afflictions, FLAMES, Harm, count_down};
use self::arena::Arena;
use self::encounter::Encounter;
use self::enemy::{EnemyState, Spawn, Tier};
use self::exit::Exit;
use self::hero::Hero;
use self::mark::{Mark, alternating, show_impact};
use self::participant::{HUD_TICKS, Participant, Status};
use self::rooms::Rooms;
pub(crate) use self::scenario::Scenario;
use crate::content::Lesson;
use crate::prelude::*;

/// How long the defeated stay, blinded, before they return to the hub.
const DEFEAT_TICKS: u32 = 3 * TICKS_PER_SECOND;

type Cx = Context<Dungeon>;

pub(crate) struct Dungeon {
    scenario: Arc<Scenario>,
    phase: Phase,
    rooms: Rooms,
    arena: Arena,
    /// Never empty. The first is the leader, whose progress decides which enemies appear.
    participants: Vec<Participant>,
}

enum Phase {
    Exploring,
    Fighting(Box<Encounter>),
    /// The exit opens once the colour has spread.
    Won(Option<Exit>),
    Leaving,
}

impl World for Dungeon {
    type Module = crate::Limbo;

    fn scene(&self) -> Scene {
        let rooms = &self.scenario.level.rooms;
        let next = rooms[0].neighbours.first();
        let ahead = next.map_or(DVec2::Y, |next| rooms[*next].centre() - rooms[0].centre());
        self.scenario.scene(self.scenario.restored).facing(yaw_of(ahead))
    }

    fn on_enter(&mut self, cx: &mut Cx, player: &Player) {
        self.participants.iter().filter(|it| it.is(player)).for_each(|it| it.enter(cx));
        self.show(cx);
    }

    fn on_input(&mut self, cx: &mut Cx, player: &Player, input: Input) {
        let sender = self.participants.iter_mut().find(|it| it.is(player));
        let Some(Participant { hero, hand, .. }) = sender else { return };
        if !hero.sync(cx.stage()) || matches!(self.phase, Phase::Leaving) {
            return;
        }
        match input {
            Input::Swing | Input::Attack(_) => hand.strike(cx, hero, &mut self.arena),
            Input::UseItem | Input::UseBlock(_) | Input::Interact(_) => {
                let has_played = hand.play_card(cx, hero, &mut self.arena);
                if has_played && let Phase::Fighting(fight) = &mut self.phase {
                    fight.practise(cx, player, Lesson::Card);
                }
            }
            _ => {}
        }
    }

    fn tick(&mut self, cx: &mut Cx) {
        if !self.participants.iter_mut().fold(false, |any, it| it.hero.sync(cx.stage()) | any) {
            return;
        }
        self.arena.effects.advance(cx.stage());
        if matches!(self.phase, Phase::Leaving) {
            return;
        }
        self.participants.iter_mut().for_each(|it| it.begin_tick(cx, &self.rooms));
        match self.phase {
            Phase::Exploring => self.explore(cx),
            Phase::Fighting(_) => self.fight(cx),
            _ => self.wait_for_exit(cx),
        }
        for participant in &mut self.participants {
            participant.end_tick(cx, &self.rooms);
            if matches!(self.phase, Phase::Exploring) && cx.ticks().is_multiple_of(10) {
                self.rooms.show_trail(cx.stage(), participant.hero.place());
            }
        }
        self.handle_deaths(cx);
        self.show(cx);
    }

    fn on_leave(&mut self, cx: &mut Cx, player: &Player) {
        let mut winners = self.participants.iter_mut().filter(|it| it.has_won);
        winners.find(|it| it.is(player)).into_iter().for_each(|it| it.collect_all_loot(cx));
    }
}

impl Dungeon {
    pub(crate) fn new(scenario: Scenario, player: &Player, seed: u64) -> Self {
        let scenario = Arc::new(scenario);
        let (rooms, arena) = (Rooms::new(&scenario), Arena::new(&scenario, seed));
        let participants = vec![Participant::new(&scenario, player)];
        Self { scenario, phase: Phase::Exploring, rooms, arena, participants }
    }

    fn explore(&mut self, cx: &mut Cx) {
        self.participants.iter_mut().for_each(|it| it.explore(cx));
        let entry = |it: &Participant| Some((it.room()?, it.hero.feet));
        let mut entries = self.participants.iter().filter_map(entry);
        let found = entries.find(|(room, feet)| self.rooms.starts_fight(*room, feet.xz()));
        let Some((room, feet)) = found else { return };
        let (leader, fights_won) = (&self.participants[0], self.rooms.fights_won());
        let (player, has_cards) = (&leader.hero.player, !leader.hand.cards.is_empty());
        let fight = Encounter::new(&mut self.arena, room, fights_won, player, has_cards);
        self.rooms.close(cx.stage(), room);
        for participant in &mut self.participants {
            fight.announce(cx, &participant.hero.player);
            participant.bounds.last_safe = feet.with_y(self.scenario.room(room).floor.into());
        }
        self.phase = Phase::Fighting(Box::new(fight));
    }

    fn fight(&mut self, cx: &mut Cx) {
        let Phase::Fighting(fight) = &mut self.phase else { return };
        let (room, arena) = (self.scenario.room(fight.room), &mut self.arena);
        let dead = arena.enemies.remove_dead(cx.stage(), &mut arena.effects);
        for Participant { hero, loot, .. } in &mut self.participants {
            for mob in &dead {
                fight.practise(cx, &hero.player, Lesson::Strike);
                loot.reward(cx, &mob.kind, room.point(mob.body.place()), &mut arena.rng);
            }
        }
        let boss = dead.iter().find(|mob| mob.kind.tier == Tier::Boss);
        let mut heroes: Vec<_> = self.participants.iter_mut().map(|it| &mut it.hero).collect();
        if boss.is_none() {
            fight.advance(cx, arena, &mut heroes);
            if !fight.is_over(arena) {
                return;
            }
        }
        arena.clear(cx.stage());
        self.rooms.open(cx.stage());
        self.phase = if boss.is_some() { Phase::Won(None) } else { Phase::Exploring };
        for participant in &mut self.participants {
            participant.finish_room(cx, boss.map(|boss| boss.body.place()));
        }
    }

    fn wait_for_exit(&mut self, cx: &mut Cx) {
        let is_spreading = self.participants.iter().any(|it| it.view.is_spreading());
        self.participants.iter_mut().for_each(|it| it.explore_after_win(cx));
        let mut heroes = self.participants.iter().map(|it| &it.hero);
        match &mut self.phase {
            _ if is_spreading => {}
            Phase::Won(Some(exit)) if heroes.any(|it| exit.contains(it.feet)) => self.leave(cx, 1),
            Phase::Won(Some(exit)) => exit.sparkle(cx.stage()),
            phase => {
                let exit = Exit::open(cx.stage(), &self.scenario, &self.participants[0].hero);
                *phase = Phase::Won(Some(exit));
            }
        }
    }

    /// Nobody loses a tutorial, a training run or a level that is already won.
    fn handle_deaths(&mut self, cx: &mut Cx) {
        if !self.scenario.zone.lessons.is_empty() || matches!(self.phase, Phase::Won(_)) {
            let heroes = self.participants.iter_mut().map(|it| &mut it.hero);
            heroes.filter(|hero| !hero.vitals.is_alive()).for_each(|hero| hero.revive(cx));
        } else if !self.participants.iter().any(|it| it.hero.vitals.is_alive()) {
            self.participants.iter_mut().for_each(|it| it.lose(cx, DEFEAT_TICKS));
            self.arena.clear(cx.stage());
            self.leave(cx, DEFEAT_TICKS);
        }
    }

    fn leave(&mut self, cx: &mut Cx, ticks: u32) {
        self.phase = Phase::Leaving;
        cx.after(ticks, |dungeon, cx| {
            for player in dungeon.participants.iter().map(|it| &it.hero.player) {
                let player = player.clone();
                cx.tell_module(move |limbo, cx| {
                    if cx.holds(&player) && limbo.send_to_plaza(cx, &player).is_err() {
                        cx.dismiss(&player);
                    }
                });
            }
        });
    }

    fn show(&self, cx: &mut Cx) {
        let status = cx.ticks().is_multiple_of(HUD_TICKS).then(|| {
            let (bar, hint) = match &self.phase {
                Phase::Fighting(fight) => (Some(fight.bar(&self.arena)), fight.hint()),
                Phase::Won(Some(_)) => (None, Some(tr!("limbo.dungeon.exit-hint"))),
                Phase::Exploring if self.rooms.fights_won() == 0 => {
                    (None, Some(tr!("limbo.dungeon.follow")))
                }
                _ => (None, None),
            };
            Status { bar, hint, rooms: self.rooms.progress() }
        });
        self.participants.iter().for_each(|it| it.show(cx, status.as_ref()));
    }

    pub(crate) fn snapshot(&self, player: &Player) -> Option<Snapshot> {
        let participant = self.participants.iter().find(|it| it.is(player))?;
        let (fight, goal) = match &self.phase {
            Phase::Exploring => (None, Some(self.rooms.goal(&participant.view.searched).centre())),
            Phase::Fighting(fight) => (Some(fight), None),
            Phase::Won(Some(exit)) => (None, Some(exit.position.xz())),
            _ => (None, None),
        };
        let enemies = self.arena.enemies.iter().map(|mob| (mob.body.place(), mob.body.kind.radius));
        Some(Snapshot {
            scenario: Arc::clone(&self.scenario),
            feet: participant.hero.feet,
            health: participant.hero.vitals.health(),
            enemies: enemies.collect(),
            marks: self.arena.marks.iter().map(|mark| mark.telegraph.clone()).collect(),
            won: participant.has_won,
            light: fight.and_then(|fight| fight.hazard.as_ref()?.light),
            room: fight.map(|fight| fight.room),
            goal,
        })
    }
}

/// What one player can see at one tick, for the simulator to act on.
pub(crate) struct Snapshot {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) feet: DVec3,
    pub(crate) health: f64,
    /// The position and radius of each.
    pub(crate) enemies: Vec<(DVec2, f64)>,
    pub(crate) marks: Vec<Telegraph>,
    pub(crate) won: bool,
    pub(crate) light: Option<DVec2>,
    /// The room of the current fight.
    pub(crate) room: Option<usize>,
    pub(crate) goal: Option<DVec2>,
}
