//! The time and the reason that staff give for a ban or a mute.

use jiff::Timestamp;
use vestibule_api::{Text, TimeSpan, TimeSpanError, tr};
use vestibule_host::access::parse_date;

use crate::limits;

/// As many as in `2030-01-31 18:00 UTC`.
const DATE_WORDS: usize = 3;

/// Numbers that are written as words, in English and Spanish.
const SPELT_COUNTS: &str = "a an one two three four five six seven eight nine ten twelve thirty \
    un una dos tres cuatro cinco seis siete ocho nueve diez doce treinta";

#[derive(Debug, PartialEq)]
pub(super) struct Terms {
    pub(super) end: Option<Timestamp>,
    pub(super) reason: Option<String>,
}

impl Terms {
    /// The time comes first. Without one there is no end, so a time that stands later is refused.
    pub(super) fn parse(typed: &str, now: Timestamp) -> Result<Self, Text> {
        let first = first_word(typed);
        let not_a_time = || TimeSpanError::Malformed.explain(first);
        let (end, reason) = match (split_date(typed), TimeSpan::parse_prefix(typed)) {
            (Some((end, reason)), _) => (Some(end), reason),
            (_, Ok((TimeSpan::Permanent, reason))) => (None, reason),
            (_, Ok((TimeSpan::Finite(length), reason))) => {
                (Some(now.checked_add(length).map_err(|_| not_a_time())?), reason)
            }
            (_, Err(error)) if begins_with_number(first) => return Err(error.explain(first)),
            (_, Err(_)) => match (find_time(typed), find_spelt_time(typed)) {
                (Some(time), _) => {
                    return Err(tr!("vestibule.staff.time-goes-first", typed = time));
                }
                (None, Some(time)) => {
                    return Err(tr!("vestibule.staff.time-in-figures", typed = time));
                }
                (None, None) => (None, typed),
            },
        };
        if end.is_some_and(|end| end <= now) {
            return Err(tr!("vestibule.staff.time-is-past", typed = first));
        }
        let reason = reason.trim_start_matches([',', ':', ';']).trim();
        let reason = String::from_iter(reason.chars().take(limits::REASON_LENGTH));
        Ok(Self { end, reason: Some(reason).filter(|it| !it.is_empty()) })
    }
}

/// A date at the start, as `bans` prints one, and what follows it.
fn split_date(text: &str) -> Option<(Timestamp, &str)> {
    let text = ["until ", "hasta "].iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text);
    // The parser also takes a bare run of digits for a date.
    first_word(text).contains('-').then_some(())?;
    let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
    let dates = ends.take(DATE_WORDS).filter_map(|end| {
        Some((parse_date(text[..end].trim_end_matches([',', ':']))?, &text[end..]))
    });
    dates.last()
}

/// The first words of `text` that read as a time with an end.
fn find_time(text: &str) -> Option<&str> {
    let gaps = text.match_indices(|c: char| !c.is_alphanumeric() && c != '_');
    let starts = gaps.map(|(at, gap)| &text[at + gap.len()..]);
    let numbers = starts.filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    numbers.take(limits::REASON_LENGTH).find_map(|words| match TimeSpan::parse_prefix(words) {
        Ok((_, rest)) => Some(&words[..words.len() - rest.len()]),
        Err(TimeSpanError::MinutesOrMonths) => Some(first_word(words)),
        Err(_) => split_date(words).map(|_| first_word(words)),
    })
}

/// The first two words like `one week`. Seconds do not count, because of `a second time`.
fn find_spelt_time(text: &str) -> Option<String> {
    let words = Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()));
    let is_count = |word: &str| SPELT_COUNTS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let is_unit = |word: &str| {
        let length = format!("1 {word}").parse().ok().and_then(TimeSpan::duration);
        word.len() > 1 && length.is_some_and(|it| it.as_secs() > 1)
    };
    words.windows(2).find(|pair| is_count(pair[0]) && is_unit(pair[1])).map(|pair| pair.join(" "))
}

fn begins_with_number(word: &str) -> bool {
    word.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use vestibule_host::access::readable;

    const NOW: Timestamp = Timestamp::UNIX_EPOCH;

    fn read(typed: &str) -> Result<(Option<i64>, String), String> {
        let Terms { end, reason } = Terms::parse(typed, NOW).map_err(|it| it.to_string())?;
        Ok((end.map(|it| it.as_second() / 3600), reason.unwrap_or_default()))
    }

    #[test]
    fn the_time_is_all_the_words_that_make_one() {
        for (typed, hours, reason) in [
            ("1d 12h lava", Some(36), "lava"),
            ("7D", Some(168), ""),
            ("7 days, 3rd time", Some(168), "3rd time"),
            ("1h afk for 2 days", Some(1), "afk for 2 days"),
            ("1970-01-03 lava", Some(48), "lava"),
            ("perm afk for 2 days", None, "afk for 2 days"),
            ("stole 64 diamonds", None, "stole 64 diamonds"),
            ("7d 2 year old account", Some(168), "2 year old account"),
            ("1 day and 12 hours lava", Some(36), "lava"),
            ("hit Sam_7d a second time", None, "hit Sam_7d a second time"),
            ("", None, ""),
        ] {
            assert_eq!(read(typed), Ok((hours, reason.to_owned())), "{typed}");
        }
    }

    #[test]
    fn what_may_be_meant_as_a_time_never_gives_a_ban_with_no_end() {
        for (typed, key) in [
            ("griefing 7d", "time-goes-first"),
            ("griefing (7 days) again", "time-goes-first"),
            ("griefing,7d", "time-goes-first"),
            ("griefing [7d]", "time-goes-first"),
            ("\"1d 12h\" lava", "time-goes-first"),
            ("lava «7 días»", "time-goes-first"),
            ("One week griefing", "time-in-figures"),
            ("lava, for a day", "time-in-figures"),
            ("t:1M spam", "time-goes-first"),
            ("lava until 2030-01-31", "time-goes-first"),
            ("1M spam", "minutes-or-months"),
            ("7 spam", "not-a-time"),
            ("+7d", "not-a-time"),
            ("12:30:00", "not-a-time"),
            ("99999y", "not-a-time"),
            ("0s", "time-is-past"),
        ] {
            assert!(read(typed).unwrap_err().ends_with(key), "{typed}");
        }
    }

    proptest! {
        #[test]
        fn an_end_that_we_print_can_be_typed_back(minutes in 1..100_000_000i64) {
            let end = Timestamp::from_second(minutes * 60).unwrap();
            let terms = Terms::parse(&format!("until {}: 2 lava", readable(end)), NOW).unwrap();
            prop_assert_eq!(terms, Terms { end: Some(end), reason: Some("2 lava".into()) });
        }
    }
}
