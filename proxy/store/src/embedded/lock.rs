//! An exclusive lock on a store's folder. Its file is beside the folder, so that it still holds
//! when a restore replaces the folder.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::swap;
use crate::error::Result;
use crate::{StoreError, private};

pub(crate) struct Lock {
    folder: PathBuf,
    _held: File,
}

impl Lock {
    pub(crate) fn take(folder: &Path) -> Result<Self> {
        folder.parent().map_or(Ok(()), private::create_folder)?;
        let file = private::file().open(folder.with_extension("lock"))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        swap::finish(folder)?;
        swap::tidy(folder);
        Ok(Self { folder: folder.to_owned(), _held: file })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }
}
