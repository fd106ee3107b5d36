//! Drives a [`Login`]: answers the server list, or finds out who is there and lets them in.

use std::io;
use std::net::SocketAddr;

use vestibule_api::{Language, Player, Text, tr};
use vestibule_wire::{GAME_VERSION, Profile, Reason, Status};

use super::leg::Leg;
use crate::identity::Unauthenticated;
use crate::limits;
use crate::login::{Login, LoginError, Step};
use crate::proxy::Shared;
use crate::threads::AdmissionError;

/// A client that has entered configuration.
pub(super) struct Admitted {
    pub(super) leg: Leg,
    pub(super) player: Player,
    pub(super) profile: Profile,
}

#[derive(Debug, thiserror::Error)]
enum Refused {
    #[error("it is not Minecraft {GAME_VERSION}")]
    WrongVersion,
    #[error("its name is not a player's name")]
    BadName,
    #[error("the proxy is full")]
    Full,
    #[error("it took too long")]
    TimedOut,
    #[error(transparent)]
    Unauthenticated(#[from] Unauthenticated),
    #[error(transparent)]
    Store(#[from] AdmissionError),
    #[error(transparent)]
    Garbled(#[from] LoginError),
    #[error(transparent)]
    Gone(#[from] io::Error),
}

pub(super) async fn greet(leg: Leg, address: SocketAddr, shared: &Shared) -> Option<Admitted> {
    let login = Login::new(shared.authority.as_ref().map(|authority| &authority.key));
    let mut greeting = Greeting { leg, login, shared };
    let outcome = tokio::time::timeout(limits::LOGIN, greeting.converse()).await;
    let Greeting { leg, mut login, .. } = greeting;
    match outcome.unwrap_or(Err(Refused::TimedOut)) {
        Ok(Some((player, profile))) => {
            tracing::info!(%address, id = %profile.id, "{} joined", profile.name);
            return Some(Admitted { leg, player, profile });
        }
        Ok(None) => {}
        Err(Refused::Gone(_)) => return None,
        Err(refused) => {
            tracing::info!(%address, "refused a connection: {refused}");
            if let Some(reason) = refused.reason(shared) {
                login.refuse(&reason);
            }
        }
    }
    leg.close(&mut login.output).await;
    None
}

struct Greeting<'a> {
    leg: Leg,
    login: Login<'a>,
    shared: &'a Shared,
}

impl Greeting<'_> {
    async fn converse(&mut self) -> Result<Option<(Player, Profile)>, Refused> {
        let mut admitted = None;
        loop {
            match self.next_step().await? {
                Step::Status => self.answer_status(),
                Step::Verify { name, secret, server_id } => {
                    // From here the client can read a refusal only if it is encrypted.
                    self.leg.encrypt(&secret);
                    let authority = self.shared.authority.as_ref().ok_or(LoginError::OutOfTurn)?;
                    let profile = authority.session_server.verify(&name, &server_id).await?;
                    admitted = Some(self.admit(profile).await?);
                }
                Step::Admit(profile) => admitted = Some(self.admit(profile).await?),
                Step::WrongVersion => return Err(Refused::WrongVersion),
                Step::BadName => return Err(Refused::BadName),
                Step::Play | Step::Close => return Ok(admitted),
            }
        }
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

    fn answer_status(&mut self) {
        let Shared { config, runtime, .. } = self.shared;
        let description = &runtime.translate(Language::English, config.motd.clone());
        self.login.status(&Status {
            description,
            online: runtime.player_count(),
            max: *config.max_players,
        });
    }

    async fn admit(&mut self, profile: Profile) -> Result<(Player, Profile), Refused> {
        let Shared { config, runtime, switchboard, common, .. } = self.shared;
        let others = runtime.players().iter().filter(|player| player.id() != profile.id).count();
        if others >= *config.max_players {
            return Err(Refused::Full);
        }
        let (account, records) = switchboard.storage.admit(profile.id, &profile.name).await?;
        self.login.accept(&profile, common.compression);
        Ok((runtime.player(self.shared.next_session(), account, records), profile))
    }
}

impl Refused {
    /// A client tells us its language only after login, so our own reasons are in English.
    fn reason(&self, shared: &Shared) -> Option<Reason> {
        let ours = |text: Text| Reason::from(&shared.runtime.translate(Language::English, text));
        Some(match self {
            Self::WrongVersion => ours(tr!("vestibule.kick.wrong-version", version = GAME_VERSION)),
            Self::BadName => ours(tr!("vestibule.kick.bad-name")),
            Self::Full => ours(tr!("vestibule.kick.full")),
            Self::Store(_) => ours(tr!("vestibule.kick.store")),
            Self::Unauthenticated(Unauthenticated::Unverified) => {
                Reason::translated("multiplayer.disconnect.unverified_username")
            }
            Self::Unauthenticated(Unauthenticated::Unavailable(_)) => {
                Reason::translated("multiplayer.disconnect.authservers_down")
            }
            Self::TimedOut | Self::Garbled(_) | Self::Gone(_) => return None,
        })
    }
}
