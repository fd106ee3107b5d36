//! The owner's builds, as the hub and as further worlds. `docs/builds.md` describes their files.
//!
//! Each file is read as a `config`, and the `loader` makes a `site` of it and its build. A `layout`
//! gives every exhibit a place there, and a `world` shows it all and runs the actions. Staff `edit`
//! the file from inside that world.

mod check;
mod config;
mod layout;
mod loader;
mod module;
mod overview;
mod site;
#[cfg(test)]
mod tests;

pub use config::Config;
pub use module::Hub;
pub use overview::Overview;
