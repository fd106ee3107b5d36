//! What `tests/match-cost` counts with callgrind, in a process with no network.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::proxies::Kind;
use crate::report::Figure;

/// Its key for each figure, the measure and the unit.
const FIGURES: [(&str, &str, &str); 4] = [
    ("tick_instructions_per_enemy", "A match tick with 150 enemies, per enemy", "instructions"),
    ("tenfold_ratio", "That tick with ten times the enemies", "times"),
    ("chunk_ratio", "Making and sending a chunk, over compressing it at level 6", "times"),
    ("chunk_time_ratio", "The same by the clock, not by instructions", "times"),
];

pub(super) fn measure() -> Result<Vec<Figure>> {
    let program = env::current_exe()?.with_file_name("vestibule-match-cost");
    let output = Command::new(&program).output().with_context(|| {
        format!(
            "cannot run {}. Build it with `cargo build --release --workspace`.",
            program.display()
        )
    })?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let counts: Value = serde_json::from_slice(&output.stdout)?;
    let figure = |(key, measure, unit): (&str, &str, _)| {
        let mut figure = Figure::new(measure, unit);
        figure.set(Kind::Vestibule, counts[key].as_f64().with_context(|| format!("no {key}"))?);
        Ok(figure)
    };
    FIGURES.into_iter().map(figure).collect()
}
