//! Carries a session's events to the runtime, the worlds and the backend's socket.

use std::sync::Arc;

use tokio::net::TcpStream;
use vestibule_api::runtime::{CommandNode, Completion, Runtime, Visit, WorldId};
use vestibule_api::{Language, Player, tr};
use vestibule_wire::Reason;

use super::connection::{BackendSocket, Connection};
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
            Event::Ready => runtime.join(player),
            Event::Language(locale) => player.set_language(Language::of_client(&locale)),
            Event::Dial => self.dial(),
            Event::HangUp => self.backend = BackendSocket::None,
            Event::ArrivedOnBackend(visit) => runtime.arrived(player, visit),
            Event::ArrivedInWorld(visit, world) => self.arrive_in(world, visit),
            Event::BackendLost(visit, loss) => self.report(visit, &loss),
            Event::Hurt(visit) => runtime.hurt(player, visit),
            Event::Command(line) => runtime.command(player, &line),
            Event::UnknownCommand => runtime.tell(player, tr!("vestibule.command.unknown")),
            Event::TooFast => runtime.tell(player, tr!("vestibule.command.too-fast")),
            Event::Chat(message) => runtime.chat(player, &message),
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
            _ => tr!("vestibule.kick.protocol"),
        };
        self.ending.get_or_insert_with(|| fault.to_string());
        self.session.disconnect(&Reason::from(&self.player.read(text)));
    }

    fn dial(&mut self) {
        if let Some(address) = self.shared.common.backend.clone() {
            let dial = TcpStream::connect((address.host, address.port));
            self.backend = BackendSocket::Dialling(Box::pin(dial));
        }
    }

    fn arrive_in(&self, world: WorldId, visit: Visit) {
        let settings = self.session.information();
        let viewer = Viewer {
            session: self.player.session(),
            visit,
            profile: self.profile.clone(),
            view_distance: settings.map_or(u8::MAX, |settings| settings.view_distance),
            skin_parts: settings.map_or(u8::MAX, |settings| settings.skin_parts),
            declared_biomes: self.shared.runtime.biomes().len(),
            outlet: self.link.clone(),
        };
        self.shared.switchboard.worlds.attach(world, viewer);
        self.shared.runtime.arrived(&self.player, visit);
    }

    fn report(&self, visit: Visit, loss: &Loss) {
        tracing::warn!("{} is not on the backend: {loss}", self.player.name());
        let reason = match loss {
            Loss::Unreachable(_) | Loss::Silent => tr!("vestibule.backend.not-answering"),
            Loss::Closed | Loss::Garbled(_) => tr!("vestibule.backend.lost"),
            Loss::ShutDown => tr!("vestibule.backend.shut-down"),
            Loss::OnlineMode => tr!("vestibule.backend.misconfigured"),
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
