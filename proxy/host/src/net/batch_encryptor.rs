//! Encrypts for all the connections of one thread, several at a time, which costs a fraction of
//! encrypting each alone.
//!
//! It never waits for a batch to fill. It is a task like the connections, so when the first of them wakes
//! it, it takes its place in the thread's queue behind all the others that are ready.

use bytes::BytesMut;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};
use tokio::task::yield_now;
use vestibule_wire::Encryptor;

use crate::limits::ENCRYPTED_PER_TURN;

/// The queue is bounded by the connections, each of which waits for its one job.
#[derive(Clone)]
pub(super) struct BatchEncryptor(mpsc::UnboundedSender<Job>);

/// A connection's output and cipher, while it lends them.
pub(super) struct Output {
    pub(super) encryptor: Box<Encryptor>,
    pub(super) bytes: BytesMut,
    /// How much at the front is encrypted already.
    pub(super) encrypted: usize,
}

type Job = (Output, oneshot::Sender<Output>);

impl BatchEncryptor {
    /// It runs until the last clone is dropped.
    pub(super) fn spawn(runtime: &Handle) -> Self {
        let (sender, jobs) = mpsc::unbounded_channel();
        runtime.spawn(run(jobs));
        Self(sender)
    }

    /// Returns the output with all of it encrypted, unless the thread is stopping.
    pub(super) async fn encrypt(&self, output: Output) -> Option<Output> {
        let (reply, encrypted) = oneshot::channel();
        self.0.send((output, reply)).ok()?;
        encrypted.await.ok()
    }
}

async fn run(mut queue: mpsc::UnboundedReceiver<Job>) {
    let mut jobs = Vec::new();
    while queue.recv_many(&mut jobs, usize::MAX).await > 0 {
        loop {
            Encryptor::encrypt_together(
                jobs.iter_mut().map(|(output, _)| output.next_piece()).collect(),
            );
            for (output, reply) in jobs.extract_if(.., |(output, _)| output.is_encrypted()) {
                // A connection that has gone needs no answer.
                let _ = reply.send(output);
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

impl Output {
    /// It counts as encrypted from here on.
    fn next_piece(&mut self) -> (&mut Encryptor, &mut [u8]) {
        let start = self.encrypted;
        self.encrypted = self.bytes.len().min(start + ENCRYPTED_PER_TURN);
        (&mut self.encryptor, &mut self.bytes[start..self.encrypted])
    }

    fn is_encrypted(&self) -> bool {
        self.encrypted == self.bytes.len()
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
    async fn short_outputs_overtake_long_ones_and_each_is_its_own_stream() {
        const ENCRYPTED: usize = 3;
        let (batch_encryptor, mut tasks) =
            (BatchEncryptor::spawn(&Handle::current()), JoinSet::new());
        let lengths = [4 * ENCRYPTED_PER_TURN, 10, 2 * ENCRYPTED_PER_TURN];
        for (key, length) in (0..).zip(lengths) {
            let (batch_encryptor, bytes) = (batch_encryptor.clone(), BytesMut::zeroed(length));
            let output =
                Output { encryptor: Box::new(encryptor(key)), bytes, encrypted: ENCRYPTED };
            tasks.spawn(async move { (key, batch_encryptor.encrypt(output).await.unwrap().bytes) });
        }
        let finished = tasks.join_all().await;
        assert_eq!(finished.iter().map(|(key, _)| *key).collect::<Vec<_>>(), [1, 2, 0]);
        for (key, bytes) in finished {
            let mut alone = vec![0; lengths[usize::from(key)]];
            encryptor(key).encrypt(&mut alone[ENCRYPTED..]);
            assert_eq!(bytes, alone);
        }
    }
}
