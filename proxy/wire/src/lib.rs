//! The Minecraft protocol, as Vestibule reads and writes it. There is no I/O here.
//!
//! **Reading.** [`Frames`] walks a read buffer and stops at the frames in an [`Interest`]. A type
//! for each peer and phase, such as [`FromClientPlay`], reads those. The rest stay raw bytes.
//!
//! **Writing.** A [`Writer`] is typed by its peer and phase, such as [`ClientPlay`], and has a
//! method for each thing that may be said there. It takes the module API's types, already
//! localized, and clamps any value that would make a client disconnect.
//!
//! Simple packets are written through azalea's structs. Written by hand are those that azalea gets
//! wrong, the hot paths, and all that hold text or items, which would otherwise be built twice.
//! Everything is read by hand, because azalea's readers do not bound what a peer makes them do.

mod accounts;
mod backend;
mod client;
mod commands;
mod cookie;
mod crypto;
mod decode;
mod encode;
mod error;
mod frame;
mod nbt;
mod profile;
mod reason;
mod registry;
mod resource_pack;
mod show;
mod space;
mod world;

#[doc(hidden)]
#[path = "generated/id.rs"]
#[rustfmt::skip]
pub mod id;

#[cfg(test)]
mod testing;

pub use accounts::{Accounts, Known, Renames};
pub use backend::{
    BackendConfig, BackendLogin, BackendPlay, BackendStatus, FromBackendConfig, FromBackendLogin,
    FromBackendPlay, LoginQuery, Sighting,
};
pub use client::{
    BadIcon, Chat, ClickMode, ClientConfig, ClientInformation, ClientLogin, ClientPlay,
    ClientStatus, ContainerClick, DigStage, EncryptionResponse, FromClientConfig, FromClientLogin,
    FromClientPlay, FromClientStatus, Handshake, Intent, Keys, LEGACY_PING, Movement, Progress,
    Status,
};
pub use commands::{BACKEND_PREFIX, BackendCommands, SuggestionRequest};
pub use cookie::Cookie;
pub use crypto::{Decryptor, Encryptor, KeyError, ServerKey, SharedSecret, VerifyToken};
pub use error::{Error, Malformed};
pub use frame::{Compression, Frame, Frames, Interest, Limits, Run, Writer};
pub use profile::{Profile, Property, offline_uuid};
pub use reason::Reason;
pub use resource_pack::{Pack, PackOrder, PackReport};
pub use show::{BackendTabList, DialogPress, SIDEBAR_LINES, SIDEBAR_OBJECTIVE};
pub use space::Pose;
pub use world::{Arrival, Equipment};

/// The version of the game that players need, as they know it.
pub const GAME_VERSION: &str = azalea_protocol::packets::VERSION_NAME;
