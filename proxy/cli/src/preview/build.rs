//! `vestibule preview build`

use std::path::Path;

use anyhow::Context;
use clap::Args;
use vestibule_api::glam::{IVec3, Vec3Swizzles};
use vestibule_api::{Biome, BiomeId, BuildSource, Color, DimensionId, Scene, Sky};

use super::Output;
use super::render::{Area, Declared, Marker, Shot};

/// So that what is under a roof can be made out.
const AMBIENT_LIGHT: f32 = 0.2;

#[derive(Args)]
pub(super) struct Options {
    /// A .schem, a .litematic, a structure's .nbt, or a world's folder.
    file: String,
    /// One corner of the area of a world.
    #[arg(long, requires = "to", value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = corner)]
    from: Option<IVec3>,
    /// The opposite corner.
    #[arg(long, requires = "from", value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = corner)]
    to: Option<IVec3>,
    /// The world's dimension: overworld, nether, end, or a data pack's.
    #[arg(long, requires = "from")]
    dimension: Option<String>,
    /// Leaves out all above this y, to show what is under a roof.
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    ceiling: Option<i32>,
}

pub(super) fn preview(options: &Options, output: &Output) -> anyhow::Result<()> {
    let Options { file, from, to, dimension, ceiling } = options;
    let source = match from.zip(*to) {
        Some(corners) => BuildSource::world(file, corners.into(), dimension.as_deref()),
        None => Ok(BuildSource::file(file)),
    };
    let build = source.and_then(|it| it.load(Path::new("."))).with_context(|| file.clone())?;
    build.warnings().iter().for_each(|warning| eprintln!("{file}: warning: {warning}"));
    let (min, max, spawn) = (build.min(), build.max(), build.spawn());
    println!("its blocks lie from {min} to {max}, and its default spawn is {spawn}");

    let dimension = build.dimension("preview", Sky::Day).ambient_light(AMBIENT_LIGHT);
    let scene = Scene::new(DimensionId::new(0, &dimension), BiomeId::new(0), build, spawn);
    let biome = Biome::new("preview", Color::hex(0x78a7ff), Color::hex(0xc0d8ff));
    output.save(&[Shot {
        floor: Some(min.y),
        ceiling: *ceiling,
        markers: vec![Marker::new(spawn, Color::GOLD, "Spawn")],
        ..Shot::new(
            &scene,
            &Declared::only(dimension, biome),
            Area { min: min.xz(), max: max.xz() },
        )
    }])
}

/// Also as a config file or the debug screen has it: `[1, 2, 3]` or `1.5 / 2 / 3.5`.
fn corner(text: &str) -> Result<IVec3, &'static str> {
    let words = text.split([',', ' ', '/', '[', ']']).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse::<f64>().ok().filter(|number| number.is_finite()));
    let numbers = numbers.map(|number| Some(number?.floor() as i32)).collect::<Option<Vec<_>>>();
    let numbers = numbers.and_then(|numbers| <[i32; 3]>::try_from(numbers).ok());
    numbers.map(IVec3::from).ok_or("write three numbers, such as -80,-64,120")
}
