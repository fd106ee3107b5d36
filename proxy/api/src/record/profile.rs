use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::{Mutex, ReentrantMutex, ReentrantMutexGuard};

use super::{AnyRecord, Decoder, Record, RecordError, StoredRecord};

/// All of one account's records, in memory, shared by its module and world threads.
#[derive(Default)]
#[doc(hidden)]
pub struct Profile {
    /// Held for the whole of a change, which may read the profile on the way.
    writing: ReentrantMutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    records: BTreeMap<&'static str, Arc<dyn AnyRecord>>,
    unsaved: BTreeSet<&'static str>,
}

impl Profile {
    /// Replaces every record that has a decoder with the stored one, or its default.
    pub(crate) fn load(
        &self,
        decoders: &BTreeMap<&'static str, Decoder>,
        stored: &[StoredRecord],
    ) -> Result<(), RecordError> {
        let records = decoders.iter().map(|(&name, decode)| {
            Ok((name, decode(stored.iter().find(|record| record.name == name))?))
        });
        self.state.lock().records = records.collect::<Result<_, _>>()?;
        Ok(())
    }

    pub(super) fn declare<R: Record>(&self) {
        self.state.lock().records.insert(R::NAME, Arc::new(R::default()));
    }

    pub(crate) fn get<R: Record>(&self) -> Arc<R> {
        let record = self.state.lock().records.get(R::NAME).cloned();
        let record =
            record.and_then(|record| (record as Arc<dyn Any + Send + Sync>).downcast().ok());
        record.unwrap_or_else(|| panic!("the record `{}` was not declared in set-up", R::NAME))
    }

    pub(super) fn lock(&self) -> ReentrantMutexGuard<'_, ()> {
        self.writing.lock()
    }

    pub(super) fn put(&self, changed: BTreeMap<&'static str, Box<dyn AnyRecord>>) {
        let mut state = self.state.lock();
        for (name, record) in changed {
            state.records.insert(name, record.into());
            state.unsaved.insert(name);
        }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.state.lock().unsaved.is_empty()
    }

    /// The records that changed since the last call, as of one moment.
    pub(crate) fn take_unsaved(&self) -> Vec<Arc<dyn AnyRecord>> {
        let mut state = self.state.lock();
        let unsaved = std::mem::take(&mut state.unsaved);
        unsaved.iter().filter_map(|name| state.records.get(name).cloned()).collect()
    }

    pub(crate) fn mark_unsaved(&self, name: &str) {
        let mut state = self.state.lock();
        if let Some((&name, _)) = state.records.get_key_value(name) {
            state.unsaved.insert(name);
        }
    }
}
