//! Rewriting one of the owner's files.

use std::fs;
use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::encoding::with_plain_line_ends;
use crate::lenient::LenientReader;
use crate::{ConfigError, Source};

/// Replaces a file on disk in one step.
pub type WriteFile = fn(&Path, &[u8]) -> io::Result<()>;

/// Reads `text` as the file at `path` would be read if it had no default.
pub fn read_toml<T: DeserializeOwned>(path: &str, text: &str) -> Result<T, ConfigError> {
    let source = Source::Memory([(path.to_owned(), text.into())].into());
    LenientReader::new(&source.origin(path, "")?).strictly()
}

impl Source {
    /// A file that must be there, with plain line ends.
    pub fn editable_text(&self, path: &str) -> Result<String, ConfigError> {
        let text =
            self.text(path)?.ok_or_else(|| ConfigError::new(path, "it is no longer there"))?;
        Ok(with_plain_line_ends(&text))
    }

    /// Replaces that, and keeps its line ends.
    pub fn rewrite(&mut self, path: &str, text: &str, write: WriteFile) -> Result<(), ConfigError> {
        let has_crlf = self.text(path)?.is_some_and(|old| old.contains("\r\n"));
        let text = if has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        match self {
            Self::Memory(files) => drop(files.insert(path.to_owned(), text.into())),
            Self::Folder(folder) => {
                let file = folder.join(path);
                // A rename would get round a file that the owner has made read-only.
                let writable = fs::File::options().append(true).open(&file);
                writable.and_then(|_| write(&file, text.as_bytes())).map_err(|error| {
                    ConfigError::new(path, format!("it cannot be written: {error}"))
                })?;
            }
        }
        Ok(())
    }
}
