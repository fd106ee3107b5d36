//! `vestibule adopt`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use vestibule_host::config::Overrides;
use vestibule_tools::adopt;

use crate::dir::Dir;

#[derive(Args)]
pub(crate) struct Options {
    /// The folder with the server's server.properties.
    server: PathBuf,
    #[command(flatten)]
    dir: Dir,
    /// Says what would be done, and changes nothing.
    #[arg(long)]
    dry_run: bool,
    /// Whose files to use for a player who has played in both modes.
    #[arg(long, value_name = "MODE")]
    keep: Option<Keep>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Keep {
    Online,
    Offline,
}

pub(crate) fn adopt(Options { server, dir, dry_run, keep }: Options) -> anyhow::Result<()> {
    dir.ensure_exists()?;
    let keep = keep.map(|keep| match keep {
        Keep::Online => adopt::Keep::Online,
        Keep::Offline => adopt::Keep::Offline,
    });
    adopt::adopt(&dir.configure(Overrides::default())?, &server, keep, dry_run)
}
