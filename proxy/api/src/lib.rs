//! What a Vestibule module is written against.
//!
//! A [`Module`] declares what it offers in [`Setup`], and acts through a [`Context`]: it shows
//! things on a player's [`Screen`], keeps [`Record`]s, and opens [`World`]s, whose blocks and
//! entities stand on a [`Stage`]. The [`testkit`] runs all of it with no network.
//!
//! What is documented here keeps working in later releases. What is hidden belongs to the host.

mod backend;
mod call;
mod catalog;
mod command;
mod config;
mod context;
mod delivery;
mod dialog;
mod effect;
mod exhibit;
mod hud;
mod item;
mod location;
mod menu;
mod module;
mod offers;
mod permission;
mod player;
mod quantity;
mod rcon;
mod record;
mod refusal;
#[doc(hidden)]
pub mod runtime;
mod setup;
mod sound;
pub mod testkit;
mod text;
mod world;

pub use backend::{BackendEvent, BackendPosition, Watch};
pub use call::{Call, Value};
pub use catalog::{Block, EntityKind, ItemKind, ParticleKind, SoundKind, UnknownName};
pub use command::{Argument, Command};
pub use config::{ConfigError, Document, File, Located, Origin, Within, did_you_mean};
pub use context::{Context, Screen};
pub use delivery::{
    Delivery, DeliveryError, DeliveryStep, Resolution, StaffReply, UnresolvedDelivery, Verdict,
};
pub use dialog::{Button, Dialog, Field};
pub use effect::Particles;
pub use exhibit::{Exhibit, ExhibitKind};
pub use hud::{ActionBar, BarColor, BossBar, Priority, Sidebar, TabList, Title, Waypoint};
pub use item::Item;
pub use location::{Location, Place};
pub use menu::{Click, Menu};
pub use module::{Fallback, Module};
pub use offers::Offers;
pub use permission::Permission;
pub use player::Player;
pub use quantity::{Adjustment, Amount, AmountError, TimeSpan, TimeSpanError};
pub use rcon::{
    RconCommand, RconError, RconReply, RconReport, RconStatus, RconTemplate, RconValue, UnfitSlot,
};
pub use record::{Erasure, Ledger, Record, Shared};
pub use refusal::{Outcome, Refusal};
pub use setup::Setup;
pub use sound::{Sound, SoundCategory};
pub use text::{Color, Language, Text};
pub use uuid::Uuid;
pub use world::{
    Animation, Appearance, Attribute, Avatar, Biome, BiomeId, Chunk, Dimension, DimensionId,
    Effect, Entity, EntityId, GameMode, Input, Inventory, Look, Scene, Shape, Sky, Stage, Stance,
    TICKS_PER_SECOND, Terrain, World, WorldHandle,
};
pub use {glam, rand, serde_json};

/// The random number generator of modules and worlds. A seed gives the same numbers everywhere.
pub type Rng = rand_pcg::Pcg64Mcg;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/modules.md")]
struct Manual;
