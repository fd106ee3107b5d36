use serde::Deserialize;

/// A string that is never printed, not even in an error about its type.
#[derive(Clone, Default, PartialEq, Deserialize, schemars::JsonSchema, derive_more::Debug)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "String")]
#[debug("(secret)")]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::RconLogin;

    #[test]
    fn debug_output_has_no_secret() {
        let password = "hunter2".to_owned();
        let login = RconLogin { address: "a:1".parse().unwrap(), password: password.clone() };
        assert_eq!(format!("{:?}", Secret(password)), "(secret)");
        assert_eq!(
            format!("{login:?}"),
            r#"RconLogin { address: Address { host: "a", port: 1 }, .. }"#
        );
    }
}
