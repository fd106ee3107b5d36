//! What is stored about an account.

mod account;
mod writes;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use account::{Account, SERVER_ACCOUNT};
pub use writes::{Backlog, Unwritten, Writes};

/// Something that a module stores for each account. Keep it to a few kilobytes, and apart from
/// the types that a running game uses, so that those can change freely.
///
/// An account that has none yet starts from `Default`. One whose record cannot be read is not
/// let in, so that it is never overwritten with an empty one.
pub trait Record: Serialize + DeserializeOwned + Default + Clone + Send + Sync + 'static {
    /// Its name in the store, unless it is declared under another. It must never change. Start it
    /// with the module's name.
    const NAME: &'static str;

    /// Raise this whenever the stored form changes, and teach [`migrate`](Self::migrate).
    const VERSION: u32 = 1;

    /// Turns the JSON of `version` into that of `version + 1`.
    fn migrate(version: u32, _stored: serde_json::Value) -> Result<serde_json::Value, String> {
        Err(format!("there is no migration from version {version}"))
    }
}

/// A record as the store holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct StoredRecord {
    pub name: String,
    pub version: u32,
    pub json: Vec<u8>,
}

/// Why a record cannot be decoded or encoded.
#[derive(Debug, thiserror::Error)]
#[error("the record `{name}` (version {version}) cannot be read: {cause}")]
pub struct RecordError {
    name: String,
    version: u32,
    cause: String,
}

const TOO_NEW: &str = "a newer Vestibule wrote it";

impl RecordError {
    /// Whether its version is higher than its module knows.
    pub fn is_too_new(&self) -> bool {
        self.cause == TOO_NEW
    }
}

/// A type-erased [`Record`].
pub trait AnyRecord: Any + Send + Sync {
    /// Its stored form, under that name.
    fn encode(&self, name: &str) -> Result<StoredRecord, RecordError>;

    /// What reads another record of its type.
    fn decoder(&self) -> Decoder;
}

impl<R: Record> AnyRecord for R {
    /// Decodes it again, since an unreadable value, such as a NaN, would lock the account out.
    fn encode(&self, name: &str) -> Result<StoredRecord, RecordError> {
        guarded(name, R::VERSION, || {
            let json = serde_json::to_vec(self).map_err(|error| error.to_string())?;
            serde_json::from_slice::<R>(&json).map_err(|error| error.to_string())?;
            Ok(StoredRecord { name: name.to_owned(), version: R::VERSION, json })
        })
    }

    fn decoder(&self) -> Decoder {
        decode_record::<R>
    }
}

/// [`decode_record`] for some type.
pub type Decoder = fn(Option<&StoredRecord>) -> Result<Arc<dyn AnyRecord>, RecordError>;

/// Reads and migrates a stored record. With none, it makes the default.
pub fn decode_record<R: Record>(
    stored: Option<&StoredRecord>,
) -> Result<Arc<dyn AnyRecord>, RecordError> {
    let (name, version) = stored.map_or((R::NAME, R::VERSION), |it| (&it.name, it.version));
    let record = guarded(name, version, || stored.map_or_else(|| Ok(R::default()), upgrade))?;
    Ok(Arc::new(record))
}

/// Catches a panic in a module's code, which would otherwise stop the store's thread.
fn guarded<T>(
    name: &str,
    version: u32,
    run: impl FnOnce() -> Result<T, String>,
) -> Result<T, RecordError> {
    let result = catch_unwind(AssertUnwindSafe(run))
        .unwrap_or_else(|_| Err("its module panicked".to_owned()));
    result.map_err(|cause| RecordError { name: name.to_owned(), version, cause })
}

fn upgrade<R: Record>(stored: &StoredRecord) -> Result<R, String> {
    if stored.version > R::VERSION {
        return Err(TOO_NEW.to_owned());
    }
    let mut json = serde_json::from_slice(&stored.json).map_err(|error| error.to_string())?;
    for version in stored.version..R::VERSION {
        json = R::migrate(version, json)?;
    }
    serde_json::from_value(json).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::{Value, json};

    use super::*;

    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Score {
        points: u32,
    }

    impl Record for Score {
        const NAME: &'static str = "test.score";
        const VERSION: u32 = 2;

        fn migrate(_version: u32, stored: Value) -> Result<Value, String> {
            Ok(json!({ "points": stored["score"] }))
        }
    }

    fn stored(version: u32, json: &str) -> StoredRecord {
        StoredRecord { name: Score::NAME.into(), version, json: json.into() }
    }

    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Fragile(f64);

    impl Record for Fragile {
        const NAME: &'static str = "test.fragile";
        const VERSION: u32 = 2;

        fn migrate(_version: u32, _stored: Value) -> Result<Value, String> {
            panic!("a bug")
        }
    }

    #[test]
    fn a_modules_bug_is_an_error_and_never_reaches_the_store() {
        assert!(decode_record::<Fragile>(Some(&stored(1, "1"))).is_err());
        assert!(Fragile(1.0).encode("").is_ok() && Fragile(f64::NAN).encode("").is_err());
    }

    #[test]
    fn an_old_record_is_migrated() {
        assert_eq!(upgrade(&stored(1, r#"{"score":7}"#)), Ok(Score { points: 7 }));
    }

    #[test]
    fn a_newer_or_damaged_record_is_an_error_and_not_a_default() {
        assert!(decode_record::<Score>(Some(&stored(3, r#"{"points":7}"#))).is_err());
        assert!(decode_record::<Score>(Some(&stored(2, r#"{"poi"#))).is_err());
    }
}
