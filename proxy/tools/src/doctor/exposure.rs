//! Whether a backend can be reached without the proxy. This is judged from addresses alone, since
//! only a stranger's machine could try it.

use std::net::IpAddr;

use super::case::Case;
use super::{Finding, Severity};

/// Who can connect to an address, if no firewall stops them. The narrowest is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Machine,
    Network,
    Anyone,
}

impl Reach {
    pub(super) fn of_all(ips: &[IpAddr]) -> Option<Self> {
        ips.iter().copied().map(Self::of).max()
    }

    fn of(ip: IpAddr) -> Self {
        // 100.64.0.0/10, which carriers and some VPNs use.
        let is_shared = |[a, b, ..]: [u8; 4]| a == 100 && b & 0xc0 == 64;
        match ip.to_canonical() {
            ip if ip.is_loopback() => Self::Machine,
            IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() || is_shared(ip.octets()) => {
                Self::Network
            }
            IpAddr::V6(ip) if ip.is_unique_local() || ip.is_unicast_link_local() => Self::Network,
            _ => Self::Anyone,
        }
    }
}

impl Case<'_> {
    pub(super) fn exposure(&self) -> Vec<Finding> {
        let (reach, cause) = self.reach();
        let has_rcon = (self.file)
            .map_or(self.backend.rcon.0.is_some(), |file| file.flag("enable-rcon", false));
        let mut risks = Vec::new();
        if !self.seen.wants_forwarding {
            risks.push("join as any player, operators included");
        }
        if has_rcon {
            risks.push("try passwords on RCON, which runs any command");
        }
        let risks = risks.join(", and ");
        let finding = match reach {
            Some(Reach::Machine) => {
                self.finding(Severity::Fine, format!("{cause}, so only its machine can reach it."))
            }
            _ if risks.is_empty() => self.finding(
                Severity::Fine,
                "It wants forwarding, so it admits nobody who lacks the proxy's secret.",
            ),
            _ if self.is_firewalled => self.finding(
                Severity::Unknown,
                format!("{cause}. That a firewall keeps others out is taken on your word."),
            ),
            Some(Reach::Anyone) => self
                .finding(
                    Severity::Exposed,
                    format!(
                        "{cause}. Whoever connects can {risks}. No firewall can be seen from \
                         here; if one keeps them out, say so with --firewalled."
                    ),
                )
                .change(self.narrower_address()),
            Some(Reach::Network) => self.finding(
                Severity::MaybeExposed,
                format!(
                    "{cause}. Whoever is on that network can {risks}. Have a firewall, which \
                     cannot be seen from here, admit only the proxy's machine."
                ),
            ),
            None => self
                .finding(
                    Severity::MaybeExposed,
                    format!("{cause}. If others can connect, they can {risks}."),
                )
                .change(self.narrower_address()),
        };
        vec![finding]
    }

    /// The server binds its game port and RCON alike to `server-ip`.
    fn reach(&self) -> (Option<Reach>, String) {
        let address = &self.backend.address;
        let dialled = Reach::of_all(&self.seen.ips);
        let Some(file) = self.file else {
            let unseen = "without --properties it is not known what else it listens on";
            return match dialled {
                Some(Reach::Anyone) => (dialled, format!("{address} is a public address")),
                Some(Reach::Network) => {
                    (dialled, format!("{address} is on a private network, and {unseen}"))
                }
                _ => (None, format!("The proxy reaches it at {address}, but {unseen}")),
            };
        };
        let written = file.get("server-ip").unwrap_or_default().trim();
        let bound = match written.trim_matches(['[', ']']) {
            "" => Some(IpAddr::from([0; 4])),
            "localhost" => Some(IpAddr::from([127, 0, 0, 1])),
            text => text.parse().ok(),
        };
        let (reach, meaning) = match bound.map(|ip| (Reach::of(ip), ip.is_unspecified())) {
            Some((reach, true)) => (Some(reach), ", so it listens on every address of its machine"),
            Some((Reach::Machine, _)) => (Some(Reach::Machine), ""),
            Some((Reach::Network, _)) => (Some(Reach::Network), ", on a private network"),
            Some((Reach::Anyone, _)) => (Some(Reach::Anyone), ", a public address"),
            None => (None, ", a name that was not looked up"),
        };
        match (reach, dialled) {
            // Then a tunnel leads there, or this is not the running server's file.
            (_, Some(wider @ (Reach::Network | Reach::Anyone))) if reach < dialled => {
                (Some(wider), format!("server-ip is {written}, yet the proxy uses {address}"))
            }
            _ if written.is_empty() => (reach, format!("server-ip is empty{meaning}")),
            _ => (reach, format!("server-ip is {written}{meaning}")),
        }
    }

    fn narrower_address(&self) -> String {
        let ipv4_first = self.seen.ips.iter().min();
        match ipv4_first.map(|&ip| (ip, Reach::of(ip))) {
            Some((ip, Reach::Machine | Reach::Network)) => self.set("server-ip", ip),
            _ => self.set("server-ip", "<a private address, which the proxy then uses too>"),
        }
    }
}
