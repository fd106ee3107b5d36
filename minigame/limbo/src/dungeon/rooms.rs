use super::Scenario;
use crate::level::{FlowField, Room, RoomKind, middle};
use crate::prelude::*;
use crate::terrain::above;

const DOOR_HEIGHT: i32 = 4;
/// How far inside a player must be for the doors to close, so that none closes on them.
const DOOR_CLEARANCE: f64 = 2.5;

/// Which rooms are cleared or closed. Memory rooms are each player's own, so the methods that
/// need them take the ones that a player has `searched`.
pub(super) struct Rooms {
    pub(super) scenario: Arc<Scenario>,
    /// Those whose fight is won.
    cleared: Vec<usize>,
    pub(super) closed: Option<usize>,
    to_boss: FlowField,
}

impl Rooms {
    pub(super) fn new(scenario: &Arc<Scenario>) -> Self {
        let to_boss = scenario.level.flow_to(scenario.level.boss_room().column);
        Self { scenario: Arc::clone(scenario), cleared: Vec::new(), closed: None, to_boss }
    }

    pub(super) fn fights_won(&self) -> usize {
        self.cleared.len()
    }

    /// The fights won, and how many there are.
    pub(super) fn progress(&self) -> (usize, usize) {
        (self.fights_won(), self.scenario.level.rooms.iter().filter(|it| it.has_fight()).count())
    }

    pub(super) fn starts_fight(&self, index: usize, place: DVec2) -> bool {
        let room = self.scenario.room(index);
        let is_inside = room.doors.iter().all(|at| middle(*at).distance(place) > DOOR_CLEARANCE);
        room.has_fight() && !self.cleared.contains(&index) && is_inside
    }

    pub(super) fn close(&mut self, stage: &mut Stage, index: usize) {
        self.closed = Some(index);
        self.set_doors(stage, index, block!("gray_stained_glass"));
    }

    pub(super) fn open(&mut self, stage: &mut Stage) {
        let Some(index) = self.closed.take() else { return };
        self.cleared.push(index);
        self.set_doors(stage, index, Block::AIR);
    }

    fn set_doors(&self, stage: &mut Stage, index: usize, block: Block) {
        let room = self.scenario.room(index);
        for door in &room.doors {
            (0..DOOR_HEIGHT).for_each(|y| stage.set_block(above(*door, room.floor + y), block));
        }
    }

    /// Whether a player may be in `room`, or with `None`, in a passage.
    pub(super) fn admits(&self, room: Option<usize>, searched: &[usize]) -> bool {
        let is_open = |room| self.is_done(room, searched) || self.is_reachable(room, searched);
        if self.closed.is_some() { room == self.closed } else { room.is_none_or(is_open) }
    }

    /// A memory room that can be reached, or else the boss's room.
    pub(super) fn goal(&self, searched: &[usize]) -> &Room {
        let level = &self.scenario.level;
        let mut new = (0..level.rooms.len()).filter(|room| !searched.contains(room));
        let is_memory = |room: usize| level.rooms[room].kind == RoomKind::Memory;
        let memory = new.find(|room| is_memory(*room) && self.is_reachable(*room, searched));
        memory.map_or(level.boss_room(), |room| &level.rooms[room])
    }

    fn is_done(&self, room: usize, searched: &[usize]) -> bool {
        room == 0 || self.cleared.contains(&room) || searched.contains(&room)
    }

    fn is_reachable(&self, room: usize, searched: &[usize]) -> bool {
        self.scenario.room(room).neighbours.iter().any(|next| self.is_done(*next, searched))
    }

    /// Sparks on the ground that lead to the boss.
    pub(super) fn show_trail(&self, stage: &mut Stage, from: DVec2) {
        let spark = Particles::new(particle!("dust")).color(self.scenario.zone.color).size(1.3);
        for column in self.to_boss.path_from(from).skip(2).step_by(2).take(6) {
            stage.particles(self.scenario.level.point(middle(column)) + DVec3::Y * 0.3, spark);
        }
    }
}
