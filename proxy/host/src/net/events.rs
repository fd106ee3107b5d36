//! Carries a session's events to the runtime, the worlds and the backend's socket.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use vestibule_api::runtime::{CommandNode, Completion, Order, Platform, Trip, Visit, WorldId};
use vestibule_api::{Language, Player, tr};
use vestibule_wire::{Profile, Reason};

use super::Delivery;
use super::connection::{Connection, JoiningSocket};
use super::greeting::Refused;
use crate::directory::Whereabouts;
use crate::limits;
use crate::proxy::Shared;
use crate::session::{BackendError, Commands, Event, Fault};
use crate::staff;
use crate::worlds::Viewer;

impl Connection {
    /// Returns whether there were any.
    pub(super) fn dispatch_events(&mut self) -> bool {
        let mut any = false;
        while let Some(event) = self.session.poll_event() {
            self.dispatch(event);
            any = true;
        }
        any
    }

    pub(super) fn obey(&mut self, order: Order) {
        if let Order::EnterBackend(trip) = &order
            && let Some(backend) = self.shared.backends().get(&trip.backend)
        {
            return self.session.handle_trip(trip.clone(), backend.route.clone());
        }
        self.session.handle_order(order);
    }

    fn dispatch(&mut self, event: Event) {
        let (runtime, player) = (&self.shared.runtime, &self.player);
        match event {
            Event::Ready if self.ending.is_some() => {}
            Event::Ready => self.presence.join(self.home.take()),
            Event::Language(locale) => player.set_language(Language::of_client(&locale)),
            Event::Dial(backend) => self.dial(&backend),
            Event::StopJoining => self.joining = None,
            Event::HangUp => {
                self.presence.leave_backend();
                self.backend = None;
            }
            Event::ArrivedOnBackend(trip) => {
                if let Some(JoiningSocket::Open(leg)) = self.joining.take().map(|socket| *socket) {
                    self.backend = Some(leg);
                }
                self.shared.backends().get(&trip.backend).inspect(|it| it.let_someone_in());
                self.presence.move_to(Whereabouts::Backend(trip.backend.clone()));
                runtime.reached_backend(player, &trip);
            }
            Event::ArrivedInWorld(visit, world) => self.arrive_in(world, visit),
            Event::BackendLost(trip, error) if error.is_unclear() => self.diagnose(trip, error),
            Event::BackendLost(trip, error) => self.report(&trip, &error),
            Event::Hurt(visit) => runtime.hurt(player, visit),
            Event::Observed(event) => runtime.observed(player, &event),
            Event::Located(fix) => runtime.located(player, fix),
            Event::Command(line) => runtime.command(player, &line),
            Event::UnknownCommand => runtime.tell(player, tr!("vestibule.command.unknown")),
            Event::TooFast => {
                if self.shared.refusals.allows(self.shared.platform.uptime()) {
                    tracing::info!("{} sends commands, clicks or chat too fast", player.name());
                }
                runtime.tell(player, tr!("vestibule.command.too-fast"));
            }
            Event::Chat { message, backend } => {
                self.shared.chat(player, message, backend.as_deref());
            }
            Event::Muted => staff::explain_mute(&self.shared, player),
            Event::Answer(owner, ticket, answer) => runtime.answer(player, owner, ticket, answer),
            Event::Act(world, visit, action) => {
                self.shared.platform.worlds.act(world, player.session(), visit, action);
            }
            Event::Fault(fault) => self.fail(&fault),
            Event::Disconnected(reason) => {
                self.ending.get_or_insert_with(|| reason.to_string());
            }
        }
    }

    pub(super) fn fail(&mut self, fault: &Fault) {
        let text = match fault {
            Fault::TimedOut | Fault::NotReading => tr!("vestibule.kick.timed-out"),
            Fault::IllegalChat => tr!("vestibule.kick.chat"),
            _ => tr!("vestibule.kick.protocol"),
        };
        self.ending.get_or_insert_with(|| fault.to_string());
        self.session.disconnect(&Reason::from(&self.player.read(text)));
    }

    pub(super) fn check_access(&mut self) {
        if self.shared.stopping.load(SeqCst) {
            let farewell = self.player.read(match self.shared.is_saving_at_stop.load(SeqCst) {
                true => tr!("vestibule.kick.stopping"),
                false => tr!("vestibule.kick.stopping-unsaved"),
            });
            return self.session.disconnect(&Reason::from(&farewell));
        }
        let verdict = self.shared.access.check_account_at(self.player.account(), self.link.address);
        if let Some(reason) =
            verdict.err().and_then(|denied| Refused::from(denied).reason(&self.shared))
        {
            self.session.disconnect(&reason);
        }
    }

    fn dial(&mut self, name: &str) {
        let backend = self.shared.backends().get(name);
        let now = self.shared.platform.uptime();
        let is_hasty = !self.backend_logins.spend(limits::BACKEND_LOGINS, 1, now);
        self.joining = Some(Box::new(JoiningSocket::Dialling(Box::pin(async move {
            if is_hasty {
                tokio::time::sleep(limits::HASTY_LOGIN_DELAY).await;
            }
            backend.ok_or(BackendError::Closed)?.dial().await
        }))));
    }

    fn arrive_in(&mut self, world: WorldId, visit: Visit) {
        self.presence.move_to(Whereabouts::Hosted);
        let settings = self.session.information();
        let viewer = Viewer {
            session: self.player.session(),
            visit,
            entry: self.session.entry(),
            profile: Profile::clone(&self.profile),
            view_distance: settings.map_or(u8::MAX, |settings| settings.view_distance),
            skin_parts: settings.map_or(u8::MAX, |settings| settings.skin_parts),
            protocol: self.session.protocol(),
            declared_biomes: self.session.declared_biomes(),
            outlet: self.link.clone(),
        };
        self.shared.platform.worlds.attach(world, viewer);
        self.shared.runtime.arrived(&self.player, visit);
    }

    /// The player stays where they are until the answer is delivered.
    fn diagnose(&self, trip: Trip, mut error: BackendError) {
        let (shared, link, protocol) =
            (self.shared.clone(), self.link.clone(), self.session.protocol());
        tokio::spawn(async move {
            let backend = shared.backends().get(&trip.backend);
            if let Some(backend) = backend {
                error = backend.diagnose(error, protocol, &shared.versions).await;
            }
            link.deliver(Delivery::Diagnosis(Box::new((trip, error))));
        });
    }

    pub(super) fn report(&mut self, trip: &Trip, error: &BackendError) {
        let backends = self.shared.backends();
        // It may well take other players, and would only refuse this one again.
        let is_refusal = matches!(
            error,
            BackendError::Refused(_)
                | BackendError::Unclassified { .. }
                | BackendError::OtherVersion(_)
                | BackendError::NeedsVersion(_)
                | BackendError::Throttled
        );
        match (backends.get(&trip.backend), error) {
            (None, _) | (_, BackendError::Kicked(_) | BackendError::Refused(_)) => {}
            (Some(backend), _) if is_refusal => {
                backend
                    .refused(error, || self.shared.refusals.allows(self.shared.platform.uptime()));
            }
            (Some(backend), _) => backend.failed(error),
        }
        let reason = match error {
            BackendError::Kicked(reason) => return self.session.disconnect(reason),
            BackendError::Unclassified { reason, .. } if !trip.is_optional => {
                return self.session.disconnect(reason);
            }
            BackendError::Unreachable(_) | BackendError::Silent => {
                tr!("vestibule.backend.not-answering")
            }
            BackendError::Closed | BackendError::ClosedLogin | BackendError::Garbled(_) => {
                tr!("vestibule.backend.lost")
            }
            BackendError::Stopped(reason) if !reason.to_string().trim().is_empty() => {
                tr!("vestibule.backend.stopped", reason = reason.to_string())
            }
            BackendError::ShutDown | BackendError::Stopped(_) => tr!("vestibule.backend.shut-down"),
            BackendError::Refused(reason)
            | BackendError::Unclassified { reason, .. }
            | BackendError::OtherVersion(reason) => {
                tr!("vestibule.backend.refused", reason = reason.to_string())
            }
            BackendError::NeedsVersion(name) => {
                let yours = self.session.protocol().name();
                tr!("vestibule.backend.needs-version", version = name.as_str(), yours = yours)
            }
            BackendError::UnspokenVersion { name, .. } => {
                tr!("vestibule.backend.unspoken-version", version = name.as_str())
            }
            BackendError::Throttled => tr!("vestibule.backend.throttled"),
            BackendError::OnlineMode
            | BackendError::OwnAddress
            | BackendError::WantsForwarding
            | BackendError::WantsLegacyForwarding
            | BackendError::IgnoresForwarding
            | BackendError::WrongSecret => tr!("vestibule.backend.misconfigured"),
        };
        let reason = match backends.all().len() {
            0 | 1 => reason,
            _ => tr!("vestibule.backend.named", name = &*trip.backend, news = reason),
        };
        self.shared.runtime.backend_lost(&self.player, trip.visit, reason, is_refusal);
    }
}

pub(super) struct PlayerCommands {
    pub(super) shared: Arc<Shared>,
    pub(super) player: Player,
}

impl PlayerCommands {
    fn is_left_to_backend(&self, name: &str) -> bool {
        self.shared.config().leaves_to_backend(name) && self.player.backend().is_some()
    }
}

impl Commands for PlayerCommands {
    fn names(&self) -> Vec<String> {
        let mut names = self.shared.runtime.command_names(&self.player);
        names.retain(|name| !self.is_left_to_backend(name));
        names
    }

    fn tree(&self) -> Vec<CommandNode> {
        let mut commands = self.shared.runtime.commands_for(&self.player);
        commands.retain(|command| !self.is_left_to_backend(&command.name));
        commands
    }

    fn complete(&self, line: &str) -> Completion {
        self.shared.runtime.complete(&self.player, line)
    }

    fn speaks<'a>(&self, line: &str, aliases_of: &dyn Fn(&str) -> Vec<&'a str>) -> bool {
        staff::mute::speaks(&self.shared.config().muted_commands, line, aliases_of)
    }

    fn is_muted(&self) -> bool {
        self.shared.access.rules.load().mute_of(self.player.account()).is_some()
    }
}
