//! The keys of the store's one tree. Changing any of them needs a new format version.

use uuid::Uuid;

/// The format version, as a big-endian `u32`.
pub(crate) const FORMAT: &[u8] = b"format";

/// The number of writes and the checksum, each as a big-endian `u64`.
pub(crate) const STATE: &[u8] = b"state";

pub(crate) const ACCOUNTS: &[u8] = b"account/";
pub(crate) const NAMES: &[u8] = b"name/";
pub(crate) const RULES: &[u8] = b"rule/";

const FORMER_NAMES: &str = "former-name/";

/// Whether the checksum covers it.
pub(crate) fn is_summed(key: &[u8]) -> bool {
    key != FORMAT && key != STATE
}

/// Whether it only repeats what other keys say.
pub(crate) fn is_index(key: &[u8]) -> bool {
    key.starts_with(b"backend-name/") || key.starts_with(FORMER_NAMES.as_bytes())
}

/// The value is empty. The key notes an account's former name, which may still lead to it.
pub(crate) fn former_name(account: Uuid, name: &str) -> Vec<u8> {
    format!("{FORMER_NAMES}{account}/{}", name.to_ascii_lowercase()).into_bytes()
}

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
