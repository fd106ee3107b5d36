//! What is played, and which part of it is counted.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use flate2::{Compress, Compression, FlushCompress, Status};
use serde_json::{Value, json};

use crate::player::Player;

const MINUTE: u32 = 60 * 20;
/// In radians a tick: a circle 40 blocks across.
const CIRCLING: f64 = 0.014;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Scenario {
    /// Ticks among 150 enemies.
    Crowd,
    /// Ticks among 1,500.
    Horde,
    /// Generating, encoding and compressing chunks of the first world.
    Chunks,
    /// Only compressing those, at level 6.
    Level6,
    /// Two hours, for memory.
    Endless,
}

impl Scenario {
    pub(crate) fn play(self) -> Result<Value> {
        match self {
            Self::Crowd => ticks(150),
            Self::Horde => ticks(1500),
            Self::Chunks => chunks(),
            Self::Level6 => level_6(),
            Self::Endless => endless(),
        }
    }
}

#[derive(Default)]
struct Meter(Duration);

impl Meter {
    /// Callgrind counts only what happens in here.
    #[inline(never)]
    fn measure(&mut self, work: &mut dyn FnMut()) {
        let started = Instant::now();
        work();
        self.0 += started.elapsed();
    }
}

/// Half a minute at wave 15, with all four kinds, once they have caught up with the player.
/// Those that die are replaced within a second.
fn ticks(enemies: u32) -> Result<Value> {
    // Twice the enemies at wave 15. The base alone may not be that high.
    let base = (2 * enemies).min(1000);
    let per_level = (2 * enemies - base) / 15;
    let mut player = Player::start(&format!(
        "[waves]\nmax-alive = {enemies}\ninterval-seconds = 1\nbudget = {{ base = {base}, per-level = {per_level} }}"
    ))?;
    // The new world puts the ghost army's clock back.
    player.harness.command("mbs cheat time 540");
    player.harness.command("mbs cheat world 1");
    for _ in 0..MINUTE / 2 {
        pass(&mut player, CIRCLING)?;
    }
    let (mut meter, mut mobs, steps) = (Meter::default(), 0, MINUTE / 2);
    for _ in 0..steps {
        player.step(CIRCLING)?;
        meter.measure(&mut || player.tick());
        player.harness.stream();
        player.listen(|_| {})?;
        mobs += player.mobs()?.min(enemies as usize);
    }
    let enemies = (mobs as f64 / f64::from(steps)).round();
    Ok(json!({ "steps": steps, "seconds": meter.0.as_secs_f64(), "enemies": enemies }))
}

fn chunks() -> Result<Value> {
    let mut meter = Meter::default();
    let (packets, bytes) = arrivals(|work| meter.measure(work))?;
    Ok(json!({
        "steps": packets.len(),
        "seconds": meter.0.as_secs_f64(),
        "bytes": bytes / packets.len(),
        "inflated_bytes": packets.iter().map(Vec::len).sum::<usize>() / packets.len(),
    }))
}

/// With the proxy's own zlib, and one stream that is reset for each, as the proxy has.
fn level_6() -> Result<Value> {
    let (packets, _) = arrivals(|work| work())?;
    let (mut meter, mut zlib) = (Meter::default(), Compress::new(Compression::new(6), true));
    let (mut deflated, mut finished) = (Vec::with_capacity(1 << 20), 0);
    meter.measure(&mut || {
        for packet in &packets {
            zlib.reset();
            deflated.clear();
            let status = zlib.compress_vec(packet, &mut deflated, FlushCompress::Finish);
            finished += usize::from(matches!(status, Ok(Status::StreamEnd)));
        }
    });
    ensure!(finished == packets.len(), "a chunk was not compressed");
    Ok(json!({ "steps": packets.len(), "seconds": meter.0.as_secs_f64() }))
}

/// The chunks that a player gets on arriving in three first worlds, and the bytes of all that
/// they get. The making of chunks goes through `make`.
fn arrivals(mut make: impl FnMut(&mut dyn FnMut())) -> Result<(Vec<Vec<u8>>, usize)> {
    let mut player = Player::start("match.countdown-seconds = 60")?;
    let (mut packets, mut bytes) = (Vec::new(), 0);
    for _ in 0..3 {
        for _ in 0..30 {
            player.tick();
            bytes += player.listen(|packet| packets.push(packet.to_vec()))?;
            make(&mut || player.harness.stream());
        }
        player.harness.command("mbs cheat world 1");
    }
    ensure!(!packets.is_empty(), "no chunk came");
    Ok((packets, bytes))
}

/// Every tick is played, in wide bends, and a new world comes every ten minutes: five of them
/// with the ghost army.
fn endless() -> Result<Value> {
    let mut player = Player::start("")?;
    let (before, mut growth, mut most_entities) = (resident_kib()?, Vec::new(), 0);
    for world in 2..=13 {
        for _ in 0..10 * MINUTE {
            pass(&mut player, CIRCLING / 20.0)?;
            most_entities = most_entities.max(player.stage()?.entities().len());
        }
        growth.push(resident_kib()? - before);
        player.harness.command(&format!("mbs cheat world {world}"));
    }
    Ok(json!({ "growth_kib": growth, "most_entities": most_entities }))
}

fn pass(player: &mut Player, radians: f64) -> Result<()> {
    player.step(radians)?;
    player.tick();
    player.harness.stream();
    player.listen(|_| {}).map(drop)
}

/// The process's own memory, without its code.
fn resident_kib() -> Result<i64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"));
    Ok(line.context("no RssAnon")?.trim_end_matches("kB").trim().parse()?)
}
