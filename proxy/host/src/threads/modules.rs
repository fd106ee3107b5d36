use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use vestibule_api::TICKS_PER_SECOND;
use vestibule_api::runtime::{ActorId, Mail, ModuleActor};

use crate::limits;

/// The way to the modules' thread. Mail is never dropped, so its bound is at its sources:
/// each connection's budget of requests.
pub(crate) struct ModulePost(Sender<Option<(ActorId, Mail)>>);

pub(crate) struct ModuleInbox(Receiver<Option<(ActorId, Mail)>>);

pub(crate) fn module_channel() -> (ModulePost, ModuleInbox) {
    let (sender, receiver) = mpsc::channel();
    (ModulePost(sender), ModuleInbox(receiver))
}

impl ModulePost {
    pub(crate) fn post(&self, to: ActorId, mail: Mail) {
        // This fails only once the proxy is stopping.
        let _ = self.0.send(Some((to, mail)));
    }

    /// Ends the thread once it has delivered what is queued.
    pub(crate) fn stop(&self) {
        let _ = self.0.send(None);
    }
}

impl ModuleInbox {
    /// Starts the modules here, so that the hub is open on return, and then runs them.
    pub(crate) fn spawn(self, mut modules: Vec<ModuleActor>) -> io::Result<JoinHandle<()>> {
        modules.iter_mut().for_each(|(_, module)| module.deliver(Mail::Start));
        thread::Builder::new().name("modules".to_owned()).spawn(move || self.run(&mut modules))
    }

    fn run(self, modules: &mut [ModuleActor]) {
        let tick = Duration::from_secs(1) / TICKS_PER_SECOND;
        let mut next_tick = Instant::now() + tick;
        loop {
            match self.0.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
                Ok(Some(letter)) => deliver(modules, letter),
                Err(RecvTimeoutError::Timeout) => {}
                Ok(None) | Err(RecvTimeoutError::Disconnected) => {
                    // One module's last words may be another's cue to pay.
                    let replies = self.0.try_iter().flatten().take(limits::LAST_MAIL);
                    return replies.for_each(|letter| deliver(modules, letter));
                }
            }
            let now = Instant::now();
            if now >= next_tick {
                modules.iter_mut().for_each(|(_, module)| module.tick());
                next_tick = now.max(next_tick + tick);
            }
        }
    }
}

fn deliver(modules: &mut [ModuleActor], (to, mail): (ActorId, Mail)) {
    if let Some((_, module)) = modules.iter_mut().find(|(id, _)| *id == to) {
        module.deliver(mail);
    }
}
