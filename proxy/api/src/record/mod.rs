//! What is stored about an account.

mod ledger;
mod profile;
mod shared;
mod wallet;

use std::any::Any;
use std::sync::Arc;

pub use ledger::Ledger;
pub use profile::Profile;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use shared::Shared;
pub(crate) use wallet::Wallet;

/// Something that a module stores for each account. Keep it to a few kilobytes, and apart from
/// the types that a running game uses, so that those can change freely.
///
/// An account that has none yet starts from `Default`. One whose record cannot be read is not
/// let in, so that it is never overwritten with an empty one.
pub trait Record: Serialize + DeserializeOwned + Default + Clone + Send + Sync + 'static {
    /// Its name in the store, which must never change. Start it with the module's name.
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
#[doc(hidden)]
pub struct StoredRecord {
    pub name: String,
    pub version: u32,
    pub json: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
#[error("the stored record `{name}` (version {version}) cannot be read: {cause}")]
#[doc(hidden)]
pub struct RecordError {
    name: String,
    version: u32,
    cause: String,
}

/// A record whose type has been forgotten.
pub(crate) trait AnyRecord: Any + Send + Sync {
    fn encode(&self) -> serde_json::Result<StoredRecord>;
}

impl<R: Record> AnyRecord for R {
    fn encode(&self) -> serde_json::Result<StoredRecord> {
        let json = serde_json::to_vec(self)?;
        Ok(StoredRecord { name: R::NAME.to_owned(), version: R::VERSION, json })
    }
}

pub(crate) type Decoder = fn(Option<&StoredRecord>) -> Result<Arc<dyn AnyRecord>, RecordError>;

pub(crate) fn decode<R: Record>(
    stored: Option<&StoredRecord>,
) -> Result<Arc<dyn AnyRecord>, RecordError> {
    let Some(stored) = stored else { return Ok(Arc::new(R::default())) };
    match upgrade::<R>(stored) {
        Ok(record) => Ok(Arc::new(record)),
        Err(cause) => {
            Err(RecordError { name: stored.name.clone(), version: stored.version, cause })
        }
    }
}

fn upgrade<R: Record>(stored: &StoredRecord) -> Result<R, String> {
    if stored.version > R::VERSION {
        return Err("a newer Vestibule wrote it".to_owned());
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

    #[test]
    fn an_old_record_is_migrated() {
        assert_eq!(upgrade(&stored(1, r#"{"score":7}"#)), Ok(Score { points: 7 }));
    }

    #[test]
    fn a_newer_or_damaged_record_is_an_error_and_not_a_default() {
        assert!(decode::<Score>(Some(&stored(3, r#"{"points":7}"#))).is_err());
        assert!(decode::<Score>(Some(&stored(2, r#"{"poi"#))).is_err());
    }
}
