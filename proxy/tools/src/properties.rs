//! `server.properties`, read as the game reads it, and changed a line at a time.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use jprop::{Element, ParserPosition};

use crate::limits;

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// A file in Java's properties syntax.
pub struct Properties {
    path: PathBuf,
    text: String,
    /// The game falls back to ISO 8859-1 when a file is not UTF-8.
    is_latin1: bool,
    entries: Vec<Entry>,
}

struct Entry {
    key: String,
    value: String,
    /// In the text, without the last line's end.
    span: Range<usize>,
}

/// Why a `server.properties` cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum PropertiesError {
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0} is too large to be a server.properties")]
    TooLarge(PathBuf),
    #[error("{0} is UTF-16, in which the server finds none of its settings; save it as UTF-8")]
    Utf16(PathBuf),
    #[error("{0}, line {1}: a backslash here begins no valid escape; write a backslash as \\\\")]
    BadEscape(PathBuf, usize),
}

impl Properties {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Self, PropertiesError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(limits::PROPERTIES_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| PropertiesError::Unreadable(path.to_owned(), error))?;
        Self::parse(path.to_owned(), bytes)
    }

    pub(crate) fn parse(path: PathBuf, bytes: Vec<u8>) -> Result<Self, PropertiesError> {
        if bytes.len() as u64 > limits::PROPERTIES_BYTES {
            return Err(PropertiesError::TooLarge(path));
        }
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes[..] {
            return Err(PropertiesError::Utf16(path));
        }
        let (text, is_latin1) = match String::from_utf8(bytes) {
            Ok(text) => (text, false),
            Err(error) => (error.into_bytes().into_iter().map(char::from).collect(), true),
        };
        match entries(&text) {
            Ok(entries) => Ok(Self { path, text, is_latin1, entries }),
            Err(offset) => Err(PropertiesError::BadEscape(path, line_at(&text, offset))),
        }
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The value, with any spaces after it, as the game keeps them.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.entry(key).map(|entry| entry.value.as_str())
    }

    /// To the game, whatever is not `true` is false.
    pub fn flag(&self, key: &str, default: bool) -> bool {
        self.get(key).map_or(default, |value| value.eq_ignore_ascii_case("true"))
    }

    /// To the game, whatever is not a number is the default.
    pub fn number(&self, key: &str, default: i32) -> i32 {
        self.get(key).and_then(|value| value.parse().ok()).unwrap_or(default)
    }

    /// The port that players connect to.
    pub fn port(&self) -> i32 {
        self.number("server-port", 25565)
    }

    /// The whole file with these settings changed or added. They must need no escapes.
    pub fn with(&self, changes: &[(&str, String)]) -> Vec<u8> {
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut changes: Vec<_> = (changes.iter())
            .map(|(key, value)| (self.entry(key).map(|it| &it.span), format!("{key}={value}")))
            .collect();
        changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.map(|span| span.start)));
        let mut text = self.text.clone();
        for (span, line) in changes {
            match span {
                Some(span) => text.replace_range(span.clone(), &line),
                None => {
                    // A last line that is unfinished, or ends in a backslash, would swallow it.
                    let body = text.trim_end_matches(LINE_ENDS);
                    let missing = usize::from(body == text) + usize::from(is_continued(body));
                    text += &format!("{}{line}{line_end}", line_end.repeat(missing));
                }
            }
        }
        if self.is_latin1 { text.chars().map(|c| c as u8).collect() } else { text.into_bytes() }
    }

    pub(crate) fn line_of(&self, key: &str) -> Option<usize> {
        self.entry(key).map(|entry| line_at(&self.text, entry.span.start))
    }

    /// Java takes a byte order mark for part of the first key, so that setting has no effect.
    pub(crate) fn key_behind_byte_order_mark(&self) -> Option<&str> {
        let key = self.entries.first()?.key.strip_prefix('\u{feff}')?;
        let is_setting = key.starts_with(char::is_alphabetic) && self.entry(key).is_none();
        is_setting.then_some(key)
    }

    /// Of several with one key, the last counts.
    fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.key == key)
    }
}

/// Fails with the offset of the entry that has a bad escape.
fn entries(text: &str) -> Result<Vec<Entry>, usize> {
    let offsets = Vec::from_iter(text.char_indices().map(|(offset, _)| offset));
    let offset = |chars: u64| offsets.get(chars as usize).copied().unwrap_or(text.len());
    let (entries, start) = (RefCell::new(Vec::new()), Cell::new(0));
    let mut handler = |position: &ParserPosition, element: Element| {
        let end = offset(position.character_total);
        let source = text[start.replace(end)..end].trim_start_matches(LINE_ENDS);
        if let Element::Value(key, value) = element {
            let start = end - source.len();
            let span = start..start + source.trim_end_matches(LINE_ENDS).len();
            entries.borrow_mut().push(Entry { key, value, span });
        }
        true
    };
    // Unlike Java, jprop takes no tab before a key, and no backslash at the very end.
    let chars = text.chars().map(|c| if c == '\t' { ' ' } else { c }).chain(['\n']);
    match jprop::parse_chars(chars, &mut handler) {
        Ok(_) => Ok(entries.into_inner()),
        Err(_) => Err(text.len() - text[start.get()..].trim_start_matches(LINE_ENDS).len()),
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].replace("\r\n", "\n").matches(LINE_ENDS).count() + 1
}

fn is_continued(line: &str) -> bool {
    (line.len() - line.trim_end_matches('\\').len()) % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(bytes: impl Into<Vec<u8>>) -> Result<Properties, PropertiesError> {
        Properties::parse("file".into(), bytes.into())
    }

    #[test]
    fn every_way_to_write_a_setting_is_read() {
        let text =
            "# a=0\\\n a = 1\r\n\tb:2\rc 3 \n!d=4\ne\\:f=x\\\n   y\\\\\ng=\\u00f1\\:\\t\na=5\nh";
        let file = parse(text).unwrap();
        let values = ["a", "b", "c", "d", "e:f", "g", "h"].map(|key| file.get(key).unwrap_or("-"));
        assert_eq!(values, ["5", "2", "3 ", "-", "xy\\", "ñ:\t", ""]);
        assert_eq!(file.line_of("a"), Some(9));
    }

    /// The `java-properties` crate refuses both.
    #[test]
    fn an_escaped_emoji_and_a_path_in_a_comment_are_read() {
        let file = parse("# From C:\\users\nmotd=\\uD83D\\uDE00").unwrap();
        assert_eq!(file.get("motd"), Some("😀"));
    }

    #[test]
    fn a_value_means_what_it_does_to_the_game() {
        let file = parse("a=TRUE\nb=true \nc=7 ").unwrap();
        assert!(file.flag("a", false) && !file.flag("b", true) && file.flag("missing", true));
        assert_eq!(file.number("c", 20), 20);
    }

    #[test]
    fn what_the_game_would_misread_is_pointed_out() {
        assert!(matches!(parse(*b"\xff\xfea\0"), Err(PropertiesError::Utf16(_))));
        assert!(matches!(parse("\na=C:\\users"), Err(PropertiesError::BadEscape(_, 2))));
        assert!(matches!(parse("a=1\r\nb=D:\\worlds"), Err(PropertiesError::BadEscape(_, 2))));
        assert_eq!(parse("\u{feff}a=1").unwrap().key_behind_byte_order_mark(), Some("a"));
        assert_eq!(parse("\u{feff}#Hello").unwrap().key_behind_byte_order_mark(), None);
    }

    #[test]
    fn a_change_leaves_every_other_byte() {
        let file = parse(*b"# \xf1\r\na = 1\\\r\n  2\r\nb=3\r\nlast=\\").unwrap();
        let changed = file.with(&[("a", "x".into()), ("new", "y".into()), ("b", "z".into())]);
        assert_eq!(changed, b"# \xf1\r\na=x\r\nb=z\r\nlast=\\\r\n\r\nnew=y\r\n");
        assert_eq!(parse(changed).unwrap().get("new"), Some("y"));
    }
}
