use std::collections::BTreeSet;

use proptest::prelude::*;
use vestibule_api::block;
use vestibule_api::glam::IVec3;
use vestibule_api::testkit::Kit;

use super::*;

fn world(seed: u64) -> (Arc<Land>, Scene) {
    Kit::new::<Survivors>().module(|survivors: &mut Survivors, _| {
        let land = Arc::new(Land::new(survivors.config.clone(), seed));
        let scene = land.scene(survivors.backdrop);
        (land, scene)
    })
}

fn block_at(scene: &Scene, at: IVec3) -> Block {
    scene.generate(Chunk::containing(at)).get(at)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn a_player_appears_in_the_open_with_a_portal_fifty_blocks_off(seed: u64) {
        let (land, scene) = world(seed);
        let feet = scene.spawn.floor().as_ivec3();
        let solid = [-1, 0, 1].map(|up| block_at(&scene, feet + IVec3::Y * up).is_solid());
        prop_assert_eq!(solid, [true, false, false]);

        let portal = land.starting_portal;
        prop_assert!(land.nearest_portals(SPAWN, 3).contains(&portal));
        prop_assert!((portal.place().distance(SPAWN) - 50.0).abs() < 1.0);
        let pane = land.point(portal.place()).floor().as_ivec3() + IVec3::Y * 2;
        prop_assert_eq!(block_at(&scene, pane), block!("magenta_stained_glass"));
    }

    #[test]
    fn mobs_walk_on_the_blocks_that_players_see(seed: u64, x in -9999..9999, z in -9999..9999) {
        let (land, scene) = world(seed);
        let chunk = scene.generate(IVec2::new(x, z));
        prop_assert_eq!(&chunk, &world(seed).1.generate(IVec2::new(x, z)));
        for column in chunk.columns().map(IVec2::from) {
            let floor = land.floor(column);
            prop_assert!(chunk.get(IVec3::new(column.x, floor - 1, column.y)).is_solid());
            for side in [IVec2::X, IVec2::Y] {
                prop_assert!((land.floor(column + side) - floor).abs() <= 1);
            }
        }
    }
}

#[test]
fn each_cell_of_each_grid_holds_one_structure() {
    let (land, _) = world(5);
    for (structure, side) in
        [(Structure::Tree, 64), (Structure::Hourglass, 256), (Structure::Portal, 512)]
    {
        let middle = DVec2::splat(f64::from(-10 * side));
        let sites = land.sites(structure, middle, 3 * side);
        let cells = sites.map(|site| site.column.div_euclid(IVec2::splat(side)).to_array());
        let cells: Vec<_> =
            cells.filter(|cell| cell.iter().all(|at| (-12..-8).contains(at))).collect();
        assert_eq!((cells.len(), BTreeSet::from_iter(&cells).len()), (16, 16));
    }
}

#[test]
fn the_land_rolls_and_is_sculk_and_powder() {
    let (land, scene) = world(5);
    let columns = (0..100).map(|step| IVec2::new(step * 7, step * 3));
    let tops: Vec<_> = columns.map(|at| IVec3::new(at.x, land.floor(at) - 1, at.y)).collect();
    assert!(BTreeSet::from_iter(tops.iter().map(|top| top.y)).len() >= 8);
    for ground in [block!("sculk"), block!("gray_concrete_powder")] {
        assert!(tops.iter().filter(|&&top| block_at(&scene, top) == ground).count() >= 20);
    }
}
