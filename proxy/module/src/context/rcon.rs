//! Running commands on the backend.

use super::Context;
use crate::{Mail, RconCommand, RconError, RconReply, RconReport, RconRequest, Task};

impl<S: Send + 'static> Context<S> {
    /// Runs a command on the backend's console, at most once, and after all that were given
    /// this way before it. `then` runs within seconds whatever happens, unless this world has closed or
    /// the proxy stops. Each command holds up the backend's main thread, so be sparing.
    ///
    /// The reply may be another RCON client's. Where it matters, use [`Self::rcon_checked`].
    pub fn rcon(
        &mut self,
        command: RconCommand,
        then: impl FnOnce(&mut S, &mut Self, RconReply) + Send + 'static,
    ) {
        self.runtime.rcon(RconRequest::new(command, self.mail_to(then)));
    }

    /// As [`Self::rcon`], and finds out from the backend whether the command worked.
    /// This costs two more RCON commands.
    pub fn rcon_checked(
        &mut self,
        command: RconCommand,
        then: impl FnOnce(&mut S, &mut Self, Result<RconReport, RconError>) + Send + 'static,
    ) {
        self.runtime.rcon(RconRequest::checked(command, self.mail_to(then)));
    }

    fn mail_to<T: Send + 'static>(
        &self,
        then: impl FnOnce(&mut S, &mut Self, T) + Send + 'static,
    ) -> Box<dyn FnOnce(T) + Send> {
        let (runtime, actor) = (self.runtime.clone(), self.actor);
        Box::new(move |reply| {
            runtime.post(actor, Mail::Task(Task::plain(|state, cx| then(state, cx, reply))));
        })
    }
}
