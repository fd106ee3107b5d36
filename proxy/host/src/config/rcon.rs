use serde::Deserialize;

use super::Address;
use crate::limits::RCON_TEXT_BYTES;

/// The `[rcon]` table: `None` if it is left empty.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "Table")]
#[schemars(with = "Table")]
pub struct RconConfig(pub Option<RconLogin>);

/// The address and password of a backend's RCON.
#[derive(Clone, PartialEq, derive_more::Debug)]
pub struct RconLogin {
    /// With the RCON port.
    pub address: Address,
    /// It is never printed.
    #[debug(skip)]
    pub password: String,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct Table {
    address: String,
    /// Of any type, since an error about its type would quote it.
    #[schemars(with = "String")]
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
        if password.len() > RCON_TEXT_BYTES {
            return Err(format!("the RCON password may have at most {RCON_TEXT_BYTES} bytes"));
        }
        let parsed: Address = address.parse()?;
        if !address.ends_with(&format!(":{}", parsed.port)) {
            return Err(
                "give RCON's `address` the backend's rcon.port, as in \":25575\"".to_owned()
            );
        }
        Ok(Self(Some(RconLogin { address: parsed, password })))
    }
}
