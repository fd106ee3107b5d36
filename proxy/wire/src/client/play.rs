use azalea_protocol::packets::game::{
    ClientboundBundleDelimiter, ClientboundKeepAlive, ClientboundStartConfiguration,
};
use bytes::BufMut;
use glam::IVec3;
use uuid::Uuid;

use super::input::read_signed_command;
use super::{Chat, ClientInformation, ContainerClick, DigStage, Keys, Movement};
use crate::decode::{self, Decoded, MAX_STRING, Reader};
use crate::id::{clientbound_play as to, serverbound_play as from};
use crate::space::read_block_position;
use crate::{
    Cookie, DialogPress, Error, Frame, Interest, Malformed, PackReport, Reason, SuggestionRequest,
    Writer,
};

/// The phase in which a client is in a world, the backend's or a hosted one.
#[derive(Debug)]
pub enum ClientPlay {}

/// What a client says during [`ClientPlay`].
///
/// A `sequence` numbers a change that the client has already shown. It goes on showing it until
/// [`Writer::acknowledge_blocks`] reaches that number.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum FromClientPlay {
    /// The answer to a keep-alive.
    KeepAlive(u64),
    /// It has moved on to configuration.
    ConfigurationAcknowledged,
    /// Its settings changed.
    Information(ClientInformation),
    /// A chat message.
    Chat(Chat),
    /// A command without its slash. Only a signed one acknowledges messages, as a [`Chat`] does.
    Command { line: String, signed: bool, acknowledged: u32 },
    /// Its key for signing chat, which an offline-mode backend would kick it for.
    ChatSession,
    /// It wants completions.
    Suggest(SuggestionRequest),
    /// A button of one of the proxy's dialogs. The backend's read as [`Other`](Self::Other).
    DialogPress(DialogPress),
    /// A click in a container.
    ContainerClick(ContainerClick),
    /// It closed a window.
    ContainerClose { window: i32 },
    /// It moved or turned.
    Move(Movement),
    /// The keys that it holds changed.
    Keys(Keys),
    /// It has arrived where the teleport with this id put it.
    TeleportAccepted(u32),
    /// It has a batch of chunks, and would like this many a tick: from 0.01 to 64.
    ChunkBatchReceived { chunks_per_tick: f32 },
    /// Its loading screen closed.
    Loaded,
    /// It digs at a block.
    Dig { stage: DigStage, at: IVec3, sequence: u32 },
    /// It dropped the held item or stack, and has already removed it from its hand.
    Drop,
    /// It pressed the key that swaps hands.
    SwapHands,
    /// It right-clicked at nothing in particular.
    UseItem { main_hand: bool, sequence: u32 },
    /// It right-clicked the side of a block that has this outward normal.
    UseBlock { at: IVec3, face: IVec3, main_hand: bool, sequence: u32 },
    /// It left-clicked an entity.
    Attack { entity: i32 },
    /// It right-clicked an entity.
    Interact { entity: i32, main_hand: bool },
    /// It swung an arm.
    Swing { main_hand: bool },
    /// It chose a hotbar slot, from 0 to 8.
    HeldSlot(usize),
    /// It started or stopped sprinting.
    Sprinting(bool),
    /// It started or stopped flying.
    Flying(bool),
    /// It set a slot as only creative mode may.
    CreativeSlot,
    /// It opened its statistics screen.
    RequestStatistics,
    /// How far it has got with a resource pack.
    Pack(PackReport),
    /// A cookie that it was asked for.
    Cookie(Cookie),
    /// As a spectator, it wants to go to this player.
    TeleportTo(Uuid),
    /// One of the [`WATCHED`](Self::WATCHED) that means nothing to us, such as releasing a bow.
    Aside,
    /// Nothing that the proxy looks at.
    Other,
}

impl FromClientPlay {
    /// What a session must see wherever the player is: from keep-alives to closed containers.
    pub const SESSION: Interest = Interest::of(&[
        from::KEEP_ALIVE,
        from::RESOURCE_PACK,
        from::COOKIE_RESPONSE,
        from::TELEPORT_TO_ENTITY,
        from::CONFIGURATION_ACKNOWLEDGED,
        from::CLIENT_INFORMATION,
        from::CHAT,
        from::CHAT_COMMAND,
        from::CHAT_COMMAND_SIGNED,
        from::CHAT_SESSION_UPDATE,
        from::COMMAND_SUGGESTION,
        from::CUSTOM_CLICK_ACTION,
        from::CONTAINER_CLICK,
        from::CONTAINER_CLOSE,
    ]);

    /// The frames that read as [`Move`](Self::Move).
    pub const MOVEMENT: Interest = Interest::of(&[
        from::MOVE_PLAYER_POS,
        from::MOVE_PLAYER_POS_ROT,
        from::MOVE_PLAYER_ROT,
        from::MOVE_PLAYER_STATUS_ONLY,
    ]);

    /// What a player does to blocks and items, for those who watch it on the backend.
    pub const WATCHED: Interest = Interest::of(&[
        from::PLAYER_ACTION,
        from::USE_ITEM,
        from::USE_ITEM_ON,
        from::SET_CARRIED_ITEM,
        from::SET_CREATIVE_MODE_SLOT,
        from::CONTAINER_CLICK,
        from::CONTAINER_CLOSE,
        from::CLIENT_COMMAND,
    ]);

    /// The frames that can read as more than [`Other`](Self::Other): what a hosted world needs.
    pub const INTEREST: Interest = Self::SESSION.union(Self::MOVEMENT).union(Interest::of(&[
        from::PLAYER_INPUT,
        from::ACCEPT_TELEPORTATION,
        from::CHUNK_BATCH_RECEIVED,
        from::PLAYER_LOADED,
        from::PLAYER_ACTION,
        from::USE_ITEM,
        from::USE_ITEM_ON,
        from::ATTACK,
        from::INTERACT,
        from::SWING,
        from::SET_CARRIED_ITEM,
        from::PLAYER_COMMAND,
        from::PLAYER_ABILITIES,
        from::CLIENT_COMMAND,
        from::SET_CREATIVE_MODE_SLOT,
    ]));

    /// Reads any frame of this phase.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        match frame.id() {
            from::CHAT_SESSION_UPDATE => Ok(Self::ChatSession),
            from::SET_CREATIVE_MODE_SLOT => Ok(Self::CreativeSlot),
            id if !Self::INTEREST.contains(id) => Ok(Self::Other),
            id => decode::packet(frame, from::NAMES, |body| Self::read_body(id, body)),
        }
    }

    fn read_body(id: u32, body: &mut Reader<'_>) -> Decoded<Self> {
        Ok(match id {
            from::RESOURCE_PACK => Self::Pack(PackReport::read(body)?),
            from::COOKIE_RESPONSE => Self::Cookie(Cookie::read(body)?),
            from::TELEPORT_TO_ENTITY => Self::TeleportTo(body.uuid()?),
            from::KEEP_ALIVE => Self::KeepAlive(body.u64()?),
            from::CONFIGURATION_ACKNOWLEDGED => Self::ConfigurationAcknowledged,
            from::CLIENT_INFORMATION => Self::Information(ClientInformation::read(body)?),
            from::CHAT => Self::Chat(Chat::read(body)?),
            from::CHAT_COMMAND => {
                let line = body.string(MAX_STRING)?.to_owned();
                Self::Command { line, signed: false, acknowledged: 0 }
            }
            from::CHAT_COMMAND_SIGNED => {
                let (line, acknowledged) = read_signed_command(body)?;
                Self::Command { line, signed: true, acknowledged }
            }
            from::COMMAND_SUGGESTION => Self::Suggest(SuggestionRequest::read(body)?),
            from::CUSTOM_CLICK_ACTION => {
                DialogPress::read(body)?.map_or(Self::Other, Self::DialogPress)
            }
            from::CONTAINER_CLICK => Self::ContainerClick(ContainerClick::read(body)?),
            from::CONTAINER_CLOSE => Self::ContainerClose { window: body.signed_varint()? },
            from::MOVE_PLAYER_POS => Self::Move(Movement::read(body, true, false)?),
            from::MOVE_PLAYER_POS_ROT => Self::Move(Movement::read(body, true, true)?),
            from::MOVE_PLAYER_ROT => Self::Move(Movement::read(body, false, true)?),
            from::MOVE_PLAYER_STATUS_ONLY => Self::Move(Movement::read(body, false, false)?),
            from::PLAYER_INPUT => Self::Keys(Keys::from_bits(body.u8()?)),
            from::ACCEPT_TELEPORTATION => Self::TeleportAccepted(body.varint()?),
            from::CHUNK_BATCH_RECEIVED => {
                let wanted = crate::encode::finite(body.f32()?);
                Self::ChunkBatchReceived { chunks_per_tick: wanted.clamp(0.01, 64.0) }
            }
            from::PLAYER_LOADED => Self::Loaded,
            from::PLAYER_ACTION => Self::read_action(body)?,
            from::USE_ITEM => {
                let (main_hand, sequence) = (read_hand(body)?, body.varint()?);
                body.ignore_rest(Self::UseItem { main_hand, sequence })
            }
            from::USE_ITEM_ON => Self::read_use_block(body)?,
            // azalea reads this id as four bytes.
            from::ATTACK => Self::Attack { entity: body.signed_varint()? },
            from::INTERACT => {
                let (entity, main_hand) = (body.signed_varint()?, read_hand(body)?);
                body.ignore_rest(Self::Interact { entity, main_hand })
            }
            from::SWING => Self::Swing { main_hand: read_hand(body)? },
            from::SET_CARRIED_ITEM => match body.i16()? {
                slot @ 0..9 => Self::HeldSlot(slot as usize),
                _ => return Err(Malformed::Invalid("slot")),
            },
            from::PLAYER_COMMAND => match (body.varint()?, body.varint()?, body.varint()?) {
                (_entity, action @ (1 | 2), _jump) => Self::Sprinting(action == 1),
                _ => Self::Other,
            },
            from::CLIENT_COMMAND => match body.varint()? {
                1 => Self::RequestStatistics,
                _ => Self::Aside,
            },
            from::PLAYER_ABILITIES => Self::Flying(body.u8()? & 2 != 0),
            _ => body.ignore_rest(Self::Other),
        })
    }

    /// azalea reads a spear's stab, action 7, as the start of digging.
    fn read_action(body: &mut Reader<'_>) -> Decoded<Self> {
        let (action, at) = (body.varint()?, read_block_position(body)?);
        let (_face, sequence) = (body.u8()?, body.varint()?);
        Ok(match action {
            0 => Self::Dig { stage: DigStage::Start, at, sequence },
            1 => Self::Dig { stage: DigStage::Abort, at, sequence },
            2 => Self::Dig { stage: DigStage::Finish, at, sequence },
            3 | 4 => Self::Drop,
            6 => Self::SwapHands,
            _ => Self::Aside,
        })
    }

    fn read_use_block(body: &mut Reader<'_>) -> Decoded<Self> {
        let faces = [IVec3::NEG_Y, IVec3::Y, IVec3::NEG_Z, IVec3::Z, IVec3::NEG_X, IVec3::X];
        let (main_hand, at) = (read_hand(body)?, read_block_position(body)?);
        let face = body.one_of("face", &faces)?;
        let (_cursor, _inside, _border) = (body.array::<12>()?, body.bool()?, body.bool()?);
        Ok(Self::UseBlock { at, face, main_hand, sequence: body.varint()? })
    }
}

fn read_hand(body: &mut Reader<'_>) -> Decoded<bool> {
    body.one_of("hand", &[true, false])
}

impl Writer<'_, ClientPlay> {
    /// Asks for `id` back.
    pub fn keep_alive(&mut self, id: u64) {
        self.send(to::KEEP_ALIVE, ClientboundKeepAlive { id });
    }

    /// Opens a bundle, or closes the open one.
    pub fn bundle_delimiter(&mut self) {
        self.send(to::BUNDLE_DELIMITER, ClientboundBundleDelimiter);
    }

    /// Ends the phase. No bundle may be open, and nothing more may be written in it.
    pub fn start_configuration(&mut self) {
        self.send(to::START_CONFIGURATION, ClientboundStartConfiguration);
    }

    /// Disconnects the client.
    pub fn disconnect(&mut self, reason: &Reason) {
        self.packet(to::DISCONNECT, |body| body.put_slice(reason.nbt()));
    }
}
