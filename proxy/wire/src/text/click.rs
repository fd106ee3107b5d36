//! What a click on text does. A client that cannot decode one disconnects.

use std::borrow::Cow;

use vestibule_model::ClickKind;

use crate::nbt::Compound;

/// What the chat box holds.
const MAX_COMMAND: usize = 256;

pub(super) struct Click<'a> {
    action: &'static str,
    field: &'static str,
    value: Cow<'a, str>,
}

impl<'a> Click<'a> {
    /// `None` for one that the client would refuse.
    pub(super) fn new(kind: ClickKind, value: &'a str) -> Option<Self> {
        let (field, value) = match kind {
            ClickKind::RunCommand => ("command", command(value)?.into()),
            ClickKind::SuggestCommand => ("command", command(value)?.into()),
            ClickKind::OpenUrl => ("url", url(value.trim())?.into()),
            ClickKind::CopyToClipboard => ("value", value.into()),
        };
        Some(Self { action: kind.into(), field, value })
    }

    pub(super) fn length(&self) -> usize {
        self.value.len()
    }

    pub(super) fn describe(&self, event: &mut Compound<'_>) {
        event.string("action", self.action).string(self.field, &self.value);
    }
}

/// With a character left out it would be another command, so it is all or nothing.
fn command(text: &str) -> Option<&str> {
    let is_typable = !text.contains(|c: char| c == '§' || c.is_control());
    (is_typable && text.encode_utf16().count() <= MAX_COMMAND).then_some(text)
}

/// The client takes only `http` and `https`, and only what `java.net.URI` can parse.
fn url(text: &str) -> Option<String> {
    let (scheme, rest) = text.split_once("://")?;
    let mut url = scheme.to_ascii_lowercase() + "://";
    if !matches!(url.as_str(), "http://" | "https://") || !rest.starts_with(char::is_alphanumeric) {
        return None;
    }
    let (bytes, fragment) = (rest.as_bytes(), rest.find('#'));
    for (index, &byte) in bytes.iter().enumerate() {
        let is_legal = match byte {
            b'%' => bytes.get(index + 1..index + 3).is_some_and(is_hex),
            b'#' => fragment == Some(index),
            _ => byte.is_ascii_alphanumeric() || b"-_.!~*'();/?:@&=+$,".contains(&byte),
        };
        match is_legal {
            true => url.push(byte.into()),
            false => url += &format!("%{byte:02X}"),
        }
    }
    Some(url)
}

fn is_hex(digits: &[u8]) -> bool {
    digits.iter().all(u8::is_ascii_hexdigit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_escaped_or_dropped() {
        let escaped = url("HTTPS://a.example/ñ b%20%?c=[|]#d#").unwrap();
        assert_eq!(escaped, "https://a.example/%C3%B1%20b%20%25?c=%5B%7C%5D#d%23");
        for text in ["file:///a", "javascript://a", "a.example", "https://", "http://#"] {
            assert_eq!(url(text), None, "{text}");
        }
    }

    #[test]
    fn a_command_that_could_not_be_typed_is_dropped() {
        assert_eq!(command("/say ñ"), Some("/say ñ"));
        for text in ["/a\n/b", "/a §c", "\u{7f}", &"a".repeat(257)] {
            assert_eq!(command(text), None, "{text}");
        }
    }
}
