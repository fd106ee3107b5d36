//! The network's threads. A connection stays on one for life, so that relaying wakes no other
//! thread, and the connections that become ready together can be encrypted together.

use std::{io, thread};

use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;

use super::batch_encryptor::BatchEncryptor;

/// They stop when this is dropped.
pub(crate) struct NetThreads(Vec<NetThread>);

pub(super) struct NetThread {
    pub(super) runtime: Handle,
    pub(super) batch_encryptor: BatchEncryptor,
    _running: oneshot::Sender<()>,
}

impl NetThreads {
    /// One for each core.
    pub(crate) fn spawn() -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        (0..cores).map(NetThread::spawn).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn least_busy(&self) -> &NetThread {
        let least = self.0.iter().min_by_key(|it| it.runtime.metrics().num_alive_tasks());
        least.expect("there is at least one core")
    }
}

impl NetThread {
    fn spawn(index: usize) -> io::Result<Self> {
        let (running, stopped) = oneshot::channel();
        let (started, start) = std::sync::mpsc::channel();
        // Built on its thread, because a runtime must not be dropped inside another.
        thread::Builder::new().name(format!("net-{index}")).spawn(move || {
            match Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => {
                    let _ = started.send(Ok(runtime.handle().clone()));
                    let _ = runtime.block_on(stopped);
                    runtime.shutdown_background();
                }
                Err(error) => _ = started.send(Err(error)),
            }
        })?;
        let runtime = start.recv().map_err(io::Error::other)??;
        Ok(Self { batch_encryptor: BatchEncryptor::spawn(&runtime), runtime, _running: running })
    }
}
