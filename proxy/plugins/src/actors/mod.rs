//! The two hosts of a VM, each with the bindings that only its scripts have.

mod plugin;
mod world;

pub(crate) use plugin::Plugin;
pub(crate) use world::PluginWorld;
