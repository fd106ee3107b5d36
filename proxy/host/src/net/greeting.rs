//! Drives a [`Login`]: answers the server list, or finds out who is there and lets them in.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use tokio::time::timeout;
use vestibule_api::runtime::Platform;
use vestibule_api::{Language, Player, Text, tr};
use vestibule_wire::{KeyExchange, KeyResponse, Profile, Protocol, Reason, Status, loader_marker};

use super::leg::Leg;
use crate::access::{ConnectionPermit, Denied, LimitExceeded, PlayerSlot};
use crate::directory::Entry;
use crate::identity::Unauthenticated;
use crate::limits;
use crate::login::{Login, LoginError, Step};
use crate::metrics::COUNT;
use crate::metrics::STORE;
use crate::proxy::Shared;
use crate::threads::{Admission, Applicant, StorageError};

/// A player who has passed access control.
pub(super) struct Admitted {
    pub(super) player: Player,
    pub(super) entry: Entry,
    pub(super) slot: PlayerSlot,
    pub(super) protocol: &'static Protocol,
    pub(super) loader_marker: String,
    /// The backend that the address they typed stands for.
    pub(super) home: Option<Arc<str>>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Refused {
    #[error("its version, protocol {0}, is not one of `vestibule versions`")]
    WrongVersion(i32),
    #[error("its name is not a player's name")]
    BadName,
    #[error("it took too long")]
    TimedOut,
    #[error("it was the oldest of too many that are waiting to log in, or the proxy is stopping")]
    PushedOut,
    #[error("it is in proxy-protocol-from, and sent no PROXY header that can be read")]
    NoProxyHeader,
    #[error(transparent)]
    LimitExceeded(#[from] LimitExceeded),
    #[error(transparent)]
    Denied(#[from] Denied),
    #[error(transparent)]
    Unauthenticated(#[from] Unauthenticated),
    #[error(transparent)]
    Store(#[from] StorageError),
    #[error(transparent)]
    Garbled(#[from] LoginError),
    #[error(transparent)]
    Gone(#[from] io::Error),
}

/// Returns once the client is in configuration, or has been sent away.
pub(super) async fn greet(
    leg: Leg,
    address: SocketAddr,
    permit: &ConnectionPermit,
    shared: &Arc<Shared>,
) -> Option<(Leg, Admitted)> {
    let login = Login::new(
        shared.authenticator.as_ref().map(|authenticator| &authenticator.key),
        &shared.versions,
    );
    let mut greeting =
        Greeting { leg, login, address, permit, shared, who: String::new(), is_logging_in: false };
    let outcome = tokio::select! {
        outcome = timeout(limits::LOGIN, greeting.converse()) => outcome,
        () = permit.pushed_out() => Ok(Err(Refused::PushedOut)),
    };
    let Greeting { leg, mut login, who, is_logging_in, .. } = greeting;
    match outcome.unwrap_or(Err(Refused::TimedOut)) {
        Ok(Some(admitted)) => {
            let (name, backend_name) = (admitted.player.name(), admitted.player.backend_name());
            let alias =
                (name != backend_name).then(|| format!(", as {backend_name} to the backend"));
            tracing::info!("{who}joined from {address}{}", alias.unwrap_or_default());
            COUNT.logins.inc();
            return Some((leg, admitted));
        }
        Ok(None) => {}
        Err(Refused::Gone(_)) => return None,
        Err(refused) => {
            refused.log(&who, address, shared);
            // Only a login has a way to be told.
            if !is_logging_in && !matches!(refused, Refused::WrongVersion(_)) {
                return None;
            }
            login.refuse(&refused.reason(shared)?);
        }
    }
    leg.close(&mut login.output).await;
    None
}

struct Greeting<'a> {
    leg: Leg,
    login: Login<'a>,
    address: SocketAddr,
    permit: &'a ConnectionPermit,
    shared: &'a Arc<Shared>,
    /// For the log: their name and UUID, once those are certain.
    who: String,
    is_logging_in: bool,
}

impl Greeting<'_> {
    async fn converse(&mut self) -> Result<Option<Admitted>, Refused> {
        let mut admitted = None;
        let mut step_timeout = limits::HANDSHAKE;
        loop {
            let step =
                timeout(step_timeout, self.next_step()).await.map_err(|_| Refused::TimedOut)??;
            match step {
                Step::Status => {
                    let status = self.status().await;
                    self.login.status(&status);
                }
                Step::LegacyStatus => {
                    let status = self.status().await;
                    self.login.legacy_status(&status);
                    return Ok(None);
                }
                Step::Begin => {
                    self.is_logging_in = true;
                    self.permit.begin_login(self.shared.platform.uptime())?;
                    step_timeout = limits::LOGIN;
                }
                Step::Verify { name, exchange, response } => {
                    let profile = self.verify(&name, exchange, response).await?;
                    admitted = Some(self.admit(profile).await?);
                }
                Step::Admit(profile) => admitted = Some(self.admit(profile).await?),
                Step::Encrypt => return Err(LoginError::OutOfTurn.into()),
                Step::WrongVersion(number) => return Err(Refused::WrongVersion(number)),
                Step::BadName => return Err(Refused::BadName),
                Step::Play | Step::Close => return Ok(admitted),
            }
        }
    }

    async fn status(&self) -> Status {
        self.shared.server_list.status(self.shared, &self.login.host).await
    }

    async fn next_step(&mut self) -> Result<Step, Refused> {
        loop {
            let step = self.login.handle_input(&mut self.leg.unread)?;
            self.leg.write(&mut self.login.output).await?;
            match step {
                Some(step) => return Ok(step),
                None => self.leg.read().await?,
            }
        }
    }

    async fn verify(
        &mut self,
        name: &str,
        exchange: KeyExchange,
        response: KeyResponse,
    ) -> Result<Profile, Refused> {
        let authenticator = self.shared.authenticator.clone().ok_or(LoginError::OutOfTurn)?;
        // A rush of RSA on the network's threads would delay everyone who is playing.
        let decrypting = authenticator.clone();
        let keys = tokio::task::spawn_blocking(move || exchange.finish(&decrypting.key, &response));
        let keys = keys.await.map_err(io::Error::from)?.map_err(LoginError::from)?;
        if !self.login.waits_to_encrypt() {
            // From here the client can read a refusal only if it is encrypted.
            self.leg.encrypt(&keys);
        }
        let profile = authenticator.session_server.verify(name, &keys.server_id).await?;
        if self.login.waits_to_encrypt() {
            self.login.ask_to_encrypt();
            let Step::Encrypt = self.next_step().await? else {
                return Err(LoginError::OutOfTurn.into());
            };
            self.leg.encrypt(&keys);
        }
        Ok(profile)
    }

    async fn admit(&mut self, profile: Profile) -> Result<Admitted, Refused> {
        let Shared { runtime, platform, common, access, .. } = &**self.shared;
        self.who = format!("{} ({}) ", profile.name, profile.id);
        // From here the store's queue bounds them. To push out the oldest would waste its work.
        self.permit.authenticate();
        let applicant = Applicant {
            id: profile.id,
            name: profile.name.clone(),
            address: self.address.ip(),
            access: access.clone(),
        };
        let admission = platform.storage.admit(applicant).await;
        let Admission { slot, account, profile: records, token } =
            admission.inspect_err(|error| STORE.note_refused_login(&profile.name, error))??;
        self.shared
            .name_log
            .note(self.shared.config().backups.of(&self.shared.loader.folder), &account);
        let entry = Entry::new(&account.backend_name, token, Arc::new(profile));
        self.shared.cluster.introduce(&entry).await;
        self.login.accept(&entry.profile, common.compression);
        Ok(Admitted {
            player: runtime.player(self.shared.next_session(), account, records),
            entry,
            slot,
            protocol: self.login.protocol(),
            loader_marker: loader_marker(&self.login.host),
            home: self.shared.config().forced_backend(&self.login.host).map(Into::into),
        })
    }
}

impl Refused {
    pub(super) fn log(&self, who: &str, address: SocketAddr, shared: &Shared) {
        COUNT.refusals.add(self.label());
        if shared.refusals.allows(shared.platform.uptime()) {
            tracing::info!(
                "refused {who}{address}: {}",
                self.to_string().replace(char::is_control, " ")
            );
        }
    }

    fn label(&self) -> &'static str {
        match self {
            Self::WrongVersion(_) => "wrong_version",
            Self::BadName => "bad_name",
            Self::TimedOut => "timed_out",
            Self::PushedOut => "pushed_out",
            Self::NoProxyHeader => "no_proxy_header",
            Self::LimitExceeded(_) => "rate_limited",
            Self::Denied(Denied::Banned(_)) => "banned",
            Self::Denied(Denied::NotAllowed) => "not_whitelisted",
            Self::Denied(Denied::Full) => "full",
            Self::Unauthenticated(Unauthenticated::Unverified) => "unverified",
            Self::Unauthenticated(Unauthenticated::Unavailable(_)) => "auth_unavailable",
            Self::Store(_) => "store",
            Self::Garbled(_) | Self::Gone(_) => "garbled",
        }
    }

    /// A client tells us its language only after login, so where the game has words of its own
    /// for a reason, we use them.
    pub(super) fn reason(&self, shared: &Shared) -> Option<Reason> {
        let ours = |text: Text| Reason::from(&shared.runtime.translate(Language::English, text));
        let games = |key: &str| Reason::translated(&format!("multiplayer.disconnect.{key}"));
        Some(match self {
            Self::WrongVersion(_) => {
                ours(tr!("vestibule.kick.wrong-version", version = shared.versions.names()))
            }
            Self::BadName => ours(tr!("vestibule.kick.bad-name")),
            Self::LimitExceeded(LimitExceeded::Connections) => ours(tr!("vestibule.kick.too-many")),
            Self::LimitExceeded(LimitExceeded::Logins) => ours(tr!("vestibule.kick.too-often")),
            Self::PushedOut => ours(tr!("vestibule.kick.pushed-out")),
            Self::Store(StorageError::Busy) => ours(tr!("vestibule.kick.rush")),
            Self::Store(_) => ours(tr!("vestibule.kick.store")),
            Self::Denied(Denied::Full) => ours(tr!("vestibule.kick.full")),
            Self::Denied(Denied::Banned(reason)) => reason.clone(),
            Self::Denied(Denied::NotAllowed) => games("not_whitelisted"),
            Self::Unauthenticated(Unauthenticated::Unverified) => games("unverified_username"),
            Self::Unauthenticated(Unauthenticated::Unavailable(_)) => games("authservers_down"),
            Self::TimedOut => games("slow_login"),
            Self::NoProxyHeader | Self::Garbled(_) | Self::Gone(_) => return None,
        })
    }
}
