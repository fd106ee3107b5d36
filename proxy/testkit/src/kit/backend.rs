//! The kit's pretend backend, which does only what a test says.

use glam::DVec3;
use vestibule_model::BackendEvent;
use vestibule_module::{Player, PositionUpdate, RconError, RconReply, RconReport};

use super::Kit;

impl Kit {
    /// Has something happen to a player on the backend. They arrive and leave by themselves.
    pub fn on_backend(&mut self, player: &Player, event: BackendEvent) {
        assert!(!self.is_hosted(player), "the player is not on the backend");
        self.runtime.observed(player, &event);
        self.settle();
    }

    /// Sets what [`Context::location`](vestibule_module::Context::location) says of a player until they
    /// change world. `dimension` counts only on the backend.
    pub fn locate(&mut self, player: &Player, dimension: &str, position: DVec3) {
        let visit = self.clients[player].visit.expect("the player is in no world");
        let update =
            PositionUpdate { visit, dimension: Some(dimension.into()), position: Some(position) };
        self.runtime.located(player, update);
    }

    /// Answers the RCON commands that wait, and those that follow from the answers, in order.
    /// Returns the commands. One that is checked gets its text, and no status.
    pub fn answer_rcon(&mut self, mut backend: impl FnMut(&str) -> RconReply) -> Vec<String> {
        std::iter::from_fn(|| self.answer_one_rcon(&mut backend)).collect()
    }

    /// The same with whole reports, for [`Context::rcon_checked`](vestibule_module::Context::rcon_checked).
    pub fn report_rcon(
        &mut self,
        mut backend: impl FnMut(&str) -> Result<RconReport, RconError>,
    ) -> Vec<String> {
        std::iter::from_fn(|| self.report_one_rcon(&mut backend)).collect()
    }

    /// The oldest RCON command that waits.
    pub fn next_rcon(&self) -> Option<&str> {
        self.rcon.front().map(|request| request.command.as_str())
    }

    /// Reports on only the oldest.
    pub fn report_one_rcon(
        &mut self,
        backend: impl FnOnce(&str) -> Result<RconReport, RconError>,
    ) -> Option<String> {
        let request = self.rcon.pop_front()?;
        let command = request.command.to_string();
        request.report(backend(&command));
        self.settle();
        Some(command)
    }

    /// Stops the proxy in good order while the backend hangs, and starts it again.
    /// The oldest RCON command that waits has been sent, and the rest have not.
    pub fn restart(&mut self) {
        for player in self.runtime.players() {
            self.quit(&player);
        }
        self.runtime.close_deliveries();
        self.answer_one_rcon(|_| Err(RconError::Unknown));
        self.settle();
        self.answer_rcon(|_| Err(RconError::NotSent));
        self.store.save(&self.runtime, true);
        self.crash();
    }

    /// Answers only the oldest, so that a test can act between two commands.
    pub fn answer_one_rcon(&mut self, backend: impl FnOnce(&str) -> RconReply) -> Option<String> {
        let request = self.rcon.pop_front()?;
        let command = request.command.to_string();
        request.answer(backend(&command));
        self.settle();
        Some(command)
    }
}
