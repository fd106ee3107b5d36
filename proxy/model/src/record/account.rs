use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// The account under which the store keeps what belongs to the whole server.
pub const SERVER_ACCOUNT: Uuid = Uuid::nil();

/// Who a player is, from one connection to the next.
///
/// Exports hold it field by field, so a change here changes their format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Account {
    pub id: Uuid,
    pub name: String,
    pub backend_name: String,
    /// The names that it was the first account to log in with, which config files may call it by.
    pub claimed_names: Vec<String>,
}

impl Account {
    /// An account that has only ever had one name, which nobody had before.
    pub fn new(id: Uuid, name: &str) -> Self {
        let name = name.to_owned();
        Self { id, backend_name: name.clone(), claimed_names: vec![name.clone()], name }
    }
}
