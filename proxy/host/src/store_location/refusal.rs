//! Why a store cannot be used, and the commands that mend it.

use std::fmt;

use vestibule_store::StoreError;

use super::StoreLocation;

/// A store that cannot be used, with what to do about it.
#[derive(Debug)]
pub struct StoreLocationError(Box<(StoreLocation, Refusal)>);

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("it is missing, though there are backups of it")]
    Missing,
    #[error("it has no accounts, though its backups have")]
    Empty,
    #[error("it has no accounts, and the embedded store has not been moved into it")]
    NotMovedIn,
    #[error("this proxy last ran on PostgreSQL, so the embedded store is not up to date")]
    NotMovedOut,
    #[error("this proxy has moved to the embedded store, so the database is not up to date")]
    NotMovedBack,
    #[error("it works and holds accounts, and only a store that stops the start is reset")]
    NeedsNoReset,
}

impl Refusal {
    pub(super) fn is_ended_by_reset(&self) -> bool {
        match self {
            Self::Store(error) => error.is_damage(),
            Self::Missing | Self::Empty | Self::NotMovedIn | Self::NotMovedOut => true,
            Self::NotMovedBack | Self::NeedsNoReset => false,
        }
    }
}

impl StoreLocationError {
    pub(super) fn new(location: &StoreLocation, refusal: Refusal) -> Self {
        Self(Box::new((location.clone(), refusal)))
    }

    /// Whether another process has the store.
    pub fn is_in_use(&self) -> bool {
        matches!(self.0.1, Refusal::Store(StoreError::InUse))
    }
}

impl fmt::Display for StoreLocationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (StoreLocation { store, backups, folder, .. }, refusal) = &*self.0;
        write!(f, "cannot use the store in {store}: {refusal}")?;
        if !refusal.is_ended_by_reset() && !matches!(refusal, Refusal::NotMovedBack) {
            return Ok(());
        }
        let command = |name: &str| format!("vestibule {name} --dir {}", folder.quoted());
        let (export, restore, recover) =
            (command("export"), command("restore"), command("recover"));
        match (refusal, backups.newest()) {
            (Refusal::NotMovedIn | Refusal::NotMovedBack, _) => write!(
                f,
                "\nTo move the embedded store in, without the database's URL: {export} store.jsonl\
                 \nAnd then with the URL: {restore} store.jsonl"
            ),
            (Refusal::NotMovedOut, _) => write!(
                f,
                "\nTo go on with PostgreSQL, set its URL again, in vestibule.toml or \
                 VESTIBULE_DATABASE_URL\
                 \nTo move out of it, with the URL: {export} store.jsonl\
                 \nAnd then without the URL: {restore} store.jsonl"
            ),
            (_, Some((_, newest))) => write!(
                f,
                "\nThe newest backup is {}\nTo go back to it: {restore}",
                newest.display()
            ),
            (_, None) => write!(
                f,
                "\nThere is no backup in {}. If you have one elsewhere: {restore} FILE",
                backups.0.display()
            ),
        }?;
        match refusal {
            Refusal::Store(StoreError::Incomplete(_)) => {
                write!(
                    f,
                    "\nAll that came before those writes is whole. To go on from there: {recover}"
                )
            }
            Refusal::NotMovedOut if folder.store().exists() => {
                write!(f, "\nTo go back to the embedded store as it was left: {recover}")
            }
            Refusal::NotMovedBack => {
                return write!(f, "\nTo go on with the database as it is: {recover}");
            }
            _ => Ok(()),
        }?;
        write!(f, "\nTo start afresh, with no accounts: {}", command("reset"))
    }
}

impl std::error::Error for StoreLocationError {}
