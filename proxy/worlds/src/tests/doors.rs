use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Block, Doors, Input, Item, item};
use vestibule_wire::{FromClientPlay, Keys, Protocol};

use super::rig::{Client, Heard, Rig, SPAWN};
use crate::limits::{DOOR_RESET_TICKS, LAG_TICKS};

/// The block to the east of the spawn.
const AT: IVec3 = IVec3::new(9, 4, 8);
const BEYOND: DVec3 = DVec3::new(10.5, 4.0, 8.5);

fn state(text: &str) -> Block {
    text.parse().unwrap()
}

/// Two players by a block, which has an upper half if it is a door.
fn beside(doors: Doors, name: &str) -> (Rig, Client, Client) {
    let (mut rig, block) = (Rig::new(), state(name));
    let (ann, bob) = (rig.join("Ann"), rig.join("Bob"));
    rig.stage(move |stage| {
        stage.reshape(stage.scene().clone().doors(doors));
        stage.set_block(AT, block);
        if let Some(upper) = block.with("half", "upper") {
            stage.set_block(AT + IVec3::Y, upper);
        }
    });
    for client in [&ann, &bob] {
        rig.say(client, FromClientPlay::ChunkBatchReceived { chunks_per_tick: 64.0 });
    }
    rig.tick(LAG_TICKS);
    _ = (ann.heard(), bob.heard());
    (rig, ann, bob)
}

fn click(rig: &mut Rig, client: &Client, at: IVec3) {
    let face = IVec3::NEG_X;
    rig.say(client, FromClientPlay::UseBlock { at, face, main_hand: true, sequence: 1 });
    rig.tick(1);
}

/// Whether a single block was set to this.
fn shows(heard: &Heard, block: &str) -> bool {
    let id = Protocol::newest().state_id(state(block));
    let varint =
        |bytes: &[u8]| bytes.iter().rev().fold(0, |sum, it| sum << 7 | u16::from(it & 127));
    heard.bodies("block_update").iter().any(|body| varint(&body[8..]) == id)
}

fn gets_through(rig: &mut Rig, client: &Client) -> bool {
    rig.walk(client, BEYOND);
    rig.avatar(client, |avatar| avatar.position()) == BEYOND
}

#[test]
fn a_fixed_door_and_an_iron_one_stay_shut() {
    for (doors, name) in [
        (Doors::Fixed, "oak_door[facing=east]"),
        (Doors::Personal, "iron_door[facing=east]"),
        (Doors::Shared, "iron_trapdoor[facing=east,open=true]"),
    ] {
        let (mut rig, ann, bob) = beside(doors, name);
        click(&mut rig, &ann, AT);
        assert!(shows(&ann.heard(), name));
        assert!(bob.heard().names().is_empty());
        assert_eq!(rig.inputs(), [Input::UseBlock(AT)]);
        assert!(!gets_through(&mut rig, &ann));
    }
}

#[test]
fn a_shared_door_moves_whole_for_everyone_and_stays() {
    let (mut rig, ann, bob) = beside(Doors::Shared, "copper_door[facing=east]");
    click(&mut rig, &ann, AT + IVec3::Y);
    let (hers, his) = (ann.heard(), bob.heard());
    assert!(hers.in_order(&["section_blocks_update", "block_changed_ack"]));
    assert_eq!((hers.count("sound"), his.count("sound")), (0, 1));
    assert_eq!(rig.inputs(), [Input::UseDoor(AT + IVec3::Y)]);
    rig.tick(2 * DOOR_RESET_TICKS);
    let open = rig.stage(|stage| [AT, AT + IVec3::Y].map(|at| stage.block(at).property("open")));
    assert_eq!(open, [Some("true"); 2]);
    assert!(gets_through(&mut rig, &bob));
}

#[test]
fn a_door_that_is_shut_on_a_lagging_player_stops_them_only_once_they_know() {
    for (wait, passes) in [(1, true), (LAG_TICKS, false)] {
        let (mut rig, ann, bob) = beside(Doors::Shared, "oak_door[facing=east,open=true]");
        click(&mut rig, &ann, AT);
        rig.tick(wait);
        assert_eq!(gets_through(&mut rig, &bob), passes);
    }
}

#[test]
fn a_personal_door_opens_for_those_nearby_and_shuts_for_each_alone() {
    let (mut rig, ann, bob) = beside(Doors::Personal, "oak_door[facing=east]");
    assert!(!gets_through(&mut rig, &bob));
    rig.say(&bob, FromClientPlay::TeleportAccepted(2));
    click(&mut rig, &ann, AT);
    for (heard, sounds) in [(ann.heard(), 0), (bob.heard(), 1)] {
        assert!(shows(&heard, "oak_door[facing=east,open=true,half=lower]"));
        assert!(shows(&heard, "oak_door[facing=east,open=true,half=upper]"));
        assert_eq!(heard.count("sound"), sounds);
    }
    click(&mut rig, &ann, AT);
    assert!(shows(&ann.heard(), "oak_door[facing=east]"));
    rig.tick(2 * DOOR_RESET_TICKS);
    assert_eq!(bob.heard().count("block_update"), 0);
    assert!(gets_through(&mut rig, &bob) && !gets_through(&mut rig, &ann));

    rig.walk(&bob, BEYOND + 4.0 * DVec3::X);
    rig.tick(1);
    let heard = bob.heard();
    assert!(shows(&heard, "oak_door[facing=east,half=upper]") && heard.count("sound") == 1);
    assert_eq!(rig.stage(|stage| stage.block(AT)), state("oak_door[facing=east]"));
}

#[test]
fn a_personal_trapdoor_moves_for_nobody_else_and_gives_way_to_the_world() {
    let (mut rig, ann, bob) = beside(Doors::Personal, "oak_trapdoor");
    click(&mut rig, &ann, AT);
    assert!(shows(&ann.heard(), "oak_trapdoor[open=true]"));
    assert!(bob.heard().names().is_empty());
    rig.stage(|stage| stage.set_block(AT, state("glass")));
    assert!(shows(&ann.heard(), "glass"));
}

#[test]
fn sneaking_with_something_in_hand_moves_no_door() {
    let (mut rig, ann, _) = beside(Doors::Shared, "oak_fence_gate");
    rig.say(&ann, FromClientPlay::Keys(Keys { sneak: true, ..Keys::default() }));
    click(&mut rig, &ann, AT);
    rig.avatar(&ann, |avatar| avatar.inventory.offhand = Some(Item::new(item!("compass"))));
    click(&mut rig, &ann, AT);
    assert_eq!(rig.inputs(), [Input::UseDoor(AT), Input::UseBlock(AT)]);
}

/// The acknowledgement also undoes what a client predicted elsewhere, as for a bed's other half.
#[test]
fn whatever_else_a_click_seems_to_change_is_put_back() {
    for name in
        ["lever", "oak_button", "chest", "barrel", "red_bed", "oak_sign", "cake", "repeater"]
    {
        let (mut rig, ann, bob) = beside(Doors::Shared, name);
        click(&mut rig, &ann, AT);
        let heard = ann.heard();
        assert!(shows(&heard, name) && heard.in_order(&["block_update", "block_changed_ack"]));
        assert!(bob.heard().names().is_empty());
        assert_eq!(rig.stage(|stage| stage.block(AT)), state(name));
    }
}

#[test]
fn a_plate_is_reported_once_however_fast_it_is_crossed() {
    let (mut rig, ann, _) = beside(Doors::Fixed, "light_weighted_pressure_plate");
    let step = Input::StepOnPlate(AT, state("light_weighted_pressure_plate"));
    let mut along = |path: &[(f64, f64)]| {
        path.iter().for_each(|&(x, y)| rig.walk(&ann, SPAWN + DVec3::new(x, y, 0.0)));
        rig.inputs()
    };
    assert_eq!(along(&[(0.2, 0.0)]), []);
    assert_eq!(along(&[(0.5, 0.0), (1.0, 0.0), (2.0, 0.0), (2.5, 0.0)]), [step]);
    assert_eq!(along(&[(0.0, 0.0), (-0.5, 0.0)]), [step]);
    assert_eq!(along(&[(0.0, 0.42), (1.0, 1.0), (2.0, 0.4), (2.5, 0.0)]), []);
}

#[test]
fn a_jump_from_a_block_that_has_just_gone_is_allowed() {
    let (mut rig, ann, _) = beside(Doors::Fixed, "stone");
    rig.stage(|stage| stage.set_block(AT, Block::AIR));
    for (x, y) in [(0.0, 1.2), (1.0, 1.0), (1.0, 2.25)] {
        rig.walk(&ann, SPAWN + DVec3::new(x, y, 0.0));
    }
    assert_eq!(rig.avatar(&ann, |avatar| avatar.position().y), SPAWN.y + 2.25);
}
