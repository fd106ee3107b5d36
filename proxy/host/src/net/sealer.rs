//! Encrypts for all the connections of one thread, several at a time, which costs a fraction of
//! encrypting each alone.
//!
//! It never waits for company. It is a task like the connections, so when the first of them wakes
//! it, it takes its place in the thread's queue behind all the others that are ready.

use bytes::BytesMut;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};
use tokio::task::yield_now;
use vestibule_wire::Encryptor;

use crate::limits::SEALED_IN_A_TURN;

/// The queue is bounded by the connections, each of which waits for its one job.
#[derive(Clone)]
pub(super) struct Sealer(mpsc::UnboundedSender<Job>);

/// A connection's output and cipher, while it lends them.
pub(super) struct Parcel {
    pub(super) encryptor: Box<Encryptor>,
    pub(super) bytes: BytesMut,
    /// How much at the front is encrypted already.
    pub(super) sealed: usize,
}

type Job = (Parcel, oneshot::Sender<Parcel>);

impl Sealer {
    /// It runs until the last clone is dropped.
    pub(super) fn spawn(runtime: &Handle) -> Self {
        let (sender, jobs) = mpsc::unbounded_channel();
        runtime.spawn(run(jobs));
        Self(sender)
    }

    /// Returns the parcel with all of it encrypted, unless the thread is stopping.
    pub(super) async fn seal(&self, parcel: Parcel) -> Option<Parcel> {
        let (reply, sealed) = oneshot::channel();
        self.0.send((parcel, reply)).ok()?;
        sealed.await.ok()
    }
}

async fn run(mut queue: mpsc::UnboundedReceiver<Job>) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, usize::MAX).await > 0 {
        loop {
            Encryptor::encrypt_together(
                jobs.iter_mut().map(|(parcel, _)| parcel.next_piece()).collect(),
            );
            for (parcel, reply) in jobs.extract_if(.., |(parcel, _)| parcel.is_sealed()) {
                // A connection that has gone needs no answer.
                let _ = reply.send(parcel);
            }
            if jobs.is_empty() {
                break;
            }
            // The finished are written meanwhile, and newcomers join the long ones.
            yield_now().await;
            jobs.extend(std::iter::from_fn(|| queue.try_recv().ok()));
        }
    }
}

impl Parcel {
    /// It counts as sealed from here on.
    fn next_piece(&mut self) -> (&mut Encryptor, &mut [u8]) {
        let start = self.sealed;
        self.sealed = self.bytes.len().min(start + SEALED_IN_A_TURN);
        (&mut self.encryptor, &mut self.bytes[start..self.sealed])
    }

    fn is_sealed(&self) -> bool {
        self.sealed == self.bytes.len()
    }
}

#[cfg(test)]
mod tests {
    use tokio::task::JoinSet;

    use super::*;

    fn encryptor(key: u8) -> Encryptor {
        Encryptor::new(&[key; 16].into())
    }

    #[tokio::test]
    async fn short_parcels_overtake_long_ones_and_each_is_its_own_stream() {
        const SEALED: usize = 3;
        let (sealer, mut tasks) = (Sealer::spawn(&Handle::current()), JoinSet::new());
        let lengths = [4 * SEALED_IN_A_TURN, 10, 2 * SEALED_IN_A_TURN];
        for (key, length) in (0..).zip(lengths) {
            let (sealer, bytes) = (sealer.clone(), BytesMut::zeroed(length));
            let parcel = Parcel { encryptor: Box::new(encryptor(key)), bytes, sealed: SEALED };
            tasks.spawn(async move { (key, sealer.seal(parcel).await.unwrap().bytes) });
        }
        let finished = tasks.join_all().await;
        assert_eq!(finished.iter().map(|(key, _)| *key).collect::<Vec<_>>(), [1, 2, 0]);
        for (key, bytes) in finished {
            let mut alone = vec![0; lengths[usize::from(key)]];
            encryptor(key).encrypt(&mut alone[SEALED..]);
            assert_eq!(bytes, alone);
        }
    }
}
