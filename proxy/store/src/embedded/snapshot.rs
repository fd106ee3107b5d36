//! sled's iterators see later writes. So while a snapshot is being read, each write first hands
//! it the values that it is about to replace.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use sled::IVec;

use super::format::State;
use super::tree::Tree;
use super::{entries, keys};
use crate::Snapshot;
use crate::checksum::Checksum;
use crate::error::Result;

const PAGE: usize = 256;

/// The values that keys had before they changed.
pub(super) type Originals = BTreeMap<IVec, Option<IVec>>;

#[derive(Default)]
pub(super) struct Readers(Vec<Weak<Mutex<Originals>>>);

impl Readers {
    pub(super) fn add(&mut self, originals: Originals) -> Arc<Mutex<Originals>> {
        let originals = Arc::new(Mutex::new(originals));
        self.0.push(Arc::downgrade(&originals));
        originals
    }

    pub(super) fn preserve(&mut self, replaced: &Originals) {
        self.0.retain(|reader| reader.strong_count() > 0);
        for originals in self.0.iter().filter_map(Weak::upgrade) {
            let mut originals = originals.lock();
            for (key, original) in replaced {
                originals.entry(key.clone()).or_insert_with(|| original.clone());
            }
        }
    }
}

/// The snapshot ends in an error if its contents do not match the checksum in `state`.
pub(super) fn of(tree: Tree, originals: Arc<Mutex<Originals>>, state: Option<State>) -> Snapshot {
    let (mut from, mut checksum) = (Some(Bound::Unbounded), Checksum::default());
    Snapshot::of_pages(move || {
        let Some(start) = from.take() else { return Ok(None) };
        tree.with(|db| {
            let mut entries = Vec::new();
            for (key, value) in read_page(db, &originals, start, &mut from)? {
                if let Some(value) = value.filter(|_| keys::is_summed(&key)) {
                    checksum.add(&[&key, &value]);
                    entries.extend(entries::decode(&key, &value)?);
                }
            }
            state.filter(|_| from.is_none()).map_or(Ok(()), |state| state.verify(checksum))?;
            Ok(Some(entries))
        })
    })
}

/// The originals are looked at last, so they cover every write that the page may show.
fn read_page(
    db: &sled::Db,
    originals: &Mutex<Originals>,
    start: Bound<IVec>,
    next: &mut Option<Bound<IVec>>,
) -> Result<BTreeMap<IVec, Option<IVec>>> {
    let pairs = db.range((start.clone(), Bound::Unbounded)).take(PAGE);
    let pairs = pairs.map(|pair| pair.map(|(key, value)| (key, Some(value))));
    let mut page = pairs.collect::<sled::Result<BTreeMap<_, _>>>()?;
    let last = page.keys().next_back().filter(|_| page.len() == PAGE).cloned();
    *next = last.clone().map(Bound::Excluded);
    let range = (start, last.map_or(Bound::Unbounded, Bound::Included));
    page.extend(originals.lock().range(range).map(|(key, value)| (key.clone(), value.clone())));
    Ok(page)
}
