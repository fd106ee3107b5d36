//! Players who have played, and now stand still in a still world.

use std::time::Duration;

use anyhow::Result;

use super::{Bench, Rig};
use crate::players::Role;
use crate::proxies::Mode;
use crate::report::Figure;
use crate::stand_ins::Pace;

const PLAYERS: usize = 1000;
const PLAY: Duration = Duration::from_secs(2);

pub(super) async fn measure(bench: &Bench) -> Result<Vec<Figure>> {
    let mut figure = Figure::new("Memory per idle relayed player, at 1,000", "KiB");
    for program in bench.programs() {
        let script = async |rig: &mut Rig| kib_per_player(rig, bench.window(6)).await;
        figure.set(program.kind, bench.with_rig(Some((program, Mode::Encrypted)), script).await?);
    }
    Ok(vec![figure])
}

async fn kib_per_player(rig: &mut Rig, rest: Duration) -> Result<f64> {
    // The first pays for what is set up once.
    rig.group.add(1, Role::Idler).await?;
    let before = rig.resident_kib()?;
    rig.group.add(PLAYERS, Role::Idler).await?;
    rig.stand_ins.set_pace(Pace::Real);
    rig.group.play_for(PLAY).await?;
    rig.stand_ins.set_pace(Pace::Idle);
    rig.group.play_for(rest).await?;
    Ok((rig.resident_kib()? - before) / PLAYERS as f64)
}
