//! The one thread that runs every module.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use vestibule_api::TICKS_PER_SECOND;
use vestibule_limits::Heartbeat;
use vestibule_module::{ActorId, Mail};
use vestibule_runtime::{Builder, Changes, Modules, Settings};

use crate::limits;

/// The way to the modules' thread. Mail is never dropped, so its bound is at its sources:
/// each connection's budget of requests. Sending fails only once the proxy is stopping.
#[derive(Clone)]
pub(crate) struct ModuleSender(Sender<Message>);

pub(crate) struct ModuleInbox(Receiver<Message>);

enum Message {
    Mail(ActorId, Mail),
    Reload(Box<(Builder, Settings)>, oneshot::Sender<Changes>),
    Stop,
}

pub(crate) fn module_channel() -> (ModuleSender, ModuleInbox) {
    let (sender, receiver) = mpsc::channel();
    (ModuleSender(sender), ModuleInbox(receiver))
}

impl ModuleSender {
    pub(crate) fn post(&self, to: ActorId, mail: Mail) {
        let _ = self.0.send(Message::Mail(to, mail));
    }

    pub(crate) async fn reload(&self, modules: Builder, settings: Settings) -> Changes {
        let (reply, changes) = oneshot::channel();
        let _ = self.0.send(Message::Reload(Box::new((modules, settings)), reply));
        changes.await.unwrap_or_default()
    }

    /// Ends the thread once it has delivered what is queued.
    pub(crate) fn stop(&self) {
        let _ = self.0.send(Message::Stop);
    }
}

impl ModuleInbox {
    /// Starts the modules here, so that the hub is open on return, and then runs them.
    pub(crate) fn spawn(self, mut modules: Modules) -> io::Result<JoinHandle<()>> {
        modules.start();
        thread::Builder::new().name("modules".to_owned()).spawn(move || self.run(&mut modules))
    }

    fn run(self, modules: &mut Modules) {
        let tick = Duration::from_secs(1) / TICKS_PER_SECOND;
        let mut next_tick = Instant::now() + tick;
        let heartbeat = Heartbeat::of_this_thread();
        loop {
            match self.0.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => {
                    // Mail that a module sends while stopping may make another one pay out.
                    let replies = self.0.try_iter().take(limits::LAST_MAIL);
                    return replies.for_each(|message| message.deliver(modules));
                }
                Ok(message) => message.deliver(modules),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let now = Instant::now();
            if now >= next_tick {
                heartbeat.beat();
                modules.tick();
                next_tick = now.max(next_tick + tick);
            }
        }
    }
}

impl Message {
    fn deliver(self, modules: &mut Modules) {
        match self {
            Self::Mail(to, mail) => modules.deliver(to, mail),
            Self::Reload(new, reply) => drop(reply.send(modules.reload(new.0, new.1))),
            Self::Stop => {}
        }
    }
}
