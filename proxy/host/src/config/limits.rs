use serde::Deserialize;
use vestibule_api::Within;

use super::Network;

/// The `[limits]` of `vestibule.toml`.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct LimitsConfig {
    pub(crate) connections_per_address: Within<usize, 1, 1_000_000>,
    pub(crate) logins_per_address_per_minute: Within<u32, 1, 1_000_000>,
    pub(crate) unauthenticated_connections: Within<usize, 1, 1_000_000>,
    pub(crate) trusted_addresses: Vec<Network>,
    /// How many matches, mines and dungeons may be open.
    pub hosted_worlds: Within<usize, 0, 1_000_000>,
}
