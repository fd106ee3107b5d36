use std::cmp::Ordering;
use std::ops::Deref;

use arrayvec::ArrayString;

/// What a module is called.
pub type ModuleName = Name<64>;

/// A string that is `Copy` and leaks nothing: a literal, or up to `MAX` bytes from a file.
#[derive(Clone, Copy, derive_more::Debug, derive_more::Display)]
#[debug("{:?}", &**self)]
#[display("{}", &**self)]
pub struct Name<const MAX: usize>(Repr<MAX>);

#[derive(Clone, Copy)]
enum Repr<const MAX: usize> {
    Literal(&'static str),
    Inline(ArrayString<MAX>),
}

impl<const MAX: usize> Name<MAX> {
    /// A name from the code.
    pub const fn literal(name: &'static str) -> Self {
        Self(Repr::Literal(name))
    }

    /// As much of `name` as fits.
    pub fn truncated(name: &str) -> Self {
        let fitting = &name[..name.floor_char_boundary(MAX)];
        Self(Repr::Inline(ArrayString::from(fitting).expect("it was cut to fit")))
    }
}

impl<const MAX: usize> Deref for Name<MAX> {
    type Target = str;

    fn deref(&self) -> &str {
        match &self.0 {
            Repr::Literal(name) => name,
            Repr::Inline(name) => name,
        }
    }
}

impl<const MAX: usize> AsRef<str> for Name<MAX> {
    fn as_ref(&self) -> &str {
        self
    }
}

impl<const MAX: usize, T: AsRef<str> + ?Sized> PartialEq<T> for Name<MAX> {
    fn eq(&self, other: &T) -> bool {
        **self == *other.as_ref()
    }
}

impl<const MAX: usize> Eq for Name<MAX> {}

impl<const MAX: usize> Ord for Name<MAX> {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl<const MAX: usize> PartialOrd for Name<MAX> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_formatted_as_its_string() {
        let name = ModuleName::truncated("shop");
        assert_eq!(format!("{name:>6} {name:?}"), r#"  shop "shop""#);
    }
}
