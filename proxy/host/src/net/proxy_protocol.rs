//! The header by which a load balancer says whose connection it is passing on.

use std::net::SocketAddr;

use ppp::{HeaderResult, PartialResult, v1, v2};
use tokio::time::timeout;

use super::leg::Leg;
use super::refusal::Refused;
use crate::limits;

/// The client's address; `None` for a connection of the balancer's own, such as a health check.
pub(super) async fn read(leg: &mut Leg) -> Result<Option<SocketAddr>, Refused> {
    let reading = async {
        loop {
            leg.read().await?;
            if let Some((length, address)) = parse(&leg.unread)? {
                leg.unread.drain(..length);
                return Ok(address);
            }
        }
    };
    timeout(limits::HANDSHAKE, reading).await.unwrap_or(Err(Refused::TimedOut))
}

/// Its length and what it says, once it is whole.
fn parse(bytes: &[u8]) -> Result<Option<(usize, Option<SocketAddr>)>, Refused> {
    let is_short = bytes.len() < limits::FRAMES_BEFORE_LOGIN.frame;
    // A line that is cut short can read as a wrong one.
    let is_half_a_line =
        b"PROXY ".starts_with(&bytes[..bytes.len().min(6)]) && !bytes.contains(&b'\n');
    match HeaderResult::parse(bytes) {
        _ if is_half_a_line && is_short => Ok(None),
        HeaderResult::V1(Ok(header)) => {
            let address = match header.addresses {
                v1::Addresses::Tcp4(it) => Some((it.source_address, it.source_port).into()),
                v1::Addresses::Tcp6(it) => Some((it.source_address, it.source_port).into()),
                v1::Addresses::Unknown => None,
            };
            Ok(Some((header.header.len(), address)))
        }
        HeaderResult::V2(Ok(header)) => {
            let address = match header.addresses {
                _ if header.command == v2::Command::Local => None,
                v2::Addresses::IPv4(it) => Some((it.source_address, it.source_port).into()),
                v2::Addresses::IPv6(it) => Some((it.source_address, it.source_port).into()),
                _ => None,
            };
            Ok(Some((header.len(), address)))
        }
        HeaderResult::V2(partial) if partial.is_incomplete() && is_short => Ok(None),
        _ => Err(Refused::NoProxyHeader),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const V1: &[u8] = b"PROXY TCP4 203.0.113.7 192.0.2.1 4000 25565\r\n";
    const V2: &[u8] =
        b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xcb\0\x71\x07\xc0\0\x02\x01\x0f\xa0\x63\xdd";

    #[test]
    fn either_version_is_read_however_it_is_split() {
        for header in [V1, V2] {
            assert!((1..header.len()).all(|cut| matches!(parse(&header[..cut]), Ok(None))));
            let with_handshake = [header, b"\x10\0\x87\x06\xff"].concat();
            let expected = (header.len(), "203.0.113.7:4000".parse().ok());
            assert_eq!(parse(&with_handshake).ok().flatten(), Some(expected));
        }
        assert!(parse(b"\x10\0\x87\x06").is_err());
    }

    proptest! {
        #[test]
        fn a_damaged_header_never_claims_more_than_came(version: bool, at: usize, byte: u8) {
            let mut bytes = if version { V1 } else { V2 }.to_vec();
            let at = at % bytes.len();
            bytes[at] = byte;
            prop_assert!(parse(&bytes).ok().flatten().is_none_or(|(length, _)| length <= bytes.len()));
        }
    }
}
