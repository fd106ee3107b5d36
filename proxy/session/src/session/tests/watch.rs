//! What watchers are told, for each order in which a backend may answer.

use vestibule_api::BackendEvent::{self, *};
use vestibule_api::glam::ivec3;
use vestibule_api::{BackendPosition, Watch, block, item};
use vestibule_wire::packet::{ClientboundPlay, ServerboundPlay};

use super::rig::Rig;
use crate::limits;
use crate::session::Event;

const START: u8 = 0;
const FINISH: u8 = 3;
const AIR: u8 = 0;
/// As a state, a kind of block and an item alike.
const STONE: u8 = 1;
const MINED_STONE: [u8; 3] = [0, STONE, 9];
const MINED_GRANITE: [u8; 3] = [0, 2, 9];
const USED_STONE: [u8; 3] = [2, STONE, 9];

/// The blocks of these tests are a column at the origin, so each is known by its height.
impl Rig {
    fn watched() -> Self {
        let mut rig = Self::watching(&[Watch::Presence, Watch::Blocks, Watch::Items]);
        rig.go_to_backend();
        rig.settle();
        rig.statistics(&[MINED_STONE, MINED_GRANITE]);
        rig.health(20.0);
        assert_eq!(rig.observed(), [Arrived, Selected { slot: 0 }]);
        rig
    }

    fn dig(&mut self, stage: u8, y: u64) {
        let body = [&[stage], &y.to_be_bytes()[..], &[1, 0]].concat();
        self.client_sends(ServerboundPlay::PlayerAction, &body);
    }

    fn click_top_of(&mut self, y: u64) {
        let body = [&[0], &y.to_be_bytes()[..], &[1], &[0; 15]].concat();
        self.client_sends(ServerboundPlay::UseItemOn, &body);
    }

    fn update(&mut self, y: u64, state: u8) {
        self.backend_sends(
            ClientboundPlay::BlockUpdate,
            &[&y.to_be_bytes()[..], &[state]].concat(),
        );
    }

    fn statistics(&mut self, changed: &[[u8; 3]]) {
        let body = [&[changed.len() as u8], changed.as_flattened()].concat();
        self.backend_sends(ClientboundPlay::AwardStats, &body);
    }

    fn health(&mut self, health: f32) {
        self.backend_sends(ClientboundPlay::SetHealth, &health.to_be_bytes());
    }

    fn observed(&mut self) -> Vec<BackendEvent> {
        let observed = self.events.drain(..).filter_map(|event| match event {
            Event::Observed(StartedDigging | StoppedDigging | PlacedAs { .. }) => None,
            Event::Observed(event) => Some(event),
            _ => None,
        });
        observed.collect()
    }

    fn backend_count(&self, wanted: ServerboundPlay) -> usize {
        self.backend.as_ref().unwrap().seen.iter().filter(|(id, _)| *id == wanted).count()
    }

    fn requests(&self) -> usize {
        self.backend_count(ServerboundPlay::ClientCommand)
    }
}

fn at(y: i32) -> BackendPosition {
    BackendPosition { dimension: "x:y".into(), block: ivec3(0, y, 0) }
}

fn broke_stone(y: i32, slot: usize) -> BackendEvent {
    Broke { at: at(y), block: block!("stone"), slot }
}

#[test]
fn nothing_is_read_or_asked_unless_a_module_watches() {
    let mut rig = Rig::on_backend();
    rig.client_sends(ServerboundPlay::PlayerAction, b"not even well formed");
    rig.backend_sends(ClientboundPlay::AwardStats, &[0xff]);
    assert_eq!((rig.requests(), rig.observed()), (0, vec![]));
    assert_eq!(rig.client.count(ClientboundPlay::AwardStats), 1);
    assert_eq!(rig.backend.unwrap().seen.len(), 1);
}

#[test]
fn block_updates_are_not_read_while_no_dig_awaits_one() {
    let mut rig = Rig::watched();
    rig.backend_sends(ClientboundPlay::BlockUpdate, &[0xff]);
    assert_eq!(rig.client.count(ClientboundPlay::BlockUpdate), 1);
}

#[test]
fn a_break_needs_the_statistic_and_the_update_in_either_order() {
    let mut rig = Rig::watched();
    rig.dig(START, 1);
    rig.client_sends(ServerboundPlay::SetCarriedItem, &[0, 4]);
    rig.dig(START, 2);
    rig.statistics(&[MINED_STONE]);
    rig.update(2, AIR);
    assert_eq!(rig.observed(), [Selected { slot: 4 }]);
    rig.update(1, AIR);
    rig.statistics(&[MINED_STONE]);
    assert_eq!(rig.observed(), [broke_stone(1, 0), broke_stone(2, 4)]);
}

#[test]
fn a_refused_dig_is_no_break_even_if_someone_else_then_breaks_the_block() {
    let mut rig = Rig::watched();
    rig.dig(FINISH, 1);
    rig.update(1, STONE);
    rig.statistics(&[]);
    rig.update(1, AIR);
    rig.statistics(&[]);
    assert_eq!(rig.observed(), []);
}

#[test]
fn a_dig_that_ended_early_counts_once_when_the_block_gives() {
    for next_dig_gets_its_statistic in [false, true] {
        let mut rig = Rig::watched();
        rig.dig(FINISH, 1);
        rig.statistics(&[]);
        rig.dig(START, 2);
        let mut answers = [&[][..], &[MINED_STONE]];
        answers.rotate_left(next_dig_gets_its_statistic.into());
        rig.statistics(answers[0]);
        rig.update(1, AIR);
        rig.statistics(answers[1]);
        rig.update(2, AIR);
        assert_eq!(rig.observed(), [broke_stone(1, 0)]);
    }
}

#[test]
fn the_clients_own_request_keeps_its_place_and_gets_its_answer() {
    let mut rig = Rig::watched();
    rig.client_sends(ServerboundPlay::ClientCommand, &[1]);
    rig.dig(START, 1);
    rig.update(1, AIR);
    rig.statistics(&[MINED_GRANITE]);
    rig.statistics(&[MINED_STONE]);
    assert_eq!(rig.observed(), [broke_stone(1, 0)]);
    assert_eq!((rig.requests(), rig.client.count(ClientboundPlay::AwardStats)), (3, 3));
}

#[test]
fn a_click_places_a_block_only_if_the_backend_counts_its_item_as_used() {
    let mut rig = Rig::watched();
    for (beside, used) in [(STONE, &[][..]), (STONE, &[USED_STONE]), (AIR, &[USED_STONE])] {
        rig.click_top_of(1);
        rig.update(1, STONE);
        rig.update(2, beside);
        rig.statistics(used);
    }
    assert_eq!(rig.observed(), [Placed { at: at(2) }, Placed { at: at(1) }]);
}

#[test]
fn after_a_dig_a_change_of_items_is_asked_about_and_only_the_gain_is_told() {
    let mut rig = Rig::watched();
    let (slot, picked_up) = ([0, 7, 0, 38, 5, STONE], |total| [4, STONE, total]);
    rig.backend_sends(ClientboundPlay::ContainerSetSlot, &slot);
    assert_eq!(rig.requests(), 1);
    rig.dig(START, 1);
    rig.statistics(&[picked_up(60)]);
    rig.observed();
    (0..3).for_each(|_| rig.backend_sends(ClientboundPlay::ContainerSetSlot, &slot));
    rig.statistics(&[picked_up(64)]);
    assert_eq!(rig.requests(), 3);
    assert_eq!(rig.observed().pop(), Some(PickedUp { item: item!("stone"), count: 4 }));
}

#[test]
fn moved_items_are_reported_once_the_backend_has_moved_them() {
    let mut rig = Rig::watched();
    rig.client_sends(ServerboundPlay::ContainerClose, &[0]);
    assert_eq!(rig.observed(), []);
    rig.statistics(&[]);
    assert_eq!(rig.observed(), [Rearranged]);
}

#[test]
fn a_life_is_told_from_arrival_to_leaving() {
    let mut rig = Rig::watched();
    [3.0, 0.0, 0.0, 20.0].into_iter().for_each(|health| rig.health(health));
    rig.go_to_world();
    assert_eq!(rig.observed(), [Died, Respawned, Left]);
}

#[test]
fn a_backend_that_never_answers_is_asked_only_so_often() {
    let mut rig = Rig::watched();
    (0..500).for_each(|y| rig.dig(START, y));
    assert_eq!(rig.requests(), 1 + limits::OPEN_QUESTIONS);
}

#[test]
fn no_flood_gets_a_block_placed_unseen() {
    let mut rig = Rig::watched();
    let clicks = |rig: &Rig| rig.backend_count(ServerboundPlay::UseItemOn);
    (0..500).for_each(|_| rig.client_sends(ServerboundPlay::ClientCommand, &[1]));
    rig.click_top_of(1);
    assert_eq!((rig.requests(), clicks(&rig)), (1 + limits::OPEN_QUESTIONS, 0));

    (0..limits::OPEN_QUESTIONS).for_each(|_| rig.statistics(&[]));
    rig.click_top_of(1);
    rig.update(2, STONE);
    rig.statistics(&[USED_STONE]);
    assert_eq!((clicks(&rig), rig.observed()), (1, vec![Placed { at: at(2) }]));
}
