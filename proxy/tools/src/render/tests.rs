use vestibule_api::glam::{DVec3, IVec3, ivec3};
use vestibule_api::{BiomeId, Block, Chunk, DimensionId, Sky, Terrain, block};

use super::*;

const WIDTH: usize = 100;
const SKY: [u8; 4] = [0, 0, 0, 255];
const RED: Block = block!("red_concrete");
const BLUE: Block = block!("blue_concrete");

/// Draws a square of these layers, from the bottom up, under a black sky.
fn draw(layers: &'static [Block], adjust: impl FnOnce(&mut Shot<'_>)) -> Picture {
    let terrain = move |chunk: &mut Chunk| {
        for (y, block) in (0..).zip(layers) {
            chunk.fill(ivec3(-99, y, -99), ivec3(99, y, 99), *block);
        }
    };
    draw_terrain(terrain, Sky::Day, adjust)
}

fn draw_terrain(terrain: impl Terrain, sky: Sky, adjust: impl FnOnce(&mut Shot<'_>)) -> Picture {
    let dimension = Dimension::new("test", 16, sky);
    let scene = Scene::new(DimensionId::new(0, &dimension), BiomeId::new(0), terrain, DVec3::ZERO);
    let biome = Biome::new("test", Color::BLACK, Color::BLACK).tints(Color::BLUE, Color::RED);
    let declared = Declared { dimensions: vec![dimension], biomes: vec![biome] };
    let mut shot = Shot::new(&scene, &declared, Area::around(scene.spawn, 10));
    adjust(&mut shot);
    render(&shot, WIDTH, 0.0)
}

fn middle(picture: &Picture) -> [u8; 4] {
    picture.pixels[picture.height / 2 * picture.width + picture.width / 2]
}

fn is_red(picture: &Picture) -> bool {
    let [red, _, blue, _] = middle(picture);
    red / 2 > blue
}

#[test]
fn a_roof_hides_the_floor_until_it_is_cut_away() {
    let house = &[RED, Block::AIR, BLUE];
    assert!(!is_red(&draw(house, |_| {})));
    assert!(is_red(&draw(house, |shot| shot.ceiling = Some(1))));
}

#[test]
fn glass_tints_what_is_behind_it_and_barriers_do_not_show() {
    let bare = draw(&[RED], |_| {});
    let glazed = draw(&[RED, block!("glass")], |_| {});
    assert!(middle(&glazed)[2] > middle(&bare)[2] + 20 && middle(&glazed)[0] > middle(&glazed)[2]);
    assert_eq!(draw(&[RED, block!("barrier"), block!("light")], |_| {}).pixels, bare.pixels);
}

#[test]
fn a_look_changes_the_blocks() {
    struct Reddened;
    impl Look for Reddened {
        fn block(&self, _: IVec3, actual: Block) -> Block {
            if actual == BLUE { RED } else { actual }
        }
    }
    assert!(is_red(&draw(&[BLUE], |shot| shot.look = Some(&Reddened))));
}

#[test]
fn the_biome_tints_water_and_grass() {
    assert!(is_red(&draw(&[block!("water")], |_| {})));
    let [_, green, blue, _] = middle(&draw(&[block!("grass_block")], |_| {}));
    assert!(blue / 2 > green);
}

#[test]
fn night_is_dim_and_blue_but_for_where_a_lamp_shines() {
    let snow = |sky, lamp: Block| {
        let terrain = move |chunk: &mut Chunk| {
            chunk.fill(ivec3(-99, 0, -99), ivec3(99, 0, 99), block!("snow_block"));
            chunk.set(ivec3(-1, 3, -1), lamp);
        };
        middle(&draw_terrain(terrain, sky, |_| {}))
    };
    let [red, _, blue, _] = snow(Sky::Night, Block::AIR);
    assert!((85..115).contains(&red) && blue > red + 60, "{red} {blue}");
    assert!(snow(Sky::Day, Block::AIR)[0] > 230 && snow(Sky::Night, block!("light"))[0] > 200);
}

#[test]
fn an_empty_area_is_all_sky() {
    assert!(draw(&[], |_| {}).pixels.iter().all(|pixel| *pixel == SKY));
}

#[test]
fn a_marker_shows_through_blocks_and_one_far_away_is_left_out() {
    let marked = |at| draw(&[BLUE], |shot| shot.markers.push(Marker::new(at, Color::RED, "Año")));
    assert!(is_red(&marked(DVec3::splat(0.5))));
    assert_eq!(marked(DVec3::splat(1e12)).pixels, draw(&[BLUE], |_| {}).pixels);
}

#[test]
fn a_block_that_was_not_measured_borrows_by_name() {
    assert_eq!(paint::colors("red_concrete_stairs"), paint::colors("red_concrete"));
}

#[test]
fn beds_and_banners_have_their_dye_and_signs_are_boards() {
    assert_eq!(
        ["blue_bed", "blue_wall_banner"].map(paint::colors),
        [paint::colors("blue_wool"); 2]
    );
    assert_eq!(paint::colors("poplar_planks"), paint::colors("birch_planks"));
    let size =
        |state: &str| form::of(state.parse().unwrap()).pop().map(|it| it.max - it.min).unwrap();
    let [south, west] = ["oak_sign[rotation=0]", "oak_wall_sign[facing=west]"].map(size);
    assert!(south.x == 1.0 && south.z < 0.2 && west.x < 0.2 && west.z == 1.0);
}

#[test]
fn two_pictures_are_saved_side_by_side() {
    let pair = Picture::side_by_side(&[draw(&[RED], |_| {}), draw(&[BLUE; 5], |_| {})]);
    let saved = lodepng::decode24(pair.to_png().unwrap()).unwrap();
    assert_eq!(saved.width, 2 * WIDTH);

    let row = &saved.buffer[saved.height / 2 * saved.width..];
    let (left, right) = (row[WIDTH / 2], row[WIDTH * 3 / 2]);
    assert!(left.r > left.b && right.b > right.r, "{left:?} {right:?}");
}

#[test]
fn a_marker_keeps_its_exact_colour_in_the_file() {
    let marker = Marker::new(DVec3::splat(0.5), Color::hex(0x12f034), "");
    let png = draw(&[RED], |shot| shot.markers.push(marker)).to_png().unwrap();
    let saved = lodepng::decode24(png).unwrap();
    assert!(saved.buffer.iter().any(|pixel| (pixel.r, pixel.g, pixel.b) == (0x12, 0xf0, 0x34)));
}

#[test]
fn captions_line_up_over_pictures_of_different_heights() {
    let captioned = |layers| draw(layers, |shot| shot.caption = "A".into());
    let pair = Picture::side_by_side(&[captioned(&[RED]), captioned(&[RED; 5])]);
    let first_ink = |left: usize| {
        let mut rows = pair.pixels.chunks(pair.width);
        rows.position(|row| row[left..left + WIDTH].contains(&[255; 4])).unwrap()
    };
    assert_eq!(first_ink(0), first_ink(WIDTH));
}
