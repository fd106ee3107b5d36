//! The line that is shown with a fault. Faults end up in logs and in requests for help, so it is
//! withheld if it may hold a secret.

use std::ops::Range;
use std::sync::OnceLock;

use toml::de::DeTable;

pub(crate) const HIDDEN: &str = "(not shown: it may be secret)";
const MAX_SHOWN: usize = 160;

/// A file's text. It is indexed at the first fault, so that each costs only its own line.
#[derive(Clone, Debug, derive_more::Deref)]
pub(crate) struct Lines {
    #[deref(forward)]
    text: String,
    index: OnceLock<Index>,
}

#[derive(Clone, Debug)]
struct Index {
    /// Where each line starts.
    starts: Vec<usize>,
    /// The lines that may hold a secret, in order.
    secrets: Vec<usize>,
    /// Those of them that are no comment, and whether each is a whole statement.
    statements: Vec<(usize, bool)>,
}

impl Lines {
    pub(crate) fn new(text: String) -> Self {
        Self { text, index: OnceLock::new() }
    }

    /// The number and text of the line at `offset`. A secret is removed from `cause` too.
    pub(crate) fn excerpt(&self, offset: usize, cause: &mut String) -> Option<(usize, String)> {
        let index = self.index.get_or_init(|| Index::of(&self.text));
        let number = index.starts.partition_point(|&start| start <= offset);
        let start = *index.starts.get(number.checked_sub(1)?).filter(|_| offset <= self.len())?;
        let line = self.text[start..index.starts.get(number).map_or(self.len(), |end| *end)].trim();
        if index.is_secret(number, &self.text[..start]) {
            for value in line.split(['"', '\'']).skip(1).filter(|value| !value.is_empty()) {
                *cause = cause.replace(&format!("`{value}`"), "the value");
            }
            return Some((number, HIDDEN.to_owned()));
        }
        let mut shown = String::from_iter(line.chars().take(MAX_SHOWN));
        shown.extend((shown.len() < line.len()).then_some('…'));
        Some((number, shown.replace(char::is_control, " ")))
    }
}

impl Index {
    fn of(text: &str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let secrets = Vec::from_iter((1..).zip(text.lines()).filter(|(_, it)| may_be_secret(it)));
        let statements = secrets.iter().filter(|(_, line)| !line.trim_start().starts_with('#'));
        Self {
            starts: starts.collect(),
            statements: statements.map(|&(number, line)| (number, is_valid_toml(line))).collect(),
            secrets: secrets.iter().map(|(number, _)| *number).collect(),
        }
    }

    /// Whether a line may hold a secret, or be within one that began in the text `before` it.
    fn is_secret(&self, number: usize, before: &str) -> bool {
        let earlier = &self.statements[..self.statements.partition_point(|it| it.0 < number)];
        self.secrets.binary_search(&number).is_ok()
            || earlier.last().is_some_and(|&(_, has_ended)| !has_ended && !is_valid_toml(before))
    }
}

pub(crate) fn line_around(text: &str, offset: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(offset)?;
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    Some(start..offset + after.find('\n').unwrap_or(after.len()))
}

/// Matches misspelt keys too, since a misspelling is a fault, whose line would be shown.
pub(crate) fn may_be_secret(line: &str) -> bool {
    let line = line.to_lowercase();
    let is_secret_word = |word: &str| {
        let is_near = |other, edits| strsim::osa_distance(word, other) <= edits;
        matches!(word, "pass" | "pw" | "pwd" | "token")
            || is_near("password", 2)
            || is_near("secret", 1)
    };
    ["passw", "secret", "database", "postgres", "webhook", "api-key", "api_key", "apikey"]
        .iter()
        .any(|word| line.contains(word))
        || line.contains("://") && line.contains('@')
        || line.split(|c: char| !c.is_alphabetic()).any(is_secret_word)
}

fn is_valid_toml(text: &str) -> bool {
    DeTable::parse(text).is_ok()
}
