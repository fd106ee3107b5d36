//! What a backend says when it is asked. Only its configured addresses are contacted.

use std::net::IpAddr;
use tokio::net::{TcpStream, lookup_host};
use tokio::time::timeout;
use vestibule_api::RconCommand;
use vestibule_host::Probe;
use vestibule_host::config::{Address, BackendConfig};
use vestibule_host::rcon::{ConnectionError, Software, Trial};
use vestibule_session::BackendError::{self, Closed, OtherVersion, Refused};
use vestibule_wire::{
    Compression, FromBackendConfig, Limits, Protocol, Reason, RegistryAudit, Status, Versions,
    Writer,
};

use crate::limits;

/// The store gives it to no account as a backend name, so this login never evicts a player.
const NAME: &str = "vestibule.doctor";

/// `None` is what was not asked, or got no answer.
#[derive(Default)]
pub(super) struct Observed {
    /// What the configured addresses stand for.
    pub(super) ips: Vec<IpAddr>,
    pub(super) rcon_ips: Vec<IpAddr>,
    pub(super) status: Option<Status>,
    /// The compression that a login ended with.
    pub(super) login: Option<Result<Compression, BackendError>>,
    /// The version that was last tried.
    pub(super) protocol: Option<&'static Protocol>,
    /// How its registries and tags differ from that version's table.
    pub(super) differences: Option<Result<Vec<String>, BackendError>>,
    /// It asked who the player is, so it does not take a name at its word.
    pub(super) wants_forwarding: bool,
    /// Why a second login, straight after the first, failed.
    pub(super) second_login: Option<BackendError>,
    pub(super) rcon: Option<Result<Trial, ConnectionError>>,
}

impl Observed {
    /// Vanilla names its version by the number alone, and Paper and its kin put their name first.
    pub(super) fn may_be_paper(&self) -> bool {
        let version = self.status.as_ref().and_then(|status| status.version.as_deref());
        match &self.rcon {
            Some(Ok(trial)) => trial.software == Software::Paper,
            _ => version.is_none_or(|name| !name.starts_with(|c: char| c.is_ascii_digit())),
        }
    }
}

/// A backend at the proxy's own address is not asked, since the proxy might answer for it.
pub(super) async fn observe(
    backend: BackendConfig,
    listen: Address,
    versions: Versions,
    rcon_forms: Vec<RconCommand>,
) -> Observed {
    let (address, secret) = (&backend.address, backend.forwarding_secret());
    let mut seen = Observed { ips: resolve(address).await, ..Observed::default() };
    if let Some(rcon) = &backend.rcon.0 {
        seen.rcon_ips = resolve(&rcon.address).await;
        seen.rcon = Some(Trial::run(rcon, &rcon_forms).await);
    }
    seen.login = Some(Err(BackendError::OwnAddress));
    if !is_own_address(&seen.ips, address.port, &listen).await {
        let named = find_version(address, &versions, &mut seen.status).await;
        // One that does not say its version has to be tried with each.
        for protocol in named.map_or_else(|| versions.all().rev().collect(), |it| vec![it]) {
            let login =
                in_time(try_login(address, secret, protocol, &mut seen.wants_forwarding)).await;
            seen.protocol = Some(protocol);
            seen.login = Some(match login {
                Ok(probe) => {
                    let compression = probe.format.compression;
                    seen.differences = Some(in_time(audit_registries(probe)).await);
                    Ok(compression)
                }
                Err(error) => Err(error),
            });
            if !matches!(seen.login, Some(Err(OtherVersion(_) | Closed))) {
                break;
            }
        }
    }
    if let (Some(protocol), Some(Err(Refused(reason)))) = (seen.protocol, &seen.login)
        && seen.wants_forwarding
        && is_for_a_wrong_secret(reason, address, protocol).await
    {
        seen.login = Some(Err(BackendError::WrongSecret));
    }
    // Only trying shows whether Paper sees us at a remote address, and so throttles us.
    let has_answered = matches!(seen.login, Some(Ok(_) | Err(Refused(_))));
    if let Some(protocol) = seen.protocol
        && has_answered
        && seen.may_be_paper()
        && !seen.wants_forwarding
    {
        let login = try_login(address, secret, protocol, &mut seen.wants_forwarding);
        seen.second_login = in_time(login).await.err();
    }
    seen
}

/// Whatever its words, it is if a secret that is surely wrong gets the same.
async fn is_for_a_wrong_secret(
    refusal: &Reason,
    address: &Address,
    protocol: &'static Protocol,
) -> bool {
    let login = in_time(try_login(address, Some(""), protocol, &mut false)).await;
    matches!(login, Err(Refused(reason)) if reason == *refusal)
}

async fn in_time<T>(
    question: impl Future<Output = Result<T, BackendError>>,
) -> Result<T, BackendError> {
    timeout(limits::DOCTOR_QUESTION, question).await.unwrap_or(Err(BackendError::Silent))
}

async fn resolve(address: &Address) -> Vec<IpAddr> {
    let found = timeout(limits::DOCTOR_QUESTION, lookup_host((&*address.host, address.port))).await;
    found.into_iter().flatten().flatten().map(|it| it.ip().to_canonical()).collect()
}

async fn is_own_address(ips: &[IpAddr], port: u16, listen: &Address) -> bool {
    let covers = |own: &IpAddr| {
        ips.contains(own) || (own.is_unspecified() && ips.iter().any(IpAddr::is_loopback))
    };
    port == listen.port && resolve(listen).await.iter().any(covers)
}

/// A server that speaks several names the asker's protocol if it can, so the newest is sought.
async fn find_version(
    address: &Address,
    versions: &Versions,
    status: &mut Option<Status>,
) -> Option<&'static Protocol> {
    for asked in versions.all().rev() {
        let answer = in_time(async { connect(address, asked).await?.status().await }).await.ok()?;
        if let Some(named) = versions.get(status.insert(answer).protocol?) {
            return Some(named);
        }
    }
    None
}

async fn connect(address: &Address, protocol: &'static Protocol) -> Result<Probe, BackendError> {
    let stream = TcpStream::connect((&*address.host, address.port)).await;
    let stream = stream.map_err(|error| BackendError::Unreachable(error.to_string()))?;
    Ok(Probe::new(stream, address, protocol, Limits::PROTOCOL))
}

/// Returns the connection, at the start of its configuration.
async fn try_login(
    address: &Address,
    secret: Option<&str>,
    protocol: &'static Protocol,
    wants_forwarding: &mut bool,
) -> Result<Probe, BackendError> {
    let mut probe = connect(address, protocol).await?;
    if let Some(reason) = probe.log_in(NAME, secret, wants_forwarding).await? {
        return Err(match BackendError::of_refusal(reason.clone(), *wants_forwarding) {
            // For these, the doctor's findings depend on the text of the refusal.
            BackendError::Throttled | BackendError::Unclassified { .. } => Refused(reason),
            error => error,
        });
    }
    if secret.is_some() && !*wants_forwarding {
        return Err(BackendError::IgnoresForwarding);
    }
    probe.acknowledge();
    Ok(probe)
}

/// It hangs up without finishing the configuration. A server makes a player, and saves one, only
/// after that.
async fn audit_registries(mut probe: Probe) -> Result<Vec<String>, BackendError> {
    let (mut audit, format) = (RegistryAudit::default(), probe.format);
    while !audit.is_complete() {
        let packet = probe.exchange(|frame, out| audit.read(frame, &mut Writer::new(out, format)));
        if let FromBackendConfig::Disconnect(reason) = packet.await? {
            return Err(Refused(reason));
        }
    }
    Ok(audit.differences(format.protocol))
}
