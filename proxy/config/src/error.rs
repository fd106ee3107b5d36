use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use crate::excerpt::{self, Lines};

/// Why the configuration cannot be used: one fault, or several.
/// The proxy prints them, and does not start or reload.
#[derive(Debug, thiserror::Error)]
#[error("{}", Vec::from_iter(self.0.iter().map(Fault::to_string)).join("\n"))]
pub struct ConfigError(pub(crate) Vec<Fault>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fault {
    pub(crate) file: String,
    /// The dotted path of what it is about. With none, it may be about anything in the file.
    pub(crate) key: Option<String>,
    /// Its number, and its text.
    pub(crate) line: Option<(usize, String)>,
    pub(crate) cause: String,
}

impl ConfigError {
    /// A fault in `file` as a whole.
    pub fn new(file: &str, cause: impl Into<String>) -> Self {
        Self(vec![Fault { file: file.to_owned(), key: None, line: None, cause: cause.into() }])
    }

    /// A fault at a key such as `mine.tiers.2.depth`, where lists count from 0. It is shown with
    /// the line of as much of that path as the owner has written, so name the keys in `cause` too.
    pub fn at_key(file: &str, key: &str, cause: impl Into<String>) -> Self {
        Self::new(file, cause).about(Some(key))
    }

    /// Fails with all of `errors` at once, if there are any, so that one edit can mend them all.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        let mut seen = HashSet::new();
        let faults = errors.into_iter().flat_map(|error| error.0);
        let faults = Vec::from_iter(faults.filter(|fault| seen.insert(fault.clone())));
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }

    /// The values of all `results`, or else all of their faults.
    pub fn gather<T, C: FromIterator<T>>(
        results: impl IntoIterator<Item = Result<T, Self>>,
    ) -> Result<C, Self> {
        let mut faults = Vec::new();
        let values = results.into_iter().filter_map(|it| it.map_err(|it| faults.push(it)).ok());
        let values = values.collect();
        Self::all(faults).map(|()| values)
    }

    /// Both values, or else the faults of both.
    pub fn both<A, B>(first: Result<A, Self>, second: Result<B, Self>) -> Result<(A, B), Self> {
        match (first, second) {
            (Ok(first), Ok(second)) => Ok((first, second)),
            (first, second) => {
                let faults = first.err().into_iter().chain(second.err());
                Err(Self(faults.flat_map(|error| error.0).collect()))
            }
        }
    }

    pub(crate) fn at(file: &str, text: &Lines, span: Option<Range<usize>>, cause: &str) -> Self {
        let mut cause = cause.trim_end().to_owned();
        let span = span.filter(|span| span.end > 0);
        let line = span.and_then(|span| text.excerpt(span.start, &mut cause));
        Self(vec![Fault { file: file.to_owned(), key: None, line, cause }])
    }

    pub(crate) fn about(mut self, key: Option<&str>) -> Self {
        self.0.iter_mut().for_each(|fault| fault.key = key.map(str::to_owned));
        self
    }

    pub(crate) fn hide_lines(&mut self) {
        let lines = self.0.iter_mut().filter_map(|fault| fault.line.as_mut());
        lines.for_each(|(_, text)| *text = excerpt::HIDDEN.to_owned());
    }

    pub(crate) fn line_number(&self) -> Option<usize> {
        self.0.first()?.line.as_ref().map(|(number, _)| *number)
    }
}

impl Fault {
    fn table(&self) -> Option<&str> {
        self.key.as_ref()?.split('.').next()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.line {
            Some((number, text)) => {
                write!(f, "{}, line {number}: {}\n    {text}", self.file, self.cause)
            }
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

/// What the proxy needs of an error, to sort and print its faults.
pub trait ConfigErrorExt: Sized {
    /// Whether the top-level key `table` may have been misread.
    fn is_about(&self, table: &str) -> bool;

    /// Words it as something that stops nothing.
    fn into_warning(self) -> Self;

    /// Each of its faults by itself.
    fn into_each(self) -> impl Iterator<Item = Self>;

    /// Without the faults that may be there only because of the `earlier` ones.
    fn unless_caused_by(self, earlier: &[Self]) -> Self;
}

impl ConfigErrorExt for ConfigError {
    fn is_about(&self, table: &str) -> bool {
        self.0.iter().any(|fault| fault.table().is_none_or(|own| own == table))
    }

    fn into_warning(mut self) -> Self {
        self.0.iter_mut().for_each(|fault| fault.cause.insert_str(0, "warning: "));
        self
    }

    fn into_each(self) -> impl Iterator<Item = Self> {
        self.0.into_iter().map(|fault| Self(vec![fault]))
    }

    fn unless_caused_by(mut self, earlier: &[Self]) -> Self {
        let causes = |cause: &Fault, fault: &Fault| {
            let tables = cause.table().zip(fault.table());
            cause.file == fault.file && tables.is_none_or(|(one, other)| one == other)
        };
        self.0.retain(|fault| !earlier.iter().flat_map(|it| &it.0).any(|it| causes(it, fault)));
        self
    }
}
