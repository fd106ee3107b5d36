use std::sync::Arc;

use vestibule_api::glam::IVec3;
use vestibule_api::{Block, Chunk, GameMode, Scene, block};
use vestibule_model::{BlockEntity, ChunkExt, HeadOwner};
use vestibule_wire::{DigStage, FromClientPlay};

use super::rig::{Client, Rig, SPAWN};

const HEAD: IVec3 = IVec3::new(9, 4, 8);
const DATA: &str = "block_entity_data";

fn beside_a_head(rig: &mut Rig) -> Client {
    let ann = rig.join("Ann");
    rig.stage(|stage| {
        let terrain = |chunk: &mut Chunk| {
            chunk.fill(IVec3::MIN, IVec3::MAX.with_y(3), block!("stone"));
            chunk.set(HEAD, block!("player_head"));
            chunk.set_block_entity(
                HEAD,
                Arc::new(BlockEntity::Head(HeadOwner::Name("Notch".into()))),
            );
        };
        stage.reshape(Scene::new(stage.scene().dimension, stage.scene().biome, terrain, SPAWN));
    });
    ann
}

fn names_notch(body: &&[u8]) -> bool {
    body.windows(5).any(|it| it == b"Notch")
}

#[test]
fn a_head_comes_with_its_chunk_and_again_when_it_is_put_back() {
    let mut rig = Rig::new();
    let ann = beside_a_head(&mut rig);
    assert!(ann.heard().bodies("level_chunk_with_light").iter().any(names_notch));
    rig.stage(|stage| stage.set_block(HEAD, Block::AIR));
    assert_eq!(ann.heard().count(DATA), 0);
    rig.stage(|stage| stage.set_block(HEAD, block!("player_wall_head")));
    let heard = ann.heard();
    assert!(heard.in_order(&["block_update", DATA]) && heard.bodies(DATA).iter().any(names_notch));
}

#[test]
fn a_head_that_a_client_only_thought_broken_gets_its_skin_back() {
    let mut rig = Rig::new();
    let ann = beside_a_head(&mut rig);
    rig.avatar(&ann, |avatar| avatar.mode = GameMode::Adventure);
    ann.heard();
    rig.say(&ann, FromClientPlay::Dig { stage: DigStage::Start, at: HEAD, sequence: 7 });
    rig.say(&ann, FromClientPlay::Dig { stage: DigStage::Finish, at: HEAD, sequence: 8 });
    rig.tick(1);
    assert!(ann.heard().in_order(&["block_update", "block_changed_ack", DATA]));
}
