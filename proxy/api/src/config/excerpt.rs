//! The line that is shown with a fault. Faults end up in logs and in requests for help, so it is
//! withheld if it may hold a secret.

use std::ops::Range;

use toml::de::DeTable;

pub(super) const HIDDEN: &str = "(not shown: it may be secret)";
const MAX_SHOWN: usize = 160;

/// The number and text of the line at `offset`. What is withheld is taken out of `cause` too.
pub(super) fn line(text: &str, offset: usize, cause: &mut String) -> Option<(usize, String)> {
    let range = line_around(text, offset)?;
    let (before, line) = (&text[..range.start], text[range].trim());
    let number = before.matches('\n').count() + 1;
    if may_be_secret(line) || ends_within_a_secret(before) {
        for value in line.split(['"', '\'']).skip(1).filter(|value| !value.is_empty()) {
            *cause = cause.replace(&format!("`{value}`"), "the value");
        }
        return Some((number, HIDDEN.to_owned()));
    }
    let mut shown = String::from_iter(line.chars().take(MAX_SHOWN));
    shown.extend((shown.len() < line.len()).then_some('…'));
    Some((number, shown.replace(char::is_control, " ")))
}

pub(super) fn line_around(text: &str, offset: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(offset)?;
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    Some(start..offset + after.find('\n').unwrap_or(after.len()))
}

/// A misspelt key counts, since that is just when its line would be shown.
pub(super) fn may_be_secret(line: &str) -> bool {
    let line = line.to_lowercase();
    let is_telling = |word: &str| {
        let is_near = |other, slips| strsim::osa_distance(word, other) <= slips;
        matches!(word, "pass" | "pw" | "pwd") || is_near("password", 2) || is_near("secret", 1)
    };
    ["passw", "secret", "database", "postgres"].iter().any(|word| line.contains(word))
        || line.contains("://") && line.contains('@')
        || line.split(|c: char| !c.is_alphabetic()).any(is_telling)
}

/// Whether the last thing that may be a secret goes on past the end of `text`.
fn ends_within_a_secret(text: &str) -> bool {
    let last = text
        .split_inclusive('\n')
        .rev()
        .find(|line| !line.trim_start().starts_with('#') && may_be_secret(line));
    let is_whole = |text| DeTable::parse(text).is_ok();
    last.is_some_and(|line| !is_whole(line) && !is_whole(text))
}
