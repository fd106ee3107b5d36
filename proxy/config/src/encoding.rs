//! Text files, however an editor saved them.

/// UTF-8, or what its byte order mark says. Fails with the cause.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_fault = |c| c == '\0' || is_malformed && c == char::REPLACEMENT_CHARACTER;
    match text.split('\n').position(|line| line.contains(is_fault)) {
        Some(index) => {
            Err(format!("line {} is not Unicode text; save the file as UTF-8", index + 1))
        }
        None => Ok(text.trim_start_matches('\u{feff}').to_owned()),
    }
}

/// Otherwise a text of several lines would keep its carriage returns.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
