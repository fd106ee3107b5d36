//! The version of the store's layout. Records carry versions of their own.

use std::fs::File;
use std::path::Path;

use super::database::Files;
use super::keys;
use crate::StoreError;

const VERSION: u32 = 1;

/// sled may "recover" a ruined log as an empty store. This file says that it was not empty.
const WITNESS: &str = "in-use";

pub(crate) fn check_or_stamp(files: &Files, folder: &Path) -> Result<(), StoreError> {
    let witness = folder.join(WITNESS);
    let damaged = || StoreError::Damaged("its format version is missing".to_owned());
    match files.db.get(keys::FORMAT)? {
        Some(bytes) => {
            let found = u32::from_be_bytes(bytes.as_ref().try_into().map_err(|_| damaged())?);
            if found > VERSION {
                return Err(StoreError::TooNew { found, known: VERSION });
            }
        }
        None if witness.exists() || !files.db.is_empty() => return Err(damaged()),
        None => {
            files.commit(vec![(keys::FORMAT.into(), Some(VERSION.to_be_bytes().into()))])?;
        }
    }
    Ok(File::create(witness)?.sync_all()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_format_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let files = Files::open(folder.path()).unwrap();
        files.db.insert(keys::FORMAT, &2u32.to_be_bytes()).unwrap();
        let refusal = check_or_stamp(&files, folder.path());
        assert!(matches!(refusal, Err(StoreError::TooNew { found: 2, known: 1 })));
    }
}
