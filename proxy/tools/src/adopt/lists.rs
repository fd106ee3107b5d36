//! The server's JSON lists: whom it has seen, its operators, its whitelist and its bans.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use uuid::Uuid;
use vestibule_session::is_valid_name;

pub(super) struct Lists {
    pub(super) user_cache: List,
    pub(super) operators: List,
    pub(super) whitelist: List,
    pub(super) banned_players: List,
    pub(super) banned_ips: List,
}

pub(super) struct List {
    pub(super) path: PathBuf,
    pub(super) entries: Vec<Entry>,
}

/// Untyped, so that fields we do not know are written back.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry(Map<String, Value>);

impl Lists {
    pub(super) fn read(folder: &Path) -> anyhow::Result<Self> {
        let read = |name| {
            let path = folder.join(name);
            let entries = entries(&path).with_context(|| format!("cannot read {}", path.display()));
            entries.map(|entries| List { path, entries })
        };
        Ok(Self {
            user_cache: read("usercache.json")?,
            operators: read("ops.json")?,
            whitelist: read("whitelist.json")?,
            banned_players: read("banned-players.json")?,
            banned_ips: read("banned-ips.json")?,
        })
    }

    /// Every entry that may name an account, the freshest first. The cache is renewed at each
    /// login, and the other lists keep the name of the day that they were written.
    pub(super) fn by_freshness(&self) -> impl Iterator<Item = &Entry> {
        let mut cached = Vec::from_iter(&self.user_cache.entries);
        cached.sort_by_cached_key(|entry| std::cmp::Reverse(entry.time("expiresOn")));
        let others = [&self.operators, &self.whitelist, &self.banned_players];
        cached.into_iter().chain(others.into_iter().flat_map(|list| &list.entries))
    }
}

fn entries(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        bytes => bytes?,
    };
    let text = String::from_utf8_lossy(&bytes);
    match text.trim_start_matches('\u{feff}').trim_end() {
        "" => Ok(Vec::new()),
        json => Ok(serde_json::from_str(json)?),
    }
}

impl Entry {
    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_str()
    }

    pub(super) fn id(&self) -> Option<Uuid> {
        self.text("uuid")?.parse().ok()
    }

    pub(super) fn account(&self) -> Option<Uuid> {
        self.id().filter(|id| is_account(*id))
    }

    pub(super) fn is_foreign(&self) -> bool {
        self.id().is_some_and(is_foreign)
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.text("name").filter(|name| is_valid_name(name))
    }

    /// `None` for `forever`, and as in the game for whatever else is not a time.
    pub(super) fn time(&self, key: &str) -> Option<Timestamp> {
        Timestamp::strptime("%Y-%m-%d %H:%M:%S %z", self.text(key)?).ok()
    }

    pub(super) fn operator_level(&self) -> Option<u64> {
        self.0.get("level")?.as_u64()
    }

    pub(super) fn reassigned(&self, id: Uuid, name: &str) -> Self {
        let mut fields = self.0.clone();
        fields.extend([("uuid".into(), id.to_string().into()), ("name".into(), name.into())]);
        Self(fields)
    }

    /// On one line.
    pub(super) fn json(&self) -> String {
        Value::from(self.0.clone()).to_string()
    }
}

/// Mojang's UUIDs are random ones, of version 4.
pub(super) fn is_account(id: Uuid) -> bool {
    id.get_version_num() == 4
}

/// A UUID that a server derives from a name has version 3.
pub(super) fn is_offline(id: Uuid) -> bool {
    id.get_version_num() == 3
}

/// One that a plugin made up, for a Bedrock player or an NPC. The proxy never sees its owner.
pub(super) fn is_foreign(id: Uuid) -> bool {
    !is_account(id) && !is_offline(id) && !id.is_nil()
}
