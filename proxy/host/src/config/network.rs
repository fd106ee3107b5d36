use std::fmt;
use std::net::IpAddr;

use ipnet::IpNet;
use serde::Deserialize;

/// An IP address or a range of them, in a config file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Network(IpNet);

impl Network {
    /// An IPv4 address counts in either notation.
    pub fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address.to_canonical())
    }
}

impl TryFrom<String> for Network {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let single = || text.parse::<IpAddr>().map(|address| address.to_canonical().into());
        text.parse().or_else(|_| single()).map(|network: IpNet| Self(network.trunc())).map_err(
            |_| format!("`{text}` is not an IP address, or a range like \"203.0.113.0/24\""),
        )
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_single = self.0.prefix_len() == self.0.max_prefix_len();
        if is_single { self.0.addr().fmt(f) } else { self.0.fmt(f) }
    }
}
