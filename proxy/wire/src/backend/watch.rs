//! What the backend says of blocks, items and statistics. None of it is read unless a module
//! watches, and no item is read past its type.

use glam::IVec3;
use vestibule_model::{Block, ItemKind};

use crate::prelude::*;
use crate::protocol::BuiltIn;
use crate::space::read_block_position;

const REQUEST_STATISTICS: u32 = 1;
const BLOCKS_IN_SECTION: usize = 4096;
const MAX_DIMENSIONS: usize = 4096;

/// What a backend's packet tells the modules that watch its players.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum ObservedPacket {
    /// The player is now in this dimension.
    Dimension(String),
    /// The player's health, in half hearts.
    Health(f32),
    /// The answer to a request for statistics: those that changed since the last answer.
    /// `dropped` and `picked_up` come with their totals.
    Statistics {
        mined: Vec<Block>,
        used: Vec<ItemKind>,
        dropped: Vec<(ItemKind, u32)>,
        picked_up: Vec<(ItemKind, u32)>,
    },
    /// These blocks are now in these places.
    Blocks(Vec<(IVec3, Block)>),
    /// The player now holds this hotbar slot.
    HeldSlot(usize),
    /// One of the 36 slots of the inventory holds this, where 0 starts the hotbar.
    Slot(usize, Option<ItemKind>),
    /// Items changed that may be the player's.
    Items,
}

impl ObservedPacket {
    /// The frames that read as [`Statistics`](Self::Statistics) or [`HeldSlot`](Self::HeldSlot).
    pub const STATISTICS_AND_SLOT: Interest<ClientboundPlay> =
        ClientboundPlay::interest(&[ClientboundPlay::AwardStats, ClientboundPlay::SetHeldSlot]);

    /// The frames that read as [`Blocks`](Self::Blocks).
    pub const BLOCKS: Interest<ClientboundPlay> = ClientboundPlay::interest(&[
        ClientboundPlay::BlockUpdate,
        ClientboundPlay::SectionBlocksUpdate,
    ]);

    /// The frames that read as [`Slot`](Self::Slot) or [`Items`](Self::Items).
    pub const ITEMS: Interest<ClientboundPlay> = ClientboundPlay::interest(&[
        ClientboundPlay::ContainerSetSlot,
        ClientboundPlay::SetPlayerInventory,
        ClientboundPlay::ContainerSetContent,
    ]);

    /// The frames that are read here, and that a session reads anyway.
    const ALWAYS_READ: Interest<ClientboundPlay> = ClientboundPlay::interest(&[
        ClientboundPlay::Login,
        ClientboundPlay::Respawn,
        ClientboundPlay::SetHealth,
    ]);

    /// Reads any frame of the play phase.
    pub fn read(frame: &Frame<'_>) -> Result<Option<Self>, Error> {
        const READ: Interest<ClientboundPlay> = ObservedPacket::ALWAYS_READ
            .union(ObservedPacket::STATISTICS_AND_SLOT)
            .union(ObservedPacket::BLOCKS)
            .union(ObservedPacket::ITEMS);
        let kind = frame.kind();
        match kind {
            ClientboundPlay::ContainerSetContent => Ok(Some(Self::Items)),
            _ if READ.contains(kind) => frame.decode(kind, |body| {
                Self::read_start(kind, body, frame.protocol())
                    .map(|observed| body.ignore_rest(observed))
            }),
            _ => Ok(None),
        }
    }

    fn read_start(
        kind: ClientboundPlay,
        body: &mut Reader<'_>,
        protocol: &Protocol,
    ) -> Decoded<Option<Self>> {
        Ok(Some(match kind {
            ClientboundPlay::Login => {
                let (_entity, _hardcore) = (body.i32()?, body.bool()?);
                body.list(MAX_DIMENSIONS, |body| body.prefixed().map(drop))?;
                let _limits = (body.varint()?, body.varint()?, body.varint()?);
                let _rules = body.array::<3>()?;
                read_dimension(body)?
            }
            ClientboundPlay::Respawn => read_dimension(body)?,
            ClientboundPlay::SetHealth => Self::Health(body.f32()?),
            ClientboundPlay::AwardStats => read_statistics(body, protocol)?,
            ClientboundPlay::BlockUpdate => {
                let (at, state) = (read_block_position(body)?, body.varint()?);
                Self::Blocks(
                    protocol.block_of_state(state).map(|block| (at, block)).into_iter().collect(),
                )
            }
            ClientboundPlay::SectionBlocksUpdate => read_section(body, protocol)?,
            ClientboundPlay::SetHeldSlot => Self::HeldSlot((body.varint()? as usize).min(8)),
            ClientboundPlay::SetPlayerInventory => match body.varint()? {
                slot @ 0..36 => Self::Slot(slot as usize, read_item_kind(body, protocol)?),
                _ => Self::Items,
            },
            // The player's own window has the hotbar last.
            _ => match (body.varint()?, body.varint()?, body.i16()?) {
                // Crafting and armour. Every `/clear` sends the first again, changed or not.
                (0, _state, 0..9) => return Ok(None),
                (0, _state, slot @ 9..45) => {
                    Self::Slot(slot as usize % 36, read_item_kind(body, protocol)?)
                }
                _ => Self::Items,
            },
        }))
    }
}

fn read_dimension(body: &mut Reader<'_>) -> Decoded<ObservedPacket> {
    let (_kind, name) = (body.varint()?, body.string(MAX_STRING)?);
    Ok(ObservedPacket::Dimension(name.to_owned()))
}

fn read_statistics(body: &mut Reader<'_>, protocol: &Protocol) -> Decoded<ObservedPacket> {
    let (mut mined, mut used) = (Vec::new(), Vec::new());
    let (mut dropped, mut picked_up) = (Vec::new(), Vec::new());
    let counted = |item, total| protocol.item_of_id(item).map(|item| (item, total));
    for _ in 0..body.varint()? {
        match (protocol.name_in(BuiltIn::StatType, body.varint()?), body.varint()?, body.varint()?)
        {
            (Some("mined"), block, _total) => mined.extend(protocol.block_of_id(block)),
            (Some("used"), item, _total) => used.extend(protocol.item_of_id(item)),
            (Some("dropped"), item, total) => dropped.extend(counted(item, total)),
            (Some("picked_up"), item, total) => picked_up.extend(counted(item, total)),
            _ => {}
        }
    }
    Ok(ObservedPacket::Statistics { mined, used, dropped, picked_up })
}

fn read_section(body: &mut Reader<'_>, protocol: &Protocol) -> Decoded<ObservedPacket> {
    let packed = body.u64()?.cast_signed();
    let section = [packed >> 42, packed << 44 >> 44, packed << 22 >> 42].map(|axis| axis as i32);
    let changes = body.list(BLOCKS_IN_SECTION, |body| {
        let change = body.varint()?;
        let within = [change >> 8, change, change >> 4].map(|axis| (axis & 15) as i32);
        let at = IVec3::from(section) * 16 + IVec3::from(within);
        Ok(protocol.block_of_state(change >> 12).map(|block| (at, block)))
    })?;
    Ok(ObservedPacket::Blocks(changes.into_iter().flatten().collect()))
}

fn read_item_kind(body: &mut Reader<'_>, protocol: &Protocol) -> Decoded<Option<ItemKind>> {
    Ok(if body.signed_varint()? > 0 { protocol.item_of_id(body.varint()?) } else { None })
}

impl Writer<'_, BackendPlay> {
    /// Asks for [`ObservedPacket::Statistics`]. The backend answers every request, and only once it
    /// has dealt with all that it was sent before.
    pub fn request_statistics(&mut self) {
        self.packet(ServerboundPlay::ClientCommand, |body| body.put_varint(REQUEST_STATISTICS));
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec3;
    use vestibule_model::{block, item};

    use super::*;
    use crate::testing::{body, receive};

    fn read(id: ClientboundPlay, body: &[u8]) -> ObservedPacket {
        receive(id, body, ObservedPacket::read).unwrap().unwrap()
    }

    #[test]
    fn a_section_far_below_zero_reads_as_it_was_written() {
        let changes = [(ivec3(-33, -60, -1), Block::AIR), (ivec3(-47, -49, -14), block!("water"))];
        let written = body(ClientboundPlay::SectionBlocksUpdate, |client| client.blocks(changes));
        assert_eq!(
            read(ClientboundPlay::SectionBlocksUpdate, &written),
            ObservedPacket::Blocks(changes.into())
        );
    }

    #[test]
    fn an_item_is_read_no_further_than_its_type() {
        let stone_with_nonsense = [0, 7, 0, 38, 5, 1, 0xff, 0xff, 0xff];
        let slot = read(ClientboundPlay::ContainerSetSlot, &stone_with_nonsense);
        assert_eq!(slot, ObservedPacket::Slot(2, Some(item!("stone"))));
        assert_eq!(
            read(ClientboundPlay::ContainerSetSlot, &[0, 7, 0, 9, 0]),
            ObservedPacket::Slot(9, None)
        );
        assert_eq!(
            read(ClientboundPlay::ContainerSetSlot, &[3, 7, 0, 9, 0]),
            ObservedPacket::Items
        );
    }
}
