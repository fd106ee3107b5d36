//! What a match of Survivors costs, on the real world runner. It needs Linux and valgrind.
//!
//! ```sh
//! cargo run --release -p vestibule-match-cost
//! ```
//!
//! It runs itself once for each figure, and prints them all as JSON. With `--profiles FOLDER` it
//! keeps callgrind's files, for `callgrind_annotate`.

mod player;
mod scenario;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use serde_json::{Value, json};

use self::scenario::Scenario;

#[derive(Parser)]
struct Options {
    /// Where to keep callgrind's files.
    #[arg(long, value_name = "FOLDER")]
    profiles: Option<PathBuf>,
    /// Plays one scenario in this process, and prints what it counted.
    #[arg(long)]
    only: Option<Scenario>,
}

fn main() -> Result<()> {
    let Options { profiles, only } = Options::parse();
    let report = match only {
        Some(scenario) => scenario.play()?,
        None => {
            let scratch = tempfile::tempdir()?;
            figures(profiles.as_deref().unwrap_or(scratch.path()))?
        }
    };
    println!("{report:#}");
    Ok(())
}

fn figures(profiles: &Path) -> Result<Value> {
    fs::create_dir_all(profiles)?;
    let counted = |scenario| count_instructions(scenario, profiles);
    let ((tick, crowd), (tenfold, horde)) = (counted(Scenario::Crowd)?, counted(Scenario::Horde)?);
    let ((chunk, chunks), (level_6, _)) = (counted(Scenario::Chunks)?, counted(Scenario::Level6)?);
    let enemies = number(&crowd, "enemies")?;
    let endless = run(Command::new(env::current_exe()?), Scenario::Endless)?;
    Ok(json!({
        "enemies": enemies,
        "tick_instructions": tick.round(),
        "tick_instructions_per_enemy": (tick / enemies).round(),
        "tenfold_enemies": horde["enemies"],
        "tenfold_tick_instructions": tenfold.round(),
        "tenfold_ratio": hundredths(tenfold / tick),
        "chunk_instructions": chunk.round(),
        "chunk_level_6_instructions": level_6.round(),
        "chunk_ratio": hundredths(chunk / level_6),
        "chunk_time_ratio": hundredths(time_ratio(Scenario::Chunks, Scenario::Level6)?),
        "chunk_bytes": chunks["bytes"],
        "chunk_inflated_bytes": chunks["inflated_bytes"],
        "endless_growth_kib": endless["growth_kib"],
        "endless_most_entities": endless["most_entities"],
    }))
}

/// For each of a scenario's steps, and its report.
fn count_instructions(scenario: Scenario, profiles: &Path) -> Result<(f64, Value)> {
    let profile = profiles.join(format!("{}.callgrind", name(scenario)));
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=callgrind", "--quiet", "--toggle-collect=*Meter*::measure*"]);
    valgrind.arg(format!("--callgrind-out-file={}", profile.display())).arg(env::current_exe()?);
    let report = run(valgrind, scenario)?;
    let profile = fs::read_to_string(profile)?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals: ")?.parse().ok());
    let total: f64 = total.filter(|&total| total > 0.0).context("callgrind counted nothing")?;
    Ok((total / number(&report, "steps")?, report))
}

/// They take turns, and the best of each counts, so that other work on the machine does not.
fn time_ratio(one: Scenario, other: Scenario) -> Result<f64> {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..9 {
        for (best, scenario) in best.iter_mut().zip([one, other]) {
            let report = run(Command::new(env::current_exe()?), scenario)?;
            *best = best.min(number(&report, "seconds")?);
        }
    }
    Ok(best[0] / best[1])
}

fn run(mut command: Command, scenario: Scenario) -> Result<Value> {
    let output = command.args(["--only", &name(scenario)]).output();
    let output =
        output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn name(scenario: Scenario) -> String {
    scenario.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn number(report: &Value, key: &str) -> Result<f64> {
    report[key].as_f64().with_context(|| format!("no `{key}` in {report}"))
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
