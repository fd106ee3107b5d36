//! Reading an export or a backup, line by line.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use vestibule_model::StoredRecord;

use super::{DATA, Entry, EntryCounts, FORMAT, Line, is_json};
use crate::StoreError;
use crate::checksum::Checksum;
use crate::error::Result;

/// Records are a few KiB. This keeps a file that is something else out of memory.
const LINE_BYTES: u64 = 16 << 20;

/// What a file's last line says of the others.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Integrity {
    /// They are as we wrote them.
    Intact,
    /// Their count matches, and the file's format has no checksum.
    Counted,
    /// They have changed, and this is how it shows.
    Changed(String),
}

/// A file's entries. If it cannot be read to its end, an error comes in their place.
pub(crate) struct Reader {
    input: BufReader<File>,
    format: u32,
    text: String,
    checksum: Checksum,
    pub(crate) line: u64,
    /// Those that have been read, of the file's `size`.
    pub(crate) bytes: u64,
    pub(crate) size: u64,
    pub(crate) counts: EntryCounts,
    /// `None` until the end.
    pub(crate) integrity: Option<Integrity>,
}

impl Reader {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|error| StoreError::BadFile(error.to_string()))?;
        let mut reader = Self {
            size: file.metadata()?.len(),
            input: BufReader::new(file),
            format: FORMAT,
            text: String::new(),
            checksum: Checksum::default(),
            line: 0,
            bytes: 0,
            counts: EntryCounts::default(),
            integrity: None,
        };
        match reader.next_line() {
            Ok(Some(Line::Vestibule { format: format @ 1..=FORMAT })) => {
                Ok(Self { format, ..reader })
            }
            Ok(Some(Line::Vestibule { format: found })) if found > FORMAT => {
                Err(StoreError::BadFile(StoreError::TooNew { found, known: FORMAT }.to_string()))
            }
            _ => Err(StoreError::BadFile("it is not an export of Vestibule's".to_owned())),
        }
    }

    /// Of the line that was read last.
    pub(crate) fn fault(&self, cause: impl fmt::Display) -> StoreError {
        StoreError::BadFile(format!("line {}: {cause}", self.line))
    }

    fn next_entry(&mut self) -> Result<Option<Entry>> {
        let cut_off = || StoreError::BadFile("it is cut off: its last line is missing".to_owned());
        let found = self.checksum;
        let entry = match self.next_line()?.ok_or_else(cut_off)? {
            Line::Account(account) => Entry::Account(account),
            Line::Name { name, account } => Entry::Name(name.to_ascii_lowercase(), account),
            Line::Record { account, name, version, .. } => {
                Entry::Record(account, StoredRecord { name, version, json: self.data()? })
            }
            Line::Rule { key, .. } => Entry::Rule(key, self.data()?),
            Line::End { entries, checksum } if self.next_line()?.is_none() => {
                self.integrity = Some(self.integrity_by(entries, checksum, found));
                return Ok(None);
            }
            Line::End { .. } | Line::Vestibule { .. } => {
                return Err(self.fault("it is out of place"));
            }
        };
        Ok(Some(self.counts.count(entry)))
    }

    fn integrity_by(&self, entries: u64, checksum: Option<String>, found: Checksum) -> Integrity {
        let total = self.counts.total();
        match checksum {
            _ if entries != total => {
                Integrity::Changed(format!("{total} entries of {entries} came"))
            }
            Some(checksum) if checksum == found.to_string() => Integrity::Intact,
            None if self.format == 1 => Integrity::Counted,
            _ => Integrity::Changed("its lines do not match its checksum".to_owned()),
        }
    }

    fn next_line(&mut self) -> Result<Option<Line>> {
        self.text.clear();
        while self.text.trim().is_empty() {
            self.line += 1;
            match (&mut self.input).take(LINE_BYTES).read_line(&mut self.text) {
                Ok(0) => return Ok(None),
                Ok(bytes) => self.bytes += bytes as u64,
                Err(error) => return Err(self.fault(error)),
            }
        }
        let text = self.text.trim_start_matches('\u{feff}').trim();
        self.checksum.add(&[text.as_bytes()]);
        serde_json::from_str(text).map_err(|error| {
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
}

impl Iterator for Reader {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        self.integrity.is_none().then(|| self.next_entry().transpose())?
    }
}
