//! The proxy's own settings.

mod address;

pub use address::Address;
use reqwest::Url;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use vestibule_api::runtime::Source;
use vestibule_api::{ConfigError, File, Text, Within};

use crate::door::CrowdLimits;
use crate::permissions::{Grant, Somebody};
use crate::rcon::RconConfig;

pub(crate) const FILE: File =
    File::new("vestibule.toml", include_str!("../../../../config/vestibule.toml"));

/// `vestibule.toml`, which says what each key means.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Config {
    pub(crate) listen: Address,
    #[serde(deserialize_with = "address_or_empty")]
    pub(crate) backend: Option<Address>,
    pub(crate) online_mode: bool,
    pub(crate) session_server: HttpUrl,
    pub(crate) compression_threshold: Within<i32, -1, 65536>,
    pub(crate) server_list: ServerListSource,
    pub(crate) motd: Text,
    pub(crate) max_players: Within<usize, 0, 1_000_000>,
    pub(crate) view_distance: Within<u8, 2, 32>,
    pub(crate) combat_seconds: Within<f64, 0, 3600>,
    pub(crate) return_to_backend: bool,
    pub(crate) join_messages: bool,
    pub(crate) admins: Vec<Somebody>,
    pub(crate) default_permissions: Vec<Grant>,
    pub(crate) rcon: RconConfig,
    pub(crate) limits: CrowdLimits,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ServerListSource {
    Proxy,
    Backend,
}

/// Settings from the command line, which win over the file's.
#[derive(Debug, Default)]
pub struct Overrides {
    /// Where players connect.
    pub listen: Option<Address>,
    /// The server behind the proxy.
    pub backend: Option<Address>,
    /// Lets players in without authentication.
    pub offline: bool,
    /// The whole address of the hasJoined call.
    pub session_server: Option<HttpUrl>,
}

impl Config {
    pub(crate) fn load(source: &Source, overrides: Overrides) -> Result<Self, ConfigError> {
        let file: Self = source.read(&FILE)?;
        Ok(Self {
            listen: overrides.listen.unwrap_or(file.listen),
            backend: overrides.backend.or(file.backend),
            online_mode: file.online_mode && !overrides.offline,
            session_server: overrides.session_server.unwrap_or(file.session_server),
            ..file
        })
    }
}

fn address_or_empty<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Address>, D::Error> {
    let text = String::deserialize(source)?;
    if text.trim().is_empty() { Ok(None) } else { text.parse().map(Some).map_err(D::Error::custom) }
}

/// An `http` or `https` address.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct HttpUrl(pub(crate) Url);

impl std::str::FromStr for HttpUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.map(Self).ok_or_else(|| format!("`{text}` is not a whole http or https address"))
    }
}

impl TryFrom<String> for HttpUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
