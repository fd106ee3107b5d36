//! Exports and backups: JSON Lines, between a heading and an end that counts and sums them.

mod reader;

use std::io::{self, BufWriter, Write};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use strum::EnumTryAs;
use uuid::Uuid;
use vestibule_model::{Account, StoredRecord};

pub(crate) use self::reader::{Integrity, Reader};
use crate::StoreError;
use crate::checksum::Checksum;
use crate::error::Result;

/// Format 1 has no checksum.
const FORMAT: u32 = 2;

/// One thing that a store holds.
#[derive(EnumTryAs)]
pub(crate) enum Entry {
    Account(Account),
    /// In lower case, with who last logged in with it.
    Name(String, Uuid),
    Record(Uuid, StoredRecord),
    Rule(String, Vec<u8>),
}

pub(crate) type Entries = Box<dyn Iterator<Item = Result<Entry>> + Send>;

/// All that a store held at one moment, the accounts first.
pub struct Snapshot(pub(crate) Entries);

/// How much a snapshot or a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, derive_more::Display)]
#[expect(missing_docs, reason = "the names say it")]
#[display("accounts: {accounts}, records: {records}, rules: {rules}")]
pub struct EntryCounts {
    pub accounts: u64,
    pub names: u64,
    pub records: u64,
    pub rules: u64,
}

/// `data` is copied as it stands.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
enum Line {
    Vestibule {
        format: u32,
    },
    Account(Account),
    Name {
        name: String,
        account: Uuid,
    },
    Record {
        account: Uuid,
        name: String,
        version: u32,
        #[serde(rename = "data", skip_serializing)]
        _data: IgnoredAny,
    },
    Rule {
        key: String,
        #[serde(rename = "data", skip_serializing)]
        _data: IgnoredAny,
    },
    End {
        entries: u64,
        checksum: Option<String>,
    },
}

const DATA: &str = r#","data":"#;

impl Snapshot {
    pub(crate) fn of_pages(
        mut next_page: impl FnMut() -> Result<Option<Vec<Entry>>> + Send + 'static,
    ) -> Self {
        let pages = std::iter::from_fn(move || next_page().transpose());
        Self(Box::new(pages.flat_map(|page| match page {
            Ok(entries) => entries.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })))
    }

    /// With data that is not JSON as a string, so that even a damaged store can be kept.
    pub(crate) fn quoting_damage(self) -> Self {
        Self(Box::new(self.0.map(|mut entry| {
            if let Ok(Entry::Record(_, StoredRecord { json, .. }) | Entry::Rule(_, json)) =
                &mut entry
                && !str::from_utf8(json).is_ok_and(is_json)
            {
                *json = serde_json::Value::from(String::from_utf8_lossy(json)).to_string().into();
            }
            entry
        })))
    }

    /// Writes it as JSON Lines.
    pub fn write_to(self, out: impl Write) -> Result<EntryCounts> {
        let (mut out, mut counts) = (BufWriter::new(out), EntryCounts::default());
        let mut checksum = Checksum::default();
        let heading = Line::Vestibule { format: FORMAT }.text(None)?;
        let lines = self.0.map(|entry| line_of(counts.count(entry?)));
        for line in [Ok(heading)].into_iter().chain(lines) {
            let line = line?;
            checksum.add(&[line.as_bytes()]);
            writeln!(out, "{line}")?;
        }
        let end = Line::End { entries: counts.total(), checksum: Some(checksum.to_string()) };
        writeln!(out, "{}", end.text(None)?)?;
        out.flush()?;
        Ok(counts)
    }
}

pub(crate) fn line_of(entry: Entry) -> Result<String> {
    match entry {
        Entry::Account(account) => Line::Account(account).text(None),
        Entry::Name(name, account) => Line::Name { name, account }.text(None),
        Entry::Record(account, StoredRecord { name, version, json }) => {
            Line::Record { account, name, version, _data: IgnoredAny }.text(Some(&json))
        }
        Entry::Rule(key, json) => Line::Rule { key, _data: IgnoredAny }.text(Some(&json)),
    }
}

/// `None` unless it is a whole line of an account.
pub(crate) fn account_in(line: &[u8]) -> Option<Account> {
    match serde_json::from_slice(line).ok()? {
        Line::Account(account) => Some(account),
        _ => None,
    }
}

impl Line {
    fn text(&self, data: Option<&[u8]>) -> Result<String> {
        let text = serde_json::to_string(self).map_err(io::Error::from)?;
        let Some(data) = data else { return Ok(text) };
        let data = str::from_utf8(data).ok().filter(|data| is_json(data));
        let data = data.ok_or_else(|| StoreError::Damaged(format!("{text} does not hold JSON")))?;
        Ok(format!("{}{DATA}{}}}", text.trim_end_matches('}'), data.replace('\n', " ")))
    }
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

impl EntryCounts {
    fn count(&mut self, entry: Entry) -> Entry {
        *match entry {
            Entry::Account(_) => &mut self.accounts,
            Entry::Name(..) => &mut self.names,
            Entry::Record(..) => &mut self.records,
            Entry::Rule(..) => &mut self.rules,
        } += 1;
        entry
    }

    fn total(&self) -> u64 {
        self.accounts + self.names + self.records + self.rules
    }
}
