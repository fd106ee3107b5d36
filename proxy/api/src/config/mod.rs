//! Config files: the owner's version laid over the built-in one.

mod document;
mod encoding;
mod error;
mod excerpt;
mod library;
mod lint;
mod mistake;
mod reader;
mod salvage;
pub(crate) mod schema;
mod source;
mod spelling;
#[cfg(test)]
mod tests;
mod tree;
mod within;

pub use document::{Document, Located, Origin};
pub use error::ConfigError;
pub(crate) use library::{Library, Switched};
pub(crate) use lint::Texts;
pub use schema::Schema;
pub use source::Source;
pub use spelling::did_you_mean;
pub use within::Within;

/// A file that a module brings, with its default contents.
///
/// `vestibule init` writes it into the config folder. Whatever key the owner's copy lacks, or
/// all of it if there is no copy, takes the default.
#[derive(Clone, Copy, Debug)]
pub struct File {
    path: &'static str,
    default: &'static str,
}

impl File {
    /// `path` is relative to the config folder. Texts go in `locales/<language>/<module>.toml`.
    pub const fn new(path: &'static str, default: &'static str) -> Self {
        Self { path, default }
    }

    /// Where it is in the config folder.
    pub const fn path(&self) -> &'static str {
        self.path
    }

    /// What it holds by default.
    pub const fn default_contents(&self) -> &'static str {
        self.default
    }
}
