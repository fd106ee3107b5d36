use std::str::FromStr;

use crate::{Localize, Reader, Text, tr};

const CURRENCY_SIGNS: [char; 3] = ['$', '€', '£'];
const MARKS: [char; 2] = ['.', ','];
/// These only ever stand between thousands.
const GAPS: [char; 6] = ['_', '\'', '’', ' ', '\u{a0}', '\u{202f}'];
/// With the power of ten that each stands for.
const SUFFIXES: [(char, i32); 5] = [('k', 3), ('m', 6), ('b', 9), ('t', 12), ('q', 15)];

/// A number as people write one: `2500`, `2,500`, `$2,500`, `2_500`, `2.5k` or `2.5e3`.
///
/// [`parse`](str::parse) reads it as files write it, where a point always begins a fraction.
/// For what a player typed, use [`Amount::typed_by`].
///
/// ```
/// # use vestibule_model::Amount;
/// assert_eq!("$1.5k".parse().map(Amount::whole), Ok(Some(1500)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    /// Kept apart, since an `f64` holds only 15 digits exactly.
    whole: Option<i64>,
    decimal: f64,
    has_sign: bool,
}

/// Why some text is no [`Amount`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AmountError {
    /// It is no number in any notation.
    #[error("is not a number")]
    Malformed,
    /// It can be read in two ways.
    #[error("could be read in two ways; write {0} or {1}")]
    Ambiguous(String, String),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    File,
    /// That of a player whose texts have this decimal mark. Their own habit may be the other.
    Typed(char),
}

impl Amount {
    /// Reads what a `Player` typed. `2.500` is in the thousands for those who read Spanish, and
    /// `2,500` for those who read English. The other way round, each is ambiguous.
    pub fn typed_by(player: &impl Reader, text: &str) -> Result<Self, AmountError> {
        let mark = tr!("vestibule.number.point").localized(player).to_string();
        Self::read(text, Notation::Typed(if mark == "," { ',' } else { '.' }))
    }

    /// Its exact value, if that is a whole number that fits.
    pub fn whole(self) -> Option<i64> {
        self.whole
    }

    /// Its value, which is finite.
    pub fn decimal(self) -> f64 {
        self.decimal
    }

    /// Whether it was written with a `+` or a `-`.
    pub fn has_sign(self) -> bool {
        self.has_sign
    }

    pub(super) fn read(text: &str, notation: Notation) -> Result<Self, AmountError> {
        let text = text.trim().trim_start_matches(CURRENCY_SIGNS);
        let unsigned = text.strip_prefix(['+', '-', '−']);
        let sign = if text.starts_with(['-', '−']) { "-" } else { "" };
        let (figures, exponent) =
            split_exponent(unsigned.unwrap_or(text).trim_matches(CURRENCY_SIGNS).trim(), notation)?;
        let (integer, fraction) = split_fraction(figures, notation)?;
        let integer = ungrouped(integer).ok_or(AmountError::Malformed)?;
        if !is_digits(fraction) || integer.is_empty() && fraction.is_empty() {
            return Err(AmountError::Malformed);
        }
        let decimal = format!("{sign}0{integer}.{fraction}0e{exponent}").parse().ok();
        let decimal = decimal.filter(|it: &f64| it.is_finite()).ok_or(AmountError::Malformed)?;
        let whole = exactly(sign, &integer, fraction, exponent);
        Ok(Self { whole, decimal, has_sign: unsigned.is_some() })
    }
}

impl FromStr for Amount {
    type Err = AmountError;

    fn from_str(text: &str) -> Result<Self, AmountError> {
        Self::read(text, Notation::File)
    }
}

impl AmountError {
    /// What to tell the player who typed it.
    pub fn explain(&self, typed: &str) -> Text {
        match self {
            Self::Malformed => tr!("vestibule.number.malformed", typed = typed),
            Self::Ambiguous(one, other) => {
                tr!("vestibule.number.ambiguous", typed = typed, one = &**one, other = &**other)
            }
        }
    }
}

fn split_exponent(text: &str, notation: Notation) -> Result<(&str, i32), AmountError> {
    let Some(at) = text.find(|c: char| c.is_ascii_alphabetic()) else { return Ok((text, 0)) };
    let (figures, suffix) = (text[..at].trim_end(), &text[at..]);
    // Many numbers in files are seconds, where `5m` would be meant as minutes.
    if suffix == "m" && notation == Notation::File && !figures.is_empty() {
        let minutes = "the time as a bare number".to_owned();
        return Err(AmountError::Ambiguous(format!("{figures}M for millions"), minutes));
    }
    let suffix = suffix.to_ascii_lowercase();
    let named = SUFFIXES.iter().find(|(letter, _)| suffix.chars().eq([*letter])).map(|it| it.1);
    let written = || suffix.strip_prefix('e')?.parse::<i16>().ok().map(i32::from);
    Ok((figures, named.or_else(written).ok_or(AmountError::Malformed)?))
}

/// The digits before the decimal mark, with whatever groups them, and those after it.
fn split_fraction(figures: &str, notation: Notation) -> Result<(&str, &str), AmountError> {
    let Some(at) = figures.rfind(MARKS) else { return Ok((figures, "")) };
    let (before, mark, after) =
        (&figures[..at], char::from(figures.as_bytes()[at]), &figures[at + 1..]);
    if before.contains(mark) {
        return Ok((figures, ""));
    }
    let may_be_thousands = after.len() >= 3
        && is_digits(before)
        && is_digits(after)
        && before.starts_with(|c: char| c != '0');
    if !may_be_thousands {
        return Ok((before, after));
    }
    let is_grouped = before.len() <= 3 && after.len() == 3;
    // We print no fraction with a zero at its end.
    let is_round = after.ends_with('0');
    let (own_mark, is_typed) = match notation {
        Notation::File => ('.', false),
        Notation::Typed(own_mark) => (own_mark, true),
    };
    let is_ambiguous = match mark == own_mark {
        true => is_typed && is_grouped && is_round,
        false if is_grouped => return Ok((figures, "")),
        false => after.len() == 3 || is_round,
    };
    if is_ambiguous {
        let small = format!("{before}{own_mark}{}", after.trim_end_matches('0'));
        let small = small.trim_end_matches(own_mark).to_owned();
        return Err(AmountError::Ambiguous(format!("{before}{after}"), small));
    }
    Ok((before, after))
}

/// `None` unless it is in groups of three with one separator throughout, or in no groups.
fn ungrouped(integer: &str) -> Option<String> {
    let Some(separator) = integer.chars().find(|c| !c.is_ascii_digit()) else {
        return Some(integer.to_owned());
    };
    let (first, rest) = integer.split_once(separator)?;
    let is_grouped = (MARKS.contains(&separator) || GAPS.contains(&separator))
        && (1..=3).contains(&first.len())
        && rest.split(separator).all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| integer.replace(separator, ""))
}

fn exactly(sign: &str, integer: &str, fraction: &str, exponent: i32) -> Option<i64> {
    let digits = format!("{integer}{fraction}");
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Some(0);
    }
    let zeros = integer.len() as i64 + i64::from(exponent) - significant.len() as i64;
    let scale = 10i64.checked_pow(zeros.try_into().ok()?)?;
    format!("{sign}{significant}").parse::<i64>().ok()?.checked_mul(scale)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
