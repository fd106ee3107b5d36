//! A player of a game, who presses the first button of every dialog and circles on the spot.
//! One who is refused a match tries again.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use vestibule_wire::packet::{ClientboundPlay, ServerboundPlay};
use vestibule_wire::{Change, Frame};

use super::{Player, Tally, login};
use crate::packet::{Fields, Packet, find, protocol};

const BUTTON: &str = "vestibule:dialog/";
const REFUSAL: &str = "no room for another game";
const CLOCK_LINE: &str = "Time: ";

const RETRY: Duration = Duration::from_secs(2);

/// In blocks. It keeps the player over the block that they were put on.
const CIRCLE: f64 = 0.15;

/// In spleef they dig those around their own, up to this far away.
const DIG_RADIUS: i64 = 2;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Game {
    #[default]
    Survivors,
    Spleef,
    /// The world of a plugin that loops, which ends with that.
    Looper,
}

/// One match, as its player has seen it since the last [`Self::reset`].
#[derive(Default)]
pub(crate) struct Match {
    /// When the sidebar's clock moved on, which it does every 20 ticks.
    seconds: Vec<Instant>,
    pub(crate) entity_moves: u64,
    pub(crate) block_changes: u64,
    last_move: Option<Instant>,
    /// The longest that no entity moved.
    pub(crate) longest_gap: Duration,
    pub(crate) last_chunk: Option<Instant>,
}

impl Match {
    pub(crate) fn reset(&mut self) {
        *self = Self { last_chunk: self.last_chunk, ..Self::default() };
    }

    pub(crate) fn ticks_per_second(&self) -> f64 {
        match self.seconds[..] {
            [first, .., last] => {
                20.0 * (self.seconds.len() - 1) as f64 / (last - first).as_secs_f64()
            }
            _ => 0.0,
        }
    }

    fn see(&mut self, frame: &Frame<'_>, now: Instant) -> Result<()> {
        match frame.kind() {
            ClientboundPlay::MoveEntityPos
            | ClientboundPlay::MoveEntityPosRot
            | ClientboundPlay::EntityPositionSync => {
                self.entity_moves += 1;
                let gap = now - self.last_move.replace(now).unwrap_or(now);
                self.longest_gap = self.longest_gap.max(gap);
            }
            ClientboundPlay::SetScore if find(&frame.body()?, CLOCK_LINE).is_some() => {
                self.seconds.push(now)
            }
            ClientboundPlay::BlockUpdate | ClientboundPlay::SectionBlocksUpdate => {
                self.block_changes += 1
            }
            ClientboundPlay::LevelChunkWithLight => self.last_chunk = Some(now),
            _ => {}
        }
        Ok(())
    }
}

#[derive(Default)]
struct Gamer {
    game: Game,
    digs: i64,
    /// The place of their match in the tally, once they are in it.
    index: Option<usize>,
    centre: Option<[f64; 3]>,
    is_leaving: bool,
    is_loading: bool,
    ask_at: Option<Instant>,
    replies: Vec<Packet>,
}

pub(super) async fn play(mut player: Player, game: Game) -> Result<()> {
    let mut gamer = Gamer { game, ask_at: Some(Instant::now()), ..Gamer::default() };
    let (mut clock, mut angle) = (player.clock(), 0_f64);
    let command = match game {
        Game::Survivors => "mbs start",
        Game::Spleef => "spleef",
        Game::Looper => "looper",
    };
    loop {
        if gamer.ask_at.take_if(|time| *time <= Instant::now()).is_some() {
            player.channel.queue(Packet::new(ServerboundPlay::ChatCommand).prefixed(command));
            // A plugin that is busy in this tick refuses, and asking its queue twice does no harm.
            gamer.ask_at = (game == Game::Spleef).then(|| Instant::now() + RETRY);
        }
        player.read_until(&mut clock).await?;
        let Player { channel, tally, .. } = &mut player;
        channel.decode(|frame, now| {
            gamer.see(frame, now, &mut tally.lock()).map(|()| !gamer.is_leaving)
        })?;
        gamer.replies.drain(..).for_each(|reply| channel.queue(reply));
        if gamer.is_leaving && gamer.index.is_some() {
            ensure!(game == Game::Looper, "the match ended");
            tally.lock().loops_cut_off += 1;
            return std::future::pending().await;
        } else if std::mem::take(&mut gamer.is_leaving) {
            channel.queue(Packet::new(ServerboundPlay::ConfigurationAcknowledged));
            login::configure(channel).await?;
            let matches = &mut tally.lock().matches;
            (gamer.index, gamer.is_loading) = (Some(matches.len()), true);
            matches.push(Match::default());
            gamer.ask_at = None;
        } else if let Some([x, y, z]) = gamer.centre {
            angle += 0.5;
            let position = [x + CIRCLE * angle.cos(), y, z + CIRCLE * angle.sin()];
            player.step_to(position, (angle.to_degrees() % 360.0) as f32);
        }
        player.channel.flush().await?;
    }
}

impl Gamer {
    fn see(&mut self, frame: &Frame<'_>, now: Instant, tally: &mut Tally) -> Result<()> {
        match frame.kind() {
            ClientboundPlay::KeepAlive => {
                self.replies.push(Packet::new(ServerboundPlay::KeepAlive).raw(frame.body()?))
            }
            ClientboundPlay::ChunkBatchFinished => {
                self.replies.push(
                    Packet::new(ServerboundPlay::ChunkBatchReceived).raw(25_f32.to_be_bytes()),
                );
                if std::mem::take(&mut self.is_loading) {
                    self.replies.push(Packet::new(ServerboundPlay::PlayerLoaded));
                }
            }
            ClientboundPlay::PlayerPosition => self.accept_teleport(&mut Fields(&frame.body()?))?,
            ClientboundPlay::ShowDialog => self.press_first_button(&frame.body()?)?,
            ClientboundPlay::SystemChat if find(&frame.body()?, REFUSAL).is_some() => {
                tally.refusals += 1;
                self.ask_at = Some(now + RETRY);
            }
            ClientboundPlay::StartConfiguration => self.is_leaving = true,
            ClientboundPlay::Disconnect => {
                bail!("kicked: {}", String::from_utf8_lossy(&frame.body()?))
            }
            kind => {
                self.index.map_or(Ok(()), |index| tally.matches[index].see(frame, now))?;
                if tally.may_dig && (self.game, kind) == (Game::Spleef, ClientboundPlay::SetScore) {
                    find(&frame.body()?, CLOCK_LINE).inspect(|_| self.dig());
                }
            }
        }
        Ok(())
    }

    /// Breaks the next block of the floor around them.
    fn dig(&mut self) {
        let Some([x, y, z]) = self.centre.map(|it| it.map(|axis| axis.floor() as i64)) else {
            return;
        };
        let side = 2 * DIG_RADIUS + 1;
        let [dx, dz] = [self.digs, self.digs / side].map(|it| it % side - DIG_RADIUS);
        self.digs += 1;
        if (dx, dz) != (0, 0) {
            let at = (x + dx) << 38 | ((z + dz) & 0x3ff_ffff) << 12 | (y - 1) & 0xfff;
            let (start, top_face) = (0, [1]);
            let dig = Packet::new(ServerboundPlay::PlayerAction).varint(start);
            self.replies.push(dig.raw(at.to_be_bytes()).raw(top_face).varint(self.digs as usize));
        }
    }

    fn accept_teleport(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        let mut acceptance =
            Packet::new(ServerboundPlay::AcceptTeleportation).varint(fields.varint()?);
        let position = [fields.array()?, fields.array()?, fields.array()?];
        if protocol().has(Change::PositionInTeleportAcceptance) {
            let yaw_and_pitch = [0; 8];
            acceptance = acceptance.raw(position.as_flattened()).raw(yaw_and_pitch);
        }
        self.replies.push(acceptance);
        self.centre = Some(position.map(f64::from_be_bytes));
        Ok(())
    }

    fn press_first_button(&mut self, dialog: &[u8]) -> Result<()> {
        let Some(start) = find(dialog, BUTTON) else { bail!("a dialog has no button") };
        let digits = dialog[start + BUTTON.len()..].iter().take_while(|it| it.is_ascii_digit());
        let token: String = digits.copied().map(char::from).collect();
        let press =
            Packet::new(ServerboundPlay::CustomClickAction).prefixed(format!("{BUTTON}{token}/0"));
        self.replies.push(press.prefixed([0]));
        Ok(())
    }
}
