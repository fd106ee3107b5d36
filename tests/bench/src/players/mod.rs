//! The scripted players in front of a proxy.

mod gamer;
mod login;
mod relayed;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use parking_lot::{Mutex, MutexGuard};
use tokio::task::JoinSet;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, sleep, timeout};
use vestibule_wire::packet::ServerboundPlay;

pub(crate) use self::gamer::{Game, Match};
use crate::TICK;
use crate::channel::Channel;
use crate::packet::Packet;
use crate::traffic::Traffic;

const NAME: &str = "Bench";
const LOGINS_AT_ONCE: usize = 25;
const TIMEOUT: Duration = Duration::from_secs(90);

/// What a player does after logging in.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    /// Reads at once, and checks every packet.
    Auditor,
    /// Reads at once, and only counts the bytes.
    Sink,
    /// Checks every packet, and notes how late each tick is.
    Idler,
    /// The same, and sends a move in each tick.
    Walker,
    /// Starts a match of a game, and stays in it.
    Gamer { game: Game, view_distance: u8 },
}

/// What the players have seen.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) bytes: u64,
    pub(crate) audited_packets: u64,
    /// From the backend's write of a tick to a player's read of its last byte.
    pub(crate) delays: Vec<Duration>,
    pub(crate) matches: Vec<Match>,
    pub(crate) refusals: usize,
    pub(crate) loops_cut_off: usize,
    /// Spleef's players wait for this, since they have few blocks within reach.
    pub(crate) may_dig: bool,
}

/// Players who leave when it is dropped. Any of them who fails, fails the measurement.
pub(crate) struct PlayerGroup {
    proxy: SocketAddr,
    traffic: &'static Traffic,
    tally: Arc<Mutex<Tally>>,
    players: JoinSet<Result<()>>,
}

impl PlayerGroup {
    pub(crate) fn new(proxy: SocketAddr, traffic: &'static Traffic) -> Self {
        Self { proxy, traffic, tally: Arc::default(), players: JoinSet::new() }
    }

    pub(crate) fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock()
    }

    /// Returns once they are all in the backend's world.
    pub(crate) async fn add(&mut self, count: usize, role: Role) -> Result<()> {
        let view_distance =
            if let Role::Gamer { view_distance, .. } = role { view_distance } else { 8 };
        let (mut numbers, mut logins) = ((self.players.len()..).take(count), JoinSet::new());
        loop {
            for number in numbers.by_ref().take(LOGINS_AT_ONCE - logins.len()) {
                let login = login::log_in(self.proxy, format!("{NAME}{number}"), view_distance);
                logins.spawn(async move { (number, timeout(TIMEOUT, login).await) });
            }
            let Some(joined) = logins.join_next().await else { return Ok(()) };
            let (number, channel) = joined?;
            let channel = channel.unwrap_or_else(|_| Err(anyhow!("it took too long")));
            let channel = channel.with_context(|| format!("{NAME}{number} could not log in"))?;
            self.play(Player { number, channel, tally: self.tally.clone() }, role);
        }
    }

    fn play(&mut self, player: Player, role: Role) {
        let (number, audit) = (player.number, self.traffic.audit(player.number));
        self.players.spawn(async move {
            let played = match role {
                Role::Auditor => relayed::audit_flood(player, audit).await,
                Role::Sink => relayed::drain_flood(player).await,
                Role::Idler => relayed::follow(player, audit, false).await,
                Role::Walker => relayed::follow(player, audit, true).await,
                Role::Gamer { game, .. } => gamer::play(player, game).await,
            };
            played.with_context(|| format!("{NAME}{number} failed"))
        });
    }

    /// Lets them play for a time.
    pub(crate) async fn play_for(&mut self, time: Duration) -> Result<()> {
        tokio::select! {
            () = sleep(time) => Ok(()),
            Some(ended) = self.players.join_next() => ended?,
        }
    }

    pub(crate) async fn play_until(
        &mut self,
        what: &str,
        is_done: impl Fn(&Tally) -> bool,
    ) -> Result<()> {
        let deadline = Instant::now() + TIMEOUT;
        while !is_done(&self.tally()) {
            if Instant::now() > deadline {
                bail!("waited too long for {what}");
            }
            self.play_for(TICK).await?;
        }
        Ok(())
    }
}

/// The number in a player's name.
pub(crate) fn number_of(name: &str) -> Result<usize> {
    Ok(name.strip_prefix(NAME).context("not one of our players")?.parse()?)
}

struct Player {
    number: usize,
    channel: Channel,
    tally: Arc<Mutex<Tally>>,
}

impl Player {
    /// Clients do not tick in step, with the server or with each other.
    fn clock(&self) -> Interval {
        let phase = Duration::from_millis(self.number as u64 * 37 % TICK.as_millis() as u64);
        let mut clock = interval_at(Instant::now() + phase, TICK);
        clock.set_missed_tick_behavior(MissedTickBehavior::Skip);
        clock
    }

    /// Reads until the clock ticks.
    async fn read_until(&mut self, clock: &mut Interval) -> Result<()> {
        loop {
            tokio::select! {
                biased;
                read = self.channel.read() => self.tally.lock().bytes += read? as u64,
                _ = clock.tick() => return Ok(()),
            }
        }
    }

    /// Queues what a client sends in a tick in which it moves.
    fn step_to(&mut self, position: [f64; 3], yaw: f32) {
        let (pitch, on_ground) = (0_f32, [1]);
        let step = Packet::new(ServerboundPlay::MovePlayerPosRot)
            .raw(position.map(f64::to_be_bytes).as_flattened());
        self.channel.queue(step.raw(yaw.to_be_bytes()).raw(pitch.to_be_bytes()).raw(on_ground));
        self.channel.queue(Packet::new(ServerboundPlay::ClientTickEnd));
    }
}
