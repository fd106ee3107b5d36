//! The backend's console, shared by all modules: one connection, and one command at a time.

mod config;
mod connection;

#[cfg(test)]
mod tests;

use std::mem::discriminant;
use std::time::Duration;

use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::time::{Instant, timeout, timeout_at};
use vestibule_api::RconError;
use vestibule_api::runtime::RconRequest;

pub(crate) use self::config::{Login, RconConfig};
use self::connection::{Connection, Trouble};
use crate::limits;

/// A request, and when it is no longer worth sending.
type Queued = (RconRequest, Instant);

/// The way to the task that holds the connection.
pub(crate) struct Rcon(Sender<Queued>);

impl Rcon {
    pub(crate) fn spawn(login: Login) -> Self {
        Self::with_patience(login, limits::RCON_REPLY)
    }

    fn with_patience(login: Login, patience: Duration) -> Self {
        let (sender, queue) = mpsc::channel(limits::RCON_QUEUE);
        tokio::spawn(keep_connected(login, queue, patience));
        Self(sender)
    }

    pub(crate) fn send(&self, request: RconRequest) {
        if let Err(refused) = self.0.try_send((request, Instant::now() + limits::RCON_WAIT)) {
            refused.into_inner().0.answer(Err(RconError::NotSent));
        }
    }
}

/// Ends when the [`Rcon`] is dropped.
async fn keep_connected(login: Login, mut queue: Receiver<Queued>, patience: Duration) {
    let (mut pause, mut logged) = (limits::RCON_FIRST_PAUSE, None);
    loop {
        let opened = timeout(limits::RCON_WAIT, Connection::open(&login)).await;
        let trouble = match opened.unwrap_or(Err(Trouble::Silent)) {
            Ok(connection) => {
                tracing::info!("RCON at {} is connected", login.address);
                (pause, logged) = (limits::RCON_FIRST_PAUSE, None);
                let Err(trouble) = serve(connection, &mut queue, patience).await else { return };
                trouble
            }
            Err(trouble) => trouble,
        };
        if logged.replace(discriminant(&trouble)) != Some(discriminant(&trouble)) {
            tracing::warn!("RCON at {} {trouble}", login.address);
        }
        let retry = Instant::now() + pause;
        while let Ok(queued) = timeout_at(retry, queue.recv()).await {
            let Some((request, _)) = queued else { return };
            request.answer(Err(RconError::NotSent));
        }
        pause = (pause * 2).min(limits::RCON_LONGEST_PAUSE);
    }
}

async fn serve(
    mut connection: Connection,
    queue: &mut Receiver<Queued>,
    patience: Duration,
) -> Result<(), Trouble> {
    loop {
        // A command sent into a connection that is known to be closed would count as unknown.
        let queued = tokio::select! {
            biased;
            trouble = connection.lost() => return Err(trouble),
            queued = queue.recv() => queued,
        };
        let Some((request, deadline)) = queued else { return Ok(()) };
        if Instant::now() > deadline {
            request.answer(Err(RconError::NotSent));
            continue;
        }
        let reply = timeout(patience, connection.run(request.command.as_str())).await;
        match reply.unwrap_or(Err(Trouble::Silent)) {
            Ok(reply) => request.answer(Ok(reply)),
            Err(trouble) => {
                request.answer(Err(RconError::Unknown));
                return Err(trouble);
            }
        }
    }
}
