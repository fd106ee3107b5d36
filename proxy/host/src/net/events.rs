//! Carries a session's events to the runtime, the worlds and the backend's socket.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use vestibule_api::runtime::{CommandNode, Completion, Platform, Runtime, Visit, WorldId};
use vestibule_api::{Language, Player, tr};
use vestibule_wire::{Profile, Reason};

use super::connection::{BackendSocket, Connection};
use super::greeting::Refused;
use crate::directory::Whereabouts;
use crate::limits;
use crate::session::{Commands, Event, Fault, Loss};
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

    fn dispatch(&mut self, event: Event) {
        let (runtime, player) = (&self.shared.runtime, &self.player);
        match event {
            Event::Ready if self.ending.is_some() => {}
            Event::Ready => self.presence.join(self.profile.clone()),
            Event::Language(locale) => player.set_language(Language::of_client(&locale)),
            Event::Dial => self.dial(),
            Event::HangUp => {
                self.presence.leave_backend();
                self.backend = BackendSocket::None;
            }
            Event::ArrivedOnBackend(visit) => {
                self.shared.backend.iter().for_each(|backend| backend.let_someone_in());
                self.presence.move_to(Whereabouts::Backend);
                runtime.arrived(player, visit);
            }
            Event::ArrivedInWorld(visit, world) => self.arrive_in(world, visit),
            Event::BackendLost(visit, loss) => self.report(visit, &loss),
            Event::Hurt(visit) => runtime.hurt(player, visit),
            Event::Observed(event) => runtime.observed(player, &event),
            Event::Command(line) => runtime.command(player, &line),
            Event::UnknownCommand => runtime.tell(player, tr!("vestibule.command.unknown")),
            Event::TooFast => {
                if self.shared.refusals.allows(self.shared.switchboard.uptime()) {
                    tracing::info!("{} sends commands, clicks or chat too fast", player.name());
                }
                runtime.tell(player, tr!("vestibule.command.too-fast"));
            }
            Event::Chat { message, backend_has_it } => {
                runtime.chat(player, &message, backend_has_it)
            }
            Event::Answer(owner, ticket, answer) => runtime.answer(player, owner, ticket, answer),
            Event::Act(world, visit, action) => {
                self.shared.switchboard.worlds.act(world, player.session(), visit, action);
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
            let farewell = self.player.read(tr!("vestibule.kick.stopping"));
            return self.session.disconnect(&Reason::from(&farewell));
        }
        let door = &self.shared.door;
        let verdict = door
            .check_address(self.address)
            .and_then(|()| door.check_account(self.player.account()));
        if let Some(reason) =
            verdict.err().and_then(|barred| Refused::from(barred).reason(&self.shared))
        {
            self.session.disconnect(&reason);
        }
    }

    fn dial(&mut self) {
        let Some(backend) = self.shared.backend.clone() else { return };
        let now = self.shared.switchboard.uptime();
        let is_hasty = !self.backend_logins.spend(limits::BACKEND_LOGINS, 1, now);
        self.backend = BackendSocket::Dialling(Box::pin(async move {
            if is_hasty {
                tokio::time::sleep(limits::HASTY_LOGIN_DELAY).await;
            }
            backend.dial().await
        }));
    }

    fn arrive_in(&mut self, world: WorldId, visit: Visit) {
        self.presence.move_to(Whereabouts::Hosted);
        let settings = self.session.information();
        let viewer = Viewer {
            session: self.player.session(),
            visit,
            profile: Profile::clone(&self.profile),
            view_distance: settings.map_or(u8::MAX, |settings| settings.view_distance),
            skin_parts: settings.map_or(u8::MAX, |settings| settings.skin_parts),
            declared_biomes: self.shared.runtime.biomes().len(),
            outlet: self.link.clone(),
        };
        self.shared.switchboard.worlds.attach(world, viewer);
        self.shared.runtime.arrived(&self.player, visit);
    }

    fn report(&self, visit: Visit, loss: &Loss) {
        self.shared.backend.iter().for_each(|backend| backend.failed(loss));
        let reason = match loss {
            Loss::Unreachable(_) | Loss::Silent => tr!("vestibule.backend.not-answering"),
            Loss::Closed | Loss::Garbled(_) => tr!("vestibule.backend.lost"),
            Loss::ShutDown => tr!("vestibule.backend.shut-down"),
            Loss::OnlineMode | Loss::OtherVersion(_) | Loss::OwnAddress => {
                tr!("vestibule.backend.misconfigured")
            }
        };
        self.shared.runtime.backend_lost(&self.player, visit, reason);
    }
}

pub(super) struct PlayerCommands {
    pub(super) runtime: Arc<Runtime>,
    pub(super) player: Player,
}

impl Commands for PlayerCommands {
    fn is_ours(&self, line: &str) -> bool {
        let word = line.split(' ').next().unwrap_or_default();
        self.runtime.command_names().any(|name| name.eq_ignore_ascii_case(word))
    }

    fn tree(&self) -> Vec<CommandNode> {
        self.runtime.commands_for(&self.player)
    }

    fn complete(&self, line: &str) -> Completion {
        self.runtime.complete(&self.player, line)
    }
}
