//! Rewriting one of the owner's files.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use crate::encoding::with_plain_line_ends;
use crate::lenient::LenientReader;
use crate::{ConfigError, Source};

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

    /// Replaces that in one step. It keeps its line ends and permissions, and a link to it holds.
    pub fn replace(&mut self, path: &str, text: &str) -> Result<(), ConfigError> {
        let has_crlf = self.text(path)?.is_some_and(|old| old.contains("\r\n"));
        let text = if has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        match self {
            Self::Memory(files) => drop(files.insert(path.to_owned(), text.into())),
            Self::Folder(folder) => write(&folder.join(path), &text).map_err(|error| {
                ConfigError::new(path, format!("it cannot be written: {error}"))
            })?,
        }
        Ok(())
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize()?;
    // A rename alone would get round a file that the owner has made read-only.
    let permissions = fs::File::options().append(true).open(&path)?.metadata()?.permissions();
    let mut new = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
