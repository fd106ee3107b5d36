//! NBT, written from its description.

use std::io::Write;

use flate2::write::GzEncoder;

#[derive(Clone)]
pub(crate) enum Tag {
    Byte(i8),
    Short(i16),
    Int(i32),
    Bytes(Vec<u8>),
    Text(String),
    List(Vec<Tag>),
    Compound(Vec<(String, Tag)>),
    Ints(Vec<i32>),
    Longs(Vec<u64>),
}

macro_rules! compound {
    ($($key:expr => $value:expr),* $(,)?) => {
        $crate::nbt::Tag::Compound(vec![$(($key.to_owned(), $value.into())),*])
    };
}
pub(crate) use compound;

impl Tag {
    pub(crate) fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// The same compound, with a field added or replaced.
    pub(crate) fn with(self, key: &str, value: impl Into<Self>) -> Self {
        let Self::Compound(mut fields) = self.without(key) else { unreachable!() };
        fields.push((key.to_owned(), value.into()));
        Self::Compound(fields)
    }

    pub(crate) fn without(self, key: &str) -> Self {
        let Self::Compound(fields) = self else { panic!("it has no fields") };
        Self::Compound(fields.into_iter().filter(|(own, _)| own != key).collect())
    }

    pub(crate) fn plain(&self) -> Vec<u8> {
        let mut out = vec![self.id(), 0, 0];
        self.put(&mut out);
        out
    }

    pub(crate) fn gzipped(&self) -> Vec<u8> {
        gzip(&self.plain())
    }

    fn id(&self) -> u8 {
        match self {
            Self::Byte(_) => 1,
            Self::Short(_) => 2,
            Self::Int(_) => 3,
            Self::Bytes(_) => 7,
            Self::Text(_) => 8,
            Self::List(_) => 9,
            Self::Compound(_) => 10,
            Self::Ints(_) => 11,
            Self::Longs(_) => 12,
        }
    }

    fn put(&self, out: &mut Vec<u8>) {
        let count = |length: usize| (length as u32).to_be_bytes().into_iter();
        match self {
            Self::Byte(number) => out.extend(number.to_be_bytes()),
            Self::Short(number) => out.extend(number.to_be_bytes()),
            Self::Int(number) => out.extend(number.to_be_bytes()),
            Self::Bytes(bytes) => out.extend(count(bytes.len()).chain(bytes.iter().copied())),
            Self::Text(text) => out.extend(count(text.len()).skip(2).chain(text.bytes())),
            Self::Ints(all) => {
                out.extend(count(all.len()).chain(all.iter().flat_map(|it| it.to_be_bytes())));
            }
            Self::Longs(all) => {
                out.extend(count(all.len()).chain(all.iter().flat_map(|it| it.to_be_bytes())));
            }
            Self::List(items) => {
                let is_mixed = items.iter().any(|item| item.id() != items[0].id());
                out.push(if is_mixed { 10 } else { items.first().map_or(0, Self::id) });
                out.extend(count(items.len()));
                for item in items {
                    match is_mixed && item.id() != 10 {
                        true => compound!("" => item.clone()).put(out),
                        false => item.put(out),
                    }
                }
            }
            Self::Compound(fields) => {
                for (key, value) in fields {
                    out.push(value.id());
                    Self::from(key.as_str()).put(out);
                    value.put(out);
                }
                out.push(0);
            }
        }
    }
}

impl From<i32> for Tag {
    fn from(number: i32) -> Self {
        Self::Int(number)
    }
}

impl From<&str> for Tag {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
