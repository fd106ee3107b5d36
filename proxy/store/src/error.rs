use std::io;

pub(crate) type Result<T, E = StoreError> = std::result::Result<T, E>;

/// Why the store could not be opened, read or written.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum StoreError {
    #[error("another Vestibule is already running on this data")]
    InUse,
    #[error("it has format {found}, and this Vestibule reads up to {known}; use a newer one")]
    TooNew { found: u32, known: u32 },
    /// A later release wrote one of the server's own records.
    #[error("{0}; use a newer one")]
    NewerRecord(String),
    #[error("it is empty, and a backup of it would take the place of one that is not")]
    Empty,
    /// It does not hold what we wrote.
    #[error("it is damaged ({0})")]
    Damaged(String),
    /// It holds what we wrote up to some moment, which may not be the last.
    #[error("it is damaged ({0})")]
    Incomplete(String),
    /// An import would mix with what it holds.
    #[error("it holds data already")]
    NotEmpty,
    #[error("the file cannot be used: {0}")]
    BadFile(String),
    /// A backup or an export is well formed, but not as it was written.
    #[error("the file has changed since it was written: {0}")]
    Changed(String),
    /// PostgreSQL cannot be reached, or refused.
    #[error("{0}")]
    Database(String),
    /// It failed while it made a change, and could not be asked whether it had.
    #[error("{0}, so it is unknown whether the change was made")]
    OutcomeUnknown(Box<StoreError>),
    /// The disk failed, or is full.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl StoreError {
    /// Whether it takes a restore to mend.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged(_) | Self::Incomplete(_))
    }

    pub(crate) fn of_opening(error: sled::Error) -> Self {
        match error {
            // sled gives a held lock no kind of its own.
            sled::Error::Io(error) if error.to_string().contains("could not acquire lock") => {
                Self::InUse
            }
            other => other.into(),
        }
    }
}

impl From<sled::Error> for StoreError {
    fn from(error: sled::Error) -> Self {
        match error {
            sled::Error::Io(error) => Self::Io(error),
            other => Self::Damaged(other.to_string()),
        }
    }
}
