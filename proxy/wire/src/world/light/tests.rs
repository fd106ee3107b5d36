use std::collections::{HashMap, VecDeque};

use proptest::{collection::vec, prelude::*};
use vestibule_model::{
    BiomeId, Block, BlockExt, COVERED, Chunk, Dimension, DimensionId, Sky, block,
};

use super::*;

/// The nine chunks around the origin, and the open sky that light can cross above them.
const MIN: IVec3 = IVec3::new(-16, 0, -16);
const SIZE: IVec3 = IVec3::new(48, 48, 48);
const HEIGHT: u16 = 32;

type Boxes = [(IVec3, IVec3, Block)];

fn chunks(boxes: &Boxes) -> HashMap<IVec2, Chunk> {
    let dimension = DimensionId::new(0, &Dimension::new("test", HEIGHT, Sky::Day));
    let chunk = |position| {
        let mut chunk = Chunk::new(position, dimension, BiomeId::new(0));
        boxes.iter().for_each(|&(min, size, block)| chunk.fill(min, min + size, block));
        (position, chunk)
    };
    ChunkLight::sources(IVec2::ZERO).map(chunk).into()
}

fn light(chunks: &HashMap<IVec2, Chunk>) -> ChunkLight {
    let profiles: HashMap<_, _> =
        chunks.iter().map(|(at, it)| (at, LightProfile::of(it))).collect();
    ChunkLight::new(IVec2::ZERO, |position| &profiles[&position])
}

fn position(index: usize) -> IVec3 {
    MIN + IVec3::new(index as i32 % 48, index as i32 / (48 * 48), index as i32 / 48 % 48)
}

fn is_sealed(low: Block, high: Block, axis: usize) -> bool {
    low.light_cover()[axis][1] | high.light_cover()[axis][0] == COVERED
}

/// The obvious way, a block at a time.
fn spread_slowly(blocks: &[Block], mut levels: Vec<u8>) -> Vec<u8> {
    let mut queue: VecDeque<_> = (0..levels.len()).filter(|&index| levels[index] > 1).collect();
    while let Some(from) = queue.pop_front() {
        for (axis, stride) in [1, 48 * 48, 48].into_iter().enumerate() {
            let along = from / stride % 48;
            let neighbours =
                [(along > 0).then(|| from - stride), (along < 47).then(|| from + stride)];
            for to in neighbours.into_iter().flatten() {
                if levels[to] + 1 < levels[from]
                    && !blocks[to].blocks_light()
                    && !is_sealed(blocks[from.min(to)], blocks[from.max(to)], axis)
                {
                    levels[to] = levels[from] - 1;
                    queue.push_back(to);
                }
            }
        }
    }
    levels
}

fn boxes() -> impl Strategy<Value = Vec<(IVec3, IVec3, Block)>> {
    let names = [
        "stone",
        "stone",
        "air",
        "water",
        "glass",
        "oak_leaves",
        "snow",
        "oak_slab",
        "oak_slab[type=top]",
        "oak_stairs[facing=east]",
        "oak_stairs[half=top]",
    ];
    let lamps = ["torch", "soul_lantern", "glowstone", "magma_block", "enchanting_table"];
    let of = |names: &[&str], side: i32, height: i32| {
        let corner = (-20..30, -2..32, -20..30).prop_map(IVec3::from);
        let size = (0..side, 0..height, 0..side).prop_map(IVec3::from);
        let blocks: Vec<Block> = names.iter().map(|name| name.parse().unwrap()).collect();
        vec((corner, size, prop::sample::select(blocks)), 0..12)
    };
    let ground = (-1..20).prop_map(|depth| (MIN, SIZE.with_y(depth), block!("stone")));
    (ground, of(&names, 40, 8), of(&lamps, 2, 2))
        .prop_map(|(ground, boxes, lamps)| [vec![ground], boxes, lamps].concat())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn light_is_what_a_plain_flood_over_nine_chunks_gives(boxes in boxes()) {
        let chunks = chunks(&boxes);
        let cells = || (0..SIZE.element_product() as usize).map(position);
        let blocks: Vec<_> = cells().map(|at| chunks[&Chunk::containing(at)].get(at)).collect();
        let mut sky = vec![FULL; blocks.len()];
        for index in (0..blocks.len() - 48 * 48).rev() {
            let shades = [block!("water"), block!("oak_leaves")].contains(&blocks[index]);
            let is_roofed = is_sealed(blocks[index], blocks[index + 48 * 48], 1);
            sky[index] = if shades || is_roofed || blocks[index].blocks_light() { 0 } else { sky[index + 48 * 48] };
        }
        let sky = spread_slowly(&blocks, sky);
        let lamps = spread_slowly(&blocks, blocks.iter().map(|it| it.light_emitted()).collect());

        let light = light(&chunks);
        for (index, at) in cells().enumerate().filter(|(_, at)| Chunk::containing(*at) == IVec2::ZERO) {
            prop_assert_eq!(light.at(at), (sky[index], lamps[index]), "at {}", at);
        }
    }
}

#[test]
fn a_lamp_on_a_tower_next_door_lights_the_air_over_an_empty_chunk() {
    let light = light(&chunks(&[(IVec3::new(-1, 31, 4), IVec3::ZERO, block!("glowstone"))]));
    assert_eq!([31, 44, 45].map(|y| light.at(IVec3::new(0, y, 4))), [(15, 14), (15, 1), (15, 0)]);
}

fn state(text: &str) -> Block {
    text.parse().unwrap()
}

#[test]
fn a_roof_of_slabs_is_lit_on_top_and_dark_beneath() {
    let sky_under = |roof| {
        let light = light(&chunks(&[(MIN.with_y(10), SIZE.with_y(0), state(roof))]));
        [11, 10, 9, 8].map(|y| light.at(IVec3::new(8, y, 8)).0)
    };
    assert_eq!(sky_under("oak_slab"), [15, 15, 0, 0]);
    assert_eq!(sky_under("oak_stairs"), [15, 15, 0, 0]);
    assert_eq!(sky_under("oak_slab[type=top]"), [15, 0, 0, 0]);
    assert_eq!(sky_under("oak_slab[type=double]"), [15, 0, 0, 0]);
    assert_eq!(sky_under("glass"), [15; 4]);
    assert_eq!(sky_under("oak_leaves"), [15, 14, 13, 12]);
}

#[test]
fn two_halves_on_either_side_of_a_chunks_border_seal_a_tunnel() {
    let lamplight_past = |second| {
        let light = light(&chunks(&[
            (MIN, SIZE.with_y(20), block!("stone")),
            (IVec3::new(-2, 5, 0), IVec3::X * 4, Block::AIR),
            (IVec3::new(-2, 5, 0), IVec3::ZERO, state("candle[candles=4,lit=true]")),
            (IVec3::new(-1, 5, 0), IVec3::ZERO, block!("oak_slab")),
            (IVec3::new(0, 5, 0), IVec3::ZERO, state(second)),
        ]));
        light.at(IVec3::new(1, 5, 0)).1
    };
    assert_eq!(["oak_slab", "oak_slab[type=top]"].map(lamplight_past), [9, 0]);
}
