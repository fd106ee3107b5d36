//! sled's iterators see later writes. So while a snapshot is being read, each write first hands
//! it the values that it is about to replace.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use sled::IVec;

use super::database::Change;
use super::entries;
use crate::Snapshot;
use crate::engine::Result;

const PAGE: usize = 256;

/// The values that keys had when the snapshot was taken, for those that have changed since.
type Originals = Mutex<BTreeMap<IVec, Option<IVec>>>;

#[derive(Default)]
pub(super) struct Readers(Vec<Weak<Originals>>);

impl Readers {
    pub(super) fn add(&mut self, db: sled::Db) -> Snapshot {
        let originals = Arc::default();
        self.0.push(Arc::downgrade(&originals));
        let mut from = Some(Bound::Unbounded);
        Snapshot::of_pages(move || {
            let Some(start) = from.take() else { return Ok(None) };
            let mut page = read_page(&db, &originals, start, &mut from)?.into_iter();
            page.try_fold(Vec::new(), |mut entries, (key, value)| {
                entries.extend(value.map_or(Ok(None), |value| entries::decode(&key, &value))?);
                Ok(entries)
            })
            .map(Some)
        })
    }

    pub(super) fn preserve(&mut self, db: &sled::Db, changes: &[Change]) -> Result<()> {
        self.0.retain(|reader| reader.strong_count() > 0);
        for originals in self.0.iter().filter_map(Weak::upgrade) {
            for (key, _) in changes {
                let original = db.get(key)?;
                originals.lock().entry(key.as_slice().into()).or_insert(original);
            }
        }
        Ok(())
    }
}

/// The originals are looked at last, so they cover every write that the page may show.
fn read_page(
    db: &sled::Db,
    originals: &Originals,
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
