use azalea_protocol::packets::game::{
    ClientboundBundleDelimiter, ClientboundKeepAlive, ClientboundStartConfiguration,
};
use glam::IVec3;
use uuid::Uuid;

use super::input::read_signed_command;
use super::{Chat, ClientInformation, ContainerClick, DigStage, Keys, Movement};
use crate::phase::ClientPlay;
use crate::prelude::*;
use crate::space::read_block_position;
use crate::{Cookie, DialogPress, PackReport, PluginMessage, Reason, SuggestionRequest};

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
    /// A button of one of the proxy's dialogs.
    DialogPress(DialogPress),
    /// A button of one of the backend's dialogs, and whether an input of that has any text.
    BackendPress { has_text: bool },
    /// The name in an anvil. It is also sent for an item that is put in with one.
    Rename { has_text: bool },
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
    /// The same, with the move that would otherwise follow it.
    TeleportAcceptedAt(u32, Movement),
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
    /// One of its ticks is over.
    TickEnd,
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
    /// A message on a named channel.
    Message(PluginMessage),
    /// As a spectator, it wants to go to this player.
    TeleportTo(Uuid),
    /// One of the [`WATCHED`](Self::WATCHED) that we have no use for, such as releasing a bow.
    Ignored,
    /// Nothing that the proxy looks at.
    Other,
}

impl FromClientPlay {
    /// What a session must see wherever the player is: from keep-alives to closed containers.
    pub const SESSION: Interest<ServerboundPlay> = ServerboundPlay::interest(&[
        ServerboundPlay::KeepAlive,
        ServerboundPlay::ResourcePack,
        ServerboundPlay::CookieResponse,
        ServerboundPlay::CustomPayload,
        ServerboundPlay::TeleportToEntity,
        ServerboundPlay::ConfigurationAcknowledged,
        ServerboundPlay::PlayerLoaded,
        ServerboundPlay::ClientInformation,
        ServerboundPlay::Chat,
        ServerboundPlay::ChatCommand,
        ServerboundPlay::ChatCommandSigned,
        ServerboundPlay::ChatSessionUpdate,
        ServerboundPlay::CommandSuggestion,
        ServerboundPlay::CustomClickAction,
        ServerboundPlay::RenameItem,
        ServerboundPlay::ContainerClick,
        ServerboundPlay::ContainerClose,
    ]);

    /// The frames that can say where it is.
    pub const MOVEMENT: Interest<ServerboundPlay> = ServerboundPlay::interest(&[
        ServerboundPlay::AcceptTeleportation,
        ServerboundPlay::MovePlayerPos,
        ServerboundPlay::MovePlayerPosRot,
        ServerboundPlay::MovePlayerRot,
        ServerboundPlay::MovePlayerStatusOnly,
    ]);

    /// What a player does to blocks and items, for those who watch it on the backend.
    pub const WATCHED: Interest<ServerboundPlay> = ServerboundPlay::interest(&[
        ServerboundPlay::PlayerAction,
        ServerboundPlay::UseItem,
        ServerboundPlay::UseItemOn,
        ServerboundPlay::SetCarriedItem,
        ServerboundPlay::SetCreativeModeSlot,
        ServerboundPlay::ContainerClick,
        ServerboundPlay::ContainerClose,
        ServerboundPlay::ClientCommand,
    ]);

    /// The frames that can read as more than [`Other`](Self::Other): what a hosted world needs.
    pub const INTEREST: Interest<ServerboundPlay> =
        Self::SESSION.union(Self::MOVEMENT).union(ServerboundPlay::interest(&[
            ServerboundPlay::PlayerInput,
            ServerboundPlay::ChunkBatchReceived,
            ServerboundPlay::PlayerAction,
            ServerboundPlay::UseItem,
            ServerboundPlay::UseItemOn,
            ServerboundPlay::Attack,
            ServerboundPlay::Interact,
            ServerboundPlay::Swing,
            ServerboundPlay::Punch,
            ServerboundPlay::ClientTickEnd,
            ServerboundPlay::SetCarriedItem,
            ServerboundPlay::PlayerCommand,
            ServerboundPlay::PlayerAbilities,
            ServerboundPlay::ClientCommand,
            ServerboundPlay::SetCreativeModeSlot,
        ]));

    /// Reads any frame of this phase.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        let kind = frame.kind();
        match kind {
            ServerboundPlay::ChatSessionUpdate => Ok(Self::ChatSession),
            ServerboundPlay::SetCreativeModeSlot => Ok(Self::CreativeSlot),
            _ if !Self::INTEREST.contains(kind) => Ok(Self::Other),
            _ => frame.decode(kind, |body| Self::read_body(kind, body, frame.protocol())),
        }
    }

    fn read_body(
        kind: ServerboundPlay,
        body: &mut Reader<'_>,
        protocol: &Protocol,
    ) -> Decoded<Self> {
        Ok(match kind {
            ServerboundPlay::ResourcePack => Self::Pack(PackReport::read(body)?),
            ServerboundPlay::CustomPayload => Self::Message(PluginMessage::read(body)?),
            ServerboundPlay::CookieResponse => Self::Cookie(Cookie::read(body)?),
            ServerboundPlay::TeleportToEntity => Self::TeleportTo(body.uuid()?),
            ServerboundPlay::KeepAlive => Self::KeepAlive(body.u64()?),
            ServerboundPlay::ConfigurationAcknowledged => Self::ConfigurationAcknowledged,
            ServerboundPlay::ClientInformation => Self::Information(ClientInformation::read(body)?),
            ServerboundPlay::Chat => Self::Chat(Chat::read(body)?),
            ServerboundPlay::ChatCommand => {
                let line = body.string(MAX_STRING)?.to_owned();
                Self::Command { line, signed: false, acknowledged: 0 }
            }
            ServerboundPlay::ChatCommandSigned => {
                let (line, acknowledged) = read_signed_command(body)?;
                Self::Command { line, signed: true, acknowledged }
            }
            ServerboundPlay::CommandSuggestion => Self::Suggest(SuggestionRequest::read(body)?),
            ServerboundPlay::CustomClickAction => DialogPress::read(body)?,
            ServerboundPlay::RenameItem => {
                Self::Rename { has_text: !body.string(MAX_STRING)?.is_empty() }
            }
            ServerboundPlay::ContainerClick => Self::ContainerClick(ContainerClick::read(body)?),
            ServerboundPlay::ContainerClose => {
                Self::ContainerClose { window: body.signed_varint()? }
            }
            ServerboundPlay::MovePlayerPos => Self::Move(Movement::read(body, true, false)?),
            ServerboundPlay::MovePlayerPosRot => Self::Move(Movement::read(body, true, true)?),
            ServerboundPlay::MovePlayerRot => Self::Move(Movement::read(body, false, true)?),
            ServerboundPlay::MovePlayerStatusOnly => {
                Self::Move(Movement::read(body, false, false)?)
            }
            ServerboundPlay::PlayerInput => Self::Keys(Keys::from_bits(body.u8()?)),
            ServerboundPlay::AcceptTeleportation
                if protocol.has(Change::PositionInTeleportAcceptance) =>
            {
                Self::TeleportAcceptedAt(body.varint()?, Movement::read_pose(body, true, true)?)
            }
            ServerboundPlay::AcceptTeleportation => Self::TeleportAccepted(body.varint()?),
            ServerboundPlay::ChunkBatchReceived => {
                let wanted = crate::encode::finite(body.f32()?);
                Self::ChunkBatchReceived { chunks_per_tick: wanted.clamp(0.01, 64.0) }
            }
            ServerboundPlay::PlayerLoaded => Self::Loaded,
            ServerboundPlay::PlayerAction => Self::read_action(body, protocol)?,
            ServerboundPlay::UseItem => {
                let (main_hand, sequence) = (read_hand(body)?, body.varint()?);
                body.ignore_rest(Self::UseItem { main_hand, sequence })
            }
            ServerboundPlay::UseItemOn => Self::read_use_block(body)?,
            // azalea reads this id as four bytes.
            ServerboundPlay::Attack => Self::Attack { entity: body.signed_varint()? },
            ServerboundPlay::Interact => {
                let (entity, main_hand) = (body.signed_varint()?, read_hand(body)?);
                body.ignore_rest(Self::Interact { entity, main_hand })
            }
            ServerboundPlay::Swing => Self::Swing { main_hand: read_hand(body)? },
            ServerboundPlay::Punch => Self::Swing { main_hand: true },
            ServerboundPlay::ClientTickEnd => Self::TickEnd,
            ServerboundPlay::SetCarriedItem => match body.i16()? {
                slot @ 0..9 => Self::HeldSlot(slot as usize),
                // Mods lengthen the hotbar, and the game itself only warns.
                _ => Self::Ignored,
            },
            ServerboundPlay::PlayerCommand => {
                match (body.varint()?, body.varint()?, body.varint()?) {
                    (_entity, action @ (1 | 2), _jump) => Self::Sprinting(action == 1),
                    _ => Self::Other,
                }
            }
            ServerboundPlay::ClientCommand => match body.varint()? {
                1 => Self::RequestStatistics,
                _ => Self::Ignored,
            },
            ServerboundPlay::PlayerAbilities => Self::Flying(body.u8()? & 2 != 0),
            _ => body.ignore_rest(Self::Other),
        })
    }

    /// azalea reads a spear's stab, action 7, as the start of digging.
    fn read_action(body: &mut Reader<'_>, protocol: &Protocol) -> Decoded<Self> {
        let (action, at) = (body.varint()?, read_block_position(body)?);
        let (_face, sequence) = (body.u8()?, body.varint()?);
        let action = match action {
            1 if protocol.has(Change::DigFaceAction) => return Ok(Self::Ignored),
            2.. if protocol.has(Change::DigFaceAction) => action - 1,
            _ => action,
        };
        Ok(match action {
            0 => Self::Dig { stage: DigStage::Start, at, sequence },
            1 => Self::Dig { stage: DigStage::Abort, at, sequence },
            2 => Self::Dig { stage: DigStage::Finish, at, sequence },
            3 | 4 => Self::Drop,
            6 => Self::SwapHands,
            _ => Self::Ignored,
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
        self.send(ClientboundPlay::KeepAlive, ClientboundKeepAlive { id });
    }

    /// Opens a bundle, or closes the open one.
    pub fn bundle_delimiter(&mut self) {
        self.send(ClientboundPlay::BundleDelimiter, ClientboundBundleDelimiter);
    }

    /// Ends the phase. No bundle may be open, and nothing more may be written in it.
    pub fn start_configuration(&mut self) {
        self.send(ClientboundPlay::StartConfiguration, ClientboundStartConfiguration);
    }

    /// Disconnects the client.
    pub fn disconnect(&mut self, reason: &Reason) {
        self.packet(ClientboundPlay::Disconnect, |body| body.put_slice(reason.nbt()));
    }
}
