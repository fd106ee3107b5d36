//! `vestibule simulate`

use clap::{Args, Subcommand};

use crate::Dir;

#[derive(Args)]
pub(crate) struct Options {
    #[command(subcommand)]
    game: Option<Game>,
    #[command(flatten)]
    dir: Dir,
}

#[derive(Subcommand)]
enum Game {}

pub(crate) fn simulate(options: Options) -> anyhow::Result<()> {
    let _kit = options.dir.kit()?;
    let Some(game) = options.game else { anyhow::bail!("name a game: --help lists them") };
    match game {}
}
