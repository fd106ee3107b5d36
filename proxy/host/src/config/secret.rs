use std::fmt;

use serde::Deserialize;

/// A string that is never printed, not even in an error about its type.
#[derive(Clone, Default, PartialEq, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "String")]
pub(crate) struct Secret(String);

impl Secret {
    pub(crate) fn expose(&self) -> &str {
        &self.0
    }
}

impl TryFrom<toml::Value> for Secret {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().map(|text| Self(text.to_owned())).ok_or("put the secret in quotes")
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(secret)")
    }
}
