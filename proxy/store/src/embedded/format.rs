//! The version of the store's layout, and the proof that it holds all that was confirmed.
//! Records carry versions of their own.

use std::fs;

use super::files::Files;
use super::tree::Tree;
use super::{entries, keys, witness};
use crate::StoreError;
use crate::checksum::Checksum;
use crate::dump::Entry;
use crate::error::Result;
use crate::files::sync_name;
use crate::fingerprints::Fingerprints;

const VERSION: u32 = 2;

/// A marker file of format 1. The upgrade removes it after it has written the witness file, and
/// before any write is confirmed.
pub(super) const UNWITNESSED: &str = "in-use";

/// What each write stores along with its changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct State {
    pub(super) writes: u64,
    /// Covers every key and value, except this state and the format version.
    pub(super) checksum: Checksum,
}

/// How much is read to check a store.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Contents,
    /// Only the last write, for a store that passed a full check before. Players are waiting.
    LastWrite,
}

impl State {
    /// `None` in format 1.
    pub(super) fn read(tree: &Tree) -> Result<Option<Self>> {
        let damaged = |what| StoreError::Damaged(format!("its {what} is missing"));
        let version = tree.get(keys::FORMAT)?.and_then(|bytes| bytes.as_ref().try_into().ok());
        match version.map(u32::from_be_bytes).ok_or_else(|| damaged("format version"))? {
            ..VERSION => Ok(None),
            VERSION => {
                let state = tree.get(keys::STATE)?.and_then(|bytes| Self::decode(&bytes));
                state.map(Some).ok_or_else(|| damaged("checksum"))
            }
            found => Err(StoreError::TooNew { found, known: VERSION }),
        }
    }

    pub(super) fn encode(self) -> Vec<u8> {
        [self.writes.to_be_bytes(), self.checksum.0.to_be_bytes()].concat()
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (writes, checksum) = bytes.split_first_chunk()?;
        let checksum = Checksum(u64::from_be_bytes(checksum.try_into().ok()?));
        Some(Self { writes: u64::from_be_bytes(*writes), checksum })
    }

    pub(super) fn verify(self, found: Checksum) -> Result<()> {
        let differs = || StoreError::Damaged("its contents do not match their checksum".to_owned());
        (found == self.checksum).then_some(()).ok_or_else(differs)
    }
}

/// Refuses a store that lacks anything that was confirmed, and upgrades an older one.
pub(super) fn check(files: &mut Files, depth: Depth) -> Result<State> {
    let state = State::read(&files.tree)?;
    if let (Some(state), Depth::Contents) = (state, depth) {
        state.verify(checksum_of(&files.tree)?)?;
    }

    let marker = files.folder.join(UNWITNESSED);
    let Some(confirmed) = witness::read(&files.folder)?.or(marker.exists().then_some(0)) else {
        let cause = format!("its file `{}` is missing or ruined, so it may lack", witness::FILE);
        return Err(StoreError::Incomplete(cause + " its last writes"));
    };
    let lost = confirmed.saturating_sub(state.map_or(0, |state| state.writes));
    if lost > 0 {
        return Err(StoreError::Incomplete(format!("it lacks the last {lost} of its writes")));
    }

    let state = match state {
        Some(state) => files.confirm(state).map(|()| state)?,
        None => upgrade(files)?,
    };
    if marker.exists() {
        sync_name(&marker)?;
        fs::remove_file(&marker)?;
        sync_name(&marker)?;
    }
    Ok(state)
}

/// Adds what format 1 lacks to a tree of entries. It can be repeated after a crash.
pub(super) fn upgrade(files: &mut Files) -> Result<State> {
    let (tree, mut present_names) = (&files.tree, Vec::new());
    tree.scan(keys::ACCOUNTS, |key, value| {
        if let Some(Entry::Account(account)) = entries::decode(key, value)? {
            present_names.push(Fingerprints::of((account.id, account.name.to_ascii_lowercase())));
        }
        Ok(())
    })?;
    let present_names = Fingerprints::from(present_names);
    tree.scan(keys::NAMES, |key, value| {
        if let Some(Entry::Name(name, holder)) = entries::decode(key, value)?
            && !holder.is_nil()
            && !present_names.contains((holder, &name))
        {
            tree.with(|db| Ok(db.insert(keys::former_name(holder, &name), Vec::new())?))?;
        }
        Ok(())
    })?;
    let state = State { writes: 1, checksum: checksum_of(tree)? };
    files.write(vec![(keys::FORMAT.into(), Some(VERSION.to_be_bytes().into()))], state)?;
    Ok(state)
}

fn checksum_of(tree: &Tree) -> Result<Checksum> {
    let mut checksum = Checksum::default();
    tree.scan(b"", |key, value| {
        if keys::is_summed(key) {
            checksum.add(&[key, value]);
        }
        Ok(())
    })?;
    Ok(checksum)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed_behind_our_back(key: &[u8], value: &[u8]) -> Result<State> {
        let folder = tempfile::tempdir().unwrap();
        let (mut files, _) = Files::create(folder.path(), |_| Ok(())).unwrap();
        files.tree.with(|db| Ok(db.insert(key, value)?)).unwrap();
        check(&mut files, Depth::Contents)
    }

    #[test]
    fn a_newer_format_is_refused() {
        let refusal = changed_behind_our_back(keys::FORMAT, &3u32.to_be_bytes());
        assert!(matches!(refusal, Err(StoreError::TooNew { found: 3, known: 2 })));
    }

    #[test]
    fn contents_that_we_did_not_write_are_refused() {
        let refusal = changed_behind_our_back(&keys::rule("whitelist/"), b"true");
        assert!(matches!(refusal, Err(StoreError::Damaged(_))));
    }
}
