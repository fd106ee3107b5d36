//! The store's thread, and the way to it. What it does there is in `keeper`.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use tokio::sync::{Notify, oneshot};
use uuid::Uuid;
use vestibule_api::runtime::{Account, Profile, RecordError, Runtime, SERVER_ACCOUNT, Search};
use vestibule_store::{Store, StoreError, Token};

use super::keeper::Keeper;
use crate::door::{Barred, Door, Place};
use crate::limits;
use crate::metrics::Pulse;

/// The way to the one thread that touches the store.
pub(crate) struct Storage {
    requests: SyncSender<Request>,
    signals: Arc<Signals>,
}

pub(crate) struct StorageInbox {
    requests: Receiver<Request>,
    signals: Arc<Signals>,
}

#[derive(Default)]
pub(super) struct Signals {
    save_asked: AtomicBool,
    has_news: AtomicBool,
    pub(super) new_rules: Notify,
}

enum Request {
    Search(Search),
    Visit(Box<dyn FnOnce(&mut Keeper) + Send>),
    Wake,
    Stop,
}

/// What a login gets of the store.
pub(crate) struct Admission {
    pub(crate) place: Place,
    pub(crate) account: Account,
    pub(crate) profile: Arc<Profile>,
    pub(crate) token: Token,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum AdmissionError {
    #[error("the store failed: {0}")]
    Store(#[from] StoreError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("the store is too far behind")]
    Busy,
    #[error("another proxy has the account, and does not let go")]
    Held,
}

pub(crate) fn storage_channel() -> (Storage, StorageInbox) {
    let (sender, requests) = mpsc::sync_channel(limits::WAITING_LOGINS);
    let signals = Arc::<Signals>::default();
    (Storage { requests: sender, signals: signals.clone() }, StorageInbox { requests, signals })
}

impl Storage {
    /// An account's names and records, if the door lets it in.
    pub(crate) async fn admit(
        &self,
        id: Uuid,
        name: &str,
        door: Arc<Door>,
    ) -> Result<Result<Admission, Barred>, AdmissionError> {
        let name = name.to_owned();
        let named = self.with(move |store| match door.let_in(&store.prospect(id, &name)?) {
            Ok(place) => Ok(Ok((place, store.admit(id, &name)?))),
            Err(barred) => Ok(Err(barred)),
        });
        let (place, account) = match named.await? {
            Ok(named) => named,
            Err(barred) => return Ok(Err(barred)),
        };
        let (profile, token) = self.insist(move |keeper| keeper.take_up(id)).await?;
        Ok(Ok(Admission { place, account, profile, token }))
    }

    /// Runs `visit` on the store's thread, between two writes.
    pub(crate) async fn with<T: Send + 'static>(
        &self,
        visit: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, AdmissionError> {
        self.ask(|keeper| Ok(visit(&mut keeper.store)?)).await
    }

    /// Repeats an attempt that is `None` while an account is held, here or by another proxy.
    pub(crate) async fn insist<T: Send + 'static>(
        &self,
        attempt: impl FnOnce(&mut Keeper) -> Result<Option<T>, AdmissionError> + Clone + Send + 'static,
    ) -> Result<T, AdmissionError> {
        let begun = Instant::now();
        while begun.elapsed() < limits::LEASE_WAIT {
            if let Some(result) = self.ask(attempt.clone()).await? {
                return Ok(result);
            }
            let pause = (begun.elapsed() / 2).clamp(limits::LEAVING_POLL, limits::SAVE_INTERVAL);
            tokio::time::sleep(pause).await;
        }
        Err(AdmissionError::Held)
    }

    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        visit: impl FnOnce(&mut Keeper) -> Result<T, AdmissionError> + Send + 'static,
    ) -> Result<T, AdmissionError> {
        let (reply, result) = oneshot::channel();
        // Nobody listens if they gave up waiting.
        let request = Request::Visit(Box::new(|keeper| drop(reply.send(visit(keeper)))));
        self.requests.try_send(request).map_err(|_| AdmissionError::Busy)?;
        result.await.map_err(|_| AdmissionError::Busy)?
    }

    pub(crate) fn search(&self, search: Search) -> Result<(), Search> {
        match self.requests.try_send(Request::Search(search)) {
            Err(TrySendError::Full(Request::Search(search))) => Err(search),
            _sent_or_stopping => Ok(()),
        }
    }

    /// Transactions that arrive during one write share the next.
    pub(crate) fn save_soon(&self) {
        self.raise(&self.signals.save_asked);
    }

    /// Another proxy has done something that should not wait for the next round.
    pub(crate) fn has_news(&self) {
        self.raise(&self.signals.has_news);
    }

    /// Resolves when any proxy has changed a rule.
    pub(crate) async fn new_rules(&self) {
        self.signals.new_rules.notified().await;
    }

    /// Ends the thread after a last save.
    pub(crate) fn stop(&self) {
        let _ = self.requests.send(Request::Stop);
    }

    fn raise(&self, flag: &AtomicBool) {
        if !flag.swap(true, SeqCst) {
            // If the queue is full, the thread is awake anyway.
            let _ = self.requests.try_send(Request::Wake);
        }
    }
}

pub(crate) fn load_shared(store: &Store, runtime: &Runtime) -> Result<(), StoreError> {
    let stored = store.records(SERVER_ACCOUNT)?;
    runtime.load_shared(&stored).map_err(|error| match error.is_too_new() {
        true => StoreError::NewerRecord(error.to_string()),
        false => StoreError::Damaged(error.to_string()),
    })
}

impl StorageInbox {
    pub(crate) fn spawn(self, store: Store, runtime: Arc<Runtime>) -> io::Result<JoinHandle<()>> {
        let mut keeper = Keeper::new(store, runtime, self.signals.clone());
        keeper.round();
        thread::Builder::new().name("store".to_owned()).spawn(move || self.run(keeper))
    }

    fn run(self, mut keeper: Keeper) {
        let mut next_round = Instant::now() + limits::SAVE_INTERVAL;
        let pulse = Pulse::of_this_thread();
        loop {
            pulse.beat();
            let wait = next_round.saturating_duration_since(Instant::now());
            let wait = if keeper.has_leavers() { wait.min(limits::LEAVING_POLL) } else { wait };
            match self.requests.recv_timeout(wait) {
                Ok(Request::Search(search)) => keeper.search(search),
                Ok(Request::Visit(visit)) => visit(&mut keeper),
                Ok(Request::Wake) | Err(RecvTimeoutError::Timeout) => {}
                Ok(Request::Stop) | Err(RecvTimeoutError::Disconnected) => return keeper.stop(),
            }
            let save_asked = self.signals.save_asked.swap(false, SeqCst);
            let (has_news, now) = (self.signals.has_news.swap(false, SeqCst), Instant::now());
            if now >= next_round {
                next_round = now + limits::SAVE_INTERVAL;
                keeper.round();
                // Or a store that hangs would keep every request waiting behind the next attempt.
                next_round = next_round.max(Instant::now() + limits::SAVE_INTERVAL / 2);
            } else if save_asked || has_news || keeper.has_leavers() {
                keeper.hurry(has_news);
            }
        }
    }
}
