use std::sync::Arc;

use glam::{IVec2, IVec3};
use serde_json::{Value, json};
use uuid::Uuid;
use vestibule_model::{
    BannerLayer, BiomeId, BlockEntity, Color, Dimension, DimensionId, Dye, HeadOwner, SignSide,
    Sky, Text, block,
};

use super::*;
use crate::decode::{Decoded, Reader};
use crate::protocol::BuiltIn;
use crate::testing::{body_in, version};
use crate::{LightProfile, Limits, nbt};

const AT: IVec3 = IVec3::new(-13, -60, 21);

fn empty() -> Chunk {
    let dimension = Dimension::new("test", 432, Sky::Day).starting_at(-80);
    Chunk::new(IVec2::new(-1, 1), DimensionId::new(0, &dimension), BiomeId::new(0))
}

fn with(block: Block, entity: BlockEntity) -> Chunk {
    let mut chunk = empty();
    chunk.set(AT, block);
    chunk.set_block_entity(AT, Arc::new(entity));
    chunk
}

fn packet(minor: i32, chunk: &Chunk) -> Vec<u8> {
    let profile = LightProfile::of(chunk);
    let light = ChunkLight::new(chunk.position(), |_| &profile);
    body_in(minor, ClientboundPlay::LevelChunkWithLight, |out| out.chunk(chunk, &light, 1))
}

/// The position, kind and data of each block entity in a chunk's packet.
fn listed(minor: i32, chunk: &Chunk) -> Decoded<Vec<(IVec3, &'static str, Value)>> {
    let bytes = packet(minor, chunk);
    let mut body = Reader::new(&bytes);
    body.u64()?;
    body.list(2, |body| body.varint().and_then(|_| body.list(usize::MAX, Reader::u64)))?;
    body.prefixed()?;
    body.list(usize::MAX, |body| {
        let (xz, y, kind) = (i32::from(body.u8()?), body.i16()?, body.varint()?);
        let at = chunk.min().with_y(y.into()) + IVec3::new(xz >> 4, 0, xz & 15);
        Ok((at, version(minor).name_in(BuiltIn::BlockEntityType, kind).unwrap(), nbt::read(body)?))
    })
}

fn sign() -> BlockEntity {
    let blank = SignSide { lines: Default::default(), color: Dye::BLACK, is_glowing: false };
    let mut front =
        SignSide { color: Dye::numbered(5).unwrap(), is_glowing: true, ..blank.clone() };
    front.lines[1] = Text::plain("Hi").color(Color::RED);
    BlockEntity::Sign(Box::new([front, blank]))
}

#[test]
fn signs_heads_and_banners_come_with_their_looks_in_every_version() {
    let no_text = json!({"text": ""});
    let sign_data = json!({
        "front_text": {
            "messages": [no_text, {"text": "Hi", "color": "#ff5555"}, no_text, no_text],
            "color": "lime",
            "has_glowing_text": true,
        },
        "back_text": {"messages": vec![&no_text; 4], "color": "black", "has_glowing_text": false},
        "is_waxed": true,
    });
    let head = |owner, profile| {
        (block!("player_head"), BlockEntity::Head(owner), "skull", json!({"profile": profile}))
    };
    let cases = [
        (block!("oak_wall_sign"), sign(), "sign", sign_data.clone()),
        (block!("poplar_hanging_sign"), sign(), "hanging_sign", sign_data),
        head(HeadOwner::Name("Ana".into()), json!({"name": "Ana"})),
        head(HeadOwner::Id(Uuid::from_u128(1 << 96 | 0xffff_ffff)), json!({"id": [1, 0, 0, -1]})),
        head(
            HeadOwner::Textures("e30=".into()),
            json!({"properties": [{"name": "textures", "value": "e30="}]}),
        ),
        (
            block!("red_wall_banner"),
            BlockEntity::Banner(vec![BannerLayer { pattern: "flow", color: Dye::BLACK }]),
            "banner",
            json!({"patterns": [{"pattern": "minecraft:flow", "color": "black"}]}),
        ),
    ];
    for (block, entity, kind, data) in cases {
        let chunk = with(block, entity);
        for minor in 1..=4 {
            assert_eq!(listed(minor, &chunk).unwrap(), [(AT, kind, data.clone())]);
            let update = body_in(minor, ClientboundPlay::BlockEntityData, |out| {
                out.block_entity(&chunk, AT)
            });
            assert_eq!(nbt::read(&mut Reader::new(&update[9..])).as_ref(), Ok(&data));
        }
    }
}

#[test]
fn a_block_gets_no_data_that_was_meant_for_another() {
    let chunk = with(block!("player_head"), sign());
    assert_eq!(listed(1, &chunk).unwrap(), [(AT, "skull", Value::Null)]);
}

#[test]
fn what_only_a_block_entity_draws_has_one_in_every_version() {
    let blocks = [
        ("waxed_exposed_copper_chest", "chest"),
        ("ender_chest", "ender_chest"),
        ("lime_shulker_box", "shulker_box"),
        ("bell", "bell"),
        ("decorated_pot", "decorated_pot"),
        ("dragon_wall_head", "skull"),
        ("lectern", "lectern"),
        ("soul_campfire", "campfire"),
        ("oxidized_copper_golem_statue", "copper_golem_statue"),
    ];
    let mut chunk = empty();
    for (rise, (name, _)) in (0..).zip(blocks) {
        chunk.set(AT + IVec3::Y * rise, name.parse().unwrap());
    }
    for minor in 1..=4 {
        let kinds = listed(minor, &chunk).unwrap().into_iter().map(|(_, kind, _)| kind);
        assert_eq!(Vec::from_iter(kinds), blocks.map(|(_, kind)| kind));
    }
}

#[test]
fn a_chunk_of_nothing_but_heads_fits_in_a_frame() {
    let mut chunk = empty();
    let (min, max) = (chunk.min(), chunk.max());
    chunk.fill(min, max, block!("player_head"));
    let head = Arc::new(BlockEntity::Head(HeadOwner::Textures("A".repeat(4096))));
    for (x, z) in chunk.columns() {
        (min.y..min.y + 4).for_each(|y| chunk.set_block_entity(IVec3::new(x, y, z), head.clone()));
    }
    assert!((1 << 20..Limits::PROTOCOL.frame).contains(&packet(4, &chunk).len()));
}
