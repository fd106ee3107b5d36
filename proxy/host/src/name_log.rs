//! Notes each login's names beside the backups, on a thread of its own: that disk may be slow.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use vestibule_model::Account;
use vestibule_store::Backups;

use crate::config::LiveConfig;
use crate::folder::Folder;

/// Logins that may wait for the disk. One that is dropped is noted at the account's next.
const QUEUE: usize = 4096;

pub(crate) struct NameLog {
    queue: SyncSender<(Backups, Account)>,
    config: Arc<LiveConfig>,
    folder: Folder,
}

impl NameLog {
    pub(crate) fn spawn(config: Arc<LiveConfig>, folder: Folder) -> io::Result<Self> {
        let (queue, logins) = mpsc::sync_channel(QUEUE);
        thread::Builder::new().name("names".to_owned()).spawn(move || write(&logins))?;
        Ok(Self { queue, config, folder })
    }

    pub(crate) fn note(&self, account: &Account) {
        let backups = self.config.get().backups.of(&self.folder);
        let _dropped_if_full = self.queue.try_send((backups, account.clone()));
    }
}

fn write(logins: &Receiver<(Backups, Account)>) {
    let (hasher, mut noted, mut is_failing) = (RandomState::new(), HashSet::new(), false);
    let key = |account: &Account| hasher.hash_one((account.id, &account.name));
    for (backups, first) in logins {
        let others = logins.try_iter().take(QUEUE).map(|(_, account)| account);
        let new = [first].into_iter().chain(others).filter(|it| !noted.contains(&key(it)));
        let new = Vec::from_iter(new);
        if new.is_empty() {
            continue;
        }
        let logged = backups.log_accounts(&new);
        match &logged {
            Ok(true) => noted.extend(new.iter().map(key)),
            Err(error) if !is_failing => {
                tracing::warn!(%error, "new names cannot be noted in {}", backups.0.display());
            }
            Ok(false) | Err(_) => {}
        }
        is_failing = logged.is_err();
    }
}
