//! A room that closes until its enemies are beaten.

use std::collections::VecDeque;
use std::sync::Arc;

use vestibule_api::glam::DVec2;
use vestibule_api::{Block, Context, Sound, Stage, TICKS_PER_SECOND, Title, block, sound, tr};

use super::foe::{MOST_FOES, Rank};
use super::hero::Ailments;
use super::lesson::Homework;
use super::roster::Recruit;
use super::{Dungeon, Phase};
use crate::content::Lesson;
use crate::journey::Journey;
use crate::level::{Purpose, Room, middle};
use crate::scenery::above;

const DOOR: Block = block!("gray_stained_glass");
const DOOR_HEIGHT: i32 = 4;
/// How far inside a player must be for the doors to close, so that none closes on them.
const THRESHOLD: f64 = 2.5;
const BETWEEN_WAVES: u32 = 25;

pub(super) struct Encounter {
    pub(super) room: usize,
    pub(super) age: u32,
    pub(super) waves: VecDeque<Vec<Recruit>>,
    pub(super) all_waves: usize,
    /// The ticks left to hold out, before the waves come.
    pub(super) siege: u32,
    pub(super) homework: Option<Homework>,
    /// The one bright place in a gloom.
    pub(super) light: Option<DVec2>,
    /// The ticks that the room has been empty.
    lull: u32,
}

impl Dungeon {
    pub(super) fn explore(&mut self, cx: &mut Context<Self>) {
        if cx.ticks().is_multiple_of(TICKS_PER_SECOND.into()) {
            self.hero.hand.deal(&self.atlas, &self.player.record::<Journey>());
        }
        self.seek_memory(cx);
        let (scenery, place) = (Arc::clone(&self.trip.scenery), self.hero.place());
        let Some(index) = self.new_room() else { return };
        let room = &scenery.level.rooms[index];
        if room.doors.iter().all(|door| middle(*door).distance(place) > THRESHOLD) {
            self.close_in(cx, index, room);
        }
    }

    pub(super) fn seek_memory(&mut self, cx: &mut Context<Self>) {
        let scenery = Arc::clone(&self.trip.scenery);
        let rooms = &scenery.level.rooms;
        if let Some(index) = self.new_room().filter(|at| rooms[*at].purpose == Purpose::Memory) {
            self.visited[index] = true;
            self.offer_memory(cx, &rooms[index]);
        }
    }

    /// What was too grey to make out is worth another visit.
    pub(super) fn reopen_memories(&mut self) {
        for (room, visited) in self.trip.level().rooms.iter().zip(&mut self.visited) {
            *visited &= room.purpose != Purpose::Memory;
        }
    }

    /// The room that the player stands in, unless it is done with.
    fn new_room(&self) -> Option<usize> {
        let index = self.trip.level().room_at(self.hero.place())?;
        (!self.visited[index] && self.hero.ticks_astray == 0).then_some(index)
    }

    fn close_in(&mut self, cx: &mut Context<Self>, index: usize, room: &Room) {
        let zone = Arc::clone(&self.trip.zone);
        let is_last = room.purpose == Purpose::Boss;
        let lesson = zone.lessons.get(self.fights_won()).copied();
        let is_possible = |lesson| lesson != Lesson::Card || !self.hero.hand.cards.is_empty();
        let lesson = lesson.filter(|it| is_possible(*it) && !self.trip.restored && !is_last);
        let waves = self.waves(room.purpose, lesson);
        let siege = zone.hold_out.filter(|_| is_last).map_or(0, |time| time.ticks());
        let homework = lesson.map(|lesson| self.teach(cx, lesson));
        if siege > 0 {
            let hint = tr!("limbo.dungeon.hold-out-hint", seconds = siege / TICKS_PER_SECOND);
            cx.screen(&self.player).title(Title::new(tr!("limbo.dungeon.hold-out")).subtitle(hint));
        }
        set_doors(cx.stage(), room, DOOR);
        cx.screen(&self.player).sound(Sound::new(sound!("block.iron_door.close")).pitch(0.5));
        self.hero.foothold = self.hero.feet.with_y(room.floor.into());
        let (all_waves, lull) = (waves.len(), BETWEEN_WAVES / 2);
        let light = None;
        let fight =
            Encounter { room: index, age: 0, waves, all_waves, siege, homework, light, lull };
        self.phase = Phase::Fighting(fight);
    }

    pub(super) fn fight(&mut self, cx: &mut Context<Self>) {
        let scenery = Arc::clone(&self.trip.scenery);
        let Some(fight) = self.encounter_mut() else { return };
        fight.age += 1;
        let (index, age) = (fight.room, fight.age);
        let room = &scenery.level.rooms[index];
        let boss_fell_at = self.bury_foes(cx, room);
        if let Some(place) = boss_fell_at {
            self.open_up(cx, index, room);
            return self.win(cx, place);
        }
        self.move_foes(cx, room);
        self.menace(cx, room, age);
        self.drill(room);
        self.advance_marks(cx, room);
        match self.next_wave() {
            Some(wave) => self.send(cx, room, wave),
            None if self.is_room_beaten() => self.open_up(cx, index, room),
            None => {}
        }
    }

    fn next_wave(&mut self) -> Option<Vec<Recruit>> {
        let period = self.config.levels.hold_out_wave_seconds.ticks();
        let is_empty = self.foes.is_empty();
        let fight = self.encounter_mut()?;
        fight.lull = if is_empty { fight.lull + 1 } else { 0 };
        let is_due = fight.lull >= BETWEEN_WAVES;
        if fight.siege > 0 {
            fight.siege -= 1;
            return match fight.siege {
                0 => fight.waves.pop_front(),
                left => (is_due || left.is_multiple_of(period)).then(|| self.rabble(is_due)),
            };
        }
        let is_held_back = fight.homework.as_ref().is_some_and(Homework::comes_first);
        fight.waves.pop_front_if(|_| is_due && !is_held_back)
    }

    fn is_room_beaten(&self) -> bool {
        let is_done = |fight: &Encounter| fight.waves.is_empty() && fight.homework.is_none();
        self.foes.is_empty() && self.encounter().is_some_and(is_done)
    }

    fn send(&mut self, cx: &mut Context<Self>, room: &Room, wave: Vec<Recruit>) {
        cx.screen(&self.player).sound(sound!("block.trial_spawner.spawn_mob"));
        for recruit in wave {
            if recruit.rank > Rank::Common {
                let name = recruit.enemy.name().color(self.trip.zone.color);
                cx.screen(&self.player)
                    .title(Title::new("").subtitle(name).timing(5, 40, 10))
                    .sound(Sound::new(sound!("entity.wither.spawn")).volume(0.4));
            } else if self.foes.len() >= MOST_FOES {
                continue;
            }
            self.spawn(cx.stage(), room, recruit);
        }
    }

    fn open_up(&mut self, cx: &mut Context<Self>, index: usize, room: &Room) {
        self.foes.clear(cx.stage());
        self.marks.clear();
        self.hero.ailments = Ailments::default();
        (self.visited[index], self.phase) = (true, Phase::Exploring);
        set_doors(cx.stage(), room, Block::AIR);
        self.heal(cx, *self.config.hero.room_heals);
        if room.purpose != Purpose::Boss {
            cx.screen(&self.player)
                .notice(tr!("limbo.dungeon.room-cleared"))
                .sound(sound!("block.trial_spawner.open_shutter"));
        }
    }
}

fn set_doors(stage: &mut Stage, room: &Room, block: Block) {
    for door in &room.doors {
        (0..DOOR_HEIGHT).for_each(|y| stage.set_block(above(*door, room.floor + y), block));
    }
}
