//! `vestibule simulate pickaxe`

use std::io::Write;
use std::time::Duration;

use anyhow::ensure;
use clap::{Args, value_parser};
use vestibule_api::testkit::KitBuilder;
use vestibule_pickaxe::{Milestone, MilestoneKind, Pickaxe};

/// While a new player decides whether to stay.
const EARLY_GAME: Duration = Duration::from_hours(2);

#[derive(Args)]
pub(super) struct Options {
    /// The hours of mining to stop after, if the highest level has not come by then.
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(1..=10_000))]
    hours: u64,
    /// The seed of the ore and of the enchants' luck.
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(super) fn simulate(kit: KitBuilder, options: &Options) -> anyhow::Result<()> {
    let mut kit = kit.module::<Pickaxe>().start()?;
    ensure!(kit.has_module::<Pickaxe>(), "there is no pickaxe: pickaxe.toml switches it off");
    let limit = Duration::from_hours(options.hours);
    let milestones = kit.module(|pickaxe: &mut Pickaxe, _| pickaxe.forecast(limit, options.seed));

    let (reader, mut out) = (kit.join("Miner"), std::io::stdout().lock());
    writeln!(out, "{:>9}  {:>5}  Milestone", "Hours", "Level")?;
    for Milestone { after, level, what, .. } in &milestones {
        writeln!(out, "{:>9}  {level:>5}  {}", clock(*after), reader.read(what.clone()))?;
    }
    let wait = MilestoneKind::Unlock.longest_wait(&milestones, EARLY_GAME.min(limit));
    writeln!(
        out,
        "\nLongest wait for an unlock in the first {}: {}",
        clock(EARLY_GAME.min(limit)),
        clock(wait)
    )?;
    Ok(())
}

fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
