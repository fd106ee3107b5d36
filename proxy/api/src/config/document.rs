//! Config files that refer to each other, and so can only be checked once all are read.

use std::collections::HashMap;
use std::ops::{Deref, Range};

use serde::{Deserialize, Deserializer};

use super::excerpt::Lines;
use super::spelling::fold;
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
    pub(super) texts: [Lines; 2],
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

    pub(super) fn places(&self) -> Places {
        let mut places = Places::default();
        if let Ok(root) = Node::parse(&self.texts[0], 0) {
            root.walk("", &mut |path, key, node| {
                let start = key.unwrap_or(node).span.start;
                places.folded.entry(folded(path)).or_insert(start);
                places.exact.insert(path.to_owned(), start);
            });
        }
        places
    }
}

/// Where each dotted path begins in the owner's file.
#[derive(Default)]
pub(super) struct Places {
    exact: HashMap<String, usize>,
    folded: HashMap<String, usize>,
}

impl Places {
    /// Of as much of `path` as the owner has written, in any spelling.
    pub(super) fn find(&self, path: &str) -> Option<usize> {
        let mut paths = std::iter::successors(Some(path), |path| Some(path.rsplit_once('.')?.0));
        paths.find_map(|it| self.exact.get(it).or_else(|| self.folded.get(&folded(it)))).copied()
    }
}

pub(super) fn folded(path: &str) -> String {
    Vec::from_iter(path.split('.').map(fold)).join(".")
}

/// A value in a config file that remembers its place, for [`Origin::fault`].
#[derive(Clone, Debug)]
pub struct Located<T> {
    value: T,
    span: Range<usize>,
}

impl<T> Located<T> {
    /// The byte of its file at which it starts.
    pub fn offset(&self) -> usize {
        self.span.start
    }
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
