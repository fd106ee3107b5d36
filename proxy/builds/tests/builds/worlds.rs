use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::write::ZlibEncoder;
use glam::{IVec3, dvec3, ivec3};
use lz4_java_wrc::Lz4BlockOutput;
use vestibule_builds::{Build, BuildSource};
use vestibule_model::{Block, block};

use crate::encode::{Sample, V1_21_4, V26_3, chunk_of, ints, positions};
use crate::nbt::{Tag, compound, gzip};

const GZIP: u8 = 1;
const ZLIB: u8 = 2;
pub(crate) const PLAIN: u8 = 3;
pub(crate) const LZ4: u8 = 4;
const EXTERNAL: u8 = 0x80;

pub(crate) fn pack(bytes: &[u8], compression: u8) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut writer: Box<dyn Write> = match compression & !EXTERNAL {
        GZIP => return gzip(bytes),
        ZLIB => Box::new(ZlibEncoder::new(&mut packed, flate2::Compression::fast())),
        LZ4 => Box::new(Lz4BlockOutput::new(&mut packed)),
        _ => Box::new(&mut packed),
    };
    writer.write_all(bytes).and_then(|()| writer.flush()).unwrap();
    drop(writer);
    packed
}

/// Adds a chunk to its region in `folder`. `section` is any of the chunk's.
pub(crate) fn store(folder: &Path, section: IVec3, compression: u8, mut packed: &[u8]) {
    fs::create_dir_all(folder).unwrap();
    let IVec3 { x, z, .. } = section;
    if compression & EXTERNAL != 0 {
        fs::write(folder.join(format!("c.{x}.{z}.mcc")), std::mem::take(&mut packed)).unwrap();
    }
    let path = folder.join(format!("r.{}.{}.mca", x.div_euclid(32), z.div_euclid(32)));
    let mut region = fs::read(&path).unwrap_or_else(|_| vec![0; 8192]);
    let location = (region.len() / 4096) << 8 | (packed.len() + 5).div_ceil(4096);
    let entry = (x.rem_euclid(32) + z.rem_euclid(32) * 32) as usize * 4;
    region[entry..entry + 4].copy_from_slice(&(location as u32).to_be_bytes());
    region.extend([&(packed.len() as u32 + 1).to_be_bytes()[..], &[compression], packed].concat());
    region.resize(region.len().next_multiple_of(4096), 0);
    fs::write(path, region).unwrap();
}

fn save(folder: &Path, section: IVec3, chunk: &Tag) {
    store(folder, section, ZLIB, &pack(&chunk.plain(), ZLIB));
}

/// A section of one block has no data.
fn filled(name: &str, level: i8) -> Tag {
    let states = compound!("palette" => Tag::list([compound!("Name" => name)]));
    let section = compound!("Y" => Tag::Byte(level), "block_states" => states);
    compound!("DataVersion" => 2860, "sections" => Tag::list([section]))
}

pub(crate) fn load(
    world: &Path,
    corners: [IVec3; 2],
    dimension: Option<&str>,
) -> Result<Build, String> {
    let source = BuildSource::world(world.to_str().unwrap(), corners, dimension);
    source.and_then(|source| source.load(Path::new(""))).map_err(|error| error.to_string())
}

#[test]
fn an_area_keeps_its_coordinates_across_regions_in_every_compression() {
    let world = tempfile::tempdir().unwrap();
    let samples = [(3, V1_21_4), (20, V26_3), (300, V1_21_4)]
        .map(|(kinds, version)| Sample::varied([16; 3], kinds).saved_by(version));
    let compressions = [GZIP, ZLIB, PLAIN, LZ4, ZLIB | EXTERNAL, LZ4 | EXTERNAL];
    for (index, compression) in (0..).zip(compressions) {
        let section = ivec3(index % 3 - 1, -4, index / 3 - 33);
        let chunk = samples[index as usize % 3].chunk(section).plain();
        store(&world.path().join("region"), section, compression, &pack(&chunk, compression));
    }
    let (min, max) = (ivec3(-5, -62, -515), ivec3(20, -55, -509));
    let build = load(world.path(), [max.with_y(min.y), min.with_y(max.y)], None).unwrap();
    assert_eq!((build.min(), build.max()), (min, max));
    for at in positions(build.size() + 2).map(|at| min - 1 + at) {
        let is_inside = at.clamp(min, max) == at;
        let saved = samples[((at.x >> 4) + 1) as usize].block(at & 15);
        assert_eq!(build.block(at), if is_inside { saved } else { Block::AIR }, "at {at}");
    }
    assert!(!build.block(max).is_air() && chunk_of(&build, max).get(max) == build.block(max));
}

#[test]
fn each_dimension_is_found_in_each_layout() {
    let root = tempfile::tempdir().unwrap();
    for (home, name) in [
        ("old", "stone"),
        ("old/DIM-1", "netherrack"),
        ("old/DIM1", "end_stone"),
        ("old/dimensions/pack/deep/mine", "coal_ore"),
        ("paper", "dirt"),
        ("paper/DIM-1", "bedrock"),
        ("paper_nether/DIM-1", "basalt"),
        ("paper_the_end/DIM1", "obsidian"),
        ("new/dimensions/minecraft/overworld", "sand"),
        ("new/dimensions/minecraft/the_nether", "soul_sand"),
        ("new/dimensions/minecraft/the_end", "purpur_block"),
    ] {
        save(&root.path().join(home).join("region"), IVec3::ZERO, &filled(name, 0));
    }
    for (world, dimension, name) in [
        ("old", None, "stone"),
        ("old", Some("Nether"), "netherrack"),
        ("old", Some("minecraft:the_end"), "end_stone"),
        ("old", Some("pack:deep/mine"), "coal_ore"),
        ("old/region", None, "stone"),
        ("paper/", Some("the_nether"), "basalt"),
        ("paper", Some("The End"), "obsidian"),
        ("paper_nether", None, "basalt"),
        ("new", Some("overworld"), "sand"),
        ("new", Some("nether"), "soul_sand"),
        ("new/dimensions/minecraft/the_end", None, "purpur_block"),
    ] {
        let build = load(&root.path().join(world), [IVec3::ONE; 2], dimension).unwrap();
        assert_eq!(build.block(IVec3::ONE).name(), name, "{world} {dimension:?}");
    }
    let error = load(&root.path().join("new"), [IVec3::ONE; 2], Some("pack:none")).unwrap_err();
    assert!(error.contains("no .mca region files for pack:none"), "{error}");
}

#[test]
fn only_what_is_in_the_area_is_counted_and_kept() {
    let world = tempfile::tempdir().unwrap();
    let sample = Sample::new([16; 3], |at| if at.y == 0 { "mod:tin_ore" } else { "oak_sign" });
    let sample = sample.with_entity(IVec3::ONE, compound!("Text1" => "in"));
    let sample = sample.with_entity(IVec3::splat(9), compound!("Text1" => "out"));
    save(&world.path().join("region"), IVec3::NEG_ONE, &sample.chunk(IVec3::NEG_ONE));
    fs::write(world.path().join("region/r.-2.-1.mca"), []).unwrap();
    let build = load(world.path(), [ivec3(-600, -16, -16), IVec3::splat(-14)], None).unwrap();
    assert_eq!(build.warnings(), ["there is no block `mod:tin_ore`, so 9 of it became `stone`"]);
    assert_eq!(build.sign(IVec3::splat(-15)).unwrap()[0], "in");
    assert_eq!(
        (build.sign(IVec3::splat(-7)), build.block(IVec3::splat(-16))),
        (None, block!("stone"))
    );
}

#[test]
fn players_appear_at_the_worlds_own_spawn() {
    let world = tempfile::tempdir().unwrap();
    save(&world.path().join("region"), IVec3::ZERO, &filled("stone", -4));
    let old = compound!("SpawnX" => 3, "SpawnY" => -48, "SpawnZ" => 12);
    let new = compound!("spawn" => compound!("pos" => ints(ivec3(3, -48, 12))));
    for level in [old, new] {
        fs::write(world.path().join("level.dat"), compound!("Data" => level).gzipped()).unwrap();
        let build = load(world.path(), [ivec3(0, -64, 0), ivec3(15, 319, 15)], None).unwrap();
        assert_eq!(build.spawn(), dvec3(3.5, -48.0, 12.5));
    }
}

#[test]
fn a_world_that_cannot_be_used_says_why() {
    let world = tempfile::tempdir().unwrap();
    let (regions, stone) = (world.path().join("region"), filled("stone", 0));
    let error = |x| load(world.path(), [ivec3(x * 16, 0, 0); 2], None).unwrap_err();
    assert!(error(0).contains("the folder that holds level.dat"));
    save(&regions, IVec3::X, &compound!("DataVersion" => 2730, "Level" => compound!()));
    store(&regions, IVec3::X * 2, ZLIB, &pack(&stone.plain(), ZLIB)[..20]);
    store(&regions, IVec3::X * 3, 127, &[]);
    store(&regions, IVec3::X * 4, ZLIB | EXTERNAL, &[]);
    fs::remove_file(regions.join("c.4.0.mcc")).unwrap();
    for (x, cause) in [
        (0, "it has no chunks in that area"),
        (1, "--forceUpgrade"),
        (2, "in the chunk at x = 32, z = 0: it is damaged"),
        (3, "its compression is none of the game's"),
        (4, "its file c.4.0.mcc is missing"),
        (2_000_000, "within 30000000"),
    ] {
        assert!(error(x).contains(cause), "{}", error(x));
    }
}
