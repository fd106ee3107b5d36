//! The proxy: the listener, sessions, presentation and the world runner.
//!
//! Start at [`ProxyBuilder`]. The rules of a connection are in `session`, with no I/O;
//! `net` drives it.

mod access;
mod backups;
mod budget;
mod builtin;
mod cluster;
mod config;
mod console;
mod directory;
mod doctor;
mod folder;
mod identity;
mod limits;
mod loader;
mod login;
mod metrics;
mod net;
mod periodic_tasks;
mod permissions;
mod platform;
mod presentation;
mod proxy;
mod rcon;
mod registries;
mod reload;
mod rotation;
mod session;
mod staff;
mod stop;
mod store_location;
mod threads;
mod throttle;
mod versions;
mod worlds;

pub use config::{Address, HttpUrl, Overrides};
pub use console::{Console, Reply, ask_running_proxy};
pub use doctor::{Examination, Finding, Properties, PropertiesError, Severity};
pub use folder::Folder;
pub use identity::{is_unmistakable_name, is_valid_name};
pub use loader::{ModuleKind, schemas};
pub use proxy::{Proxy, ProxyBuilder, StartError};
pub use stop::StopError;
pub use store_location::{StoreLocation, StoreLocationError};
pub use throttle::LogAllowance;
pub use versions::VersionError;
pub use vestibule_wire::offline_uuid;
#[doc(hidden)]
pub use worlds::BenchHarness;
