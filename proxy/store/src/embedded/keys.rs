//! The keys of the store's one tree. Changing any of them needs a new format version.

use uuid::Uuid;

/// The format version, as a big-endian `u32`.
pub(crate) const FORMAT: &[u8] = b"format";

pub(crate) const ACCOUNTS: &[u8] = b"account/";

/// An account's names, as JSON.
pub(crate) fn account(account: Uuid) -> Vec<u8> {
    format!("account/{account}").into_bytes()
}

/// The 16 bytes of the account that owns a backend name.
/// The backend looks up operators and command targets without regard to case, so we do too.
pub(crate) fn backend_name(name: &str) -> Vec<u8> {
    format!("backend-name/{}", name.to_ascii_lowercase()).into_bytes()
}

/// The 16 bytes of the account that last logged in with a name.
pub(crate) fn name(name: &str) -> Vec<u8> {
    format!("name/{}", name.to_ascii_lowercase()).into_bytes()
}

/// A record's version, as a big-endian `u32`, and then its JSON.
pub(crate) fn record(account: Uuid, name: &str) -> Vec<u8> {
    format!("record/{account}/{name}").into_bytes()
}

/// A rule's JSON.
pub(crate) fn rule(key: &str) -> Vec<u8> {
    format!("rule/{key}").into_bytes()
}
