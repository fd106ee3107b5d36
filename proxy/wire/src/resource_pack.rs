//! Resource packs, whose packets are the same in configuration and in play.

use uuid::Uuid;

use crate::packet::PacketKind;
use crate::prelude::*;

const LOADED: u32 = 0;
const ACCEPTED: u32 = 3;
const DOWNLOADED: u32 = 4;

/// What a backend says about a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PackChange {
    /// Apply this one.
    Push(Pack),
    /// Drop the one with this id, or all.
    Pop(Option<Uuid>),
}

/// A resource pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    /// The backend's name for it.
    pub id: Uuid,
    /// Where it is.
    pub url: String,
    /// The SHA-1 of its contents, or empty.
    pub hash: String,
}

/// How far a client has got with a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackReport {
    /// Which pack.
    pub id: Uuid,
    /// Whether it is now applied.
    pub applied: bool,
}

impl PackChange {
    pub(crate) fn read(body: &mut Reader<'_>, is_push: bool) -> Decoded<Self> {
        if !is_push {
            return body.optional(Reader::uuid).map(Self::Pop);
        }
        let (id, url) = (body.uuid()?, body.string(MAX_STRING)?.to_owned());
        let hash = body.string(MAX_STRING)?.to_owned();
        Ok(body.ignore_rest(Self::Push(Pack { id, url, hash })))
    }
}

impl PackReport {
    pub(crate) fn read(body: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Self { id: body.uuid()?, applied: body.varint()? == LOADED })
    }
}

impl Writer<'_, ClientConfig> {
    /// Drops the pack with this id, or all.
    pub fn pop_pack(&mut self, pack: Option<Uuid>) {
        self.packet(ClientboundConfig::ResourcePackPop, |body| {
            body.put_optional(pack, |body, pack| body.put_slice(pack.as_bytes()));
        });
    }
}

impl Writer<'_, BackendConfig> {
    /// Answers for a client that has the pack already.
    pub fn pack_applied(&mut self, pack: Uuid) {
        self.report_applied(ServerboundConfig::ResourcePack, pack);
    }
}

impl Writer<'_, BackendPlay> {
    /// Answers for a client that has the pack already.
    pub fn pack_applied(&mut self, pack: Uuid) {
        self.report_applied(ServerboundPlay::ResourcePack, pack);
    }
}

impl<Phase> Writer<'_, Phase> {
    fn report_applied(&mut self, kind: impl PacketKind, pack: Uuid) {
        for status in [ACCEPTED, DOWNLOADED, LOADED] {
            self.packet(kind, |body| {
                body.put_slice(pack.as_bytes());
                body.put_varint(status);
            });
        }
    }
}
