//! Reading a store that may be damaged, for a restore.

use std::sync::Arc;

use super::files::Files;
use super::format::{self, Depth, State};
use super::lock::Lock;
use super::{entries, snapshot};
use crate::dump::Entry;
use crate::error::Result;
use crate::{Snapshot, StoreError};

pub(crate) use super::keys::{ACCOUNTS, NAMES, RULES};

pub(crate) struct Salvage(Files);

impl Salvage {
    /// `None` if there is no store.
    pub(crate) fn open(lock: &Lock) -> Result<Option<Self>> {
        Files::exist(lock.folder())?.then(|| Files::open(lock.folder()).map(Self)).transpose()
    }

    /// Whether a proxy could start on it.
    pub(crate) fn check(&mut self) -> Result<()> {
        format::check(&mut self.0, Depth::Contents).map(drop)
    }

    /// A consistent state, which may lack the latest writes. If there is none, it ends in an error.
    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        Ok(snapshot::of(self.0.tree.clone(), Arc::default(), State::read(&self.0.tree)?))
    }

    /// Visits the entries under a prefix, as far as they can be read. Returns whether that was all.
    pub(crate) fn scan(&self, prefix: &[u8], mut visit: impl FnMut(Entry)) -> bool {
        let decode = |key: &[u8], value: &[u8]| {
            entries::decode(key, value)?.into_iter().for_each(&mut visit);
            Ok::<_, StoreError>(())
        };
        self.0.tree.scan(prefix, decode).is_ok()
    }
}
