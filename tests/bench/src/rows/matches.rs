//! Matches of Survivors, each with 150 enemies and an encrypted player.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::{Bench, Rig};
use crate::players::{Game, Match, Role, Tally};
use crate::proxies::{Kind, Mode};
use crate::report::Figure;

const FEW: usize = 10;
const MANY: usize = 100;

/// For the countdown and two waves.
const GATHERING: Duration = Duration::from_secs(4);

/// Twenty, less what a few seconds' watching can be out by.
const FULL_SPEED: f64 = 19.5;

/// The ghost army ends a match after five minutes.
const LONGEST_RAMP: Duration = Duration::from_secs(150);
const STEP: usize = 50;

/// If those who keep asking get no match in this time, the proxy is full.
const FULL: Duration = Duration::from_secs(8);

pub(super) async fn cost(bench: &Bench) -> Result<Vec<Figure>> {
    let script = async |rig: &mut Rig| {
        start_all(rig, FEW).await?;
        let (few, few_kib) = (rig.watch(bench.window(8)).await?, rig.resident_kib()?);
        start_all(rig, MANY - FEW).await?;
        let (many, many_kib) = (rig.watch(bench.window(8)).await?, rig.resident_kib()?);
        let Smoothness { slowest, moves_a_tick, .. } =
            Smoothness::of(&rig.group.tally().matches, many.seconds);
        ensure!(slowest > 0.0, "a match stood still");

        let mut memory = Figure::new("Memory per running match, with its player", "KiB");
        memory.set(Kind::Vestibule, (many_kib - few_kib) / (MANY - FEW) as f64);
        let (few, many) = (few.percent_of_a_core(), many.percent_of_a_core());
        let mut scaling = Figure::new("CPU with ten times the matches", "times");
        scaling.set(Kind::Vestibule, many / few);
        scaling.note(format!(
            "{FEW} matches take {few:.1}% of a core and {MANY} take {many:.1}%, with \
             {moves_a_tick:.0} entities moving in each tick of each. The slowest ran at {slowest:.1} \
             ticks a second."
        ));
        Ok(vec![memory, scaling])
    };
    bench.with_rig(Some((&bench.vestibule, Mode::Encrypted)), script).await
}

pub(super) async fn capacity(bench: &Bench) -> Result<Vec<Figure>> {
    let script = async |rig: &mut Rig| {
        let deadline =
            Instant::now() + if bench.is_quick { LONGEST_RAMP / 5 } else { LONGEST_RAMP };
        let mut figure = Figure::new("Matches that hold 20 ticks a second", "matches");
        figure.set(Kind::Vestibule, 0.0);
        let end = loop {
            let wanted = rig.group.tally().matches.len() + STEP;
            // A short view keeps the time for making their chunks within the run.
            let refused = start(rig, STEP, 3).await?;
            // One that is let in from now on is still counting down, and has no clock to read.
            let running = wanted - refused;
            let window = rig.watch(Duration::from_secs(4)).await?;
            let Smoothness { slowest, longest_gap, .. } =
                Smoothness::of(&rig.group.tally().matches[..running], window.seconds);
            let state = format!(
                "With {running} running, the slowest ran at {slowest:.1} ticks a second, the longest \
                 pause was {} ms, and the proxy took {:.0}% of a core.",
                longest_gap.as_millis(),
                window.percent_of_a_core(),
            );
            eprintln!("  {state}");
            if slowest >= FULL_SPEED {
                figure.set(Kind::Vestibule, running as f64);
            }
            if refused > 0 {
                break format!("{refused} more matches were refused with a message. {state}");
            } else if slowest < FULL_SPEED {
                break format!("No match was refused. {state}");
            } else if Instant::now() > deadline {
                break format!("The time ran out before the limit was found. {state}");
            }
        };
        figure.note(end);
        Ok(vec![figure])
    };
    bench.with_rig(Some((&bench.vestibule, Mode::Encrypted)), script).await
}

/// Starts matches with the default view distance.
pub(super) async fn start_all(rig: &mut Rig, count: usize) -> Result<()> {
    let refused = start(rig, count, 8).await?;
    ensure!(refused == 0, "{refused} of {count} matches were refused");
    Ok(())
}

/// Returns how many are still refused, once the rest have their chunks and their enemies.
async fn start(rig: &mut Rig, count: usize, view_distance: u8) -> Result<usize> {
    let wanted = rig.group.tally().matches.len() + count;
    rig.group.add(count, Role::Gamer { game: Game::Survivors, view_distance }).await?;
    loop {
        let (running, refusals) = {
            let tally = rig.group.tally();
            (tally.matches.len(), tally.refusals)
        };
        let since = Instant::now();
        let is_full = |tally: &Tally| tally.refusals > refusals && since.elapsed() > FULL;
        let has_news = |tally: &Tally| tally.matches.len() > running || is_full(tally);
        if running < wanted {
            rig.group.play_until("a match to start", has_news).await?;
        }
        if rig.group.tally().matches.len() == running {
            break;
        }
    }
    let refused = wanted - rig.group.tally().matches.len();
    rig.group.play_for(GATHERING).await?;
    let has_chunks = |it: &Match| it.last_chunk.is_some_and(|time| time.elapsed().as_secs() >= 1);
    rig.group.play_until("chunks", |tally| tally.matches.iter().all(has_chunks)).await?;
    Ok(refused)
}

pub(super) struct Smoothness {
    /// In ticks a second.
    pub(super) slowest: f64,
    pub(super) longest_gap: Duration,
    moves_a_tick: f64,
}

impl Smoothness {
    pub(super) fn of(matches: &[Match], seconds: f64) -> Self {
        let moves: u64 = matches.iter().map(|it| it.entity_moves).sum();
        Self {
            slowest: matches.iter().map(Match::ticks_per_second).reduce(f64::min).unwrap_or(0.0),
            longest_gap: matches.iter().map(|it| it.longest_gap).max().unwrap_or_default(),
            moves_a_tick: moves as f64 / (20.0 * seconds * matches.len() as f64),
        }
    }
}
