//! The `vestibule` binary.

mod init;
mod modules;
mod run;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use vestibule_host::Folder;

/// A proxy that gives a vanilla Minecraft server plugins.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Starts the proxy. This is the default.
    Run(run::Options),
    /// Writes the commented default config files, and overwrites nothing.
    Init(Dir),
}

#[derive(Args)]
struct Dir {
    /// The folder for config and data. An empty one works.
    #[arg(long, default_value = ".")]
    dir: PathBuf,
}

impl Dir {
    fn folder(&self) -> Folder {
        Folder::new(self.dir.clone())
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(options) => run::run(options),
        Command::Init(dir) => init::init(&dir.folder()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
