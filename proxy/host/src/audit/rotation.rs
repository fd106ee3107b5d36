//! A log file of bounded size.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

/// When it is full it becomes `<path>.1`, that one `<path>.2`, and so on. The last is dropped.
pub(crate) struct RotatingFile {
    path: PathBuf,
    max_bytes: u64,
    files: usize,
}

impl RotatingFile {
    pub(crate) fn new(path: PathBuf, max_bytes: u64, files: usize) -> Self {
        Self { path, max_bytes, files }
    }

    /// It is opened anew each time, so that it can be moved away at any moment.
    pub(crate) fn append(&mut self, line: &[u8]) -> io::Result<()> {
        let size = fs::metadata(&self.path).map_or(0, |file| file.len());
        if size + line.len() as u64 > self.max_bytes {
            self.rotate()?;
        }
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().append(true).create(true).open(&self.path)?.write_all(line)
    }

    fn rotate(&self) -> io::Result<()> {
        for age in (1..self.files).rev() {
            match fs::rename(self.aged(age - 1), self.aged(age)) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                renamed => renamed?,
            }
        }
        Ok(())
    }

    fn aged(&self, age: usize) -> PathBuf {
        match age {
            0 => self.path.clone(),
            _ => self.path.with_added_extension(age.to_string()),
        }
    }
}
