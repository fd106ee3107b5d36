use azalea_protocol::packets::config::{ServerboundFinishConfiguration, ServerboundKeepAlive};
use bytes::BufMut;

use crate::id::{clientbound_config as from, serverbound_config as to};
use crate::{ClientInformation, Error, Frame, Interest, PackOrder, Reason, Writer};
use crate::{client::BRAND_CHANNEL, decode, encode::Encode};

/// The phase in which a backend sends its registries, which pass through to the client.
#[derive(Debug)]
pub enum BackendConfig {}

/// What a backend says during [`BackendConfig`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FromBackendConfig {
    /// It wants this id back.
    KeepAlive(u64),
    /// It asks which packs the client has.
    KnownPacks,
    /// One registry, or the tags. The client gathers these until the phase ends.
    Registry,
    /// It pushes or pops a resource pack.
    Pack(PackOrder),
    /// Everything that it sends after this is play.
    Finish,
    /// It kicks the player.
    Disconnect(Reason),
    /// Nothing that the proxy looks at.
    Other,
}

impl FromBackendConfig {
    /// The frames that read as more than [`Other`](Self::Other).
    pub const INTEREST: Interest = Interest::of(&[
        from::KEEP_ALIVE,
        from::SELECT_KNOWN_PACKS,
        from::RESOURCE_PACK_PUSH,
        from::RESOURCE_PACK_POP,
        from::REGISTRY_DATA,
        from::UPDATE_TAGS,
        from::FINISH_CONFIGURATION,
        from::DISCONNECT,
    ]);

    /// Reads any frame of this phase.
    pub fn read(frame: &Frame<'_>) -> Result<Self, Error> {
        match frame.id() {
            from::KEEP_ALIVE => {
                decode::packet(frame, from::NAMES, |body| body.u64()).map(Self::KeepAlive)
            }
            from::SELECT_KNOWN_PACKS => Ok(Self::KnownPacks),
            from::REGISTRY_DATA | from::UPDATE_TAGS => Ok(Self::Registry),
            id @ (from::RESOURCE_PACK_PUSH | from::RESOURCE_PACK_POP) => {
                let is_push = id == from::RESOURCE_PACK_PUSH;
                decode::packet(frame, from::NAMES, |body| PackOrder::read(body, is_push))
                    .map(Self::Pack)
            }
            from::FINISH_CONFIGURATION => Ok(Self::Finish),
            from::DISCONNECT => Ok(Self::Disconnect(Reason::from_nbt(&frame.body()?))),
            _ => Ok(Self::Other),
        }
    }
}

impl Writer<'_, BackendConfig> {
    /// Repeats the client's settings.
    pub fn client_information(&mut self, information: &ClientInformation) {
        self.packet(to::CLIENT_INFORMATION, |body| body.put_slice(&information.raw));
    }

    /// Repeats the client's brand.
    pub fn brand(&mut self, brand: &str) {
        self.packet(to::CUSTOM_PAYLOAD, |body| {
            body.put_string(BRAND_CHANNEL);
            body.put_string(brand);
        });
    }

    /// Answers a keep-alive.
    pub fn keep_alive(&mut self, id: u64) {
        self.send(to::KEEP_ALIVE, ServerboundKeepAlive { id });
    }

    /// Answers [`FromBackendConfig::Finish`], and moves on to play.
    pub fn finish(&mut self) {
        self.send(to::FINISH_CONFIGURATION, ServerboundFinishConfiguration);
    }
}
