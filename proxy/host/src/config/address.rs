use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use serde::Deserialize;

const DEFAULT_PORT: u16 = 25565;

/// A host name or IP address, and a port.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Address {
    /// Without brackets.
    pub host: String,
    /// The game's own, if none was written.
    pub port: u16,
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if let Ok(socket) = text.parse::<SocketAddr>() {
            return Ok(Self { host: socket.ip().to_string(), port: socket.port() });
        }
        if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
            return Ok(Self { host: ip.to_string(), port: DEFAULT_PORT });
        }
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) => (host, port.parse().ok()),
            None => (text, Some(DEFAULT_PORT)),
        };
        let is_name = host.bytes().all(|b| b.is_ascii_alphanumeric() || b"-._".contains(&b))
            && host.bytes().any(|b| b.is_ascii_alphabetic());
        match port {
            Some(port) if is_name => Ok(Self { host: host.to_owned(), port }),
            _ => Err(format!("`{text}` is not an address; write one like \"127.0.0.1:25565\"")),
        }
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.contains(':') {
            true => write!(f, "[{}]:{}", self.host, self.port),
            false => write!(f, "{}:{}", self.host, self.port),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_port_is_the_games_own() {
        let read = |text: &str| text.parse::<Address>().unwrap().to_string();
        assert_eq!(read("mc.example"), "mc.example:25565");
        assert_eq!(read(" 127.0.0.1 "), "127.0.0.1:25565");
        assert_eq!(read("::1"), "[::1]:25565");
        assert_eq!(read("[::1]:7"), "[::1]:7");
        assert_eq!(read("localhost:7"), "localhost:7");
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", ":1", "25565", "a:b", "a:70000", "http://a", "1.2.3.400", "a b"] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}
