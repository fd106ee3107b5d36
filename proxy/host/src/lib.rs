//! The proxy: the listener, sessions, presentation and the world runner.
//!
//! Start at [`ProxyBuilder`]. The rules of a connection are in `session`, with no I/O;
//! `net` drives it.

mod backups;
mod blueprint;
mod budget;
mod builtin;
mod chores;
mod cluster;
mod config;
mod console;
mod directory;
mod doctor;
mod door;
mod folder;
mod identity;
mod limits;
mod login;
mod metrics;
mod net;
mod permissions;
mod presentation;
mod proxy;
mod rcon;
mod reload;
mod rotation;
mod scenery;
mod session;
mod staff;
mod stop;
mod switchboard;
mod threads;
mod throttle;
mod vault;
mod versions;
mod worlds;

pub use blueprint::{ModuleKind, schemas};
pub use config::{Address, HttpUrl, Overrides};
pub use console::{Console, Reply, ask_running_proxy};
pub use doctor::{Examination, Finding, Gravity, Properties, PropertiesError};
pub use folder::Folder;
pub use identity::{is_unmistakable_name, is_valid_name};
pub use proxy::{Proxy, ProxyBuilder, StartError};
pub use stop::StopError;
pub use throttle::LogAllowance;
pub use vault::{Vault, VaultError};
pub use versions::VersionError;
pub use vestibule_wire::offline_uuid;
#[doc(hidden)]
pub use worlds::Treadmill;
