//! Who has logged in under which names, kept beside the backups. When the store is lost, this is
//! all that knows the names that were given out since the last backup.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use vestibule_model::Account;

use crate::dump::{self, Entry};
use crate::error::Result;
use crate::files::sync_name;
use crate::{Backups, private};

pub(crate) const FOLDER: &str = "names";
const NAME: &str = "%Y-%m-%d.jsonl";

impl Backups {
    /// Notes the names of these accounts, durably. With no backups there is no need, and it
    /// returns false.
    pub fn log_accounts(&self, accounts: &[Account]) -> Result<bool> {
        if !self.0.is_dir() {
            return Ok(false);
        }
        // A crash may have left half a line.
        let mut lines = "\n".to_owned();
        for account in accounts {
            lines += &(dump::line_of(Entry::Account(account.clone()))? + "\n");
        }
        let folder = self.0.join(FOLDER);
        let path = folder.join(Timestamp::now().strftime(NAME).to_string());
        let is_new = !path.exists();
        private::create_folder(&folder)?;
        let mut file = private::file().append(true).open(&path)?;
        file.write_all(lines.as_bytes())?;
        file.sync_data()?;
        if is_new {
            sync_name(&path).and_then(|()| sync_name(&folder))?;
        }
        Ok(true)
    }

    /// Visits all that can be read, the latest first.
    pub(crate) fn logged_accounts(&self, mut visit: impl FnMut(Account)) {
        for (_, path) in self.name_logs().into_iter().rev() {
            let bytes = fs::read(path).unwrap_or_default();
            bytes.rsplit(|byte| *byte == b'\n').filter_map(dump::account_in).for_each(&mut visit);
        }
    }

    /// Removes the daily files that are older than the oldest backup, which has their names.
    pub(crate) fn trim_name_log(&self, oldest_backup: Timestamp) -> io::Result<()> {
        // A backup is named a moment after its snapshot is taken.
        let known = oldest_backup - SignedDuration::from_hours(1);
        let known = known.to_zoned(jiff::tz::TimeZone::UTC).date();
        let mut old = self.name_logs().into_iter().filter(|(day, _)| *day < known);
        old.try_for_each(|(_, path)| fs::remove_file(path))
    }

    fn name_logs(&self) -> Vec<(Date, PathBuf)> {
        let files = self.0.join(FOLDER).read_dir().into_iter().flatten().flatten();
        let mut days = Vec::from_iter(files.filter_map(|file| {
            Some((Date::strptime(NAME, file.file_name().to_str()?).ok()?, file.path()))
        }));
        days.sort();
        days
    }
}
