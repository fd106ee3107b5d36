use std::fs;

use glam::{IVec3, ivec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use vestibule_builds::Build;

use crate::encode::{Sample, V1_21_4, V26_3, chunk_of, refusal};
use crate::nbt::{Tag, compound, gzip};
use crate::worlds::{LZ4, PLAIN, load, pack, store};

fn stone() -> Sample {
    Sample::new([1, 1, 1], |_| "stone")
}

#[test]
fn a_size_is_refused_by_what_it_declares() {
    let sponge = |x, y, z| {
        let file = stone().sponge_2().with("Width", Tag::Short(x)).with("Height", Tag::Short(y));
        file.with("Length", Tag::Short(z))
    };
    let far_apart = compound! {
        "a" => stone().litematic_region(IVec3::MIN, IVec3::ONE),
        "b" => stone().litematic_region(IVec3::MAX - 1, IVec3::ONE),
    };
    for file in [
        sponge(-1, -1, -1),
        sponge(2049, 1, 1),
        sponge(1, 385, 1),
        sponge(1024, 257, 1024),
        stone().structure().with("size", Tag::list([i32::MAX; 3])),
        stone().litematic().with("Regions", far_apart),
    ] {
        assert!(refusal(&file.gzipped()).contains("but a build is at most 2048 by 2048, 384 high"));
    }
    assert!(refusal(&sponge(1024, 256, 1024).gzipped()).contains("fewer blocks than its size"));
    let sparse = stone().sponge_2().with("Palette", compound!("minecraft:stone" => i32::MAX));
    assert!(refusal(&sparse.gzipped()).contains("more than 65536 states in a palette"));
}

#[test]
fn a_length_is_refused_before_any_of_it_is_inflated() {
    let field = |kind: u8, value: &[u8]| gzip(&[&[10, 0, 0, kind, 0, 1, b'a'], value].concat());
    for (bytes, cause) in [
        (field(7, &[0x10, 0, 0, 0]), "more than 256 MiB of data"),
        (field(12, &[0x7f, 0xff, 0xff, 0xff]), "more than 256 MiB of data"),
        (field(7, &[0xff; 4]), "a length is negative"),
        (field(9, &[10, 0x01, 0, 0, 0]), "more than 8388608 tags"),
        (field(9, &[0, 0, 0, 0, 9]), "no known type"),
        (field(9, &[9, 0, 0, 0, 1].repeat(100_000)), "more than 512 levels"),
        (gzip(&vec![0; 1 << 20]), "it is not a Sponge .schem"),
        (b"LZ4Block\x26\xff\xff\xff\x7f\x01\0\0\0\0\0\0\0".to_vec(), "it is cut short"),
    ] {
        assert!(refusal(&bytes).contains(cause), "{}", refusal(&bytes));
    }
}

#[test]
fn a_wrong_checksum_is_noticed() {
    let mut bytes = stone().sponge_2().gzipped();
    let checksum = bytes.len() - 8;
    bytes[checksum] ^= 1;
    assert!(refusal(&bytes).contains("it is damaged"));
}

/// With a sign, a head and a banner.
fn decorated(size: [i32; 3], version: i32) -> Sample {
    let states = ["oak_sign[rotation=2]", "player_head", "red_banner", "grass", "mod:tin_ore"];
    let line = compound!("text" => "§aé", "extra" => Tag::list([r#"{"text":"a"}"#]));
    let messages = Tag::list([line, r#"["a",{"text":"b"}]"#.into()]);
    let layer = compound!("Pattern" => "bo", "Color" => 3);
    Sample::new(size, |at| states[(at.x + at.y) as usize % 5])
        .saved_by(version)
        .with_entity(IVec3::ZERO, compound!("front_text" => compound!("messages" => messages)))
        .with_entity(
            IVec3::X,
            compound!("profile" => compound!("id" => Tag::Ints(vec![0x4000; 4]))),
        )
        .with_entity(IVec3::X * 2, compound!("Patterns" => Tag::list([layer])))
}

fn mutated(bytes: &[u8], rng: &mut Pcg32) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(0..bytes.len());
        let end = (at + 4).min(bytes.len());
        match rng.random_range(0..8) {
            0 => bytes.truncate(at + 1),
            1 => bytes[at..end].copy_from_slice(&i32::MIN.to_be_bytes()[..end - at]),
            2 => bytes[at..end].copy_from_slice(&i32::MAX.to_be_bytes()[..end - at]),
            3 => bytes[at] = rng.random_range(0..13),
            4 => bytes[at] = rng.random(),
            _ => bytes[at] ^= 1 << rng.random_range(0..8),
        }
    }
    bytes
}

/// Counts those that are refused and those that load.
fn try_out<E>(loaded: Result<Build, E>, counts: &mut [usize; 2]) {
    counts[usize::from(loaded.is_ok())] += 1;
    if let Ok(build) = loaded {
        let (at, block) = build.find(|_| true).next().unwrap();
        assert_eq!(chunk_of(&build, at).get(at), block);
        assert!(build.spawn().is_finite());
    }
}

#[test]
fn no_change_to_a_file_makes_it_panic() {
    let (mut rng, mut counts) = (Pcg32::seed_from_u64(1), [0; 2]);
    for version in [V1_21_4, V26_3] {
        for bytes in decorated([3, 3, 2], version).every_format().map(|file| file.plain()) {
            (0..600)
                .for_each(|_| try_out(Build::from_bytes(&mutated(&bytes, &mut rng)), &mut counts));
            for packed in [gzip(&bytes), pack(&bytes, LZ4)] {
                let damaged = (0..30).map(|_| mutated(&packed, &mut rng));
                damaged.for_each(|bytes| try_out(Build::from_bytes(&bytes), &mut counts));
            }
        }
    }
    assert!(counts.iter().all(|count| *count > 300), "{counts:?}");
}

#[test]
fn no_change_to_a_region_makes_it_panic() {
    let (mut rng, mut counts) = (Pcg32::seed_from_u64(2), [0; 2]);
    let world = tempfile::tempdir().unwrap();
    let path = world.path().join("r.0.0.mca");
    let chunk = decorated([16; 3], V26_3).chunk(IVec3::ZERO).without("sections");
    let states = compound! {
        "palette" => decorated([5, 1, 1], V26_3).listed_palette(),
        "data" => Tag::Longs(vec![0x4321; 256]),
    };
    let chunk = chunk.with("sections", Tag::list([compound!("Y" => 0, "block_states" => states)]));
    for round in 0..600 {
        store(world.path(), IVec3::ZERO, PLAIN, &mutated(&chunk.plain(), &mut rng));
        // Its place in the table, or its length and compression.
        if let Some(start) = [0, 8192].get(round % 6) {
            let mut region = fs::read(&path).unwrap();
            let header = mutated(&region[*start..start + 5], &mut rng);
            region.splice(*start..start + header.len(), header);
            fs::write(&path, region).unwrap();
        }
        try_out(load(world.path(), [IVec3::ZERO, ivec3(3, 3, 3)], None), &mut counts);
        fs::remove_file(&path).unwrap();
    }
    assert!(counts.iter().all(|count| *count > 50), "{counts:?}");
}
