//! A set that takes eight bytes for each member, so that millions of keys fit in memory.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// Sorted 64-bit hashes. With ten million members, one look-up in 10¹² is a false positive.
pub(crate) struct Fingerprints(Vec<u64>);

impl Fingerprints {
    pub(crate) fn of(member: impl Hash) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(member)
    }

    pub(crate) fn contains(&self, member: impl Hash) -> bool {
        self.0.binary_search(&Self::of(member)).is_ok()
    }

    /// Those that were put in more than once.
    pub(crate) fn repeated(&self) -> impl Iterator<Item = u64> {
        self.0.chunk_by(u64::eq).filter(|same| same.len() > 1).map(|same| same[0])
    }
}

impl From<Vec<u64>> for Fingerprints {
    fn from(mut all: Vec<u64>) -> Self {
        all.sort_unstable();
        Self(all)
    }
}
