//! `vestibule preview survivors`

use clap::{Args, value_parser};
use vestibule_api::testkit::KitBuilder;
use vestibule_survivors::tools::Survey;

use super::Output;
use super::render::{Area, Marker, Shot};

#[derive(Args)]
pub(super) struct Options {
    /// Which world: 4 is the final boss's arena.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=4))]
    world: u32,
    /// The same seed draws the same world.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How far from the middle to draw, in blocks.
    #[arg(long, default_value_t = 110, value_parser = value_parser!(i32).range(16..=400))]
    radius: i32,
}

pub(super) fn preview(kit: KitBuilder, options: Options, output: &Output) -> anyhow::Result<()> {
    let Options { world, seed, radius } = options;
    let Survey { kit, scene, centre, sights } = Survey::new(kit, world, seed, radius)?;
    output.save(&[Shot {
        markers: sights.into_iter().map(|(at, color, name)| Marker::new(at, color, name)).collect(),
        caption: format!("World {world}, seed {seed}"),
        ..Shot::new(&scene, kit.biomes(), Area::around(centre, radius))
    }])
}
