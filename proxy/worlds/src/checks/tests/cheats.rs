//! What no client's physics can do is refused, on the same blocks.

use vestibule_api::glam::DVec3;

use super::course::{Course, Judge, START, fill};

/// Whether every one of these equal steps is allowed.
fn allows(course: &Course, from: DVec3, step: DVec3, count: u32) -> bool {
    let mut judge = Judge::new(course, from);
    (1..=count).all(|done| judge.allows(from + step * f64::from(done)))
}

#[test]
fn walking_through_thin_walls_and_under_low_blocks() {
    for name in [
        "barrier",
        "glass_pane[north=true,south=true]",
        "iron_bars",
        "oak_fence[north=true,south=true]",
        "cobblestone_wall",
        "oak_fence_gate[facing=east]",
        "iron_door[facing=east]",
        "oak_door[facing=west]",
        "oak_trapdoor[facing=east,open=true]",
        "oak_stairs[half=top]",
        "oak_slab[type=top]",
        "chest",
        "decorated_pot",
        "player_head",
        "honey_block",
        "red_bed",
    ] {
        let wall = fill([2, 0, 0], [2, 1, 0], name);
        assert!(allows(&wall, START, 0.1 * DVec3::X, 11), "{name}");
        for (step, count) in [(0.01, 300), (0.25, 12), (3.0, 1)] {
            assert!(!allows(&wall, START, step * DVec3::X, count), "{name}");
        }
    }
}

#[test]
fn sinking_through_thin_floors() {
    for name in ["oak_slab", "oak_trapdoor", "red_carpet", "lily_pad", "snow[layers=3]"] {
        let floor = fill([0, 4, 0], [0, 4, 0], name);
        for (step, count) in [(0.1, 20), (3.0, 1)] {
            assert!(!allows(&floor, START.with_y(5.0), -step * DVec3::Y, count), "{name}");
        }
    }
}

#[test]
fn hopping_a_fence_or_a_wall() {
    for name in ["oak_fence", "cobblestone_wall", "oak_fence_gate[facing=east]"] {
        let fence = fill([1, 0, 0], [1, 0, 0], name);
        for height in [1.3, 1.4, 1.5] {
            let mut judge = Judge::new(&fence, START);
            let path = [(0.0, 0.5), (0.0, height), (0.5, height), (1.0, height)];
            assert!(!path.into_iter().all(|(x, y)| judge.allows(START + DVec3::new(x, y, 0.0))));
        }
    }
}

#[test]
fn climbing_a_bare_wall() {
    for name in ["stone", "honey_block", "slime_block", "oak_stairs[facing=west]"] {
        let wall = fill([1, 0, 0], [1, 30, 0], name);
        for x in [0.7, 0.74] {
            assert!(!allows(&wall, START.with_x(x), 0.2 * DVec3::Y, 40), "{name} at {x}");
        }
    }
}

#[test]
fn flying_among_blocks_that_hold_nobody() {
    for name in ["light", "oak_sign", "torch", "tall_grass", "structure_void", "nether_portal"] {
        let air = fill([0, 0, 0], [30, 30, 0], name);
        assert!(!allows(&air, START, 0.2 * DVec3::Y, 20), "{name}");
        assert!(!allows(&air, START.with_y(9.0), 0.2 * DVec3::X, 60), "{name}");
    }
    assert!(!allows(&fill([0, 0, 0], [0, 30, 0], "cobweb"), START, 0.2 * DVec3::Y, 20));
    let dormant = fill([0, -1, 0], [0, -1, 0], "potent_sulfur[potent_sulfur_state=dormant]");
    assert!(!allows(&dormant, START, 0.2 * DVec3::Y, 20));
}

#[test]
fn walking_on_water_and_lava() {
    for name in ["water", "lava"] {
        let lake = fill([0, 0, 0], [30, 3, 0], name);
        assert!(!allows(&lake, START.with_y(4.0), 0.2 * DVec3::X, 60), "{name}");
    }
}

#[test]
fn racing_up_ladders_and_water_or_flying_on_from_them() {
    for (name, speed) in [("ladder", 0.45), ("scaffolding", 0.45), ("water", 1.0)] {
        let tower = fill([0, 0, 0], [0, 99, 0], name);
        assert!(!allows(&tower, START, speed * DVec3::Y, (99.0 / speed) as u32), "{name}");
        assert!(allows(&tower, START, 0.2 * DVec3::Y, 500), "{name}");
        assert!(!allows(&tower, START, 0.2 * DVec3::Y, 520), "{name}");
    }
    for name in ["bubble_column[drag=false]", "potent_sulfur[potent_sulfur_state=erupting]"] {
        assert!(!allows(&fill([0, 0, 0], [0, 0, 0], name), START + DVec3::Y, DVec3::Y, 50));
    }
}

#[test]
fn racing_on_ice_and_keeping_its_speed_on_stone() {
    let ice = fill([0, -1, 0], [600, -1, 0], "blue_ice");
    assert!(allows(&ice, START, 1.4 * DVec3::X, 420));
    assert!(!allows(&ice, START, 1.4 * DVec3::X, 560));
    assert!(!allows(&ice, START, 2.0 * DVec3::X, 300));
}

#[test]
fn gaining_height_with_each_bounce() {
    for name in ["slime_block", "red_bed"] {
        let pad = fill([0, 0, 0], [0, 0, 0], name);
        let mut judge = Judge::new(&pad, START.with_y(5.0));
        let heights = (0..9).flat_map(|bounce| [1.0, 5.0 + 0.05 * f64::from(bounce)]);
        assert!(!heights.into_iter().all(|y| judge.allows(START.with_y(y))), "{name}");
        let mut judge = Judge::new(&pad, START.with_y(20.0));
        assert!(![1.0, 1.0, 10.0].into_iter().all(|y| judge.allows(START.with_y(y))), "{name}");
    }
}
