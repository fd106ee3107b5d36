use std::fs;

use glam::{IVec3, ivec3};
use vestibule_builds::{Build, BuildError, BuildSource};
use vestibule_model::{Block, Sky, block};

use crate::encode::{Sample, V1_21_4, V26_3, chunk_of, positions, refusal};
use crate::nbt::{Tag, compound};

fn stone() -> Sample {
    Sample::new([1, 1, 1], |_| "stone")
}

#[test]
fn every_format_gives_the_same_blocks_with_palettes_of_any_size() {
    for (kinds, version) in [(2, V1_21_4), (5, V26_3), (23, V1_21_4), (300, V26_3)] {
        let sample = Sample::varied([19, 17, 5], kinds).saved_by(version);
        for file in sample.every_format() {
            let build = Build::from_bytes(&file.gzipped()).unwrap();
            assert_eq!((build.min(), build.size()), (IVec3::ZERO, sample.size));
            assert_eq!(build.warnings(), [""; 0]);
            let chunks = [0, 16].map(|x| chunk_of(&build, ivec3(x, 0, 0)));
            for at in positions(sample.size) {
                let found = [build.block(at), chunks[at.x as usize / 16].get(at)];
                assert_eq!(found, [sample.block(at); 2], "at {at}");
            }
            assert_eq!([IVec3::NEG_ONE, sample.size].map(|at| build.block(at)), [Block::AIR; 2]);
        }
    }
}

#[test]
fn worldedit_for_1_13_saved_version_1_with_no_data_version() {
    let file = Sample::new([1, 1, 1], |_| "stone_slab").sponge_2();
    let build = Build::from_bytes(&file.with("Version", 1).without("DataVersion").plain()).unwrap();
    assert_eq!(build.block(IVec3::ZERO), block!("smooth_stone_slab"));
}

#[test]
fn litematicas_regions_keep_their_places_and_air_takes_nothing_away() {
    let floor = Sample::new([4, 1, 3], |_| "stone");
    let post =
        Sample::new([2, 3, 1], |at| if at.x == 1 && at.y > 0 { "gold_block" } else { "air" });
    let regions = compound! {
        "floor" => floor.litematic_region(ivec3(-10, 5, 20), ivec3(-1, 1, -1)),
        "post" => post.litematic_region(ivec3(-8, 5, 22), ivec3(1, -1, 1)),
    };
    let build = Build::from_bytes(&floor.litematic().with("Regions", regions).gzipped()).unwrap();
    assert_eq!(build.size(), ivec3(4, 3, 3));
    assert_eq!(build.find(|block| block == block!("stone")).count(), 12);
    let gold = build.find(|block| block == block!("gold_block")).map(|(at, _)| at);
    assert_eq!(Vec::from_iter(gold), [ivec3(3, 1, 2), ivec3(3, 2, 2)]);
}

#[test]
fn a_structure_with_several_palettes_takes_the_first() {
    let [oak, birch] = ["oak_planks", "birch_planks"].map(|wood| Sample::new([1, 1, 1], |_| wood));
    let palettes = Tag::list([oak.listed_palette(), birch.listed_palette()]);
    let file = oak.structure().without("palette").with("palettes", palettes);
    assert_eq!(
        Build::from_bytes(&file.gzipped()).unwrap().block(IVec3::ZERO),
        block!("oak_planks")
    );
}

#[test]
fn the_tallest_build_fits_its_dimension_with_air_under_and_over_it() {
    let build = Sample::new([1, 384, 1], |_| "stone").load();
    let dimension = build.dimension("test", Sky::Day);
    assert_eq!((dimension.min_y, dimension.height), (-16, 416));
    assert_eq!(chunk_of(&build, IVec3::ZERO).get(ivec3(0, 383, 0)), block!("stone"));
}

#[test]
fn what_is_older_or_something_else_is_refused_with_what_to_do() {
    let schematic = compound!("Width" => Tag::Short(1), "Blocks" => Tag::Bytes(vec![1]));
    let [.., old_litematic, old_structure] = stone().saved_by(1343).every_format();
    let unversioned = stone().structure().without("DataVersion");
    for old in [schematic, old_litematic, old_structure, unversioned] {
        let cause = refusal(&old.gzipped());
        assert!(cause.contains("before Minecraft 1.13") && cause.contains("//paste"), "{cause}");
    }
    for (bytes, cause) in [
        (b"PK\x03\x04".to_vec(), "unpack it"),
        (b"\x0a\0\0\x03\x0e\0format_version\x01\0\0\0".to_vec(), "Bedrock Edition"),
        (b"<!DOCTYPE html>".to_vec(), "it is not a Sponge .schem"),
        (Vec::new(), "the file is empty"),
        (compound!("Data" => compound!()).gzipped(), "name the world's folder"),
        (stone().sponge_2().with("Version", 4).gzipped(), "sponge.3"),
        (stone().sponge_2().with("BlockData", Tag::Bytes(vec![9])).gzipped(), "not in its palette"),
        (stone().sponge_2().with("Width", Tag::Short(2)).gzipped(), "fewer blocks than its size"),
        (Sample::new([2, 2, 2], |_| "cave_air").sponge_2().gzipped(), "it holds no blocks"),
    ] {
        assert!(refusal(&bytes).contains(cause), "{}", refusal(&bytes));
    }
}

#[test]
fn a_file_goes_by_its_content_and_a_slip_in_its_name_is_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Lobby.SCHEMATIC"), stone().litematic().gzipped()).unwrap();
    let load = |path| BuildSource::file(path).load(folder.path()).map_err(|it| it.to_string());
    assert_eq!(load("Lobby.SCHEMATIC").unwrap().size(), IVec3::ONE);
    assert!(load("lobby.schem").unwrap_err().ends_with("did you mean `Lobby.SCHEMATIC`?"));
    assert!(load(".").unwrap_err().contains("`from` and `to`"));
}

#[test]
#[cfg(unix)]
fn a_path_that_is_not_trusted_stays_in_its_folder() {
    let root = tempfile::tempdir().unwrap();
    let (plugin, secret) = (root.path().join("plugin"), root.path().join("secret.schem"));
    fs::create_dir_all(plugin.join("builds")).unwrap();
    for path in [&secret, &plugin.join("builds/own.schem")] {
        fs::write(path, stone().sponge_2().gzipped()).unwrap();
    }
    std::os::unix::fs::symlink(&secret, plugin.join("link.schem")).unwrap();
    std::os::unix::fs::symlink(root.path(), plugin.join("up")).unwrap();

    assert!(Build::open_within(&plugin, r".\builds\own.schem").is_ok());
    assert!(matches!(Build::open_within(&plugin, "none.schem"), Err(BuildError::Missing(_))));
    let absolute = secret.to_str().unwrap();
    for path in ["../secret.schem", absolute, "link.schem", "up/secret.schem", "up/none.schem"] {
        assert!(matches!(Build::open_within(&plugin, path), Err(BuildError::Outside)), "{path}");
    }
}

#[test]
fn a_windows_path_is_read_and_a_build_in_another_folder_is_pointed_to() {
    let root = tempfile::tempdir().unwrap();
    let config = root.path().join("config");
    fs::create_dir_all(config.join("builds/new")).unwrap();
    for path in ["config/builds/tree.schem", "config/builds/new/bay.schem", "hall.schem"] {
        fs::write(root.path().join(path), stone().sponge_2().gzipped()).unwrap();
    }
    let load = |path: &str| BuildSource::file(path).load(&config).map_err(|it| it.to_string());
    for path in ["builds\tree.schem", "builds\new\x08ay.schem"] {
        assert_eq!(load(path).unwrap().size(), IVec3::ONE);
    }
    for (written, meant) in [
        ("tree.schem", "builds/tree.schem"),
        ("Builds/Tree.schem", "builds/tree.schem"),
        ("config/builds/tree.schem", "builds/tree.schem"),
        ("builds/hall.schem", "../hall.schem"),
    ] {
        let fault = load(written).unwrap_err();
        assert!(fault.ends_with(&format!("did you mean `{meant}`?")), "{fault}");
    }
}

#[test]
fn a_schematic_of_version_3_is_read_though_its_tool_stamped_it_as_1_12() {
    let file = stone().saved_by(1343).sponge_3(IVec3::ZERO);
    assert_eq!(Build::from_bytes(&file.gzipped()).unwrap().block(IVec3::ZERO), block!("stone"));
}
