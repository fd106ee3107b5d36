//! Stopping: players are told, their activities end, and their progress is saved, in bounded time.

use std::path::PathBuf;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::JoinHandle;

use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::timeout;

use crate::net::{Delivery, NetThreads};
use crate::proxy::Shared;
use crate::threads::Unsaved;
use crate::{limits, rcon};

/// What runs beside the listener.
pub(crate) struct Workers {
    pub(crate) net: NetThreads,
    pub(crate) modules: JoinHandle<()>,
    pub(crate) store: JoinHandle<Result<(), Unsaved>>,
    pub(crate) cluster: Option<tokio::task::JoinHandle<()>>,
}

/// Why the last progress is not safe.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum StopError {
    #[error("the last progress could not be saved, and is lost: {0}")]
    Lost(String),
    #[error(
        "the last progress could not be saved: {cause}\nIt is kept in {}, and the next start in \
        this folder saves it, except for players whom another proxy has taken by then.",
        journal.display()
    )]
    AtRisk { cause: String, journal: PathBuf },
    #[error("a thread had panicked, so the last progress may be lost")]
    Panicked,
    #[error("stopping took over {:?}, so the last progress may be lost", limits::STOP)]
    TimedOut,
}

pub(crate) async fn stop(
    shared: &Shared,
    connections: JoinSet<()>,
    workers: Workers,
) -> Result<(), StopError> {
    tracing::info!("stopping");
    let stopping =
        async { tokio::join!(wind_down(shared, connections, workers), last_backup(shared)) };
    timeout(limits::STOP, stopping).await.map_err(|_| StopError::TimedOut)?.0
}

async fn last_backup(shared: &Shared) {
    if timeout(limits::LAST_BACKUP, shared.backup_turn.lock()).await.is_err() {
        tracing::warn!("the backup that was being written is given up");
    }
}

async fn wind_down(
    shared: &Shared,
    connections: JoinSet<()>,
    Workers { net: _net, modules, store, cluster }: Workers,
) -> Result<(), StopError> {
    disconnect_all(shared, connections).await;
    rcon::finish_commands(shared).await;
    let is_alone = shared.cluster.other_proxies() == 0;
    shared.cluster.leave(cluster).await;

    let platform = shared.platform.clone();
    let joined = spawn_blocking(move || {
        // Each of these may still hand work to the next.
        platform.worlds.stop();
        platform.modules.stop();
        let modules = modules.join();
        platform.storage.stop();
        let saved = store.join();
        modules.and(saved).ok()
    });
    match joined.await.ok().flatten().ok_or(StopError::Panicked)? {
        Ok(()) => Ok(()),
        Err(Unsaved { cause, journal: None }) => Err(StopError::Lost(cause)),
        Err(Unsaved { cause, journal: Some(journal) }) if is_alone => {
            tracing::warn!(
                "the last progress could not be saved ({cause}). It is kept in {}, and the next \
                start in this folder saves it",
                journal.display()
            );
            Ok(())
        }
        Err(Unsaved { cause, journal: Some(journal) }) => Err(StopError::AtRisk { cause, journal }),
    }
}

async fn disconnect_all(shared: &Shared, mut connections: JoinSet<()>) {
    let probe = shared.platform.storage.ask(|worker| Ok(worker.probe()));
    let is_saving = matches!(timeout(limits::LAST_PROBE, probe).await, Ok(Ok(true)));
    shared.is_saving_at_stop.store(is_saving, SeqCst);
    shared.stopping.store(true, SeqCst);
    shared.limiter.push_out_pending();
    shared.platform.tell_all(|| Delivery::NewRules);
    let all_gone = async { while connections.join_next().await.is_some() {} };
    let _the_rest_are_cut_off = timeout(limits::SHUTDOWN, all_gone).await;
    connections.shutdown().await;
}
