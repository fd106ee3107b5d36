//! No move of the client's physics is refused. Each test also asserts where the player got to, which
//! shows that the blocks did to them what they do in the game.

use vestibule_api::glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use vestibule_api::rand::seq::IndexedRandom;
use vestibule_api::rand::{Rng as _, SeedableRng};
use vestibule_api::{Aabb, Block, Rng};

use super::course::{Course, Judge, START, fill};
use super::physics::{Body, Keys};

const STILL: Keys =
    Keys { heading: DVec2::ZERO, gaze: 0.0, sprint: false, jump: false, sneak: false };
const WALK: Keys = Keys { heading: DVec2::X, ..STILL };
const JUMP: Keys = Keys { jump: true, ..STILL };
const SPRINT: Keys = Keys { sprint: true, ..WALK };
const SPRINT_JUMP: Keys = Keys { jump: true, ..SPRINT };

struct Run<'a> {
    body: Body<'a>,
    judge: Judge<'a>,
    path: Vec<DVec3>,
}

impl<'a> Run<'a> {
    fn new(course: &'a Course, start: DVec3) -> Self {
        Self { body: Body::new(course, start), judge: Judge::new(course, start), path: vec![start] }
    }

    #[track_caller]
    fn hold(mut self, keys: Keys, ticks: usize) -> Self {
        for _ in 0..ticks {
            self.body.tick(keys);
            self.path.push(self.body.feet);
            let last = &self.path[self.path.len().saturating_sub(12)..];
            assert!(self.judge.allows(self.body.feet), "refused the last of {last:?}");
        }
        self
    }

    fn end(&self) -> DVec3 {
        self.body.feet
    }

    fn highest(&self) -> f64 {
        self.path.iter().map(|it| it.y).fold(f64::MIN, f64::max)
    }

    /// The highest point after they first went up.
    fn rebound(&self) -> f64 {
        let rising = self.path.windows(2).filter(|it| it[1].y > it[0].y);
        rising.map(|it| it[1].y).fold(0.0, f64::max)
    }

    fn top_speed(&self) -> f64 {
        self.path.windows(2).map(|it| it[0].xz().distance(it[1].xz())).fold(0.0, f64::max)
    }
}

#[track_caller]
fn run(course: &Course, keys: Keys, ticks: usize) -> Run<'_> {
    Run::new(course, START).hold(keys, ticks)
}

#[test]
fn the_model_jumps_and_sprints_as_the_game_does() {
    let plain = Course::default();
    assert!((run(&plain, JUMP, 30).highest() - 1.2522).abs() < 1e-3);
    assert!((run(&plain, SPRINT, 40).top_speed() - 0.286).abs() < 1e-3);
}

#[test]
fn stairs_and_slabs_up_and_down() {
    let stairs = (1..=20).fold(Course::default(), |course, x| {
        let course = course.fill([x, 0, 0], [41 - x, x - 1, 0], "stone");
        course.with([x, x - 1, 0], "oak_stairs[facing=east]").with([41 - x, x - 1, 0], "oak_slab")
    });
    for keys in [WALK, SPRINT, SPRINT_JUMP] {
        let run = run(&stairs, keys, 260);
        assert!(run.highest() >= 20.0 && run.end().x > 41.0);
    }
}

#[test]
fn a_jump_from_just_beyond_an_edge_with_a_slab_below() {
    let ledge = fill([0, 0, 0], [3, 0, 0], "stone").fill([4, 0, 0], [9, 0, 0], "oak_slab");
    let jumps = (10..20).map(|ticks| {
        let run = Run::new(&ledge, START + DVec3::Y).hold(SPRINT, ticks);
        (run.end(), run.hold(SPRINT_JUMP, 12).highest())
    });
    let from_beyond = jumps.filter(|(from, top)| from.x > 4.3 && from.y == 1.0 && *top > 2.2);
    assert_eq!(from_beyond.count(), 1);
}

#[test]
fn standing_and_jumping_on_every_shape() {
    let mut shapes = Vec::new();
    for block in Block::all() {
        let parts: Vec<_> = block.collision(IVec3::ZERO).collect();
        let Some(top) = parts.iter().max_by(|a, b| a.max.y.total_cmp(&b.max.y)).copied() else {
            continue;
        };
        if shapes.contains(&parts) || block.holds_fluid() {
            continue;
        }
        shapes.push(parts);
        let mut course = Course::default();
        course.set(IVec3::new(0, 9, 0), block);
        let start = top.min.midpoint(top.max).with_y(9.0 + top.max.y);
        let run = Run::new(&course, start).hold(STILL, 45).hold(JUMP, 14);
        assert!(run.path.iter().all(|it| it.y > start.y - 1e-9), "{block:?}");
    }
    assert!(shapes.len() > 300);
}

#[test]
fn along_a_fence_from_a_carpet_and_through_an_open_gate() {
    let fence = fill([2, 0, 0], [30, 0, 0], "oak_fence[east=true,west=true]");
    assert!(run(&fence, SPRINT_JUMP, 60).end().x < 2.0);
    let carpeted = fence.with([2, 1, 0], "red_carpet").with([2, 0, 0], "oak_fence[east=true]");
    let over = run(&carpeted, Keys { jump: true, ..WALK }, 40).hold(WALK, 60);
    assert!(over.end().x > 12.0 && (over.end().y - 1.5).abs() < 1e-9);

    let ways = fill([2, 0, 0], [2, 0, 0], "oak_fence_gate[facing=east,open=true]")
        .fill([4, 0, 0], [4, 1, 0], "oak_door[facing=east,open=true]")
        .fill([6, 0, 0], [6, 1, 0], "oak_trapdoor[facing=north,open=true]");
    assert!(run(&ways, SPRINT, 40).end().x > 8.0);
}

#[test]
fn ladders_vines_and_scaffolding_up_resting_and_down() {
    for name in ["ladder[facing=west]", "vine", "twisting_vines_plant", "cave_vines", "scaffolding"]
    {
        let tower = fill([1, 0, 0], [1, 30, 0], "stone").fill([0, 0, 0], [0, 30, 0], name);
        let up = run(&tower, WALK, 200);
        assert!(up.end().y > 20.0, "{name}");
        // Sneaking holds a player still, except in scaffolding, where only that lets them down.
        let down = up.hold(Keys { sneak: true, ..STILL }, 200).hold(STILL, 200);
        assert!(down.end().y < 1.0, "{name}");
    }
}

#[test]
fn trapdoors_over_ladders() {
    let shaft = (0..30).fold(fill([1, 0, 0], [1, 30, 0], "stone"), |course, y| {
        let rungs = ["ladder[facing=west]", "oak_trapdoor[facing=west,open=true]"];
        course.with([0, y, 0], rungs[y as usize % 2])
    });
    let resting = run(&shaft, WALK, 100).hold(Keys { sneak: true, ..STILL }, 100);
    assert!(resting.end().y > 11.0 && resting.end().y < 12.0);
}

#[test]
fn swimming_up_through_each_fluid_and_floating() {
    let rocket = Keys { gaze: 1.0, sprint: true, ..JUMP };
    for (name, keys, depth) in [
        ("water", JUMP, 20),
        ("water", rocket, 100),
        ("water[level=8]", JUMP, 20),
        ("kelp_plant", JUMP, 20),
        ("oak_sign[waterlogged=true]", JUMP, 20),
        ("lava", JUMP, 8),
    ] {
        let pool = fill([0, 0, 0], [0, depth - 1, 0], name);
        assert!(run(&pool, keys, 400).end().y > f64::from(depth - 2), "{name}");
    }
}

#[test]
fn treading_water_that_only_the_head_is_in() {
    let hanging = fill([0, 9, 0], [40, 9, 0], "water");
    let mut run = Run::new(&hanging, START.with_y(7.6));
    for _ in 0..150 {
        let jump = run.end().y < 7.6;
        run = run.hold(Keys { jump, ..WALK }, 1);
    }
    assert!(run.end().y > 7.2 && run.highest() < 8.0);
}

#[test]
fn swimming_with_a_current_and_crawling_on_through_a_gap() {
    let river = fill([0, 0, 0], [60, 1, 0], "water").fill([5, 1, 0], [64, 1, 0], "stone");
    let mut run = Run::new(&river, START);
    run.body.current = 0.014 * DVec3::X;
    let run = run.hold(SPRINT, 300);
    assert!(run.top_speed() > 0.3 && run.end().x > 65.0);
}

#[test]
fn sneaking_under_a_slab() {
    let low = fill([2, 1, 0], [5, 1, 0], "oak_slab[type=top]");
    assert!(run(&low, WALK, 100).end().x < 2.0);
    assert!(run(&low, Keys { sneak: true, ..WALK }, 120).end().x > 6.0);
}

#[test]
fn bubble_columns_and_geysers_throw_a_player_high() {
    let bubbles = fill([-1, 0, -1], [0, 19, 0], "bubble_column[drag=false]");
    let highest = Run::new(&bubbles, DVec3::ZERO).hold(JUMP, 300).highest();
    assert!(highest > 23.0, "{highest}");

    let whirlpool = fill([0, 0, 0], [0, 19, 0], "bubble_column[drag=true]");
    assert!(Run::new(&whirlpool, START.with_y(21.0)).hold(STILL, 200).end().y < 0.1);

    let geyser = fill([0, 0, 0], [0, 3, 0], "water")
        .with([0, -1, 0], "potent_sulfur[potent_sulfur_state=continuous]");
    for ticks in (100..200).step_by(7) {
        assert!(run(&geyser, STILL, ticks).hold(SPRINT, 60).highest() > 24.0);
    }
}

#[test]
fn sinking_through_cobwebs_and_powder_snow_and_down_honey() {
    for (name, x, keys) in
        [("cobweb", 0, STILL), ("powder_snow", 0, STILL), ("honey_block", 1, WALK)]
    {
        let column = fill([x, 0, 0], [x, 40, 0], name);
        let run = Run::new(&column, START.with_y(39.0)).hold(keys, 200);
        assert!(run.end().y > 8.0 && run.end().y < 38.9, "{name}");
    }
}

#[test]
fn sprint_jumping_on_ice_and_slime_under_any_ceiling() {
    let mut fastest = 0.0_f64;
    for name in
        ["ice", "packed_ice", "frosted_ice", "blue_ice", "slime_block", "soul_sand", "stone"]
    {
        for (cover, ceiling) in [("air", 9), ("air", 2), ("oak_trapdoor", 2), ("oak_slab", 3)] {
            let road = fill([0, -1, 0], [450, -1, 0], name)
                .fill([0, 0, 0], [450, 0, 0], cover)
                .fill([0, ceiling, 0], [900, ceiling, 0], "stone");
            let top = road.block(IVec3::ZERO).collision(IVec3::ZERO).next();
            let start = START.with_y(top.map_or(0.0, |it| it.max.y));
            fastest = fastest.max(Run::new(&road, start).hold(SPRINT_JUMP, 800).top_speed());
        }
    }
    assert!(fastest > 1.35, "{fastest}");
}

#[test]
fn bouncing_past_walls_vines_and_ledges() {
    for (name, height) in [("slime_block", 15.0), ("red_bed", 9.0), ("shelf_mushroom", 9.0)] {
        let pit = fill([1, 0, 0], [1, 8, 0], "stone").with([0, 0, 0], name).fill(
            [0, 4, 1],
            [0, 6, 1],
            "vine",
        );
        let run = Run::new(&pit, DVec3::new(0.699, 40.0, 0.8)).hold(STILL, 300);
        assert!(run.rebound() > height, "{name}: {}", run.rebound());
    }
    let carpeted = fill([0, -1, 0], [0, -1, 0], "slime_block").with([0, 0, 0], "red_carpet");
    assert!(Run::new(&carpeted, START.with_y(40.0)).hold(STILL, 300).rebound() > 15.0);
}

#[test]
fn bouncing_after_a_throw_downwards() {
    let slime = fill([0, -1, 0], [0, -1, 0], "slime_block");
    let mut run = Run::new(&slime, START.with_y(4.0));
    run.body.velocity = -2.0 * DVec3::Y;
    run.judge.movement.throw(0, run.body.feet, run.body.velocity);
    assert!(run.hold(STILL, 200).rebound() > 12.0);
}

/// Half of each heap is of the blocks that change how one moves, and half of any block at all.
#[test]
fn any_keys_in_any_heap_of_blocks() {
    let special = "slime_block blue_ice honey_block soul_sand water lava bubble_column cobweb \
        powder_snow ladder vine scaffolding red_bed snow lily_pad oak_trapdoor pointed_dripstone";
    let special: Vec<_> = special.split(' ').collect();
    let all: Vec<_> = Block::all().collect();
    let kinds: Vec<_> = all.chunk_by(|a, b| a.name() == b.name()).collect();
    let special: Vec<_> = kinds.iter().filter(|it| special.contains(&it[0].name())).collect();
    let area = Aabb::column(5.0, 0.0, 9.0);
    for seed in 0..60 {
        let (mut rng, mut course) = (Rng::seed_from_u64(seed), Course::default());
        for at in area.cells() {
            let states = match rng.random_range(0..12) {
                0 => kinds.choose(&mut rng).unwrap(),
                1 => special.choose(&mut rng).unwrap(),
                _ => continue,
            };
            course.set(at, *states.choose(&mut rng).unwrap());
        }
        let mut run = Run::new(&course, START.with_y(rng.random_range(11.0..30.0)));
        for _ in 0..60 {
            let inwards = -run.end().xz() / 4.0;
            let keys = Keys {
                heading: (DVec2::from_angle(rng.random_range(0.0..6.3)) + inwards).normalize(),
                gaze: rng.random_range(-1.0..1.0),
                sprint: rng.random(),
                jump: rng.random_bool(0.7),
                sneak: rng.random_bool(0.1),
            };
            run = run.hold(keys, rng.random_range(1..12));
        }
    }
}
