use std::fmt;
use std::ops::Range;

/// Why the configuration cannot be used: one fault, or several.
/// The proxy prints them, and does not start or reload.
#[derive(Debug)]
pub struct ConfigError(Vec<Fault>);

#[derive(Debug)]
struct Fault {
    file: String,
    /// Its number, and its text.
    line: Option<(usize, String)>,
    cause: String,
}

impl ConfigError {
    /// A fault in `file` that no single value shows. Name the keys in `cause`.
    pub fn new(file: &str, cause: impl Into<String>) -> Self {
        Self(vec![Fault { file: file.to_owned(), line: None, cause: cause.into() }])
    }

    /// Fails with all of `errors` at once, if there are any, so that one edit can mend them all.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        let faults: Vec<_> = errors.into_iter().flat_map(|error| error.0).collect();
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }

    pub(super) fn at(file: &str, text: &str, span: Option<Range<usize>>, cause: &str) -> Self {
        let before = span.filter(|span| span.end > 0).and_then(|span| text.get(..span.start));
        let line = before.and_then(|before| {
            let index = before.matches('\n').count();
            let line = text.lines().nth(index)?.trim();
            // Errors end up in logs and in requests for help.
            let line =
                if line.contains("password") { "(not shown: it may be secret)" } else { line };
            Some((index + 1, line.to_owned()))
        });
        Self(vec![Fault { file: file.to_owned(), line, cause: cause.trim_end().to_owned() }])
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Fault::to_string)).join("\n"))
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

impl std::error::Error for ConfigError {}
