//! `vestibule simulate`

mod limbo;
mod pickaxe;
mod survivors;

use clap::{Args, Subcommand};

use crate::dir::Dir;

#[derive(Args)]
pub(crate) struct Options {
    #[command(subcommand)]
    game: Game,
    #[command(flatten)]
    dir: Dir,
}

#[derive(Subcommand)]
enum Game {
    /// Limbo's whole campaign, zone by zone.
    Limbo(limbo::Options),
    /// Whole matches of MegaBlock Survivors.
    Survivors(survivors::Options),
    /// The hours of mining to each milestone of the pickaxe.
    Pickaxe(pickaxe::Options),
}

pub(crate) fn simulate(options: Options) -> anyhow::Result<()> {
    let kit = options.dir.kit()?;
    match options.game {
        Game::Limbo(options) => limbo::simulate(kit, options),
        Game::Survivors(options) => survivors::simulate(kit, options),
        Game::Pickaxe(options) => pickaxe::simulate(kit, &options),
    }
}
