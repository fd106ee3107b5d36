//! `vestibule versions`

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use vestibule_tools::versions::{add, list};

use crate::dir::Dir;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    dir: Dir,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Adds a version from its server jar, whose data generator is run with your Java.
    Add(Add),
}

#[derive(Args)]
struct Add {
    /// Mojang's server jar of that version.
    #[arg(required_unless_present = "generated")]
    jar: Option<PathBuf>,
    /// What the jar's data generator wrote with --all, if you have run it already.
    #[arg(long, value_name = "DIR")]
    generated: Option<PathBuf>,
    /// The Java to run the jar with.
    #[arg(long, value_name = "PROGRAM", default_value = "java")]
    java: PathBuf,
}

pub(crate) fn versions(Options { dir, action }: Options) -> Result<()> {
    dir.ensure_exists()?;
    match action {
        Some(Action::Add(Add { jar, generated, java })) => {
            add(&dir.folder(), jar, generated, &java)
        }
        None => list(&dir.folder()),
    }
}
