//! What this crate's tests share.

use std::sync::{Arc, LazyLock};

use vestibule_api::rand::SeedableRng;
use vestibule_api::testkit::{Kit, KitBuilder};
use vestibule_api::{Player, Rng};

use crate::meta::{Perks, Upgrades};
use crate::{Config, Survivors};

pub(crate) fn defaults() -> &'static Config {
    static DEFAULTS: LazyLock<Arc<Config>> = LazyLock::new(|| {
        Kit::new::<Survivors>().module(|survivors: &mut Survivors, _| survivors.config.clone())
    });
    &DEFAULTS
}

/// A kit whose owner wrote `config` in `survivors.toml`.
pub(crate) fn builder(config: &str) -> KitBuilder {
    Kit::builder().module::<Survivors>().file("survivors.toml", config)
}

/// A kit with the default config, and a player on the backend.
pub(crate) fn joined() -> (Kit, Player) {
    let mut kit = Kit::new::<Survivors>();
    let player = kit.join("Alex");
    (kit, player)
}

/// What a new player starts with.
pub(crate) fn fresh() -> Perks {
    Perks::of(&Upgrades::default(), defaults())
}

pub(crate) fn rng() -> Rng {
    Rng::seed_from_u64(7)
}

#[track_caller]
pub(crate) fn assert_near<const N: usize>(actual: [f64; N], expected: [f64; N]) {
    let near = actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6);
    assert!(near, "{actual:?} is not {expected:?}");
}
