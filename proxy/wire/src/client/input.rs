//! The play packets from a client that have several fields.

use glam::DVec3;

use crate::decode::SIGNATURE_BYTES;
use crate::prelude::*;

const MAX_CHAT: usize = 256;
const MAX_SIGNED_ARGUMENTS: usize = 8;

/// A chat message, without its signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chat {
    /// What the player typed.
    pub text: String,
    /// How many messages it acknowledges. If it is swallowed, the backend must still learn this.
    pub acknowledged: u32,
    pub(crate) timestamp: u64,
    /// Which recent messages the client saw, and their checksum.
    pub(crate) last_seen: [u8; 4],
}

impl Chat {
    /// How many messages a `chat_ack` frame acknowledges.
    pub fn read_ack(frame: &Frame<'_>) -> Result<u32, Error> {
        frame.decode(ServerboundPlay::ChatAck, |body| body.varint())
    }

    pub(super) fn read(body: &mut Reader<'_>) -> Decoded<Self> {
        let text = body.string(MAX_CHAT)?.to_owned();
        let (timestamp, _salt) = (body.u64()?, body.u64()?);
        body.optional(|body| body.take(SIGNATURE_BYTES))?;
        Ok(Self { text, timestamp, acknowledged: body.varint()?, last_seen: body.array()? })
    }
}

/// A signed command's line, and how many messages it acknowledges.
pub(super) fn read_signed_command(body: &mut Reader<'_>) -> Decoded<(String, u32)> {
    let line = body.string(MAX_STRING)?.to_owned();
    let (_timestamp, _salt) = (body.u64()?, body.u64()?);
    body.list(MAX_SIGNED_ARGUMENTS, |body| {
        body.prefixed().and_then(|_| body.take(SIGNATURE_BYTES))
    })?;
    let (acknowledged, _last_seen) = (body.varint()?, body.array::<4>()?);
    Ok((line, acknowledged))
}

/// A click in a container. The client has already shown what it expects to come of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContainerClick {
    /// 0 is the player's own inventory.
    pub window: i32,
    /// `None` outside every slot.
    pub slot: Option<usize>,
    /// 0 is left and 1 is right, except for [`ClickMode::Other`].
    pub button: u8,
    /// What kind of click.
    pub mode: ClickMode,
}

/// The kinds of [`ContainerClick`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClickMode {
    /// A plain click.
    Click,
    /// A click with Shift down.
    Shift,
    /// A key, the middle button, a drag or a double click.
    Other,
}

impl ContainerClick {
    pub(super) fn read(body: &mut Reader<'_>) -> Decoded<Self> {
        use ClickMode::*;
        let (window, _state) = (body.signed_varint()?, body.varint()?);
        let (slot, button) = (body.i16()?.try_into().ok(), body.u8()?);
        let mode = body.one_of("mode", &[Click, Shift, Other, Other, Other, Other, Other])?;
        Ok(body.ignore_rest(Self { window, slot, button, mode }))
    }
}

/// Where a client says that it is. Every number is finite, and no more is checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    /// Its feet, if they moved.
    pub position: Option<DVec3>,
    /// Its yaw and pitch in degrees, if it turned.
    pub look: Option<(f32, f32)>,
    /// Whether it stands on something.
    pub on_ground: bool,
}

impl Movement {
    pub(super) fn read(body: &mut Reader<'_>, moved: bool, turned: bool) -> Decoded<Self> {
        let pose = Self::read_pose(body, moved, turned)?;
        Ok(Self { on_ground: body.u8()? & 1 != 0, ..pose })
    }

    /// Without the flags, as if in the air.
    pub(super) fn read_pose(body: &mut Reader<'_>, moved: bool, turned: bool) -> Decoded<Self> {
        let position =
            if moved { Some(DVec3::new(body.f64()?, body.f64()?, body.f64()?)) } else { None };
        let look = if turned { Some((body.f32()?, body.f32()?)) } else { None };
        let finite = position.is_none_or(DVec3::is_finite)
            && look.is_none_or(|(yaw, pitch)| yaw.is_finite() && pitch.is_finite());
        if !finite {
            return Err(Malformed::Invalid("position"));
        }
        Ok(Self { position, look, on_ground: false })
    }
}

/// The keys that a player holds down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the game's names for its keys")]
pub struct Keys {
    pub forward: bool,
    pub backward: bool,
    pub left: bool,
    pub right: bool,
    pub jump: bool,
    pub sneak: bool,
    pub sprint: bool,
}

impl Keys {
    pub(super) fn from_bits(bits: u8) -> Self {
        let [forward, backward, left, right, jump, sneak, sprint] =
            std::array::from_fn(|bit| bits >> bit & 1 != 0);
        Self { forward, backward, left, right, jump, sneak, sprint }
    }
}

/// How far a client is with digging a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigStage {
    /// It began. For a block that breaks at once, nothing follows.
    Start,
    /// It gave up.
    Abort,
    /// It believes that the block is broken.
    Finish,
}
