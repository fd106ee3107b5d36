use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Record;

/// An account's balances. Those of a currency whose module is off are kept as they are.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Wallet {
    pub(super) balances: BTreeMap<String, u64>,
}

impl Record for Wallet {
    const NAME: &'static str = "vestibule.wallet";
}

impl Wallet {
    pub(crate) fn balance(&self, currency: &str) -> u64 {
        self.balances.get(currency).copied().unwrap_or_default()
    }
}
