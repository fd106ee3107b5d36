//! The backend's console, shared by all modules: one connection, and one command at a time.

mod connection;
mod console;
mod receipt;

mod trial;

#[cfg(test)]
mod tests;

use std::iter;
use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::task::AbortHandle;
use tokio::time::{Instant, timeout, timeout_at};
use vestibule_api::{RconError, RconReport};
use vestibule_module::RconRequest;
use vestibule_runtime::FairQueue;

pub use self::connection::ConnectionError;
use self::console::Console;
pub use self::console::Software;
pub use self::trial::{Mismatch, Trial};
use crate::config::RconLogin;
use crate::limits;
use crate::stats::COUNT;

/// Continues the sentence "RCON ...".
pub const NO_STORAGE: &str = "has no command storage, as on Pumpkin, which also lacks \
    `execute if data`. A module's own `rcon` commands work there, but `give` and the pickaxe \
    need those.";

/// A request that is yet to be answered. However it is dropped, it says whether it may have run.
struct Queued {
    request: Option<RconRequest>,
    /// When it is no longer worth sending.
    deadline: Instant,
    reply: Result<RconReport, RconError>,
    busy: Arc<()>,
}

/// The way to the task that holds the connection.
pub(crate) struct Rcon {
    queue: Sender<Queued>,
    task: AbortHandle,
    /// Each request has a clone.
    busy: Arc<()>,
}

impl Rcon {
    pub(crate) fn spawn(login: RconLogin) -> Self {
        Self::with_timeout(login, limits::RCON_REPLY)
    }

    fn with_timeout(login: RconLogin, reply_timeout: Duration) -> Self {
        let (queue, requests) = mpsc::channel(limits::RCON_QUEUE);
        let task = tokio::spawn(keep_connected(login, requests, reply_timeout)).abort_handle();
        Self { queue, task, busy: Arc::default() }
    }

    pub(crate) fn send(&self, request: RconRequest) {
        let has_room = Arc::strong_count(&self.busy) <= limits::RCON_QUEUE;
        let queued = Queued {
            request: Some(request),
            deadline: Instant::now() + limits::RCON_WAIT,
            reply: Err(RconError::NotSent),
            busy: Arc::clone(&self.busy),
        };
        if has_room {
            let _not_sent = self.queue.try_send(queued);
        }
    }

    pub(crate) fn is_idle(&self) -> bool {
        Arc::strong_count(&self.busy) == 1
    }

    /// Hangs up. The command that is being run is unknown, and all others are not sent.
    pub(crate) fn close(&self) {
        self.task.abort();
    }
}

impl Drop for Queued {
    fn drop(&mut self) {
        let reply = std::mem::replace(&mut self.reply, Err(RconError::NotSent));
        COUNT.rcon_commands.add(match reply {
            Ok(_) => "answered",
            Err(RconError::Unknown) => "unknown",
            Err(_) => "not_sent",
        });
        if let Some(request) = self.request.take() {
            request.report(reply);
        }
    }
}

async fn connect(login: &RconLogin) -> Result<Console, ConnectionError> {
    timeout(limits::RCON_WAIT, Console::open(login)).await?
}

/// Ends when the [`Rcon`] is dropped.
async fn keep_connected(login: RconLogin, mut queue: Receiver<Queued>, reply_timeout: Duration) {
    let (mut pause, mut logged) = (limits::RCON_FIRST_PAUSE, None);
    loop {
        let error = match connect(&login).await {
            Ok(console) => {
                tracing::info!("RCON at {} is connected", login.address);
                if console.software() == Software::Pumpkin {
                    tracing::warn!("RCON at {} {NO_STORAGE}", login.address);
                }
                (pause, logged) = (limits::RCON_FIRST_PAUSE, None);
                let Err(error) = serve(console, &mut queue, reply_timeout).await else { return };
                error
            }
            Err(error) => error,
        };
        if logged.replace(discriminant(&error)) != Some(discriminant(&error)) {
            tracing::warn!("RCON at {} {error}", login.address);
        }
        let retry = Instant::now() + pause;
        while let Ok(queued) = timeout_at(retry, queue.recv()).await {
            let Some(_not_sent) = queued else { return };
        }
        pause = (pause * 2).min(limits::RCON_LONGEST_PAUSE);
    }
}

/// Players take turns, so that one who asks for more than the backend can do delays only themselves.
async fn next(queue: &mut Receiver<Queued>, waiting: &mut FairQueue<Queued>) -> Option<Queued> {
    let first = if waiting.is_empty() { Some(queue.recv().await?) } else { None };
    for queued in first.into_iter().chain(iter::from_fn(|| queue.try_recv().ok())) {
        waiting.push(queued.request.as_ref().map(|it| it.asker).unwrap_or_default(), queued);
    }
    waiting.pop()
}

async fn serve(
    mut console: Console,
    queue: &mut Receiver<Queued>,
    reply_timeout: Duration,
) -> Result<(), ConnectionError> {
    let mut waiting = FairQueue::default();
    loop {
        // A command sent into a connection that is known to be closed would count as unknown.
        let queued = tokio::select! {
            biased;
            error = console.lost() => return Err(error),
            queued = next(queue, &mut waiting) => queued,
        };
        let Some(mut queued) = queued else { return Ok(()) };
        let is_in_time = Instant::now() <= queued.deadline;
        let Some(request) = queued.request.as_ref().filter(|_| is_in_time) else { continue };
        let (command, is_checked) = (request.command.clone(), request.is_checked);
        queued.reply = Err(RconError::Unknown);
        let report = match is_checked {
            true => timeout(reply_timeout, console.run_checked(&command)).await,
            false => timeout(reply_timeout, console.run(command.as_str())).await,
        };
        queued.reply = report??;
        let _until_tidied = Arc::clone(&queued.busy);
        drop(queued);
        timeout(reply_timeout, console.remove_receipts()).await??;
    }
}
