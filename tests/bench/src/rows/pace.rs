//! Players at their real pace: a write each way in every tick.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Bench, Rig, matches};
use crate::TICK;
use crate::players::Role;
use crate::proxies::{Kind, Mode};
use crate::report::Figure;
use crate::stand_ins::Pace;

const PLAYERS: usize = 500;
const MATCHES: usize = 50;
const WARM_UP: Duration = Duration::from_secs(2);

struct Sample {
    percent_of_a_core: f64,
    p99_millis: f64,
    /// The share of the ticks that were due which arrived.
    delivered: f64,
}

pub(super) async fn measure(bench: &Bench) -> Result<Vec<Figure>> {
    let time = bench.window(15);
    let direct = bench.with_rig(None, async |rig| start(rig, time).await).await?;
    let mut cpu = Figure::new("CPU for 500 encrypted players at real pace", "% of a core");
    let mut latency = Figure::new("Added p99 latency under that load", "ms");
    latency.note(format!(
        "With no proxy the p99 is {:.1} ms, which is subtracted.",
        direct.p99_millis
    ));
    let mut with_matches = Figure::new("The same with 50 matches running", "ms");

    for program in bench.programs() {
        let script = async |rig: &mut Rig| {
            let alone = start(rig, time).await?;
            // One that falls behind is charged for what it would take to keep up.
            cpu.set(program.kind, alone.percent_of_a_core / alone.delivered.min(1.0));
            if alone.delivered < 0.98 {
                let (name, share) = (program.kind.name(), alone.delivered * 100.0);
                cpu.note(format!(
                    "{name} passed only {share:.0}% of the load, and its CPU is scaled up."
                ));
            }
            latency.set(program.kind, alone.p99_millis - direct.p99_millis);
            if program.kind == Kind::Vestibule {
                rig.stand_ins.set_pace(Pace::Idle);
                matches::start_all(rig, MATCHES).await?;
                let sample = sample(rig, time).await?;
                with_matches.set(program.kind, sample.p99_millis - direct.p99_millis);
            }
            Ok(())
        };
        bench.with_rig(Some((program, Mode::Encrypted)), script).await?;
    }
    Ok(vec![cpu, latency, with_matches])
}

async fn start(rig: &mut Rig, time: Duration) -> Result<Sample> {
    rig.group.add(PLAYERS, Role::Walker).await?;
    sample(rig, time).await
}

async fn sample(rig: &mut Rig, time: Duration) -> Result<Sample> {
    rig.stand_ins.set_pace(Pace::Real);
    rig.group.play_for(WARM_UP).await?;
    let window = rig.watch(time).await?;
    let delays = &mut rig.group.tally().delays;
    ensure!(!delays.is_empty(), "no tick reached the players");
    delays.sort_unstable();
    Ok(Sample {
        percent_of_a_core: window.percent_of_a_core(),
        p99_millis: delays[delays.len() * 99 / 100].as_secs_f64() * 1e3,
        delivered: delays.len() as f64 * TICK.as_secs_f64() / (PLAYERS as f64 * window.seconds),
    })
}
