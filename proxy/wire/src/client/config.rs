use azalea_protocol::packets::config::s_select_known_packs::KnownPack;
use azalea_protocol::packets::config::{
    ClientboundFinishConfiguration, ClientboundKeepAlive, ClientboundSelectKnownPacks,
};

use crate::phase::ClientConfig;
use crate::plugin_message::BRAND_CHANNEL;
use crate::prelude::*;
use crate::{Cookie, PackReport, PluginMessage, Reason};

/// The game stops at 64, but a mod loader has one for each mod, and Fabric allows 1,024.
const MAX_KNOWN_PACKS: usize = 4096;
const MAX_LOCALE: usize = 16;

/// What a client says during [`ClientConfig`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FromClientConfig {
    /// Its settings. It sends them unasked only in its first configuration.
    Information(ClientInformation),
    /// A message on a named channel.
    Message(PluginMessage),
    /// Which of the offered packs it has.
    KnownPacks {
        /// Whether the game's own is among them, so that registries can go without their data.
        core: bool,
    },
    /// The answer to a keep-alive.
    KeepAlive(u64),
    /// It has moved on to play.
    Finished,
    /// How far it has got with a resource pack.
    Pack(PackReport),
    /// A cookie that it was asked for.
    Cookie(Cookie),
    /// Nothing that the proxy looks at.
    Other,
}

/// A client's settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClientInformation {
    /// Its language, such as `en_us`.
    pub locale: String,
    /// How far it renders, in chunks.
    pub view_distance: u8,
    /// The outer layers of the skin that it shows, one to a bit.
    pub skin_parts: u8,
    /// Every setting as it was sent, to repeat to a backend.
    pub(crate) raw: Vec<u8>,
}

impl FromClientConfig {
    /// The frames that can read as more than [`Other`](Self::Other).
    pub const INTEREST: Interest<ServerboundConfig> = ServerboundConfig::interest(&[
        ServerboundConfig::ClientInformation,
        ServerboundConfig::CustomPayload,
        ServerboundConfig::SelectKnownPacks,
        ServerboundConfig::KeepAlive,
        ServerboundConfig::ResourcePack,
        ServerboundConfig::CookieResponse,
        ServerboundConfig::FinishConfiguration,
    ]);

    /// Reads any frame of this phase.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        let kind = frame.kind();
        if !Self::INTEREST.contains(kind) {
            return Ok(Self::Other);
        }
        frame.decode(kind, |body| {
            Ok(match kind {
                ServerboundConfig::ClientInformation => {
                    Self::Information(ClientInformation::read(body)?)
                }
                ServerboundConfig::CustomPayload => Self::Message(PluginMessage::read(body)?),
                ServerboundConfig::SelectKnownPacks => {
                    let is_core = |pack: &mut Reader<'_>| is_core(pack, frame.protocol());
                    Self::KnownPacks { core: body.list(MAX_KNOWN_PACKS, is_core)?.contains(&true) }
                }
                ServerboundConfig::ResourcePack => Self::Pack(PackReport::read(body)?),
                ServerboundConfig::CookieResponse => Self::Cookie(Cookie::read(body)?),
                ServerboundConfig::KeepAlive => Self::KeepAlive(body.u64()?),
                ServerboundConfig::FinishConfiguration => Self::Finished,
                _ => body.ignore_rest(Self::Other),
            })
        })
    }
}

fn is_core(pack: &mut Reader<'_>, protocol: &Protocol) -> Decoded<bool> {
    let (namespace, id) = (pack.string(MAX_STRING)?, pack.string(MAX_STRING)?);
    let version = pack.string(MAX_STRING)?;
    Ok((namespace, id) == ("minecraft", "core")
        && protocol.release_names().iter().any(|name| name == version))
}

impl ClientInformation {
    pub(super) fn read(body: &mut Reader<'_>) -> Decoded<Self> {
        let raw = body.clone().rest().to_vec();
        let locale = body.string(MAX_LOCALE)?.to_owned();
        let view_distance = body.u8()?.cast_signed().max(0).cast_unsigned();
        let (_chat_mode, _chat_colours, skin_parts) = (body.varint()?, body.bool()?, body.u8()?);
        let (_main_hand, _filtering, _listing) = (body.varint()?, body.bool()?, body.bool()?);
        let _particles = body.varint()?;
        Ok(Self { locale, view_distance, skin_parts, raw })
    }
}

impl Writer<'_, ClientConfig> {
    /// Names the server on the client's debug screen.
    pub fn brand(&mut self, brand: &str) {
        self.packet(ClientboundConfig::CustomPayload, |body| {
            body.put_string(BRAND_CHANNEL);
            body.put_string(brand);
        });
    }

    /// Asks whether the client has the game's own data. [`registries`](Self::registries) follow
    /// its answer.
    pub fn offer_known_packs(&mut self) {
        let core = |version: &String| KnownPack {
            namespace: "minecraft".into(),
            id: "core".into(),
            version: version.clone(),
        };
        let known_packs = self.protocol().release_names().iter().map(core).collect();
        self.send(ClientboundConfig::SelectKnownPacks, ClientboundSelectKnownPacks { known_packs });
    }

    /// Asks for `id` back.
    pub fn keep_alive(&mut self, id: u64) {
        self.send(ClientboundConfig::KeepAlive, ClientboundKeepAlive { id });
    }

    /// Ends the phase. Nothing more may be written in it.
    pub fn finish(&mut self) {
        self.send(ClientboundConfig::FinishConfiguration, ClientboundFinishConfiguration);
    }

    /// Disconnects the client.
    pub fn disconnect(&mut self, reason: &Reason) {
        self.packet(ClientboundConfig::Disconnect, |body| body.put_slice(reason.nbt()));
    }
}
