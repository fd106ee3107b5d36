//! Config files that refer to each other, and so can only be checked once all are read.

use std::ops::{Deref, Range};

use serde::{Deserialize, Deserializer};

use super::tree::Node;
use super::{ConfigError, did_you_mean};

/// One file of a config folder, from [`Setup::read_folder`](crate::Setup::read_folder).
#[non_exhaustive]
pub struct Document<T> {
    /// The file's name, without its folder or `.toml`.
    pub name: String,
    /// What it holds.
    pub contents: T,
    /// For refusing what it holds.
    pub origin: Origin,
}

/// The file that some values were read from.
#[derive(Clone, Debug)]
pub struct Origin {
    pub(super) path: String,
    /// The owner's version, followed by the default if there is one.
    pub(super) texts: [String; 2],
}

impl Origin {
    /// Refuses a value of this file, with its line.
    pub fn fault<T>(&self, value: &Located<T>, cause: impl AsRef<str>) -> ConfigError {
        self.fault_at(Some(value.span.clone()), cause.as_ref())
    }

    /// Refuses a `name` that is not among `known`, which are each a `what`, and offers the nearest.
    pub fn unknown(
        &self,
        what: &str,
        name: &Located<String>,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> ConfigError {
        self.fault(name, format!("there is no {what} `{}`{}", **name, did_you_mean(name, known)))
    }

    pub(super) fn fault_at(&self, span: Option<Range<usize>>, cause: &str) -> ConfigError {
        let [own, default] = &self.texts;
        match span {
            Some(span) if span.start > own.len() => {
                let span = span.start - own.len() - 1..span.end - own.len() - 1;
                let file = format!("{} (as built in)", self.path);
                ConfigError::at(&file, default, Some(span), cause)
            }
            span => ConfigError::at(&self.path, own, span, cause),
        }
    }

    /// The place of as much of a dotted path as the owner has written.
    pub(super) fn span_of(&self, path: &str) -> Option<Range<usize>> {
        let root = Node::parse(&self.texts[0], 0).ok()?;
        let steps = path.split('.').scan(&root, |node, name| {
            let (key, child) = node.child(node.index_of(name)?)?;
            *node = child;
            Some(key.unwrap_or(child).span.clone())
        });
        steps.last()
    }
}

/// A value in a config file that remembers its place, for [`Origin::fault`].
#[derive(Clone, Debug)]
pub struct Located<T> {
    value: T,
    span: Range<usize>,
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// The name by which a [`Located`] asks for its value, its start and its end.
pub(super) const LOCATED: &str = "$Located";

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "$Located")]
        struct Placed<T>(T, usize, usize);

        let Placed(value, start, end) = Placed::deserialize(deserializer)?;
        Ok(Self { value, span: start..end })
    }
}
