use std::net::IpAddr;

use ipnet::IpNet;
use serde::Deserialize;

/// An IP address or a range of them, in a config file.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Network(IpNet);

impl Network {
    pub(super) fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address.to_canonical())
    }
}

impl TryFrom<String> for Network {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let single = || text.parse::<IpAddr>().map(|address| address.to_canonical().into());
        text.parse().or_else(|_| single()).map(Self).map_err(|_| {
            format!("`{text}` is not an IP address, or a range like \"203.0.113.0/24\"")
        })
    }
}
