use serde::de::DeserializeOwned;

use crate::encoding::decode;
use crate::{ConfigError, read_toml};

/// A file that a module has found for itself, read as the config files are.
#[derive(Clone, Debug, Hash)]
pub struct TextFile {
    path: String,
    text: String,
}

impl TextFile {
    /// `path` is what faults call it.
    pub fn new(path: &str, bytes: &[u8]) -> Result<Self, ConfigError> {
        let text = decode(bytes).map_err(|cause| ConfigError::new(path, cause))?;
        Ok(Self { path: path.to_owned(), text })
    }

    /// What faults call it.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What it holds.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads it as TOML.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ConfigError> {
        read_toml(&self.path, &self.text)
    }
}
