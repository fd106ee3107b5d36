use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use vestibule_api::glam::IVec3;
use vestibule_api::testkit::Kit;
use vestibule_api::{Block, block};

use super::*;
use crate::Survivors;

fn realm() -> impl Strategy<Value = Realm> {
    proptest::sample::select(&Realm::EXPLORABLE[..])
}

fn world(realm: Realm, seed: u64) -> (Arc<Land>, Scene) {
    Kit::new::<Survivors>().module(|survivors: &mut Survivors, _| {
        let land = survivors.config.land(realm, seed);
        let scene = land.scene(survivors.dimensions);
        (land, scene)
    })
}

fn block_at(scene: &Scene, at: IVec3) -> Block {
    scene.generate(Chunk::containing(at)).get(at)
}

#[test]
fn the_floor_cache_agrees_with_the_land() {
    let (land, _) = world(Realm::First, 7 << 32);
    let cache = FloorCache::new(Arc::clone(&land));
    let there = (-80..80).flat_map(|x| (-40..40).map(move |z| IVec2::new(x, z)));
    for column in there.clone().chain(there.rev()) {
        assert_eq!(cache.floor(column), land.floor(column));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn a_player_appears_in_the_open_with_a_portal_fifty_blocks_off(realm in realm(), seed: u64) {
        let (land, scene) = world(realm, seed);
        let feet = scene.spawn.floor().as_ivec3();
        let solid = [-1, 0, 1].map(|up| block_at(&scene, feet + IVec3::Y * up).is_solid());
        prop_assert_eq!(solid, [true, false, false]);

        let portal = land.placed[0];
        prop_assert!(land.nearest_portals(MIDDLE, 3).contains(&portal));
        prop_assert!((portal.place().distance(MIDDLE) - 50.0).abs() < 1.0);
        let pane = land.point(portal.place()).floor().as_ivec3() + IVec3::Y * 2;
        prop_assert_eq!(block_at(&scene, pane), block!("magenta_stained_glass"));
    }

    #[test]
    fn mobs_walk_on_the_blocks_that_players_see(realm in realm(), seed: u64, far in -9e4..9e4) {
        let (land, scene) = world(realm, seed);
        for structure in [Structure::Tower, Structure::Wall, Structure::Shrine] {
            let site = land.sites(structure, DVec2::splat(far), 320).next().unwrap();
            let chunk = scene.generate(site.column >> 4);
            prop_assert_eq!(&chunk, &world(realm, seed).1.generate(site.column >> 4));
            for column in chunk.columns().map(IVec2::from) {
                let floor = land.floor(column);
                prop_assert!(chunk.get(IVec3::new(column.x, floor - 1, column.y)).is_solid());
                let hill = land.heightmap.floor(column);
                prop_assert!((land.heightmap.floor(column + IVec2::X) - hill).abs() <= 1);
            }
        }
    }

    #[test]
    fn eight_different_points_lie_far_off_one_in_each_octant(realm in realm(), seed: u64) {
        let (land, _) = world(realm, seed);
        let kinds: HashSet<_> = land.points().map(|site| site.structure).collect();
        prop_assert!(kinds.len() == 8 && kinds.contains(&Structure::Point(Point::Tribute)));
        for (octant, site) in land.points().enumerate() {
            prop_assert!((1198.0..1702.0).contains(&site.place().length()));
            let degrees = land.placed[0].place().angle_to(site.place()).to_degrees();
            prop_assert_eq!((degrees.rem_euclid(360.0) / 45.0) as usize, octant);
        }
    }
}

#[test]
fn each_cell_of_each_grid_holds_one_structure_in_the_worlds_that_have_it() {
    for (structure, chunks, worlds) in [
        (Structure::Tower, 10, [1, 1, 1, 0]),
        (Structure::Wall, 10, [1, 1, 1, 0]),
        (Structure::Tree, 4, [1, 1, 1, 0]),
        (Structure::Vase, 4, [1, 1, 1, 0]),
        (Structure::Chest, 6, [1, 1, 1, 0]),
        (Structure::Shrine, 10, [1, 1, 1, 0]),
        (Structure::Hourglass, 16, [1, 1, 1, 0]),
        (Structure::Portal, 32, [1, 1, 1, 0]),
        (Structure::BloodAltar, 32, [0, 1, 0, 0]),
        (Structure::MagnetShrine, 18, [1, 1, 1, 0]),
        (Structure::TimeShrine, 22, [0, 0, 1, 0]),
    ] {
        let side = 16 * chunks;
        let counts = [Realm::First, Realm::Second, Realm::Third, Realm::Arena].map(|realm| {
            let land = world(realm, 5).0;
            let sites = land.sites(structure, DVec2::splat(f64::from(-100 * side)), 3 * side);
            let cells = sites.map(|site| site.column.div_euclid(IVec2::splat(side)).to_array());
            let cells: Vec<_> =
                cells.filter(|cell| cell.iter().all(|at| (-102..-98).contains(at))).collect();
            (cells.len(), BTreeSet::from_iter(&cells).len())
        });
        assert_eq!(counts, worlds.map(|has| (16 * has, 16 * has)), "{structure:?}");
    }
}

#[test]
fn two_hiding_places_in_ten_hold_a_rare_chest_and_one_a_legendary() {
    let sites = world(Realm::First, 5).0.sites_near(MIDDLE, 9000);
    let count = |kind| sites.iter().filter(|site| site.structure == kind).count();
    let hosts = count(Structure::Tree) + count(Structure::Tower) + count(Structure::Wall);
    let percent = |tier| (count(Structure::LootChest(tier)) * 100 + hosts / 2) / hosts;
    assert_eq!([Tier::Rare, Tier::Legendary].map(percent), [20, 10]);
}

#[test]
fn each_world_rolls_and_has_its_own_ground() {
    for (realm, grounds) in Realm::EXPLORABLE.into_iter().zip([
        [block!("sculk"), block!("gray_concrete_powder")],
        [block!("red_nether_bricks"), block!("crimson_nylium")],
        [block!("end_stone"), block!("purpur_block")],
    ]) {
        let (land, scene) = world(realm, 5);
        let columns = (0..60).map(|step| IVec2::new(step * 11, step * 5));
        let tops: Vec<_> = columns.map(|at| IVec3::new(at.x, land.floor(at) - 1, at.y)).collect();
        assert!(BTreeSet::from_iter(tops.iter().map(|top| top.y)).len() >= 6);
        let blocks: Vec<_> = tops.iter().map(|&top| block_at(&scene, top)).collect();
        for ground in grounds {
            assert!(blocks.iter().filter(|&&block| block == ground).count() >= 10, "{ground:?}");
        }
    }
}

#[test]
fn the_arena_is_a_disc_of_sculk_on_coal_within_ten_pillars() {
    let (land, scene) = world(Realm::Arena, 5);
    let floor = land.floor(IVec2::ZERO);
    let ground = [0, 33, 40, 900].map(|z| block_at(&scene, IVec3::new(0, floor - 1, z)).name());
    assert_eq!(ground, ["sculk", "sculk", "coal_block", "coal_block"]);
    let chunks: Vec<_> = (0..36).map(|at| scene.generate(IVec2::new(at % 6, at / 6) - 3)).collect();
    let count = |up, block| {
        let level = |chunk: &Chunk| {
            chunk
                .columns()
                .filter(|&(x, z)| chunk.get(IVec3::new(x, floor + up, z)) == block)
                .count()
        };
        chunks.iter().map(level).sum::<usize>()
    };
    let (rock, cap) = (block!("netherrack"), block!("glowstone"));
    assert_eq!([count(0, rock), count(7, rock), count(8, cap)], [10 * 4; 3]);
    assert_eq!((scene.spawn.xz().distance(MIDDLE), scene.spawn_yaw), (32.0, 0.0));
    assert!(land.sites_near(MIDDLE, 2000).is_empty());
}
