use glam::{IVec2, IVec3};
use proptest::{collection::vec, prelude::*};
use vestibule_model::{BiomeId, Dimension, DimensionId, ItemKind, Sky, block};

use super::*;
use crate::decode::{Decoded, Reader};
use crate::testing::{body_in, version};
use crate::{Change, LightProfile};

const HEIGHT: usize = 48;
const DECLARED_BIOMES: usize = 16;
const ANY: usize = usize::MAX;

/// A chunk as a client holds it, indexed by `y << 8 | z << 4 | x`.
#[derive(Default)]
struct Received {
    heightmaps: Vec<Vec<u16>>,
    counts: Vec<[i16; 2]>,
    blocks: Vec<u16>,
    biomes: Vec<u16>,
    block_entities: Vec<[u8; 5]>,
    sky: Vec<u8>,
    lamps: Vec<u8>,
}

fn empty() -> Chunk {
    let dimension = DimensionId::new(0, &Dimension::new("test", HEIGHT as u16, Sky::Day));
    Chunk::new(IVec2::ZERO, dimension, BiomeId::new(0))
}

fn position(index: usize) -> IVec3 {
    IVec3::new(index as i32 & 15, index as i32 >> 8, index as i32 >> 4 & 15)
}

fn blocks_of(chunk: &Chunk) -> Vec<Block> {
    (0..HEIGHT << 8).map(|index| chunk.get(position(index))).collect()
}

/// Among copies of itself.
fn light_of(chunk: &Chunk) -> ChunkLight {
    let profile = LightProfile::of(chunk);
    ChunkLight::new(chunk.position(), |_| &profile)
}

fn receive(minor: i32, chunk: &Chunk) -> Decoded<Received> {
    let protocol = version(minor);
    let bytes = body_in(minor, ClientboundPlay::LevelChunkWithLight, |out| {
        out.chunk(chunk, &light_of(chunk), DECLARED_BIOMES)
    });
    let (mut body, mut got) = (Reader::new(&bytes), Received::default());
    body.u64()?;
    got.heightmaps = body.list(ANY, |body| {
        let (_kind, longs) = (body.varint()?, body.varint()?);
        assert_eq!(longs, 26);
        unpack(body, 6, 256)
    })?;
    let mut sections = Reader::new(body.prefixed()?);
    for _ in 0..HEIGHT / 16 {
        got.counts.push([sections.i16()?, sections.i16()?]);
        got.blocks.extend(container(&mut sections, 4096, 4..=8, if minor < 3 { 15 } else { 16 })?);
        got.biomes = container(&mut sections, if minor < 4 { 64 } else { 4096 }, 1..=3, 7)?;
    }
    sections.finish()?;
    got.block_entities = body.list(ANY, Reader::array)?;

    let mut mask = || match protocol.has(Change::ByteBitSets) {
        true => Ok(body.prefixed()?.iter().rfold(0, |mask, byte| mask << 8 | u64::from(*byte))),
        false => Ok(body.list(1, Reader::u64)?.pop().unwrap_or(0)),
    };
    let (sky, lamps, no_sky, no_lamps) = (mask()?, mask()?, mask()?, mask()?);
    got.sky = light(&mut body, sky, no_sky, 15)?;
    got.lamps = light(&mut body, lamps, no_lamps, 0)?;
    body.finish().map(|()| got)
}

fn container(
    body: &mut Reader<'_>,
    size: usize,
    indexed: std::ops::RangeInclusive<usize>,
    direct: usize,
) -> Decoded<Vec<u16>> {
    match usize::from(body.u8()?) {
        0 => Ok(vec![body.varint()? as u16; size]),
        bits if bits == direct => unpack(body, bits, size),
        bits => {
            assert!(indexed.contains(&bits));
            let palette = body.list(1 << bits, Reader::varint)?;
            let id = |index| palette[usize::from(index)] as u16;
            Ok(unpack(body, bits, size)?.into_iter().map(id).collect())
        }
    }
}

fn unpack(body: &mut Reader<'_>, bits: usize, size: usize) -> Decoded<Vec<u16>> {
    let mut values = Vec::new();
    while values.len() < size {
        let long = body.u64()?;
        values.extend((0..64 / bits).map(|at| ((long >> (at * bits)) % (1 << bits)) as u16));
    }
    values.truncate(size);
    Ok(values)
}

fn light(body: &mut Reader<'_>, lit: u64, dark: u64, unsent: u8) -> Decoded<Vec<u8>> {
    let mut arrays = body.list(ANY, Reader::prefixed)?.into_iter();
    assert_eq!((arrays.len(), lit & dark), (lit.count_ones() as usize, 0));
    let section = |bit: usize| match (lit >> bit & 1, dark >> bit & 1) {
        (1, _) => arrays.next().unwrap().iter().flat_map(|two| [two & 15, two >> 4]).collect(),
        (_, 1) => vec![0; 4096],
        _ => vec![unsent; 4096],
    };
    Ok((1..=HEIGHT / 16).flat_map(section).collect())
}

fn height(blocks: &[Block], column: usize, counts: impl Fn(Block) -> bool) -> usize {
    (0..HEIGHT).rfind(|y| counts(blocks[y << 8 | column])).map_or(0, |y| y + 1)
}

fn boxes() -> impl Strategy<Value = Chunk> {
    let names =
        ["stone", "stone", "air", "water", "glass", "poppy", "torch", "glowstone", "magma_block"];
    let corner = || (-4..16, 0..30, -4..16).prop_map(IVec3::from);
    let size = (0..20, 0..12, 0..20).prop_map(IVec3::from);
    vec((corner(), size, prop::sample::select(names.to_vec())), 0..12).prop_map(|boxes| {
        let mut chunk = empty();
        for (min, size, name) in boxes {
            chunk.fill(min, min + size, name.parse().unwrap());
        }
        chunk
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn a_client_gets_the_blocks_their_counts_and_their_heights(minor in 1..=4, chunk in boxes()) {
        let (got, blocks) = (receive(minor, &chunk).unwrap(), blocks_of(&chunk));
        prop_assert!(got.blocks.iter().copied().eq(blocks.iter().map(|block| version(minor).state_id(*block))));
        for (counts, section) in got.counts.iter().zip(blocks.chunks(4096)) {
            let count = |test: fn(Block) -> bool| section.iter().filter(|block| test(**block)).count() as i16;
            prop_assert_eq!(*counts, [count(|block| !block.is_air()), count(Block::is_fluid)]);
        }
        for column in 0..256 {
            let surface = height(&blocks, column, |block| !block.is_air());
            let floor = height(&blocks, column, |block| block.is_solid() || block.is_fluid());
            prop_assert_eq!([0, 1].map(|map| usize::from(got.heightmaps[map][column])), [surface, floor]);
        }
    }

    #[test]
    fn a_client_gets_the_light(minor in 1..=4, chunk in boxes()) {
        let (got, light) = (receive(minor, &chunk).unwrap(), light_of(&chunk));
        let sent = (0..HEIGHT << 8).map(|index| light.at(position(index)));
        prop_assert!(sent.eq(got.sky.into_iter().zip(got.lamps)));
    }
}

#[test]
fn palettes_of_every_size_survive() {
    let variety: Vec<Block> = ItemKind::all().filter_map(|item| item.name().parse().ok()).collect();
    let sizes = [(1, 1), (2, 2), (16, 3), (17, 8), (256, 9), (257, 16)];
    for (minor, (blocks, biomes)) in (1..=3).flat_map(|minor| sizes.map(|size| (minor, size))) {
        let mut chunk = empty();
        (0..4096).for_each(|index| chunk.set(position(index), variety[index % blocks]));
        (0..16).for_each(|cell| {
            chunk.set_biome(cell % 4 * 4, cell / 4 * 4, BiomeId::new(cell as u16 % biomes))
        });
        let (got, first_biome) = (receive(minor, &chunk).unwrap(), 64 + minor as u16);
        assert!(
            got.blocks
                .into_iter()
                .eq(blocks_of(&chunk).into_iter().map(|it| version(minor).state_id(it))),
            "{blocks}"
        );
        assert!(
            got.biomes.into_iter().eq((0..64).map(|cell| first_biome + cell % 16 % biomes)),
            "{biomes}"
        );
    }
}

#[test]
fn an_undeclared_biome_becomes_one_that_the_client_has() {
    let mut chunk = empty();
    chunk.set_biome(0, 0, BiomeId::new(500));
    assert_eq!(usize::from(receive(1, &chunk).unwrap().biomes[0]), 65 + DECLARED_BIOMES - 1);
}

#[test]
fn a_chest_gets_the_block_entity_that_draws_it() {
    let mut chunk = empty();
    chunk.set(IVec3::new(3, 20, 5), block!("chest"));
    chunk.set(IVec3::new(4, 20, 5), block!("piston_head"));
    assert_eq!(receive(1, &chunk).unwrap().block_entities, [[0x35, 0, 20, 1, 0]]);
    chunk.set(IVec3::ZERO, block!("red_bed"));
    assert_eq!([1, 2].map(|minor| receive(minor, &chunk).unwrap().block_entities.len()), [2, 1]);
}

#[test]
fn where_each_block_has_a_biome_a_chunk_has_at_most_eight() {
    let mut chunk = empty();
    (0..16).for_each(|cell| chunk.set_biome(cell % 4 * 4, cell / 4 * 4, BiomeId::new(cell as u16)));
    let biomes = receive(4, &chunk).unwrap().biomes;
    let at = |x: usize, y: usize, z: usize| biomes[y << 8 | z << 4 | x] - 67;
    assert_eq!([at(3, 0, 3), at(4, 9, 0), at(15, 15, 7), at(0, 0, 8)], [0, 1, 7, 0]);
}
