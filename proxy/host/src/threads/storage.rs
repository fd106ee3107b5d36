use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use tokio::sync::oneshot;
use uuid::Uuid;
use vestibule_api::Refusal;
use vestibule_api::runtime::{Account, Profile, RecordError, Runtime, SERVER_ACCOUNT, Search};
use vestibule_store::{Store, StoreError};

use crate::door::{Barred, Door, Place};
use crate::limits;
use crate::metrics::{self, Pulse};

/// The way to the one thread that touches the store.
pub(crate) struct Storage {
    requests: SyncSender<Request>,
    save_asked: Arc<AtomicBool>,
}

pub(crate) struct StorageInbox {
    requests: Receiver<Request>,
    save_asked: Arc<AtomicBool>,
}

enum Request {
    Admit(Uuid, String, Arc<Door>, oneshot::Sender<Admission>),
    Search(Search),
    Visit(Box<dyn FnOnce(&mut Store) + Send>),
    Wake,
    Stop,
}

type Admission = Result<Result<(Place, Account, Arc<Profile>), Barred>, AdmissionError>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum AdmissionError {
    #[error("the store failed: {0}")]
    Store(#[from] StoreError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("the store is too far behind")]
    Busy,
}

pub(crate) fn storage_channel() -> (Storage, StorageInbox) {
    let (sender, requests) = mpsc::sync_channel(limits::WAITING_LOGINS);
    let save_asked = Arc::<AtomicBool>::default();
    (
        Storage { requests: sender, save_asked: save_asked.clone() },
        StorageInbox { requests, save_asked },
    )
}

impl Storage {
    /// An account's names and records, if the door lets it in.
    pub(crate) async fn admit(&self, id: Uuid, name: &str, door: Arc<Door>) -> Admission {
        let (reply, admission) = oneshot::channel();
        let request = Request::Admit(id, name.to_owned(), door, reply);
        self.requests.try_send(request).map_err(|_| AdmissionError::Busy)?;
        admission.await.unwrap_or(Err(AdmissionError::Busy))
    }

    /// Runs `visit` on the store's thread, between two writes.
    pub(crate) async fn with<T: Send + 'static>(
        &self,
        visit: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, AdmissionError> {
        let (reply, result) = oneshot::channel();
        let request = Request::Visit(Box::new(|store| drop(reply.send(visit(store)))));
        self.requests.try_send(request).map_err(|_| AdmissionError::Busy)?;
        Ok(result.await.map_err(|_| AdmissionError::Busy)??)
    }

    pub(crate) fn search(&self, search: Search) -> Result<(), Search> {
        match self.requests.try_send(Request::Search(search)) {
            Err(TrySendError::Full(Request::Search(search))) => Err(search),
            _sent_or_stopping => Ok(()),
        }
    }

    /// Transactions that arrive during one write share the next.
    pub(crate) fn save_soon(&self) {
        if !self.save_asked.swap(true, SeqCst) {
            // If the queue is full, the thread is awake anyway.
            let _ = self.requests.try_send(Request::Wake);
        }
    }

    /// Ends the thread after a last save.
    pub(crate) fn stop(&self) {
        let _ = self.requests.send(Request::Stop);
    }
}

pub(crate) fn load_shared(store: &Store, runtime: &Runtime) -> Result<(), StoreError> {
    let stored = store.records(SERVER_ACCOUNT)?;
    runtime.load_shared(&stored).map_err(|error| StoreError::Damaged(error.to_string()))
}

impl StorageInbox {
    pub(crate) fn spawn(self, store: Store, runtime: Arc<Runtime>) -> io::Result<JoinHandle<()>> {
        let keeper = Keeper { store, runtime, failing: false };
        thread::Builder::new().name("store".to_owned()).spawn(move || self.run(keeper))
    }

    fn run(self, mut keeper: Keeper) {
        let mut next_save = Instant::now() + limits::SAVE_INTERVAL;
        let pulse = Pulse::of_this_thread();
        loop {
            pulse.beat();
            match self.requests.recv_timeout(next_save.saturating_duration_since(Instant::now())) {
                // Nobody listens if they gave up waiting.
                Ok(Request::Admit(id, name, door, reply)) => {
                    drop(reply.send(keeper.admit(id, &name, &door)))
                }
                Ok(Request::Search(search)) => keeper.search(search),
                Ok(Request::Visit(visit)) => visit(&mut keeper.store),
                Ok(Request::Wake) | Err(RecvTimeoutError::Timeout) => {}
                Ok(Request::Stop) | Err(RecvTimeoutError::Disconnected) => {
                    return keeper.save(true);
                }
            }
            let now = Instant::now();
            let everything = now >= next_save;
            if everything {
                next_save = now + limits::SAVE_INTERVAL;
            }
            if self.save_asked.swap(false, SeqCst) || everything {
                keeper.save(everything);
            }
        }
    }
}

struct Keeper {
    store: Store,
    runtime: Arc<Runtime>,
    failing: bool,
}

impl Keeper {
    fn admit(&mut self, id: Uuid, name: &str, door: &Door) -> Admission {
        let place = match door.let_in(&self.store.prospect(id, name)?) {
            Ok(place) => place,
            Err(barred) => return Ok(Err(barred)),
        };
        let account = self.store.admit(id, name)?;
        let (account, profile) = self.with_profile(account)?;
        Ok(Ok((place, account, profile)))
    }

    fn search(&self, search: Search) {
        let found = self.store.find(&search.name).map_err(AdmissionError::from);
        let found =
            found.and_then(|found| found.map(|account| self.with_profile(account)).transpose());
        let found = found.map_err(|error| {
            tracing::error!(%error, "an account cannot be looked up");
            Refusal::StoreUnavailable
        });
        self.runtime.found(search, found);
    }

    fn with_profile(&self, account: Account) -> Result<(Account, Arc<Profile>), AdmissionError> {
        let load = || self.store.records(account.id).map_err(AdmissionError::from);
        let profile = self.runtime.profile(account.id, load)?;
        Ok((account, profile))
    }

    fn save(&mut self, everything: bool) {
        if everything {
            let recovered = self
                .store
                .recover()
                .inspect_err(|error| tracing::debug!(%error, "the store still cannot be written"));
            metrics::STORE.note_recovery(recovered.is_ok());
        }
        let batch = self.runtime.take_unsaved(everything);
        if batch.records.is_empty() {
            return self.runtime.saved(batch, true);
        }
        let result = self.store.write(&batch.records);
        match (&result, self.failing) {
            (Err(error), false) => {
                tracing::error!(%error, "progress cannot be saved, so purchases are refused");
            }
            (Ok(()), true) => tracing::info!("progress is being saved again"),
            _ => {}
        }
        self.failing = result.is_err();
        metrics::STORE.note_write(result.is_ok());
        self.runtime.saved(batch, result.is_ok());
    }
}
