//! A player of Survivors, who presses the first button of every dialog and circles on the spot.
//! One who is refused a match tries again.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use vestibule_wire::Frame;
use vestibule_wire::id::{clientbound_play as from, serverbound_play as to};

use super::{Player, Tally, login};
use crate::packet::{Fields, Packet, find};

const BUTTON: &str = "vestibule:dialog/";
const REFUSAL: &str = "no room for another game";
const CLOCK_LINE: &str = "Time: ";

const RETRY: Duration = Duration::from_secs(2);

/// In blocks. It keeps the player over the block that they were put on.
const CIRCLE: f64 = 0.15;

/// One match, as its player has seen it since the last [`Self::reset`].
#[derive(Default)]
pub(crate) struct Match {
    /// When the sidebar's clock moved on, which it does every 20 ticks.
    seconds: Vec<Instant>,
    pub(crate) entity_moves: u64,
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
        match frame.id() {
            from::MOVE_ENTITY_POS | from::MOVE_ENTITY_POS_ROT | from::ENTITY_POSITION_SYNC => {
                self.entity_moves += 1;
                let gap = now - self.last_move.replace(now).unwrap_or(now);
                self.longest_gap = self.longest_gap.max(gap);
            }
            from::SET_SCORE if find(&frame.body()?, CLOCK_LINE).is_some() => self.seconds.push(now),
            from::LEVEL_CHUNK_WITH_LIGHT => self.last_chunk = Some(now),
            _ => {}
        }
        Ok(())
    }
}

#[derive(Default)]
struct Gamer {
    /// The place of their match in the tally, once they are in it.
    index: Option<usize>,
    centre: Option<[f64; 3]>,
    is_leaving: bool,
    ask_at: Option<Instant>,
    replies: Vec<Packet>,
}

pub(super) async fn play(mut player: Player) -> Result<()> {
    let (mut gamer, mut clock, mut angle) = (Gamer::default(), player.clock(), 0_f64);
    gamer.ask_at = Some(Instant::now());
    loop {
        if gamer.ask_at.take_if(|time| *time <= Instant::now()).is_some() {
            player.channel.queue(Packet::new(to::CHAT_COMMAND).prefixed("mbs start"));
        }
        player.read_until(&mut clock).await?;
        let Player { channel, tally, .. } = &mut player;
        channel.decode(|frame, now| {
            gamer.see(frame, now, &mut tally.lock()).map(|()| !gamer.is_leaving)
        })?;
        gamer.replies.drain(..).for_each(|reply| channel.queue(reply));
        if std::mem::take(&mut gamer.is_leaving) {
            channel.queue(Packet::new(to::CONFIGURATION_ACKNOWLEDGED));
            login::configure(channel).await?;
            let matches = &mut tally.lock().matches;
            gamer.index = Some(matches.len());
            matches.push(Match::default());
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
        match frame.id() {
            from::KEEP_ALIVE => self.replies.push(Packet::new(to::KEEP_ALIVE).raw(frame.body()?)),
            from::CHUNK_BATCH_FINISHED => {
                self.replies.push(Packet::new(to::CHUNK_BATCH_RECEIVED).raw(25_f32.to_be_bytes()));
            }
            from::PLAYER_POSITION => self.accept_teleport(&mut Fields(&frame.body()?))?,
            from::SHOW_DIALOG => self.press_first_button(&frame.body()?)?,
            from::SYSTEM_CHAT if find(&frame.body()?, REFUSAL).is_some() => {
                tally.refusals += 1;
                self.ask_at = Some(now + RETRY);
            }
            from::START_CONFIGURATION if self.index.is_some() => bail!("the match ended"),
            from::START_CONFIGURATION => self.is_leaving = true,
            from::DISCONNECT => bail!("kicked: {}", String::from_utf8_lossy(&frame.body()?)),
            _ => self.index.map_or(Ok(()), |index| tally.matches[index].see(frame, now))?,
        }
        Ok(())
    }

    fn accept_teleport(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        self.replies.push(Packet::new(to::ACCEPT_TELEPORTATION).varint(fields.varint()?));
        let position = [fields.array()?, fields.array()?, fields.array()?];
        self.centre = Some(position.map(f64::from_be_bytes));
        Ok(())
    }

    fn press_first_button(&mut self, dialog: &[u8]) -> Result<()> {
        let Some(start) = find(dialog, BUTTON) else { bail!("a dialog has no button") };
        let digits = dialog[start + BUTTON.len()..].iter().take_while(|it| it.is_ascii_digit());
        let token: String = digits.copied().map(char::from).collect();
        let press = Packet::new(to::CUSTOM_CLICK_ACTION).prefixed(format!("{BUTTON}{token}/0"));
        self.replies.push(press.prefixed([0]));
        Ok(())
    }
}
