//! `vestibule preview`

mod build;
mod hub;
mod limbo;
mod mine;
mod plugin;
mod survivors;

use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, Subcommand, value_parser};
use vestibule_tools::render::{self, Picture, Shot, figurine};

use crate::dir::Dir;

#[derive(Args)]
pub(crate) struct Options {
    #[command(subcommand)]
    subject: Subject,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    dir: Dir,
}

#[derive(Subcommand)]
enum Subject {
    /// A schematic, a structure, or an area of a world.
    Build(build::Options),
    /// The hub or a further world, as a new player finds it.
    Hub(hub::Options),
    /// A zone of Limbo, or its hub, grey and restored.
    Limbo(limbo::Options),
    /// A world of MegaBlock Survivors, and its structures.
    Survivors(survivors::Options),
    /// A player's mine, full.
    Mine(mine::Options),
    /// The world that a plugin's command leads to.
    Plugin(plugin::Options),
}

pub(crate) fn preview(options: Options) -> anyhow::Result<()> {
    let (kit, output) = (options.dir.kit()?, &options.output);
    match options.subject {
        Subject::Build(options) => build::preview(&options, output),
        Subject::Hub(hub) => hub::preview(&options.dir, &hub, output),
        Subject::Limbo(options) => limbo::preview(kit, options, output),
        Subject::Survivors(options) => survivors::preview(kit, options, output),
        Subject::Plugin(options) => plugin::preview(kit, &options, output),
        Subject::Mine(options) => mine::preview(kit, &options, output),
    }
}

#[derive(Args)]
struct Output {
    /// The PNG file to write.
    #[arg(short, long, global = true, value_name = "FILE", default_value = "preview.png")]
    output: PathBuf,
    /// The picture's width in pixels.
    #[arg(long, global = true, default_value_t = 1200, value_parser = value_parser!(u16).range(200..=4000))]
    width: u16,
    /// Turns the camera to the right by this many degrees.
    #[arg(long, global = true, default_value_t = 0, allow_negative_numbers = true)]
    turn: i16,
}

impl Output {
    /// Draws the shots side by side.
    fn save(&self, shots: &[Shot<'_>]) -> anyhow::Result<()> {
        let draw =
            |shot| render::render(shot, usize::from(self.width) / shots.len(), self.turn.into());
        let pictures: Vec<_> = shots.iter().map(draw).collect();
        self.write(&Picture::side_by_side(&pictures))
    }

    fn write(&self, picture: &Picture) -> anyhow::Result<()> {
        let png = picture.to_png()?;
        let path = self.output.display();
        std::fs::write(&self.output, png).with_context(|| format!("cannot write {path}"))?;
        println!("wrote {path}");
        Ok(())
    }
}
