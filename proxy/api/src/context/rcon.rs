//! Running commands on the backend.

use super::Context;
use crate::runtime::{Mail, RconRequest, Task};
use crate::{RconCommand, RconError, RconReply};

impl<S: Send + 'static> Context<S> {
    /// Runs a command on the backend's console, at most once, and after all that were given
    /// before it. `then` runs within seconds whatever happens, unless this world has closed or
    /// the proxy stops. Each command holds up the backend's main thread, so be sparing.
    pub fn rcon(
        &mut self,
        command: RconCommand,
        then: impl FnOnce(&mut S, &mut Self, RconReply) + Send + 'static,
    ) {
        let (runtime, actor) = (self.runtime.clone(), self.actor);
        let request = RconRequest::new(command, move |reply| {
            runtime.post(actor, Mail::Task(Task::plain(|state, cx| then(state, cx, reply))));
        });
        if !self.runtime.registry().has_rcon {
            request.answer(Err(RconError::NotConfigured));
        } else if !request.command.fits() {
            request.answer(Err(RconError::TooLong));
        } else {
            self.runtime.send_rcon(request);
        }
    }
}
