//! Text files, however an editor saved them.

/// UTF-8 or UTF-16, with or without a byte order mark. Fails with the cause.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let text = match bytes.as_slice() {
        // A TOML file begins with an ASCII character.
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.split(|byte| *byte == b'\n').count();
            format!("line {line} is not Unicode text; save the file as UTF-8")
        }),
    }?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|text| rest.is_empty() && !text.contains('\0'));
    text.ok_or_else(|| "it is not UTF-8 or UTF-16 text; save it as UTF-8".to_owned())
}

/// Otherwise a text of several lines would keep its carriage returns.
pub(super) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
