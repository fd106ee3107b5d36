use std::fmt;

use serde::Deserialize;

use super::connection::MAX_TEXT_BYTES;
use crate::config::Address;

/// The `[rcon]` table: `None` if it is left empty.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Table")]
pub(crate) struct RconConfig(pub(crate) Option<Login>);

#[derive(Clone, PartialEq)]
pub(crate) struct Login {
    pub(crate) address: Address,
    pub(crate) password: String,
}

impl fmt::Debug for Login {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Login").field("address", &self.address).finish_non_exhaustive()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    address: String,
    /// Of any type, since an error about its type would quote it.
    password: toml::Value,
}

impl TryFrom<Table> for RconConfig {
    type Error = String;

    fn try_from(Table { address, password }: Table) -> Result<Self, String> {
        let toml::Value::String(password) = password else {
            return Err("put the RCON password in quotes".to_owned());
        };
        let address = address.trim();
        match (address.is_empty(), password.is_empty()) {
            (true, true) => return Ok(Self(None)),
            (false, false) => {}
            _ => return Err("RCON needs both `address` and `password`, or neither".to_owned()),
        }
        if password.len() > MAX_TEXT_BYTES {
            return Err(format!("the RCON password may have at most {MAX_TEXT_BYTES} bytes"));
        }
        let parsed: Address = address.parse()?;
        if !address.ends_with(&format!(":{}", parsed.port)) {
            return Err(
                "give RCON's `address` the backend's rcon.port, as in \":25575\"".to_owned()
            );
        }
        Ok(Self(Some(Login { address: parsed, password })))
    }
}
