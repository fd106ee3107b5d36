use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::{Mutex, ReentrantMutex, ReentrantMutexGuard};

use super::{AnyRecord, Decoder, Record, RecordError, StoredRecord, decode};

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
    /// Those of modules that were off when it was loaded, and may be switched on.
    dormant: Vec<StoredRecord>,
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
        let records = records.collect::<Result<_, _>>()?;
        let dormant = stored.iter().filter(|record| !decoders.contains_key(&*record.name));
        let mut state = self.state.lock();
        (state.records, state.dormant) = (records, dormant.cloned().collect());
        Ok(())
    }

    /// # Panics
    /// If it is dormant and cannot be read. Its module then fails, and cannot overwrite it.
    pub(crate) fn get<R: Record>(&self) -> Arc<R> {
        let State { records, dormant, .. } = &mut *self.state.lock();
        let record = records.entry(R::NAME).or_insert_with(|| {
            let stored = dormant.iter().find(|record| record.name == R::NAME);
            decode::<R>(stored).unwrap_or_else(|error| panic!("{error}"))
        });
        let record = Arc::clone(record) as Arc<dyn Any + Send + Sync>;
        record.downcast().expect("each record has a name of its own")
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
