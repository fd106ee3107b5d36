//! `vestibule preview plugin`

use anyhow::ensure;
use clap::{Args, value_parser};
use vestibule_api::testkit::KitBuilder;
use vestibule_api::{Color, TICKS_PER_SECOND};

use super::Output;
use super::render::{Area, Declared, Marker, Shot};
use crate::modules::MODULES;

/// Longer than any queue's countdown.
const LONGEST_WAIT_TICKS: u32 = 120 * TICKS_PER_SECOND;

#[derive(Args)]
pub(super) struct Options {
    /// The command that leads there, such as `spleef`.
    #[arg(required = true)]
    command: Vec<String>,
    /// How many players type it.
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u8).range(1..=64))]
    players: u8,
    /// How long the world runs first.
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(..=3600))]
    seconds: u32,
    /// How far from the spawn to draw, in blocks.
    #[arg(long, default_value_t = 64, value_parser = value_parser!(i32).range(4..=400))]
    radius: i32,
}

pub(super) fn preview(kit: KitBuilder, options: &Options, output: &Output) -> anyhow::Result<()> {
    let mut kit = MODULES.iter().fold(kit, |kit, module| (module.add_to_kit)(kit)).start()?;
    let players = Vec::from_iter((1..=options.players).map(|it| kit.join(&format!("Admin{it}"))));
    let (first, line) = (&players[0], options.command.join(" "));
    players.iter().for_each(|player| kit.command(player, line.trim_start_matches('/')));
    for _ in 0..LONGEST_WAIT_TICKS {
        if !kit.is_hosted(first) {
            kit.tick(1);
        }
    }
    kit.tick(1 + options.seconds * TICKS_PER_SECOND);
    ensure!(
        kit.is_hosted(first),
        "`{line}` left them in no world.\n{}",
        [kit.view(first).messages(), &kit.statuses()].concat().join("\n")
    );

    let declared = Declared::by(&kit);
    let stage = &*kit.stage(first);
    let pins = stage.avatars().iter().zip(1..);
    let pins =
        pins.map(|(it, number)| Marker::new(it.position(), Color::GOLD, format!("{number}")));
    output.save(&[Shot {
        stage: Some((stage, first)),
        floor: Some(stage.scene().dimension.min_y()),
        markers: pins.collect(),
        ..Shot::new(stage.scene(), &declared, Area::around(stage.scene().spawn, options.radius))
    }])
}
