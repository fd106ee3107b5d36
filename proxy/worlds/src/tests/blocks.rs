use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use vestibule_api::glam::{DVec3, IVec3};
use vestibule_api::{Block, Chunk, GameMode, Input, Item, Look, Scene, block, item};
use vestibule_wire::{DigStage, FromClientPlay};

use super::rig::{Client, Rig, SPAWN};
use crate::limits::CHUNK_BACKLOG;

const CHUNK: &str = "level_chunk_with_light";
const FLOOR: IVec3 = IVec3::new(9, 3, 8);
const STONE: Block = block!("stone");

struct Gilded;

impl Look for Gilded {
    fn block(&self, _: IVec3, actual: Block) -> Block {
        if actual.is_air() { actual } else { block!("gold_block") }
    }
}

fn miner(rig: &mut Rig) -> Client {
    let ann = rig.join("Ann");
    rig.avatar(&ann, |avatar| {
        avatar.mode = GameMode::Survival;
        avatar.inventory.hotbar[0] = Some(Item::new(item!("diamond_pickaxe")));
    });
    ann.heard();
    ann
}

/// The first chunk that a newcomer is sent.
fn first_chunk(rig: &mut Rig, name: &str) -> Vec<u8> {
    let client = rig.connect(name);
    rig.tick(2);
    rig.say(&client, FromClientPlay::Loaded);
    client.heard().bodies(CHUNK)[0].to_vec()
}

fn dig(stage: DigStage, at: IVec3) -> FromClientPlay {
    FromClientPlay::Dig { stage, at, sequence: 7 }
}

#[test]
fn chunks_wait_for_the_client_and_for_the_socket() {
    let mut rig = Rig::new();
    let ann = rig.connect("Ann");
    rig.tick(10);
    assert_eq!(ann.heard().count(CHUNK), 9);
    rig.say(&ann, FromClientPlay::ChunkBatchReceived { chunks_per_tick: 64.0 });
    ann.socket.backlog.store(CHUNK_BACKLOG, Relaxed);
    rig.tick(10);
    assert_eq!(ann.heard().count(CHUNK), 0);
    ann.socket.backlog.store(0, Relaxed);
    rig.tick(10);
    assert_eq!(ann.heard().count(CHUNK), 40);
}

#[test]
fn a_busy_thread_makes_one_chunk_a_tick_for_each_in_turn() {
    let mut rig = Rig::new();
    let clients = [rig.connect("Ann"), rig.connect("Bob"), rig.connect("Cy")];
    for now in 1..=4 {
        rig.shard.tick(now);
        rig.shard.stream(now, || false);
    }
    assert_eq!(clients.map(|client| client.heard().count(CHUNK)), [1; 3]);
}

#[test]
fn a_far_teleport_brings_its_ground_and_drops_the_rest() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    rig.avatar(&ann, |avatar| avatar.teleport(SPAWN + 500.0 * DVec3::X));
    let heard = ann.heard();
    assert!(heard.in_order(&["set_chunk_cache_center", CHUNK, "player_position"]));
    assert_eq!(heard.count("forget_level_chunk"), 49);
}

#[test]
fn a_latecomer_gets_the_changed_chunk_and_not_the_shared_one() {
    let mut rig = Rig::new();
    let before = first_chunk(&mut rig, "Ann");
    assert_eq!(first_chunk(&mut rig, "Bob"), before);
    rig.stage(|stage| stage.set_block(FLOOR, Block::AIR));
    assert_ne!(first_chunk(&mut rig, "Cy"), before);
}

#[test]
fn a_latecomer_gets_the_light_of_a_lamp_that_was_put_next_door() {
    let mut rig = Rig::new();
    first_chunk(&mut rig, "Ann");
    let before = first_chunk(&mut rig, "Bob");
    rig.stage(|stage| stage.set_block(FLOOR.with_x(16), block!("glowstone")));
    assert_ne!(first_chunk(&mut rig, "Cy"), before);
}

#[test]
fn chunks_are_sent_again_only_where_the_client_cannot_relight_them() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    // The client has the chunks from -3 to 3.
    let mut resent_after = |chunk_x: i32, blocks: i32| {
        rig.stage(move |stage| {
            for index in 0..blocks {
                let at = IVec3::new(chunk_x * 16 + index % 16, 4 + index / 256, index / 16 % 16);
                stage.set_block(at, block!("glowstone"));
            }
        });
        rig.tick(3);
        ann.heard().count(CHUNK)
    };
    let single_lamps = [2, 3, 4, 5].map(|chunk_x| resent_after(chunk_x, 1));
    assert_eq!((single_lamps, resent_after(-2, 3000)), ([0, 6, 3, 0], 9));
}

#[test]
fn each_chunk_is_made_once_though_it_lights_eight_others() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    let made = Arc::new(AtomicUsize::new(0));
    let counter = made.clone();
    rig.stage(move |stage| {
        // Those at the spawn are also made for the checks on movement.
        let terrain = move |chunk: &mut Chunk| {
            counter.fetch_add((chunk.position().x != 0).into(), Relaxed);
        };
        let (dimension, biome) = (stage.scene().dimension, stage.scene().biome);
        stage.reshape(Scene::new(dimension, biome, terrain, SPAWN));
    });
    rig.tick(10);
    assert_eq!((ann.heard().count(CHUNK), made.load(Relaxed)), (49, 8 * 9));
}

#[test]
fn a_look_is_one_viewers_own() {
    let mut rig = Rig::new();
    let (ann, bob) = (rig.join("Ann"), rig.join("Bob"));
    rig.avatar(&ann, |avatar| avatar.set_look(Some(Arc::new(Gilded))));
    rig.tick(5);
    assert_eq!((ann.heard().count(CHUNK), bob.heard().count(CHUNK)), (49, 0));
    rig.stage(|stage| stage.set_block(FLOOR + IVec3::Y, STONE));
    assert_ne!(ann.heard().bodies("block_update")[0], bob.heard().bodies("block_update")[0]);
}

#[test]
fn changes_go_by_section_and_only_for_chunks_held() {
    let mut rig = Rig::new();
    let ann = rig.join("Ann");
    rig.stage(|stage| [8, 9, 9, 900].map(|x| stage.set_block(FLOOR.with_x(x), Block::AIR)));
    assert_eq!(ann.heard().names(), ["section_blocks_update"]);
}

#[test]
fn an_honest_dig_is_a_change_and_then_its_acknowledgement() {
    let mut rig = Rig::new();
    let ann = miner(&mut rig);
    rig.say(&ann, dig(DigStage::Start, FLOOR));
    rig.tick(6);
    ann.heard();
    rig.say(&ann, dig(DigStage::Finish, FLOOR));
    rig.tick(1);
    assert_eq!(rig.inputs(), [Input::Dig(FLOOR, STONE)]);
    let heard = ann.heard();
    assert_eq!(heard.names(), ["block_update", "block_changed_ack"]);
    assert_eq!(heard.bodies("block_update")[0][8..], [0]);
    assert_eq!(heard.bodies("block_changed_ack"), [[7]]);
}

#[test]
fn others_see_the_cracks_grow_and_the_block_burst() {
    let mut rig = Rig::new();
    let (ann, bob) = (miner(&mut rig), rig.join("Bob"));
    rig.say(&ann, dig(DigStage::Start, FLOOR));
    rig.tick(4);
    rig.say(&ann, dig(DigStage::Finish, FLOOR));
    rig.tick(3);
    let (hers, his) = (ann.heard(), bob.heard());
    let stages: Vec<_> = his.bodies("block_destruction").iter().map(|body| body[9]).collect();
    assert_eq!(stages, [3, 5, 7, 8, u8::MAX]);
    assert_eq!((his.count("level_event"), hers.count("level_event")), (1, 0));
}

#[test]
fn players_far_apart_keep_their_ground_from_being_made_again() {
    let mut rig = Rig::new();
    let clients: Vec<_> = (0..20).map(|number| rig.join(&format!("P{number}"))).collect();
    let made = Arc::new(AtomicUsize::new(0));
    let counter = made.clone();
    let counts = rig.stage(move |stage| {
        let terrain = move |_: &mut Chunk| _ = counter.fetch_add(1, Relaxed);
        let (dimension, biome) = (stage.scene().dimension, stage.scene().biome);
        stage.set_scene(Scene::new(dimension, biome, terrain, SPAWN));
        [(); 3].map(|()| {
            (0..clients.len() as i32).for_each(|x| _ = stage.block(IVec3::X * 64 * x));
            made.load(Relaxed)
        })
    });
    assert_eq!(counts, [20; 3]);
}

#[test]
fn a_hasty_dig_is_put_back_until_its_time() {
    let mut rig = Rig::new();
    let ann = miner(&mut rig);
    rig.say(&ann, dig(DigStage::Start, FLOOR));
    rig.say(&ann, dig(DigStage::Finish, FLOOR));
    rig.tick(4);
    assert_eq!(rig.inputs(), []);
    assert_eq!(ann.heard().bodies("block_update")[0][8..], [1]);
    rig.tick(1);
    assert_eq!(rig.inputs(), [Input::Dig(FLOOR, STONE)]);
}

#[test]
fn nothing_is_dug_out_of_reach_or_in_adventure_mode() {
    let mut rig = Rig::new();
    let (ann, bob) = (miner(&mut rig), rig.join("Bob"));
    for (client, at) in [(&ann, FLOOR.with_x(20)), (&bob, FLOOR)] {
        rig.say(client, dig(DigStage::Start, at));
        rig.tick(160);
        rig.say(client, dig(DigStage::Finish, at));
        rig.tick(1);
        assert_eq!(client.heard().count("block_changed_ack"), 2);
    }
    assert_eq!(rig.inputs(), []);
}

#[test]
fn a_right_click_is_one_input_and_what_it_placed_is_taken_back() {
    let mut rig = Rig::new();
    let ann = miner(&mut rig);
    for main_hand in [true, false] {
        rig.say(
            &ann,
            FromClientPlay::UseBlock { at: FLOOR, face: IVec3::Y, main_hand, sequence: 1 },
        );
        rig.say(&ann, FromClientPlay::UseItem { main_hand, sequence: 2 });
    }
    rig.tick(4);
    assert!(ann.heard().in_order(&["container_set_content", "block_update", "block_changed_ack"]));
    for main_hand in [true, false] {
        rig.say(&ann, FromClientPlay::UseItem { main_hand, sequence: 3 });
    }
    assert_eq!(rig.inputs(), [Input::UseBlock(FLOOR), Input::UseItem]);
}
