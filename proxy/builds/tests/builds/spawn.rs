use glam::{IVec3, dvec3, ivec3};
use vestibule_builds::Build;

use crate::encode::Sample;
use crate::nbt::compound;

/// A floor at y = 2, with a tree in the middle.
fn park() -> Sample {
    Sample::new([21, 12, 21], |at| match at.to_array() {
        [_, 2, _] => "grass_block",
        [10, 3..8, 10] => "oak_log",
        [8..13, 8, 8..13] => "oak_leaves",
        [9..12, 3, 9..12] if at != ivec3(11, 3, 10) => "stone_pressure_plate",
        [0, _, 0] => "stone",
        _ => "air",
    })
}

#[test]
fn it_is_on_the_ground_beside_what_stands_in_the_middle() {
    assert_eq!(park().load().spawn(), dvec3(11.5, 3.0, 10.5));
}

#[test]
fn it_is_where_the_builder_stood_or_under_where_they_flew() {
    let spawn = |file: crate::nbt::Tag| Build::from_bytes(&file.plain()).unwrap().spawn();
    assert_eq!(spawn(park().sponge_3(-ivec3(4, 3, 17))), dvec3(4.5, 3.0, 17.5));
    let offset = compound!("WEOffsetX" => -4, "WEOffsetY" => -6, "WEOffsetZ" => -17);
    assert_eq!(spawn(park().sponge_2().with("Metadata", offset)), dvec3(4.5, 3.0, 17.5));
    assert_eq!(spawn(park().sponge_3(IVec3::MIN)), park().load().spawn());
}

#[test]
fn it_is_inside_a_closed_room_and_on_top_of_its_floor() {
    for (floor, feet) in [
        ("stone", 2.0),
        ("oak_slab", 1.5),
        ("red_carpet", 1.0625),
        ("snow", 1.0),
        ("snow[layers=3]", 1.25),
        ("oak_trapdoor[half=bottom]", 1.1875),
        ("oak_trapdoor[half=top]", 2.0),
        ("honey_block", 1.9375),
    ] {
        let room = Sample::new([5, 6, 5], |at| match at.y {
            0 | 5 => "stone",
            1 => floor,
            _ => "air",
        });
        assert_eq!(room.load().spawn(), dvec3(2.5, feet, 2.5));
    }
}

#[test]
fn it_is_on_flat_ground_and_not_in_the_cave_under_it() {
    let land = Sample::new([5, 9, 5], |at| if matches!(at.y, 0 | 4) { "stone" } else { "air" });
    assert_eq!(land.load().spawn(), dvec3(2.5, 5.0, 2.5));
}

#[test]
fn a_lone_island_far_from_the_middle_is_found() {
    let sea = |island| Sample::new([200, 1, 99], |at| if at == island { "sand" } else { "water" });
    assert_eq!(sea(ivec3(3, 0, 7)).load().spawn(), dvec3(3.5, 1.0, 7.5));
    assert_eq!(sea(IVec3::NEG_ONE).load().spawn(), dvec3(99.5, 1.0, 49.5));
}
