//! Exports and backups: JSON Lines, between a heading and an end that counts them.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use uuid::Uuid;
use vestibule_api::runtime::{Account, StoredRecord};

use crate::StoreError;
use crate::engine::Result;

const FORMAT: u32 = 1;

/// Records are a few KiB. This keeps a file that is something else out of memory.
const LINE_BYTES: u64 = 16 << 20;

/// One thing that a store holds.
pub(crate) enum Entry {
    Account(Account),
    /// In lower case, with who last logged in with it.
    Name(String, Uuid),
    Record(Uuid, StoredRecord),
    Rule(String, Vec<u8>),
}

pub(crate) type Entries = Box<dyn Iterator<Item = Result<Entry>> + Send>;

/// All that a store held at one moment.
pub struct Snapshot(pub(crate) Entries);

/// How much a snapshot or a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Census {
    pub accounts: u64,
    pub names: u64,
    pub records: u64,
    pub rules: u64,
}

/// A record's or a rule's line also has `data`, which is copied as it stands.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Line {
    Vestibule { format: u32 },
    Account { id: Uuid, name: String, backend_name: String, claimed_names: Vec<String> },
    Name { name: String, account: Uuid },
    Record { account: Uuid, name: String, version: u32 },
    Rule { key: String },
    End { entries: u64 },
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
    pub fn write_to(self, out: impl Write) -> Result<Census> {
        let (mut out, mut census) = (BufWriter::new(out), Census::default());
        write_line(&mut out, &Line::Vestibule { format: FORMAT }, None)?;
        for entry in self.0 {
            let (line, data) = match census.count(entry?) {
                Entry::Account(Account { id, name, backend_name, claimed_names }) => {
                    (Line::Account { id, name, backend_name, claimed_names }, None)
                }
                Entry::Name(name, account) => (Line::Name { name, account }, None),
                Entry::Record(account, StoredRecord { name, version, json }) => {
                    (Line::Record { account, name, version }, Some(json))
                }
                Entry::Rule(key, json) => (Line::Rule { key }, Some(json)),
            };
            write_line(&mut out, &line, data.as_deref())?;
        }
        write_line(&mut out, &Line::End { entries: census.total() }, None)?;
        out.flush()?;
        Ok(census)
    }
}

fn write_line(out: &mut impl Write, line: &Line, data: Option<&[u8]>) -> Result<()> {
    let text = serde_json::to_string(line).map_err(io::Error::from)?;
    let Some(data) = data else { return Ok(writeln!(out, "{text}")?) };
    let data = str::from_utf8(data).ok().filter(|data| is_json(data));
    let data = data.ok_or_else(|| StoreError::Damaged(format!("{text} does not hold JSON")))?;
    Ok(writeln!(out, "{}{DATA}{}}}", text.trim_end_matches('}'), data.replace('\n', " "))?)
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// A file's entries. If anything is wrong with it, an error comes in their place or after them.
pub(crate) fn read(path: &Path) -> Result<Entries> {
    let file = File::open(path).map_err(|error| StoreError::BadFile(error.to_string()))?;
    let mut reader = Reader { input: BufReader::new(file), text: String::new(), number: 0 };
    match reader.next_line() {
        Ok(Some(Line::Vestibule { format: ..=FORMAT })) => {}
        Ok(Some(Line::Vestibule { format })) => {
            let too_new = StoreError::TooNew { found: format, known: FORMAT };
            return Err(StoreError::BadFile(too_new.to_string()));
        }
        _ => return Err(StoreError::BadFile("it is not an export of Vestibule's".to_owned())),
    }
    let mut census = Census::default();
    Ok(Box::new(std::iter::from_fn(move || reader.next_entry(&mut census).transpose()).fuse()))
}

/// Reads a whole file, and keeps nothing.
pub(crate) fn verify(path: &Path) -> Result<Census> {
    let mut census = Census::default();
    read(path)?.try_for_each(|entry| entry.map(|entry| drop(census.count(entry))))?;
    Ok(census)
}

struct Reader {
    input: BufReader<File>,
    text: String,
    number: u64,
}

impl Reader {
    fn next_entry(&mut self, census: &mut Census) -> Result<Option<Entry>> {
        let cut_off = || StoreError::BadFile("it is cut off: its last line is missing".to_owned());
        let entry = match self.next_line()?.ok_or_else(cut_off)? {
            Line::Account { id, name, backend_name, claimed_names } => {
                Entry::Account(Account { id, name, backend_name, claimed_names })
            }
            Line::Name { name, account } => Entry::Name(name.to_ascii_lowercase(), account),
            Line::Record { account, name, version } => {
                Entry::Record(account, StoredRecord { name, version, json: self.data()? })
            }
            Line::Rule { key } => Entry::Rule(key, self.data()?),
            Line::End { entries } if entries != census.total() => {
                return Err(self.fault(format!("{} entries of {entries} came", census.total())));
            }
            Line::End { .. } if self.next_line()?.is_none() => return Ok(None),
            Line::End { .. } | Line::Vestibule { .. } => {
                return Err(self.fault("it is out of place"));
            }
        };
        Ok(Some(census.count(entry)))
    }

    fn next_line(&mut self) -> Result<Option<Line>> {
        self.text.clear();
        while self.text.trim().is_empty() {
            self.number += 1;
            match (&mut self.input).take(LINE_BYTES).read_line(&mut self.text) {
                Ok(0) => return Ok(None),
                Ok(_) => {}
                Err(error) => return Err(self.fault(error)),
            }
        }
        serde_json::from_str(self.text.trim_start_matches('\u{feff}')).map_err(|error| {
            if error.is_eof() { self.fault("it is cut off") } else { self.fault(error) }
        })
    }

    /// Byte for byte where the line is as we wrote it, since parsing would round long numbers.
    fn data(&self) -> Result<Vec<u8>> {
        let tail = self.text.trim_end().strip_suffix('}').and_then(|it| it.split_once(DATA));
        if let Some((_, data)) = tail.filter(|(_, data)| is_json(data)) {
            return Ok(data.into());
        }
        let line = serde_json::from_str::<serde_json::Value>(&self.text).unwrap_or_default();
        Ok(line.get("data").ok_or_else(|| self.fault("it has no `data`"))?.to_string().into())
    }

    fn fault(&self, cause: impl fmt::Display) -> StoreError {
        StoreError::BadFile(format!("line {}: {cause}", self.number))
    }
}

impl Census {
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

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { accounts, records, rules, .. } = self;
        write!(f, "accounts: {accounts}, records: {records}, rules: {rules}")
    }
}
