//! The modules that are built in.

use vestibule_api::testkit::KitBuilder;
use vestibule_api::{ConfigError, File, Module};
use vestibule_host::ProxyBuilder;

/// Their exhibits stand in the hub in this order.
pub(crate) const MODULES: &[Entry] = &[
    Entry::of::<vestibule_survivors::Survivors>(),
    Entry::of::<vestibule_pickaxe::Pickaxe>(),
    Entry::of::<vestibule_limbo::Limbo>(),
];

pub(crate) struct Entry {
    pub(crate) files: &'static [File],
    pub(crate) add_to: fn(&mut ProxyBuilder) -> Result<(), ConfigError>,
    pub(crate) add_to_kit: fn(KitBuilder) -> KitBuilder,
}

impl Entry {
    const fn of<M: Module>() -> Self {
        Self {
            files: M::FILES,
            add_to: ProxyBuilder::module::<M>,
            add_to_kit: KitBuilder::module::<M>,
        }
    }
}
