//! A checksum of a set, which is updated as members are added and removed.

/// The sum of their CRC-32s, so their order does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, derive_more::Display)]
#[display("{_0:016x}")]
pub(crate) struct Checksum(pub(crate) u64);

impl Checksum {
    pub(crate) fn add(&mut self, parts: &[&[u8]]) {
        self.0 = self.0.wrapping_add(crc(parts).into());
    }

    pub(crate) fn remove(&mut self, parts: &[&[u8]]) {
        self.0 = self.0.wrapping_sub(crc(parts).into());
    }
}

pub(crate) fn crc(parts: &[&[u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize()
}
