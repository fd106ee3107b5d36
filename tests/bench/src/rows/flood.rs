//! The backend sends as fast as the proxy takes it.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Bench, Rig};
use crate::players::Role;
use crate::proxies::{Kind, Mode};
use crate::report::Figure;
use crate::stand_ins::Pace;

const AUDITORS: usize = 2;
const SINKS: usize = 14;
const WARM_UP: Duration = Duration::from_secs(1);

pub(super) async fn measure(bench: &Bench, mode: Mode) -> Result<Vec<Figure>> {
    let name = if mode == Mode::Plain { "plain" } else { "encrypted" };
    let mut figure = Figure::new(format!("CPU per GB, {name} flood, 16 connections"), "s");
    for program in bench.programs().filter(|it| mode == Mode::Plain || it.kind != Kind::Haproxy) {
        let script = async |rig: &mut Rig| cpu_per_gb(rig, bench.window(10)).await;
        figure.set(program.kind, bench.with_rig(Some((program, mode)), script).await?);
    }
    Ok(vec![figure])
}

async fn cpu_per_gb(rig: &mut Rig, time: Duration) -> Result<f64> {
    rig.group.add(AUDITORS, Role::Auditor).await?;
    rig.group.add(SINKS, Role::Sink).await?;
    rig.stand_ins.set_pace(Pace::Flood);
    rig.group.play_for(WARM_UP).await?;
    let window = rig.watch(time).await?;
    let tally = rig.group.tally();
    ensure!(tally.audited_packets > 0, "nothing reached the players who check it");
    Ok(window.cpu_seconds / (tally.bytes as f64 / 1e9))
}
