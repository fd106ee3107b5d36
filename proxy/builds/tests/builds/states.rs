use glam::{IVec3, ivec3};
use vestibule_builds::Build;
use vestibule_model::{Block, block};

use crate::encode::{Sample, V26_3, refusal};

#[test]
fn what_was_renamed_or_changed_becomes_what_the_game_would_make_of_it() {
    for (version, saved, now) in [
        (1631, "sign[rotation=4]", "oak_sign[rotation=4]"),
        (1631, "wall_sign[facing=east]", "oak_wall_sign[facing=east]"),
        (1631, "stone_slab[type=top]", "smooth_stone_slab[type=top]"),
        (1952, "stone_slab[type=top]", "stone_slab[type=top]"),
        (2230, "brick_wall[east=true,north=false,up=false]", "brick_wall[east=low,up=false]"),
        (2230, "oak_fence[east=true]", "oak_fence[east=true]"),
        (2230, "jigsaw[facing=down]", "jigsaw[orientation=down_south]"),
        (2230, "redstone_wire[east=up,west=none]", "redstone_wire[east=up,west=side]"),
        (2230, "redstone_wire[east=side,north=side]", "redstone_wire[east=side,north=side]"),
        (2586, "redstone_wire[east=none]", "redstone_wire"),
        (2586, "grass_path", "dirt_path"),
        (2586, "cauldron[level=0]", "cauldron"),
        (2586, "cauldron[level=2]", "water_cauldron[level=2]"),
        (2586, "rail[shape=east_west]", "rail[shape=east_west,waterlogged=false]"),
        (3337, "torchflower_crop[age=2]", "torchflower"),
        (3465, "grass", "short_grass"),
        (4189, "creaking_heart[active=true]", "creaking_heart[creaking_heart_state=awake]"),
        (4440, "chain[axis=x]", "iron_chain[axis=x]"),
        (V26_3, "grass", "short_grass"),
        (V26_3, "poplar_stairs", "poplar_stairs"),
    ] {
        for file in Sample::new([1, 1, 1], |_| saved).saved_by(version).every_format() {
            let build = Build::from_bytes(&file.plain()).unwrap();
            assert_eq!(build.block(IVec3::ZERO), now.parse().unwrap(), "{saved}");
            assert_eq!(build.warnings(), [""; 0]);
        }
    }
}

#[test]
fn an_unknown_block_is_named_with_its_count_and_keeps_its_shape() {
    let states =
        ["mod:fern", "mod:fern[age=2]", "mod:fir_stairs[half=top,x=y]", "oak_log[axis=w]", "a:b"];
    for file in Sample::new([5, 2, 1], |at| states[at.x as usize]).every_format() {
        let build = Build::from_bytes(&file.plain()).unwrap();
        let blocks = [0, 2, 3].map(|x| build.block(ivec3(x, 0, 0)));
        let stairs = "stone_stairs[half=top]".parse().unwrap();
        assert_eq!(blocks, [Block::AIR, stairs, block!("oak_log")]);
        assert_eq!(
            build.warnings(),
            [
                "there is no block `mod:fern`, so 4 of it became `air`",
                "there is no block `a:b`, so 2 of it became `air`",
                "there is no block `mod:fir_stairs`, so 2 of it became `stone_stairs`",
                "there is no block `oak_log[axis=w]`, so 2 of it became `oak_log`",
            ]
        );
    }
}

#[test]
fn a_name_cannot_write_a_line_of_its_own_in_the_log() {
    let cause = refusal(&Sample::new([1, 1, 1], |_| "a:\n\u{1b}").sponge_2().plain());
    assert!(cause.contains(r"`a:\n\u{1b}`") && !cause.contains(char::is_control), "{cause}");
}
